#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// Numbers in binary files.

namespace pinhole {

/// The number that is stored at `at`, which need not be aligned.
template <typename Number>
Number numberAt(const char* at, std::endian order = std::endian::little) {
  std::array<char, sizeof(Number)> bytes{};
  std::memcpy(bytes.data(), at, bytes.size());
  if (order != std::endian::native) std::ranges::reverse(bytes);
  return std::bit_cast<Number>(bytes);
}

}  // namespace pinhole
