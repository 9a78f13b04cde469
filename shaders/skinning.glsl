// Skinning: v' = sum of w M B^-1 v over the vertex's joints.
#include "joints.glsl"
#include "joint_matrix.glsl"

void skin(inout vec3 position, inout vec3 normal, inout vec3 tangent) {
  mat4 blend = weights.x * jointMatrix(joints.x)
             + weights.y * jointMatrix(joints.y)
             + weights.z * jointMatrix(joints.z)
             + weights.w * jointMatrix(joints.w);
  vec4 skinned = blend * vec4(position, 1.0);
  position = skinned.xyz;
  tangent = mat3(blend) * tangent;
  normal = (weights.x * jointNormalMatrix(joints.x) + weights.y * jointNormalMatrix(joints.y) +
            weights.z * jointNormalMatrix(joints.z) + weights.w * jointNormalMatrix(joints.w)) * normal;
}
