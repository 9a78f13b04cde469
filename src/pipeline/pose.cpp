#include "pipeline/pose.h"

#include "pipeline/matrices.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

DualJoint dualJointOf(const Mat4& joint) {
  const Mat3 linear(joint);
  const Vec3 x = unitOr(linear[0], unitAxis(0));
  const Vec3 z = unitOr(glm::cross(x, linear[1]), Vec3(0));
  const Mat3 rotation = z == Vec3(0) ? Mat3(1) : Mat3(x, glm::cross(z, x), z);
  const Quat real = glm::quat_cast(rotation);
  const Mat3 stretch = glm::transpose(rotation) * linear;
  return {.stretch = stretch,
          .normalStretch = normalMatrix(Mat4(stretch)),
          .real = real,
          .dual = 0.5 * Quat(0, Vec3(joint[3])) * real};
}

/// Its real part is a unit quaternion.
DualJoint blendDualJoints(const Pose& pose, const JointWeights& influences) {
  const Quat& first = pose.dualJoints[influences.joints[0]].real;
  DualJoint sum{.stretch = Mat3(0), .normalStretch = Mat3(0), .real = {0, 0, 0, 0}};
  for (int i = 0; i < 4; ++i) {
    const DualJoint& joint = pose.dualJoints[influences.joints[i]];
    const double weight = influences.weights[i];
    const double side = glm::dot(first, joint.real) < 0 ? -weight : weight;
    sum.stretch += weight * joint.stretch;
    sum.normalStretch += weight * joint.normalStretch;
    sum.real += side * joint.real;
    sum.dual += side * joint.dual;
  }
  const double length = std::max(glm::length(sum.real), 1e-9);
  sum.real /= length;
  sum.dual /= length;
  return sum;
}

template <class Matrix>
Matrix weightedSumOf(const std::vector<Matrix>& matrices, const JointWeights& influences) {
  Matrix sum(0);
  for (int i = 0; i < 4; ++i) {
    if (influences.weights[i] != 0) sum += matrices[influences.joints[i]] * double{influences.weights[i]};
  }
  return sum;
}

}  // namespace

bool SharedPose::operator==(const SharedPose& other) const {
  return pose_ == other.pose_ || (pose_ && other.pose_ && *pose_ == *other.pose_);
}

std::string titleOfTarget(const Mesh& mesh, std::size_t target) {
  const std::string& name = mesh.morphTargets[target].name;
  return name.empty() ? "target " + std::to_string(target) : name;
}

const Skin* skinOf(const Instance& instance) {
  const auto& skin = instance.model->nodes[instance.node].skin;
  return skin ? &instance.model->skins[*skin] : nullptr;
}

SharedPose poseOf(const Instance& instance, const PosedNodes& nodes, const Skinning& settings) {
  const Skin* skin = skinOf(instance);
  const Mesh& mesh = instance.mesh();
  const auto weights = nodes.morphWeights.find(instance.node);
  if (skin == nullptr && weights == nodes.morphWeights.end()) return {};

  Pose pose{.method = settings.method};
  for (std::size_t i = 0; weights != nodes.morphWeights.end() && i < weights->second.size(); ++i) {
    if (weights->second[i] != 0) pose.targets.push_back({i, weights->second[i]});
  }
  for (std::size_t i = 0; skin != nullptr && i < skin->joints.size(); ++i) {
    Mat4 joint = nodes.modelFromNode[skin->joints[i]];
    if (settings.inverseBind) joint *= skin->jointFromMesh[i];
    if (mesh.origin != Vec3(0)) joint = translation(-mesh.origin) * joint * translation(mesh.origin);
    pose.joints.push_back(joint);
    pose.normalMatrices.push_back(normalMatrix(joint));
    if (settings.method == SkinningMethod::dualQuaternions) pose.dualJoints.push_back(dualJointOf(joint));
  }
  return SharedPose(std::make_shared<const Pose>(std::move(pose)));
}

PosedVertex morphed(const Pose& pose, const Mesh& mesh, std::uint32_t position, PosedVertex vertex) {
  for (const auto& [index, weight] : pose.targets) {
    const MorphTarget& target = mesh.morphTargets[index];
    vertex.position += weight * Vec3(target.positions[position]);
    if (!target.normals.empty()) vertex.normal += weight * Vec3(target.normals[position]);
  }
  return vertex;
}

std::size_t strongestOf(const JointWeights& influences) {
  int strongest = 0;
  for (int i = 1; i < 4; ++i) strongest = influences.weights[i] > influences.weights[strongest] ? i : strongest;
  return influences.joints[strongest];
}

JointWeights influencesOf(const Pose& pose, const Mesh& mesh, std::uint32_t position) {
  const JointWeights& own = mesh.jointWeights[position];
  return pose.method == SkinningMethod::oneJoint ? JointWeights{.joints = {strongestOf(own), 0, 0, 0}} : own;
}

Mat4 skinMatrixOf(const Pose& pose, const JointWeights& influences) {
  if (pose.method != SkinningMethod::dualQuaternions) return weightedSumOf(pose.joints, influences);
  const DualJoint blend = blendDualJoints(pose, influences);
  const Quat offset = 2.0 * blend.dual * glm::conjugate(blend.real);
  return translation({offset.x, offset.y, offset.z}) * Mat4(glm::mat3_cast(blend.real) * blend.stretch);
}

Mat3 skinNormalMatrixOf(const Pose& pose, const JointWeights& influences) {
  if (pose.method != SkinningMethod::dualQuaternions) return weightedSumOf(pose.normalMatrices, influences);
  const DualJoint blend = blendDualJoints(pose, influences);
  return glm::mat3_cast(blend.real) * blend.normalStretch;
}

}  // namespace pinhole
