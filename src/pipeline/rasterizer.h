#pragma once

#include "pipeline/instance.h"

// The CPU's copy of the rasterizer, for one pixel: which primitives cover it, and with which weights.

namespace pinhole {

/// The standard places of four samples, in pixels from the centre.
constexpr std::array<Vec2, 4> kSampleOffsets{{{-0.125, -0.375}, {0.375, -0.125}, {-0.375, 0.125}, {0.125, 0.375}}};

/// Shifts clip space so that each pixel's centre sees what its sample at that offset would, in a picture of that size.
Mat4 shiftToSample(const Vec2& offset, glm::ivec2 size);

/// Where a line of sight meets a triangle, a line or a point.
struct Hit {
  Primitive primitive = Primitive::triangle;
  std::size_t element = 0;  ///< Which of the mesh's triangles, lines or points.
  Vec3 barycentric{0};      ///< Perspective-correct. A line has two weights and a point one.
  Vec4 clip{0};
  bool counterClockwise = true;
};

/// The triangles that the line of sight through an NDC position meets where w > 0, in mesh order. A position on an edge
/// belongs to one of its two triangles.
std::vector<Hit> hitsOf(const Instance& instance, const Mat4& clipFromObject, const Vec2& ndc);

/// The lines, one pixel wide, that cover a pixel of a picture of that size.
std::vector<Hit> lineHitsOf(const Instance& instance, const Mat4& clipFromObject, glm::ivec2 pixel, glm::ivec2 size);

/// The points, squares of `side` pixels, that cover it.
std::vector<Hit> pointHitsOf(const Instance& instance, const Mat4& clipFromObject, glm::ivec2 pixel, glm::ivec2 size,
                             double side);

/// The perspective-correct weights of a triangle's corners at an NDC position, which may lie outside it.
Vec3 barycentricAt(const std::array<Vec4, 3>& clipCorners, const Vec2& ndc);

/// The weights on screen that go with perspective-correct ones.
Vec3 screenBarycentricOf(const std::array<Vec4, 3>& clipCorners, const Vec3& barycentric);

template <class T>
T interpolate(const std::array<T, 3>& values, const Vec3& weights) {
  return values[0] * weights.x + values[1] * weights.y + values[2] * weights.z;
}

}  // namespace pinhole
