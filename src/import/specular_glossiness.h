#pragma once

#include <array>
#include <map>
#include <tuple>

#include "import/textures.h"

// Turns glTF's older specular-glossiness materials into metallic-roughness ones.

namespace pinhole {

class SpecularGlossinessConverter {
 public:
  /// `factors` is the specular colour and the glossiness. The material has the diffuse colour and map, and the
  /// specular-glossiness texture as its `specularMap`.
  void convert(FileMaterial& material, const Vec4& factors);

 private:
  using Key = std::tuple<const Texture*, const Texture*, std::array<double, 7>>;
  /// Base colour and metallic-roughness textures, for materials that would get the same ones.
  std::map<Key, std::pair<TexturePointer, TexturePointer>> made_;
};

}  // namespace pinhole
