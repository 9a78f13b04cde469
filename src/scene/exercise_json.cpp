#include "scene/exercise_json.h"

#include <fmt/format.h>

#include <algorithm>

#include "scene/json_values.h"

namespace pinhole {

namespace {

using Json = nlohmann::ordered_json;

constexpr double kMostPoints = 1e6;

[[noreturn]] void refuseKey(const std::string& key, std::string_view known) {
  throw BadValue(fmt::format("exercise: unknown key \"{}\"; the nearest known key is \"{}\"", key,
                             nearestTo(key, split(known, " "))));
}

/// One text may stand for a list of one.
std::vector<std::string> textsOf(const Json& json, std::string_view key) {
  std::vector<std::string> all;
  for (const Json& item : json.is_array() ? json : Json::array({json})) all.push_back(textOf(item, key));
  return all;
}

double amountOf(const Json& json, std::string_view key) {
  expect(json, json.is_number() || json.is_string(), key, "a number");
  const double amount = json.is_string() ? parseNumber(json.get<std::string>()) : json.get<double>();
  expect(json, amount >= 0 && amount <= kMostPoints, key, "a number from 0 to a million");
  return amount;
}

Range readRange(const std::string& key, const Json& json, const ReadPatch& readPatch) {
  constexpr const char* kForms = "[low, high], [low, high, step] or {\"one_of\": [values]}";
  const std::string name = "exercise: vary " + key;
  expect(json, fieldOf(key).isValue(), name, "the key of a single value");
  const auto valueOf = [&](const Json& stated) { return readPatch(Json::object({{key, stated}})).at(0).value; };
  Range range{.key = key};
  if (json.is_object()) {
    const Json values = json.value("one_of", Json());
    expect(json, json.size() == 1 && values.is_array() && !values.empty(), name, kForms);
    for (const Json& value : values) range.oneOf.push_back(valueOf(value));
    return range;
  }
  expect(json, json.is_array() && (json.size() == 2 || json.size() == 3), name, kForms);
  const auto endOf = [&](const Json& stated) {
    const Value value = valueOf(stated);
    expect(json, std::holds_alternative<Vec4>(value), name, "numbers at both ends, or {\"one_of\": [values]}");
    return std::get<Vec4>(value);
  };
  range.low = endOf(json[0]);
  range.high = endOf(json[1]);
  if (json.size() == 3) range.step = amountOf(json[2], name);
  return range;
}

TestScene readTestScene(const Json& json, const ReadPatch& readPatch) {
  TestScene scene;
  for (const auto& [key, value] : expect(json, json.is_object(), "exercise: scenes", "keys in { and }").items()) {
    if (key == "label") {
      scene.label = textOf(value, "exercise: label");
    } else if (key == "set") {
      scene.set = readPatch(value);
    } else if (key == "unseen") {
      scene.unseen = switchOf(value, "exercise: unseen");
    } else {
      refuseKey(key, "label set unseen");
    }
  }
  return scene;
}

Json wholeOrNot(double number) {
  return Json::parse(exactNumber(number));
}

Json writeRange(const Range& range, const WritePatch& writePatch) {
  const auto jsonOf = [&](const Value& value) {
    Json json = writePatch({{range.key, value}});
    while (json.is_object()) json = Json(json.front());
    return json;
  };
  Json list = Json::array();
  for (const Value& value : range.oneOf) list.push_back(jsonOf(value));
  if (!list.empty()) return Json::object({{"one_of", list}});
  list = Json::array({jsonOf(range.low), jsonOf(range.high)});
  if (range.step > 0) list.push_back(wholeOrNot(range.step));
  return list;
}

}  // namespace

Exercise readExercise(const Json& json, const ReadPatch& readPatch) {
  Exercise exercise;
  for (const auto& [key, value] : expect(json, json.is_object(), "exercise", "keys in { and }").items()) {
    const std::string name = "exercise: " + key;
    if (key == "id") {
      exercise.id = value.is_number_integer() ? value.dump() : textOf(value, name);
    } else if (key == "points") {
      exercise.points = amountOf(value, name);
    } else if (key == "ask") {
      exercise.ask = textOf(value, name);
    } else if (key == "any_length") {
      exercise.anyLength = switchOf(value, name);
    } else if (key == "match") {
      exercise.match = textsOf(value, name);
      for (const std::string& matched : exercise.match)
        expect(value, fieldOf(matched).isValue(), name, "keys of single values");
    } else if (key == "shader") {
      exercise.shader = textOf(value, name);
    } else if (key == "scenes") {
      for (const Json& scene : expect(value, value.is_array(), name, "a list"))
        exercise.scenes.push_back(readTestScene(scene, readPatch));
    } else if (key == "pictures") {
      exercise.pictures = textsOf(value, name);
    } else if (key == "vary") {
      for (const auto& range : expect(value, value.is_object(), name, "keys in { and }").items())
        exercise.vary.push_back(readRange(range.key(), range.value(), readPatch));
    } else if (key == "hints") {
      exercise.hints = textsOf(value, name);
    } else if (key == "tolerance") {
      exercise.tolerance = amountOf(value, name);
    } else {
      refuseKey(key, "id points ask any_length match shader scenes vary hints tolerance");
    }
  }
  if (!exercise.ask.empty() + !exercise.match.empty() + !exercise.shader.empty() > 1)
    throw BadValue("exercise: it takes only one of \"ask\", \"match\" and \"shader\"");
  return exercise;
}

Json writeExercise(const Exercise& exercise, const WritePatch& writePatch) {
  Json json{{"id", exercise.id}, {"points", wholeOrNot(exercise.points)}};
  if (!exercise.ask.empty()) json["ask"] = exercise.ask;
  if (exercise.anyLength) json["any_length"] = true;
  if (!exercise.match.empty()) json["match"] = exercise.match;
  if (!exercise.shader.empty()) json["shader"] = exercise.shader;
  for (const TestScene& scene : exercise.scenes) {
    json["scenes"].push_back({{"label", scene.label}, {"set", writePatch(scene.set)}});
    if (scene.unseen) json["scenes"].back()["unseen"] = true;
  }
  for (const Range& range : exercise.vary) json["vary"][range.key] = writeRange(range, writePatch);
  if (exercise.tolerance) json["tolerance"] = wholeOrNot(*exercise.tolerance);
  if (!exercise.hints.empty()) json["hints"] = exercise.hints;
  if (!exercise.pictures.empty()) json["pictures"] = exercise.pictures;
  return json;
}

}  // namespace pinhole
