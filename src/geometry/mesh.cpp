#include "geometry/mesh.h"

namespace pinhole {

Facet facetOf(const Mesh& mesh, std::size_t triangle) {
  const std::uint32_t polygon = mesh.polygonOf(triangle);
  std::size_t first = triangle;
  std::size_t end = triangle + 1;
  while (first > 0 && mesh.polygonOf(first - 1) == polygon) --first;
  while (end < mesh.triangleCount() && mesh.polygonOf(end) == polygon) ++end;

  Vec3 normal(0);
  Vec3 moment(0);
  Vec3 middles(0);
  double weight = 0;
  for (std::size_t t = first; t < end; ++t) {
    const Vec3 area = areaVectorOf(mesh, t);
    const Vec3 middle = (mesh.positionAt(3 * t) + mesh.positionAt(3 * t + 1) + mesh.positionAt(3 * t + 2)) / 3.0;
    normal += area;
    moment += middle * glm::length(area);
    weight += glm::length(area);
    middles += middle;
  }
  const Vec3 centroid = weight > 0 ? moment / weight : middles / static_cast<double>(end - first);
  return {centroid, unitOr(normal, {0, 0, 1}), first, end - first};
}

}  // namespace pinhole
