#include "import/image_formats.h"

#include <fmt/format.h>
#include <spng.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <cstring>

#include "import/import.h"
#include "import/limits.h"
#include "import/textures.h"
#include "platform/errors.h"

namespace pinhole {
namespace {

struct Decoded {
  Image image;  ///< Empty if the file is damaged.
  bool mayBeClear = false;
};

const std::uint8_t* dataOf(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

std::uint8_t* rowOf(Image& image, int y) {
  return &image.rgba[4 * static_cast<std::size_t>(image.width) * y];
}

/// Apple's variant has another first chunk, and is left to stb_image.
bool isPng(std::string_view bytes) {
  return bytes.starts_with("\x89PNG") && bytes.size() > 16 && bytes.substr(12, 4) == "IHDR";
}

bool isWebp(std::string_view bytes) {
  return bytes.starts_with("RIFF");
}

/// With `halve`, it is halved strip by strip where it can be, so that it is never in memory at its full size.
Decoded decodePng(std::string_view bytes, glm::ivec2 size, bool halve) {
  constexpr int kStripRows = 16;
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free);
  spng_ihdr header{};
  if (!png || spng_set_crc_action(png.get(), SPNG_CRC_USE, SPNG_CRC_USE) != 0 ||
      spng_set_png_buffer(png.get(), bytes.data(), bytes.size()) != 0 || spng_get_ihdr(png.get(), &header) != 0 ||
      spng_decode_image(png.get(), nullptr, 0, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE) != 0) {
    return {};
  }
  const bool inStrips = halve && header.interlace_method == 0 && size.y % kStripRows == 0 && size.x > 1;
  Image image = blankImage(inStrips ? size / 2 : size);
  Image strip = inStrips ? blankImage({size.x, kStripRows}) : Image();
  int status = 0;
  for (spng_row_info row{}; status == 0 && (status = spng_get_row_info(png.get(), &row)) == 0;) {
    const int y = size.y - 1 - static_cast<int>(row.row_num);
    std::uint8_t* into = inStrips ? rowOf(strip, y % kStripRows) : rowOf(image, y);
    status = spng_decode_row(png.get(), into, 4 * static_cast<std::size_t>(size.x));
    if (inStrips && y % kStripRows == 0) std::ranges::copy(halved(strip).rgba, rowOf(image, y / 2));
  }
  if (status != SPNG_EOI) return {};
  spng_trns clearColor{};
  const bool hasAlpha =
      header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA || header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
  return {std::move(image), hasAlpha || spng_get_trns(png.get(), &clearColor) == 0};
}

Decoded decodeWebp(std::string_view bytes, glm::ivec2 size) {
  WebPDecoderConfig config;
  if (!WebPInitDecoderConfig(&config)) return {};
  Image image = blankImage(size);
  config.options.flip = 1;
  config.output.colorspace = MODE_RGBA;
  config.output.is_external_memory = 1;
  config.output.u.RGBA = {.rgba = image.rgba.data(), .stride = 4 * size.x, .size = image.rgba.size()};
  if (WebPDecode(dataOf(bytes), bytes.size(), &config) != VP8_STATUS_OK) return {};
  return {std::move(image), true};
}

Decoded decodeWithStb(std::string_view bytes) {
  Image image;
  int channels = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(dataOf(bytes), static_cast<int>(bytes.size()), &image.width, &image.height, &channels, 4),
      stbi_image_free);
  if (!pixels) return {};
  const std::size_t stride = 4 * static_cast<std::size_t>(image.width);
  image.rgba.reserve(stride * image.height);
  for (int y = image.height; y-- > 0;) {
    image.rgba.insert(image.rgba.end(), pixels.get() + y * stride, pixels.get() + (y + 1) * stride);
  }
  return {std::move(image), channels % 2 == 0};
}

}  // namespace

glm::ivec2 imageSizeOf(std::string_view bytes, const std::string& name) {
  int width = 0;
  int height = 0;
  int channels = 0;
  const bool known = bytes.size() <= kMaxImageBytes &&
                     (isWebp(bytes) ? WebPGetInfo(dataOf(bytes), bytes.size(), &width, &height)
                                    : stbi_info_from_memory(dataOf(bytes), static_cast<int>(bytes.size()), &width,
                                                            &height, &channels)) != 0;
  if (!known || width <= 0 || height == 0) {
    throw InputError(name, 0, "this is not a PNG, JPEG, WebP, TGA or BMP image of a size that can be read");
  }
  const std::int64_t rows = std::abs(std::int64_t{height});  // A BMP stored top down has a negative height.
  if (width > kMaxImageSide || rows > kMaxImageSide || width * rows > kMaxImagePixels) {
    throw InputError(name, 0,
                     fmt::format("the image has {} × {} pixels, and the limit is {} a side and {} in all", width, rows,
                                 kMaxImageSide, kMaxImagePixels));
  }
  return {width, rows};
}

Texture decodeTexture(std::string_view bytes, const std::string& name, int longestSide) {
  const glm::ivec2 size = imageSizeOf(bytes, name);
  auto [image, mayBeClear] = isPng(bytes)    ? decodePng(bytes, size, std::max(size.x, size.y) > longestSide)
                             : isWebp(bytes) ? decodeWebp(bytes, size)
                                             : decodeWithStb(bytes);
  if (image.rgba.empty()) throw InputError(name, 0, "the image is damaged or cut short");
  while (std::max(image.width, image.height) > longestSide) image = halved(image);
  const Transparency transparency = mayBeClear ? classifyAlpha(image) : Transparency::none;
  return {name, std::move(image), transparency};
}

Texture loadTexture(const Files& files, const std::string& name) {
  return decodeTexture(files.read(name, kMaxImageBytes), name, kMaxImageSide);
}

}  // namespace pinhole
