#include "pipeline/arcball.h"

#include <algorithm>

#include "pipeline/navigation.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

Vec3 onBall(const Vec2& pointer) {
  const double distance = glm::length(pointer);
  return distance <= 1 ? Vec3(pointer, std::sqrt(1 - distance * distance)) : Vec3(pointer / distance, 0);
}

Mat3 worldFromViewerOf(const ResolvedCamera& camera) {
  return {camera.axes[0], camera.axes[1], -camera.forward};
}

}  // namespace

ArcballTurn arcballTurnOf(const Arcball& arcball) {
  const Vec3 p0 = onBall(arcball.from);
  const Vec3 p1 = onBall(arcball.to);
  const Vec3 normal = robustCross(p0, p1);
  const double arc = glm::degrees(std::atan2(glm::length(normal), glm::dot(p0, p1)));
  // Opposite points lie on the rim, and the way between them is along it.
  return {
      .p0 = p0, .p1 = p1, .axis = unitOr(normal, unitAxis(2)), .arc = arc, .angle = arcball.doubled ? 2 * arc : arc};
}

void applyArcball(Scene& scene, const ResolvedCamera& camera) {
  const ArcballTurn turn = arcballTurnOf(scene.arcball);
  if (turn.arc == 0 || scene.pick.object >= std::ssize(scene.objects)) return;
  const Mat3 parent(parentFrameOf(scene, scene.pick.object));
  if (isSingular(parent)) return;
  const Mat3 parentFromViewer = glm::inverse(parent) * worldFromViewerOf(camera);
  const double sense = glm::determinant(parentFromViewer) < 0 ? -1 : 1;
  Object& object = scene.objects[scene.pick.object];
  const Mat3 turned = rotationAbout(parentFromViewer * turn.axis, sense * turn.angle) *
                      eulerMatrix(object.rotation, object.rotationOrder);
  object.rotation = eulerAngles(turned, object.rotationOrder);
}

std::optional<Mat4> worldFromBallOf(const Frame& frame) {
  if (!frame.scene.arcball.show) return std::nullopt;
  const auto parts = frame.instancesOf(frame.scene.pick.object);
  if (parts.empty()) return std::nullopt;
  const Mat4 own = parts.front().ownFrame();
  const Vec3 stretch(glm::length(own[0]), glm::length(own[1]), glm::length(own[2]));
  const double radius = glm::length(ownBoundsOf(parts).extent() * stretch);
  if (!(radius > 0 && std::isfinite(radius))) return std::nullopt;
  return translation(Vec3(own[3])) * Mat4(worldFromViewerOf(frame.camera) * radius);
}

void dragArcball(Scene& scene, const View& view, const Vec2& from, const Vec2& to) {
  const Frame& frame = *view.frame;
  const auto worldFromBall = worldFromBallOf(frame);
  const int picked = frame.scene.pick.object;
  if (!worldFromBall || isSingular(Mat3(*worldFromBall)) || picked >= std::ssize(scene.objects)) return;
  const auto pointerAt = [&](const Vec2& pixel) {
    const Vec2 ndc = (pixel - frame.viewport.corner()) / frame.viewport.size() * 2.0 - 1.0;
    const Vec3 onPlane = frame.camera.pointAt(ndc, frame.camera.distanceTo(Vec3((*worldFromBall)[3])));
    return Vec2(tidy(glm::clamp(transformPoint(glm::inverse(*worldFromBall), onPlane), -100.0, 100.0), 10));
  };
  scene.objects[picked].rotation = tidy(frame.scene.objects[picked].rotation, 100);
  scene.arcball.from = pointerAt(from);
  scene.arcball.to = pointerAt(to);
}

}  // namespace pinhole
