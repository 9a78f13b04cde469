#include "pipeline/viewpoint.h"

#include <algorithm>
#include <limits>

#include "pipeline/lights.h"
#include "pipeline/picking.h"
#include "pipeline/sky.h"
#include "scene/camera_forms.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

constexpr double kObserverFovy = 28;
constexpr double kFilledShare = 0.86;  // The rest of the view is for labels.

Vec4 sphereAround(const std::vector<Vec3>& points) {
  Bounds box;
  for (const Vec3& point : points) box.add(point);
  double radius = 0;
  for (const Vec3& point : points) radius = std::max(radius, glm::distance(point, box.center()));
  return {box.center(), radius > 0 ? radius : 1};
}

/// A far plane much beyond AT and the objects would shrink everything else to a dot.
double framedFar(const Frame& frame) {
  const ResolvedCamera& camera = frame.camera;
  const double subject = frame.bounds.empty() ? 0 : camera.distanceTo(frame.bounds.center());
  return std::min(camera.zFar, std::max({3 * glm::distance(camera.eye, camera.at), 2 * subject,
                                         camera.zNear + std::abs(camera.zNear)}));
}

Vec4 projectedFocus(const Frame& frame, double morph) {
  const ResolvedCamera& camera = frame.camera;
  const Mat4 shown = scaling(displayScale(frame, morph)) * spaceFromWorld(frame, morph);
  const double t = progressTo(Space::ndc, morph);
  std::vector<Vec3> points{Vec3(0)};
  const double reach = camera.parallel ? glm::mix(framedFar(frame), camera.zFar, t)
                                       : framedFar(frame) * std::pow(camera.zFar / framedFar(frame), t);
  for (const double distance : {camera.zNear, reach}) {
    for (const Vec3& corner : camera.sectionAt(distance)) {
      points.push_back(transformPoint(shown, corner));
    }
  }
  return sphereAround(points) * Vec4(1, 1, 1, 1 / kFilledShare);
}

Mat3 observerAxes(const Frame& frame) {
  return eulerMatrix({-frame.scene.observer.pitch, frame.scene.observer.yaw, 0}, EulerOrder::yxz);
}

/// The tangents of half the observer's fields of view; the narrower one is fixed.
Vec2 halfField(glm::ivec2 size) {
  return Vec2(size) / Vec2(std::min(size.x, size.y)) * std::tan(glm::radians(kObserverFovy) / 2);
}

/// How far the rings, axis or trail that explain an object's rotation reach from its origin; 0 if there are none.
double studyReachOf(const Scene& scene, std::span<const Instance> parts) {
  if (parts.front().object != scene.pick.object) return 0;
  double reach = 0;
  for (const Vec3& corner : ownBoundsOf(parts).corners()) {
    reach = std::max(reach, glm::length(Mat3(parts.front().worldFromModel) * corner));
  }
  if (scene.arcball.show) return reach;
  if (scene.slerp.show) return 0.9 * reach;
  if (scene.show.rotation == RotationForm::off) return 0;
  const bool withPoint =
      scene.show.rotation == RotationForm::axisAngle || scene.show.rotation == RotationForm::quaternion;
  return 1.15 * std::max(reach, withPoint ? glm::length(scene.show.rotationPoint) : 0);
}

