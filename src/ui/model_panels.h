#pragma once

#include "ui/panel_context.h"

// Controls for what a model's file brings: its cameras, and the alpha of its textures.

namespace pinhole::ui {

/// Lists the cameras of the picked object's model, if it has any. A click looks through one.
void modelCamerasSection(const PanelContext& c);

/// The switch `texture_alpha` of that object, if its MTL file has the alpha of a texture ignored.
void textureAlphaSwitch(const PanelContext& c, int object);

}  // namespace pinhole::ui
