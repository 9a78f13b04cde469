#include "pipeline/typed_camera.h"

#include <limits>

#include "scene/camera_forms.h"

namespace pinhole {

namespace {

constexpr double kFarthest = 1e15;
constexpr double kEndless = std::numeric_limits<double>::infinity();

/// Where three planes meet; nothing if they do not, or only far beyond any scene.
std::optional<Vec3> meet(const Vec4& a, const Vec4& b, const Vec4& c) {
  const auto unit = [](const Vec4& plane) { return Vec3(plane) == Vec3(0) ? plane : plane / glm::length(Vec3(plane)); };
  const std::array planes{unit(a), unit(b), unit(c)};
  const Mat3 normals(planes[0], planes[1], planes[2]);
  if (!(std::abs(glm::determinant(normals)) > 1e-12)) return std::nullopt;
  const Vec3 point = -Vec3(planes[0].w, planes[1].w, planes[2].w) * glm::inverse(normals);
  return glm::length(point) < kFarthest ? std::optional(point) : std::nullopt;
}

Vec4 planeAt(const ResolvedCamera& camera, double distance) {
  return {camera.forward, -glm::dot(camera.forward, camera.eye) - distance};
}

/// EYE is what the view matrix takes to the origin, and u, v and n are what it takes to x, y and z.
void derivePose(ResolvedCamera& camera, double reach) {
  const Mat4 rows = glm::transpose(camera.cameraFromWorld);
  const std::optional<Vec3> eye = meet(rows[0], rows[1], rows[2]);
  camera.eye = eye.value_or(Vec3(0));
  const Mat3 linear(camera.cameraFromWorld);
  const Mat3 axes = eye && !isSingular(linear) ? glm::inverse(linear) : glm::transpose(linear);
  for (int i = 0; i < 3; ++i) camera.axes[i] = unitOr(axes[i], Mat3(1)[i]);
  camera.up = camera.axes[1];
  // A projection looks the way in which w grows, or else the way in which depth does.
  const Mat4& projection = camera.clipFromCamera;
  const double towardsZ = projection[2][3] != 0 ? projection[2][3] : projection[2][2];
  camera.forward = unitOr(Vec3(rows[2]), camera.axes[2]) * (towardsZ > 0 ? 1.0 : -1.0);
  camera.at = camera.eye + camera.forward * reach;
}

/// The distances along the central line at which −w ≤ z ≤ w.
Vec2 visibleRangeOf(const Vec4& line) {
  Vec2 range(-kEndless, kEndless);
  for (const double side : {-1.0, 1.0}) {
    const double start = line[2] + side * line[0];
    double slope = line[3] + side * line[1];
    if (std::abs(slope) <= 1e-12 * std::abs(line[3])) slope = 0;
    if (slope > 0) range.x = std::max(range.x, -start / slope);
    if (slope < 0) range.y = std::min(range.y, -start / slope);
    if (slope == 0 && start < -1e-12 * std::abs(line[2])) return Vec2(0);
  }
  return range;
}

void deriveFrustum(ResolvedCamera& camera, double reach) {
  TypedCamera& typed = *camera.typed;
  const Mat4 clipFromWorld = camera.clipFromWorld();
  const Mat4 rows = glm::transpose(clipFromWorld);
  camera.parallel = Vec3(rows[3]) == Vec3(0);
  camera.againstProjection = -camera.forward;
  camera.zNear = reach / 2;  // Stand-ins, for what needs some planes to go by.
  camera.zFar = reach * 2;
  const auto start = meet(rows[0], rows[1], planeAt(camera, 0));
  const auto ahead = meet(rows[0], rows[1], planeAt(camera, reach));
  if (!start || !ahead) return;
  const Vec4 first = clipFromWorld * Vec4(*start, 1);
  const Vec4 step = clipFromWorld * Vec4((*ahead - *start) / reach, 0);
  typed.centralLine = {first.z, step.z, first.w, step.w};
  camera.againstProjection = unitOr(*start - *ahead, -camera.forward);
  const Vec2 range = visibleRangeOf(typed.centralLine);
  if (!(range.y > range.x) || (first.w <= 0 && step.w == 0)) return;

  typed.hasNear = std::abs(range.x) < kFarthest && (camera.parallel || range.x > 1e-9 * reach);
  typed.hasFar = std::abs(range.y) < kFarthest && (camera.parallel || range.y > 0);
  const double zNear = typed.hasNear ? range.x : std::min(reach, range.y) / 100;
  const double zFar = typed.hasFar ? range.y : 3 * std::max(reach, zNear);
  typed.hasFrustum = zFar - zNear > 1e-9 * std::abs(zFar) && (camera.parallel || zNear > 0);
  typed.hasNear = typed.hasNear && typed.hasFrustum;
  typed.hasFar = typed.hasFar && typed.hasFrustum;
  if (typed.hasFrustum) std::tie(camera.zNear, camera.zFar) = std::pair(zNear, zFar);
}

}  // namespace

bool isSingular(const Mat4& matrix) {
  // A far translation makes a row long, but is undone by the row of w, so the rows are measured without it.
  double volume = 1;
  for (int i = 0; i < 4; ++i) {
    const Vec4 row = glm::transpose(matrix)[i];
    volume *= Vec3(row) == Vec3(0) ? std::abs(row.w) : glm::length(Vec3(row));
  }
  return !(std::abs(glm::determinant(matrix)) > 1e-13 * volume);
}

Vec3 typedPointAt(const ResolvedCamera& camera, const Vec2& ndc, double distance) {
  const Mat4 rows = glm::transpose(camera.clipFromWorld());
  const Vec4 across = rows[0] - ndc.x * rows[3];
  const Vec4 along = rows[1] - ndc.y * rows[3];
  const Vec4& line = camera.typed->centralLine;
  const Vec4 equalDepth = rows[2] * (line[2] + line[3] * distance) - rows[3] * (line[0] + line[1] * distance);
  const bool hasDepths =
      glm::length(Vec3(equalDepth)) > 1e-9 * glm::length(Vec3(rows[2])) * std::abs(line[2] + line[3] * distance);
  if (const auto point = hasDepths ? meet(across, along, equalDepth) : std::nullopt) return *point;
  return meet(across, along, planeAt(camera, distance)).value_or(camera.eye + camera.forward * distance);
}

ResolvedCamera resolveTypedCamera(const Camera& camera, Handedness handedness, double aspect,
                                  const std::vector<Bounds>& contents) {
  const double reach = distanceOf(camera) > 1e-9 ? distanceOf(camera) : 1;
  Camera stated = camera;
  stated.viewMatrix = stated.projectionMatrix = std::nullopt;
  if (camera.projectionMatrix) stated = {.eye = camera.eye, .at = camera.at, .up = camera.up};
  std::vector<Bounds> seen = contents;
  if (camera.viewMatrix) {  // The projection is then worked out in camera space.
    stated.eye = Vec3(0);
    stated.at = Vec3(0, 0, handedness == Handedness::left ? reach : -reach);
    stated.up = {0, 1, 0};
    for (Bounds& box : seen) box = box.transformed(*camera.viewMatrix);
  }
  ResolvedCamera resolved =
      resolveCamera(stated, handedness, aspect, camera.projectionMatrix ? std::vector<Bounds>() : seen);
  resolved.cameraFromWorld = camera.viewMatrix.value_or(resolved.cameraFromWorld);
  resolved.clipFromCamera = camera.projectionMatrix.value_or(resolved.clipFromCamera);
  resolved.typed.emplace();
  const Vec3 up = resolved.up;
  derivePose(resolved, reach);
  if (!camera.viewMatrix) resolved.up = up;
  deriveFrustum(resolved, reach);
  if (camera.projectionMatrix) {
    const auto corner = [&](double side) {
      return (resolved.pointAt(Vec2(side), reach) - resolved.at) * resolved.axes;
    };
    resolved.box = {corner(-1).x, corner(1).x, corner(-1).y, corner(1).y};
  }
  return resolved;
}

}  // namespace pinhole
