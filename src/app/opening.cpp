#include "app/opening.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/disk.h"
#include "geometry/shapes.h"
#include "pipeline/views.h"
#include "platform/errors.h"
#include "scene/document_json.h"

namespace pinhole {

namespace {

void readDocument(const Storage& storage, Opened& opened, const std::string& name) {
  if (name.starts_with(kLessonPrefix)) {
    opened.document = builtinLesson(name.substr(kLessonPrefix.size()));
    return;
  }
  opened.file = storage.absolute(name);
  ParsedDocument parsed = parseDocument(readText(storage, name), opened.file);
  opened.document = std::move(parsed.document);
  opened.notices = std::move(parsed.notices);
}

/// Keys that decide what there is to fit the camera to, and the shape of its view.
bool frames(const Assignment& assignment) {
  const std::string& key = assignment.key;
  return key == "objects" || key == "view.layout" || key == "camera.aspect" || key.starts_with("compare.") ||
         key.ends_with(".model") || key.ends_with(".up_axis");
}

}  // namespace

bool isDocumentName(std::string_view name) {
  return name.starts_with(kLessonPrefix) || lowerCase(name).ends_with(".json");
}

Opened readFiles(const Storage& storage, const std::vector<std::string>& files, Progress& progress) {
  Opened opened;
  const auto document = std::ranges::find_if(files, isDocumentName);
  if (files.empty()) opened.document = defaultDocument();
  if (document != files.end()) readDocument(storage, opened, *document);
  opened.onlyModels = !files.empty() && document == files.end();
  for (const Source& source : sourcesOf(opened.document)) {
    opened.assets.push_back(loadAsset(storage, source, opened.document.files, progress));
  }

  std::optional<Vec3> origin;
  for (auto name = files.begin(); name != files.end(); ++name) {
    if (name == document) continue;
    if (isDocumentName(*name)) throw InputError(*name, 0, "only one scene or lesson can be open at a time");
    const bool isShape =
        name->starts_with(kBuiltinPrefix) && std::ranges::count(shapeNames(), name->substr(kBuiltinPrefix.size())) > 0;
    Object object{.model = name->starts_with(kBuiltinPrefix) ? *name : storage.absolute(*name)};
    if (!isShape) {
      const Asset& asset =
          opened.assets.emplace_back(loadAsset(storage, {Source::Kind::model, object.model}, {}, progress));
      if (!asset.error.empty()) throw std::runtime_error(asset.error);
      // Files that were each shifted towards the origin keep their places among themselves.
      if (!origin) origin = asset.model->meshes.front().origin;
      object.position = glm::clamp(asset.model->meshes.front().origin - *origin, -kLargestNumber, kLargestNumber);
    }
    opened.document.base.objects.push_back(std::move(object));
  }
  return opened;
}

PinCamera pinFor(Assets& assets, const Framing& framing) {
  return
      [&assets, framing](Scene& scene) { pinCamera(scene, assets, cameraAspectOf(scene, framing.area, framing.gap)); };
}

Session startSession(Opened opened, const Start& start, AssetStore& assets, const Framing& framing) {
  assets.setPacked(opened.document.files);
  for (Asset& asset : opened.assets) assets.adopt(std::move(asset));
  const PinCamera pin = pinFor(assets, framing);
  const auto count = static_cast<int>(opened.document.steps.size());
  if (start.step && (*start.step < 1 || *start.step > count)) {
    throw BadValue(count == 0 ? "--step needs a lesson" : fmt::format("--step: this lesson has steps 1 to {}", count));
  }
  Session session{.document = std::move(opened.document), .file = opened.file};
  if (count > 0) {
    session.step = start.step.value_or(1) - 1;
    session.answered = start.answered;
    session.scene = sceneOfStep(session.document, *session.step, start.answered, pin);
  } else {
    // The camera is fitted before the other keys apply, so that moving or scaling an object shows.
    Patch framed;
    std::ranges::copy_if(start.set, std::back_inserter(framed), frames);
    session.scene = session.document.base;
    try {
      Scene fitted = patched(session.scene, framed);
      pin(fitted);
      session.scene.camera.eye = fitted.camera.eye;
      session.scene.camera.at = fitted.camera.at;
      // A level plane is seen from above with another UP, which belongs to that EYE alone.
      const auto movesEye = [](const Assignment& a) { return a.key == "camera.eye"; };
      if (std::ranges::none_of(start.set, movesEye)) session.scene.camera.up = fitted.camera.up;
    } catch (const BadValue&) {  // It comes up again, in its place, when the scene is patched or resolved.
    }
  }
  session.scene = patched(std::move(session.scene), start.set, pin);
  return session;
}

}  // namespace pinhole
