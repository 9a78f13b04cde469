#include "shell/desktop/gl_window.h"

#include <GLFW/glfw3.h>

#include <array>

#include <fmt/format.h>

#include "gl/context.h"

namespace pinhole {

namespace {

std::string lastError() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no reason given";
}

struct Attempt {
  const char* name;
  bool es;
  int creation;
};

void hint(const Attempt& attempt) {
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_CLIENT_API, attempt.es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
  glfwWindowHint(GLFW_CONTEXT_CREATION_API, attempt.creation);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, attempt.es ? 0 : 3);
  if (!attempt.es) {
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  }
  // The views have depth buffers of their own.
  for (const int buffer : {GLFW_DEPTH_BITS, GLFW_STENCIL_BITS, GLFW_ALPHA_BITS}) glfwWindowHint(buffer, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // Full screen stays up when another screen is clicked.
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "pinhole");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "pinhole");
}

}  // namespace

GlWindow::GlWindow(glm::ivec2 size, bool coreOnly) {
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
  if (glfwInit() == GLFW_FALSE) {
    throw gl::Error(fmt::format("there is no display to open a window on ({})", lastError()));
  }
  std::string reasons;
  for (const Attempt& attempt : std::array<Attempt, 3>{{{"OpenGL ES 3.0", true, GLFW_NATIVE_CONTEXT_API},
                                                        {"OpenGL ES 3.0 through EGL", true, GLFW_EGL_CONTEXT_API},
                                                        {"OpenGL 3.3", false, GLFW_NATIVE_CONTEXT_API}}}) {
    if (coreOnly && attempt.es) continue;
    hint(attempt);
    window_ = glfwCreateWindow(size.x, size.y, "Pinhole", nullptr, nullptr);
    if (window_ != nullptr) {
      glfwMakeContextCurrent(window_);
      gl::load(glfwGetProcAddress);
      return;
    }
    reasons += fmt::format("\n  {}: {}", attempt.name, lastError());
  }
  glfwTerminate();
  throw gl::Error(
      "the graphics driver offers neither OpenGL ES 3.0 nor OpenGL 3.3. Install or update it; on Debian and Ubuntu "
      "the package libgl1-mesa-dri works on any machine." +
      reasons);
}

GlWindow::~GlWindow() {
  glfwTerminate();
}

}  // namespace pinhole
