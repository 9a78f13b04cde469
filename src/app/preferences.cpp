#include "app/preferences.h"

#include <nlohmann/json.hpp>

#include "app/text_file.h"

namespace pinhole {

namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kFile = "/preferences.json";

template <class Preferences, class Visit>
void forEachPreference(Preferences& preferences, const Visit& visit) {
  visit("light", preferences.light);
  visit("scale", preferences.scale);
  visit("pointer_highlight", preferences.pointerHighlight);
  visit("tour_offered", preferences.tourOffered);
  visit("model_only", preferences.modelOnly);
  visit("monitor", preferences.monitor);
  visit("site", preferences.site);
  visit("recent", preferences.recent);
  visit("student", preferences.student);
}

}  // namespace

ui::Preferences readPreferences(Platform& platform) {
  if (platform.stateFolder().empty()) return {};
  try {
    const Json json = Json::parse(readText(platform.storage(), platform.stateFolder() + kFile));
    ui::Preferences preferences;
    forEachPreference(preferences, [&](const char* key, auto& value) { value = json.value(key, value); });
    preferences.scale = std::clamp(preferences.scale, ui::kSmallestScale, ui::kLargestScale);
    return preferences;
  } catch (const std::exception&) {
    return {};
  }
}

void writePreferences(Platform& platform, const ui::Preferences& preferences) {
  if (platform.stateFolder().empty()) return;
  Json json;
  forEachPreference(preferences, [&](const char* key, const auto& value) { json[key] = value; });
  const std::string text = json.dump(2, ' ', false, Json::error_handler_t::replace);
  platform.storage().write(platform.stateFolder() + kFile, text + '\n');
}

}  // namespace pinhole
