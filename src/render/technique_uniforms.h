#pragma once

#include "render/gpu.h"

// The uniforms and textures that the techniques' shader files read.

namespace pinhole {

// Texture units. 0 has the colour texture, 1 and 2 the bounds of depth peeling, and 14 and 15 the pose.
constexpr int kShadowMapUnit = 7;
constexpr int kSkyUnit = 8;

/// Sets them for the program in use. It may leave any texture on unit 0.
void setTechniqueUniforms(Gpu& gpu, gl::Program& program, const DrawList& list, const Draw& draw);

}  // namespace pinhole
