// No lighting: only the three transforms. Wireframes, lines and points use it too.
layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 color;
layout(location = 5) in vec3 corner;  // barycentric; 1 throughout for an edge that the file does not have

uniform mat4 world, view, projection;
uniform float pointSize;

out vec3 vColor, vCorner;
out vec2 vUv;

void main() {
  vec4 worldPosition = world * vec4(position, 1.0);
  vec4 cameraPosition = view * worldPosition;
  gl_Position = projection * cameraPosition;

  gl_PointSize = pointSize;
  vCorner = corner;
  vColor = color;
  vUv = uv;
}
