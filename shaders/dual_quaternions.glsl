// Skinning that keeps a joint's thickness: a normalised blend of dual quaternions is still a rigid motion.
#include "joints.glsl"
#include "pose_data.glsl"

vec3 rotateBy(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

void skin(inout vec3 position, inout vec3 normal, inout vec3 tangent) {
  vec4 first = fetchData(poseData, 8 * int(joints.x));
  vec4 real = vec4(0.0), dual = vec4(0.0);  // the rotation q, and t q / 2 for the translation t
  mat3 stretch = mat3(0.0);                 // what else M B^-1 does, which comes first
  mat3 normalStretch = mat3(0.0);           // and its inverse transpose
  for (int k = 0; k < 4; ++k) {
    int i = 8 * int(joints[k]);
    vec4 q = fetchData(poseData, i);
    float w = dot(first, q) < 0.0 ? -weights[k] : weights[k];  // the short way
    real += w * q;
    dual += w * fetchData(poseData, i + 1);
    stretch += weights[k] * fetchPoseMatrix(i + 2);
    normalStretch += weights[k] * fetchPoseMatrix(i + 5);
  }
  dual /= length(real);
  real /= length(real);
  vec3 t = 2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz));
  vec3 skinned = rotateBy(real, stretch * position) + t;
  position = skinned;
  normal = rotateBy(real, normalStretch * normal);
  tangent = rotateBy(real, stretch * tangent);
}
