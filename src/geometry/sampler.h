#pragma once

// How a texture is filtered and wrapped.

namespace pinhole {

enum class Wrap { repeat, mirror, clamp };
enum class Filter { nearest, linear };
enum class Mipmap { none, nearest, linear };

struct Sampler {
  Wrap wrapU = Wrap::repeat;
  Wrap wrapV = Wrap::repeat;
  Filter magnify = Filter::linear;
  Filter minify = Filter::linear;  ///< Within one mipmap level.
  Mipmap mipmap = Mipmap::linear;

  bool operator==(const Sampler&) const = default;
};

}  // namespace pinhole
