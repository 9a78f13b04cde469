#pragma once

#include <glad/gles2.h>

namespace pinhole::gl {

enum class Blend { off, over, add };

/// The rasterizer's and the output merger's settings, given whole to each draw.
struct State {
  GLenum cull = GL_NONE;  ///< Or GL_BACK or GL_FRONT.
  GLenum frontFace = GL_CCW;
  GLenum depthTest = GL_NONE;  ///< Or the comparison.
  bool depthWrite = true;
  bool pullForward = false;  ///< A polygon offset, for what lies on another surface.
  bool onlyOnce = false;     ///< The stencil lets one fragment through on each pixel.
  Blend blend = Blend::off;
};

void apply(const State& state);

}  // namespace pinhole::gl
