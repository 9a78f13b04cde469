#include "scene/references.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <span>
#include <unordered_map>

namespace pinhole {

namespace {

/// What stands in a caption for a live value of something that has been removed.
constexpr const char* kRemoved = "(removed)";

template <class Element>
std::vector<std::uint64_t> idsOf(const std::vector<Element>& list) {
  std::vector<std::uint64_t> ids(list.size());
  std::ranges::transform(list, ids.begin(), [](const Element& element) { return element.id.number; });
  return ids;
}

std::string stepsKey(std::size_t object) {
  return fmt::format("objects.{}.steps", object);
}

/// The list whose elements a key's value counts; empty if the value is no such index.
std::string listIndexedBy(std::string_view key) {
  if (key == "pick.object" || key.ends_with(".parent")) return "objects";
  return key == "pick.light" || key == "shadow.light" ? "lights" : "";
}

}  // namespace

std::string withQuotesReplaced(std::string_view caption,
                               const std::function<std::optional<std::string>(std::string_view name)>& replace) {
  std::string text;
  for (std::size_t close = 0; (close = caption.find('}')) != std::string_view::npos; caption.remove_prefix(close + 1)) {
    const std::size_t open = caption.rfind('{', close);
    const auto value =
        open == std::string_view::npos ? std::nullopt : replace(caption.substr(open + 1, close - open - 1));
    text.append(caption.substr(0, value ? open : close + 1)).append(value.value_or(""));
  }
  return text.append(caption);
}

ElementIds::ElementIds(const Scene& scene) : lists{{"objects", idsOf(scene.objects)}, {"lights", idsOf(scene.lights)}} {
  for (std::size_t i = 0; i < scene.objects.size(); ++i) lists[stepsKey(i)] = idsOf(scene.objects[i].steps);
}

Renumbering::Renumbering(const ElementIds& before, const Scene& after) {
  const auto compare = [&](const std::string& list, const std::vector<std::uint64_t>& now) {
    const auto old = before.lists.find(list);
    if (old == before.lists.end() || old->second == now) return;
    std::unordered_map<std::uint64_t, int> placeOfId;
    for (int i = 0; i < std::ssize(now); ++i) placeOfId.emplace(now[i], i);
    std::vector<int>& places = places_[list];
    for (const std::uint64_t id : old->second) places.push_back(placeOfId.contains(id) ? placeOfId[id] : -1);
    places.push_back(static_cast<int>(now.size()));
  };
  if (before.lists.empty()) return;
  compare("objects", idsOf(after.objects));
  compare("lights", idsOf(after.lights));
  for (int i = 0; i < std::ssize(before.lists.at("objects")); ++i) {
    if (const auto now = place("objects", i)) compare(stepsKey(i), idsOf(after.objects[*now].steps));
  }
}

ElementIds Renumbering::idsBefore(const Places& places, const Scene& after) {
  const ElementIds now(after);
  ElementIds before = now;
  const auto restore = [&](const std::string& list, const std::vector<std::uint64_t>& ids) {
    before.lists[list] = ids;
    if (!places.contains(list) || places.at(list).empty()) return;
    before.lists[list].clear();
    for (const int place : std::span(places.at(list)).first(places.at(list).size() - 1)) {
      before.lists[list].push_back(place >= 0 && place < std::ssize(ids) ? ids[place] : ElementId().number);
    }
  };
  restore("objects", now.lists.at("objects"));
  restore("lights", now.lists.at("lights"));
  const Renumbering objects(before, after);
  for (int i = 0; i < std::ssize(before.lists.at("objects")); ++i) {
    if (const auto place = objects.place("objects", i)) restore(stepsKey(i), now.lists.at(stepsKey(*place)));
  }
  return before;
}

std::optional<int> Renumbering::place(const std::string& list, int index) const {
  const auto found = places_.find(list);
  if (found == places_.end() || index < 0) return index;
  const std::vector<int>& places = found->second;
  const int length = static_cast<int>(places.size()) - 1;
  if (index >= length) return index - length + places.back();
  return places[index] >= 0 ? std::optional(places[index]) : std::nullopt;
}

std::optional<std::string> Renumbering::key(std::string_view old) const {
  std::string renumbered;
  for (std::size_t start = 0, end = 0; start <= old.size(); start = end + 1) {
    end = std::min(old.find('.', start), old.size());
    std::string part(old.substr(start, end - start));
    std::uint16_t index = 0;
    const auto parsed = std::from_chars(part.data(), part.data() + part.size(), index);
    if (start > 0 && parsed.ec == std::errc() && parsed.ptr == part.data() + part.size()) {
      const auto now = place(std::string(old.substr(0, start - 1)), index);
      if (!now) return std::nullopt;
      part = std::to_string(*now);
    }
    renumbered += (start > 0 ? "." : "") + part;
  }
  return renumbered;
}

std::string Renumbering::caption(std::string_view text) const {
  return withQuotesReplaced(text, [&](std::string_view name) {
    const auto now = key(name);
    return now ? '{' + *now + '}' : kRemoved;
  });
}

std::string Renumbering::variant(const std::string& set) const {
  return withVariantEdited(set, [&](Patch& patch) { Renumbering(*this).consume(patch); });
}

void Renumbering::apply(std::vector<std::string>& keys) const {
  std::erase_if(keys, [&](const std::string& old) { return !key(old); });
  for (std::string& old : keys) old = key(old).value();
}

void Renumbering::apply(std::vector<UnknownKey>& keys) const {
  std::erase_if(keys, [&](const UnknownKey& unknown) { return !key(unknown.key); });
  for (UnknownKey& unknown : keys) unknown.key = key(unknown.key).value();
}

void Renumbering::consume(Patch& patch) {
  Patch kept;
  for (auto [old, value] : patch) {
    const auto now = key(old);
    if (fieldOf(old).type == FieldType::list) {
      std::erase_if(places_, [&list = old](const auto& entry) { return entry.first.starts_with(list); });
    }
    if (const std::string list = listIndexedBy(old); !list.empty()) {
      double& index = std::get<Vec4>(value).x;
      const auto named = place(list, static_cast<int>(index));
      if (!named) continue;  // The scene's own then holds.
      index = std::min<double>(*named, fieldOf(old).max);
    }
    if (now) kept.push_back({*now, std::move(value)});
  }
  for (auto& [now, value] : kept) {
    if (isVariantSet(now)) value = variant(std::get<std::string>(value));
  }
  patch = std::move(kept);
}

void Renumbering::apply(Scene& scene) const {
  for (Object& object : scene.objects) object.parent = place("objects", object.parent).value_or(-1);
  const auto follow = [&](const char* list, int& index, std::size_t length) {
    const int last = std::max(static_cast<int>(length) - 1, 0);
    if (places_.contains(list)) index = std::min(place(list, index).value_or(std::max(index - 1, 0)), last);
  };
  if (!place("objects", scene.pick.object)) scene.pick.vertex = scene.pick.triangle = -1;
  follow("objects", scene.pick.object, scene.objects.size());
  follow("lights", scene.pick.light, scene.lights.size());
  follow("lights", scene.shadow.light, scene.lights.size());
  for (Variant& each : scene.compare.variants) each.set = variant(each.set);
}

void Renumbering::applyToStep(Step& step) const {
  Renumbering rest = *this;
  rest.consume(step.set);
  rest.apply(step.unknownInSet);
  const std::string answer = step.answer;
  rest.applyToWords(step);
  rest.consume(step.reveal);
  rest.apply(step.unknownInReveal);
  step.answer = rest.caption(answer);
}

void Renumbering::applyToWords(Step& step) const {
  step.caption = caption(step.caption);
  step.answer = caption(step.answer);
  apply(step.controls);
  apply(step.hold.names);
  if (!step.exercise) return;
  Exercise& exercise = *step.exercise;
  exercise.ask = key(exercise.ask).value_or("");
  apply(exercise.match);
  std::erase_if(exercise.vary, [&](const Range& range) { return !key(range.key); });
  for (Range& range : exercise.vary) range.key = key(range.key).value();
  for (std::string& hint : exercise.hints) hint = caption(hint);
  for (TestScene& scene : exercise.scenes) Renumbering(*this).consume(scene.set);
}

void Renumbering::applyToReveal(Step& step) const {
  Renumbering(*this).consume(step.reveal);
}

}  // namespace pinhole
