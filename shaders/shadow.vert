// A planar shadow is the object drawn again, flattened onto the ground by one more matrix.
layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;

uniform mat4 clipFromObject;    // projection * view * shadow * world
uniform mat4 groundFromObject;  // shadow * world, with the ground spanning -1 to 1
uniform vec4 heightRow;         // gives a point's height above the ground
uniform vec4 cutRow;            // gives a negative number where the observer cuts the ground away

out vec4 vFlattened;
out vec2 vHeightAndCut;
out vec2 vUv;

void main() {
  vec4 p = vec4(position, 1.0);
  gl_Position = clipFromObject * p;
  vFlattened = groundFromObject * p;
  vHeightAndCut = vec2(dot(heightRow, p), dot(cutRow, p));
  vUv = uv;
}
