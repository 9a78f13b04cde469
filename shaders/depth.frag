// The depth buffer as a picture.

in vec2 vUv;

uniform highp sampler2D image;
uniform vec2 planes;  // near and far; equal under a parallel projection, whose depth is linear already
uniform int style;    // 0 as stored, 1 linear in distance, 2 near/w

layout(location = 0) out vec4 fragColor;

void main() {
  float depth = texture(image, vUv).r;
  float nearOverW = 1.0 - depth * (planes.y - planes.x) / planes.y;
  float linear = depth * planes.x / (planes.y * nearOverW);
  fragColor = vec4(vec3(style == 0 ? depth : style == 1 ? linear : depth < 1.0 ? nearOverW : 0.0), 1.0);
}
