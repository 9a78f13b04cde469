#pragma once

#include <cstdint>

// Spreads the bits of a number, for hashing.

namespace pinhole {

inline std::uint64_t mixBits(std::uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
  return bits ^ bits >> 32;
}

}  // namespace pinhole
