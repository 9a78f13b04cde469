#pragma once

#include "geometry/model.h"

namespace pinhole {

/// A material of an MTL file, with its images still only named.
struct MtlEntry {
  FileMaterial material;
  std::string colorMap;
  std::string alphaMap;
};

struct MtlFile {
  std::vector<MtlEntry> entries;
  std::vector<std::string> notices;  ///< For lines that were left out.
};

MtlFile readMtl(std::string text, const std::string& name);

}  // namespace pinhole
