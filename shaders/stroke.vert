// Thick lines, dots and fills. ES has no wide lines, so each stroke is a quad around its segment.

layout(location = 0) in vec3 position;  // pixels, and NDC depth
layout(location = 1) in vec4 shape;     // pixels along and across the segment; its length; its radius
layout(location = 2) in vec4 color;
layout(location = 3) in float dash;

uniform vec2 size;

out vec4 vShape;
out vec4 vColor;
out float vDash;

void main() {
  gl_Position = vec4(position.xy / size * 2.0 - 1.0, position.z, 1.0);
  vShape = shape;
  vColor = color;
  vDash = dash;
}
