#pragma once

#include "render/camera_pass.h"

// Reads from the GPU the colours that are blended in one pixel, where the CPU has no copy of the shader.

namespace pinhole {

/// The colour of each of the probed pixel's layers before it is blended. `pass` is drawn over.
/// Empty if nothing is blended, or the CPU knows all the colours.
std::vector<Vec3> gpuLayerColorsOf(Gpu& gpu, CameraPass& pass, const Frame& frame);

}  // namespace pinhole
