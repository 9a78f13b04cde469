#pragma once

#include "geometry/vectors.h"

namespace pinhole::ui {

/// A key that types a character is that character, with letters in lower case.
enum class Key : int {
  none = 0,
  space = ' ',
  tab = 128,
  left,
  right,
  up,
  down,
  pageUp,
  pageDown,
  home,
  end,
  erase,
  backspace,
  enter,
  escape,
  f1,
  f2,
  f5,
  f11,
  count
};

constexpr Key keyOf(char character) {
  return static_cast<Key>(character);
}

struct Modifiers {
  bool control = false;  ///< Command, on a Mac.
  bool shift = false;
  bool alt = false;
};

/// Input as a shell hands it over. Positions are framebuffer pixels from the top left.
struct Event {
  enum class Type {
    pointerMove,
    pointerDown,
    pointerUp,
    wheel,
    keyDown,
    keyUp,
    text,
    touchDown,
    touchMove,
    touchUp,
    touchCancel,
    focusLost
  };

  Type type = Type::pointerMove;
  Vec2 at{0};  ///< For the wheel, its turn in notches.
  int id = 0;  ///< The button (0 left, 1 right, 2 middle), the finger, or the typed code point.
  Key key = Key::none;
  Modifiers modifiers;
};

}  // namespace pinhole::ui
