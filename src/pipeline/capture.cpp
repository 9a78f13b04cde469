#include "pipeline/capture.h"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/autos.h"

namespace pinhole {

namespace {

/// A number to so many digits, rounded down for a `side` of −1, up for 1 and to the nearest for 0.
double rounded(double number, int digits, int side = 0) {
  if (number == 0) return 0;
  const double scale = std::pow(10.0, digits - 1 - std::floor(std::log10(std::abs(number))));
  const double scaled = number * scale;
  return (side < 0 ? std::floor(scaled) : side > 0 ? std::ceil(scaled) : std::round(scaled)) / scale;
}

/// From AT to the farthest corner of anything that is drawn.
double reachOf(const Frame& frame) {
  double reach = 0;
  for (const Instance& instance : frame.instances) {
    const Bounds& box = instance.bounds;
    if (box.empty()) continue;
    const Vec3& at = frame.camera.at;
    reach = std::max(reach, glm::length(glm::max(glm::abs(box.min - at), glm::abs(box.max - at))));
  }
  return reach;
}

}  // namespace

Patch fixedAutosOf(const Frame& frame) {
  const Scene& scene = frame.scene;
  const auto moves = [](const Object& object) {
    return object.spin != 0 || object.slide != Vec3(0) || !object.keyframes.empty();
  };
  const auto hasClips = [](const Instance& instance) { return !instance.model->clips.empty(); };
  if (std::ranges::any_of(scene.objects, moves) || std::ranges::any_of(frame.instances, hasClips) ||
      scene.compare.mode != CompareMode::off)
    return {};
  Patch fixed;
  const auto fix = [&](const char* key, double number) { fixed.push_back({key, Vec4(number, 0, 0, 0)}); };
  const ResolvedCamera& camera = frame.camera;
  const double distance = glm::distance(camera.eye, camera.at);
  const double reach = reachOf(frame);
  if (!scene.camera.zNear) {
    const double nearest = camera.parallel ? distance - reach : std::max(distance - reach, distance / 20);
    fix("camera.near", rounded(std::min(camera.zNear, nearest), 2, -1));
    // An `auto` image plane would jump to a near plane that is stated.
    if (!scene.camera.plane) fix("camera.plane", rounded(autoValueOf(frame, "camera.plane").x, 4));
  }
  if (!scene.camera.zFar) fix("camera.far", rounded(std::max(camera.zFar, distance + reach), 2, 1));
  if (!scene.ground.height && frame.instanceOf(kGroundObject) != nullptr) fix("ground.height", frame.groundHeight);
  // The model layout has lights of its own for as long as the scene states none.
  for (std::size_t i = 0; scene.view.layout != Layout::model && i < scene.lights.size(); ++i) {
    if (scene.lights[i].position) continue;
    const std::string key = fmt::format("lights.{}.position", i);
    const Vec4 place = autoValueOf(frame, key);
    fixed.push_back({key, Vec4(rounded(place.x, 4), rounded(place.y, 4), rounded(place.z, 4), 0)});
  }
  return fixed;
}

}  // namespace pinhole
