#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/vectors.h"

// The sRGB curve, for colours that no shader sees.

namespace pinhole {

inline Vec3 encodeSrgb(Vec3 color) {
  for (int i = 0; i < 3; ++i) {
    const double x = std::clamp(color[i], 0.0, 1.0);
    color[i] = x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
  }
  return color;
}

}  // namespace pinhole
