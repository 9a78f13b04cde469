#pragma once

#include <string>
#include <string_view>

#include "geometry/image.h"
#include "geometry/vectors.h"

// Pieces that HTML and SVG have in common.

namespace pinhole {

/// Text that stays text in an element or an attribute. What XML cannot hold, such as a control character or a byte that
/// is not UTF-8, becomes U+FFFD.
std::string escaped(std::string_view text);

/// `#rrggbb`
std::string hexOf(const Vec3& color);

/// A `data:` address that holds the image as a PNG.
std::string dataAddressOf(const Image& image, bool alpha);

}  // namespace pinhole
