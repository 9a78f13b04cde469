#pragma once

#include "gl/program.h"
#include "pipeline/instance.h"

// What the vertex shader's first stage reads of a mesh's joints and morph targets.

namespace pinhole {

/// The attribute locations in joints.glsl and morph.glsl.
enum PoseLocation : GLuint { kJoints = 8, kWeights, kVertexIndex };

/// The textures of one mesh. The instance that each call is given has that mesh, and a pose.
class GpuPose {
 public:
  /// Sends the pose unless it is the last one sent, binds the textures, and sets the program's uniforms.
  void use(gl::Program& program, const Instance& instance);

 private:
  SharedPose sent_;
  gl::Texture poseData_;
  gl::Texture morphOffsets_;
};

/// Gives every vertex of a vertex array without such attributes the joints and targets of one of the mesh's positions.
void feedPoseOf(const Instance& instance, std::uint32_t position);

}  // namespace pinhole
