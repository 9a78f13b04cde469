#include "pipeline/autos.h"

#include "pipeline/clips.h"
#include "pipeline/lights.h"
#include "pipeline/raster_walk.h"
#include "pipeline/sky.h"
#include "pipeline/trace.h"
#include "pipeline/viewpoint.h"
#include "scene/camera_forms.h"
#include "scene/numbers.h"

namespace pinhole {

namespace {

Vec4 one(double number) {
  return {number, 0, 0, 0};
}

Vec4 materialValue(const Instance* instance, std::string_view name) {
  const ResolvedMaterial material =
      instance != nullptr ? instance->materials[instance->firstMaterial()] : ResolvedMaterial{};
  if (name == "shininess") return one(material.shininess);
  if (name == "metallic") return one(material.metallic);
  if (name == "roughness") return one(material.roughness);
  if (name == "bump") return one(material.bump);
  if (name == "emission") return {glm::clamp(material.emission, 0.0, 1.0), 0};
  if (name == "opacity") return one(material.opacity);
  return {glm::clamp(name == "ambient"   ? material.ambient
                     : name == "diffuse" ? material.diffuse
                                         : material.specular,
                     0.0, 1.0),
          0};
}

/// That of the object's first mesh that has such a target.
double morphWeightOf(const Frame& frame, int object, std::size_t target) {
  const Instance* instance = frame.instanceOf(object);
  if (instance == nullptr) return 0;
  const PosedNodes nodes = poseNodes(frame.scene.objects[object], *instance->model, frame.scene.animation.time);
  for (const auto& [node, weights] : nodes.morphWeights) {
    if (target < weights.size()) return weights[target];
  }
  return 0;
}

}  // namespace

Mat4 matrixInUse(const Frame& frame, std::string_view key) {
  if (key == "camera.view_matrix") return frame.camera.cameraFromWorld;
  if (key == "camera.projection_matrix") return frame.camera.clipFromCamera;
  const Instance* instance = frame.instanceOf(static_cast<int>(parseNumber(split(key, ".").at(1))));
  Mat4 product(1);
  for (const Factor& factor : instance != nullptr ? worldFactorsOf(frame.scene, *instance) : std::vector<Factor>()) {
    if (factor.name != "node") product *= factor.matrix;
  }
  return product;
}

Vec4 autoValueOf(const Frame& frame, std::string_view key) {
  const ResolvedCamera& camera = frame.camera;
  const Camera& stated = frame.scene.camera;
  if (key == "camera.eye") return {*stated.eye, 0};
  if (key == "camera.at") return {*stated.at, 0};
  if (key == "camera.near") return one(camera.zNear);
  if (key == "camera.far") return one(camera.zFar);
  if (key == "camera.aspect") return one(camera.aspect);
  if (key == "camera.box") return camera.box;
  if (key == "camera.plane") return one(planeDistanceOf(stated));
  if (key == "ground.height") return one(frame.groundHeight);
  if (key == "ground.size") {
    const Instance* ground = frame.instanceOf(kGroundObject);
    return one(ground != nullptr ? ground->bounds.size().x / 2 : 1);
  }
  if (key == "environment.size") return one(skyBoxSizeOf(frame));
  if (key == "shadow.bias") {
    if (!frame.shadowMap) return one(0);
    return one(normalOffsetOf(*frame.shadowMap) *
               std::abs((frame.shadowMap->clipFromWorld() * Vec4(frame.bounds.center(), 1)).w));
  }
  if (key == "observer.focus") return worldFocusOf(frame);
  if (key == "raster.step") return one(static_cast<double>(walkOf(frame).steps.size()));
  if (key == "texture.level") {
    return one(frame.probe && probeOf(frame).shaded().sample ? probeOf(frame).shaded().sample->level : 0);
  }
  if (key == "show.clip_planes") return one(6);

  const auto parts = split(key, ".");  // What is left lies in an element of a list.
  const auto index = static_cast<int>(parseNumbers(parts.at(1), 1).x);
  if (key.ends_with(".weight"))
    return one(morphWeightOf(frame, index, static_cast<std::size_t>(parseNumber(parts.at(3)))));
  if (parts[0] == "objects") return materialValue(frame.instanceOf(index), parts.back());
  if (index >= std::ssize(frame.lights)) return Vec4(0);
  if (parts.back() == "direction") {
    const PlacedLight& light = frame.lights[index];
    return {(light.isSpot() ? light.direction : Vec3(0, -1, 0)) * mirrorOf(frame.scene), 0};
  }
  return frame.lights[index].position * Vec4(mirrorOf(frame.scene), 0);
}

}  // namespace pinhole
