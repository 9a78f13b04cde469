#pragma once

#include <functional>
#include <span>

#include "geometry/polygons.h"

// The tools that the built-in shapes are made with.

namespace pinhole {

struct ShapePoint {
  Vec3 position;
  Vec3 normal;
  Vec2 uv;
};

/// Gathers a built-in shape's polygons, and makes one vertex of all that stand at one place.
class ShapeBuilder {
 public:
  /// A flat polygon, counter-clockwise from the front.
  void polygon(std::span<const Vec3> positions, std::span<const Vec2> uvs);

  /// Quads over a surface `at(u, v)`, both from 0 to 1, whose front is the side of ∂/∂u × ∂/∂v. A quad with two corners
  /// at one place becomes a triangle.
  void sheet(int columns, int rows, const std::function<ShapePoint(double, double)>& at);

  Mesh finish() &&;

 private:
  std::uint32_t add(const ShapePoint& point);
  void face(std::span<const std::uint32_t> points);

  Mesh mesh_;
  Polygons polygons_;
};

/// Adds Newell's teapot, with `segments` quads along each side of a patch.
void addTeapot(ShapeBuilder& builder, int segments);

}  // namespace pinhole
