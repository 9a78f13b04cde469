#include "geometry/image.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace pinhole {
namespace {

using Color = std::array<int, 3>;

constexpr int kCell = 64;

/// Eight by eight cells, coloured by `paint(column, row, x, y)` with x and y counted within the cell.
template <typename Paint>
Image board(Paint paint) {
  Image image{8 * kCell, 8 * kCell};
  image.rgba.reserve(4 * static_cast<std::size_t>(image.width) * image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      for (const int channel : paint(x / kCell, y / kCell, x % kCell, y % kCell)) image.rgba.push_back(channel);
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

}  // namespace

Image halved(const Image& image) {
  Image half{std::max(1, image.width / 2), std::max(1, image.height / 2)};
  half.rgba.resize(4 * static_cast<std::size_t>(half.width) * half.height);
  std::uint8_t* out = half.rgba.data();
  for (int y = 0; y < half.height; ++y) {
    const std::uint8_t* lower = image.pixel(0, 2 * y);
    const std::uint8_t* upper = image.pixel(0, std::min(2 * y + 1, image.height - 1));
    const int step = image.width > 1 ? 4 : 0;
    for (int x = 0; x < half.width; ++x) {
      for (int i = 8 * x; i < 8 * x + 4; ++i)
        *out++ = (lower[i] + lower[i + step] + upper[i] + upper[i + step] + 2) / 4;
    }
  }
  return half;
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
