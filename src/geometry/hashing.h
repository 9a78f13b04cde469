#pragma once

#include <bit>
#include <cstdint>

#include "geometry/vectors.h"

// Hashes of numbers and points.

namespace pinhole {

inline std::uint64_t mixBits(std::uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
  return bits ^ bits >> 32;
}

inline std::uint64_t hashOf(const glm::vec3& point) {
  // Adding zero turns −0 into +0.
  const auto bits = [](float value) -> std::uint64_t { return std::bit_cast<std::uint32_t>(value + 0.0F); };
  return mixBits((bits(point.x) << 32 | bits(point.y)) + bits(point.z) * 0x94d049bb133111eb);
}

}  // namespace pinhole
