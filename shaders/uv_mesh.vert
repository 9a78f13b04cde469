// The mesh laid out at its texture coordinates.
layout(location = 2) in vec2 uv;
layout(location = 5) in vec3 corner;

uniform mat4 projection;
uniform vec4 uvTransform;  // scale in xy, offset in zw

out vec3 vColor, vCorner;
out vec2 vUv;

void main() {
  vUv = uv * uvTransform.xy + uvTransform.zw;
  gl_Position = projection * vec4(vUv, 0.0, 1.0);
  vColor = vec3(1.0);
  vCorner = corner;
}
