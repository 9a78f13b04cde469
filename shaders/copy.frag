// An image as it is, alpha included.
in vec2 vUv;

uniform mediump sampler2D image;

out vec4 fragColor;

void main() {
  fragColor = texture(image, vUv);
}
