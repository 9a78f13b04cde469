#pragma once

#include <span>

#include "geometry/mesh.h"

// Which vertices coincide, whether a mesh is closed, and which way it faces.

namespace pinhole {

/// For each position, the first one at the same place; empty if no two share a place.
std::vector<std::uint32_t> weld(std::span<const glm::vec3> positions);

/// Sets `closed` and `winding` from the triangles and `welded`. A shell that faces the other way than the largest is a
/// cavity if it lies within the solid, and otherwise makes the mesh `mixed`.
void classifyWinding(Mesh& mesh);

}  // namespace pinhole
