// The sky box: a cube map is looked up by a direction, of any length.
in vec3 vDirection;

uniform highp samplerCube sky;
uniform float skyIntensity;

out vec4 fragColor;

void main() {
  fragColor = vec4(skyIntensity * textureLod(sky, vDirection, 0.0).rgb, 1.0);
}
