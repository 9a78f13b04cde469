#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

// Union-find, for grouping vertices and corners.

namespace pinhole {

/// Union-find over 0 to count − 1. A set's representative is its smallest member.
class DisjointSets {
 public:
  void reset(std::size_t count) {
    parents_.resize(count);
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    if (parents_[a] == parents_[b]) return;
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace pinhole
