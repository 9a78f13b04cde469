#pragma once

#include "pipeline/frame.h"
#include "scene/patch.h"

// The numbers that take the place of `auto` when a lesson's step is captured.

namespace pinhole {

/// Numbers for near, far, the image plane, the lights and the ground's height, where those are `auto`, so that they
/// stay put while a student moves EYE or an object. Near and far leave room for EYE to swing all the way around AT.
/// Nothing where objects move by the clock or variants are compared, since no one number would suit them all.
Patch fixedAutosOf(const Frame& frame);

}  // namespace pinhole
