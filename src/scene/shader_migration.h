#pragma once

#include "scene/scene.h"

// Edited shaders in files of an earlier format.

namespace pinhole {

/// Rewrites the edits of a format-1 file so that they draw with today's shaders as they did with that format's.
void migrateFormat1Shaders(ShaderEdits& edits);

}  // namespace pinhole
