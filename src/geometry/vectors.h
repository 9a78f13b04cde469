#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

// The vector and matrix types, and small functions on them.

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

/// a·b − c·d, exactly zero where the products are equal. A compiler may turn the plain expression into a fused
/// multiply-add, as it does on arm64, which rounds only one product and leaves its rounding error as the result.
inline double differenceOfProducts(double a, double b, double c, double d) {
  const double first = a * b;
  const double second = c * d;
  return first == second ? 0 : first - second;
}

/// The cross product, for results that are tested for zero: on every processor, parallel vectors give exactly zero.
inline Vec3 robustCross(const Vec3& u, const Vec3& v) {
  return {differenceOfProducts(u.y, v.z, u.z, v.y), differenceOfProducts(u.z, v.x, u.x, v.z),
          differenceOfProducts(u.x, v.y, u.y, v.x)};
}

/// Transforms a point, with the divide by w that a matrix which is not affine needs.
inline Vec3 transformPoint(const Mat4& matrix, const Vec3& point) {
  const Vec4 image = matrix * Vec4(point, 1);
  return image.w == 1 || std::abs(image.w) < 1e-9 ? Vec3(image) : Vec3(image) / image.w;
}

}  // namespace pinhole
