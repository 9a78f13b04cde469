#pragma once

#include <map>
#include <span>

#include "gl/objects.h"
#include "pipeline/clipping.h"
#include "render/shortcut.h"

namespace pinhole {

/// What has gone to the GPU.
struct Traffic {
  std::size_t bytes = 0;  ///< Of a surface's own vertex arrays.
  std::size_t draws = 0;
  std::size_t triangles = 0;
  std::size_t simplified = 0;  ///< Draws of a coarser level.
  std::size_t batches = 0;
  std::size_t pending = 0;  ///< Triangles since the last batch ended.
};

/// The GPU's copy of one surface. Triangles are sorted by material and otherwise keep the file's order.
class GpuMesh {
 public:
  GpuMesh(const Instance& instance, Traffic& traffic, const Rasterizer& rasterizer);

  /// Those that have triangles, ascending.
  const std::vector<std::uint32_t>& materials() const { return materials_; }

  /// Sends the vertex arrays again, as a program that keeps nothing on the GPU does in every frame.
  void resend(const Instance& instance);

  /// Gives unshared vertices their triangle's fate.
  void sendFates(const Instance& instance, std::span<const TriangleFate> fates);

  /// Every triangle, in order.
  void draw(const Draw& draw);
  /// Those that may show, in order.
  void draw(const Draw& draw, const MeshCuller& culler);
  void draw(const Draw& draw, const ClusteredLods& lods, const DrawStrategy& shortcut);
  void drawTriangle(const Instance& instance, std::size_t triangle);
  /// The file's own lines and points.
  void drawLinesAndPoints(const Instance& instance);
  /// Every position as a point.
  void drawVertices(const Mesh& mesh);

 private:
  /// A surface's arrays.
  struct Arrays {
    gl::VertexArray array;
    std::array<gl::Buffer, 4> attributes;
    gl::Buffer indices;
    bool hasIndices = false;

    std::size_t sendVertices(const Surface& surface, GLenum usage = GL_STATIC_DRAW) const;
  };

  struct Unshared {
    gl::VertexArray array;
    std::array<gl::Buffer, 7> attributes;
  };

  /// With its own indices, which a mesh that is always sieved never needs.
  void bindShared(const Instance& instance);
  void bindUnshared(const Instance& instance);
  Arrays& bindLevel(const ClusteredLods& lods, std::size_t level);
  void drawRun(const Run& triangles, bool indexed = true);
  void drawStream();
  /// Adds the triangle at a place to the stream, and draws that once it is a batch.
  void stream(const Draw& draw, std::uint32_t place);
  void drawSieved(const Level& level, std::span<const Cluster> clusters, const MeshCuller& culler);
  void drawSievedInOrder(const Draw& draw, const ClusteredLods& lods, std::span<const Cluster> clusters,
                         const MeshCuller& culler);
  Run placesOf(std::uint32_t material) const;
  std::size_t triangleAt(std::size_t place) const { return order_.empty() ? place : order_[place]; }

  Traffic& traffic_;
  const Rasterizer& rasterizer_;
  std::vector<std::uint32_t> order_;   ///< The file's triangles in draw order; empty if that is the file's order.
  std::vector<std::uint32_t> starts_;  ///< Where each material's triangles begin in that order, and the last's end.
  std::vector<std::uint32_t> materials_;
  Arrays shared_;
  std::optional<Unshared> unshared_;
  std::map<std::size_t, Arrays> levels_;
  gl::Buffer streamBuffer_;
  std::vector<std::uint32_t> stream_;  ///< Indices that hold for one draw only.
  std::vector<std::uint8_t> sieved_;   ///< For each of the file's triangles, whether it is waiting to be drawn.
};

}  // namespace pinhole
