#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "geometry/vectors.h"

// Cube maps as values: how a direction finds its texel, and how they are blurred for rough surfaces.

namespace pinhole {

/// In GL's order.
constexpr std::array<std::string_view, 6> kCubeFaceNames{"+x", "−x", "+y", "−y", "+z", "−z"};

struct CubePoint {
  int face = 0;
  glm::vec2 st{0};  ///< From 0 to 1 across it.
};

/// As GL has it: the largest component picks the face, and the other two are divided by it.
CubePoint cubePointOf(const glm::vec3& direction);

/// Six square faces of linear colours, one after another.
struct CubeMap {
  int side = 0;
  std::vector<glm::vec3> texels;
};

/// `colorAt` is given unit directions, from several threads.
CubeMap paintCube(int side, const std::function<glm::vec3(const glm::vec3&)>& colorAt);

/// Each of `count` further mipmap levels, blurred by the GGX lobe of a roughness that rises evenly to 1.
std::vector<CubeMap> roughLevelsOf(const CubeMap& sharp, int count);

}  // namespace pinhole
