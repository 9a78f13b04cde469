#pragma once

#include "pipeline/viewpoint.h"

// How the picture area is divided into views.

namespace pinhole {

enum class ViewKind { camera, observer, texture };

/// One rectangle of the picture area. Split, four-up, compare and export are all lists of these.
struct View {
  ViewKind kind = ViewKind::camera;
  Rect rect;     ///< On the screen, y down.
  Rect visible;  ///< The part of `rect` that a wipe leaves.
  std::string title;
  std::shared_ptr<const Frame> frame;
  Viewpoint viewpoint;  ///< An observer's.
  bool fixed = false;   ///< A front, top or side view, which gestures leave alone.
  bool held = false;    ///< A question holds its picture back, so only the backdrop is drawn.
  bool ghost = false;   ///< A camera's picture that lies translucent over the view before it.

  glm::ivec2 size() const { return {rect.width, rect.height}; }
};

struct ViewList {
  std::vector<View> views;
  std::shared_ptr<const Frame> frame;  ///< The scene's own, without a variant's overrides: what the panels show.
  bool pictureHeld = false;            ///< The observer shows the camera's picture on no plane.
};

/// Width over height of the view that the scene's own camera gets.
double cameraAspectOf(const Scene& scene, const Rect& area, int gap);

/// Lays the scene's views out in `area`, `gap` pixels apart. Throws BadValue as `resolve` does. What the frames of
/// `earlier` have traced is reused where it still holds.
ViewList makeViews(const Scene& scene, Assets& assets, const Rect& area, int gap, const ViewList* earlier = nullptr);

}  // namespace pinhole
