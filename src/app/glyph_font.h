#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

// A font made from pictures of characters, for a shell that can draw with the system's fonts but cannot read them.

namespace pinhole {

constexpr int kGlyphEm = 128;  ///< The type size and the picture's width, in pixels.
constexpr int kGlyphRows = 160;
constexpr int kGlyphBaseline = 120;  ///< The number of rows above the baseline.

struct GlyphImage {
  char32_t character = 0;
  double advance = 0;
  std::vector<std::uint8_t> coverage;  ///< Top row first. Pixels that it lacks are clear.
};

/// A TrueType file whose outlines enclose the pixels that are at least half covered.
std::string fontOf(std::span<const GlyphImage> glyphs);

}  // namespace pinhole
