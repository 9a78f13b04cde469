#pragma once

#include "ui/panel_context.h"

// The fragment stage's sections on lights, colour, maps, shadows and the sky.

namespace pinhole::ui {

void lightsSection(const PanelContext& c);

/// `material` is the prefix of the picked object's material keys.
void techniqueSections(const PanelContext& c, const std::string& material);

}  // namespace pinhole::ui
