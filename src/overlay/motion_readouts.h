#pragma once

#include "overlay/readout_lines.h"

// The numbers of nodes, keyframes, skins and morph targets, and of picking, the arcball and Bézier curves.

namespace pinhole::readouts {

Make node, keyframe, skin, morph, picking, arcball, bezier;

}  // namespace pinhole::readouts
