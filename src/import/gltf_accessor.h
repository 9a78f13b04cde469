#pragma once

#include <span>

#include "import/gltf_file.h"

// Reads glTF's typed arrays: interleaved, quantised or sparse.

namespace pinhole {

class GltfAccessor {
 public:
  /// Checks that the accessor exists, has from `least` to `most` components, and lies within its buffer view. `decoded`
  /// takes the place of that view. Throws ParseError.
  GltfAccessor(const GltfFile& file, int index, const std::string& user, int least, int most,
               std::optional<std::string_view> decoded = {});

  std::size_t count() const { return count_; }
  int components() const { return components_; }
  bool isWhole() const { return type_ != TINYGLTF_COMPONENT_TYPE_FLOAT; }
  /// Throws ParseError if it has no data to back a large count, for an accessor whose count nothing else bounds.
  void checkBacked() const;
  /// Throws ParseError if it has fewer elements.
  void checkCountAtLeast(std::size_t least) const;

  /// Writes `count` elements from `first` on, each `outStride` numbers after the last. `Number` is float or uint32_t.
  template <typename Number>
  void read(std::size_t first, std::size_t count, Number* out, std::size_t outStride) const;

  /// All its numbers. Throws ParseError if one is not finite.
  std::vector<float> finiteNumbers() const;

 private:
  std::string place_;
  int type_;
  int components_;
  bool normalized_;
  std::size_t count_;
  std::string_view bytes_;  ///< Empty where all is zero but for the sparse values.
  std::size_t stride_;
  std::vector<std::uint32_t> sparseIndices_;
  std::string_view sparseValues_;
};

}  // namespace pinhole
