in vec4 vFlattened;
in vec2 vHeightAndW;

uniform vec4 ground;  // its centre, and half its side
uniform float smallestW;
uniform float opacity;

layout(location = 0) out vec4 fragColor;

void main() {
  // Above the light w is negative, and below the ground there is nothing to shade.
  if (vFlattened.w <= 0.0 || vHeightAndW.x < ground.y || vHeightAndW.y < smallestW * vFlattened.w) discard;
  vec2 onGround = abs(vFlattened.xz / vFlattened.w - ground.xz);
  if (max(onGround.x, onGround.y) > ground.w) discard;
  fragColor = vec4(0.0, 0.0, 0.0, opacity);
}
