// Gouraud and flat shading: the colours arrive already lit.
#include "surface.glsl"

in vec3 vBody;
in vec3 vHighlight;
in vec3 vBackBody;
in vec3 vBackHighlight;

void main() {
  bool back = TWO_SIDED && !gl_FrontFacing;
  vec4 surface = tint();
  fragColor = vec4(surface.rgb * (back ? vBackBody : vBody) + (back ? vBackHighlight : vHighlight), surface.a);
}
