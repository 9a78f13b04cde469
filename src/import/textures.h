#pragma once

#include <span>

#include "geometry/model.h"

// Makes the textures that are drawn from the images that a material names.

namespace pinhole {

using TexturePointer = std::shared_ptr<const Texture>;

/// Clear and black.
Image blankImage(glm::ivec2 size);

/// The image's texel at the place of texel (x, y) of an image of another size.
inline const std::uint8_t* nearestTexel(const Image& image, int x, int y, glm::ivec2 size) {
  return image.pixel(x * image.width / size.x, y * image.height / size.y);
}

/// How the image's alpha has to be drawn. An alpha of 0 throughout is padding, as in many BMP and TGA files: it is made
/// opaque.
Transparency classifyAlpha(Image& image);

/// `color`, or white if it is null, with its alpha from `mask`: the mask's own alpha if it has any, else its
/// brightness.
Texture applyAlphaMap(const Texture* color, const Texture& mask);

/// Whether the texels, on average, point along +z as those of a normal map in tangent space do.
bool looksLikeNormalMap(const Image& image);

/// The normal map of a repeating height field, in which white stands a hundredth of the image's width above black.
Texture normalMapOf(const Texture& heights);

/// One texture of `columns` tiles to a row, from the bottom left. A tile that is null is grey; at least one is not.
Texture joinTiles(std::span<const TexturePointer> tiles, int columns);

}  // namespace pinhole
