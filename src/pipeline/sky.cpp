#include "pipeline/sky.h"

#include <algorithm>
#include <cmath>

#include "geometry/patterns.h"
#include "pipeline/trace.h"

namespace pinhole {

namespace {

using glm::smoothstep;
using glm::vec2;
using glm::vec3;

/// A grey room with a few soft boxes. A white surface in it is about two thirds white.
vec3 studioAt(const vec3& d) {
  struct SoftBox {
    vec3 towards;
    vec2 halfSize;  ///< At a distance of 1.
    float brightness;
  };
  constexpr std::array<SoftBox, 5> kBoxes{{{{0, 1, 0.05F}, {0.4F, 0.3F}, 2.6F},
                                           {{-0.75F, 0.45F, 0.6F}, {0.3F, 0.22F}, 4.5F},
                                           {{0.9F, 0.25F, 0.45F}, {0.12F, 0.36F}, 4},
                                           {{0.45F, 0.4F, -0.85F}, {0.3F, 0.16F}, 4},
                                           {{-0.85F, 0.2F, -0.55F}, {0.12F, 0.3F}, 3}}};
  static const std::array<glm::mat3, kBoxes.size()> kFrames = [&] {
    std::array<glm::mat3, kBoxes.size()> frames{};
    for (std::size_t i = 0; i < frames.size(); ++i) {
      const vec3 n = glm::normalize(kBoxes[i].towards);
      const vec3 u = glm::normalize(glm::cross(vec3(0, 1, 0), n));
      frames[i] = {u, glm::cross(n, u), n};
    }
    return frames;
  }();
  float light =
      glm::mix(0.13F + 0.14F * smoothstep(-0.15F, -0.9F, d.y), 0.44F - 0.16F * d.y, smoothstep(-0.16F, -0.04F, d.y));
  for (std::size_t i = 0; i < kBoxes.size(); ++i) {
    const vec3 local = d * kFrames[i];
    if (local.z < 0.8F) continue;
    const vec2 inside = smoothstep(0.0F, 0.04F, kBoxes[i].halfSize + 0.02F - glm::abs(vec2(local) / local.z));
    light += kBoxes[i].brightness * inside.x * inside.y;
  }
  return vec3(light);
}

float cloudsAt(const vec2& p) {
  return 0.55F * valueNoise(p.x, p.y, 256) + 0.27F * valueNoise(2.1F * p.x + 9, 2.1F * p.y, 256) +
         0.18F * valueNoise(4.7F * p.x, 4.7F * p.y + 5, 256);
}

/// Clouds and a sun, over hills and a tiled floor.
vec3 dayAt(const vec3& d) {
  constexpr vec3 kHaze{0.62F, 0.7F, 0.8F};
  if (d.y < 0) {
    const vec2 floor = vec2(d.x, d.z) * (3.6F / -d.y);
    const float blur = 0.03F / (d.y * d.y);  // A texel's length on the floor.
    const vec2 stripes = glm::clamp(glm::sin(floor) / blur, -1.0F, 1.0F) * smoothstep(2.5F, 0.8F, blur);
    const vec3 tiles =
        glm::mix(vec3(0.1F, 0.085F, 0.07F), vec3(0.42F, 0.36F, 0.27F), 0.5F + 0.5F * stripes.x * stripes.y);
    return glm::mix(tiles, kHaze * 0.55F, 0.6F * smoothstep(-0.2F, 0.0F, d.y));
  }
  vec3 color = glm::mix(kHaze, vec3(0.07F, 0.2F, 0.6F), 1 - std::exp(-3.5F * d.y));
  const float cover = smoothstep(0.52F, 0.75F, cloudsAt(vec2(d.x, d.z) * (2.2F / (d.y + 0.2F))));
  color = glm::mix(color, vec3(0.92F), cover * smoothstep(0.02F, 0.2F, d.y));
  const float fromSun = glm::distance(d, vec3(0.48F, 0.64F, 0.6F));
  color += vec3(1, 0.9F, 0.7F) * (12 * smoothstep(0.06F, 0.045F, fromSun) + 0.9F * std::exp(-9 * fromSun));
  if (d.y > 0.2F) return color;
  for (const auto& [reach, height, hill] :
       {std::tuple(2.6F, 0.19F, vec3(0.2F, 0.29F, 0.4F)), {4.0F, 0.09F, vec3(0.06F, 0.14F, 0.08F)}}) {
    const float top = height * (cloudsAt(vec2(d.x, d.z) * reach + 40 * height) * 1.3F - 0.2F);
    color = glm::mix(color, hill, smoothstep(-0.003F, 0.003F, top - d.y));
  }
  return color;
}

/// Each face in the colour of its axis, darker on the negative side, with a grid and its name as read from inside.
vec3 facesAt(const vec3& d) {
  constexpr std::array<vec3, 3> kColors{{{0.8F, 0.17F, 0.06F}, {0.04F, 0.52F, 0.27F}, {0.09F, 0.27F, 0.85F}}};
  using Segment = glm::vec4;
  constexpr std::array<std::array<Segment, 3>, 3> kLetters{
      {{{{0, -1, 1.5F, 1}, {0, 1, 1.5F, -1}, {0, 1, 1.5F, -1}}},
       {{{0, 1, 0.75F, 0}, {1.5F, 1, 0.75F, 0}, {0.75F, 0, 0.75F, -1}}},
       {{{0, 1, 1.5F, 1}, {1.5F, 1, 0, -1}, {0, -1, 1.5F, -1}}}}};
  const auto [face, st] = cubePointOf(d);
  const int axis = face / 2;
  const vec2 p = (st - 0.5F) * (axis == 1 ? 9.0F : -9.0F) - vec2(0.3F, 0);
  const auto distanceTo = [&](const Segment& s) {
    const vec2 along = vec2(s.z, s.w) - vec2(s);
    return glm::distance(
        p, vec2(s) + along * glm::clamp(glm::dot(p - vec2(s), along) / glm::dot(along, along), 0.0F, 1.0F));
  };
  float nearest = distanceTo({-2, 0, -0.7F, 0});
  if (face % 2 == 0) nearest = std::min(nearest, distanceTo({-1.35F, -0.65F, -1.35F, 0.65F}));
  for (const Segment& segment : kLetters[axis]) nearest = std::min(nearest, distanceTo(segment));
  const vec2 toLine = glm::abs(glm::fract(st * 4.0F + 0.5F) - 0.5F);
  const vec3 ground = kColors[axis] * (face % 2 == 0 ? 1 : 0.3F) *
                      (0.6F + 0.4F * smoothstep(0.005F, 0.025F, std::min(toLine.x, toLine.y)));
  return glm::mix(vec3(1), ground, smoothstep(0.13F, 0.18F, nearest));
}

}  // namespace

CubeMap makeSky(Sky sky) {
  if (sky == Sky::day) return paintCube(384, dayAt);
  return sky == Sky::faces ? paintCube(256, facesAt) : paintCube(128, studioAt);
}

std::optional<Vec3> skyCubeCentreOf(const Frame& frame) {
  if (frame.environment.sky == Sky::none || !frame.scene.show.skyCube) return std::nullopt;
  if (frame.probe && frame.probe->front) return frame.probe->shaded().position;
  if (!frame.environment.show) return std::nullopt;
  return frame.environment.dropTranslation ? frame.camera.eye : Vec3(0);
}

}  // namespace pinhole
