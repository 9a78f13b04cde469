#pragma once

#include "speed/lod_cache.h"

// Smooth surfaces that stand in, during a motion, for triangles too fine to see.

namespace pinhole {

/// Flat shading, edges and the like show single triangles, so they take no level of detail. But on a large mesh whose
/// triangles are about a pixel across, none can be made out: the shading looks smooth, and lines cover it all.
///
/// Adds such instances to the list's `standIns`, and gives their draws that look. `clipFromObject` places an instance
/// in the view.
void addStandIns(DrawList& list, const LodCache& lods, const std::function<Mat4(const Instance&)>& clipFromObject);

}  // namespace pinhole
