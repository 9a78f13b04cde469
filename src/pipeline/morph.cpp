#include "pipeline/morph.h"

#include <algorithm>
#include <utility>

#include "scene/rotation.h"

namespace pinhole {

namespace {

Mat4 lerp(const Mat4& to, double t) {
  return Mat4(1) * (1 - t) + to * t;
}

/// The rotation that has a linear map's x axis and xy plane.
Mat3 nearestRotation(const Mat3& linear) {
  const Vec3 x = unitOr(linear[0], {1, 0, 0});
  const Vec3 z = unitOr(glm::cross(x, linear[1]), Vec3(0));
  return isSingular(linear) ? Mat3(1) : Mat3(x, glm::cross(z, x), z);
}

Mat3 partialRotation(const Mat3& rotation, double t) {
  return t >= 1 ? rotation : glm::mat3_cast(slerp(Quat(1, 0, 0, 0), glm::quat_cast(rotation), t, true));
}

/// The stretch from NDC to the window multiplies sizes by hundreds. This pace makes it look even.
double viewportPace(const Frame& frame, double morph) {
  const double t = progressTo(Space::window, morph);
  return t / (frame.windowSize.y / 2.0 * (1 - t) + t);
}

}  // namespace

double progressTo(Space stop, double morph) {
  return std::clamp(morph - (static_cast<double>(stop) - 1), 0.0, 1.0);
}

Vec3 displayScale(const Frame& frame, double morph) {
  const double t = viewportPace(frame, morph);
  const double stretch = glm::mix(1.0, frame.windowSize.y / 2.0, t) / glm::mix(1.0, 0.5, t);
  return {1, 1, frame.camera.leftHanded ? -stretch : stretch};
}

Mat4 morphedWorld(const Mat4& worldFromObject, double morph) {
  if (morph >= 1) return worldFromObject;
  // Blending the matrix itself would collapse a half turn on the way, so the rotation is taken out and slerped.
  const Mat3 rotation = nearestRotation(Mat3(worldFromObject));
  const Vec3 offset(worldFromObject[3]);
  const Mat4 rest = Mat4(glm::transpose(rotation)) * translation(-offset) * worldFromObject;
  return translation(offset * morph) * Mat4(partialRotation(rotation, morph)) * lerp(rest, morph);
}

Mat4 spaceFromWorld(const Frame& frame, double morph) {
  const ResolvedCamera& camera = frame.camera;
  const double turning = progressTo(Space::camera, morph);
  const Mat3 axes = camera.typed ? nearestRotation(camera.axes) : camera.axes;
  Mat4 rigid = Mat4(partialRotation(glm::transpose(axes), turning)) *
               translation(-camera.eye * progressTo(Space::translated, morph));
  // What a typed view matrix does besides moving and turning comes in with the turn.
  if (camera.typed) rigid = lerp(camera.cameraFromWorld * translation(camera.eye) * Mat4(axes), turning) * rigid;

  // Rows 1 to 3 of the projection, first without its z-negation. A left-handed system has none to make.
  const double flip = camera.leftHanded ? 1 : -1;
  Mat4 rows = glm::transpose(scaling({1, 1, flip}) * camera.clipFromCamera);
  const Vec4 wRow = std::exchange(rows[3], Vec4(0, 0, 0, 1));
  rows = glm::transpose(scaling({1, 1, glm::mix(1.0, flip, progressTo(Space::clip, morph))}) *
                        lerp(glm::transpose(rows), progressTo(Space::unflipped, morph)));

  // The divide is eased in about a middle distance k, so that the near end grows as the far end shrinks.
  const double t = progressTo(Space::ndc, morph);
  const double k = camera.parallel ? 1 : std::sqrt(camera.zNear * camera.zFar);
  rows[3] = glm::mix(rows[3], wRow / k, t) * std::pow(k, t);
  return lerp(frame.windowFromNdc(), viewportPace(frame, morph)) * glm::transpose(rows) * rigid;
}

}  // namespace pinhole
