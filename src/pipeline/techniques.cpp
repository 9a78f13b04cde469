#include "pipeline/techniques.h"

#include <algorithm>

#include "pipeline/pose.h"
#include "pipeline/sky.h"
#include "pipeline/trace.h"

namespace pinhole {

namespace {

using enum Technique;

bool fades(const PlacedLight& light) {
  return light.isSpot() || light.attenuation != Vec3(1, 0, 0);
}

}  // namespace

Techniques poseTechniquesOf(const Instance& instance) {
  Techniques used;
  if (!instance.pose) return used;
  used.add(morph, !instance.mesh().morphTargets.empty());
  used.add(instance.pose->dualJoints.empty() ? skinning : dualQuaternions, !instance.pose->joints.empty());
  return used;
}

Techniques techniquesOf(const DrawList& list, const Draw& draw) {
  const Instance& instance = list.instances[draw.instance];
  Techniques used = poseTechniquesOf(instance);
  if (draw.materialIndex == kNoIndex) return used;  // It is a shadow, or marks the mesh in a colour of Pinhole's.
  const Shading& shading = list.shading;
  const ResolvedMaterial& material = draw.material;
  used.add(srgb, shading.srgb);
  used.add(lateDecoding, shading.srgb && shading.decode == Decoding::afterFiltering && material.texture);
  if (draw.shading == ShadingMode::unlit || draw.shading == ShadingMode::wireframe) return used;

  const auto has = [&](MapKind kind) { return material.map(kind) != nullptr; };
  const bool pbr = draw.shading == ShadingMode::pbr;
  used.add(falloff, std::ranges::any_of(list.lights, fades));
  used.add(blinn, !pbr && shading.specularModel == SpecularModel::blinn);
  used.add(shadowMap, list.shadowMap.has_value());
  used.add(filterDepths, list.shadowMap && list.shadowMap->filter == ShadowFilter::depths);
  used.add(emission, material.emission != Vec3(0));
  used.add(emissiveMap, used.has(emission) && has(MapKind::emissive));
  if (!pbr && draw.shading != ShadingMode::phong) return used;

  const bool hasSky = list.environment.sky != Sky::none;
  used.add(normalMap, (has(MapKind::normal) || has(MapKind::height)) && !instance.surface->tangents.empty());
  used.add(heightMap, used.has(normalMap) && has(MapKind::height));
  used.add(unflippedBitangent, used.has(normalMap) && !shading.flipBitangent);
  used.add(specularMap, !pbr && has(MapKind::specular));
  used.add(reflection, !pbr && hasSky && material.reflectivity > 0);
  used.add(microfacets, pbr);
  used.add(skyLight, pbr && hasSky);
  used.add(metallicRoughnessMap, pbr && has(MapKind::metallicRoughness));
  used.add(occlusionMap, pbr && has(MapKind::occlusion));
  return used;
}

Techniques techniquesOf(const DrawList& list) {
  Techniques used;
  for (const Pass& pass : list.passes) {
    for (const Draw& draw : pass.draws) used = used | techniquesOf(list, draw);
  }
  return used;
}

bool onlyGpuExplains(const Frame& frame) {
  return frame.probe && std::ranges::any_of(frame.probe->layers, [&](const Layer& layer) {
           return layer.fragment ? layer.shaded.gpuOnly : showsSkyBox(frame);
         });
}

void noteIdleTechniques(Frame& frame) {
  const Scene& scene = frame.scene;
  const ShadingMode mode = scene.shading.mode;
  const bool atVertices = mode == ShadingMode::flat || mode == ShadingMode::gouraud;
  const auto note = [&](bool holds, const char* text) {
    if (holds) frame.notices.emplace_back(text);
  };
  note(frame.shadowMap && atVertices, "shadow.method: this shading mode looks up the shadow map only where it lights");
  note(frame.shadowMap && (mode == ShadingMode::unlit || mode == ShadingMode::wireframe),
       "shadow.method: a shadow map takes away a light's share, and this shading mode uses no light");
  note(scene.shading.term != MicrofacetTerm::all && mode != ShadingMode::pbr, "shading.term needs shading.mode=pbr");
  const auto mirrors = [](const Object& object) { return object.material.reflectivity > 0; };
  note(scene.environment.sky == Sky::none && std::ranges::any_of(scene.objects, mirrors),
       "environment.sky is none, so a mirror has nothing to show");
  note(mode != ShadingMode::pbr && scene.shaders.contains("lighting.glsl") &&
           (techniquesOf(frame) & kFullLighting).any(),
       "lighting.glsl is edited, so it draws: without attenuation, cones, Blinn's highlight or the shadow map");
}

}  // namespace pinhole
