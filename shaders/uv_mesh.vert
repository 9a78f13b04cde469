// The mesh laid out at its texture coordinates.
#include "vertex.glsl"

layout(location = 5) in vec3 corner;

out vec3 vCorner;

void main() {
  gl_Position = projection * vec4(uv * uvTransform.xy + uvTransform.zw, 0.0, 1.0);
  vCorner = corner;
  passSurface();
}
