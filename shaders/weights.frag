// Lit from the observer alone, so that the scene's lights change no colour.
in vec3 vNormal, vColor;

uniform vec4 fill;  // the direction to the observer
uniform float opacity;

out vec4 fragColor;

void main() {
  float facing = abs(dot(vNormal, fill.xyz)) / max(length(vNormal), 1e-18);
  fragColor = vec4(vColor * mix(0.45, 1.0, facing), opacity);
}