/// All that the observer draws in world space.
std::vector<Vec3> shownPoints(const Frame& frame) {
  const Scene& scene = frame.scene;
  const ResolvedCamera& camera = frame.camera;
  std::vector<Vec3> points;
  for (const auto& parts : groupedByObject(frame.instances)) {
    const Bounds bounds = boundsOf(parts);
    if (parts.front().object == kGroundObject || bounds.empty()) continue;
    const double reach = studyReachOf(scene, parts);
    for (int i = 0; reach > 0 && i < 6; ++i) {
      points.push_back(Vec3(parts.front().ownFrame()[3]) + observerAxes(frame)[i / 2] * (i % 2 == 0 ? reach : -reach));
    }
    for (int i = 0; reach == 0 && i < 8; ++i) points.push_back(bounds.corners()[i]);
  }
  if (frame.picking && frame.picking->hasRay) {
    const double reach = (framedFar(frame) - camera.zNear) / (camera.zFar - camera.zNear);
    points.insert(points.end(), {frame.picking->world.start, frame.picking->world.at(reach)});
  }
  if (scene.bezier.show == BezierStudy::curve) {
    for (const Vec3& point : scene.bezier.curve()) points.push_back(point);
  }
  if (scene.keyframing.show && frame.picked() != nullptr) {
    const Mat4 worldFromKeys = keyframesFrameOf(scene, scene.pick.object);
    for (const Keyframe& key : scene.objects[scene.pick.object].keyframes)
      points.push_back(transformPoint(worldFromKeys, key.position));
  }
  if (scene.vectors.show != Product::off) {
    points.insert(points.end(), {Vec3(0), scene.vectors.a, scene.vectors.b});
    if (scene.vectors.show == Product::cross) points.push_back(glm::cross(scene.vectors.a, scene.vectors.b));
    if (scene.vectors.show == Product::tensor) points.push_back(scene.vectors.c);
  }
  if (scene.show.camera || points.empty()) points.push_back(camera.at);
  if (showsEye(frame)) points.push_back(camera.eye);
  std::vector<double> sections;
  if (scene.show.frustum) sections = {camera.zNear, framedFar(frame)};
  if (scene.show.pinhole) sections.push_back(-planeDistanceOf(scene.camera));
  for (const double distance : sections) {
    for (const Vec3& corner : camera.sectionAt(distance)) points.push_back(corner);
  }
  if (frame.shadowMap && scene.show.lightFrustum) {
    for (const Vec3& corner : sectionOf(*frame.shadowMap, 0)) points.push_back(corner);
  }
  if (const auto centre = skyCubeCentreOf(frame)) {
    const double size = frame.environment.size.value_or(1);
    for (const Vec3& corner : Bounds{*centre - size, *centre + size}.corners()) points.push_back(corner);
  }
  const Vec4 sphere = sphereAround(points);
  for (std::size_t i = 0; scene.show.lights && i < frame.lights.size(); ++i) {
    const Vec4& light = frame.lights[i].position;
    if (light.w != 0 && glm::distance(Vec3(light), Vec3(sphere)) < 4 * sphere.w) points.emplace_back(light);
  }
  return points;
}

/// The focus that makes points, given in the observer's axes, fill its view.
Vec4 fittedFocus(const std::vector<Vec3>& points, glm::ivec2 size) {
  const Vec4 sphere = sphereAround(points);
  const Vec2 half = halfField(size) * kFilledShare;
  // The four sides of the view close in until each touches a point.
  Vec2 high(std::numeric_limits<double>::lowest());
  Vec2 low = -high;
  for (const Vec3& point : points) {
    high = glm::max(high, Vec2(point) + half * (point.z - sphere.z));
    low = glm::min(low, Vec2(point) - half * (point.z - sphere.z));
  }
  const Vec2 distances = (high - low) / (2.0 * half);
  const double distance = std::max({distances.x, distances.y, 2 * sphere.w});
  // In the direction that has room to spare, share it out as it appears on screen.
  const Vec2 middle = (high + low) / 2.0;
  Bounds seen;
  for (const Vec3& point : points) seen.add(Vec3((Vec2(point) - middle) / (distance + sphere.z - point.z), 0));
  return {middle + Vec2(seen.center()) * distance, sphere.z, distance * halfField({1, 1}).x};
}

