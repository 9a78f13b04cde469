#pragma once

#include "scene/scene.h"

// An object's translation, rotation and scale between two of its keyframes.

namespace pinhole {

struct KeyedTransform {
  Vec3 position{0};
  Mat3 rotation{1};  ///< No rotation, where matrices are blended.
  Vec3 scale{1};

  Mat4 matrix() const;
};

/// The keyframes before and after a time, and how far it is from one to the other. Outside their times both are one.
struct KeyframeSpan {
  std::size_t from = 0;
  std::size_t to = 0;
  double u = 0;
};

/// The latest keyframe's time, after which they repeat; 0 without any.
double keyframesDurationOf(const Object& object);

/// The object has keyframes, in any order. `time` is the clock's.
KeyframeSpan keyframeSpanOf(const Object& object, double time);

KeyedTransform keyedAt(const Object& object, KeyframeBlend blend, double time);

}  // namespace pinhole
