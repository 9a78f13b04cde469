#pragma once

#include "ui/events.h"

namespace pinhole {

/// From GLFW's key and scan code. Letters follow the keyboard's layout where that is a Latin one.
ui::Key keyFromGlfw(int key, int scancode);

ui::Modifiers modifiersFromGlfw(int mods);

}  // namespace pinhole
