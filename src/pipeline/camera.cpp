#include "pipeline/camera.h"

#include <algorithm>

#include <fmt/format.h>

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

void placePlanes(ResolvedCamera& lens, const Camera& camera, const std::vector<Bounds>& contents) {
  Bounds depths;
  Bounds all;
  for (const Bounds& box : contents) {
    if (box.empty()) continue;
    all.add(box);
    for (const Vec3& corner : box.corners()) depths.add(Vec3(lens.distanceTo(corner)));
  }
  const double reach = glm::distance(lens.eye, lens.at);
  if (depths.empty() || (!lens.parallel && depths.max.x <= 0)) depths = {Vec3(reach / 2), Vec3(reach * 2)};
  const double margin = std::max(0.04 * all.radius(), 0.01 * std::max(reach, std::abs(depths.max.x)));
  lens.zFar = camera.zFar.value_or(depths.max.x + margin);
  // With EYE among the objects, near is as small as a 24-bit buffer can afford.
  const double closest = lens.parallel ? -std::numeric_limits<double>::infinity() : lens.zFar / 4000;
  lens.zNear = camera.zNear.value_or(std::max(depths.min.x - margin, closest));
  if (!camera.zFar && lens.zFar <= lens.zNear) lens.zFar = lens.zNear + std::max(reach, std::abs(lens.zNear));
  if (!camera.zNear && lens.zFar <= lens.zNear) lens.zNear = lens.parallel ? lens.zFar - reach : lens.zFar / 2;

  if (!lens.parallel && lens.zNear <= 0) {
    throw BadValue(camera.zNear ? "camera.near must be above 0 under perspective: the divide by w needs w > 0"
                                : "camera.far must be above 0 under perspective");
  }
  if (lens.zFar - lens.zNear <= 1e-9 * std::abs(lens.zFar) + kThinnest) {
    throw BadValue(fmt::format("camera.near ({}) must be less than camera.far ({})", shortNumber(lens.zNear),
                               shortNumber(lens.zFar)));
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
  const double linear = (distance - zNear) / (zFar - zNear);
  return parallel ? linear : linear * zFar / distance;
}

double ResolvedCamera::distanceAt(double depth) const {
  return parallel ? glm::mix(zNear, zFar, depth) : zNear * zFar / (zFar - depth * (zFar - zNear));
}

ResolvedCamera resolveCamera(const Camera& camera, Handedness handedness, double aspect,
                             const std::vector<Bounds>& contents) {
  checkPose(camera);
  ResolvedCamera lens{.eye = *camera.eye, .at = *camera.at, .up = camera.up, .axes = axesOf(camera)};
  lens.forward = -lens.axes[2];
  lens.aspect = aspect;
  lens.parallel = camera.projection != Projection::perspective;
  lens.leftHanded = handedness == Handedness::left;
  if (lens.leftHanded) lens.axes = {-lens.axes[0], lens.axes[1], -lens.axes[2]};  // n = AT − EYE, and u = UP × n.
  lens.cameraFromWorld = viewMatrix(lens.eye, lens.axes);
  placePlanes(lens, camera, contents);

  const double reach = distanceOf(camera);
  const Vec2 half = Vec2(aspect, 1) * (reach * std::tan(glm::radians(camera.fovy) / 2));
  const Vec2 middle = camera.shift * half * 2.0;
  lens.box = {middle.x - half.x, middle.x + half.x, middle.y - half.y, middle.y + half.y};
  if (lens.parallel && camera.box) lens.box = *camera.box;
  if (lens.box[1] - lens.box[0] < kThinnest || lens.box[3] - lens.box[2] < kThinnest) {
    throw BadValue("camera.box needs left < right and bottom < top");
  }

  const Vec2 slope = slopeOf(camera);
  lens.againstProjection = glm::normalize(lens.axes * Vec3(slope, 0) - lens.forward);
  lens.clipFromCamera = lens.parallel ? orthographicMatrix(lens.box, lens.zNear, lens.zFar) * obliqueShear(slope, reach)
                                      : perspectiveMatrix(lens.box / reach, lens.zNear, lens.zFar);
  if (lens.leftHanded) lens.clipFromCamera = lens.clipFromCamera * scaling({1, 1, -1});  // It looks down +z.
  return lens;
}

double depthGap(const ResolvedCamera& lens, DepthBits bits, double distance) {
  const auto depth = static_cast<float>(lens.depthAt(distance));
  const double step = bits == DepthBits::float32 ? std::nextafter(depth, 2.0F) - depth : 1 / levelsOf(bits);
  const double slope = (lens.parallel ? 1 : lens.zNear * lens.zFar / (distance * distance)) / (lens.zFar - lens.zNear);
  return step / slope;
}

double storedDepth(double depth, DepthBits bits) {
  return bits == DepthBits::float32 ? static_cast<float>(depth) : std::round(depth * levelsOf(bits)) / levelsOf(bits);
}

}  // namespace pinhole
