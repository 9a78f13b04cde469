#include "geometry/image.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

namespace pinhole {
namespace {

using Color = std::array<int, 3>;

constexpr int kCell = 64;

/// Eight by eight cells, coloured by `colorAt(column, row, x, y)` with x and y counted within the cell.
template <typename ColorAt>
Image board(ColorAt colorAt) {
  Image image{8 * kCell, 8 * kCell};
  image.rgba.reserve(4 * static_cast<std::size_t>(image.width) * image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      for (const int channel : colorAt(x / kCell, y / kCell, x % kCell, y % kCell)) image.rgba.push_back(channel);
      image.rgba.push_back(255);
    }
  }
  return image;
}

/// A to H and 1 to 8, five dots wide and each followed by a blank column.
constexpr std::array<std::string_view, 7> kGlyphs{
    " ###  ####   ###  ####  ##### #####  ###  #   #   #    ###   ###     #  #####  ###  #####  ###  ",
    "#   # #   # #   # #   # #     #     #   # #   #  ##   #   # #   #   ##  #     #         # #   # ",
    "#   # #   # #     #   # #     #     #     #   #   #       #     #  # #  ####  #        #  #   # ",
    "##### ####  #     #   # ####  ####  # ### #####   #      #    ##  #  #      # ####    #    ###  ",
    "#   # #   # #     #   # #     #     #   # #   #   #     #       # #####     # #   #  #    #   # ",
    "#   # #   # #   # #   # #     #     #   # #   #   #    #    #   #    #  #   # #   #  #    #   # ",
    "#   # ####   ###  ####  ##### #      ###  #   #  ###  #####  ###     #   ###   ###   #     ###  "};

bool inLabel(int column, int row, int x, int y) {
  constexpr int kDot = 4, kLeft = 10, kBottom = 18;
  if (x < kLeft || x >= kLeft + 12 * kDot || y < kBottom || y >= kBottom + 7 * kDot) return false;
  const int dot = (x - kLeft) / kDot;
  const int glyph = dot < 6 ? column : 8 + row;
  return kGlyphs[6 - (y - kBottom) / kDot][6 * glyph + dot % 6] == '#';
}

/// The two texels on either side of a smaller image's texel, along one axis.
struct Tap {
  int first;
  int second;
  std::uint16_t share;  ///< Of the second, in sixteenths.

  std::uint16_t operator()(std::uint16_t a, std::uint16_t b) const { return a * (16 - share) + b * share; }
};

std::vector<Tap> tapsOf(int size, int smaller) {
  std::vector<Tap> taps;
  for (int i = 0; i < smaller; ++i) {
    const auto sixteenths = static_cast<int>(std::lround(16 * ((i + 0.5) * size / smaller - 0.5)));
    taps.push_back(
        {sixteenths / 16, std::min(sixteenths / 16 + 1, size - 1), static_cast<std::uint16_t>(sixteenths % 16)});
  }
  return taps;
}

}  // namespace

Image halved(const Image& image) {
  Image half{std::max(1, image.width / 2), std::max(1, image.height / 2)};
  half.rgba.resize(4 * static_cast<std::size_t>(half.width) * half.height);
  const std::vector<Tap> columns = tapsOf(image.width, half.width);
  std::vector<std::uint16_t> between(4 * static_cast<std::size_t>(image.width));
  std::uint8_t* out = half.rgba.data();
  for (const Tap& row : tapsOf(image.height, half.height)) {
    const std::uint8_t* lower = image.pixel(0, row.first);
    const std::uint8_t* upper = image.pixel(0, row.second);
    std::transform(lower, lower + between.size(), upper, between.begin(), row);
    for (const Tap& column : columns) {
      const std::uint16_t* left = &between[std::size_t{4} * column.first];
      const std::uint16_t* right = &between[std::size_t{4} * column.second];
      std::array<std::uint8_t, 4> texel{};
      for (int i = 0; i < 4; ++i) texel[i] = (column(left[i], right[i]) + 128) >> 8;
      out = std::ranges::copy(texel, out).out;
    }
  }
  return half;
}

std::vector<Image> mipmapsOf(const Image& image) {
  std::vector<Image> levels;
  for (const Image* last = &image; last->width > 1 || last->height > 1;) last = &levels.emplace_back(halved(*last));
  return levels;
}

Image checkerImage() {
  return board([](int column, int row, int, int) {
    return (column + row) % 2 ? Color{235, 235, 235} : Color{50, 50, 50};
  });
}

Image labelledGridImage() {
  static constexpr std::array<Color, 8> kHues{{{240, 110, 100},
                                               {245, 165, 80},
                                               {235, 215, 90},
                                               {140, 205, 110},
                                               {90, 200, 190},
                                               {100, 165, 240},
                                               {160, 135, 235},
                                               {230, 130, 200}}};
  return board([](int column, int row, int x, int y) {
    if (x == 0 || y == 0 || x == kCell - 1 || y == kCell - 1 || inLabel(column, row, x, y)) return Color{25, 25, 30};
    Color color = kHues[column];
    if ((column + row) % 2) {
      for (int& channel : color) channel = (channel + 255) / 2;
    }
    return color;
  });
}

}  // namespace pinhole
