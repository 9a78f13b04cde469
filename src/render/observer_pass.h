#pragma once

#include "render/camera_pass.h"

namespace pinhole {

/// Draws the scene from outside into the bound target. `picture` goes on the image plane, if that shows.
void drawObserver(Gpu& gpu, const View& view, const Drawing& marks, const gl::Target* picture, const ViewStyle& look,
                  bool reducedQuality);

/// Draws the texture, with the mesh laid out on it, into the bound target.
void drawTexturePane(Gpu& gpu, const View& view, const ViewStyle& look);

}  // namespace pinhole
