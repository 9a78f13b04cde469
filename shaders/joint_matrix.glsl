// M B^-1 of a joint: from the bind pose into its frame, and out again as it now stands.
#include "pose_data.glsl"

mat4 jointMatrix(float joint) {
  int i = 7 * int(joint);
  return mat4(fetchData(poseData, i), fetchData(poseData, i + 1),
              fetchData(poseData, i + 2), fetchData(poseData, i + 3));
}

// The inverse transpose of its linear part. For a joint that only turns, that is the linear part itself.
mat3 jointNormalMatrix(float joint) { return fetchPoseMatrix(7 * int(joint) + 4); }
