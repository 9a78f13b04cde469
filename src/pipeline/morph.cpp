#include "pipeline/morph.h"

#include <algorithm>
#include <utility>

#include "scene/camera_forms.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

constexpr double kObserverFovy = 28;

/// How far the morph is through the stretch that ends at `stop`.
double towards(Space stop, double morph) {
  return std::clamp(morph - (static_cast<double>(stop) - 1), 0.0, 1.0);
}

Mat4 lerp(const Mat4& to, double t) {
  return Mat4(1) * (1 - t) + to * t;
}

Mat3 partTurn(const Mat3& rotation, double t) {
  return t >= 1 ? rotation : glm::mat3_cast(slerp(Quat(1, 0, 0, 0), glm::quat_cast(rotation), t, true));
}

/// The stretch from NDC to the window multiplies sizes by hundreds. This pace makes it look even.
double viewportPace(const Frame& frame, double morph) {
  const double t = towards(Space::window, morph);
  return t / (frame.resolution.y / 2.0 * (1 - t) + t);
}

/// What the observer applies for display alone: it mirrors a left-handed world so that it looks left-handed, and
/// stretches window depth, which would be one pixel thick.
Vec3 displayScale(const Frame& frame, double morph) {
  const double t = viewportPace(frame, morph);
  const double stretch = glm::mix(1.0, frame.resolution.y / 2.0, t) / glm::mix(1.0, 0.5, t);
  return {1, 1, frame.lens.leftHanded ? -stretch : stretch};
}

Vec4 sphereAround(const std::vector<Vec3>& points) {
  Bounds box;
  for (const Vec3& point : points) box.add(point);
  double radius = 0;
  for (const Vec3& point : points) radius = std::max(radius, glm::distance(point, box.center()));
  return {box.center(), radius > 0 ? radius : 1};
}

/// A far plane much beyond AT would shrink everything else to a dot.
double framedFar(const Lens& lens) {
  return std::min(lens.zFar, std::max(3 * glm::distance(lens.eye, lens.at), lens.zNear + std::abs(lens.zNear)));
}

Vec4 projectedFocus(const Frame& frame, double morph) {
  const Lens& lens = frame.lens;
  const Mat4 shown = scaling(displayScale(frame, morph)) * spaceFromWorld(frame, morph);
  const double t = towards(Space::ndc, morph);
  std::vector<Vec3> points{Vec3(0)};
  const double reach = lens.parallel ? glm::mix(framedFar(lens), lens.zFar, t)
                                     : framedFar(lens) * std::pow(lens.zFar / framedFar(lens), t);
  for (const double distance : {lens.zNear, reach}) {
    for (const Vec3& corner : lens.sectionAt(distance)) {
      const Vec4 p = shown * Vec4(corner, 1);
      points.push_back(Vec3(p) / p.w);
    }
  }
  return sphereAround(points) * Vec4(1, 1, 1, glm::mix(1.0, 1.15, t));
}

Mat3 observerAxes(const Frame& frame) {
  return eulerMatrix({-frame.scene.observer.pitch, frame.scene.observer.yaw, 0}, EulerOrder::yxz);
}

/// The tangents of half the observer's fields of view; the narrower one is fixed.
Vec2 halfField(glm::ivec2 size) {
  return Vec2(size) / Vec2(std::min(size.x, size.y)) * std::tan(glm::radians(kObserverFovy) / 2);
}

/// All that the observer draws in world space.
std::vector<Vec3> shownPoints(const Frame& frame) {
  const Scene& scene = frame.scene;
  const Lens& lens = frame.lens;
  std::vector<Vec3> points;
  for (const Instance& instance : frame.instances) {
    if (instance.object == kGroundObject || instance.bounds.empty()) continue;
    for (const Vec3& corner : instance.bounds.corners()) points.push_back(corner);
  }
  if (scene.vectors.show != Product::off) {
    points.insert(points.end(), {Vec3(0), scene.vectors.a, scene.vectors.b});
    if (scene.vectors.show == Product::cross) points.push_back(glm::cross(scene.vectors.a, scene.vectors.b));
    if (scene.vectors.show == Product::tensor) points.push_back(scene.vectors.c);
  }
  if (scene.show.camera || points.empty()) points.insert(points.end(), {lens.eye, lens.at});
  std::vector<double> sections;
  if (scene.show.frustum) sections = {lens.zNear, framedFar(lens)};
  if (scene.show.pinhole) sections.push_back(-planeDistanceOf(scene.camera));
  for (const double distance : sections) {
    for (const Vec3& corner : lens.sectionAt(distance)) points.push_back(corner);
  }
  const Vec4 sphere = sphereAround(points);
  if (scene.show.camera) {  // Room for the arrows at EYE.
    points.insert(points.end(),
                  {lens.eye - lens.forward * (0.2 * sphere.w), lens.eye + lens.axes[1] * (0.35 * sphere.w)});
  }
  for (std::size_t i = 0; scene.show.lights && i < frame.lights.size(); ++i) {
    const Vec4& light = frame.lights[i].position;
    if (light.w != 0 && glm::distance(Vec3(light), Vec3(sphere)) < 4 * sphere.w) points.emplace_back(light);
  }
  return points;
}

