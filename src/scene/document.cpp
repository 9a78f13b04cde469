#include "scene/document.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "embedded/embedded.h"
#include "platform/errors.h"
#include "scene/document_json.h"
#include "scene/references.h"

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

/// The aspect of a step that shows numbers and states none.
constexpr double kStepAspect = 1.5;

}  // namespace

bool showsNumbers(const Step& step, const Scene& scene) {
  bool quotes = false;
  withQuotesReplaced(step.caption + step.answer, [&](std::string_view name) {
    quotes = quotes || (name.find('.') != std::string_view::npos &&
                        (!scene.camera.eye || name == "camera.aspect" || findField(name) == nullptr));
    return std::nullopt;
  });
  return quotes || scene.probe.show || scene.pick.vertex >= 0 || !step.readouts.empty();
}

Scene sceneOfStep(const Document& document, std::size_t step, bool answered, const PinCamera& pin) {
  const Step& own = document.steps.at(step);
  const auto fixAspect = [&](Scene& scene) {
    if (!scene.camera.aspect && showsNumbers(own, scene)) scene.camera.aspect = kStepAspect;
  };
  const PinCamera pinAtFixedAspect = [&](Scene& scene) {
    fixAspect(scene);
    if (pin) pin(scene);
  };
  Scene scene = patched(document.base, own.set, pinAtFixedAspect);
  if (answered) scene = patched(std::move(scene), own.reveal, pinAtFixedAspect);
  fixAspect(scene);
  return scene;
}

void mapSources(Document& document, const SourceMap& map) {
  const auto mapOne = [&](Source::Kind kind, std::string& name) {
    if (isFileSource(name)) name = map({kind, name});
  };
  mapOne(Source::Kind::font, document.font);
  for (Object& object : document.base.objects) {
    mapOne(Source::Kind::model, object.model);
    Material& m = object.material;
    for (std::string* image : {&m.texture, &m.specularMap, &m.normalMap, &m.heightMap})
      mapOne(Source::Kind::texture, *image);
  }
  for (auto& sampler : document.base.shaderInputs.samplers) mapOne(Source::Kind::texture, sampler.second);
  for (Variant& variant : document.base.compare.variants) {
    variant.set = withVariantEdited(variant.set, [&](Patch& patch) { mapSources(patch, map); });
  }
  for (Step& step : document.steps) {
    mapSources(step.set, map);
    mapSources(step.reveal, map);
  }
}

std::set<Source> sourcesOf(Document document) {
  std::set<Source> sources;
  mapSources(document, [&](const Source& source) { return sources.insert(source).first->name; });
  return sources;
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
