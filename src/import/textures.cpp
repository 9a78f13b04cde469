#include "import/textures.h"

#include <algorithm>

namespace pinhole {

Image blankImage(glm::ivec2 size) {
  return {size.x, size.y, std::vector<std::uint8_t>(4 * static_cast<std::size_t>(size.x) * size.y)};
}

Transparency classifyAlpha(Image& image) {
  std::vector<std::uint8_t>& rgba = image.rgba;
  std::size_t zero = 0;
  std::size_t clear = 0;
  std::size_t between = 0;
  for (std::size_t i = 3; i < rgba.size(); i += 4) {
    zero += rgba[i] == 0;
    clear += rgba[i] < 16;
    between += rgba[i] >= 16 && rgba[i] < 240;
  }
  const std::size_t texels = rgba.size() / 4;
  if (zero == texels) {
    for (std::size_t i = 3; i < rgba.size(); i += 4) rgba[i] = 255;
  } else if (clear + between > 0) {
    // The soft rim of a cut-out is a small part of what shows.
    return clear > 0 && 4 * between < texels - clear ? Transparency::cutout : Transparency::blended;
  }
  return Transparency::none;
}

Texture applyAlphaMap(const Texture* color, const Texture& mask) {
  const Image white{1, 1, {255, 255, 255, 255}};
  const Image& rgb = color ? color->image : white;
  const Image& larger = rgb.rgba.size() >= mask.image.rgba.size() ? rgb : mask.image;
  Image both = larger;
  std::uint8_t* out = both.rgba.data();
  for (int y = 0; y < larger.height; ++y) {
    for (int x = 0; x < larger.width; ++x) {
      const std::uint8_t* texel = nearestTexel(mask.image, x, y, {larger.width, larger.height});
      out = std::copy_n(nearestTexel(rgb, x, y, {larger.width, larger.height}), 3, out);
      *out++ = mask.transparency == Transparency::none ? (texel[0] + texel[1] + texel[2]) / 3 : texel[3];
    }
  }
  const Transparency transparency = classifyAlpha(both);
  return {color ? color->file : mask.file, std::move(both), transparency};
}

bool looksLikeNormalMap(const Image& image) {
  constexpr int kSamples = 32;
  Vec3 mean(0);
  for (int i = 0; i < kSamples * kSamples; ++i) {
    const std::uint8_t* texel = nearestTexel(image, i % kSamples, i / kSamples, glm::ivec2(kSamples));
    if (texel[0] + texel[1] + texel[2] > 0) mean += Vec3(texel[0], texel[1], texel[2]) - 127.5;  // Black is unused.
  }
  return mean.z > 1.5 * std::hypot(mean.x, mean.y);
}

Texture normalMapOf(const Texture& heights) {
  const Image& field = heights.image;
  const auto height = [&](int x, int y) {
    const std::uint8_t* texel = field.pixel((x + field.width) % field.width, (y + field.height) % field.height);
    return static_cast<float>(texel[0] + texel[1] + texel[2]);
  };
  const float slopePerStep = static_cast<float>(field.width) / 100 / (3 * 255) / 2;
  Image normals = blankImage({field.width, field.height});
  std::uint8_t* out = normals.rgba.data();
  for (int y = 0; y < field.height; ++y) {
    for (int x = 0; x < field.width; ++x) {
      const glm::vec2 rise(height(x + 1, y) - height(x - 1, y), height(x, y + 1) - height(x, y - 1));
      const glm::vec3 normal = glm::normalize(glm::vec3(-rise * slopePerStep, 1));
      for (int i = 0; i < 3; ++i) *out++ = static_cast<std::uint8_t>(normal[i] * 127.5F + 128);
      *out++ = 255;
    }
  }
  return {heights.file, std::move(normals)};
}

Texture joinTiles(std::span<const TexturePointer> tiles, int columns) {
  constexpr int kLongestSide = 8192;
  const glm::ivec2 grid(columns, static_cast<int>(tiles.size()) / columns);
  glm::ivec2 size(1);
  for (const TexturePointer& tile : tiles) {
    if (tile) size = glm::max(size, {tile->image.width, tile->image.height});
  }
  while (size.x * grid.x > kLongestSide || size.y * grid.y > kLongestSide) size = glm::max(size / 2, 1);
  const Image grey{1, 1, {204, 204, 204, 255}};
  Image joined = blankImage(size * grid);
  std::string file;
  for (int i = 0; i < std::ssize(tiles); ++i) {
    const Image* tile = tiles[i] ? &tiles[i]->image : &grey;
    for (std::size_t level = 1; tile->width >= 2 * size.x; ++level) tile = &tiles[i]->level(level);
    if (file.empty() && tiles[i]) file = tiles[i]->file;
    for (int y = 0; y < size.y; ++y) {
      const std::size_t first = static_cast<std::size_t>(i / columns * size.y + y) * columns + i % columns;
      std::uint8_t* out = &joined.rgba[4 * first * size.x];
      for (int x = 0; x < size.x; ++x) out = std::copy_n(nearestTexel(*tile, x, y, size), 4, out);
    }
  }
  const Transparency transparency = classifyAlpha(joined);
  return {file, std::move(joined), transparency};
}

}  // namespace pinhole
