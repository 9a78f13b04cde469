// Normal mapping: a texel is a normal in the frame T, B, N. Pinhole gives the result to main as vNormal.
#include "height_map.glsl"

in vec4 vTangent;

uniform highp sampler2D normalMap;
uniform float bump;

vec3 storedNormal(vec2 uv) {
  vec3 texel = texture(normalMap, uv).rgb;
  return 2.0 * texel - 1.0;
}

vec3 mapNormal(vec3 normal, vec2 uv) {
  vec3 n = (HEIGHT_MAP ? slopeNormal(uv) : storedNormal(uv)) * vec3(bump, bump, 1.0);
  vec3 N = normalize(normal);
  vec3 T = normalize(vTangent.xyz);
  float side = vTangent.w;  // -1 where the texture coordinates are mirrored
  vec3 B = side * cross(N, T);
  vec3 mapped = normalize(n.x * T + n.y * B + n.z * N);
  return mapped;
}
