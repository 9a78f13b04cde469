#include "app/opening.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/text_file.h"
#include "geometry/hashing.h"
#include "pipeline/studio.h"
#include "pipeline/views.h"
#include "platform/errors.h"
#include "scene/document_json.h"

namespace pinhole {

namespace {

/// Format 1 drew a model that lies far from the origin shifted to it. A file of that format keeps the shift if its
/// camera or its objects' positions count on it.
bool countsOnShift(const Opened& opened) {
  double shift = 0;
  std::set<std::string> shifted;
  for (const Asset& asset : opened.assets) {
    if (!asset.model || asset.model->meshes.front().origin == Vec3(0)) continue;
    shift = std::max(shift, glm::length(asset.model->meshes.front().origin));
    shifted.insert(asset.source.name);
  }
  const auto counts = [&](const Scene& scene) {
    const auto nearOrigin = [&](const Auto<Vec3>& point) { return point && glm::length(*point) < shift / 2; };
    const auto placed = [&](const Object& object) {
      return shifted.contains(object.model) && object.position != Vec3(0);
    };
    return nearOrigin(scene.camera.eye) || nearOrigin(scene.camera.at) || std::ranges::any_of(scene.objects, placed);
  };
  bool found = shift > 0 && counts(opened.document.base);
  for (std::size_t i = 0; shift > 0 && i < opened.document.steps.size(); ++i)
    found = found || counts(sceneOfStep(opened.document, i, true));
  return found;
}

/// Returns the version of its format.
int readDocument(const Storage& storage, Opened& opened, const std::string& name) {
  if (name.starts_with(kLessonPrefix)) {
    opened.document = builtinLesson(name.substr(kLessonPrefix.size()));
    return kFormatVersion;
  }
  opened.file = storage.absolute(name);
  const std::string text = readText(storage, name);
  ParsedDocument parsed = parseDocument(text, opened.file, &storage);
  opened.fingerprint = hashOf(text);
  opened.document = std::move(parsed.document);
  opened.notices = std::move(parsed.notices);
  return parsed.version;
}

/// Keys that decide what there is to fit the camera to, and the shape of its view.
bool frames(const Assignment& assignment) {
  const std::string& key = assignment.key;
  return key == "objects" || key == "view.layout" || key == "camera.aspect" || key.starts_with("compare.") ||
         key.ends_with(".model") || key.ends_with(".up_axis");
}

/// The camera is fitted before the other keys apply, so that moving or scaling an object shows.
void fitBeforeSet(Scene& scene, const Patch& set, const PinCamera& pin) {
  Patch framed;
  std::ranges::copy_if(set, std::back_inserter(framed), frames);
  try {
    Scene fitted = patched(scene, framed);
    pin(fitted);
    checkChanges(fitted, fitted);  // For a model beyond the limits of a number, the camera stays `auto`.
    scene.camera.eye = fitted.camera.eye;
    scene.camera.at = fitted.camera.at;
    // A level plane is seen from above with another UP, which belongs to that EYE alone.
    const auto movesEye = [](const Assignment& a) { return a.key == "camera.eye"; };
    if (std::ranges::none_of(set, movesEye)) scene.camera.up = fitted.camera.up;
  } catch (const BadValue&) {  // Any other fault comes up again, in its place, when the scene is patched or resolved.
  }
}

}  // namespace

bool isDocumentName(std::string_view name) {
  return name.starts_with(kLessonPrefix) || lowerCase(name).ends_with(".json");
}

bool isStoredName(const std::string& name) {
  return isFileSource(name) && !name.starts_with(kLessonPrefix);
}

Opened openFiles(const Storage& storage, const OpenRequest& request, const ReadAsset& read) {
  const std::vector<std::string>& files = request.files;
  const auto document = std::ranges::find_if(files, isDocumentName);
  Opened opened{.onlyModels = !files.empty() && document == files.end()};
  if (files.empty()) opened.document = request.document ? *request.document : defaultDocument();
  const int version = document != files.end() ? readDocument(storage, opened, *document) : kFormatVersion;
  for (const Source& source : read ? sourcesOf(opened.document) : std::set<Source>()) {
    opened.assets.push_back(read(source, opened.document.files));
  }
  if (version == 1 && countsOnShift(opened)) opened.document.base.recenter = true;

  for (auto name = files.begin(); name != files.end(); ++name) {
    const std::string source = opened.chosen.emplace_back(isStoredName(*name) ? storage.absolute(*name) : *name);
    if (name == document) continue;
    if (isDocumentName(*name)) throw InputError(*name, 0, "only one scene or lesson can be open at a time");
    if (isStoredName(source)) {
      const Asset& asset = opened.assets.emplace_back(read({Source::Kind::model, source}, {}));
      if (!asset.error.empty()) throw std::runtime_error(asset.error);
    } else {
      checkShapeName(source);
    }
    opened.document.base.objects.push_back({.model = source});
  }
  const auto isGltf = [](const Asset& asset) { return asset.model && asset.model->physicallyBased; };
  if (opened.onlyModels && std::ranges::any_of(opened.assets, isGltf)) lightAsGltf(opened.document.base);
  return opened;
}

PinCamera pinFor(Assets& assets, const Framing& framing) {
  return
      [&assets, framing](Scene& scene) { pinCamera(scene, assets, cameraAspectOf(scene, framing.area, framing.gap)); };
}

Session atStart(Session session, const Start& start, const PinCamera& pin) {
  const auto count = static_cast<int>(session.document.steps.size());
  if (start.step && (*start.step < 1 || *start.step > count)) {
    throw BadValue(count == 0 ? "--step needs a lesson" : fmt::format("--step: this lesson has steps 1 to {}", count));
  }
  if (count > 0) {
    if (!session.step) session.document = session.saved();
    enterStep(session, start.step.value_or(1) - 1, start.answered, pin);
  } else {
    fitBeforeSet(session.scene, start.set, pin);
  }
  session.scene = patched(std::move(session.scene), start.set, pin);
  if (session.step) session.written = Renumbering::idsBefore(start.moved, session.scene);
  return session;
}

Session startSession(Opened opened, const Start& start, AssetStore& assets, const Framing& framing) {
  assets.setPacked(opened.document.files);
  for (Asset& asset : opened.assets) assets.adopt(std::move(asset));
  Session session{.document = std::move(opened.document),
                  .file = opened.file,
                  .fingerprint = opened.fingerprint,
                  .chosen = std::move(opened.chosen)};
  session.scene = session.document.base;
  Patch named = start.set;
  mapSources(named, [&](const Source& source) { return session.chosen.emplace_back(source.name); });
  return atStart(std::move(session), start, pinFor(assets, framing));
}

}  // namespace pinhole
