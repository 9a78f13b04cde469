#pragma once

#include <span>

#include "pipeline/frame.h"

// The textbook ways to turn a polygon into pixels, one pixel at a time, to set beside what the GPU covers.

namespace pinhole {

struct WalkStep {
  glm::ivec2 pixel;
  Vec3 point;  ///< The exact window position that chose the pixel, with its interpolated depth.
  Vec3 from;   ///< The ends of the edge, or of the span, that it lies on.
  Vec3 to;
};

/// Along each edge: one pixel for each pixel centre passed on the longer axis, adding the slope on the other.
std::vector<WalkStep> walkEdges(std::span<const Vec3> polygon);

/// A convex polygon row by row from the bottom: the pixels whose centres lie between the row's two edge crossings.
std::vector<WalkStep> walkSpans(std::span<const Vec3> polygon);

/// What clipping leaves of a triangle, in the picture's own pixels.
std::vector<Vec3> outlineOf(const Frame& frame, const std::array<Vec4, 3>& triangle);
std::vector<Vec3> pickedOutline(const Frame& frame);

struct Walk {
  std::vector<WalkStep> steps;
  std::size_t taken = 0;
};

/// The walk that the scene asks for, over the picked triangle on the coarse grid.
Walk walkOf(const Frame& frame);

}  // namespace pinhole
