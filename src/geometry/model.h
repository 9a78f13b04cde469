#pragma once

#include <memory>
#include <optional>
#include <string>

#include "geometry/image.h"
#include "geometry/mesh.h"

// A model: its meshes, nodes, materials and textures.

namespace pinhole {

/// How an image's alpha has to be drawn.
enum class Transparency {
  none,
  cutout,   ///< Nearly every texel is opaque or clear: discard below one half.
  blended,  ///< A real share of texels lies in between.
};

struct Texture {
  std::string file;  ///< The path at which the image was found.
  Image image;
  Transparency transparency = Transparency::none;
  /// The probe must read the same mipmaps as the GPU, and glGenerateMipmap's filter is up to the driver.
  std::vector<Image> mipmaps = mipmapsOf(image);

  const Image& level(std::size_t number) const { return number == 0 ? image : mipmaps[number - 1]; }
};

/// A texture as a material uses it: sampled at uv·uvScale + uvOffset.
struct TextureMap {
  std::shared_ptr<const Texture> texture;  ///< Null where the material has no such map.
  Vec2 uvScale{1};
  Vec2 uvOffset{0};
};

/// A material as a model file gives it. What the file leaves unsaid is empty.
struct FileMaterial {
  std::string name;  ///< Empty for faces that name no material.
  std::optional<Vec3> ambient;
  std::optional<Vec3> diffuse;
  std::optional<Vec3> specular;
  std::optional<double> shininess;
  double opacity = 1;

  TextureMap diffuseMap;  ///< Base colour, with opacity in alpha. The only map that is drawn, and so loaded.
  TextureMap specularMap;
  TextureMap emissiveMap;
  TextureMap normalMap;  ///< In tangent space.
  TextureMap bumpMap;    ///< Heights.
  TextureMap occlusionMap;
  TextureMap metallicRoughnessMap;  ///< Roughness in green and metalness in blue, as in glTF.
};

/// The diffuse colour of a surface for which neither file nor scene gives one.
constexpr double kPlainGrey = 0.8;

/// A frame within a model, which may show one of its meshes.
struct Node {
  std::string name;
  int parent = -1;  ///< An earlier node, or −1 for the model's own frame.
  Mat4 parentFromNode{1};
  std::optional<std::uint32_t> mesh;
};

/// An opened file or a built-in shape. Immutable once made, and shared.
struct Model {
  std::vector<Mesh> meshes{1};
  std::vector<FileMaterial> materials;  ///< The materials in use, in order of first use; never empty.
  std::vector<Node> nodes{Node{.mesh = 0}};
  std::vector<std::string> notices;  ///< They name files without their folders.
  /// What an export may pack: the model's file, then the libraries and images that its materials were made from.
  std::vector<std::string> files;
};

}  // namespace pinhole
