#pragma once

#include "pipeline/frame.h"

// Lights and a background that flatter a model, for someone who only wants to look at it.

namespace pinhole {

/// Gives a frame whose camera is placed a key, a fill and a rim light that follow that camera, brighter for a dark
/// model, and a background that the model stands out from. What the scene has changed from its default stays.
void lightInStudio(Frame& frame);

/// Sets the keys under which glTF's materials look as their authors meant: pbr, sRGB, and a sky that lights the model
/// without being shown.
void lightAsGltf(Scene& scene);

}  // namespace pinhole
