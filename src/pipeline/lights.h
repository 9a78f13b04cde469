#pragma once

#include "pipeline/frame.h"

// Where a scene's lights stand, and the frustum from which one of them draws its shadow map.

namespace pinhole {

/// The frame's camera is placed.
PlacedLight placeLight(const Light& light, const Frame& frame);

/// Gives the frame the shadow map of `shadow.light`, fitted to the objects or to a spotlight's cone.
void addShadowMap(Frame& frame);

/// The corners of the light's frustum, counter-clockwise in the map from the bottom left, at that depth from 0 to 1.
std::array<Vec3, 4> sectionOf(const ShadowMap& map, double depth);

/// How far an `auto` bias moves a point along its normal where the light's w is 1. That clears every texel that the
/// filter reads, whatever the surface's slope.
inline double normalOffsetOf(const ShadowMap& map) {
  return 1.42 * (map.radius + 1) * map.texelSize;
}

}  // namespace pinhole
