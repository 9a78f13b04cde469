#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace pinhole {

// The CPU explains in double, so that the digits on screen are right. Meshes and the GPU use float (glm::vec3).
using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec4 = glm::dvec4;
using Mat3 = glm::dmat3;
using Mat4 = glm::dmat4;

/// `v` at unit length, or `fallback` where it has no direction.
inline Vec3 unitOr(const Vec3& v, const Vec3& fallback) {
  const double length = glm::length(v);
  return length > 0 && std::isfinite(length) ? v / length : fallback;
}

/// Carries a point by an affine matrix.
inline Vec3 transformPoint(const Mat4& matrix, const Vec3& point) {
  return Vec3(matrix * Vec4(point, 1));
}

}  // namespace pinhole
