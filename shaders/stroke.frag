// A thick line with round ends, soft edges and dashes.

in vec4 vShape;
in vec4 vColor;
in float vDash;

layout(location = 0) out vec4 fragColor;

void main() {
  float distance = length(vec2(vShape.x - clamp(vShape.x, 0.0, vShape.z), vShape.y));
  float coverage = clamp(vShape.w + 0.5 - distance, 0.0, 1.0) * step(fract(vShape.x * vDash), 0.6);
  fragColor = vec4(vColor.rgb, vColor.a * coverage);
}
