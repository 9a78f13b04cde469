#pragma once

#include "pipeline/views.h"

// What drags and the wheel do to the camera or the observer of a view. Steps are in pixels, with y down.

namespace pinhole {

/// Rounds to about a ten-thousandth of `size`, so that a gesture leaves numbers fit to read.
double tidy(double value, double size);
Vec3 tidy(const Vec3& value, double size);

/// Swings EYE about AT; in walk mode, AT about EYE.
void orbit(Scene& scene, const View& view, const Vec2& step);

/// Moves the picture with the pointer.
void pan(Scene& scene, const View& view, const Vec2& step);

/// Makes the picture `factor` times as large.
void zoom(Scene& scene, const View& view, double factor);

/// Moves right and ahead, level with the ground, by world units.
void walk(Scene& scene, const Frame& frame, const Vec2& step);

}  // namespace pinhole
