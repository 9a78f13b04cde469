#include "import/textures.h"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>

#include "import/import.h"
#include "import/limits.h"
#include "platform/errors.h"

namespace pinhole {
namespace {

/// How the image's alpha has to be drawn. An alpha of 0 throughout is padding, as in many BMP and TGA files: it is made
/// opaque.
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

}  // namespace

Texture loadTexture(const Files& files, const std::string& name) {
  const std::string bytes = files.read(name, kMaxImageBytes);
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  if (!stbi_info_from_memory(data, size, &width, &height, &channels) || width <= 0 || height == 0) {
    throw InputError(name, 0, "this is not a PNG, JPEG, TGA or BMP image of a size that can be read");
  }
  const std::int64_t rows = std::abs(std::int64_t{height});  // A BMP stored top down has a negative height.
  if (width > kMaxImageSide || rows > kMaxImageSide || width * rows > kMaxImagePixels) {
    throw InputError(name, 0,
                     fmt::format("the image has {} × {} pixels, and the limit is {} a side and {} in all", width, rows,
                                 kMaxImageSide, kMaxImagePixels));
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, size, &width, &height, &channels, 4), stbi_image_free);
  if (!pixels) throw InputError(name, 0, "the image is damaged or cut short");

  Image image{width, height};
  const std::size_t stride = 4 * static_cast<std::size_t>(width);
  std::vector<std::uint8_t>& rgba = image.rgba;
  rgba.reserve(stride * height);
  for (int y = height; y-- > 0;) rgba.insert(rgba.end(), pixels.get() + y * stride, pixels.get() + (y + 1) * stride);
  const bool mayBeClear = channels % 2 == 0 || bytes.starts_with("\x89PNG");  // A PNG may name one colour as clear.
  const Transparency transparency = mayBeClear ? classifyAlpha(image) : Transparency::none;
  return {name, std::move(image), transparency};
}

Texture applyAlphaMap(const Texture* color, const Texture& mask) {
  const Image white{1, 1, {255, 255, 255, 255}};
  const Image& rgb = color ? color->image : white;
  const Image& larger = rgb.rgba.size() >= mask.image.rgba.size() ? rgb : mask.image;
  Image both = larger;
  std::uint8_t* out = both.rgba.data();
  for (int y = 0; y < larger.height; ++y) {
    for (int x = 0; x < larger.width; ++x) {
      const auto nearest = [&](const Image& image) {
        return image.pixel(x * image.width / larger.width, y * image.height / larger.height);
      };
      const std::uint8_t* texel = nearest(mask.image);
      out = std::copy_n(nearest(rgb), 3, out);
      *out++ = mask.transparency == Transparency::none ? (texel[0] + texel[1] + texel[2]) / 3 : texel[3];
    }
  }
  const Transparency transparency = classifyAlpha(both);
  return {color ? color->file : mask.file, std::move(both), transparency};
}

}  // namespace pinhole
