#pragma once

#include "pipeline/matrices.h"

// The view and projection matrices, and the geometry of the view volume.

namespace pinhole {

/// What is known only of a camera that is derived from typed matrices.
struct TypedCamera {
  /// On the line through the middle of the picture, at distance d, clip z is [0] + [1]·d and w is [2] + [3]·d.
  Vec4 centralLine{0, 0, 1, 0};
  bool hasFrustum = false;
  // Where the matrices have no such plane, the camera's distance for it is only a stand-in.
  bool hasNear = false;
  bool hasFar = false;

  bool operator==(const TypedCamera&) const = default;
};

/// A camera with every `auto` worked out, and its two matrices.
struct ResolvedCamera {
  Vec3 eye{0};
  Vec3 at{0};
  Vec3 up{0};
  Mat3 axes{1};     ///< The columns are u, v and n. In a left-handed system n points towards AT.
  Vec3 forward{0};  ///< The unit vector from EYE to AT.
  double zNear = 0;
  double zFar = 0;
  double aspect = 1;
  Vec4 box{0};  ///< Left, right, bottom, top at the distance of AT.
  bool parallel = false;
  bool leftHanded = false;
  Vec3 againstProjection{0};  ///< V under a parallel projection.
  Mat4 cameraFromWorld{1};
  Mat4 clipFromCamera{1};
  std::optional<TypedCamera> typed;

  Mat4 clipFromWorld() const { return clipFromCamera * cameraFromWorld; }

  /// V: the unit vector from a point towards the viewer.
  Vec3 toViewer(const Vec3& point) const { return parallel ? againstProjection : unitOr(eye - point, -forward); }

  /// How far a point lies in front of EYE, along the look direction.
  double distanceTo(const Vec3& point) const { return glm::dot(point - eye, forward); }

  /// The world point at that distance on the projection line through the given NDC x and y.
  Vec3 pointAt(const Vec2& ndc, double distance) const;

  /// The four corners of the view volume's cross-section, counter-clockwise in the picture from the bottom left.
  std::array<Vec3, 4> sectionAt(double distance) const;

  /// Window z for a point at that distance, and back.
  double depthAt(double distance) const;
  double distanceAt(double depth) const;

  bool operator==(const ResolvedCamera&) const = default;
};

/// `camera` has its EYE and AT; `contents` are the boxes that an `auto` near and far surround.
/// Throws BadValue, naming the key, for values that define no camera.
ResolvedCamera resolveCamera(const Camera& camera, Handedness handedness, double aspect,
                             const std::vector<Bounds>& contents);

/// The smallest difference in distance that a depth buffer tells apart at `distance`.
double depthGap(const ResolvedCamera& camera, DepthBits bits, double distance);

/// Window z as the depth buffer keeps it.
double storedDepth(double depth, DepthBits bits);

}  // namespace pinhole
