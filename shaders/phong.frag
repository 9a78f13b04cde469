// Phong shading: light each fragment with the interpolated normal.
#include "lighting.glsl"

in vec3 vPosition, vNormal, vToEye, vColor;
in vec2 vUv;

uniform sampler2D image;
uniform float opacity;

out vec4 fragColor;

void main() {
  vec3 N = normalize(vNormal);  // interpolation has shortened it
  vec3 V = normalize(vToEye);
  vec3 ambient, diffuse, specular;
  lighting(vPosition, N, V, ambient, diffuse, specular);

  vec3 tint = TEXTURED ? vColor * texture(image, vUv).rgb : vColor;
  fragColor = vec4(tint * (ambient + diffuse) + specular, opacity);
}
