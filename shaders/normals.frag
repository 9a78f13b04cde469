// The world-space normal as a colour: -1 to 1 becomes 0 to 1.
#include "surface.glsl"

in vec3 vNormal;

void main() {
  fragColor = vec4(vNormal * inversesqrt(max(dot(vNormal, vNormal), 1e-36)) * 0.5 + 0.5, tint().a);
}
