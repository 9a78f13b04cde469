#include "app/watcher.h"

#include <utility>

namespace pinhole {

void Watcher::follow(const std::set<std::string>& files) {
  std::erase_if(files_, [&](const auto& entry) { return !files.contains(entry.first); });
  for (const std::string& file : files) {
    if (files_.contains(file)) continue;
    const auto info = storage_.info(file);
    files_[file] = {info, info};
  }
}

std::vector<std::string> Watcher::poll() {
  std::vector<std::string> changed;
  for (auto& [file, entry] : files_) {
    const auto info = storage_.info(file);
    const bool settled = std::exchange(entry.seen, info) == info && info.has_value();
    if (settled && std::exchange(entry.reported, info) != info) changed.push_back(file);
  }
  return changed;
}

}  // namespace pinhole
