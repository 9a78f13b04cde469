#pragma once

#include "pipeline/assets.h"
#include "scene/scene.h"

// Placing the camera so that the objects fill its view.

namespace pinhole {

/// Gives an `auto` EYE and AT the values that fit the objects at the given aspect.
void pinCamera(Scene& scene, Assets& assets, double aspect);

/// Moves EYE and AT so that all objects show, keeping the view direction.
void fitCamera(Scene& scene, Assets& assets, double aspect);

}  // namespace pinhole
