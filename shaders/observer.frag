// The scene's own lighting, with a fill from the observer so that no side is black.
#include "surface.glsl"
#include "lighting.glsl"
#include "wire.glsl"

in vec3 vPosition;
in vec3 vNormal;
in float vW;

uniform vec3 kd;
uniform float smallestW;
uniform vec4 fill;  // the direction to the observer, and the fill's strength

void main() {
  float coverage = WIRE ? wireCoverage() : 1.0;
  vec4 surface = tint();
  if ((CUT && vW < smallestW) || (WIRE && coverage == 0.0)) discard;

  vec3 N = unit(vNormal);
  if (TWO_SIDED && dot(N, fill.xyz) < 0.0) N = -N;
  Lit lit = lighting(vPosition, N);
  vec3 body = lit.body + kd * fill.w * abs(dot(N, fill.xyz)) * max(1.0 - lit.body / max(kd, 0.01), 0.0);
  fragColor = vec4(surface.rgb * body + lit.highlight, surface.a * coverage);
}
