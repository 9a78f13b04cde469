// The outside view.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 color;
layout(location = 5) in vec3 corner;
layout(location = 6) in float fate;

uniform mat4 world;
uniform mat3 normalMatrix;
uniform vec4 eye;
uniform mat4 clipFromObject;  // through the space on show to the observer's own camera
uniform vec4 wRow;            // gives a point's w in the space on show
uniform vec3 fateColors[4];
uniform float pointSize;

out vec3 vPosition, vNormal, vToEye, vColor, vCorner;
out vec2 vUv;
out float vW;

void main() {
  gl_Position = clipFromObject * vec4(position, 1.0);  // still homogeneous, so the hardware's divide is the morph's too
  gl_PointSize = pointSize;

  vW = dot(wRow, vec4(position, 1.0));
  vPosition = (world * vec4(position, 1.0)).xyz;
  vNormal = normalMatrix * normal;
  vToEye = eye.xyz - vPosition * eye.w;
  vColor = FATES ? fateColors[int(fate)] : color;
  vCorner = corner;
  vUv = uv;
}
