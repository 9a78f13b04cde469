#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "geometry/image.h"

// The built-in images by name, and the noise that some are made with.

namespace pinhole {

std::span<const std::string_view> patternNames();

/// Nothing for an unknown name.
std::optional<Image> makePattern(std::string_view name);

/// Smooth noise from 0 to 1, with about one feature to a unit. It repeats after `period` units, a power of two.
float valueNoise(float x, float y, int period);

}  // namespace pinhole
