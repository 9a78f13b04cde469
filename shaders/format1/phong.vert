// Phong shading: hand the position and the normal on, to be lit in each fragment.
#include "vertex.glsl"

out vec3 vPosition;
out vec3 vNormal;

void main() {
  vec4 worldPosition = world * vec4(position, 1.0);
  vec4 cameraPosition = view * worldPosition;
  gl_Position = projection * cameraPosition;

  vec3 N = normalMatrix * normal;
  vPosition = worldPosition.xyz;
  vNormal = N * inversesqrt(max(dot(N, N), 1e-36));
  passSurface();
}
