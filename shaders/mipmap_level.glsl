// A look-up at the textbook's level, log2 of the footprint's longer side, which a GPU may only approximate.
uniform float pinhole_levelBias;

vec4 pinhole_texture(sampler2D image, vec2 uv) {
  vec2 size = vec2(textureSize(image, 0));
  vec2 dx = dFdx(uv) * size, dy = dFdy(uv) * size;
  // Where each row and column of a 2x2 block has its own difference, take the first one's.
  vec2 odd = mod(floor(gl_FragCoord.xy), 2.0);
  dx -= odd.y * dFdy(dx);
  dy -= odd.x * dFdx(dy);
  return textureLod(image, uv, 0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1e-12)) + pinhole_levelBias);
}
