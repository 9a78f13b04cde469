#include <utility>

#include <fmt/format.h>

#include "overlay/marks.h"
#include "scene/rotation.h"
#include "scene/value.h"

// The observer's diagrams of vector products, rotations and their interpolation.

namespace pinhole {

namespace {

/// The foot of the perpendicular from `v` to the line along `a`.
void markProjection(const Canvas& c, const Vec3& a, const Vec3& v, const char* name) {
  const Vec3 foot = unitOr(a, Vec3(0)) * glm::dot(unitOr(a, Vec3(0)), v);
  c.top.line(-a, a * 2.0, {faded(c.palette.faint, 0.6), 1.2});
  c.top.line(v, foot, {c.palette.faint, 2, true});
  c.top.of("projection").line(Vec3(0), foot, {faded(c.palette.light, 0.75), 8});
  c.top.of("projection").label(foot / 2.0, name, c.palette.light, {0, -1});
}

void markVectors(const Canvas& c) {
  const auto& [product, a, b, third] = c.scene.vectors;
  if (product == Product::off) return;
  if (product == Product::dot) {
    markProjection(c, a, b, "a·b / |a|");
    const double angle = glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
    const auto arc = arcAbout(Vec3(0), glm::cross(a, b), unitOr(a, Vec3(0)) * c.unit, angle);
    c.top.of("θ").path(arc, {c.palette.text, 2});
    c.top.valueLabel("vectors.dot", arc[arc.size() / 2], fmt::format("θ = {:.1f}°", angle), c.palette.text);
  } else if (product == Product::cross) {
    const std::array parallelogram{Vec3(0), a, a + b, b};
    c.top.fill(parallelogram, faded(c.palette.light, 0.22));
    c.top.of("area").path(parallelogram, {c.palette.light, 1.5, true}, true);
    c.top.of("a×b").arrow(Vec3(0), glm::cross(a, b), {c.palette.light, 4}, "a × b");
  } else {
    c.top.line(-a, a * 2.0, {faded(c.palette.faint, 0.6), 1.2});
    if (a == b) markProjection(c, a, third, "(a⊗a)c / (a·a)");
    if (a != b)
      c.top.of("(a⊗b)c").arrow(Vec3(0), tensorProduct(a, b) * third, {faded(c.palette.light, 0.85), 7}, "(a⊗b)c");
    c.top.arrow(Vec3(0), third, {c.palette.text, 4}, "c");
  }
  c.top.arrow(Vec3(0), a, {c.palette.good, 4}, a == b ? "a = b" : "a");
  if (a != b) c.top.arrow(Vec3(0), b, {c.palette.picked, 4}, "b");
}

using Parts = std::span<const Instance>;

/// How far the object reaches from its own origin, in its parent's frame.
double reachOf(Parts parts, const Object& object) {
  const Bounds scaled = ownBoundsOf(parts).transformed(scaling(object.scale));
  return 0.85 * glm::length(scaled.extent());
}

std::vector<Vec3> carryAll(const Mat4& matrix, std::vector<Vec3> points) {
  for (Vec3& point : points) point = transformPoint(matrix, point);
  return points;
}

/// Each ring turns about its own axis and carries the rings inside it.
void markGimbals(const Canvas& c, Parts parts, const Object& object) {
  Mat4 mount = pivotOf(parts.front());
  double radius = 1.35 * reachOf(parts, object);
  const auto order = axesOf(object.rotationOrder);
  for (const int axis : order) {
    mount *= Mat4(rotationAbout(unitAxis(axis), object.rotation[axis]));
    const Color& color = c.palette.axes[axis];
    const Vec3 spoke = unitAxis((axis + 1) % 3) * radius;
    c.tested.of(std::string(1, "xyz"[axis]))
        .path(carryAll(mount, arcAbout(Vec3(0), unitAxis(axis), spoke)), {color, 4.5});
    c.tested.line(transformPoint(mount, unitAxis(axis) * -radius), transformPoint(mount, unitAxis(axis) * radius),
                  {color, 2, true});
    c.top.dot(transformPoint(mount, spoke), color, 11);
    c.top.valueLabel("rotation.matrix", transformPoint(mount, spoke),
                     fmt::format("{} {}°", "xyz"[axis], shortNumber(object.rotation[axis])), color,
                     c.top.wayOf(Vec3(mount[3]), transformPoint(mount, spoke)));
    radius *= 0.88;
  }
  if (std::abs(std::cos(glm::radians(object.rotation[order[1]]))) < 0.02) {
    c.overlay.legend.push_back(
        {fmt::format("gimbal lock: the {} and {} rings share an axis", "xyz"[order[0]], "xyz"[order[2]]),
         c.palette.wrong});
  }
}

void markAxisAngle(const Canvas& c, Parts parts, const Object& object) {
  const Mat4 pivot = pivotOf(parts.front());
  const Vec4 turn = pickedTurnOf(c.scene);
  const Vec3 axis(turn);
  const Vec3 p = c.scene.show.rotationPoint;
  const Vec3 along = axis * glm::dot(axis, p);
  const Vec3 turned = rotationAbout(axis, turn.w) * p;
  const auto at = [&](const Vec3& point) { return transformPoint(pivot, point); };
  const double length = 1.25 * std::max(reachOf(parts, object), glm::length(p));
  c.top.arrow(at(-axis * length / 2.0), at(axis * length), {c.palette.text, 2.5}, "a");
  c.top.path(carryAll(pivot, arcAbout(along, axis, p)), {faded(c.palette.faint, 0.8), 1.5});
  const auto arc = carryAll(pivot, arcAbout(along, axis, p, turn.w));
  c.top.of("θ").arrow(arc, {c.palette.light, 4});
  c.top.valueLabel("rotation.angle", arc[arc.size() / 2], fmt::format("θ = {}°", shortNumber(turn.w)), c.palette.light);
  c.top.of("p∥").line(at(Vec3(0)), at(along), {c.palette.good, 5});
  c.top.label(at(along / 2.0), "p∥", c.palette.good, {-1, 0});
  c.top.of("p⊥").line(at(along), at(p), {c.palette.wrong, 3.5});
  c.top.label(at((along + p) / 2.0), "p⊥", c.palette.wrong, {0, -1});
  c.top.line(at(along), at(turned), {c.palette.wrong, 2, true});
  for (const auto& [point, name] : {std::pair(p, "p"), std::pair(turned, "Rp")}) {
    c.top.of(name).dot(at(point), c.palette.picked, 11);
    c.top.label(at(point), name, c.palette.picked);
  }
}

void markRotation(const Canvas& c, Parts parts, const Object& object) {
  const RotationForm form = c.scene.show.rotation;
  if (form == RotationForm::euler) markGimbals(c, parts, object);
  if (form == RotationForm::axisAngle || form == RotationForm::quaternion) markAxisAngle(c, parts, object);
  const Mat3 rotation = eulerMatrix(object.rotation, object.rotationOrder);
  for (int axis = 0; form == RotationForm::matrix && axis < 3; ++axis) {
    const Mat4 pivot = pivotOf(parts.front());
    c.top.arrow(Vec3(pivot[3]), transformPoint(pivot, rotation[axis] * (1.3 * reachOf(parts, object))),
                {c.palette.axes[axis], 4}, fmt::format("column {}", axis + 1));
  }
}

/// The trail of the object's x axis, with a dot at each tenth of the way.
void markTrail(const Canvas& c, Parts parts, const Object& object, bool bySlerp) {
  constexpr int kSamples = 60;
  const Mat4 pivot = pivotOf(parts.front());
  const Color& color = bySlerp ? c.palette.good : c.palette.wrong;
  const auto tipAt = [&](double t) {
    return transformPoint(pivot, interpolatedRotation(c.scene, t, bySlerp)[0] * (1.1 * reachOf(parts, object)));
  };
  std::vector<Vec3> trail;
  for (int i = 0; i <= kSamples; ++i) {
    trail.push_back(tipAt(static_cast<double>(i) / kSamples));
    if (i % (kSamples / 10) == 0) c.top.dot(trail.back(), color, 8);
  }
  c.top.of(bySlerp ? "slerp" : "Euler").path(trail, {color, 2.5});
  c.top.arrow(Vec3(pivot[3]), tipAt(slerpTime(c.scene)), {c.palette.text, 2.5});
  c.top.label(transformPoint(pivot, {0, -reachOf(parts, object), 0}), bySlerp ? "slerp" : "Euler angles", color,
              {0, -1});
}

}  // namespace

Mat4 pivotOf(const Instance& instance) {
  Mat4 pivot = instance.worldFromParent;
  pivot[3] = instance.ownFrame()[3];
  return pivot;
}

Vec4 pickedTurnOf(const Scene& scene) {
  const Object& object = scene.objects.at(scene.pick.object);
  return axisAngleOf(eulerQuaternion(object.rotation, object.rotationOrder));
}

void markStudies(const Canvas& c) {
  markVectors(c);
  bool first = true;
  for (const Parts parts : groupedByObject(c.frame.instancesOf(c.scene.pick.object))) {
    const Object& object = c.scene.objects[c.scene.pick.object];
    if (c.scene.slerp.show) {
      markTrail(c, parts, object, std::exchange(first, false));
    } else {
      markRotation(c, parts, object);
    }
  }
}

}  // namespace pinhole
