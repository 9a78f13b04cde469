// The depth buffer as 24 bits of colour, since OpenGL ES cannot read depths back.

in vec2 vUv;

uniform highp sampler2D image;

layout(location = 0) out vec4 fragColor;

void main() {
  highp uint depth = uint(texture(image, vUv).r * 16777215.0);
  fragColor = vec4(depth >> 16, (depth >> 8) & 255u, depth & 255u, 255u) / 255.0;
}
