#pragma once

#include "pipeline/frame.h"

// Picking with a ray: a pixel is taken back through each transform, and tested against volumes, then triangles.

namespace pinhole {

/// The part of a line of sight between the near plane, at t = 0, and the far plane, at t = 1.
struct PickingRay {
  Vec3 start{0};
  Vec3 end{0};

  Vec3 at(double t) const { return glm::mix(start, end, t); }
  /// An affine transform leaves each point its t.
  PickingRay transformed(const Mat4& matrix) const {
    return {transformPoint(matrix, start), transformPoint(matrix, end)};
  }
};

struct RayHit {
  std::size_t triangle = 0;
  double t = 0;
  Vec3 barycentric{0};
};

/// The tests of one instance, which are made in its object space.
struct PickingTest {
  std::size_t instance = 0;
  std::optional<Vec2> inVolume;  ///< Where the ray enters and leaves its bounding volume.
  std::optional<RayHit> hit;     ///< The nearest triangle that is not culled.
};

struct PickingTrace {
  Vec2 window{0};
  Vec2 ndc{0};
  bool hasRay = false;  ///< False where a typed matrix has no inverse, or no far plane.
  PickingRay camera;
  PickingRay world;
  std::vector<PickingTest> tests;
  std::optional<std::size_t> nearest;  ///< The test whose hit is picked.
};

/// The ray in an instance's object space; nothing where its world matrix has no inverse.
std::optional<PickingRay> inObjectSpace(const PickingRay& world, const Instance& instance);

/// For the frame's probed pixel.
PickingTrace tracePicking(const Frame& frame);

}  // namespace pinhole
