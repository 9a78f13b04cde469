// Darkens the ground, and nothing beyond its sides.
in vec4 vFlattened;
in vec2 vHeightAndCut;

uniform float opacity;

out vec4 fragColor;

void main() {
  // Above the light w is negative, and below the ground there is nothing to shade.
  if (vFlattened.w <= 0.0 || vHeightAndCut.x < 0.0 || vHeightAndCut.y < 0.0) discard;
  if (max(abs(vFlattened.x), abs(vFlattened.z)) > vFlattened.w) discard;
  fragColor = vec4(0.0, 0.0, 0.0, opacity);
}
