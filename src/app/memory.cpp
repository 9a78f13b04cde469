#include "app/memory.h"

#include <algorithm>
#include <random>

#include <fmt/format.h>

#include "app/disk.h"
#include "geometry/errors.h"
#include "geometry/paths.h"
#include "scene/document_json.h"

namespace pinhole {

namespace fs = std::filesystem;

ui::Preferences readPreferences(const std::string& folder) {
  ui::Preferences preferences;
  std::error_code ignored;
  const std::string file = folder + "/preferences.txt";
  if (folder.empty() || !fs::is_regular_file(pathOf(file), ignored)) return preferences;
  std::string text;
  try {
    text = readText(file);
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

void writePreferences(const std::string& folder, const ui::Preferences& preferences) {
  if (folder.empty()) return;
  std::string text = fmt::format("theme={}\nscale={}\npointer_highlight={}\ntour_offered={}\nmonitor={}\n",
                                 preferences.light ? "light" : "dark", preferences.scale, preferences.pointerHighlight,
                                 preferences.tourOffered, preferences.monitor);
  for (const std::string& file : preferences.recent) text += "recent=" + file + "\n";
  writeAtomically(folder + "/preferences.txt", text);
}

Autosave::Autosave(Platform& platform) : platform_(platform) {
  if (platform.stateFolder().empty()) return;
  const std::string folder = platform.stateFolder() + "/autosave";
  std::error_code error;
  fs::create_directories(pathOf(folder), error);
  fs::permissions(pathOf(folder), fs::perms::owner_all, error);

  std::vector<std::pair<fs::file_time_type, std::string>> found;
  for (fs::directory_iterator entry(pathOf(folder), error), end; entry != end; entry.increment(error)) {
    if (entry->path().extension() != ".json") continue;
    found.emplace_back(entry->last_write_time(error), folder + "/" + nameOf(entry->path().stem()));
  }
  std::ranges::sort(found);
  for (const auto& [time, stem] : found) {
    if (auto lock = platform.lock(stem + ".lock")) orphans_.push_back({stem, std::move(lock)});
  }
  std::random_device random;
  own_.stem = fmt::format("{}/{:08x}{:08x}", folder, random(), random());
}

void Autosave::remove(Held& held) {
  eraseFile(held.stem + ".json");
  held.lock.reset();
  eraseFile(held.stem + ".lock");
}

void Autosave::write(const Session& session) {
  if (own_.stem.empty()) return;
  if (!own_.lock) own_.lock = platform_.lock(own_.stem + ".lock");
  writeAtomically(own_.stem + ".json", formatSession(session));
}

void Autosave::clear() {
  if (!own_.stem.empty()) remove(own_);
}

Session Autosave::readOrphan() const {
  const std::string file = orphans_.back().stem + ".json";
  return parseSession(readText(file), file);
}

void Autosave::dropOrphan() {
  remove(orphans_.back());
  orphans_.pop_back();
}

}  // namespace pinhole
