#include "import/gltf_materials.h"

#include <fmt/format.h>

#include <algorithm>

#include "import/specular_glossiness.h"
#include "import/text.h"

namespace pinhole {
namespace {

constexpr const char* kTransform = "KHR_texture_transform";
constexpr const char* kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";
constexpr double kLargestFactor = 1e6;

double unit(double value) {
  return std::clamp(value, 0.0, 1.0);
}

Vec4 vectorOf(const std::vector<double>& numbers, Vec4 fallback) {
  for (int i = 0; i < 4 && i < std::ssize(numbers); ++i) fallback[i] = numbers[i];
  return fallback;
}

Wrap wrapOf(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

Sampler samplerOf(const tinygltf::Sampler& source) {
  Sampler sampler{.wrapU = wrapOf(source.wrapS), .wrapV = wrapOf(source.wrapT)};
  if (source.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) sampler.magnify = Filter::nearest;
  const auto minifies = [&](std::initializer_list<int> filters) {
    return std::ranges::count(filters, source.minFilter) > 0;
  };
  if (minifies({TINYGLTF_TEXTURE_FILTER_NEAREST, TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST,
                TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR})) {
    sampler.minify = Filter::nearest;
  }
  if (minifies({TINYGLTF_TEXTURE_FILTER_NEAREST, TINYGLTF_TEXTURE_FILTER_LINEAR})) sampler.mipmap = Mipmap::none;
  if (minifies({TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST, TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST})) {
    sampler.mipmap = Mipmap::nearest;
  }
  return sampler;
}

/// glTF's v runs downward, so its transform stands between two flips, v → 1 − v.
void setTransform(TextureMap& map, const tinygltf::Value& transform) {
  const auto pair = [&](const char* name, double fallback) {
    return glm::clamp(Vec2(numbersOf(memberOf(transform, name), Vec4(fallback))), -kLargestFactor, kLargestFactor);
  };
  const Vec2 offset = pair("offset", 0);
  map.uvScale = pair("scale", 1);
  map.uvRotation = numberOf(memberOf(transform, "rotation"), 0);
  map.uvOffset = {offset.x + std::sin(map.uvRotation) * map.uvScale.y,
                  1 - offset.y - std::cos(map.uvRotation) * map.uvScale.y};
}

FileMaterial numbersOf(const tinygltf::Material& source) {
  const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
  const tinygltf::Value& older = extensionOf(source.extensions, kSpecularGlossiness);
  const Vec4 color = glm::clamp(older.IsObject() ? pinhole::numbersOf(memberOf(older, "diffuseFactor"), Vec4(1))
                                                 : vectorOf(pbr.baseColorFactor, Vec4(1)),
                                0.0, 1.0);
  const double strength =
      numberOf(memberOf(extensionOf(source.extensions, "KHR_materials_emissive_strength"), "emissiveStrength"), 1);
  const Transparency mode = source.alphaMode == "BLEND"  ? Transparency::blended
                            : source.alphaMode == "MASK" ? Transparency::cutout
                                                         : Transparency::none;
  return {.name = source.name,
          .diffuse = Vec3(color),
          .emission = glm::clamp(Vec3(vectorOf(source.emissiveFactor, Vec4(0))) * strength, 0.0, kLargestFactor),
          .metallic = unit(pbr.metallicFactor),
          .roughness = unit(pbr.roughnessFactor),
          .normalScale = std::clamp(source.normalTexture.scale, -kLargestFactor, kLargestFactor),
          .occlusionStrength = unit(source.occlusionTexture.strength),
          .unlit = source.extensions.contains("KHR_materials_unlit"),
          .doubleSided = source.doubleSided,
          .opacity = mode == Transparency::none ? 1 : color.w,
          .alphaMode = mode,
          .alphaCutoff = std::clamp(source.alphaCutoff, 0.0, 2.0)};
}

}  // namespace

void GltfMaterials::use(int index, const std::string& user) {
  if (slots_.contains(index)) return;
  const tinygltf::Material plain;
  const tinygltf::Material& source = index == -1 ? plain : elementOf(file_.json.materials, "materials", index, user);
  MaterialSlot& slot = slots_[index] = {.index = static_cast<std::uint32_t>(pending_.size())};
  Pending& pending = pending_.emplace_back(Pending{numbersOf(source)});
  slot.usesAlpha = pending.material.alphaMode != Transparency::none;
  noteExtensions(source, pending.material);

  std::vector<MapReference> maps;
  const auto add = [&](TextureMap FileMaterial::*map, const auto& info) {
    maps.push_back({map, info.index, info.texCoord, &extensionOf(info.extensions, kTransform)});
  };
  if (const tinygltf::Value& older = extensionOf(source.extensions, kSpecularGlossiness); older.IsObject()) {
    for (const auto& [map, name] : {std::pair(&FileMaterial::diffuseMap, "diffuseTexture"),
                                    std::pair(&FileMaterial::specularMap, "specularGlossinessTexture")}) {
      const tinygltf::Value& info = memberOf(older, name);
      maps.push_back({map, indexOf(memberOf(info, "index")), std::max(indexOf(memberOf(info, "texCoord")), 0),
                      &memberOf(memberOf(info, "extensions"), kTransform)});
    }
    const Vec3 specular(pinhole::numbersOf(memberOf(older, "specularFactor"), Vec4(1)));
    pending.specularGlossiness = glm::clamp(Vec4(specular, numberOf(memberOf(older, "glossinessFactor"), 1)), 0.0, 1.0);
  } else {
    add(&FileMaterial::diffuseMap, source.pbrMetallicRoughness.baseColorTexture);
    add(&FileMaterial::metallicRoughnessMap, source.pbrMetallicRoughness.metallicRoughnessTexture);
  }
  add(&FileMaterial::emissiveMap, source.emissiveTexture);
  add(&FileMaterial::normalMap, source.normalTexture);
  add(&FileMaterial::occlusionMap, source.occlusionTexture);
  addMaps(pending, slot, maps, placeOf("materials", index));
}

void GltfMaterials::noteExtensions(const tinygltf::Material& source, FileMaterial& material) {
  for (const auto& [name, value] : source.extensions) {
    if (name == kSpecularGlossiness || name == "KHR_materials_unlit" || name == "KHR_materials_emissive_strength")
      continue;
    if (name != "KHR_materials_transmission") {
      notices_.add(fmt::format("The material extension {} is not drawn.", cited(name)));
    } else if (const double share = unit(numberOf(memberOf(value, "transmissionFactor"), 0)); share > 0) {
      const bool uniform = !value.Has("transmissionTexture") && material.alphaMode != Transparency::cutout;
      notices_.add(uniform ? "Glass (KHR_materials_transmission) is drawn translucent, and does not bend light."
                           : "Glass (KHR_materials_transmission) that a texture shapes is drawn opaque.");
      if (!uniform) continue;
      material.opacity *= 1 - 0.75 * share;
      material.alphaMode = Transparency::blended;
    }
  }
}

void GltfMaterials::addMaps(Pending& pending, MaterialSlot& slot, const std::vector<MapReference>& maps,
                            const std::string& place) {
  for (const MapReference& reference : maps) {
    if (reference.texture == -1) continue;
    const tinygltf::Texture& texture = elementOf(file_.json.textures, "textures", reference.texture, place);
    const int restated = indexOf(memberOf(*reference.transform, "texCoord"));
    const int uvSet = restated >= 0 ? restated : reference.uvSet;
    if (slot.textured && uvSet != slot.uvSet) {
      notices_.add("Maps that use a second set of texture coordinates are not drawn.");
      continue;
    }
    slot.uvSet = uvSet;
    slot.textured = true;
    const std::string texturePlace = placeOf("textures", reference.texture);
    TextureMap& map = pending.material.*reference.map;
    setTransform(map, *reference.transform);
    if (texture.sampler != -1) {
      map.sampler = samplerOf(elementOf(file_.json.samplers, "samplers", texture.sampler, texturePlace));
    }
    pending.images.emplace_back(reference.map, imageOf(texture, texturePlace));
  }
}

std::string GltfMaterials::imageOf(const tinygltf::Texture& texture, const std::string& place) {
  const int webp = indexOf(memberOf(extensionOf(texture.extensions, "EXT_texture_webp"), "source"));
  const int index = webp >= 0 ? webp : texture.source;
  if (index == -1) {
    notices_.add(texture.extensions.empty()
                     ? "A texture has no image."
                     : fmt::format("Textures that need {} are left out.", cited(texture.extensions.begin()->first)));
    return {};
  }
  const GltfFile::ImageSource& image = elementOf(file_.images, "images", index, place);
  if (image.uri && !image.uri->data) {
    const std::string found = textures_.find(image.uri->path, {folderPart(name_)}, true);
    const bool escaped = image.uri->written != image.uri->path;  // A writer may have left a % in the name unescaped.
    std::string other =
        found.empty() && escaped ? textures_.find(image.uri->written, {folderPart(name_)}, true) : found;
    if (other.empty()) notices_.add(notFound("texture", image.uri->path));
    return other;
  }
  std::string name = name_ + ": " + placeOf("images", index);
  textures_.embed(name, image.uri ? *image.uri->data : file_.view(image.bufferView, placeOf("images", index)));
  return name;
}

void GltfMaterials::load(const Progress& progress) {
  textures_.load(progress);
  SpecularGlossinessConverter converter;
  for (Pending& pending : pending_) {
    progress.stopIfCancelled();
    for (const auto& [map, image] : pending.images) (pending.material.*map).texture = textures_[image];
    const auto isEmissive = [](const auto& image) { return image.first == &FileMaterial::emissiveMap; };
    // Without its map, the whole surface would glow.
    if (std::ranges::any_of(pending.images, isEmissive) && !pending.material.emissiveMap.texture) {
      pending.material.emission = Vec3(0);
    }
    if (pending.specularGlossiness) converter.convert(pending.material, *pending.specularGlossiness);
  }
}

void GltfMaterials::moveTo(Model& model) {
  for (Pending& pending : pending_) model.materials.push_back(std::move(pending.material));
  notices_.appendTo(model.notices);
  textures_.appendFilesTo(model.files);
}

}  // namespace pinhole
