#include "pipeline/autos.h"

#include "pipeline/morph.h"
#include "pipeline/raster_walk.h"
#include "scene/camera_forms.h"
#include "scene/numbers.h"

namespace pinhole {

namespace {

Vec4 one(double number) {
  return {number, 0, 0, 0};
}

Vec4 materialValue(const Instance* instance, std::string_view name) {
  const ResolvedMaterial paint = instance != nullptr ? instance->materials.front() : ResolvedMaterial{};
  if (name == "shininess") return one(paint.shininess);
  if (name == "opacity") return one(paint.opacity);
  return {glm::clamp(name == "ambient"   ? paint.ambient
                     : name == "diffuse" ? paint.diffuse
                                         : paint.specular,
                     0.0, 1.0),
          0};
}

}  // namespace

Vec4 autoValueOf(const Frame& frame, std::string_view key) {
  const ResolvedCamera& lens = frame.camera;
  const Camera& camera = frame.scene.camera;
  if (key == "camera.eye") return {*camera.eye, 0};
  if (key == "camera.at") return {*camera.at, 0};
  if (key == "camera.near") return one(lens.zNear);
  if (key == "camera.far") return one(lens.zFar);
  if (key == "camera.aspect") return one(lens.aspect);
  if (key == "camera.box") return lens.box;
  if (key == "camera.plane") return one(planeDistanceOf(camera));
  if (key == "ground.height") return one(frame.groundHeight);
  if (key == "ground.size") {
    const Instance* ground = frame.instanceOf(kGroundObject);
    return one(ground != nullptr ? ground->bounds.size().x / 2 : 1);
  }
  if (key == "observer.focus") return worldFocusOf(frame);
  if (key == "raster.step") return one(static_cast<double>(walkOf(frame).steps.size()));
  if (key == "show.clip_planes") return one(6);

  const auto parts = split(key, ".");  // What is left lies in an element of a list.
  const auto index = static_cast<int>(parseNumbers(parts.at(1), 1).x);
  if (parts[0] == "objects") return materialValue(frame.instanceOf(index), parts.back());
  if (index >= std::ssize(frame.lights)) return Vec4(0);
  return frame.lights[index].position * Vec4(mirrorOf(frame.scene), 0);
}

}  // namespace pinhole
