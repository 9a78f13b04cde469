#include "render/gpu_pose.h"

#include <algorithm>

#include "pipeline/pose.h"

namespace pinhole {

namespace {

constexpr int kPoseUnit = 14;
constexpr int kOffsetsUnit = 15;
constexpr std::size_t kUsualWidth = 2048;  // ES 3.0 has at least this many texels to a side.

/// Fills the texture on that unit, row after row.
template <class Texel>
void send(int unit, const gl::Texture& texture, std::vector<Texel> texels) {
  const auto largest = static_cast<std::size_t>(gl::largestTexture());
  const std::size_t width =
      texels.size() > kUsualWidth * largest ? largest : std::clamp<std::size_t>(texels.size(), 1, kUsualWidth);
  const std::size_t height = std::clamp<std::size_t>((texels.size() + width - 1) / width, 1, largest);
  texels.resize(width * height);
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  constexpr bool kFour = Texel::length() == 4;
  glTexImage2D(GL_TEXTURE_2D, 0, kFour ? GL_RGBA32F : GL_RGB32F, static_cast<GLsizei>(width),
               static_cast<GLsizei>(height), 0, kFour ? GL_RGBA : GL_RGB, GL_FLOAT, texels.data());
  glActiveTexture(GL_TEXTURE0);
}

/// The joints, then the morph targets that count.
std::vector<glm::vec4> poseDataOf(const Pose& pose) {
  std::vector<glm::vec4> texels;
  const auto addColumns = [&](const Mat3& matrix) {
    for (int column = 0; column < 3; ++column) texels.emplace_back(matrix[column], 0);
  };
  for (const DualJoint& joint : pose.dualJoints) {
    for (const glm::dquat& q : {joint.real, joint.dual}) texels.emplace_back(q.x, q.y, q.z, q.w);
    addColumns(joint.stretch);
    addColumns(joint.normalStretch);
  }
  for (std::size_t i = 0; pose.dualJoints.empty() && i < pose.joints.size(); ++i) {
    for (int column = 0; column < 4; ++column) texels.emplace_back(pose.joints[i][column]);
    addColumns(pose.normalMatrices[i]);
  }
  for (const auto& [target, weight] : pose.targets) texels.emplace_back(target, weight, 0, 0);
  return texels;
}

std::vector<glm::vec3> morphOffsetsOf(const Mesh& mesh) {
  std::vector<glm::vec3> texels;
  for (const MorphTarget& target : mesh.morphTargets) {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i)
      texels.insert(texels.end(), {target.positions[i], target.normals.empty() ? glm::vec3(0) : target.normals[i]});
  }
  return texels;
}

}  // namespace

void GpuPose::use(gl::Program& program, const Instance& instance) {
  const Pose& pose = *instance.pose;
  if (!sent_) send(kOffsetsUnit, morphOffsets_, morphOffsetsOf(instance.mesh()));
  if (sent_ != instance.pose) send(kPoseUnit, poseData_, poseDataOf(pose));
  sent_ = instance.pose;
  gl::bindToUnit(kPoseUnit, poseData_.name());
  gl::bindToUnit(kOffsetsUnit, morphOffsets_.name());
  program.set("poseData", kPoseUnit);
  program.set("morphOffsets", kOffsetsUnit);
  program.set("morphVertices", static_cast<int>(instance.mesh().positions.size()));
  program.set("firstMorph", static_cast<int>(pose.joints.size() * (pose.dualJoints.empty() ? 7 : 8)));
  program.set("morphCount", static_cast<int>(pose.targets.size()));
}

void feedPoseOf(const Instance& instance, std::uint32_t position) {
  if (!instance.pose) return;
  glVertexAttrib1f(kVertexIndex, static_cast<float>(position));
  if (instance.pose->joints.empty()) return;
  const JointWeights influences = influencesOf(*instance.pose, instance.mesh(), position);
  const glm::vec4 joints(influences.joints);
  glVertexAttrib4fv(kJoints, &joints.x);
  glVertexAttrib4fv(kWeights, &influences.weights.x);
}

}  // namespace pinhole
