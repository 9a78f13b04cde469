#pragma once

#include <cstdint>
#include <vector>

// Images as values, their mipmaps, and the built-in textures.

namespace pinhole {

/// 8-bit RGBA with straight alpha. Row 0 is the bottom one, as GL has it.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;

  const std::uint8_t* pixel(int x, int y) const { return &rgba[(static_cast<std::size_t>(y) * width + x) * 4]; }
};

/// The next mipmap level: half the size, rounded down and at least 1. Each texel is the bilinear sample at its
/// centre, which for even sizes is the mean of four.
Image halved(const Image& image);

/// Every level after the image itself, down to one texel.
std::vector<Image> mipmapsOf(const Image& image);

/// Eight by eight light and dark squares.
Image checkerImage();

/// Eight by eight coloured cells labelled A1 (bottom left) to H8, so that mirroring and rotation show.
Image labelledGridImage();

}  // namespace pinhole
