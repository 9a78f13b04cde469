#pragma once

#include "pipeline/draw_list.h"

// The CPU's copy of shaders/lighting.glsl.

namespace pinhole {

struct LightTerms {
  Vec3 toLight{0};    ///< L
  Vec3 reflected{0};  ///< R
  double nDotL = 0;
  double rDotV = 0;
  Vec3 diffuse{0};
  Vec3 specular{0};
};

/// The lighting equation at one point, term by term, before texture and clamping.
struct Lighting {
  Vec3 position{0};
  Vec3 normal{0};    ///< N
  Vec3 toViewer{0};  ///< V
  std::vector<LightTerms> lights;
  Vec3 ambient{0};
  Vec3 diffuse{0};  ///< Summed over the lights, as is `specular`.
  Vec3 specular{0};
};

/// `normal` is a unit vector in world space.
Lighting lightAt(const DrawList& list, const ResolvedMaterial& material, const Vec3& position, const Vec3& normal);

}  // namespace pinhole
