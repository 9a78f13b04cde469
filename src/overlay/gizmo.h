#pragma once

#include "overlay/overlay.h"

// Handles in the observer, and what dragging them does. Positions are pixels from the view's bottom left.

namespace pinhole {

struct Grip {
  enum class Kind { free, slide, turn, stretch };

  Handle handle = Handle::none;
  Kind kind = Kind::free;
  int axis = -1;  ///< 0 to 2 for one of a gizmo's three.
  int light = 0;
  Vec3 origin{0};
  Vec3 direction{0};
  std::vector<Vec3> shape;  ///< A point, a segment or a ring, in world space.

  bool operator==(const Grip&) const = default;
};

/// There are grips only while the observer shows world space.
std::vector<Grip> gripsOf(const View& view, double scale);

/// The nearest one within `reach` pixels.
std::optional<Grip> gripAt(const View& view, double scale, const Vec2& pixel, double reach);

void drawGrips(const View& view, const ViewStyle& look, const std::optional<Grip>& hot, Drawing& drawing);

/// `scene` after the grip is dragged from one pixel to another. `view` shows `scene` as the drag began.
Scene dragged(Scene scene, const View& view, const Grip& grip, const Vec2& from, const Vec2& to);

/// Picks the object, triangle and vertex under a pixel; in a camera's view, probes it too.
void pickAt(Scene& scene, const View& view, const Vec2& pixel);

}  // namespace pinhole
