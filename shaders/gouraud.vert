// Gouraud shading: light each vertex, and let the rasterizer interpolate the colours.
#include "lighting.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 color;

uniform mat4 world, view, projection;
uniform mat3 normalMatrix;  // the inverse transpose of L, where world = [L|t]
uniform vec4 eye;           // w = 0 under a parallel projection

out vec3 vAmbientDiffuse, vSpecular, vColor;
out vec2 vUv;

void main() {
  vec4 worldPosition = world * vec4(position, 1.0);
  vec4 cameraPosition = view * worldPosition;
  gl_Position = projection * cameraPosition;

  vec3 P = worldPosition.xyz;
  vec3 N = normalize(normalMatrix * normal);
  vec3 V = normalize(eye.xyz - P * eye.w);
  vec3 ambient, diffuse;
  lighting(P, N, V, ambient, diffuse, vSpecular);
  vAmbientDiffuse = ambient + diffuse;
  vColor = color;
  vUv = uv;
}
