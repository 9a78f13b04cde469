// The observer's picture of a skin's weights: each joint's colour, blended as its matrix is.
#include "joints.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

uniform mat4 clipFromObject;
uniform mat3 normalMatrix;
uniform vec4 wRow;
uniform vec3 jointColors[7], noWeightColor;
uniform int shownJoint;  // or -1 for all

out vec3 vNormal, vColor;
out float vW;

void main() {
  gl_Position = clipFromObject * vec4(position, 1.0);
  vW = dot(wRow, vec4(position, 1.0));
  vNormal = normalMatrix * normal;
  vColor = vec3(0.0);
  for (int k = 0; k < 4; ++k) {
    int joint = int(joints[k]);
    vColor += weights[k] * (shownJoint < 0 || joint == shownJoint ? jointColors[joint % 7] : noWeightColor);
  }
}
