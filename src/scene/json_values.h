#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "scene/value.h"

// Reads a document's JSON values by type. Each function throws BadValue, naming `key`, for a value of another.

namespace pinhole {

inline const nlohmann::ordered_json& expect(const nlohmann::ordered_json& json, bool good, std::string_view key,
                                            std::string_view what) {
  if (!good) throw BadValue(fmt::format("{}: expected {}", key, what));
  return json;
}

inline std::string textOf(const nlohmann::ordered_json& json, std::string_view key) {
  return expect(json, json.is_string(), key, "text in quotes").get<std::string>();
}

inline bool switchOf(const nlohmann::ordered_json& json, std::string_view key) {
  return expect(json, json.is_boolean(), key, "true or false").get<bool>();
}

}  // namespace pinhole