/// The focus between world and camera space. An `auto` one makes all that is shown fill the view from where the
/// observer now stands.
Vec4 rigidFocus(const Frame& frame, double morph) {
  const Mat4 shown = scaling(displayScale(frame, morph)) * spaceFromWorld(frame, morph);
  if (const auto& focus = frame.scene.observer.focus)
    return {carry(shown, Vec3(*focus)), std::max(std::abs(focus->w), 1e-9)};
  const Mat3 axes = observerAxes(frame);
  std::vector<Vec3> points = shownPoints(frame);
  for (Vec3& point : points) point = carry(shown, point) * axes;
  const Vec4 sphere = sphereAround(points);
  const Vec2 half = halfField(frame.size) * 0.9;
  double distance = 2 * sphere.w;
  for (const Vec3& point : points) {
    const Vec3 p = point - Vec3(sphere);
    distance = std::max(distance, p.z + std::max(std::abs(p.x) / half.x, std::abs(p.y) / half.y));
  }
  return {axes * Vec3(sphere), distance * halfField({1, 1}).x};
}

/// The sphere to frame, in display coordinates.
Vec4 focusAt(const Frame& frame, double morph) {
  if (morph >= static_cast<double>(Space::unflipped)) return projectedFocus(frame, morph);
  const Vec4 rigid = rigidFocus(frame, std::clamp(morph, 1.0, static_cast<double>(Space::camera)));
  if (const Instance* picked = frame.picked(); picked != nullptr && morph < 1) {
    const Bounds& own = picked->model->mesh.bounds;
    const double radius = 1.25 * (own.radius() + glm::length(own.center()) / 2);
    return glm::mix(Vec4(displayScale(frame, 0) * own.center() / 2.0, radius > 0 ? radius : 1), rigid, morph);
  }
  const double t = towards(Space::unflipped, morph);
  return t == 0 ? rigid : glm::mix(rigid, projectedFocus(frame, morph), t);
}

}  // namespace

Mat4 morphedWorld(const Mat4& worldFromObject, double morph) {
  if (morph >= 1) return worldFromObject;
  // Blending the matrix itself would collapse a half turn on the way, so the rotation is taken out and slerped.
  const Mat3 linear(worldFromObject);
  const Vec3 x = unitOr(linear[0], {1, 0, 0});
  const Vec3 z = unitOr(glm::cross(x, linear[1]), Vec3(0));
  const Mat3 rotation = isSingular(linear) ? Mat3(1) : Mat3(x, glm::cross(z, x), z);
  return translation(Vec3(worldFromObject[3]) * morph) * Mat4(partTurn(rotation, morph)) *
         lerp(Mat4(glm::transpose(rotation) * linear), morph);
}

Mat4 spaceFromWorld(const Frame& frame, double morph) {
  const Lens& lens = frame.lens;
  const Mat4 rigid = Mat4(partTurn(glm::transpose(lens.axes), towards(Space::camera, morph))) *
                     translation(-lens.eye * towards(Space::translated, morph));

  // Rows 1 to 3 of the projection, first without its z-negation. A left-handed system has none to make.
  const double flip = lens.leftHanded ? 1 : -1;
  Mat4 rows = glm::transpose(scaling({1, 1, flip}) * lens.clipFromCamera);
  const Vec4 wRow = std::exchange(rows[3], Vec4(0, 0, 0, 1));
  rows = glm::transpose(scaling({1, 1, glm::mix(1.0, flip, towards(Space::clip, morph))}) *
                        lerp(glm::transpose(rows), towards(Space::unflipped, morph)));

  // The divide is eased in about a middle distance k, so that the near end grows as the far end shrinks.
  const double t = towards(Space::ndc, morph);
  const double k = lens.parallel ? 1 : std::sqrt(lens.zNear * lens.zFar);
  rows[3] = glm::mix(rows[3], wRow / k, t) * std::pow(k, t);
  return lerp(frame.windowFromNdc(), viewportPace(frame, morph)) * glm::transpose(rows) * rigid;
}

Vec4 worldFocusOf(const Frame& frame) {
  const Vec4 focus = rigidFocus(frame, static_cast<double>(Space::world));
  return {Vec3(focus) * displayScale(frame, 1), focus.w};
}

Viewpoint viewpointOf(const Frame& frame, glm::ivec2 size) {
  const Observer& observer = frame.scene.observer;
  const Lens& lens = frame.lens;
  Viewpoint viewpoint{.morph = morphOf(frame.scene.view)};
  viewpoint.spaceFromWorld = spaceFromWorld(frame, viewpoint.morph);
  if (!lens.parallel && viewpoint.morph > static_cast<double>(Space::clip)) {
    viewpoint.smallestW = 0.7 * (viewpoint.spaceFromWorld * Vec4(lens.pointAt(Vec2(0), lens.zNear), 1)).w;
  }

  const Vec3 display = displayScale(frame, viewpoint.morph);
  const Vec4 focus = focusAt(frame, viewpoint.morph);
  viewpoint.focus = {Vec3(focus) / display, focus.w};
  viewpoint.depthStretch = std::abs(display.z);
  const Mat3 axes = observerAxes(frame);
  viewpoint.toObserver = axes[2] * glm::sign(display);
  const Vec2 half = halfField(size);
  const double distance = focus.w / halfField({1, 1}).x / observer.zoom;
  const Vec3 eye = Vec3(focus) + axes * Vec3(observer.pan * focus.w, distance);
  viewpoint.clipFromSpace =
      perspectiveMatrix({-half.x, half.x, -half.y, half.y}, distance / 20, distance + 40 * focus.w) *
      viewMatrix(eye, axes) * scaling(display);
  return viewpoint;
}

}  // namespace pinhole
