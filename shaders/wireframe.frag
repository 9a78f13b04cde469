// The diffuse colour, on the fragments near a polygon's edge.
#include "wire.glsl"

in vec3 vColor;
in vec2 vUv;

uniform vec3 kd;
uniform sampler2D image;
uniform float opacity;

out vec4 fragColor;

void main() {
  float coverage = wireCoverage();
  vec3 tint = TEXTURED ? vColor * texture(image, vUv).rgb : vColor;
  fragColor = vec4(tint * kd, opacity * coverage);
  if (coverage == 0.0) discard;
}
