#pragma once

#include "import/import.h"

// Loads the materials and textures that an OBJ file uses.

namespace pinhole {

/// What an OBJ file asks of its material libraries.
struct MaterialRequest {
  std::vector<std::string> libraries;  ///< What follows each `mtllib`.
  std::vector<std::string> names;      ///< The materials in use; empty text where none is named.
  std::string ownLibrary;              ///< The `newmtl` blocks in the OBJ file itself.
  bool hasUvs = false;
  glm::vec2 largestUv{0};
};

struct Materials {
  std::vector<FileMaterial> materials;  ///< One for each name asked for.
  std::vector<std::string> notices;
  std::vector<std::string> files;  ///< The libraries and images that the materials were made from.
};

/// A missing or broken file gets a notice, and never keeps the model from opening. Throws Cancelled.
Materials loadMaterials(const Files& files, const std::string& model, const MaterialRequest& request,
                        const Progress& progress);

}  // namespace pinhole
