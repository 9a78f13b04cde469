#pragma once

#include "geometry/model.h"
#include "scene/scene.h"

// The CPU's copy of texture filtering.

namespace pinhole {

/// A texel that the filter reads.
struct Tap {
  Vec2 texel{0};  ///< Its column and row, before wrapping.
  Vec4 color{0};
  double weight = 1;  ///< Within its level.
};

/// What the filter makes of one mipmap level.
struct LevelSample {
  std::size_t level = 0;
  std::vector<Tap> taps;  ///< The nearest texel, or four from the bottom left, row by row.
  Vec4 color{0};
  double weight = 1;
};

struct Sample {
  Vec4 color{0};
  glm::ivec2 texel{0};  ///< The one that the coordinate falls in, after wrapping.
  /// The sides of the pixel's footprint, in texels of level 0.
  Vec2 dx{0};
  Vec2 dy{0};
  double level = 0;                 ///< The mipmap level, before it is rounded or blended.
  std::vector<LevelSample> levels;  ///< One, or the finer and the coarser of two.

  double longerSide() const { return std::max(glm::length(dx), glm::length(dy)); }
};

/// What `texture()` gives by the ES 3.0 specification. `dx` and `dy` are the steps in uv to the neighbouring pixels.
Sample sampleTexture(const Texture& texture, const Sampler& sampler, Auto<double> fixedLevel, const Vec2& uv,
                     const Vec2& dx, const Vec2& dy);

}  // namespace pinhole
