#include "pipeline/materials.h"

#include "pipeline/matrices.h"

namespace pinhole {

namespace {

ResolvedMaterial resolveMaterial(const Scene& scene, const Material& stated, const FileMaterial& file, bool colored,
                                 Assets& assets) {
  ResolvedMaterial material{.uvScale = scene.texture.repeat};
  if (stated.texture == "auto") {
    material.texture = file.diffuseMap.texture;
    material.uvScale *= file.diffuseMap.uvScale;
    material.uvOffset = file.diffuseMap.uvOffset;
  } else if (stated.texture != "none" && !stated.texture.empty()) {
    material.texture = assets.texture(stated.texture);
  }
  material.diffuse = stated.diffuse.value_or(file.diffuse.value_or(Vec3(material.texture || colored ? 1 : kPlainGrey)));
  // Exporters write Ka as all 0 or all 1 when they have nothing to say, and under a texture whatever their default is.
  const bool fileHasAmbient =
      !stated.diffuse && !material.texture && file.ambient && *file.ambient != Vec3(0) && *file.ambient != Vec3(1);
  material.ambient = stated.ambient.value_or(fileHasAmbient ? *file.ambient : material.diffuse);
  // With Ns 0 the formula gives the full highlight everywhere, where the file's author meant none.
  const bool matt = !stated.shininess && file.shininess && *file.shininess < 1;
  material.specular = stated.specular.value_or(matt ? Vec3(0) : file.specular.value_or(Vec3(0.25)));
  material.shininess = stated.shininess.value_or(matt ? 1 : file.shininess.value_or(40));
  material.opacity = stated.opacity.value_or(file.opacity);
  return material;
}

/// Whether Pinhole makes up for the way in which the object's file is wound.
bool mendsWinding(const Scene& scene, const Object& object) {
  return scene.cull.face == CullFace::automatic && object.mendWinding && isFileSource(object.model);
}

}  // namespace

SurfaceOptions surfaceOptionsOf(const Scene& scene, const Object& object, const Model& model, std::uint32_t mesh) {
  const std::string& texture = object.material.texture;
  const bool needsUvs = texture != "auto" && texture != "none" && model.meshes[mesh].uvs.empty();
  return {.mesh = mesh,
          .creaseAngle = object.crease,
          .ownNormals = object.ownNormals,
          .windingFlipped = mendsWinding(scene, object) && model.meshes[mesh].winding == Winding::inward,
          .mapping = object.mapping == Mapping::own && needsUvs ? Mapping::box : object.mapping};
}

void resolveMaterials(Instance& instance, const Scene& scene, const Object& object, Assets& assets) {
  const Mesh& mesh = instance.mesh();
  const SurfaceOptions options = surfaceOptionsOf(scene, object, *instance.model, instance.meshIndex());
  instance.surface = assets.surface(instance.model, options);
  if (instance.materials.empty()) {
    std::vector<ResolvedMaterial> materials;
    for (const FileMaterial& file : instance.model->materials)
      materials.push_back(resolveMaterial(scene, object.material, file, !mesh.colors.empty(), assets));
    instance.materials = MaterialList(std::move(materials));
  }

  const Mat3 linear(instance.worldFromObject);
  const bool mirrored = !isSingular(linear) && glm::determinant(linear) < 0;
  instance.normalMatrix =
      scene.shading.normalMatrix == NormalMatrix::naive ? linear : normalMatrix(instance.worldFromObject);
  instance.windingFlipped = options.windingFlipped;
  instance.twoSided = mendsWinding(scene, object) && (mesh.winding == Winding::open || mesh.winding == Winding::mixed);
  instance.cull = scene.cull.face == CullFace::automatic ? CullFace::back : scene.cull.face;
  instance.frontIsCw = (scene.cull.front == FrontFace::cw) != (mirrored && scene.cull.fixMirror);
  if (instance.twoSided) {
    instance.cull = CullFace::none;
    instance.frontIsCw = mirrored;  // Only the lighting asks which side shows.
  }
  if (scene.handedness == Handedness::left) instance.frontIsCw = !instance.frontIsCw;
}

}  // namespace pinhole
