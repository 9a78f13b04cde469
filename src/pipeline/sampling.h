#pragma once

#include "geometry/model.h"
#include "scene/scene.h"

// The CPU's copy of texture filtering.

namespace pinhole {

struct Sample {
  Vec4 color{1};
  glm::ivec2 texel{0};  ///< The one that the coordinate falls in, after wrapping.
  double level = 0;     ///< The mipmap level, before it is rounded or blended.
};

/// What `texture()` gives by the ES 3.0 specification. `dx` and `dy` are the steps in uv to the neighbouring pixels.
Sample sampleTexture(const Texture& texture, const Texturing& settings, const Vec2& uv, const Vec2& dx, const Vec2& dy);

}  // namespace pinhole
