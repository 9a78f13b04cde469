#pragma once

#include "geometry/model.h"

// A texture whose mipmap levels each have a colour, so that the picture shows which are read.

namespace pinhole {

constexpr std::size_t kLevelTints = 6;

/// Level 0 is white, and the others go round that many colours.
Vec3 tintOfLevel(std::size_t level);

}  // namespace pinhole
