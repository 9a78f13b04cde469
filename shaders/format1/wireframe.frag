#include "surface.glsl"
#include "wire.glsl"

uniform vec3 kd;

void main() {
  float coverage = wireCoverage();
  fragColor = tint() * vec4(kd, coverage);
  if (coverage == 0.0) discard;
}
