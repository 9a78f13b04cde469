// Four corners given in clip space, as a triangle fan.
#pragma as_written

uniform vec4 corners[4];
uniform vec4 uvRange;  // at the first corner, and at the third

out vec2 vUv;

void main() {
  gl_Position = corners[gl_VertexID];
  vUv = mix(uvRange.xy, uvRange.zw, vec2(gl_VertexID == 1 || gl_VertexID == 2, gl_VertexID >= 2));
}
