#pragma once

#include <cstdint>
#include <string_view>

// Hashes of numbers and of text.

namespace pinhole {

inline std::uint64_t mixBits(std::uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
  return bits ^ bits >> 32;
}

/// FNV-1a, 64 bits. It must never change: students' numbers come from it, and autosaves hold it.
inline std::uint64_t hashOf(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

}  // namespace pinhole
