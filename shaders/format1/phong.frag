// Phong shading: light each fragment with the interpolated normal.
#include "surface.glsl"
#include "lighting.glsl"

in vec3 vPosition;
in vec3 vNormal;

void main() {
  vec3 N = unit(vNormal);  // interpolation has shortened it
  if (TWO_SIDED && !gl_FrontFacing) N = -N;

  Lit lit = lighting(vPosition, N);
  vec4 surface = tint();
  fragColor = vec4(surface.rgb * lit.body + lit.highlight, surface.a);
}
