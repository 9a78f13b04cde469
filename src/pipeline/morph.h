#pragma once

#include "pipeline/frame.h"

// The way from object space to window space as one matrix that varies smoothly. `morph` counts the stops of `Space`.

namespace pinhole {

/// How far the morph is, from 0 to 1, through the stretch that ends at `stop`.
double progressTo(Space stop, double morph);

/// From the object's own coordinates at 0 to its place in the world at 1 and beyond.
Mat4 morphedWorld(const Mat4& worldFromObject, double morph);

/// World space to the space at `morph`. Dividing the result by its w gives the point to show: up to clip space that w
/// is 1, and from there it grows into the projection's own.
Mat4 spaceFromWorld(const Frame& frame, double morph);

/// What the observer applies for display alone: it mirrors a left-handed world so that it looks left-handed, and
/// stretches window depth, which would be one pixel thick.
Vec3 displayScale(const Frame& frame, double morph);

}  // namespace pinhole
