#pragma once

#include "geometry/surface.h"

// Vertex normals, from the file, its smoothing groups or the crease angle.

namespace pinhole {

/// A unit normal for every corner of a mesh, on the front side of the file's winding.
struct CornerNormals {
  std::vector<glm::vec3> pool;
  /// Per corner: an index into `pool`, with kReversed set where the normal is the opposite one.
  std::vector<std::uint32_t> indices;

  static constexpr std::uint32_t kReversed = 0x80000000;

  glm::vec3 normalFor(std::uint32_t index) const { return index & kReversed ? -pool[index - kReversed] : pool[index]; }
};

/// A computed normal is the mean of those of the polygons that share it, weighted by their angles at the vertex.
CornerNormals cornerNormalsOf(const Mesh& mesh, const SurfaceOptions& options);

}  // namespace pinhole
