#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// The header of a PLY file, which says what follows it.

namespace pinhole {

enum class PlyType { int8, uint8, int16, uint16, int32, uint32, float32, float64, int64, uint64 };

std::size_t sizeOf(PlyType type);

struct PlyProperty {
  std::string name;  ///< In lower case.
  PlyType type = PlyType::float32;
  std::optional<PlyType> countType;  ///< Of a list.
};

struct PlyElement {
  std::string name;  ///< In lower case.
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;

  /// The first property that has one of the names and is a list or not, as asked; else −1.
  int find(std::initializer_list<std::string_view> names, bool list = false) const;
};

struct PlyHeader {
  std::optional<std::endian> order;  ///< Empty for text.
  std::vector<PlyElement> elements;
  std::vector<std::string> textures;  ///< From its `comment TextureFile` lines.
  std::size_t bytes = 0;
  std::size_t lines = 0;
};

/// Throws ParseError, also if the file is too short for what the header counts.
PlyHeader readPlyHeader(std::string_view file);

}  // namespace pinhole
