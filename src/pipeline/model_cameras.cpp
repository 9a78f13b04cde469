#include "pipeline/model_cameras.h"

#include <algorithm>

#include "pipeline/clips.h"

namespace pinhole {

Camera cameraOf(const FileCamera& camera, const Scene& scene, const Instance& instance, const Bounds& bounds) {
  const PosedNodes nodes = poseNodes(scene.objects[instance.object], *instance.model, scene.animation.time);
  const Mat4 worldFromCamera = instance.worldFromModel * nodes.modelFromNode[camera.node];
  const double scale = glm::length(Vec3(instance.worldFromModel[2]));  // glTF has cameras ignore their nodes' scales.
  const Vec3 eye(worldFromCamera[3]);
  const Vec3 forward = unitOr(-Vec3(worldFromCamera[2]), {0, 0, -1});
  const double ahead = glm::dot(bounds.center() - eye, forward);
  const double reach = ahead > 0.01 * bounds.radius() ? ahead : std::max(bounds.radius(), 1e-3);
  Camera result{.eye = eye,
                .at = eye + reach * forward,
                .up = unitOr(Vec3(worldFromCamera[1]), {0, 1, 0}),
                .fovy = std::clamp(camera.fovy, 0.1, 179.0),
                .aspect = camera.aspect,
                .form = scene.camera.form};
  if (camera.nearPlane > 0 || camera.orthographic) result.zNear = camera.nearPlane * scale;
  if (camera.farPlane) result.zFar = *camera.farPlane * scale;
  if (camera.orthographic) {
    const Vec2 half = Vec2(camera.aspect.value_or(1), 1) * (camera.height * scale / 2);
    result.projection = Projection::orthographic;
    result.box = Vec4(-half.x, half.x, -half.y, half.y);
  }
  return result;
}

}  // namespace pinhole
