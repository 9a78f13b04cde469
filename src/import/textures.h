#pragma once

#include "geometry/model.h"

// Combines a colour map with an alpha map.

namespace pinhole {

/// `color`, or white if it is null, with its alpha from `mask`: the mask's own alpha if it has any, else its
/// brightness.
Texture applyAlphaMap(const Texture* color, const Texture& mask);

}  // namespace pinhole
