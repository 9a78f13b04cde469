#include "app/glyph_font.h"

#include <algorithm>
#include <map>

namespace pinhole {

namespace {

/// Appends big-endian words of two bytes.
void put(std::string& bytes, std::initializer_list<int> words) {
  for (const int word : words) bytes.append({static_cast<char>(word >> 8), static_cast<char>(word)});
}

void putLongs(std::string& bytes, std::initializer_list<std::size_t> longs) {
  for (const std::size_t value : longs) put(bytes, {static_cast<int>(value >> 16), static_cast<int>(value & 0xffff)});
}

/// In font units, with y up from the baseline.
struct Block {
  int left;
  int right;
  int top;
  int bottom;
};

/// Each run of covered pixels, joined with the like runs below it.
std::vector<Block> blocksOf(const GlyphImage& glyph) {
  const auto covered = [&](int x, int row) {
    const int index = row * kGlyphEm + x;
    return x < kGlyphEm && index < std::ssize(glyph.coverage) && glyph.coverage[index] >= 128;
  };
  std::vector<Block> blocks;
  for (int row = 0; row < kGlyphRows; ++row) {
    const int top = kGlyphBaseline - row;
    for (int x = 0; x < kGlyphEm; ++x) {
      const int left = x;
      while (covered(x, row)) ++x;
      if (x == left) continue;
      const auto isAbove = [&](const Block& b) { return b.left == left && b.right == x && b.bottom == top; };
      if (const auto above = std::ranges::find_if(blocks, isAbove); above != blocks.end()) {
        --above->bottom;
      } else {
        blocks.push_back({.left = left, .right = x, .top = top, .bottom = top - 1});
      }
    }
  }
  return blocks;
}

/// An entry of the `glyf` table.
std::string outlineOf(const std::vector<Block>& blocks) {
  if (blocks.empty()) return {};
  const auto count = static_cast<int>(blocks.size());
  std::string bytes;
  put(bytes, {count, 0, std::ranges::min(blocks, {}, &Block::bottom).bottom,
              std::ranges::max(blocks, {}, &Block::right).right, blocks.front().top});
  for (int i = 1; i <= count; ++i) put(bytes, {4 * i - 1});  // Each contour's last point.
  put(bytes, {0});                                           // No instructions.
  bytes.append(4 * blocks.size(), '\1');                     // Every point is on the curve.
  std::string ys;
  Block last{};
  for (const Block& b : blocks) {  // Clockwise from the bottom left, each point relative to the one before.
    put(bytes, {b.left - last.right, 0, b.right - b.left, 0});
    put(ys, {b.bottom - last.bottom, b.top - b.bottom, 0, b.bottom - b.top});
    last = b;
  }
  return bytes + ys;
}

}  // namespace

std::string fontOf(std::span<const GlyphImage> glyphs) {
  std::map<char32_t, const GlyphImage*> sorted;
  for (const GlyphImage& glyph : glyphs) sorted[glyph.character] = &glyph;
  const int count = static_cast<int>(sorted.size()) + 1;  // Glyph 0 is the missing one.
  constexpr int kDescent = kGlyphBaseline - kGlyphRows;

  std::map<std::string, std::string> tables;
  put(tables["head"], {1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, kGlyphEm, 0, 0, 0, 0, 0, 0, 0, 0});
  put(tables["head"], {0, kDescent, kGlyphEm, kGlyphBaseline, 0, 8, 2, 1, 0});
  put(tables["hhea"], {1, 0, kGlyphBaseline, kDescent, 0, kGlyphEm, 0, 0, kGlyphEm, 1, 0, 0, 0, 0, 0, 0, 0, count});
  put(tables["maxp"], {0, 0x5000, count});
  put(tables["cmap"], {0, 1, 3, 10, 0, 12, 12, 0});  // One subtable, of ranges of Unicode.
  putLongs(tables["cmap"], {16 + 12 * sorted.size(), 0, sorted.size()});
  put(tables["hmtx"], {0, 0});
  putLongs(tables["loca"], {0, 0});
  std::size_t index = 0;
  for (const auto& [character, glyph] : sorted) {
    putLongs(tables["cmap"], {character, character, ++index});
    put(tables["hmtx"], {static_cast<int>(glyph->advance), 0});
    putLongs(tables["loca"], {(tables["glyf"] += outlineOf(blocksOf(*glyph))).size()});
  }

  std::string font;
  std::string body;
  put(font, {1, 0, static_cast<int>(tables.size()), 64, 2, 48});
  for (const auto& [tag, bytes] : tables) {
    putLongs(font += tag, {0, 12 + 16 * tables.size() + body.size(), bytes.size()});
    body.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
  }
  return font + body;
}

}  // namespace pinhole
