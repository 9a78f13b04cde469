// What every vertex shader is given.

layout(location = 0) in vec3 position;  // in object space
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 color;

uniform mat4 world;         // object space to world space: [L|t]
uniform mat3 normalMatrix;  // the inverse transpose of L
uniform mat4 view;          // world space to camera space
uniform mat4 projection;    // camera space to clip space
uniform vec4 uvTransform;   // scale in xy, offset in zw

out vec3 vUv;
out vec3 vColor;

// Hands on the texture coordinate and the colour. Call it once gl_Position is set.
void passSurface() {
  // The rasterizer interpolates each output divided by w. Multiplying by w here undoes that correction.
  vUv = vec3(uv * uvTransform.xy + uvTransform.zw, 1.0) * (AFFINE ? gl_Position.w : 1.0);
  vColor = color;
}
