#pragma once

#include <memory>
#include <optional>
#include <string>

#include <glm/gtc/quaternion.hpp>

#include "geometry/clip.h"
#include "geometry/image.h"
#include "geometry/mesh.h"
#include "geometry/sampler.h"

// A model: its meshes, nodes, materials, textures, skins and cameras.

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

/// A texture as a material uses it: sampled at R(uvRotation)·(uv·uvScale) + uvOffset. In every format v runs upward.
struct TextureMap {
  std::shared_ptr<const Texture> texture;  ///< Null where the material has no such map.
  Vec2 uvScale{1};
  Vec2 uvOffset{0};
  double uvRotation = 0;  ///< In radians, counter-clockwise.
  Sampler sampler;

  /// The transform as a matrix that acts on (u, v, 1).
  Mat3 uvMatrix() const {
    const double c = std::cos(uvRotation);
    const double s = std::sin(uvRotation);
    return {Vec3(c, s, 0) * uvScale.x, Vec3(-s, c, 0) * uvScale.y, Vec3(uvOffset, 1)};
  }

  bool operator==(const TextureMap&) const = default;
};

/// A material as a model file gives it. What the file leaves unsaid is empty. A map multiplies its number.
struct FileMaterial {
  std::string name;  ///< Empty for faces that name no material.
  std::optional<Vec3> ambient;
  std::optional<Vec3> diffuse;  ///< The base colour, in a physically based model.
  std::optional<Vec3> specular;
  std::optional<double> shininess;
  Vec3 emission{0};  ///< May be above 1.
  std::optional<double> metallic;
  std::optional<double> roughness;
  double normalScale = 1;        ///< Multiplies x and y of the normal map's vectors.
  double occlusionStrength = 1;  ///< Ambient light is multiplied by mix(1, occlusion, strength).
  bool unlit = false;            ///< It shows its base colour, whatever the lights.
  bool doubleSided = false;      ///< Not culled, and lit on both sides.

  double opacity = 1;
  /// How opacity and the diffuse map's alpha are drawn. Where it is empty, the texture's `transparency` says.
  std::optional<Transparency> alphaMode;
  double alphaCutoff = 0.5;  ///< A cut-out is discarded where opacity × alpha is less, and is opaque elsewhere.

  TextureMap diffuseMap;  ///< Base colour, with opacity in alpha.
  TextureMap specularMap;
  TextureMap emissiveMap;
  TextureMap normalMap;             ///< In tangent space, with green towards rising v.
  TextureMap occlusionMap;          ///< In red.
  TextureMap metallicRoughnessMap;  ///< Roughness in green and metalness in blue, as in glTF.
};

/// The diffuse colour of a surface for which neither file nor scene gives one.
constexpr double kPlainGrey = 0.8;

/// A transform as the product T·R·S.
struct Trs {
  Vec3 translation{0};
  glm::dquat rotation{1, 0, 0, 0};  ///< Unit.
  Vec3 scale{1};

  Mat4 matrix() const {
    const Mat3 r = glm::mat3_cast(rotation);
    return {Vec4(r[0] * scale.x, 0), Vec4(r[1] * scale.y, 0), Vec4(r[2] * scale.z, 0), Vec4(translation, 1)};
  }
};

/// A frame within a model, which may show one of its meshes.
struct Node {
  std::string name;
  int parent = -1;         ///< An earlier node, or −1 for the model's own frame.
  Mat4 parentFromNode{1};  ///< At rest.
  std::optional<Trs> trs;  ///< The factors of `parentFromNode`, unless the file gives only a matrix.
  std::optional<std::uint32_t> mesh;
  /// With a skin, the mesh has `jointWeights` within its range, and the joints place it instead of this node.
  std::optional<std::uint32_t> skin;
  std::vector<double> morphWeights;  ///< At rest: one for each of the mesh's morph targets.
};

struct Skin {
  std::string name;
  std::vector<std::uint32_t> joints;  ///< Nodes. Never empty.
  std::vector<Mat4> jointFromMesh;    ///< Per joint: its inverse bind matrix.
};

/// A camera that a model file holds. It looks along −z of its node, with y up.
struct FileCamera {
  std::string name;
  std::uint32_t node = 0;
  bool orthographic = false;
  double fovy = 45;              ///< In degrees, for a perspective camera.
  double height = 2;             ///< Of an orthographic camera's view volume.
  std::optional<double> aspect;  ///< Empty where it is the viewport's.
  double nearPlane = 0.1;
  std::optional<double> farPlane;  ///< Empty where it is at infinity.
};

/// An opened file or a built-in shape. Immutable once made, and shared.
struct Model {
  std::vector<Mesh> meshes{1};
  std::vector<FileMaterial> materials;  ///< The materials in use, in order of first use; never empty.
  std::vector<Node> nodes{Node{.mesh = 0}};
  std::vector<Skin> skins;
  std::vector<Clip> clips;
  std::vector<FileCamera> cameras;
  /// As in glTF: materials are metallic-roughness with linear colours, and say themselves which sides are drawn.
  bool physicallyBased = false;
  std::vector<std::string> notices;  ///< They name files without their folders.
  /// What an export may pack: the model's file, then the libraries and images that its materials were made from.
  std::vector<std::string> files;
};

}  // namespace pinhole
