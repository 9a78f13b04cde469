#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The decoders of compressed glTF. codecs.cpp calls the libraries; the browser's worker has its own, which fetches
// them.

namespace pinhole {

/// One attribute to take from a Draco mesh.
struct DracoAttribute {
  int id = 0;
  int componentType = 0;  ///< glTF's number for it.
  int components = 0;
  std::string bytes;  ///< Filled with the values of every vertex, with no gaps.
};

/// Fills the attributes and returns three indices for each triangle; nothing if the data is damaged or lacks one.
std::optional<std::vector<std::uint32_t>> decodeDraco(std::string_view bytes, std::vector<DracoAttribute>& attributes);

/// A buffer view under EXT_meshopt_compression. The stride and count suit the mode and the filter.
struct MeshoptView {
  std::string_view bytes;
  std::size_t count = 0;
  std::size_t stride = 0;
  std::string mode;
  std::string filter;
};

/// Nothing if the data is damaged.
std::optional<std::string> decodeMeshopt(const MeshoptView& view);

}  // namespace pinhole
