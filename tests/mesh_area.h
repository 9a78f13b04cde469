#pragma once

#include "geometry/mesh.h"

// The area of a mesh, by which tests tell that its polygons were read and cut rightly.

namespace pinhole {

inline double areaOf(const Mesh& mesh) {
  double twice = 0;
  for (std::size_t t = 0; t < mesh.triangleCount(); ++t) twice += glm::length(areaVectorOf(mesh, t));
  return twice / 2;
}

}  // namespace pinhole
