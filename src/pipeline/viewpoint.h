#pragma once

#include "pipeline/morph.h"

// Where the observer stands, so that all that it shows fills its view.

namespace pinhole {

/// The outside view of a frame.
struct Viewpoint {
  double morph = 1;
  Mat4 spaceFromWorld{1};
  Mat4 clipFromSpace{1};  ///< The observer's own view and projection.
  /// Whatever `spaceFromWorld` gives a smaller w is cut away, since the divide would fling it across the view.
  double smallestW = 0;
  Vec4 focus{0, 0, 0, 1};   ///< Centre and radius of what it frames, in that space.
  double depthStretch = 1;  ///< How much longer z is shown than x and y.
  Vec3 toObserver{0};       ///< In world space, for a fill light.

  Mat4 clipFromWorld() const { return clipFromSpace * spaceFromWorld; }
  Mat4 worldFromObject(const Instance& instance) const { return morphedWorld(instance.worldFromObject, morph); }

  bool operator==(const Viewpoint&) const = default;
};

/// How long the observer draws a unit vector, as a share of its focus's radius, and UP in those units.
constexpr double kUnitShare = 0.26;
constexpr double kUpUnits = 1.6;

/// How long it draws the axes of its space, as a share of that radius.
double axisShareOf(const Frame& frame, double morph);

/// Whether anything that the observer shows starts at EYE.
bool showsEye(const Frame& frame);

/// What an `auto` `observer.focus` stands for.
Vec4 worldFocusOf(const Frame& frame);

Viewpoint viewpointOf(const Frame& frame, glm::ivec2 size);

}  // namespace pinhole
