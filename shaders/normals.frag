// The world-space normal as a colour: -1 to 1 becomes 0 to 1.
in vec3 vNormal;

uniform float opacity;

out vec4 fragColor;

void main() {
  vec3 N = length(vNormal) > 0.0 ? normalize(vNormal) : vec3(0.0);
  fragColor = vec4(N * 0.5 + 0.5, opacity);
}
