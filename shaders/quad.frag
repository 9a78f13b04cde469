// An image, made translucent.

in vec2 vUv;

uniform sampler2D image;
uniform float opacity;
uniform float paper;  // 1 puts white behind an image whose background is clear

layout(location = 0) out vec4 fragColor;

void main() {
  vec4 color = texture(image, vUv);
  fragColor = vec4(color.rgb + paper * (1.0 - color.a), opacity);
}
