#include "gl/context.h"

#include <glad/gles2.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace pinhole::gl {

namespace {

constexpr GLenum kProgramPointSize = 0x8642;  // Always on in ES; a switch on the desktop.

std::string_view text(GLenum name) {
  const GLubyte* value = glGetString(name);
  return value != nullptr ? reinterpret_cast<const char*>(value) : "";
}

int limit(GLenum name) {
  std::array<GLint, 2> values{};
  glGetIntegerv(name, values.data());
  return values[0];
}

/// Asked once for each context, since in a browser each query is a round trip to another process.
struct {
  bool es = true;
  bool swiftShader = false;
  int largestTexture = 0;
  int largestTarget = 0;
} driver;

}  // namespace

void load(Function (*find)(const char* name)) {
  if (GLAD_VERSION_MAJOR(gladLoadGLES2(find)) < 3) throw Error("the graphics driver offers less than OpenGL ES 3.0");
  driver.es = text(GL_VERSION).starts_with("OpenGL ES");
  driver.swiftShader = text(GL_RENDERER).find("SwiftShader") != std::string_view::npos;
  driver.largestTexture = limit(GL_MAX_TEXTURE_SIZE);
  driver.largestTarget =
      std::min({driver.largestTexture, limit(GL_MAX_RENDERBUFFER_SIZE), limit(GL_MAX_VIEWPORT_DIMS)});
  if (!isEs()) glEnable(kProgramPointSize);
  glDisable(GL_DITHER);  // A pixel is to be what the equation says.
}

bool isEs() {
  return driver.es;
}

std::string rendererName() {
  return std::string(text(GL_RENDERER)) + ", " + std::string(text(GL_VERSION));
}

bool isSoftware() {
  constexpr std::array<std::string_view, 5> kNames{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
  return std::ranges::any_of(kNames, [](auto name) { return text(GL_RENDERER).find(name) != std::string_view::npos; });
}

bool hasStandardSamples() {
  return text(GL_RENDERER).starts_with("llvmpipe") || driver.swiftShader;
}

bool blitsSlowly() {
  return driver.swiftShader;
}

double subpixel() {
  return 1.0 / (1 << std::clamp(limit(GL_SUBPIXEL_BITS), 4, 8));
}

int largestTexture() {
  return driver.largestTexture;
}

int largestTarget() {
  return driver.largestTarget;
}

unsigned takeError() {
  const GLenum first = glGetError();
  for (int i = 0; first != GL_NO_ERROR && i < 16 && glGetError() != GL_NO_ERROR; ++i) {
  }
  return first;
}

void finish() {
  glFinish();
}

}  // namespace pinhole::gl
