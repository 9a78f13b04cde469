#pragma once

#include "import/gltf_mesh.h"
#include "import/texture_set.h"

// The materials of a glTF file, with their maps.

namespace pinhole {

class GltfMaterials {
 public:
  GltfMaterials(const GltfFile& file, const Files& files, const std::string& name)
      : file_(file), name_(name), textures_(files, notices_) {}

  /// Adds the file's material of that index, or the default one for −1, if it is new. Throws ParseError.
  void use(int index, const std::string& user);
  const MaterialSlots& slots() const { return slots_; }

  /// Decodes the images. Throws Cancelled.
  void load(const Progress& progress);
  /// Gives the model the materials, and adds to its notices and files.
  void moveTo(Model& model);

 private:
  /// A material's `textureInfo`.
  struct MapReference {
    TextureMap FileMaterial::*map;
    int texture;
    int uvSet;
    const tinygltf::Value* transform;
  };
  struct Pending {
    FileMaterial material;
    std::vector<std::pair<TextureMap FileMaterial::*, std::string>> images;
    std::optional<Vec4> specularGlossiness;
  };

  void addMaps(Pending& pending, MaterialSlot& slot, const std::vector<MapReference>& maps, const std::string& place);
  std::string imageOf(const tinygltf::Texture& texture, const std::string& place);
  void noteExtensions(const tinygltf::Material& source, FileMaterial& material);

  const GltfFile& file_;
  const std::string& name_;
  Notices notices_;
  TextureSet textures_;
  MaterialSlots slots_;
  std::vector<Pending> pending_;
};

}  // namespace pinhole
