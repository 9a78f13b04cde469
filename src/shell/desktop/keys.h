#pragma once

#include "ui/events.h"

// From GLFW's keys and modifiers to the interface's.

namespace pinhole {

/// From GLFW's key and scan code. Letters follow the keyboard's layout where that is a Latin one.
ui::Key keyFromGlfw(int key, int scancode);

ui::Modifiers modifiersFromGlfw(int mods);

}  // namespace pinhole
