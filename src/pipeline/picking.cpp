#include "pipeline/picking.h"

#include <algorithm>

#include "pipeline/clipping.h"

namespace pinhole {

namespace {

/// Between each pair of sides lies a slab. The ray is in the box while it is in all three.
std::optional<Vec2> spanInBox(const PickingRay& ray, const Bounds& box) {
  const Vec3 direction = ray.end - ray.start;
  Vec2 span(0, 1);
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0) {
      if (ray.start[axis] < box.min[axis] || ray.start[axis] > box.max[axis]) return std::nullopt;
      continue;
    }
    const Vec2 sides = (Vec2(box.min[axis], box.max[axis]) - ray.start[axis]) / direction[axis];
    span = {std::max(span.x, std::min(sides.x, sides.y)), std::min(span.y, std::max(sides.x, sides.y))};
  }
  return span.x <= span.y ? std::optional(span) : std::nullopt;
}

/// The sphere is the one around the box.
std::optional<Vec2> spanInSphere(const PickingRay& ray, const Bounds& box) {
  const Vec3 direction = ray.end - ray.start;
  const double squared = glm::dot(direction, direction);
  const double closest = glm::dot(box.center() - ray.start, direction) / squared;
  const Vec3 miss = ray.at(closest) - box.center();
  const double inside = box.radius() * box.radius() - glm::dot(miss, miss);
  if (inside < 0) return std::nullopt;
  const double half = std::sqrt(inside / squared);
  const Vec2 span(std::max(closest - half, 0.0), std::min(closest + half, 1.0));
  return span.x <= span.y ? std::optional(span) : std::nullopt;
}

/// Solves start + t·direction = a + β(b − a) + γ(c − a) by Cramer's rule, as Möller and Trumbore do.
std::optional<RayHit> hitOn(const PickingRay& ray, const Vec3& a, const Vec3& b, const Vec3& c) {
  constexpr double kSlack = 1e-12;  // So that no ray slips between two triangles.
  const Vec3 direction = ray.end - ray.start;
  const Vec3 p = robustCross(direction, c - a);
  const double determinant = glm::dot(p, b - a);
  if (determinant == 0) return std::nullopt;
  const double beta = glm::dot(p, ray.start - a) / determinant;
  if (beta < -kSlack || beta > 1 + kSlack) return std::nullopt;
  const Vec3 q = glm::cross(ray.start - a, b - a);
  const double gamma = glm::dot(q, direction) / determinant;
  const double t = glm::dot(q, c - a) / determinant;
  if (gamma < -kSlack || beta + gamma > 1 + kSlack || t < 0 || t > 1) return std::nullopt;
  return RayHit{.t = t, .barycentric = {1 - beta - gamma, beta, gamma}};
}

std::optional<RayHit> nearestHitOn(const Frame& frame, const Instance& instance, const PickingRay& ray) {
  std::vector<Vec3> positions(instance.mesh().positions.size());
  for (std::uint32_t i = 0; i < positions.size(); ++i) positions[i] = instance.posedPosition(i);
  std::optional<RayHit> nearest;
  for (std::size_t triangle = 0, count = instance.mesh().triangleCount(); triangle < count; ++triangle) {
    const auto [a, b, c] = instance.positionsOf(triangle);
    std::optional<RayHit> hit = hitOn(ray, positions[a], positions[b], positions[c]);
    if (!hit || (nearest && hit->t >= nearest->t)) continue;
    if (instance.culls(orientationOf(clipCornersOf(frame, instance, triangle)) > 0)) continue;
    hit->triangle = triangle;
    nearest = hit;
  }
  return nearest;
}

}  // namespace

std::optional<PickingRay> inObjectSpace(const PickingRay& world, const Instance& instance) {
  if (isSingular(Mat3(instance.worldFromObject))) return std::nullopt;
  return world.transformed(glm::inverse(instance.worldFromObject));
}

PickingTrace tracePicking(const Frame& frame) {
  PickingTrace trace{.window = Vec2(frame.probedPixel()) + 0.5};
  trace.ndc = trace.window / Vec2(frame.windowSize) * 2.0 - 1.0;
  const Mat4 cameraFromClip = glm::inverse(frame.camera.clipFromCamera);
  const Vec4 start = cameraFromClip * Vec4(trace.ndc, -1, 1);
  const Vec4 end = cameraFromClip * Vec4(trace.ndc, 1, 1);
  trace.camera = {Vec3(start) / start.w, Vec3(end) / end.w};
  trace.world = trace.camera.transformed(glm::inverse(frame.camera.cameraFromWorld));
  trace.hasRay = start.w * end.w > 0 && std::isfinite(glm::distance(trace.world.start, trace.world.end));
  for (std::size_t i = 0; trace.hasRay && i < frame.instances.size(); ++i) {
    const Instance& instance = frame.instances[i];
    if (instance.object == kGroundObject || instance.objectBounds.empty()) continue;
    PickingTest& test = trace.tests.emplace_back(PickingTest{.instance = i});
    const auto ray = inObjectSpace(trace.world, instance);
    if (!ray) continue;
    const bool box = frame.scene.picking.volume == BoundingVolume::box;
    test.inVolume = box ? spanInBox(*ray, instance.objectBounds) : spanInSphere(*ray, instance.objectBounds);
    if (test.inVolume) test.hit = nearestHitOn(frame, instance, *ray);
    if (test.hit && (!trace.nearest || test.hit->t < trace.tests[*trace.nearest].hit.value().t))
      trace.nearest = trace.tests.size() - 1;
  }
  return trace;
}

}  // namespace pinhole
