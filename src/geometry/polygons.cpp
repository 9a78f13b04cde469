#include "geometry/polygons.h"

#include <future>

#include "geometry/parallel.h"
#include "geometry/triangulate.h"
#include "geometry/winding.h"

namespace pinhole {
namespace {

using Indices = std::vector<std::uint32_t>;

/// A place in the polygons' corners, and in the triangles that they become.
struct Cursor {
  std::size_t corner = 0;
  std::size_t triangle = 0;

  void pass(std::uint32_t size) {
    corner += size;
    triangle += size > 2 ? size - 2 : 0;
  }
};

void cutRange(Mesh& mesh, const Polygons& polygons, std::size_t begin, std::size_t end) {
  Cursor at;
  for (std::size_t p = 0; p < begin; ++p) at.pass(polygons.sizes[p]);
  std::vector<glm::vec3> outline;
  std::vector<CornerTriple> triangles;
  for (std::size_t p = begin; p < end; at.pass(polygons.sizes[p++])) {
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
  }
}

void cut(Mesh& mesh, Polygons polygons) {
  Cursor total;
  for (const std::uint32_t size : polygons.sizes) {
    if (size < 3) {
      Indices& into = size == 2 ? mesh.lines : mesh.points;
      into.insert(into.end(), polygons.corners.data() + total.corner, polygons.corners.data() + total.corner + size);
    }
    total.pass(size);
  }
  const auto carry = [&](Indices& from, Indices& to, std::size_t perTriangle) {
    if (polygons.sizes.empty()) {
      to = std::move(from);
    } else if (!from.empty()) {
      to.resize(total.triangle * perTriangle);
    }
  };
  carry(polygons.corners, mesh.corners, 3);
  carry(polygons.cornerNormals, mesh.cornerNormals, 3);
  carry(polygons.cornerUvs, mesh.cornerUvs, 3);
  carry(polygons.smoothing, mesh.smoothing, 1);
  carry(polygons.materials, mesh.materials, 1);
  mesh.polygons.resize(total.triangle);
  mesh.edges.resize(total.triangle);
  inParallel(polygons.sizes.size(), [&](std::size_t begin, std::size_t end) { cutRange(mesh, polygons, begin, end); });
}

}  // namespace

void completeMesh(Mesh& mesh, Polygons polygons) {
  const bool large = mesh.positions.size() > 20000 && polygons.count > 0;
  auto welding = std::async(large ? std::launch::async : std::launch::deferred, [&] { return weld(mesh.positions); });
  cut(mesh, std::move(polygons));
  if (!mesh.corners.empty()) mesh.welded = welding.get();
  judgeWinding(mesh);
}

}  // namespace pinhole
