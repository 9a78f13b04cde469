#pragma once

#include "speed/lod_cache.h"
#include "speed/mesh_culler.h"

// The one call between the renderer and this room: which of a draw's triangles need to be sent.

namespace pinhole {

/// What is known of the rasterizer.
struct Rasterizer {
  bool software = false;   ///< It runs on the CPU, where culling single triangles costs far less than drawing them.
  double snap = 1.0 / 16;  ///< The grid to which it rounds corners, in pixels.
  bool standardSamples = false;  ///< Its four samples lie where Vulkan and Direct3D have them.
};

struct TriangleQuery {
  const DrawList& list;
  const Draw& draw;
  Mat4 projection;  ///< The vertex shader multiplies by these three in turn.
  Mat4 view;
  Mat4 world;
  glm::ivec2 size;
  std::optional<Rect> scissor;
  bool multisampled;
  bool simplify;  ///< A level of detail that strays by less than a pixel will do.
  /// The draw's triangles, as a run of `order`. That holds the mesh's triangles sorted by material, or is empty if the
  /// mesh has them so.
  Run places;
  std::span<const std::uint32_t> order;
};

/// Triangles to draw: a run of a level's, a list of a level's, or a list of the query's own places.
struct TriangleBatch {
  const Level* level = nullptr;
  bool simplified = false;  ///< The level is not the full surface.
  Run run;
  std::span<const std::uint32_t> list;
};

/// How many triangles a list holds, roughly: a software rasterizer fills one batch while the next is culled.
constexpr std::uint32_t kBatchTriangles = 4096;

class TriangleSelector {
 public:
  using Sink = std::function<void(const TriangleBatch&)>;

  explicit TriangleSelector(const Rasterizer& known) : rasterizer(known) {}

  Rasterizer rasterizer;
  const LodCache* lods = nullptr;  ///< May stay null.

  /// Hands `sink` batches that draw the same pixels as all of the query's triangles would, unless it may `simplify`.
  /// Returns false, having handed over nothing, where it is best to draw them all.
  bool select(const TriangleQuery& query, const Sink& sink);

 private:
  void listInOrder(const TriangleQuery& query, const MeshCuller& culler, const ClusteredLods& built, const Sink& sink);

  std::vector<std::uint8_t> survives_;  ///< For each of a mesh's triangles; all 0 between calls.
};

}  // namespace pinhole
