#include "geometry/polygons.h"

#include "geometry/parallel.h"
#include "geometry/triangulate.h"
#include "geometry/winding.h"
#include "platform/executor.h"

namespace pinhole {
namespace {

using Indices = std::vector<std::uint32_t>;

/// A polygon's first corner, and the first of the triangles that it becomes.
struct Cursor {
  std::size_t corner = 0;
  std::size_t triangle = 0;

  void advance(std::uint32_t size) {
    corner += size;
    triangle += size > 2 ? size - 2 : 0;
  }
};

/// Whether some triangles face clearly the other way than the largest. Those of a polygon that is merely bent do not.
bool foldsOver(const Mesh& mesh, std::size_t begin, std::size_t end) {
  Vec3 largest(0);
  for (std::size_t t = begin; t < end; ++t) {
    const Vec3 area = areaVectorOf(mesh, t);
    const double size = glm::dot(area, area), largestSize = glm::dot(largest, largest), along = glm::dot(area, largest);
    const bool comparable = std::min(size, largestSize) > 1e-4 * std::max(size, largestSize);
    if (comparable && along < 0 && along * along > 0.98 * size * largestSize) return true;
    if (size > largestSize) largest = area;
  }
  return false;
}

/// Returns how many of the polygons cross themselves.
std::size_t triangulateRange(Mesh& mesh, const Polygons& polygons, std::size_t begin, std::size_t end) {
  std::size_t crossed = 0;
  Cursor at;
  for (std::size_t p = 0; p < begin; ++p) at.advance(polygons.sizes[p]);
  std::vector<glm::vec3> outline;
  std::vector<CornerTriple> triangles;
  for (std::size_t p = begin; p < end; at.advance(polygons.sizes[p++])) {
    const std::uint32_t size = polygons.sizes[p];
    if (size < 3) continue;
    outline.resize(size);
    for (std::uint32_t i = 0; i < size; ++i) outline[i] = mesh.positions[polygons.corners[at.corner + i]];
    triangulate(outline, triangles);
    std::size_t t = at.triangle;
    for (const CornerTriple& triple : triangles) {
      for (int i = 0; i < 3; ++i) {
        const std::size_t from = at.corner + triple[i];
        mesh.corners[3 * t + i] = polygons.corners[from];
        if (!mesh.cornerNormals.empty()) mesh.cornerNormals[3 * t + i] = polygons.cornerNormals[from];
        if (!mesh.cornerUvs.empty()) mesh.cornerUvs[3 * t + i] = polygons.cornerUvs[from];
        if (triple[(i + 1) % 3] == (triple[i] + 1 == size ? 0 : triple[i] + 1)) mesh.edges[t] |= 1 << i;
      }
      mesh.polygons[t] = static_cast<std::uint32_t>(p);
      if (!mesh.smoothing.empty()) mesh.smoothing[t] = polygons.smoothing[p];
      if (!mesh.materials.empty()) mesh.materials[t] = polygons.materials[p];
      ++t;
    }
    crossed += size > 3 && foldsOver(mesh, at.triangle, t);
  }
  return crossed;
}

std::size_t triangulateAll(Mesh& mesh, Polygons polygons) {
  Cursor total;
  for (std::size_t p = 0; p < polygons.sizes.size(); ++p) {
    const std::uint32_t size = polygons.sizes[p];
    if (size == 1 || size == 2) {
      Indices& into = size == 2 ? mesh.lines : mesh.points;
      const std::uint32_t material = polygons.materials.empty() ? 0 : polygons.materials[p];
      Polygons::setOptional(size == 2 ? mesh.lineMaterials : mesh.pointMaterials, into.size() / size, material, 0U);
      into.insert(into.end(), polygons.corners.data() + total.corner, polygons.corners.data() + total.corner + size);
    }
    total.advance(size);
  }
  const auto moveOrAllocate = [&](Indices& from, Indices& to, std::size_t perTriangle) {
    if (polygons.sizes.empty()) {
      to = std::move(from);
    } else if (!from.empty()) {
      to.resize(total.triangle * perTriangle);
    }
  };
  moveOrAllocate(polygons.corners, mesh.corners, 3);
  moveOrAllocate(polygons.cornerNormals, mesh.cornerNormals, 3);
  moveOrAllocate(polygons.cornerUvs, mesh.cornerUvs, 3);
  moveOrAllocate(polygons.smoothing, mesh.smoothing, 1);
  moveOrAllocate(polygons.materials, mesh.materials, 1);
  mesh.polygons.resize(total.triangle);
  mesh.edges.resize(total.triangle);
  std::atomic<std::size_t> crossed = 0;
  inParallel(polygons.sizes.size(),
             [&](std::size_t begin, std::size_t end) { crossed += triangulateRange(mesh, polygons, begin, end); });
  return crossed;
}

}  // namespace

std::size_t completeMesh(Mesh& mesh, Polygons polygons) {
  const bool welds = !polygons.distinctPositions;
  const auto weldPositions = [&] { return weld(mesh.positions); };
  Task<Indices> welding;
  if (welds && mesh.positions.size() > 20000 && !polygons.sizes.empty()) welding = startTask(weldPositions);
  const std::size_t crossed = triangulateAll(mesh, std::move(polygons));
  if (welds && !mesh.corners.empty()) mesh.welded = welding.valid() ? welding.get() : weldPositions();
  classifyWinding(mesh);
  return crossed;
}

}  // namespace pinhole
