#pragma once

#include <array>
#include <optional>

#include <glad/gles2.h>

namespace pinhole::gl {

// Draw state as a plain value.

/// The blend factors of the colour and of the alpha. Over a clear background, `over` leaves premultiplied colour.
struct Blend {
  GLenum source = GL_ONE;
  GLenum destination = GL_ZERO;
  GLenum sourceAlpha = GL_ONE;
  GLenum destinationAlpha = GL_ONE_MINUS_SRC_ALPHA;
  std::array<float, 4> constant{};

  static const Blend over;

  /// Gives the source that share of the result.
  static Blend mix(float share) {
    return {GL_CONSTANT_ALPHA,
            GL_ONE_MINUS_CONSTANT_ALPHA,
            GL_CONSTANT_ALPHA,
            GL_ONE_MINUS_CONSTANT_ALPHA,
            {0, 0, 0, share}};
  }
};

inline constexpr Blend Blend::over{GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA};

/// The rasterizer's and the output merger's settings, given whole to each draw.
struct State {
  GLenum cull = GL_NONE;  ///< Or GL_BACK or GL_FRONT.
  GLenum frontFace = GL_CCW;
  GLenum depthTest = GL_NONE;  ///< Or the comparison.
  bool depthWrite = true;
  bool polygonOffset = false;  ///< Pulls it forward, for what lies on another surface.
  bool oncePerPixel = false;   ///< The stencil lets one fragment through on each pixel.
  std::optional<Blend> blend;
};

void apply(const State& state);

}  // namespace pinhole::gl
