#pragma once

#include "geometry/mesh_culler.h"
#include "gl/state.h"
#include "pipeline/views.h"

// When a draw may be something quicker than all the triangles in the file's order.

namespace pinhole {

/// Where one pass draws.
struct Pass {
  const Frame& frame;
  Mat4 projection;
  Mat4 view;
  glm::ivec2 size;
  bool multisampled = false;
  bool simplifies = false;
  bool timed = false;          ///< Its time is on show, beside that of other ways to draw the same.
  std::optional<Vec4> window;  ///< A scissor around a few pixels, as left, bottom, right and top in NDC.
};

/// One draw of an instance's triangles.
struct Draw {
  const Instance& instance;
  Mat4 world;
  gl::State state;
  std::uint32_t material = kNoIndex;  ///< Or all of them.
  /// Shared vertices serve several triangles. Unshared ones serve one each, and carry their polygon's normal and
  /// centroid and their own barycentrics.
  bool unshared = false;
  /// It is blended, but all in about one colour, so that the order does not show.
  bool evenlyBlended = false;
};

struct Rasterizer {
  /// It runs on the CPU, where leaving single triangles out costs far less than drawing them.
  bool software = false;
  double snap = 1.0 / 16;
  bool standardSamples = false;
};

struct DrawStrategy {
  enum class Way {
    whole,          ///< All of a level.
    runs,           ///< The clusters that may show.
    sieved,         ///< The triangles that may show.
    sievedInOrder,  ///< The same in the file's order.
    unclustered     ///< The same again, found without clusters.
  };

  Way way;
  std::size_t level;
  MeshCuller culler;
};

/// False under the shading modes that are about single triangles and vertices.
bool mayHurry(const Frame& frame);
/// False also where that kind of view shows or counts single triangles.
bool maySimplify(const Frame& frame, ViewKind kind);

/// `prepared` is null for a mesh that is not.
std::optional<DrawStrategy> drawStrategyOf(const Pass& pass, const Draw& draw, const ClusteredLods* lods,
                                           const Rasterizer& rasterizer);

}  // namespace pinhole
