#include "scene/document.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "embedded/embedded.h"
#include "platform/errors.h"
#include "scene/document_json.h"

namespace pinhole {

namespace {

/// Lessons are embedded as `assets/lessons/<digit>-<name>.json`; the digit gives their order.
std::vector<std::pair<std::string, std::string_view>> embeddedLessons() {
  constexpr std::string_view kFolder = "assets/lessons/";
  std::vector<std::pair<std::string, std::string_view>> lessons;
  for (const auto& [file, text] : embeddedFiles()) {
    if (!file.starts_with(kFolder)) continue;
    const std::size_t first = file.find('-') + 1;
    lessons.emplace_back(file.substr(first, file.rfind('.') - first), text);
  }
  return lessons;
}

/// A variant's `set`, which stays as it was typed unless it names a file.
std::string withSourcesMapped(const std::string& set, const std::function<std::string(const std::string&)>& map) {
  Patch typed;
  try {
    typed = parsePatch(set);
  } catch (const BadValue&) {  // It is reported when the variant is shown.
    return set;
  }
  Patch mapped = typed;
  mapSources(mapped, map);
  if (mapped == typed) return set;
  std::string text;
  for (const Assignment& assignment : mapped) text += (text.empty() ? "" : "; ") + formatAssignment(assignment);
  return text;
}

}  // namespace

Scene sceneOfStep(const Document& document, std::size_t step, bool answered, const PinCamera& pin) {
  const Scene asked = patched(document.base, document.steps.at(step).set, pin);
  return answered ? patched(asked, document.steps[step].reveal, pin) : asked;
}

void mapSources(Patch& patch, const std::function<std::string(const std::string&)>& map) {
  for (auto& [key, value] : patch) {
    auto* text = std::get_if<std::string>(&value);
    if (text == nullptr) continue;
    if (fieldOf(key).type == FieldType::source && isFileSource(*text)) *text = map(*text);
    if (key.starts_with("compare.variants.") && key.ends_with(".set")) *text = withSourcesMapped(*text, map);
  }
}

void mapSources(Document& document, const std::function<std::string(const std::string&)>& map) {
  const auto mapOne = [&](std::string& source) {
    if (isFileSource(source)) source = map(source);
  };
  mapOne(document.font);
  for (Object& object : document.base.objects) {
    mapOne(object.model);
    mapOne(object.material.texture);
  }
  for (Variant& variant : document.base.compare.variants) variant.set = withSourcesMapped(variant.set, map);
  for (Step& step : document.steps) {
    mapSources(step.set, map);
    mapSources(step.reveal, map);
  }
}

Document defaultDocument() {
  return parseDocument(embeddedFiles().at("assets/default.json"), "default.json").document;
}

std::vector<std::string> lessonNames() {
  std::vector<std::string> names;
  for (const auto& lesson : embeddedLessons()) names.push_back(lesson.first);
  return names;
}

Document builtinLesson(const std::string& name) {
  for (const auto& [known, text] : embeddedLessons()) {
    if (known == name) return parseDocument(text, std::string(kLessonPrefix) + name).document;
  }
  throw InputError(std::string(kLessonPrefix) + name, 0,
                   fmt::format("no such lesson; there are {}", fmt::join(lessonNames(), ", ")));
}

}  // namespace pinhole
