#include "scene/document.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "embedded/embedded.h"
#include "platform/errors.h"
#include "scene/document_json.h"
#include "scene/references.h"

namespace pinhole {

namespace {

constexpr std::string_view kLessons = "assets/lessons/";
constexpr std::string_view kSheets = "assets/sheets/";

/// The names and texts of the files `<number>-<name>.json` in an embedded folder, in the order of their numbers.
std::vector<std::pair<std::string, std::string_view>> embeddedIn(std::string_view folder) {
  std::multimap<int, std::pair<std::string, std::string_view>> numbered;
  for (const auto& [file, text] : embeddedFiles()) {
    if (!file.starts_with(folder)) continue;
    const std::size_t first = file.find('-') + 1;
    const std::string name(file.substr(first, file.rfind('.') - first));
    numbered.insert(
        {std::stoi(std::string(file.substr(folder.size()))), {folder == kSheets ? name + "-homework" : name, text}});
  }
  std::vector<std::pair<std::string, std::string_view>> files;
  for (const auto& entry : numbered) files.push_back(entry.second);
  return files;
}

std::vector<std::string> namesIn(std::string_view folder) {
  std::vector<std::string> names;
  for (const auto& file : embeddedIn(folder)) names.push_back(file.first);
  return names;
}

/// The aspect of a step that shows numbers and states none.
constexpr double kStepAspect = 1.5;

}  // namespace

Hold holdOf(const Step& step) {
  Hold hold = step.hold;
  if (!step.exercise || step.exercise->ask.empty()) return hold;
  hold.asked = step.exercise->ask;
  hold.givens = step.controls;
  for (const Range& range : step.exercise->vary) hold.givens.push_back(range.key);
  for (const std::string& name : step.readouts) {  // Of the answer's own readout, only the rows that are named.
    if (!hold.asked.starts_with(name + '.')) hold.givens.push_back(name);
  }
  withQuotesReplaced(step.caption, [&](std::string_view name) {
    if (name.find('.') != std::string_view::npos) hold.givens.emplace_back(name.substr(0, name.find_first_of("@#")));
    return std::nullopt;
  });
  return hold;
}

bool showsNumbers(const Step& step, const Scene& scene) {
  bool quotes = false;
  withQuotesReplaced(step.caption + step.answer, [&](std::string_view name) {
    quotes = quotes || (name.find('.') != std::string_view::npos &&
                        (!scene.camera.eye || name == "camera.aspect" || findField(name) == nullptr));
    return std::nullopt;
  });
  return quotes || scene.probe.show || scene.pick.vertex >= 0 || !step.readouts.empty() || step.exercise;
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

std::string faultOfExercise(const Document& document, std::size_t step) {
  const Step& own = document.steps.at(step);
  const Exercise& exercise = own.exercise.value();
  if (trimmed(exercise.id).empty()) return "it needs an id, which names its answer in hand-ins and its column of marks";
  const std::string id = lowerCase(exercise.id);
  if (id == "student" || id == "total" || id == "remarks") return fmt::format("the id {} is a column of the marks", id);
  for (std::size_t i = 0; i < document.steps.size(); ++i) {
    const auto& other = document.steps[i].exercise;
    if (i != step && other && other->id == exercise.id) return fmt::format("step {} has the same id", i + 1);
  }
  const auto isMatched = [&](const auto& keyed) { return exercise.isMatched(keyed.key); };
  switch (exercise.kind()) {
    case Exercise::Kind::ask: return exercise.ask.empty() ? "it needs one of ask, match and shader" : "";
    case Exercise::Kind::match:
      if (!own.reveal.empty() || std::ranges::any_of(exercise.vary, isMatched)) return {};
      return "it has no target: give a key of match a range, or a value in the step's reveal";
    case Exercise::Kind::shader: break;
  }
  if (!exercise.vary.empty()) return "a shader is tried on its scenes, which are the same for all; it takes no vary";
  const std::string key = std::string(kShaderPrefix) + exercise.shader;
  if (std::ranges::count(own.reveal, key, &Assignment::key) > 0) return {};
  if (exercise.pictures.size() == exercise.scenes.size() + 1) return {};
  return fmt::format("it has no solution: give {} in the step's reveal", key);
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
    if (!step.exercise) continue;
    for (TestScene& scene : step.exercise->scenes) mapSources(scene.set, map);
    for (Range& range : step.exercise->vary) {
      for (Value& value : range.oneOf) {
        Patch one{{range.key, value}};
        mapSources(one, map);
        value = one.front().value;
      }
    }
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
  return namesIn(kLessons);
}

std::vector<std::string> sheetNames() {
  return namesIn(kSheets);
}

Document builtinLesson(const std::string& name) {
  for (const std::string_view folder : {kLessons, kSheets}) {
    for (const auto& [known, text] : embeddedIn(folder)) {
      if (known == name) return parseDocument(text, std::string(kLessonPrefix) + name).document;
    }
  }
  throw InputError(std::string(kLessonPrefix) + name, 0,
                   fmt::format("no such lesson; there are {}, and the sheets {}", fmt::join(lessonNames(), ", "),
                               fmt::join(sheetNames(), ", ")));
}

}  // namespace pinhole
