#include <glad/egl.h>

#include <array>

#include "gl/context.h"

namespace pinhole::gl {

SurfacelessContext::SurfacelessContext(bool core) {
  if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0) throw Error("the EGL library is not installed");
  if (eglGetPlatformDisplayEXT == nullptr) throw Error("this EGL cannot work without a display");
  std::array<EGLDeviceEXT, 8> devices{};
  EGLint count = 0;
  // A vendor's own driver is reached through its device. Mesa's are too, but for the software one in older releases.
  if (eglQueryDevicesEXT != nullptr) eglQueryDevicesEXT(devices.size(), devices.data(), &count);
  for (const bool wantCore : {core, true}) {
    for (int i = 0; count > 1 && i < count; ++i) {
      if (tryDisplay(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr), wantCore)) return;
    }
    if (tryDisplay(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr), wantCore)) return;
    if (count == 1 && tryDisplay(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[0], nullptr), wantCore))
      return;
  }
  throw Error("EGL offers neither OpenGL ES 3.0 nor OpenGL 3.3 without a display");
}

bool SurfacelessContext::tryDisplay(void* display, bool core) {
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  gladLoaderLoadEGL(display);
  const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                     core ? EGL_OPENGL_BIT : EGL_OPENGL_ES3_BIT, EGL_NONE};
  const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, core ? 3 : 0, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint found = 0;
  if (eglBindAPI(core ? EGL_OPENGL_API : EGL_OPENGL_ES_API) == EGL_FALSE ||
      eglChooseConfig(display, wanted.data(), &config, 1, &found) == EGL_FALSE || found == 0) {
    return false;
  }
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
  if (context == EGL_NO_CONTEXT) return false;
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
    eglDestroyContext(display, context);
    return false;
  }
  display_ = display;
  context_ = context;
  load(eglGetProcAddress);
  return true;
}

SurfacelessContext::~SurfacelessContext() {
  if (eglGetCurrentContext() == context_) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

}  // namespace pinhole::gl
