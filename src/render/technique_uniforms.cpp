#include "render/technique_uniforms.h"

#include <algorithm>

#include "pipeline/lights.h"
#include "pipeline/techniques.h"

namespace pinhole {

namespace {

struct MapSlot {
  MapKind kind;
  Technique technique;
  std::string_view sampler;
  std::string_view uvMatrix;
  int unit;  ///< Maps that are never read together share one.
  bool isColor = false;
};

constexpr MapSlot kMapSlots[] = {
    {MapKind::normal, Technique::normalMap, "normalMap", "pinhole_normalMapUv", 3},
    {MapKind::height, Technique::heightMap, "heightMap", "pinhole_heightMapUv", 3},
    {MapKind::specular, Technique::specularMap, "specularMap", "pinhole_specularMapUv", 4, true},
    {MapKind::metallicRoughness, Technique::metallicRoughnessMap, "metallicRoughnessMap",
     "pinhole_metallicRoughnessMapUv", 4},
    {MapKind::occlusion, Technique::occlusionMap, "occlusionMap", "pinhole_occlusionMapUv", 5},
    {MapKind::emissive, Technique::emissiveMap, "emissiveMap", "pinhole_emissiveMapUv", 6, true},
};

void setMaps(Gpu& gpu, gl::Program& program, const DrawList& list, const ResolvedMaterial& material, Techniques used) {
  // A fragment's vUv has been through the colour texture's transform, which each map's own undoes.
  const Mat3 colorUv = material.colorMap().uvMatrix();
  const Mat3 undone = glm::determinant(colorUv) != 0 ? glm::inverse(colorUv) : Mat3(1);
  for (const MapSlot& slot : kMapSlots) {
    const TextureMap* map = material.map(slot.kind);
    if (map == nullptr || !used.has(slot.technique)) continue;
    gl::bindToUnit(slot.unit, gpu.bindMap(*map, list, slot.isColor));
    program.set(slot.sampler, slot.unit);
    program.set(slot.uvMatrix, map->uvMatrix() * undone);
  }
}

void setIncoming(Gpu& gpu, gl::Program& program, const DrawList& list, const Instance& instance) {
  std::array<glm::vec3, kMaxLights> attenuations{};
  std::array<glm::vec3, kMaxLights> directions{};
  std::array<glm::vec2, kMaxLights> cones{};
  for (std::size_t i = 0; i < std::min(list.lights.size(), kMaxLights); ++i) {
    const PlacedLight& light = list.lights[i];
    attenuations[i] = light.attenuation;
    directions[i] = light.direction;
    const Vec2 cosines = glm::cos(glm::radians(light.cone));
    cones[i] = light.isSpot() ? Vec2(std::max(cosines.x, cosines.y + 1e-6), cosines.y) : Vec2(-2, -3);
  }
  program.set("lightAttenuation", attenuations);
  program.set("spotDirection", directions);
  program.set("spotCone", cones);

  if (!list.shadowMap) return;
  const ShadowMap& map = *list.shadowMap;
  const gl::Texture* depths = gpu.shadowMaps.current();
  gl::bindToUnit(kShadowMapUnit, depths != nullptr ? depths->name() : 0);
  program.set("shadowMap", kShadowMapUnit);
  program.set("shadowLight", static_cast<int>(map.light));
  program.set("lightMatrix", map.clipFromWorld() * translation(instance.shaderOrigin));
  program.set("shadowBias", map.bias.value_or(0));
  program.set("normalOffset", map.bias ? 0 : normalOffsetOf(map));
}

void setTangentFrame(gl::Program& program, const DrawList& list, const Instance& instance,
                     const ResolvedMaterial& material) {
  const TextureMap* heights = material.map(MapKind::height);
  const Vec2 repeat = (heights != nullptr ? heights : material.map(MapKind::normal))->uvScale;
  const Mat3 linear(instance.worldFromObject);
  const bool byL = list.shading.tangentMatrix == TangentMatrix::linear;
  program.set("tangentMatrix", (byL ? linear : normalMatrix(instance.worldFromObject)) * (repeat.x < 0 ? -1.0 : 1.0));
  program.set("mirroring", glm::determinant(linear) * repeat.x * repeat.y < 0 ? -1.0 : 1.0);
  program.set("bump", material.bump);
}

}  // namespace

void setTechniqueUniforms(Gpu& gpu, gl::Program& program, const DrawList& list, const Draw& draw) {
  using enum Technique;
  const Techniques used = techniquesOf(list, draw);
  if (!used.any()) return;
  const Instance& instance = list.instances[draw.instance];
  const ResolvedMaterial& material = draw.material;
  if (!material.maps.empty()) setMaps(gpu, program, list, material, used);
  if ((used & kFullLighting).any() || used.has(microfacets)) setIncoming(gpu, program, list, instance);
  if (used.has(normalMap)) setTangentFrame(program, list, instance, material);
  if (used.has(emission)) program.set("emission", material.emission);
  if (used.has(reflection)) program.set("reflectivity", material.reflectivity);
  if (used.has(reflection) || used.has(microfacets)) gpu.skyBox.bind(program, list, used.has(microfacets));
  // The wrapper renames a uniform that a map multiplies.
  if (used.has(specularMap)) program.set("pinhole_ks", material.specular);
  if (!used.has(microfacets)) return;
  program.set(used.has(metallicRoughnessMap) ? "pinhole_metallic" : "metallic", material.metallic);
  program.set(used.has(metallicRoughnessMap) ? "pinhole_roughness" : "roughness", material.roughness);
  program.set(used.has(occlusionMap) ? "pinhole_occlusion" : "occlusion", 1.0);
  program.set("occlusionStrength", material.occlusionStrength);
  program.set("shown", Vec3(list.shading.ambient, list.shading.diffuse, list.shading.specular));
}

}  // namespace pinhole
