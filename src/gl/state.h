#pragma once

#include <glad/gles2.h>

namespace pinhole::gl {

// Draw state as a plain value.

enum class Blend { off, over, add, mix };

/// The rasterizer's and the output merger's settings, given whole to each draw.
struct State {
  GLenum cull = GL_NONE;  ///< Or GL_BACK or GL_FRONT.
  GLenum frontFace = GL_CCW;
  GLenum depthTest = GL_NONE;  ///< Or the comparison.
  bool depthWrite = true;
  bool polygonOffset = false;  ///< Pulls it forward, for what lies on another surface.
  bool oncePerPixel = false;   ///< The stencil lets one fragment through on each pixel.
  Blend blend = Blend::off;
  float mixShare = 1;  ///< The source's share under Blend::mix.
};

void apply(const State& state);

}  // namespace pinhole::gl
