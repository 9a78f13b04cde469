// A planar shadow is the object drawn again, flattened onto the ground by one more matrix.

layout(location = 0) in vec3 position;

uniform mat4 world;
uniform mat4 shadow;
uniform mat4 view;
uniform mat4 projection;

out vec4 vFlattened;
out vec2 vHeightAndW;

void main() {
  vec4 worldPosition = world * vec4(position, 1.0);
  vFlattened = shadow * worldPosition;
  vec4 shown = view * vFlattened;
  vHeightAndW = vec2(worldPosition.y, shown.w);
  gl_Position = projection * shown;
}
