#include "shell/desktop/keys.h"

#include <GLFW/glfw3.h>

namespace pinhole {

using ui::Key;

Key keyFromGlfw(int key, int scancode) {
  switch (key) {
    case GLFW_KEY_SPACE: return Key::space;
    case GLFW_KEY_TAB: return Key::tab;
    case GLFW_KEY_LEFT: return Key::left;
    case GLFW_KEY_RIGHT: return Key::right;
    case GLFW_KEY_UP: return Key::up;
    case GLFW_KEY_DOWN: return Key::down;
    case GLFW_KEY_PAGE_UP: return Key::pageUp;
    case GLFW_KEY_PAGE_DOWN: return Key::pageDown;
    case GLFW_KEY_HOME: return Key::home;
    case GLFW_KEY_END: return Key::end;
    case GLFW_KEY_DELETE: return Key::erase;
    case GLFW_KEY_BACKSPACE: return Key::backspace;
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: return Key::enter;
    case GLFW_KEY_ESCAPE: return Key::escape;
    case GLFW_KEY_F1: return Key::f1;
    case GLFW_KEY_F2: return Key::f2;
    case GLFW_KEY_F5: return Key::f5;
    case GLFW_KEY_F11: return Key::f11;
    case GLFW_KEY_KP_ADD: return ui::keyOf('+');
    case GLFW_KEY_KP_SUBTRACT: return ui::keyOf('-');
    default: break;
  }
  const char* name = key >= GLFW_KEY_0 && key <= GLFW_KEY_9 ? nullptr : glfwGetKeyName(key, scancode);
  if (name != nullptr && name[0] != 0 && name[1] == 0) return ui::keyOf(static_cast<char>(name[0] & 0x7f));
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return static_cast<Key>(key - GLFW_KEY_A + 'a');
  return key > 0 && key < 128 ? static_cast<Key>(key) : Key::none;
}

ui::Modifiers modifiersFromGlfw(int mods) {
#ifdef __APPLE__
  constexpr int kControl = GLFW_MOD_SUPER;
#else
  constexpr int kControl = GLFW_MOD_CONTROL;
#endif
  return {.control = (mods & kControl) != 0, .shift = (mods & GLFW_MOD_SHIFT) != 0, .alt = (mods & GLFW_MOD_ALT) != 0};
}

}  // namespace pinhole
