#include "pipeline/camera.h"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/typed_camera.h"
#include "scene/camera_forms.h"
#include "scene/value.h"

namespace pinhole {

namespace {

constexpr double kThinnest = 1e-35;  // The inverse of a thinner view volume would not fit the GPU's floats.

void checkPose(const Camera& camera) {
  const Vec3 look = *camera.at - *camera.eye;
  if (glm::length(look) <= 1e-12 * glm::length(*camera.eye) + 1e-30) {
    throw BadValue("camera.eye equals camera.at: with EYE = AT there is no view direction");
  }
  if (glm::length(glm::cross(unitOr(camera.up, Vec3(0)), glm::normalize(look))) < 1e-7) {
    throw BadValue(glm::length(camera.up) == 0
                       ? "camera.up is zero: UP needs a direction"
                       : "camera.up lies along the view direction: UP × n is zero, so u is undefined");
  }
}

void placePlanes(ResolvedCamera& resolved, const Camera& camera, const std::vector<Bounds>& contents) {
  Bounds depths;
  Bounds all;
  for (const Bounds& box : contents) {
    if (box.empty()) continue;
    all.add(box);
    for (const Vec3& corner : box.corners()) depths.add(Vec3(resolved.distanceTo(corner)));
  }
  const double reach = glm::distance(resolved.eye, resolved.at);
  if (depths.empty() || (!resolved.parallel && depths.max.x <= 0)) depths = {Vec3(reach / 2), Vec3(reach * 2)};
  const double margin = std::max(0.04 * all.radius(), 0.01 * std::max(reach, std::abs(depths.max.x)));
  resolved.zFar = camera.zFar.value_or(depths.max.x + margin);
  // With EYE among the objects, near is as small as a 24-bit buffer can afford.
  const double closest = resolved.parallel ? -std::numeric_limits<double>::infinity() : resolved.zFar / 4000;
  resolved.zNear = camera.zNear.value_or(std::max(depths.min.x - margin, closest));
  if (!camera.zFar && resolved.zFar <= resolved.zNear)
    resolved.zFar = resolved.zNear + std::max(reach, std::abs(resolved.zNear));
  if (!camera.zNear && resolved.zFar <= resolved.zNear)
    resolved.zNear = resolved.parallel ? resolved.zFar - reach : resolved.zFar / 2;

  if (!resolved.parallel && resolved.zNear <= 0) {
    throw BadValue(camera.zNear ? "camera.near must be above 0 under perspective: the divide by w needs w > 0"
                                : "camera.far must be above 0 under perspective");
  }
  if (resolved.zFar - resolved.zNear <= 1e-9 * std::abs(resolved.zFar) + kThinnest) {
    throw BadValue(fmt::format("camera.near ({}) must be less than camera.far ({})", shortNumber(resolved.zNear),
                               shortNumber(resolved.zFar)));
  }
}

Vec2 slopeOf(const Camera& camera) {
  if (camera.projection != Projection::oblique) return Vec2(0);
  const double angle = glm::radians(camera.obliqueAngle);
  return Vec2(std::cos(angle), std::sin(angle)) * camera.obliqueDepth;
}

double levelsOf(DepthBits bits) {
  return bits == DepthBits::fixed16 ? 65535 : 16777215;
}

}  // namespace

Vec3 ResolvedCamera::pointAt(const Vec2& ndc, double distance) const {
  if (typed) return typedPointAt(*this, ndc, distance);
  const double reach = glm::distance(eye, at);
  const Vec2 film = glm::mix(Vec2(box[0], box[2]), Vec2(box[1], box[3]), (ndc + 1.0) / 2.0);
  const Vec3 atPlane = at + axes * Vec3(film, 0);
  if (!parallel) return eye + (atPlane - eye) * (distance / reach);
  return atPlane + againstProjection * ((distance - reach) / glm::dot(againstProjection, forward));
}

std::array<Vec3, 4> ResolvedCamera::sectionAt(double distance) const {
  return {pointAt({-1, -1}, distance), pointAt({1, -1}, distance), pointAt({1, 1}, distance),
          pointAt({-1, 1}, distance)};
}

double ResolvedCamera::depthAt(double distance) const {
  if (typed) {
    const Vec4& line = typed->centralLine;
    const double w = line[2] + line[3] * distance;
    return w > 0 ? std::clamp(((line[0] + line[1] * distance) / w + 1) / 2, 0.0, 1.0) : 0;
  }
  const double linear = (distance - zNear) / (zFar - zNear);
  return parallel ? linear : linear * zFar / distance;
}

double ResolvedCamera::distanceAt(double depth) const {
  if (typed) {
    const Vec4& line = typed->centralLine;
    const double slope = line[1] - (2 * depth - 1) * line[3];
    return slope != 0 ? ((2 * depth - 1) * line[2] - line[0]) / slope : zFar;
  }
  return parallel ? glm::mix(zNear, zFar, depth) : zNear * zFar / (zFar - depth * (zFar - zNear));
}

ResolvedCamera resolveCamera(const Camera& camera, Handedness handedness, double aspect,
                             const std::vector<Bounds>& contents) {
  if (camera.viewMatrix || camera.projectionMatrix) return resolveTypedCamera(camera, handedness, aspect, contents);
  checkPose(camera);
  ResolvedCamera resolved{.eye = *camera.eye, .at = *camera.at, .up = camera.up, .axes = axesOf(camera)};
  resolved.forward = -resolved.axes[2];
  resolved.aspect = aspect;
  resolved.parallel = camera.projection != Projection::perspective;
  resolved.leftHanded = handedness == Handedness::left;
  if (resolved.leftHanded)
    resolved.axes = {-resolved.axes[0], resolved.axes[1], -resolved.axes[2]};  // n = AT − EYE, and u = UP × n.
  resolved.cameraFromWorld = viewMatrix(resolved.eye, resolved.axes);
  placePlanes(resolved, camera, contents);

  const double reach = distanceOf(camera);
  const Vec2 half = Vec2(aspect, 1) * (reach * std::tan(glm::radians(camera.fovy) / 2));
  const Vec2 middle = camera.shift * half * 2.0;
  resolved.box = {middle.x - half.x, middle.x + half.x, middle.y - half.y, middle.y + half.y};
  if (resolved.parallel && camera.box) resolved.box = *camera.box;
  if (resolved.box[1] - resolved.box[0] < kThinnest || resolved.box[3] - resolved.box[2] < kThinnest) {
    throw BadValue("camera.box needs left < right and bottom < top");
  }

  const Vec2 slope = slopeOf(camera);
  resolved.againstProjection = glm::normalize(resolved.axes * Vec3(slope, 0) - resolved.forward);
  resolved.clipFromCamera =
      resolved.parallel ? orthographicMatrix(resolved.box, resolved.zNear, resolved.zFar) * obliqueShear(slope, reach)
                        : perspectiveMatrix(resolved.box / reach, resolved.zNear, resolved.zFar);
  if (resolved.leftHanded)
    resolved.clipFromCamera = resolved.clipFromCamera * scaling({1, 1, -1});  // It looks down +z.
  return resolved;
}

double depthGap(const ResolvedCamera& camera, DepthBits bits, double distance) {
  const auto depth = static_cast<float>(camera.depthAt(distance));
  const double step = bits == DepthBits::float32 ? std::nextafter(depth, 2.0F) - depth : 1 / levelsOf(bits);
  if (camera.typed) {  // Where depth does not change, the whole frustum is one gap.
    const Vec4& line = camera.typed->centralLine;
    const double w = line[2] + line[3] * distance;
    const double change = std::abs(line[1] * line[2] - line[0] * line[3]);
    return change > 0 ? std::min(step * 2 * w * w / change, camera.zFar - camera.zNear) : camera.zFar - camera.zNear;
  }
  const double slope =
      (camera.parallel ? 1 : camera.zNear * camera.zFar / (distance * distance)) / (camera.zFar - camera.zNear);
  return step / slope;
}

double storedDepth(double depth, DepthBits bits) {
  return bits == DepthBits::float32 ? static_cast<float>(depth) : std::round(depth * levelsOf(bits)) / levelsOf(bits);
}

}  // namespace pinhole
