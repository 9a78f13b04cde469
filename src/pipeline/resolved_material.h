#pragma once

#include "geometry/model.h"

// A material as the shaders get it.

namespace pinhole {

/// What a material may have a map for, besides its colour.
enum class MapKind { specular, emissive, normal, height, occlusion, metallicRoughness };

/// A material with every `auto` worked out.
struct ResolvedMaterial {
  Vec3 ambient{0};
  Vec3 diffuse{0};
  Vec3 specular{0};
  double shininess = 1;
  double opacity = 1;
  std::shared_ptr<const Texture> texture;
  Vec2 uvScale{1};
  Vec2 uvOffset{0};
  double uvRotation = 0;
  Sampler sampler;                        ///< The file's. `samplerOf` gives the one in use.
  std::optional<Transparency> alphaMode;  ///< How the texture's alpha is drawn, where that is not the texture's to say.
  double alphaCutoff = 0.5;               ///< Of a cut-out.

  Vec3 emission{0};
  double metallic = 0;
  double roughness = 1;
  double reflectivity = 0;
  double bump = 1;
  double occlusionStrength = 1;
  std::vector<std::pair<MapKind, TextureMap>> maps;  ///< Each has a texture.
  bool unlit = false;
  std::optional<bool> twoSided;  ///< Where the material decides that, and not its instance.

  Transparency transparency() const { return texture ? alphaMode.value_or(texture->transparency) : Transparency::none; }
  bool hasAlphaMap() const { return transparency() == Transparency::blended; }
  bool cutout() const { return transparency() == Transparency::cutout; }
  bool translucent() const { return opacity < 1 || hasAlphaMap(); }
  TextureMap colorMap() const { return {texture, uvScale, uvOffset, uvRotation, sampler}; }

  /// Null if it has none.
  const TextureMap* map(MapKind kind) const {
    for (const auto& entry : maps) {
      if (entry.first == kind) return &entry.second;
    }
    return nullptr;
  }

  bool operator==(const ResolvedMaterial&) const = default;
};

}  // namespace pinhole
