#pragma once

#include "import/import.h"

namespace pinhole {

/// What an OBJ file asks of its material libraries.
struct MaterialRequest {
  std::vector<std::string> libraries;  ///< What follows each `mtllib`.
  std::vector<std::string> names;      ///< The materials in use.
  bool hasUvs = false;
};

struct Materials {
  std::vector<FileMaterial> materials;  ///< One for each name asked for.
  std::vector<std::string> notices;
  std::vector<std::string> files;
};

/// What is missing or broken gets a notice, and never keeps the model from opening. Throws Cancelled.
Materials loadMaterials(const Files& files, const std::string& model, const MaterialRequest& request,
                        const Progress& progress);

}  // namespace pinhole
