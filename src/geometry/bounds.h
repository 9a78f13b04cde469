#pragma once

#include <array>
#include <limits>

#include "geometry/vectors.h"

// Axis-aligned bounding boxes.

namespace pinhole {

/// An axis-aligned box, empty until a point is added.
struct Bounds {
  Vec3 min{std::numeric_limits<double>::infinity()};
  Vec3 max{-std::numeric_limits<double>::infinity()};

  bool operator==(const Bounds&) const = default;

  bool empty() const { return min.x > max.x; }
  Vec3 center() const { return empty() ? Vec3(0) : (min + max) / 2.0; }
  Vec3 size() const { return empty() ? Vec3(0) : max - min; }
  double radius() const { return glm::length(size()) / 2; }

  /// The largest absolute value of each coordinate within the box.
  Vec3 extent() const { return glm::max(glm::abs(min), glm::abs(max)); }

  void add(const Vec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  void add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }

  /// Bit 0 of the index chooses max.x, bit 1 max.y, bit 2 max.z.
  std::array<Vec3, 8> corners() const {
    std::array<Vec3, 8> result{};
    for (int i = 0; i < 8; ++i) result[i] = {i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
    return result;
  }

  /// The box around this one after an affine transform.
  Bounds transformed(const Mat4& matrix) const {
    Bounds result;
    if (empty()) return result;
    for (const Vec3& corner : corners()) result.add(transformPoint(matrix, corner));
    return result;
  }
};

}  // namespace pinhole
