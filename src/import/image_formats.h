#pragma once

#include <string>
#include <string_view>

#include "geometry/model.h"

// Decodes PNG, JPEG, WebP, TGA and BMP.

namespace pinhole {

/// From the header alone. Throws InputError if that is no image's, or the size is past the limits.
glm::ivec2 imageSizeOf(std::string_view bytes, const std::string& name);

/// The image, halved until no side is longer than `longestSide`. Throws InputError.
Texture decodeTexture(std::string_view bytes, const std::string& name, int longestSide);

}  // namespace pinhole
