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

Sample sampleImage(const Image& image, const Texturing& settings, const Vec2& uv, const Vec2& dx, const Vec2& dy) {
  const Vec2 size(image.width, image.height);
  const Vec2 at = glm::floor(uv * size);
  Sample sample{.texel = {wrapped(at.x, image.width, settings.wrap), wrapped(at.y, image.height, settings.wrap)}};
  const double footprint = std::max(glm::length(dx * size), glm::length(dy * size));
  if (settings.mipmap != Mipmap::none && footprint > 1) {
    sample.level = std::min(std::log2(footprint), std::floor(std::log2(std::max(size.x, size.y))));
  }
  const double level = settings.mipmap == Mipmap::nearest ? std::round(sample.level) : sample.level;
  Image smaller;
  const Image* current = &image;
  for (int i = 0; i < static_cast<int>(level); ++i) current = &(smaller = halved(*current));
  sample.color = filtered(*current, settings, uv);
  if (const double rest = glm::fract(level); rest > 0) {
    sample.color = glm::mix(sample.color, filtered(halved(*current), settings, uv), rest);
  }
  return sample;
}

}  // namespace pinhole
