#pragma once

#include "import/draft.h"
#include "import/gltf_file.h"

// Joins the primitives of a glTF mesh into one draft.

namespace pinhole {

/// One of a glTF file's materials, as a mesh needs to know it.
struct MaterialSlot {
  std::uint32_t index = 0;  ///< Among the model's.
  int uvSet = 0;            ///< The n of the TEXCOORD_n that its maps use.
  bool textured = false;
  bool usesAlpha = false;
};

/// By the file's index; −1 is the default material.
using MaterialSlots = std::map<int, MaterialSlot>;

/// `budget` is how many more vertices and corners the model may have. Throws ParseError.
Draft readGltfMesh(const GltfFile& file, int index, const MaterialSlots& slots, std::atomic<std::int64_t>& budget);

}  // namespace pinhole
