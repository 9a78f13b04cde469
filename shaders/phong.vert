// Phong shading: hand the position and the normal on, to be lit in each fragment.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 color;

uniform mat4 world, view, projection;
uniform mat3 normalMatrix;  // the inverse transpose of L, where world = [L|t]
uniform vec4 eye;           // w = 0 under a parallel projection

out vec3 vPosition, vNormal, vToEye, vColor;
out vec2 vUv;

void main() {
  vec4 worldPosition = world * vec4(position, 1.0);
  vec4 cameraPosition = view * worldPosition;
  gl_Position = projection * cameraPosition;

  vPosition = worldPosition.xyz;
  vNormal = normalize(normalMatrix * normal);
  vToEye = eye.xyz - vPosition * eye.w;
  vColor = color;
  vUv = uv;
}
