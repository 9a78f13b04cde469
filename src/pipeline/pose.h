#pragma once

#include "pipeline/clips.h"
#include "pipeline/instance.h"

// What morph targets and a skin do to a mesh's vertices: the CPU's copy of the shaders' first stage.

namespace pinhole {

/// A joint's matrix as a stretch, and then a rigid motion given as a dual quaternion.
struct DualJoint {
  Mat3 stretch{1};
  Mat3 normalStretch{1};  ///< Its inverse transpose.
  glm::dquat real{1, 0, 0, 0};
  glm::dquat dual{0, 0, 0, 0};

  bool operator==(const DualJoint&) const = default;
};

struct ActiveTarget {
  std::size_t target = 0;
  double weight = 0;

  bool operator==(const ActiveTarget&) const = default;
};

struct Pose {
  std::vector<ActiveTarget> targets;  ///< Those whose weight is not 0.
  std::vector<Mat4> joints;           ///< Mᵢ·Bᵢ⁻¹ for each of the skin's joints; empty without a skin.
  std::vector<Mat3> normalMatrices;   ///< The inverse transpose of each one's linear part.
  std::vector<DualJoint> dualJoints;  ///< The joints, where they are blended as dual quaternions.
  SkinningMethod method = SkinningMethod::matrices;

  bool operator==(const Pose&) const = default;
};

/// The pose of an instance's mesh; none if it has neither a skin nor morph targets.
SharedPose poseOf(const Instance& instance, const PosedNodes& nodes, const Skinning& settings);

/// The vertex at one of the mesh's positions, with the weighted morph targets added.
PosedVertex morphed(const Pose& pose, const Mesh& mesh, std::uint32_t position, PosedVertex vertex);

/// The joints and weights that the shader gets for one of the mesh's positions.
JointWeights influencesOf(const Pose& pose, const Mesh& mesh, std::uint32_t position);

/// The joint that has most weight.
std::size_t strongestOf(const JointWeights& influences);

/// The blend of a vertex's joints.
Mat4 skinMatrixOf(const Pose& pose, const JointWeights& influences);

/// The blend of their inverse transposes, which carries its normal.
Mat3 skinNormalMatrixOf(const Pose& pose, const JointWeights& influences);

/// Its name, or else "target" and its number.
std::string titleOfTarget(const Mesh& mesh, std::size_t target);

/// The instance's skin, or null.
const Skin* skinOf(const Instance& instance);

}  // namespace pinhole
