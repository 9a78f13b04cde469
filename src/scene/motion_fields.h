#pragma once

#include "scene/fields.h"

// The field table's rows for motion_settings.h.

namespace pinhole {

/// An object's keyframes, clip, pose and morph weights.
std::vector<Field> objectMotionFields();

/// The scene's groups `keyframing`, `skinning`, `picking`, `arcball` and `bezier`.
std::vector<Field> motionFields();

}  // namespace pinhole
