// The sky box: a cube that turns with the camera, and goes wherever it goes.
layout(location = 0) in vec3 position;  // a corner, from -1 to 1

uniform mat4 view, projection;
uniform float size;
uniform bool dropTranslation;

out vec3 vDirection;

void main() {
  mat4 skyView = dropTranslation ? mat4(mat3(view)) : view;
  gl_Position = projection * skyView * vec4(size * position, 1.0);
  gl_Position.z = 0.0;  // it is drawn first and writes no depth, so near and far are not to cut it
  vDirection = position;
}
