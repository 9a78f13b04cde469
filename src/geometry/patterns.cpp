#include "geometry/patterns.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/vectors.h"

namespace pinhole {

namespace {

constexpr int kSide = 256;
constexpr int kBrickWidth = 64;
constexpr int kBrickHeight = 32;
/// As in shaders/height_map.glsl, so that the bricks' normals and their heights give one picture.
constexpr double kWhiteHeight = 0.02;

float hashOf(int x, int y) {
  std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x9e3779b1U + static_cast<std::uint32_t>(y) * 0x85ebca77U + 1U;
  bits = (bits ^ bits >> 15U) * 0x2c1b3c6dU;
  bits = (bits ^ bits >> 13U) * 0x297a2d39U;
  return static_cast<float>(bits >> 8U) / (1U << 24U);
}

template <class ColorAt>
Image painted(int side, const ColorAt& colorAt) {
  Image image{side, side};
  for (int i = 0; i < side * side; ++i) {
    const Vec4 color(glm::round(glm::clamp(colorAt(i % side, i / side), 0.0, 1.0) * 255.0), 255);
    for (int channel = 0; channel < 4; ++channel) image.rgba.push_back(static_cast<std::uint8_t>(color[channel]));
  }
  return image;
}

struct Brick {
  double shade;   ///< The same all over one brick.
  double inside;  ///< 0 in the mortar, rising to 1 across the brick's rounded edge.
  double grain;
};

Brick brickAt(int x, int y) {
  x = (x + kSide) % kSide;
  y = (y + kSide) % kSide;
  const int row = y / kBrickHeight;
  const int shifted = (x + row % 2 * kBrickWidth / 2) % kSide;
  const Vec2 size(kBrickWidth, kBrickHeight);
  const Vec2 toEdge = size / 2.0 - glm::abs(Vec2(shifted % kBrickWidth, y % kBrickHeight) + 0.5 - size / 2.0);
  const auto noise = [&](int cell) {
    return valueNoise(static_cast<float>(x) / static_cast<float>(cell),
                      static_cast<float>(y) / static_cast<float>(cell), kSide / cell);
  };
  return {.shade = hashOf(shifted / kBrickWidth, row),
          .inside = glm::smoothstep(0.0, 6.0, std::min(toEdge.x, toEdge.y) - 1.5 * noise(16)),
          .grain = 0.7 * noise(8) + 0.3 * noise(4)};
}

double brickHeightAt(int x, int y) {
  const Brick brick = brickAt(x, y);
  return brick.inside * (0.68 + 0.12 * brick.shade) + 0.2 * brick.grain;
}

Vec3 brickColorAt(int x, int y) {
  const Brick brick = brickAt(x, y);
  const Vec3 clay = glm::mix(Vec3(0.68, 0.3, 0.2), Vec3(0.86, 0.5, 0.32), brick.shade);
  return glm::mix(Vec3(0.74, 0.72, 0.68), clay, glm::smoothstep(0.05, 0.25, brick.inside)) *
         (0.92 + 0.14 * brick.grain);
}

Vec3 brickNormalAt(int x, int y) {
  const Vec2 rise(brickHeightAt(x + 1, y) - brickHeightAt(x - 1, y), brickHeightAt(x, y + 1) - brickHeightAt(x, y - 1));
  return glm::normalize(Vec3(-rise * (kWhiteHeight * kSide / 2), 1)) * 0.5 + 0.5;
}

/// Four by four caps of spheres, on a flat ground.
Vec3 studNormalAt(int x, int y) {
  const Vec2 offset = (Vec2(x % 64, y % 64) - 31.5) / 30.0;
  const Vec2 tilt = offset * glm::smoothstep(0.0, 0.04, 0.82 - glm::length(offset));
  return Vec3(tilt, std::sqrt(1 - glm::dot(tilt, tilt))) * 0.5 + 0.5;
}

constexpr std::array<std::string_view, 7> kNames{"checker",       "grid",          "lines",       "bricks",
                                                 "bricks_height", "bricks_normal", "studs_normal"};

}  // namespace

std::span<const std::string_view> patternNames() {
  return kNames;
}

std::optional<Image> makePattern(std::string_view name) {
  if (name == "checker") return checkerImage();
  if (name == "grid") return labelledGridImage();
  if (name == "lines") return painted(kSide, [](int x, int) { return Vec3(x % 2); });
  if (name == "bricks") return painted(kSide, brickColorAt);
  if (name == "bricks_height") return painted(kSide, [](int x, int y) { return Vec3(brickHeightAt(x, y)); });
  if (name == "bricks_normal") return painted(kSide, brickNormalAt);
  if (name == "studs_normal") return painted(kSide, studNormalAt);
  return std::nullopt;
}

float valueNoise(float x, float y, int period) {
  const glm::vec2 cell = glm::floor(glm::vec2(x, y));
  const glm::vec2 t = glm::smoothstep(0.0F, 1.0F, glm::vec2(x, y) - cell);
  const auto at = [&](int dx, int dy) {
    return hashOf((static_cast<int>(cell.x) + dx) & (period - 1), (static_cast<int>(cell.y) + dy) & (period - 1));
  };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), t.x), glm::mix(at(0, 1), at(1, 1), t.x), t.y);
}

}  // namespace pinhole
