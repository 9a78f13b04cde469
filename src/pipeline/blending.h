#pragma once

#include "pipeline/draw_list.h"

// The CPU's copy of the blend equation.

namespace pinhole {

/// One fragment's way into a pixel: source × its factor + destination × its factor.
struct BlendStep {
  Blending blending;
  Vec4 source{0};  ///< As the shader writes it.
  Vec3 sourceFactor{1};
  Vec3 destination{0};
  Vec3 destinationFactor{0};

  Vec3 sum() const { return Vec3(source) * sourceFactor + destination * destinationFactor; }
  /// The colour buffer holds nothing above 1.
  Vec3 result() const { return glm::min(sum(), 1.0); }
  /// Whether the result is the same over any destination.
  bool replaces() const;
};

/// The destination's alpha is 1, as it is over any opaque background.
BlendStep blend(const Blending& blending, const Vec4& source, const Vec3& destination);

/// The scene's factors. Throws BadValue for a pair that WebGL forbids.
Blending blendingOf(const Blend& settings);

}  // namespace pinhole
