// Turns a count of fragments, kept in the red channel, into a colour.

in vec2 vUv;

uniform highp sampler2D image;  // lowp, the default, need not tell 256 levels apart
uniform vec3 ramp[6];

layout(location = 0) out vec4 fragColor;

void main() {
  fragColor = vec4(ramp[min(int(texture(image, vUv).r * 255.0 + 0.5), 5)], 1.0);
}
