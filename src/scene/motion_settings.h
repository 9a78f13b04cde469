#pragma once

#include <array>
#include <optional>

#include "geometry/vectors.h"

// The parts of a scene that say how things move, and the studies of picking, the arcball and Bézier curves.

namespace pinhole {

/// A translation, rotation and scale at one time.
struct Keyframe {
  double time = 0;
  Vec3 position{0};
  Vec3 rotation{0};
  Vec3 scale{1};

  bool operator==(const Keyframe&) const = default;
};

/// Moves one node of a model in its own frame, on top of what the file and the clip give it.
struct NodePose {
  int node = 0;
  Vec3 position{0};
  Vec3 rotation{0};

  bool operator==(const NodePose&) const = default;
};

struct MorphWeight {
  std::optional<double> weight;

  bool operator==(const MorphWeight&) const = default;
};

enum class KeyframeBlend { slerp, euler, matrix };

struct Keyframing {
  bool show = false;
  KeyframeBlend blend = KeyframeBlend::slerp;

  bool operator==(const Keyframing&) const = default;
};

enum class SkinningMethod { matrices, dualQuaternions, oneJoint };
enum class ShownWeights { off, all, joint };

struct Skinning {
  SkinningMethod method = SkinningMethod::matrices;
  bool inverseBind = true;
  bool skeleton = false;
  ShownWeights weights = ShownWeights::off;

  bool operator==(const Skinning&) const = default;
};

enum class BoundingVolume { box, sphere };

struct Picking {
  bool show = false;
  BoundingVolume volume = BoundingVolume::box;

  bool operator==(const Picking&) const = default;
};

struct Arcball {
  bool show = false;
  Vec2 from{0};
  Vec2 to{0};
  bool doubled = false;

  bool operator==(const Arcball&) const = default;
};

enum class BezierStudy { off, curve, patch, net };

struct Bezier {
  BezierStudy show = BezierStudy::off;
  Vec3 p0{-2, 0, 0};
  Vec3 p1{-1, 2, 0};
  Vec3 p2{1, 2, 0};
  Vec3 p3{2, 0, 0};
  double t = 0.5;
  double s = 0.5;
  int rounds = 3;
  int patch = 4;

  std::array<Vec3, 4> curve() const { return {p0, p1, p2, p3}; }

  bool operator==(const Bezier&) const = default;
};

}  // namespace pinhole
