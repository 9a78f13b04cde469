// Maps that multiply a uniform of the material. Pinhole calls these before main.
uniform sampler2D specularMap, metallicRoughnessMap, occlusionMap;
uniform float occlusionStrength;

void mapSpecular(vec2 uv, inout vec3 ks) {
  ks *= texture(specularMap, uv).rgb;
}

void mapMetallicRoughness(vec2 uv, inout float metallic, inout float roughness) {
  vec4 texel = texture(metallicRoughnessMap, uv);
  metallic *= texel.b;
  roughness *= texel.g;
}

void mapOcclusion(vec2 uv, inout float occlusion) {
  occlusion *= mix(1.0, texture(occlusionMap, uv).r, occlusionStrength);
}
