#include "pipeline/sampling.h"

#include <algorithm>

namespace pinhole {

namespace {

int wrapped(double index, int size, Wrap wrap) {
  if (!std::isfinite(index)) return 0;
  if (wrap == Wrap::mirror) {
    index = glm::mod(index, 2.0 * size);
    index = std::min(index, 2.0 * size - 1 - index);
  } else if (wrap == Wrap::repeat) {
    index = glm::mod(index, static_cast<double>(size));
  }
  return static_cast<int>(std::clamp(index, 0.0, size - 1.0));
}

Vec4 filtered(const Image& image, const Texturing& settings, const Vec2& uv) {
  const auto texel = [&](double x, double y) {
    const std::uint8_t* p =
        image.pixel(wrapped(x, image.width, settings.wrap), wrapped(y, image.height, settings.wrap));
    return Vec4(p[0], p[1], p[2], p[3]) / 255.0;
  };
  const Vec2 at = uv * Vec2(image.width, image.height);
  if (settings.filter == Filter::nearest) return texel(std::floor(at.x), std::floor(at.y));
  const Vec2 low = glm::floor(at - 0.5);
  const Vec2 t = at - 0.5 - low;
  return glm::mix(glm::mix(texel(low.x, low.y), texel(low.x + 1, low.y), t.x),
                  glm::mix(texel(low.x, low.y + 1), texel(low.x + 1, low.y + 1), t.x), t.y);
}

}  // namespace

Sample sampleTexture(const Texture& texture, const Texturing& settings, const Vec2& uv, const Vec2& dx,
                     const Vec2& dy) {
  const Image& image = texture.image;
  const Vec2 size(image.width, image.height);
  const Vec2 at = glm::floor(uv * size);
  Sample sample{.texel = {wrapped(at.x, image.width, settings.wrap), wrapped(at.y, image.height, settings.wrap)}};
  const double footprint = std::max(glm::length(dx * size), glm::length(dy * size));
  if (settings.mipmap != Mipmap::none && footprint > 1) {
    sample.level = std::min(std::log2(footprint), static_cast<double>(texture.mipmaps.size()));
  }
  const double level = settings.mipmap == Mipmap::nearest ? std::round(sample.level) : sample.level;
  const auto whole = static_cast<std::size_t>(level);
  sample.color = filtered(texture.level(whole), settings, uv);
  if (const double rest = glm::fract(level); rest > 0) {
    sample.color = glm::mix(sample.color, filtered(texture.level(whole + 1), settings, uv), rest);
  }
  return sample;
}

}  // namespace pinhole
