// Emission: a surface's own light, which lights nothing else. Pinhole calls this after main.
uniform vec3 emission;
uniform sampler2D emissiveMap;

void addEmission(vec2 uv, inout vec3 color) {
  vec3 emitted = EMISSIVE_MAP ? emission * texture(emissiveMap, uv).rgb : emission;
  color += emitted;
}
