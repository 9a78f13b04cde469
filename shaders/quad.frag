// An image, made translucent.

in vec2 vUv;

uniform sampler2D image;
uniform float opacity;

layout(location = 0) out vec4 fragColor;

void main() {
  fragColor = vec4(texture(image, vUv).rgb, opacity);
}
