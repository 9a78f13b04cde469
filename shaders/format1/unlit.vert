// No lighting: only the three transforms. Wireframes, lines and points use it too.
#include "vertex.glsl"

layout(location = 5) in vec3 corner;  // barycentric; 1 throughout for an edge that the file does not have

uniform float pointSize;

out vec3 vCorner;

void main() {
  vec4 worldPosition = world * vec4(position, 1.0);
  vec4 cameraPosition = view * worldPosition;
  gl_Position = projection * cameraPosition;

  gl_PointSize = pointSize;
  vCorner = corner;
  passSurface();
}
