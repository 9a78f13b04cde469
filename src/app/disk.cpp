#include "app/disk.h"

#include <utility>

#include "import/files.h"

namespace pinhole {

namespace {
constexpr std::uint64_t kMaxDocumentBytes = 1'000'000'000;
}

std::string readText(const Files& files, const std::string& name) {
  return decodeText(files.read(name, kMaxDocumentBytes), name);
}

void Watcher::watch(const std::string& file) {
  const auto stamp = storage_.info(file);
  files_[file] = {stamp, stamp};
}

void Watcher::watchIfNew(const std::string& file) {
  if (!files_.contains(file)) watch(file);
}

std::vector<std::string> Watcher::poll() {
  std::vector<std::string> changed;
  for (auto& [file, entry] : files_) {
    const auto stamp = storage_.info(file);
    const bool settled = std::exchange(entry.seen, stamp) == stamp && stamp.has_value();
    if (settled && std::exchange(entry.read, stamp) != stamp) changed.push_back(file);
  }
  return changed;
}

}  // namespace pinhole
