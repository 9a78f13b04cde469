#include "pipeline/navigation.h"

#include <algorithm>

#include "scene/camera_forms.h"
#include "scene/fields.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

constexpr double kDegreesPerView = 200;  // For a drag across the view's shorter side.
constexpr double kSteepest = 89.5;       // Short of looking along UP.

/// The camera, with EYE and AT as numbers.
Camera& pinned(Scene& scene, const Frame& frame) {
  if (!scene.camera.eye) {
    scene.camera.eye = frame.scene.camera.eye;
    scene.camera.up = frame.scene.camera.up;  // Looking down on a level plane takes another UP.
  }
  if (!scene.camera.at) scene.camera.at = frame.scene.camera.at;
  return scene.camera;
}

/// −1 where the picture is the mirror image of what the typed numbers show in a right-handed system.
double sideOf(const Scene& scene) {
  return (scene.handedness == Handedness::left) != scene.negateZ ? -1 : 1;
}

}  // namespace

double tidy(double value, double size) {
  const double digits = std::pow(10.0, std::ceil(-std::log10(std::max(size, 1e-30)) + 3.5));
  return std::clamp(std::round(value * digits) / digits + 0.0, -kLargestNumber, kLargestNumber);
}

Vec3 tidy(const Vec3& value, double size) {
  return {tidy(value.x, size), tidy(value.y, size), tidy(value.z, size)};
}

void orbit(Scene& scene, const View& view, const Vec2& step) {
  const Vec2 turn = step * kDegreesPerView / static_cast<double>(std::min(view.rect.width, view.rect.height));
  if (view.kind == ViewKind::observer) {
    // An `auto` focus would fit itself anew to each direction, and the picture would pulse.
    if (!scene.observer.focus && view.viewpoint.morph == 1) scene.observer.focus = worldFocusOf(*view.frame);
    scene.observer.yaw = tidy(std::remainder(scene.observer.yaw - turn.x, 360.0), 100);
    scene.observer.pitch = tidy(std::clamp(scene.observer.pitch + turn.y, -90.0, 90.0), 100);
    return;
  }
  if (scene.camera.viewMatrix) return;
  Camera& camera = pinned(scene, *view.frame);
  const Mat3 axes = axesOf(camera);
  const Vec3 up = unitOr(camera.up, axes[1]);
  const double pace = camera.walk ? 0.4 : 1;
  const double elevation = glm::degrees(std::asin(std::clamp(glm::dot(axes[2], up), -1.0, 1.0)));
  const double rise = std::clamp(elevation + turn.y * pace, -kSteepest, kSteepest) - elevation;
  const double distance = distanceOf(camera);
  const Vec3 back =
      rotationAbout(up, -turn.x * pace * sideOf(scene)) * rotationAbout(axes[0], -rise) * axes[2] * distance;
  if (camera.walk) {
    camera.at = tidy(*camera.eye - back, distance);
  } else {
    camera.eye = tidy(*camera.at + back, distance);
  }
}

void pan(Scene& scene, const View& view, const Vec2& step) {
  if (view.kind == ViewKind::observer) {
    const double perPixel = 2 / scene.observer.zoom / std::min(view.rect.width, view.rect.height);
    const Vec2 moved = glm::clamp(scene.observer.pan + Vec2(-step.x, step.y) * perPixel, -1000.0, 1000.0);
    scene.observer.pan = Vec2(tidy(Vec3(moved, 0), perPixel * 1000));
    return;
  }
  if (scene.camera.viewMatrix) return;
  Camera& camera = pinned(scene, *view.frame);
  const Vec4& box = view.frame->camera.box;
  const Vec2 shift = Vec2(-step.x, step.y) * Vec2(box[1] - box[0], box[3] - box[2]) / view.frame->viewport.size();
  if (camera.walk) {
    walk(scene, *view.frame, {shift.x, shift.y});
    return;
  }
  const Vec3 offset = tidy(axesOf(camera) * Vec3(shift.x * sideOf(scene), shift.y, 0), box[3] - box[2]);
  setPosition(camera, *camera.eye + offset);
}

void zoom(Scene& scene, const View& view, double factor) {
  if (view.kind == ViewKind::observer) {
    scene.observer.zoom = std::clamp(tidy(scene.observer.zoom * factor, scene.observer.zoom), 0.001, 1000.0);
    return;
  }
  if (scene.camera.viewMatrix) return;
  Camera& camera = pinned(scene, *view.frame);
  if (camera.walk) {
    walk(scene, *view.frame, {0, std::log(factor) * distanceOf(camera)});
  } else if (view.frame->camera.parallel && camera.box) {
    camera.box = glm::clamp(*camera.box / factor, -kLargestNumber, kLargestNumber);
  } else {
    const double distance = std::clamp(distanceOf(camera) / factor, 1e-10 * glm::length(*camera.at) + 1e-20, 1e11);
    camera.eye = tidy(*camera.at + vpnOf(camera) * distance, distance);
  }
}

void walk(Scene& scene, const Frame& frame, const Vec2& step) {
  Camera& camera = pinned(scene, frame);
  const Mat3 axes = axesOf(camera);
  const Vec3 ahead = unitOr(axes[2] * Vec3(-1, 0, -1), unitOr(axes[1] * Vec3(1, 0, 1), Vec3(0)));
  const Vec3 right = glm::cross(ahead, unitAxis(1)) * sideOf(scene);
  setPosition(camera, *camera.eye + tidy(right * step.x + ahead * step.y, distanceOf(camera)));
}

}  // namespace pinhole
