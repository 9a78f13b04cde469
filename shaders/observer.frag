// The scene's own lighting, with a fill from the observer unless light is the subject.
#include "lighting.glsl"
#include "wire.glsl"

in vec3 vPosition, vNormal, vToEye, vColor;
in vec2 vUv;

uniform vec4 fill;  // the direction to the observer, and the fill's strength
uniform sampler2D image;
uniform float opacity;

out vec4 fragColor;

void main() {
  float coverage = WIRE ? wireCoverage() : 1.0;
  vec3 tint = TEXTURED ? vColor * texture(image, vUv).rgb : vColor;
  if (WIRE && coverage == 0.0) discard;

  vec3 N = vNormal * inversesqrt(max(dot(vNormal, vNormal), 1e-36));  // lines and points have no normal
  if (TWO_SIDED && dot(N, fill.xyz) < 0.0) N = -N;
  vec3 ambient, diffuse, specular;
  lighting(vPosition, N, normalize(vToEye), ambient, diffuse, specular);
  vec3 body = ambient + diffuse;
  body += kd * fill.w * abs(dot(N, fill.xyz)) * max(1.0 - body / max(kd, 0.01), 0.0);
  fragColor = vec4(tint * body + specular, opacity * coverage);
}
