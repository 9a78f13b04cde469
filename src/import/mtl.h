#pragma once

#include <map>

#include "geometry/model.h"

// MTL files, in two passes: the normalising pass, and then tinyobjloader for each material in use.

namespace pinhole {

/// One `newmtl` block, checked and spelled as tinyobjloader needs it. Names stay apart, since it garbles them.
struct MtlBlock {
  std::string name;
  std::map<std::string, std::string> statements;  ///< The arguments for each keyword that the block has.
  std::string colorMap;                           ///< The image's name as written, or empty.
  std::string alphaMap;                           ///< The same for `map_d`.
  std::vector<std::string> notices;               ///< For lines that were left out.
};

/// The blocks of the file that notices call `name`, or nothing if it has text but no `newmtl`.
std::optional<std::vector<MtlBlock>> normaliseMtl(std::string text, const std::string& name);

/// The block's material, without name and images.
FileMaterial parseMtl(const MtlBlock& block);

}  // namespace pinhole
