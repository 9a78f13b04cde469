// Gouraud shading: light each vertex, and let the rasterizer interpolate the colours.
#include "vertex.glsl"
#include "lighting.glsl"

// Flat shading is the same, lit at the polygon's centroid with the polygon's normal.
layout(location = 4) in vec3 polygonCentre;

out vec3 vBody;
out vec3 vHighlight;
out vec3 vBackBody;
out vec3 vBackHighlight;

void main() {
  vec4 worldPosition = world * vec4(position, 1.0);
  vec4 cameraPosition = view * worldPosition;
  gl_Position = projection * cameraPosition;

  vec3 P = FLAT ? (world * vec4(polygonCentre, 1.0)).xyz : worldPosition.xyz;
  vec3 N = unit(normalMatrix * normal);
  Lit front = lighting(P, N);
  vBody = front.body;
  vHighlight = front.highlight;

  // Which side shows is not known until the rasterizer.
  Lit back = front;
  if (TWO_SIDED) back = lighting(P, -N);
  vBackBody = back.body;
  vBackHighlight = back.highlight;
  passSurface();
}
