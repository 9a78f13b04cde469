// From a height field to a normal: the surface (s, t, h) has the normal (-dh/ds, -dh/dt, 1).
uniform sampler2D heightMap;

const float WHITE_HEIGHT = 0.02;  // how high white stands above black, in widths of the image

vec3 slopeNormal(vec2 uv) {
  vec2 size = vec2(textureSize(heightMap, 0));
  vec2 ds = vec2(1.0 / size.x, 0.0), dt = vec2(0.0, 1.0 / size.y);
  vec2 rise = vec2(texture(heightMap, uv + ds).r - texture(heightMap, uv - ds).r,
                   texture(heightMap, uv + dt).r - texture(heightMap, uv - dt).r);
  vec2 slope = WHITE_HEIGHT * rise * size.x / 2.0;
  return normalize(vec3(-slope, 1.0));
}
