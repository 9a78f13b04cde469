#include "overlay/motion_marks.h"

#include <algorithm>

#include <fmt/format.h>

#include "geometry/bezier.h"
#include "pipeline/arcball.h"
#include "pipeline/keyframes.h"
#include "pipeline/picking.h"
#include "scene/rotation.h"
#include "scene/value.h"

namespace pinhole {

namespace {

constexpr std::size_t kMostVolumes = 40;
constexpr int kCurveSegments = 40;

void markPoint(const Canvas& c, const Pen& pen, const Vec3& at, const Color& color, double diameter) {
  c.top.dot(at, Color(c.palette.backdrop, 1), diameter + 4);
  pen.dot(at, color, diameter);
}

template <class Points>
std::vector<Vec3> placed(const Mat4& matrix, const Points& points) {
  std::vector<Vec3> all;
  all.reserve(points.size());
  for (const Vec3& point : points) all.push_back(transformPoint(matrix, point));
  return all;
}

/// The way of the picked object's origin, and its axes at each keyframe and at each quarter between two.
void markKeyframes(const Canvas& c) {
  if (c.frame.picked() == nullptr) return;
  const Object& object = c.scene.objects[c.scene.pick.object];
  if (object.keyframes.empty() || object.matrix) return;
  const Mat4 worldFromKeys = keyframesFrameOf(c.scene, c.scene.pick.object);
  std::vector<double> times;
  for (const Keyframe& key : object.keyframes) times.push_back(key.time);
  std::ranges::sort(times);
  const auto markAxesAt = [&](double time, double pixels, double width) {
    const KeyedTransform keyed = keyedAt(object, c.scene.keyframing.blend, time);
    const Vec3 origin = transformPoint(worldFromKeys, keyed.position);
    for (int axis = 0; axis < 3; ++axis) {
      const Vec3 direction = unitOr(Mat3(worldFromKeys) * keyed.rotation[axis], Vec3(0));
      const double length = c.top.lengthOf(pixels, origin) * glm::length(keyed.rotation[axis]);
      c.top.line(origin, origin + direction * length, {c.palette.axes[axis], width});
    }
    return origin;
  };
  std::vector<Vec3> path;
  for (std::size_t i = 0; i < times.size(); ++i) {
    for (int quarter = 1; i > 0 && quarter < 4; ++quarter)
      markAxesAt(glm::mix(times[i - 1], times[i], quarter / 4.0), 22, 1.8);
    path.push_back(markAxesAt(times[i], 44, 3.5));
  }
  c.top.of("path").path(path, {c.palette.text, 2, true});
  for (std::size_t i = 0; i < path.size(); ++i) {
    markPoint(c, c.top.of("keys"), path[i], c.palette.light, 10);
    c.top.of("keys").label(path[i], shortNumber(times[i]) + " s", c.palette.light, {0, -1});
  }
}

void markVolume(const Canvas& c, const Instance& instance, const Pen& pen, const Ink& ink) {
  const Mat4 world = morphedWorld(instance.worldFromObject, c.morph);
  const Bounds& box = instance.objectBounds;
  if (c.scene.picking.volume == BoundingVolume::box) return markBox(pen, box, world, ink);
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 start = box.center() + unitAxis((axis + 1) % 3) * box.radius();
    pen.path(placed(world, arcAbout(box.center(), unitAxis(axis), start)), ink);
  }
}

/// The ray, with its two ends named in the space on show.
void markPickingRay(const Canvas& c, const PickingRay& ray) {
  c.top.of("ray").arrow(ray.start, ray.end, {c.palette.picked, 3});
  constexpr std::array kRows{"object", "world", "camera", "camera", "ndc", "ndc", "ndc", "window"};
  const char* row = kRows[static_cast<std::size_t>(std::ceil(c.morph))];
  for (const auto& [end, name] : {std::pair(ray.start, "near"), std::pair(ray.end, "far")}) {
    markPoint(c, c.top.of("ray"), end, c.palette.picked, 9);
    c.top.of("ray").valueLabel(fmt::format("picking.{}_{}", row, name), end,
                               tupleOf(transformPoint(spaceFromWorld(c.frame, c.morph), end)), c.palette.picked,
                               {0, -1});
  }
}

void markPicking(const Canvas& c, bool outside) {
  const PickingTrace& trace = *c.frame.picking;
  const Instance* picked = c.frame.picked();
  if (!trace.hasRay) return;
  PickingRay ray = trace.world;
  if (c.morph < 1) {
    const auto own = picked != nullptr ? inObjectSpace(ray, *picked) : std::nullopt;
    if (!own) return;
    ray = own->transformed(morphedWorld(picked->worldFromObject, c.morph));
  }
  if (outside) markPickingRay(c, ray);
  const bool held = c.hold.coversQuantity("picking.volumes");
  std::size_t met = 0;
  for (std::size_t i = 0; i < trace.tests.size(); ++i) {
    const PickingTest& test = trace.tests[i];
    const Instance& instance = c.frame.instances[test.instance];
    if (c.morph < 1 && &instance != picked) continue;
    if (!test.inVolume || held) {
      if (trace.tests.size() <= kMostVolumes) markVolume(c, instance, c.tested, {faded(c.palette.faint, 0.8), 1.3});
    } else if (++met <= kMostVolumes) {
      markVolume(c, instance, c.tested.of("volume"), {c.palette.light, 2});
      for (int end = 0; outside && end < 2; ++end) c.top.dot(ray.at((*test.inVolume)[end]), c.palette.light, 8);
    }
    if (i != trace.nearest || !test.hit || c.hold.coversQuantity("picking.hit")) continue;
    std::vector<Vec3> corners;
    for (const std::uint32_t position : instance.positionsOf(test.hit->triangle))
      corners.push_back(instance.posedPosition(position));
    c.top.of("hit").outline(placed(morphedWorld(instance.worldFromObject, c.morph), corners), {c.palette.good, 2});
    if (outside) markPoint(c, c.top.of("hit"), ray.at(test.hit->t), c.palette.good, 9);
  }
  if (outside || c.scene.probe.show) return;
  const Vec3 pixel = ray.at(0.5);
  markPoint(c, c.top.of("ray"), pixel, c.palette.picked, 9);
  c.top.of("ray").valueLabel("picking.window", pixel, tupleOf(trace.window), c.palette.picked);
}

/// In the camera's view the ball is drawn flat, as the pointer meets it.
void markArcball(const Canvas& c, const Mat4& worldFromBall, bool outside) {
  const Mat4 shown = outside ? worldFromBall : worldFromBall * scaling({1, 1, 0});
  const auto at = [&](const Vec3& point) { return transformPoint(shown, point); };
  c.top.of("ball").path(placed(shown, arcAbout(Vec3(0), unitAxis(2), unitAxis(0))), {c.palette.camera, 2.5});
  for (int axis = 0; outside && axis < 2; ++axis) {
    const Vec3 start = glm::cross(unitAxis(2), unitAxis(axis));
    c.tested.path(placed(shown, arcAbout(Vec3(0), unitAxis(axis), start, 180)), {faded(c.palette.camera, 0.6), 1.3});
  }
  const ArcballTurn turn = arcballTurnOf(c.scene.arcball);
  if (turn.arc > 0) {
    const auto arc = placed(shown, arcAbout(Vec3(0), turn.axis, turn.p0, turn.arc));
    c.top.of("θ").arrow(arc, {c.palette.light, 4});
    c.top.valueLabel("arcball.arc", arc[arc.size() / 2], fmt::format("θ = {:.1f}°", turn.arc), c.palette.light, {0, 1});
    if (!c.hold.coversQuantity("arcball.axis"))
      c.top.arrow(at(-turn.axis), at(turn.axis * 1.15), {c.palette.text, 2.5}, "a");
  }
  for (const auto& [point, symbol, name] : {std::tuple(turn.p0, "p0", "p₀"), std::tuple(turn.p1, "p1", "p₁")}) {
    if (outside) {
      c.top.line(at(Vec3(0)), at(point), {c.palette.picked, 2});
      c.top.line(at({point.x, point.y, 0}), at(point), {c.palette.faint, 1.5, true});
      c.top.dot(at({point.x, point.y, 0}), c.palette.faint, 6);
    }
    markPoint(c, c.top.of(symbol), at(point), c.palette.picked, 10);
    c.top.of(symbol).label(at(point), name, c.palette.picked, {0, -1});
  }
}

std::vector<Vec3> pointsAlong(const BezierCurve& curve, double until = 1) {
  std::vector<Vec3> points;
  for (int i = 0; i <= kCurveSegments; ++i) points.push_back(pointOn(curve, until * i / kCurveSegments));
  return points;
}

void markCurve(const Canvas& c) {
  const Bezier& study = c.scene.bezier;
  const BezierCurve curve = study.curve();
  const double t = swungByClock(study.t, c.scene);
  const CasteljauSteps steps = casteljauSteps(curve, t);
  const Vec3 middle = (curve[0] + curve[1] + curve[2] + curve[3]) / 4.0;
  const auto markRound = [&](std::span<const Vec3> points, const char* letter, const Color& color) {
    constexpr std::array kIndices{"₀", "₁", "₂", "₃"};
    c.top.path(points, {color, 2});
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Pen pen = c.top.of(letter + std::to_string(i));
      markPoint(c, pen, points[i], color, 10);
      pen.label(points[i], std::string(letter) + kIndices[i], color, c.top.wayOf(middle, points[i]));
    }
  };
  c.top.of("curve").path(pointsAlong(curve), {faded(c.palette.picked, 0.45), 2.5});
  if (study.rounds == 3) c.top.path(pointsAlong(curve, t), {c.palette.picked, 4.5});
  markRound(curve, "p", c.palette.text);
  if (study.rounds >= 1) markRound(steps.first, "q", c.palette.good);
  if (study.rounds >= 2) markRound(steps.second, "r", c.palette.light);
  if (study.rounds < 3) return;
  markPoint(c, c.top.of("p(t)"), steps.point, c.palette.picked, 12);
  c.top.label(steps.point, "p(t)", c.palette.picked, c.top.wayOf(steps.point, middle));
}

