#pragma once

#include <atomic>
#include <optional>

#include "geometry/surface.h"

// A surface cut into clusters, at several levels of detail, so that it draws quickly. Building them takes seconds for a
// large surface.

namespace pinhole {

/// A run of triangles, or of clusters.
struct Run {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  std::uint32_t end() const { return first + count; }
};

constexpr std::size_t kClusterVertices = 96;
constexpr std::size_t kClusterTriangles = 128;

/// Neighbouring triangles of one material, with vertices of their own.
struct Cluster {
  glm::vec3 centre;
  float radius;
  glm::vec3 axis;  ///< Of a cone around all their normals.
  float spread;    ///< The sine of that cone's half angle; 1 where the normals fit no cone.
  Run vertices;
  Run triangles;
};

/// One level of detail.
struct Level {
  double error = 0;  ///< How far it strays from the full surface, in object space.
  Surface surface;   ///< Cluster by cluster, each in vertex-cache order.
  /// By material, and within one by their axes, so that those which face a viewer come in long runs.
  std::vector<Cluster> clusters;
  std::vector<Run> materials;  ///< The clusters of each material, up to the last that the mesh uses.
};

struct ClusteredLods {
  std::vector<Level> levels;            ///< The full surface, then ever coarser ones.
  std::vector<std::uint32_t> sources;   ///< For each triangle of the first level, its place in the file.
  double usualSide = 0;                 ///< The mean of the triangles' longest sides, weighted by their areas.
  bool hasCoincidentTriangles = false;  ///< Two of one material do, so their order shows.
};

/// A pure function of plain data, so it can run on any thread or in another process. Of the mesh it reads `corners`,
/// `welded`, `materials` and `bounds`. Returns nothing once `cancel` is set, which it checks every few thousand
/// triangles.
std::optional<ClusteredLods> buildClusteredLods(const Mesh& mesh, const Surface& surface,
                                                const std::atomic<bool>& cancel);

}  // namespace pinhole
