#include "pipeline/lights.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace pinhole {

namespace {

/// The tangent of half the widest frustum, of 150°.
constexpr double kWidest = 3.73;
/// A surface of less opacity, and a texel of less alpha, casts no shadow.
constexpr double kLeastCasting = 0.5;

Mat4 viewFrom(const PlacedLight& light, const Bounds& objects) {
  const Vec3 place(light.position);
  const bool distant = light.position.w == 0;
  const bool among = glm::clamp(place, objects.min, objects.max) == place;
  const Vec3 back = light.isSpot() ? -light.direction
                    : distant      ? unitOr(place, Vec3(0, 1, 0))
                    : among        ? Vec3(0, 1, 0)
                                   : glm::normalize(place - objects.center());
  const Vec3 u = glm::normalize(glm::cross(std::abs(back.y) > 0.999 ? Vec3(0, 0, -1) : Vec3(0, 1, 0), back));
  const Vec3 eye = distant ? objects.center() + back * (2.5 * objects.radius()) : place;
  return viewMatrix(eye, Mat3(u, glm::cross(back, u), back));
}

/// How deep the light's frustum must be to hold the ground within it. `window` is left, right, bottom, top.
double reachOfGround(const Frame& frame, const Mat4& lightFromWorld, const Vec4& window, bool distant) {
  double farthest = 0;
  for (const Vec3& corner : frame.instances.front().bounds.corners())
    farthest = std::max(farthest, -transformPoint(lightFromWorld, corner).z);
  const Mat4 worldFromLight = glm::inverse(lightFromWorld);
  double reach = 0;
  for (int i = 0; i < 4; ++i) {
    const Vec3 corner(window[i % 2], window[2 + i / 2], 0);
    const double height = transformPoint(worldFromLight, distant ? corner : Vec3(0)).y - frame.groundHeight;
    const double fall = -(Mat3(worldFromLight) * (Vec3(0, 0, -1) + (distant ? Vec3(0) : corner))).y;
    reach = std::max(reach, fall > 1e-9 ? std::min(height / fall, farthest) : farthest);
  }
  return reach;
}

std::vector<Draw> castersOf(const Frame& frame) {
  std::vector<Draw> casters;
  for (std::size_t i = 0; i < frame.instances.size(); ++i) {  // One outside the camera's frustum may cast into it.
    for (const Draw& drawn : drawsOf(frame, i, frame.scene)) {
      const ResolvedMaterial& material = drawn.material;
      if (drawn.primitive != Primitive::triangle || material.opacity < kLeastCasting) continue;
      Draw& caster = casters.emplace_back(Draw{.instance = i,
                                               .materialIndex = drawn.materialIndex,
                                               .state = {.depthTest = DepthTest::less},
                                               .anyOrder = true});
      const bool opaque = material.transparency() == Transparency::none;
      if (frame.editedShaders) {  // Its vertex shader may move it by anything that it is given.
        caster.shading = drawn.shading;
        caster.unsharedVertices = drawn.unsharedVertices;
      }
      if (frame.editedShaders || !opaque) caster.material = material;
      if (opaque) continue;
      caster.alphaCutoff = material.cutout() ? drawn.alphaCutoff : kLeastCasting / material.opacity;
    }
  }
  return casters;
}

}  // namespace

PlacedLight placeLight(const Light& light, const Frame& frame) {
  const ResolvedCamera& camera = frame.camera;
  const Vec3 overShoulder = camera.axes * Vec3(-0.4, 0.5, 0) - camera.forward;
  const bool distant = light.type == LightType::directional;
  const Vec3 following = distant ? overShoulder : camera.at + overShoulder * glm::distance(camera.eye, camera.at);
  const Vec3 position = light.position ? *light.position * mirrorOf(frame.scene) : following;
  const Vec3 color = light.color * light.intensity;
  if (distant) return {.position = Vec4(unitOr(position, Vec3(0)), 0), .color = color};
  PlacedLight placed{.position = Vec4(position, 1), .color = color, .attenuation = light.attenuation};
  if (light.type != LightType::spot) return placed;
  placed.direction =
      unitOr(light.direction ? *light.direction * mirrorOf(frame.scene) : camera.at - position, Vec3(0, -1, 0));
  placed.cone = {std::min(light.inner, light.outer), light.outer};
  return placed;
}

void addShadowMap(Frame& frame) {
  const Shadow& settings = frame.scene.shadow;
  if (frame.bounds.empty() || frame.bounds.radius() == 0) return;
  const PlacedLight& light = frame.lights[settings.light];
  const bool distant = light.position.w == 0;
  const Mat4 view = viewFrom(light, frame.bounds);

  // What the objects span as the light sees them: across, as on a plane at distance 1, and in depth.
  Bounds seen;
  for (const Instance& instance : frame.instances) {
    if (instance.object == kGroundObject || instance.bounds.empty()) continue;
    for (const Vec3& corner : instance.bounds.corners()) {
      const Vec3 p = transformPoint(view, corner);
      seen.add({Vec2(p) / (distant ? 1 : std::max(-p.z, 1e-9 * frame.bounds.radius())), -p.z});
    }
  }
  Vec2 low(seen.min);
  Vec2 high(seen.max);
  if (light.isSpot()) low = -(high = Vec2(std::tan(glm::radians(std::clamp(light.cone.y, 0.01, 89.0)))));
  if (!distant && std::max({-low.x, -low.y, high.x, high.y}) > kWidest) {
    low = glm::max(low, -kWidest);
    high = glm::min(high, kWidest);
    frame.notices.push_back(
        fmt::format("lights.{} has more than 150° to cover, so its shadow map holds only a part", settings.light));
  }
  // The filter needs a rim of texels around them.
  const double side = std::max({high.x - low.x, high.y - low.y, 1e-9}) * settings.resolution /
                      (settings.resolution - 4.0 * settings.radius - 2);
  const Vec2 middle = (low + high) / 2.0;
  const Vec4 window = Vec4(middle.x, middle.x, middle.y, middle.y) + Vec4(-1, 1, -1, 1) * (side / 2);
  const double zFar =
      1.01 * std::max({seen.max.z, reachOfGround(frame, view, window, distant), 0.01 * frame.bounds.radius()});
  const double zNear = distant ? seen.min.z - 0.7 * frame.bounds.radius() : std::max(0.5 * seen.min.z, zFar / 1000);

  frame.shadowMap = {
      .light = static_cast<std::size_t>(settings.light),
      .lightFromWorld = view,
      .clipFromLight = distant ? orthographicMatrix(window, zNear, zFar) : perspectiveMatrix(window, zNear, zFar),
      .planes = {zNear, zFar},
      .resolution = settings.resolution,
      .texelSize = side / settings.resolution,
      .bias = settings.bias,
      .filter = settings.filter,
      .radius = settings.filter == ShadowFilter::none ? 0 : settings.radius,
      .casters = castersOf(frame)};
}

std::array<Vec3, 4> sectionOf(const ShadowMap& map, double depth) {
  const Mat4 worldFromClip = glm::inverse(map.clipFromWorld());
  std::array<Vec3, 4> corners{};
  for (int i = 0; i < 4; ++i)
    corners[i] = transformPoint(worldFromClip, {i == 1 || i == 2 ? 1 : -1, i >= 2 ? 1 : -1, 2 * depth - 1});
  return corners;
}

}  // namespace pinhole
