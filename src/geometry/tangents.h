#pragma once

#include "geometry/surface.h"

// The tangents that a normal map needs.

namespace pinhole {

/// Gives a surface that has texture coordinates its tangents: the file's where `own` is set and it states them, and
/// else the mean of those of the triangles around each vertex. A vertex on a seam where the coordinates mirror is
/// split.
void addTangents(Surface& surface, const Mesh& mesh, bool own);

}  // namespace pinhole
