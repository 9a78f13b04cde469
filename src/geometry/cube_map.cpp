#include "geometry/cube_map.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/parallel.h"

namespace pinhole {

namespace {

constexpr float kPi = std::numbers::pi_v<float>;

glm::vec3 directionOf(int face, const glm::vec2& st) {
  const float s = 2 * st.x - 1;
  const float t = 2 * st.y - 1;
  return std::array<glm::vec3, 6>{{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}}[face];
}

/// Bilinear, within one face.
glm::vec3 lookUp(const CubeMap& cube, const glm::vec3& direction) {
  const CubePoint point = cubePointOf(direction);
  const auto side = static_cast<float>(cube.side);
  const glm::vec2 at = glm::clamp(point.st * side - 0.5F, 0.0F, side - 1.001F);
  const glm::ivec2 low(at);
  const glm::vec2 t = at - glm::vec2(low);
  const glm::vec3* texel = &cube.texels[(point.face * cube.side + low.y) * cube.side + low.x];
  return glm::mix(glm::mix(texel[0], texel[1], t.x), glm::mix(texel[cube.side], texel[cube.side + 1], t.x), t.y);
}

/// One direction of a lobe around +z.
struct Tap {
  glm::vec3 direction;
  float solidAngle;  ///< That it stands for.
};

/// Directions as GGX's mirrors would send a ray that comes down +z, on a golden spiral.
std::vector<Tap> lobeOf(float roughness, int count) {
  const float a2 = roughness * roughness * roughness * roughness;
  std::vector<Tap> taps;
  for (int i = 0; i < count; ++i) {
    const float share = (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
    const float cos2 = (1 - share) / (1 + (a2 - 1) * share);  // Of the angle of a mirror's normal.
    const float z = 2 * cos2 - 1;
    if (z <= 0) break;
    const float turn = static_cast<float>(i) * kPi * (3 - std::sqrt(5.0F));
    const float spread = cos2 * (a2 - 1) + 1;
    const float density = a2 / (4 * kPi * spread * spread);
    taps.push_back({{glm::vec2(std::cos(turn), std::sin(turn)) * std::sqrt(1 - z * z), z},
                    1 / (density * static_cast<float>(count))});
  }
  return taps;
}

}  // namespace

CubePoint cubePointOf(const glm::vec3& direction) {
  const glm::vec3& d = direction;
  const glm::vec3 size = glm::abs(d);
  const auto on = [](int face, float s, float t, float largest) {
    return CubePoint{face, glm::vec2(s, t) * (0.5F / std::max(largest, 1e-30F)) + 0.5F};
  };
  if (size.x >= size.y && size.x >= size.z) return d.x >= 0 ? on(0, -d.z, -d.y, size.x) : on(1, d.z, -d.y, size.x);
  if (size.y >= size.z) return d.y >= 0 ? on(2, d.x, d.z, size.y) : on(3, d.x, -d.z, size.y);
  return d.z >= 0 ? on(4, d.x, -d.y, size.z) : on(5, -d.x, -d.y, size.z);
}

CubeMap paintCube(int side, const std::function<glm::vec3(const glm::vec3&)>& colorAt) {
  const auto across = static_cast<std::size_t>(side);
  CubeMap cube{side, std::vector<glm::vec3>(6 * across * across)};
  const auto paint = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const glm::vec2 st = (glm::vec2(i % across, i / across % across) + 0.5F) / static_cast<float>(side);
      cube.texels[i] = colorAt(glm::normalize(directionOf(static_cast<int>(i / across / across), st)));
    }
  };
  inParallel(cube.texels.size(), paint, 10000);
  return cube;
}

std::vector<CubeMap> roughLevelsOf(const CubeMap& sharp, int count) {
  // Each tap reads a copy whose texels are as large as its share of the lobe, so that few taps leave no gaps.
  std::vector<CubeMap> copies{sharp};
  while (copies.back().side > 4) {
    copies.push_back(paintCube(copies.back().side / 2, [&](const glm::vec3& d) { return lookUp(copies.back(), d); }));
  }
  const float texelAngle = 4 * kPi / static_cast<float>(sharp.texels.size());
  std::vector<CubeMap> levels;
  for (int level = 1; level <= count; ++level) {
    const std::vector<Tap> taps =
        lobeOf(static_cast<float>(level) / static_cast<float>(count), 6 << 2 * level >> level / 2);
    std::vector<const CubeMap*> sources;
    sources.reserve(taps.size());
    for (const Tap& tap : taps) {
      const long halvings = std::lround(std::log2(tap.solidAngle / texelAngle) / 2);
      sources.push_back(&copies[std::clamp<long>(halvings, 0, static_cast<long>(copies.size()) - 1)]);
    }
    levels.push_back(paintCube(sharp.side >> level, [&](const glm::vec3& normal) {
      const glm::vec3 u = glm::normalize(glm::cross(glm::vec3(0, 1, 0), normal));  // No texel lies at a pole.
      const glm::mat3 frame(u, glm::cross(normal, u), normal);
      glm::vec4 sum(0);
      for (std::size_t i = 0; i < taps.size(); ++i)
        sum += glm::vec4(lookUp(*sources[i], frame * taps[i].direction), 1) * taps[i].direction.z;
      return glm::vec3(sum) / sum.w;
    }));
  }
  return levels;
}

}  // namespace pinhole
