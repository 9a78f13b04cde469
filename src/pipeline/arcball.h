#pragma once

#include "pipeline/views.h"

// The arcball: two pointer positions, lifted onto a sphere, give an axis and an angle.

namespace pinhole {

/// In the viewer's axes: right, up, and towards the viewer.
struct ArcballTurn {
  Vec3 p0;
  Vec3 p1;
  Vec3 axis;     ///< p₀ × p₁ at unit length.
  double arc;    ///< From p₀ to p₁, in degrees.
  double angle;  ///< By which the object turns.
};

/// A pointer position outside the ball is drawn in to its rim.
ArcballTurn arcballTurnOf(const Arcball& arcball);

/// Adds the arcball's turn to the picked object's rotation.
void applyArcball(Scene& scene, const ResolvedCamera& camera);

/// From the unit ball in the viewer's axes to the ball around the picked object; nothing unless that is shown.
std::optional<Mat4> worldFromBallOf(const Frame& frame);

/// A drag between two pixels, from the bottom left of a camera's view. `view` is as it was when the drag began, so the
/// turn of the drag before is kept.
void dragArcball(Scene& scene, const View& view, const Vec2& from, const Vec2& to);

}  // namespace pinhole