/// The focus between world and camera space. An `auto` one makes all that is shown fill the view from where the
/// observer now stands.
Vec4 rigidFocus(const Frame& frame, double morph) {
  const Mat4 shown = scaling(displayScale(frame, morph)) * spaceFromWorld(frame, morph);
  if (const auto& focus = frame.scene.observer.focus)
    return {transformPoint(shown, Vec3(*focus)), std::max(std::abs(focus->w), 1e-9)};
  const Mat3 axes = observerAxes(frame);
  std::vector<Vec3> points = shownPoints(frame);
  for (Vec3& point : points) point = transformPoint(shown, point) * axes;
  const Vec4 sphere = sphereAround(points);
  // An origin far from everything is left out, gradually so that the view does not jump.
  const double originShare = std::clamp(4 - glm::length(Vec3(sphere)) / sphere.w, 0.0, 1.0);
  const ResolvedCamera& camera = frame.camera;
  const Show& show = frame.scene.show;
  Vec4 focus = fittedFocus(points, frame.size);
  for (int round = 0; round < 3; ++round) {  // Arrows grow with the focus, and the focus must hold them.
    const double unit = kUnitShare * focus.w;
    if (show.camera)
      points.push_back(transformPoint(shown, camera.eye + unitOr(camera.up, Vec3(0)) * (kUpUnits * unit)) * axes);
    for (int axis = 0; axis < 3; ++axis) {
      const Vec3 tip = unitAxis(axis) * displayScale(frame, morph) * (axisShareOf(frame, morph) * focus.w);
      if (show.axes) points.push_back(glm::mix(Vec3(sphere), tip * axes, originShare));
      if (show.camera) points.push_back(transformPoint(shown, camera.eye + camera.axes[axis] * unit) * axes);
    }
    focus = fittedFocus(points, frame.size);
  }
  return {axes * Vec3(focus), focus.w};
}

/// The sphere to frame, in display coordinates.
Vec4 focusAt(const Frame& frame, double morph) {
  if (morph >= static_cast<double>(Space::unflipped)) return projectedFocus(frame, morph);
  const Vec4 rigid = rigidFocus(frame, std::clamp(morph, 1.0, static_cast<double>(Space::camera)));
  if (const Instance* picked = frame.picked(); picked != nullptr && morph < 1) {
    const Bounds& own = picked->objectBounds;
    const double radius = 1.25 * (own.radius() + glm::length(own.center()) / 2);
    return glm::mix(Vec4(displayScale(frame, 0) * own.center() / 2.0, radius > 0 ? radius : 1), rigid, morph);
  }
  const double t = progressTo(Space::unflipped, morph);
  return t == 0 ? rigid : glm::mix(rigid, projectedFocus(frame, morph), t);
}

}  // namespace

bool showsEye(const Frame& frame) {
  const Show& show = frame.scene.show;
  return show.camera || show.fates ||
         (!frame.camera.parallel && (show.frustum || show.pinhole || show.rays || show.similarTriangles));
}

double axisShareOf(const Frame& frame, double morph) {
  const double amongOthers = showsEye(frame) ? std::min(morph, 1 - progressTo(Space::clip, morph)) : 0;
  return glm::mix(0.85, 0.55, amongOthers);
}

Vec4 worldFocusOf(const Frame& frame) {
  const Vec4 focus = rigidFocus(frame, static_cast<double>(Space::world));
  return {Vec3(focus) * displayScale(frame, 1), focus.w};
}

Viewpoint viewpointOf(const Frame& frame, glm::ivec2 size) {
  const Observer& observer = frame.scene.observer;
  const ResolvedCamera& camera = frame.camera;
  Viewpoint viewpoint{.morph = morphOf(frame.scene.view)};
  viewpoint.spaceFromWorld = spaceFromWorld(frame, viewpoint.morph);
  if (!camera.parallel && viewpoint.morph > static_cast<double>(Space::clip)) {
    viewpoint.smallestW = 0.7 * (viewpoint.spaceFromWorld * Vec4(camera.pointAt(Vec2(0), camera.zNear), 1)).w;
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
