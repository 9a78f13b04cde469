#pragma once

#include "scene/scene.h"

// Edited shaders in files of an earlier format.

namespace pinhole {

/// Rewrites the edits of a format-1 file so that they draw with today's renderer as they did with that format's. Each
/// shading mode that they touch gets two whole shaders, with format 1's includes written out in them.
void migrateFormat1Shaders(ShaderEdits& edits);

/// The `view.shader` that shows the file which took over from the one that `index` showed in format 1.
int migrateFormat1ShaderIndex(int index, ShadingMode mode);

}  // namespace pinhole
