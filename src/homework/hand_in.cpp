#include "homework/hand_in.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace pinhole {

namespace {

using Json = nlohmann::ordered_json;

constexpr int kDeepestNesting = 8;
constexpr std::size_t kLongestId = 200;
constexpr std::uint64_t kMostHints = 1000;

Json parseJson(std::string_view text) {
  if (trimmed(text).empty()) throw BadValue("it is empty");
  if (!trimmed(text).starts_with('{')) throw BadValue("it is not a hand-in");
  const auto guard = [](int depth, Json::parse_event_t, Json&) {
    if (depth > kDeepestNesting) throw BadValue("it is not a hand-in");
    return true;
  };
  try {
    return Json::parse(text, guard, true, true);
  } catch (const Json::parse_error& error) {
    throw BadValue(fmt::format("it is damaged: not valid JSON at line {}",
                               1 + std::ranges::count(text.substr(0, std::max<std::size_t>(error.byte, 1) - 1), '\n')));
  } catch (const Json::exception&) {
    throw BadValue("it is damaged: not valid JSON");
  }
}

/// Text, or any of the forms in which `pinhole solve` prints an answer.
std::string answerOf(const Json& json) {
  if (json.is_string()) return json.get<std::string>();
  if (!json.is_structured()) return json.is_null() ? "" : json.dump();
  std::string text;
  for (const auto& [key, value] : json.items()) {
    if (!text.empty()) text += json.is_object() ? "; " : ", ";
    text += (json.is_object() ? key + '=' : "") + answerOf(value);
  }
  return text;
}

/// What is not of the expected type counts as absent, since no mark depends on it.
Json part(const Json& json, const std::string& key, Json::value_t type) {
  const auto found = json.find(key);
  return found != json.end() && found->type() == type ? *found : Json(type);
}

}  // namespace

std::string formatHandIn(const HandIn& handIn) {
  Json root{{"pinhole_hand_in", kHandInVersion},
            {"sheet", handIn.sheet},
            {"student", handIn.student},
            {"answers", Json::object()}};
  for (const auto& [id, work] : handIn.work) {
    if (work == Work()) continue;
    root["answers"][id] = work.answer;
    if (!work.numbers.empty()) root["numbers"][id] = work.numbers;
    if (work.checked) root["checked"][id] = true;
    if (work.hints > 0) root["hints"][id] = work.hints;
    if (!work.tries.empty()) root["tries"][id] = work.tries;
  }
  return root.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

HandIn parseHandIn(std::string_view text) {
  using Type = Json::value_t;
  const Json root = parseJson(text);
  const Json stated = root.value("pinhole_hand_in", Json(kHandInVersion));
  const Json version = stated.is_string() ? Json::parse(stated.get<std::string>(), nullptr, false) : stated;
  if (!version.is_number() || version < 1) throw BadValue("it is damaged: its version is not a number from 1");
  if (version > kHandInVersion) {
    throw BadValue(fmt::format("it is a hand-in of version {}, and this Pinhole reads up to version {}; update Pinhole",
                               version.dump(), kHandInVersion));
  }
  if (!root.contains("answers")) {
    throw BadValue(root.contains("steps") ? "it is a lesson, not a hand-in"
                                          : "it is not a hand-in: it has no \"answers\"");
  }
  if (!root["answers"].is_object()) throw BadValue("it is damaged: its answers are not in { and }");
  const Json student = root.value("student", Json());
  if (!student.is_string() && !student.is_number_integer()) throw BadValue("it names no student");

  HandIn handIn{std::string(trimmed(answerOf(student))), part(root, "sheet", Type::string).get<std::string>()};
  if (handIn.student.size() > kLongestId) throw BadValue("its student's id is too long");
  const Json checked = part(root, "checked", Type::object);
  const Json numbers = part(root, "numbers", Type::object);
  const Json hints = part(root, "hints", Type::object);
  const Json tries = part(root, "tries", Type::object);
  for (const auto& [id, answer] : root["answers"].items()) {
    Work& work = handIn.work[id];
    work.answer = answerOf(answer);
    work.numbers = part(numbers, id, Type::string).get<std::string>();
    work.checked = part(checked, id, Type::boolean) == true;
    work.hints = static_cast<int>(std::min(part(hints, id, Type::number_unsigned).get<std::uint64_t>(), kMostHints));
    for (const Json& tried : part(tries, id, Type::array)) {
      if (work.tries.size() < kMostTries) work.tries.push_back(answerOf(tried));
    }
  }
  return handIn;
}

}  // namespace pinhole
