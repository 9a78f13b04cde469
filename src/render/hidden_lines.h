#pragma once

#include "overlay/overlay.h"
#include "render/gpu.h"

// Hidden-line removal, for figures whose lines are vectors.

namespace pinhole {

/// The parts of a view's depth-tested strokes that neither an object nor an image plane hides, in the view's pixels.
std::vector<Stroke> visibleStrokesOf(Gpu& gpu, const View& view, std::span<const Stroke> tested, const ViewStyle& style,
                                     bool pictureHeld);

}  // namespace pinhole
