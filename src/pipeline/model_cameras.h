#pragma once

#include "pipeline/instance.h"

// The cameras that a model's file holds, as the scene's camera.

namespace pinhole {

/// The camera that sees what one of the model's does, where the instance's object now stands. AT is level with the
/// middle of `bounds`, so that orbiting goes around the model.
Camera cameraOf(const FileCamera& camera, const Scene& scene, const Instance& instance, const Bounds& bounds);

}  // namespace pinhole