void markNet(const Pen& pen, const BezierPatch& patch, const Mat4& world, const Ink& ink, double dots) {
  for (int i = 0; i < 4; ++i) {
    pen.path(placed(world, patch[i]), ink);
    pen.path(placed(world, BezierCurve{patch[0][i], patch[1][i], patch[2][i], patch[3][i]}), ink);
    for (const Vec3& point : placed(world, patch[i])) pen.dot(point, ink.color, dots);
  }
}

/// The patches lie on the picked object if that is the teapot, and else in world space.
void markPatches(const Canvas& c) {
  const Instance* picked = c.frame.picked();
  const bool onTeapot = picked != nullptr && c.scene.objects[picked->object].model == "builtin:teapot";
  if (!onTeapot && c.morph < 1) return;
  const Mat4 world = onTeapot ? morphedWorld(picked->worldFromObject, c.morph) : Mat4(1);
  const Bezier& study = c.scene.bezier;
  const BezierPatch& patch = teapotPatches()[study.patch];
  if (study.show == BezierStudy::net) {
    for (const BezierPatch& other : teapotPatches())
      markNet(c.tested.of("net"), other, world, {c.palette.text, 1.3}, 5);
  }
  markNet(c.top.of("patch"), patch, world, {c.palette.light, study.show == BezierStudy::net ? 2.5 : 1.5}, 8);
  for (const BezierCurve& border : {patch[0], patch[3], curveAcross(patch, 0), curveAcross(patch, 1)})
    c.top.path(placed(world, pointsAlong(border)), {c.palette.camera, 2.5});
  if (study.show == BezierStudy::net) return;

  const double t = swungByClock(study.t, c.scene);
  const BezierCurve across = curveAcross(patch, study.s);
  c.top.path(placed(world, across), {c.palette.picked, 1.5, true});
  for (const Vec3& point : placed(world, across)) c.top.dot(point, c.palette.picked, 7);
  c.top.of("curve").path(placed(world, pointsAlong(across)), {c.palette.picked, 3});
  const PatchPoint point = pointOn(patch, study.s, t);
  const Vec3 foot = transformPoint(world, point.position);
  const double length = c.top.lengthOf(110, foot);
  const auto markVector = [&](const Vec3& vector, const Color& color, const char* name) {
    if (vector != Vec3(0)) c.top.arrow(foot, foot + glm::normalize(vector) * length, {color, 3.5}, name);
  };
  markVector(Mat3(world) * point.alongS, c.palette.axes[0], "∂p/∂s");
  markVector(Mat3(world) * point.alongT, c.palette.axes[1], "∂p/∂t");
  if (!c.hold.coversQuantity("bezier.normal")) markVector(normalMatrix(world) * point.normal, c.palette.good, "N");
  markPoint(c, c.top.of("p(t)"), foot, c.palette.picked, 11);
}

}  // namespace

void markMotionStudies(const Canvas& c, bool outside) {
  const BezierStudy bezier = c.scene.bezier.show;
  if (bezier == BezierStudy::patch || bezier == BezierStudy::net) markPatches(c);
  if (c.frame.picking) markPicking(c, outside);
  if (c.morph < 1) return;
  if (bezier == BezierStudy::curve) markCurve(c);
  if (c.scene.keyframing.show) markKeyframes(c);
  if (const auto ball = worldFromBallOf(c.frame)) markArcball(c, *ball, outside);
}

}  // namespace pinhole
