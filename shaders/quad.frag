// An image, made translucent. Where it is clear, it shows white paper.

in vec2 vUv;

uniform sampler2D image;
uniform float opacity;

layout(location = 0) out vec4 fragColor;

void main() {
  vec4 color = texture(image, vUv);
  fragColor = vec4(color.rgb + (1.0 - color.a), opacity);
}
