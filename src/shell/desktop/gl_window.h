#pragma once

#include <glm/vec2.hpp>

// Opens a GLFW window with the best GL context that the driver can draw with.

struct GLFWwindow;

namespace pinhole {

/// GLFW, and one hidden window whose context is current and loaded.
class GlWindow {
 public:
  /// Asks for ES 3.0, natively and then through EGL, and then for a desktop core context. Throws gl::Error, saying what
  /// is missing.
  GlWindow(glm::ivec2 size, bool coreOnly);
  ~GlWindow();
  GlWindow(const GlWindow&) = delete;
  GlWindow& operator=(const GlWindow&) = delete;

  GLFWwindow* get() const { return window_; }

 private:
  GLFWwindow* window_ = nullptr;
};

}  // namespace pinhole
