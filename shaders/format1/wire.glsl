// ES has no polygon mode, so a wireframe is filled triangles that keep only the fragments near an edge. Culling and
// the depth test then work on it as on any other triangle.

in vec3 vCorner;

uniform vec2 wire;  // half the line's width, and the width of its soft rim, in pixels

float wireCoverage() {
  vec3 dx = dFdx(vCorner);
  vec3 dy = dFdy(vCorner);
  vec3 pixels = vCorner * inversesqrt(dx * dx + dy * dy + 1e-20);
  float distance = min(pixels.x, min(pixels.y, pixels.z));
  return clamp((wire.x - distance) / max(wire.y, 1e-6) + 0.5, 0.0, 1.0);
}
