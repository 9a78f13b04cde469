#pragma once

#include <map>

#include "geometry/model.h"

// MTL files, in two passes: the normalising pass, and then tinyobjloader for each material in use.

namespace pinhole {

/// One `newmtl` block, checked and spelled as tinyobjloader needs it. Names stay apart, since it garbles them.
struct MtlBlock {
  std::string name;
  std::map<std::string, std::string> statements;  ///< The arguments for each keyword that the block has.
  std::map<std::string, std::string> images;      ///< The name as written, for each of those keywords that is a map's.
  std::vector<std::string> notices;               ///< For lines that were left out.
};

/// The blocks of the file that notices call `name`, or nothing if it has text but no `newmtl`.
std::optional<std::vector<MtlBlock>> normaliseMtl(std::string text, const std::string& name);

/// The block's material, without name and images. Its `normalMap` is placed as `norm` says, or else `bump`.
FileMaterial parseMtl(const MtlBlock& block);

}  // namespace pinhole
