#pragma once

#include <vector>

#include "ui/events.h"

// From the numbers in Android's MotionEvent and KeyEvent to the interface's events.

namespace pinhole::android {

struct Finger {
  int id = 0;
  Vec2 at{0};
};

/// `action` is what MotionEvent.getAction returns, with the index of the finger that it applies to.
std::vector<ui::Event> touchEvents(int action, const std::vector<Finger>& fingers);

/// `character` is what KeyEvent.getUnicodeChar returns.
std::vector<ui::Event> keyEvents(int code, bool down, int repeats, int metaState, int character);

}  // namespace pinhole::android
