// Spotlights, the shadow map's frustum and the sky's cube in the observer, and the GPU's vectors at the probed point.

#include <algorithm>

#include <fmt/format.h>

#include "glsl/shader_source.h"
#include "overlay/gpu_terms.h"
#include "overlay/marks.h"
#include "overlay/motion_marks.h"
#include "overlay/shader_readouts.h"
#include "pipeline/lights.h"
#include "pipeline/sky.h"
#include "pipeline/techniques.h"
#include "scene/value.h"

namespace pinhole {

namespace {

/// Where a cone ends: on the ground, or else as far away as the objects are.
std::vector<Vec3> rimOf(const Canvas& c, const PlacedLight& light, double angle) {
  const Vec3 apex(light.position);
  const double reach = std::max(glm::distance(apex, c.frame.bounds.center()), c.unit);
  const Vec3 edge = light.direction * std::cos(glm::radians(angle)) +
                    perpendicularTo(light.direction) * std::sin(glm::radians(angle));
  const double height = c.frame.instanceOf(kGroundObject) != nullptr ? apex.y - c.frame.groundHeight : 0;
  std::vector<Vec3> rim = arcAbout(Vec3(0), light.direction, edge);
  for (Vec3& point : rim)
    point = apex + point * (height > 0 ? height / std::max(-point.y, height / (2.5 * reach)) : reach);
  return rim;
}

void markCone(const Canvas& c, const PlacedLight& light, double angle, const std::string& name, double side) {
  const Vec3 apex(light.position);
  const std::vector<Vec3> rim = rimOf(c, light, angle);
  const bool outer = side > 0;
  for (std::size_t i = 1; i < rim.size(); ++i)
    c.tested.fill(std::array{apex, rim[i - 1], rim[i]}, faded(c.palette.light, 0.05));
  c.tested.of(name).path(rim, {c.palette.light, 2, outer});
  // The cone's outline runs to the two points of its rim that lie farthest round from its axis on screen.
  const Vec2 axis = c.top.wayOf(apex, apex + light.direction * c.unit);
  const auto turn = [&](const Vec3& point) {
    const Vec2 way = c.top.wayOf(apex, point);
    return axis.x * way.y - axis.y * way.x;
  };
  const auto [left, right] = std::ranges::minmax(rim, {}, turn);
  for (const Vec3& end : {left, right}) c.tested.of(name).line(apex, end, {faded(c.palette.light, 0.8), 1.6, outer});
  const Vec3 at = outer ? glm::mix(apex, right, 0.6) : glm::mix(apex, left, 0.8);
  c.top.label(at, fmt::format("{} {}°", name, shortNumber(angle)), c.palette.light, side * Vec2(-axis.y, axis.x));
}

void markLightFrustum(const Canvas& c, const ShadowMap& map) {
  const auto front = sectionOf(map, 0);
  const auto back = sectionOf(map, 1);
  const Ink edge{faded(c.palette.light, 0.85), 1.8};
  const Vec4& light = c.frame.lights[map.light].position;
  c.tested.of("map").path(front, {c.palette.light, 3}, true);
  c.tested.of("light's").path(back, edge, true);
  for (int i = 0; i < 4; ++i) {
    c.tested.of("light's").line(front[i], back[i], edge);
    if (light.w != 0) c.tested.line(Vec3(light), front[i], {faded(c.palette.light, 0.5), 1.3});
  }
  const auto height = [&](const Vec3& corner) { return c.top.project(corner).value_or(Vec2(0)).y; };
  c.top.of("map").label(std::ranges::max(front, {}, height), "shadow map", c.palette.light, {0, 1});
}

void markSkyCube(const Canvas& c, const Vec3& centre) {
  const double size = c.frame.environment.size.value_or(1);
  markBox(c.tested.of("cube"), {centre - size, centre + size}, Mat4(1), {faded(c.palette.text, 0.7), 1.5});
}

/// The way from the point to its texel, and what the light saw there.
void markShadowTest(const Canvas& c, const glsl::ShaderTrace& trace, const Vec3& point) {
  const auto onMap = lastValueOf(trace, "onMap", "shadow_map.glsl");
  const auto stored = storedDepthOf(trace);
  if (!onMap || !stored || !c.frame.shadowMap) return;
  const Mat4 worldFromClip = glm::inverse(c.frame.shadowMap->clipFromWorld());
  const auto at = [&](double depth) { return transformPoint(worldFromClip, Vec3(Vec2(*onMap), depth) * 2.0 - 1.0); };
  const bool blocked = *stored < std::min(onMap->z, 1.0);
  c.top.of("stored").line(at(0), blocked ? at(*stored) : point, {c.palette.light, 2.5});
  c.top.of("stored").dot(at(0), c.palette.light, 8);
  if (!blocked || c.hold.coversQuantity("shadow_map.stored")) return;
  c.top.line(at(*stored), point, {c.palette.wrong, 2.5, true});
  c.top.of("stored").dot(at(*stored), c.palette.wrong, 10);
  c.top.of("stored").label(at(*stored), "nearest to the light", c.palette.wrong);
}

void markReflectedRay(const Canvas& c, const Vec3& point, const Vec3& direction) {
  const Vec3 size = glm::abs(direction);
  const Vec3 end =
      point + direction * (c.frame.environment.size.value_or(1) / std::max({size.x, size.y, size.z, 1e-9}));
  c.top.of("reflected").arrow(point, end, {c.palette.wrong, 3});
  c.top.of("reflected").dot(end, c.palette.wrong, 10);
  c.top.valueLabel("reflection.face", end, fmt::format("face {}", kCubeFaceNames[cubePointOf(direction).face]),
                   c.palette.wrong);
}

}  // namespace

void markLightVolumes(const Canvas& c) {
  if (c.morph > static_cast<double>(Space::camera)) return;
  for (const PlacedLight& light : c.frame.lights) {
    if (!light.isSpot() || !c.scene.show.lights) continue;
    markCone(c, light, light.cone.x, "inner", -1);
    markCone(c, light, light.cone.y, "outer", 1);
  }
  if (c.frame.shadowMap && c.scene.show.lightFrustum) markLightFrustum(c, *c.frame.shadowMap);
  if (const auto centre = skyCubeCentreOf(c.frame)) markSkyCube(c, *centre);
}

void markGpuVectors(const Canvas& c, const Measurements& measured) {
  if (!onlyGpuExplains(c.frame) || !probeOf(c.frame).front || !measured.pixelVariables) return;
  // An edited shader's own vectors may be in any space.
  const bool edited =
      editedStagesOf(c.scene).vertex || c.scene.shaders.contains(std::string(shadersOf(c.scene.shading.mode).fragment));
  if (c.morph > static_cast<double>(Space::camera) || edited) return;
  const glsl::ShaderTrace& trace = *measured.pixelVariables;
  const Shaded shaded = withGpuTerms(probeOf(c.frame).shaded(), trace);
  if (shaded.lit.empty()) return;
  const Lighting& lit = shaded.lit.front();
  const auto draw = [&](const std::optional<Vec3>& direction, const Color& color, const std::string& name) {
    if (!direction || !std::isnormal(glm::length(*direction))) return;
    c.top.arrow(lit.position, lit.position + *direction * (kUnitArrow * c.unit), {color, 3}, name);
  };
  markShadowTest(c, trace, lit.position);
  const auto reflected = lastValueOf(trace, "reflected");
  if (reflected && c.scene.show.skyCube) markReflectedRay(c, lit.position, *reflected);

  // More arrows than one technique's would hide each other.
  const bool mapped = lastValueOf(trace, "mapped", "normal_map.glsl").has_value();
  draw(lit.normal, mapped ? c.palette.text : c.palette.good, mapped ? "N′" : "N");
  for (int axis = 0; mapped && axis < 3; ++axis) {
    const std::string name(1, "TBN"[axis]);
    draw(lastValueOf(trace, name, "normal_map.glsl"), c.palette.axes[axis], name);
  }
  if (mapped || (c.frame.shadowMap && c.scene.show.lightFrustum)) return;
  draw(lit.toViewer, c.palette.picked, "V");
  if (lastValueOf(trace, "reflected", "reflection.glsl")) return;
  const bool pbr = c.frame.shading.mode == ShadingMode::pbr;
  for (std::size_t i = 0; i < lit.lights.size(); ++i) {
    const LightTerms& terms = lit.lights[i];
    const std::string index = lit.lights.size() > 1 ? std::to_string(i) : "";
    draw(terms.toLight, c.palette.light, "L" + index);
    if (!pbr) draw(terms.reflected, terms.nDotL > 0 ? c.palette.text : c.palette.faint, "R" + index);
    const glsl::VariableValue* half = glsl::VariableName{.name = "H", .count = static_cast<int>(i) + 1}.in(trace);
    if (half != nullptr && (pbr || c.frame.shading.specularModel == SpecularModel::blinn))
      draw(vectorOf(*half), c.palette.axes[1], "H" + index);
  }
}

}  // namespace pinhole
