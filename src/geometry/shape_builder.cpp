#include "geometry/shape_builder.h"

#include "geometry/winding.h"

namespace pinhole {
namespace {

/// Rounds away the last bits of sin π and its like, so that seams meet exactly.
glm::vec3 snapped(const Vec3& v) {
  return (v + 1024.0) - 1024.0;
}

}  // namespace

std::uint32_t ShapeBuilder::add(const ShapePoint& point) {
  mesh_.positions.push_back(snapped(point.position));
  mesh_.normals.push_back(snapped(glm::normalize(point.normal)));
  mesh_.uvs.emplace_back(point.uv);
  return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
}

void ShapeBuilder::face(std::span<const std::uint32_t> points) {
  std::uint32_t size = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (mesh_.positions[points[i]] == mesh_.positions[points[(i + 1) % points.size()]]) continue;
    polygons_.corners.push_back(points[i]);
    ++size;
  }
  polygons_.close(size);
}

void ShapeBuilder::polygon(std::span<const Vec3> positions, std::span<const Vec2> uvs) {
  const Vec3 normal = glm::cross(positions[1] - positions[0], positions[2] - positions[0]);
  std::vector<std::uint32_t> points(positions.size());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = add({positions[i], normal, uvs[i]});
  face(points);
}

void ShapeBuilder::sheet(int columns, int rows, const std::function<ShapePoint(double, double)>& at) {
  const std::uint32_t stride = columns + 1;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const std::uint32_t last = add(at(static_cast<double>(column) / columns, static_cast<double>(row) / rows));
      if (row > 0 && column > 0) face(std::array{last - stride - 1, last - stride, last, last - 1});
    }
  }
}

Mesh ShapeBuilder::finish() && {
  polygons_.cornerNormals = polygons_.cornerUvs = polygons_.corners;
  std::vector<std::uint32_t> newIndex = weld(mesh_.positions);
  if (!newIndex.empty()) {
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < newIndex.size(); ++i) {
      if (newIndex[i] == i) mesh_.positions[kept] = mesh_.positions[i];
      newIndex[i] = newIndex[i] == i ? kept++ : newIndex[newIndex[i]];
    }
    mesh_.positions.resize(kept);
    for (std::uint32_t& corner : polygons_.corners) corner = newIndex[corner];
  }
  for (const glm::vec3& position : mesh_.positions) mesh_.bounds.add(Vec3(position));
  completeMesh(mesh_, std::move(polygons_));
  return std::move(mesh_);
}

}  // namespace pinhole
