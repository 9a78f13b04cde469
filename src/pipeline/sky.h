#pragma once

#include "geometry/cube_map.h"
#include "pipeline/frame.h"

// The built-in skies, and where their cube is drawn.

namespace pinhole {

CubeMap makeSky(Sky sky);

inline bool showsSkyBox(const DrawList& list) {
  return list.environment.sky != Sky::none && list.environment.show;
}

/// What an `auto` `environment.size` stands for.
inline double skyBoxSizeOf(const Frame& frame) {
  return frame.bounds.radius() > 0 ? 1.5 * frame.bounds.radius() : 2;
}

/// The middle of the cube that the observer shows: the probed point, from which the reflected ray starts, or else that
/// of the sky box. Nothing if it shows none.
std::optional<Vec3> skyCubeCentreOf(const Frame& frame);

}  // namespace pinhole
