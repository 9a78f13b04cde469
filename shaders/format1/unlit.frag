// No lighting: the diffuse colour as it is.
#include "surface.glsl"

uniform vec3 kd;

void main() {
  fragColor = tint() * vec4(kd, 1.0);
}
