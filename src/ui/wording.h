#pragma once

#include <string>

#include "scene/scene.h"

// Keys as the panel names them, for people who have never seen a scene file.

namespace pinhole::ui {

/// What a control's label alone does not say: whose it is. Empty for a key that belongs to no object or light.
std::string ownerOf(const Scene& scene, std::string_view key);

/// A message with each dotted key replaced by its control's label: "Scale (teapot)" for `objects.0.scale`.
std::string withLabels(const Scene& scene, std::string_view message);

}  // namespace pinhole::ui
