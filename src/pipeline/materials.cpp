#include "pipeline/materials.h"

#include <algorithm>
#include <cmath>

#include "pipeline/matrices.h"

namespace pinhole {

namespace {

bool namesImage(const std::string& source) {
  return source != "auto" && source != "none" && !source.empty();
}

/// The map that a key such as `texture` asks for, with `texture.repeat` applied.
TextureMap mapOf(const std::string& source, const TextureMap& file, const Scene& scene, Assets& assets) {
  TextureMap map =
      source == "auto" ? file : TextureMap{.texture = namesImage(source) ? assets.texture(source) : nullptr};
  map.uvScale *= scene.texture.repeat;
  return map;
}

void resolveMaps(ResolvedMaterial& material, const Scene& scene, const Material& stated, const FileMaterial& file,
                 Assets& assets) {
  const auto add = [&](MapKind kind, const std::string& source, const TextureMap& own) {
    if (TextureMap map = mapOf(source, own, scene, assets); map.texture)
      material.maps.emplace_back(kind, std::move(map));
  };
  add(MapKind::specular, stated.specularMap, file.specularMap);
  add(MapKind::height, stated.heightMap, {});
  if (material.map(MapKind::height) == nullptr) add(MapKind::normal, stated.normalMap, file.normalMap);
  add(MapKind::occlusion, "auto", file.occlusionMap);
  // A number that the scene states holds all over the surface.
  if (!stated.emission) add(MapKind::emissive, "auto", file.emissiveMap);
  if (!stated.metallic || !stated.roughness) add(MapKind::metallicRoughness, "auto", file.metallicRoughnessMap);
  material.bump =
      stated.bump.value_or(stated.normalMap == "auto" && !namesImage(stated.heightMap) ? file.normalScale : 1);
  material.occlusionStrength = file.occlusionStrength;
}

void resolveAlpha(ResolvedMaterial& material, const Material& stated, const FileMaterial& file) {
  double opacity = file.opacity;
  const bool fileDecides = file.alphaMode && !stated.textureAlpha && !namesImage(stated.texture);
  if (fileDecides && *file.alphaMode == Transparency::cutout) {
    material.alphaMode = Transparency::cutout;
    material.alphaCutoff = file.alphaCutoff / std::max(file.opacity, 1e-9);
    opacity = material.alphaCutoff <= 1 ? 1 : 0;
  } else if (fileDecides && material.texture && material.texture->transparency != Transparency::none) {
    material.alphaMode = file.alphaMode;
  }
  material.opacity = stated.opacity.value_or(opacity);
}

ResolvedMaterial resolveMaterial(const Scene& scene, const Material& stated, const FileMaterial& file, bool colored,
                                 Assets& assets) {
  const TextureMap color = mapOf(stated.texture, file.diffuseMap, scene, assets);
  ResolvedMaterial material{.texture = color.texture,
                            .uvScale = color.uvScale,
                            .uvOffset = color.uvOffset,
                            .uvRotation = color.uvRotation,
                            .sampler = color.sampler};
  if (material.texture && scene.texture.tintLevels) material.texture = assets.tinted(material.texture);
  material.diffuse = stated.diffuse.value_or(file.diffuse.value_or(Vec3(material.texture || colored ? 1 : kPlainGrey)));
  // Exporters write Ka as all 0 or all 1 when they have nothing to say, and under a texture whatever their default is.
  const bool fileHasAmbient =
      !stated.diffuse && !material.texture && file.ambient && *file.ambient != Vec3(0) && *file.ambient != Vec3(1);
  material.ambient = stated.ambient.value_or(fileHasAmbient ? *file.ambient : material.diffuse);
  // With Ns 0 the formula gives the full highlight everywhere, where the file's author meant none.
  const bool matt = !stated.shininess && file.shininess && *file.shininess < 1;
  material.specular = stated.specular.value_or(matt ? Vec3(0) : file.specular.value_or(Vec3(0.25)));
  material.shininess = stated.shininess.value_or(matt ? 1 : file.shininess.value_or(40));
  material.emission = stated.emission.value_or(file.emission);
  material.metallic = stated.metallic.value_or(file.metallic.value_or(0));
  // GGX's highlight is about as wide as that of Blinn's exponent 2/α² − 2, which is four times Phong's; α = roughness².
  const double likePhong = material.specular == Vec3(0) ? 1 : std::pow(2 * material.shininess + 1, -0.25);
  material.roughness = stated.roughness.value_or(file.roughness.value_or(likePhong));
  material.reflectivity = stated.reflectivity;
  material.unlit = file.unlit;
  resolveAlpha(material, stated, file);
  resolveMaps(material, scene, stated, file, assets);
  return material;
}

/// Whether Pinhole goes by the object's file in which sides it draws.
bool mendsWinding(const Scene& scene, const Object& object) {
  return scene.cull.face == CullFace::automatic && object.mendWinding && isFileSource(object.model);
}

}  // namespace

Sampler samplerOf(Sampler file, const Texturing& settings) {
  const Texturing usual;
  if (settings.wrap != usual.wrap) file.wrapU = file.wrapV = settings.wrap;
  if (settings.filter != usual.filter) file.magnify = file.minify = settings.filter;
  if (settings.mipmap != usual.mipmap) file.mipmap = settings.mipmap;
  return file;
}

SurfaceOptions surfaceOptionsOf(const Scene& scene, const Object& object, const Model& model, std::uint32_t mesh) {
  const Material& stated = object.material;
  const bool statesNormals = namesImage(stated.normalMap) || namesImage(stated.heightMap);
  const bool needsUvs =
      (statesNormals || namesImage(stated.texture) || namesImage(stated.specularMap)) && model.meshes[mesh].uvs.empty();
  const auto hasNormalMap = [](const FileMaterial& material) { return material.normalMap.texture != nullptr; };
  return {
      .mesh = mesh,
      .creaseAngle = object.crease,
      .ownNormals = object.ownNormals,
      .windingFlipped =
          mendsWinding(scene, object) && !model.physicallyBased && model.meshes[mesh].winding == Winding::inward,
      .mapping = object.mapping == Mapping::own && needsUvs ? Mapping::box : object.mapping,
      .tangents = statesNormals || (stated.normalMap == "auto" && std::ranges::any_of(model.materials, hasNormalMap))};
}

void resolveMaterials(Instance& instance, const Scene& scene, const Object& object, Assets& assets) {
  const Mesh& mesh = instance.mesh();
  const Model& model = *instance.model;
  const SurfaceOptions options = surfaceOptionsOf(scene, object, model, instance.meshIndex());
  instance.surface = assets.surface(instance.model, options);
  const bool mends = mendsWinding(scene, object);
  if (instance.materials.empty()) {
    MaterialList::Materials materials;
    for (const FileMaterial& file : model.materials) {
      materials.push_back(resolveMaterial(scene, object.material, file, !mesh.colors.empty(), assets));
      if (mends && (model.physicallyBased || file.doubleSided)) materials.back().twoSided = file.doubleSided;
    }
    instance.materials = MaterialList(std::move(materials));
  }

  const Mat3 linear(instance.worldFromObject);
  const bool mirrored = !isSingular(linear) && glm::determinant(linear) < 0;
  instance.normalMatrix =
      scene.shading.normalMatrix == NormalMatrix::naive ? linear : normalMatrix(instance.worldFromObject);
  instance.windingFlipped = options.windingFlipped;
  const auto isTwoSided = [&](std::uint32_t material) { return model.materials[material].doubleSided; };
  instance.twoSided =
      mends && (model.physicallyBased ? std::ranges::all_of(instance.surface->materialsInUse[0], isTwoSided)
                                      : mesh.winding == Winding::open || mesh.winding == Winding::mixed);
  instance.cull = scene.cull.face == CullFace::automatic ? CullFace::back : scene.cull.face;
  // A mirror among the model's own nodes is always corrected, as glTF asks.
  const bool corrected = scene.cull.fixMirror ? mirrored : glm::determinant(Mat3(instance.modelFromNode)) < 0;
  instance.frontIsCw = (scene.cull.front == FrontFace::cw) != corrected;
  if (instance.twoSided) {
    instance.cull = CullFace::none;
    instance.frontIsCw = mirrored;  // Only the lighting asks which side shows.
  }
  if (scene.handedness == Handedness::left) instance.frontIsCw = !instance.frontIsCw;
}

}  // namespace pinhole
