#pragma once

#include "pipeline/draw_list.h"

// An order for a pass's draws in which the depth test spares most of the shading.

namespace pinhole {

/// The opaque draws of a crowded pass, nearest first, and then its others as they are listed. Among opaque ones the
/// order shows only between fragments of the same depth.
std::vector<const Draw*> nearestFirst(const DrawList& list, const Pass& pass, const Mat4& clipFromWorld);

}  // namespace pinhole
