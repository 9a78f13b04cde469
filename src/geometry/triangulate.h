#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/vectors.h"

// Triangulation of one polygon, by ear clipping.

namespace pinhole {

/// Three of a polygon's corners, counted from 0.
using CornerTriple = std::array<std::uint32_t, 3>;

/// Fills `triangles` with the n − 2 triangles of a polygon of n ≥ 3 corners, wound as it is. They cover it exactly if
/// its outline does not cross itself; it may be concave, touch itself, or reach a hole along a doubled edge.
void triangulate(std::span<const glm::vec3> outline, std::vector<CornerTriple>& triangles);

}  // namespace pinhole
