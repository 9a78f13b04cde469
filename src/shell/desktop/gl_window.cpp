#include "shell/desktop/gl_window.h"

#include <GLFW/glfw3.h>

#include <array>

#include <fmt/format.h>

#include "gl/context.h"
#include "gl/program.h"
#include "gl/target.h"

#ifndef GLFW_WAYLAND_APP_ID  // The library may be newer than the header that the program was built with.
#define GLFW_WAYLAND_APP_ID 0x00026001
#endif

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

constexpr std::array kAttempts{
    Attempt{.name = "OpenGL ES 3.0", .es = true, .creation = GLFW_NATIVE_CONTEXT_API},
    Attempt{.name = "OpenGL ES 3.0 through EGL", .es = true, .creation = GLFW_EGL_CONTEXT_API},
    Attempt{.name = "OpenGL 3.3", .es = false, .creation = GLFW_NATIVE_CONTEXT_API}};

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
  for (const int name : {GLFW_X11_CLASS_NAME, GLFW_X11_INSTANCE_NAME, GLFW_WAYLAND_APP_ID}) {
    glfwWindowHintString(name, "pinhole");  // As in pinhole.desktop, which gives the window its icon.
  }
}

/// Some desktop drivers make an ES context that they cannot draw with. Throws gl::Error for such a context.
void checkEsContext() {
  const gl::Program program("#version 300 es\nin vec4 position; void main() { gl_Position = position; }",
                            "#version 300 es\nout mediump vec4 color; void main() { color = vec4(1); }");
  const gl::Target target({.depthBits = 24});
}

/// Throws gl::Error, with the reason.
GLFWwindow* createWindow(glm::ivec2 size, const Attempt& attempt) {
  hint(attempt);
  GLFWwindow* window = glfwCreateWindow(size.x, size.y, "Pinhole", nullptr, nullptr);
  if (window == nullptr) throw gl::Error(lastError());
  try {
    glfwMakeContextCurrent(window);
    gl::load(glfwGetProcAddress);
    if (attempt.es) checkEsContext();
  } catch (const gl::Error&) {
    glfwDestroyWindow(window);
    throw;
  }
  return window;
}

}  // namespace

GlWindow::GlWindow(glm::ivec2 size, bool coreOnly) {
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
  if (glfwInit() == GLFW_FALSE) {
    throw gl::Error(fmt::format("there is no display to open a window on ({})", lastError()));
  }
  std::string reasons;
  for (const Attempt& attempt : kAttempts) {
    if (coreOnly && attempt.es) continue;
    try {
      window_ = createWindow(size, attempt);
      return;
    } catch (const gl::Error& error) {
      reasons += fmt::format("\n  {}: {}", attempt.name, error.what());
    }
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
