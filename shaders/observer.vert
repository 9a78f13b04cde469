// The outside view. `view` carries world space to the space on show, and `projection` is the observer's own camera.
#include "vertex.glsl"

layout(location = 5) in vec3 corner;
layout(location = 6) in float fate;

uniform mat4 morphedWorld;  // `world`, or the way there from object space
uniform vec3 fateColors[4];
uniform float pointSize;

out vec3 vPosition;
out vec3 vNormal;
out vec3 vCorner;
out float vW;

void main() {
  vec4 shown = view * (morphedWorld * vec4(position, 1.0));
  gl_Position = projection * shown;  // still homogeneous, so the hardware's divide is the morph's too
  gl_PointSize = pointSize;

  vW = shown.w;
  vPosition = (world * vec4(position, 1.0)).xyz;
  vNormal = normalMatrix * normal;
  vCorner = corner;
  passSurface();
  if (FATES) vColor = fateColors[int(fate)];
}
