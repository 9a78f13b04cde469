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

std::vector<Tap> tapsOf(const Vec2& inTexels, Filter filter) {
  if (filter == Filter::nearest) return {{.texel = glm::floor(inTexels)}};
  const Vec2 low = glm::floor(inTexels - 0.5);
  const Vec2 t = inTexels - 0.5 - low;
  std::vector<Tap> taps;
  for (const Vec2 step : {Vec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    const Vec2 share = glm::mix(1.0 - t, t, step);
    taps.push_back({.texel = low + step, .weight = share.x * share.y});
  }
  return taps;
}

LevelSample sampleLevel(const Texture& texture, std::size_t level, const Sampler& sampler, Filter filter,
                        const Vec2& uv) {
  const Image& image = texture.level(level);
  LevelSample sample{.level = level, .taps = tapsOf(uv * Vec2(image.width, image.height), filter)};
  for (Tap& tap : sample.taps) {
    const std::uint8_t* p = image.pixel(wrapped(tap.texel.x, image.width, sampler.wrapU),
                                        wrapped(tap.texel.y, image.height, sampler.wrapV));
    tap.color = Vec4(p[0], p[1], p[2], p[3]) / 255.0;
  }
  // Differences from the first texel keep an even colour, and with it an alpha of 1, exact.
  sample.color = sample.taps.front().color;
  for (const Tap& tap : sample.taps) sample.color += (tap.color - sample.taps.front().color) * tap.weight;
  return sample;
}

}  // namespace

Sample sampleTexture(const Texture& texture, const Sampler& sampler, Auto<double> fixedLevel, const Vec2& uv,
                     const Vec2& dx, const Vec2& dy) {
  const Image& image = texture.image;
  const Vec2 size(image.width, image.height);
  const Vec2 at = glm::floor(uv * size);
  Sample sample{.texel = {wrapped(at.x, image.width, sampler.wrapU), wrapped(at.y, image.height, sampler.wrapV)},
                .dx = dx * size,
                .dy = dy * size};
  const double wanted = fixedLevel.value_or(sample.longerSide() > 1 ? std::log2(sample.longerSide()) : 0);
  if (sampler.mipmap != Mipmap::none) sample.level = std::min(wanted, static_cast<double>(texture.mipmaps.size()));

  const double level = sampler.mipmap == Mipmap::nearest ? std::round(sample.level) : sample.level;
  const auto whole = static_cast<std::size_t>(level);
  const double rest = glm::fract(level);
  const Filter filter = wanted > 0 ? sampler.minify : sampler.magnify;
  sample.levels.push_back(sampleLevel(texture, whole, sampler, filter, uv));
  if (rest > 0) {
    sample.levels.push_back(sampleLevel(texture, whole + 1, sampler, filter, uv));
    sample.levels[0].weight = 1 - rest;
    sample.levels[1].weight = rest;
  }
  sample.color = glm::mix(sample.levels.front().color, sample.levels.back().color, rest);
  return sample;
}

}  // namespace pinhole
