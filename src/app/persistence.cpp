#include "app/persistence.h"

#include <algorithm>
#include <random>

#include <fmt/format.h>

#include "app/disk.h"
#include "platform/errors.h"
#include "platform/paths.h"
#include "scene/document_json.h"

namespace pinhole {

ui::Preferences readPreferences(Platform& platform) {
  const std::string folder = platform.stateFolder();
  ui::Preferences preferences;
  const std::string file = folder + "/preferences.txt";
  if (folder.empty()) return preferences;
  std::string text;
  try {
    text = readText(platform.storage(), file);
  } catch (const InputError&) {
    return preferences;
  }
  for (const std::string_view line : split(text, "\n")) {
    const std::string_view key = line.substr(0, line.find('='));
    const std::string value(line.substr(std::min(key.size() + 1, line.size())));
    const double number = std::strtod(value.c_str(), nullptr);
    if (key == "theme") preferences.light = value == "light";
    if (key == "scale" && number >= ui::kSmallestScale && number <= ui::kLargestScale) preferences.scale = number;
    if (key == "pointer_highlight") preferences.pointerHighlight = value == "true";
    if (key == "tour_offered") preferences.tourOffered = value == "true";
    if (key == "monitor") preferences.monitor = value;
    if (key == "recent" && !value.empty()) preferences.recent.push_back(value);
  }
  return preferences;
}

void writePreferences(Platform& platform, const ui::Preferences& preferences) {
  const std::string folder = platform.stateFolder();
  if (folder.empty()) return;
  std::string text = fmt::format("theme={}\nscale={}\npointer_highlight={}\ntour_offered={}\nmonitor={}\n",
                                 preferences.light ? "light" : "dark", preferences.scale, preferences.pointerHighlight,
                                 preferences.tourOffered, preferences.monitor);
  for (const std::string& file : preferences.recent) text += "recent=" + file + "\n";
  platform.storage().write(folder + "/preferences.txt", text);
}

Autosave::Autosave(Platform& platform) : platform_(platform) {
  if (platform.stateFolder().empty()) return;
  const std::string folder = platform.stateFolder() + "/autosave";
  const Storage& storage = platform.storage();
  try {
    storage.makeFolder(folder, true);
  } catch (const InputError&) {  // The first autosave reports it.
  }
  std::vector<std::pair<std::chrono::system_clock::time_point, std::string>> found;
  for (const std::string& name : storage.list(folder)) {
    const std::string file = folder + '/' + name;
    const auto info = storage.info(file);
    if (info && name.ends_with(".json")) found.emplace_back(info->modified, file.substr(0, file.rfind('.')));
  }
  std::ranges::sort(found);
  for (const auto& [time, stem] : found) {
    if (auto lock = platform.lock(stem + ".lock")) orphans_.push_back({stem, std::move(lock)});
  }
  std::random_device random;
  own_.stem = fmt::format("{}/{:08x}{:08x}", folder, random(), random());
}

void Autosave::remove(Held& held) {
  platform_.storage().remove(held.stem + ".json");
  held.lock.reset();
  platform_.storage().remove(held.stem + ".lock");
}

void Autosave::write(const Session& session) {
  if (own_.stem.empty()) return;
  if (!own_.lock) own_.lock = platform_.lock(own_.stem + ".lock");
  platform_.storage().write(own_.stem + ".json", formatSession(session));
}

void Autosave::clear() {
  if (!own_.stem.empty()) remove(own_);
}

Session Autosave::readOrphan() const {
  const std::string file = orphans_.back().stem + ".json";
  return parseSession(readText(platform_.storage(), file), file);
}

void Autosave::dropOrphan() {
  remove(orphans_.back());
  orphans_.pop_back();
}

}  // namespace pinhole
