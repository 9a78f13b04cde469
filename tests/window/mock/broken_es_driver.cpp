// Preloaded into the program, this stands for a driver that makes ES contexts but cannot compile ES shaders.

#include <GLFW/glfw3.h>
#include <dlfcn.h>

#include <string_view>

namespace {

void refuseToCompile(unsigned /*shader*/) {}

}  // namespace

extern "C" GLFWglproc glfwGetProcAddress(const char* procname) {
  const bool es = glfwGetWindowAttrib(glfwGetCurrentContext(), GLFW_CLIENT_API) == GLFW_OPENGL_ES_API;
  if (es && std::string_view(procname) == "glCompileShader") return reinterpret_cast<GLFWglproc>(refuseToCompile);
  return reinterpret_cast<decltype(&glfwGetProcAddress)>(dlsym(RTLD_NEXT, "glfwGetProcAddress"))(procname);
}
