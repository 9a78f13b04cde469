#include "scene/document.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "embedded/embedded.h"
#include "geometry/errors.h"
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

}  // namespace

Scene sceneOfStep(const Document& document, std::size_t step, bool answered, const PinCamera& pin) {
  const Scene asked = patched(document.base, document.steps.at(step).set, pin);
  return answered ? patched(asked, document.steps[step].reveal, pin) : asked;
}

void mapSources(Patch& patch, const std::function<std::string(const std::string&)>& map) {
  for (auto& [key, value] : patch) {
    auto* text = std::get_if<std::string>(&value);
    if (text != nullptr && fieldOf(key).type == FieldType::source && isFileSource(*text)) *text = map(*text);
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
    if (known == name) return parseDocument(text, "lesson:" + name).document;
  }
  throw InputError("lesson:" + name, 0, fmt::format("no such lesson; there are {}", fmt::join(lessonNames(), ", ")));
}

}  // namespace pinhole
