#pragma once

#include <cstdint>
#include <string>
#include <vector>

// A model's animation clips, as keyframes.

namespace pinhole {

/// What a channel moves. A value is 3 numbers, or a quaternion as x, y, z, w, or one weight for each morph target.
enum class ChannelPath { translation, rotation, scale, weights };

enum class KeyInterpolation { step, linear, cubicSpline };

/// The keyframes of one property of one node.
struct Channel {
  std::uint32_t node = 0;  ///< It has a `trs`, or for `weights` a mesh with morph targets.
  ChannelPath path = ChannelPath::translation;
  KeyInterpolation interpolation = KeyInterpolation::linear;
  std::vector<float> times;  ///< In seconds. Never empty, and never falling.
  /// A value for each time; for a cubic spline three: the in-tangent, the value and the out-tangent. All are finite.
  std::vector<float> values;

  /// How many numbers one value has.
  std::size_t width() const {
    return values.size() / times.size() / (interpolation == KeyInterpolation::cubicSpline ? 3 : 1);
  }
};

struct Clip {
  std::string name;
  double duration = 0;  ///< The latest time in any channel.
  std::vector<Channel> channels;
};

}  // namespace pinhole
