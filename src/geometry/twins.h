#pragma once

#include "geometry/mesh.h"

// Finds polygons that a file gives twice, once for each side.

namespace pinhole {

/// Per triangle, whether another polygon has the same outline as its own, the other way round. Empty if fewer than
/// about one in a hundred have.
std::vector<bool> twinnedTriangles(const Mesh& mesh);

}  // namespace pinhole
