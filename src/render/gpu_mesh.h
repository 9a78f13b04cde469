#pragma once

#include <map>
#include <span>

#include "gl/objects.h"
#include "pipeline/clipping.h"
#include "render/gpu_pose.h"
#include "speed/triangle_selector.h"

// The GPU's copy of a surface, and the draw calls on it.

namespace pinhole {

/// What has gone to the GPU.
struct Traffic {
  std::size_t bytes = 0;  ///< Of a surface's own vertex arrays.
  std::size_t draws = 0;
  std::size_t triangles = 0;
  std::size_t simplified = 0;  ///< Draw calls on a coarser level of detail.
  std::size_t batches = 0;
  std::size_t pending = 0;  ///< Triangles since the last batch ended.
};

/// A mesh's triangles, lines or points sorted by material, and within one in the file's order.
struct MaterialOrder {
  MaterialOrder(const Instance& instance, Primitive primitive);

  /// Where those of a material are, or with kNoIndex all.
  Run placesOf(std::uint32_t material) const;
  std::uint32_t placeOf(std::size_t element) const;
  std::size_t elementAt(std::size_t place) const { return elements.empty() ? place : elements[place]; }

  std::vector<std::uint32_t> elements;  ///< Empty if that is the file's order.
  std::vector<std::uint32_t> starts;    ///< Where each material begins, and where the last ends.
};

/// The instance that each call is given has the surface that this was made from.
class GpuMesh {
 public:
  GpuMesh(const Instance& instance, Traffic& traffic, const Rasterizer& rasterizer);

  const MaterialOrder& orderOf(Primitive primitive) const { return orders_[static_cast<int>(primitive)]; }

  /// Sends the vertex arrays again, as a program that keeps nothing on the GPU does in every frame.
  void resend(const Instance& instance);
  /// Gives the program the pose of an instance that has one.
  void usePose(gl::Program& program, const Instance& instance);
  /// Gives unshared vertices their triangle's fate.
  void sendFates(const Instance& instance, std::span<const TriangleFate> fates);

  /// Draws all of the draw's primitives, in order.
  void draw(const Instance& instance, const Draw& draw);
  /// Draws those at some places in their order, or with `asPoints` only their vertices.
  void draw(const Instance& instance, const Draw& draw, const Run& places, bool asPoints = false);
  /// Draws as a point the vertex that has this `gl_VertexID` in the draw.
  void drawVertex(const Instance& instance, const Draw& draw, std::uint32_t vertex);
  /// Draws some of its triangles, as the room for speed has chosen them.
  void draw(const Instance& instance, const Draw& draw, const TriangleBatch& batch);
  void drawTriangle(const Instance& instance, std::size_t triangle);
  /// Draws every position as a point.
  void drawVertices(const Instance& instance);

 private:
  struct PoseArrays {
    std::array<gl::Buffer, 3> attributes;
    bool oneJoint = false;
  };

  struct IndexedArrays {
    gl::VertexArray array;
    std::array<gl::Buffer, 4> attributes;
    gl::Buffer tangents;
    gl::Buffer indices;
    bool hasIndices = false;
    std::optional<PoseArrays> pose;

    std::size_t sendVertices(const Surface& surface, GLenum usage = GL_STATIC_DRAW) const;
  };

  struct UnsharedArrays {
    gl::VertexArray array;
    std::array<gl::Buffer, 7> attributes;
    std::optional<PoseArrays> pose;
    SharedPose facetsPose;  ///< That of the polygons' normals and centroids.
  };

  /// Binds the surface's vertices with all the mesh's indices: triangles, then lines, then points.
  void bindShared(const Instance& instance);
  /// With `facets`, the polygons' normals and centroids are those of the instance's pose.
  void bindUnshared(const Instance& instance, bool facets = false);
  /// Feeds the bound array the joints, weights and index of each of its vertices, unless it has them.
  void sendPoseAttributes(std::optional<PoseArrays>& arrays, const Instance& instance, bool unshared);
  void bindFor(const Instance& instance, const Draw& draw);
  IndexedArrays& bindLevel(const Level& level);
  void drawTriangles(const Run& triangles, bool indexed = true);
  std::size_t triangleAt(std::size_t place) const { return orderOf(Primitive::triangle).elementAt(place); }

  Traffic& traffic_;
  const Rasterizer& rasterizer_;
  std::array<MaterialOrder, 3> orders_;
  IndexedArrays shared_;
  std::optional<UnsharedArrays> unshared_;
  std::map<const Level*, IndexedArrays> levels_;
  std::optional<GpuPose> pose_;
  gl::Buffer listBuffer_;
  std::vector<std::uint32_t> listIndices_;  ///< Those of the latest batch.
};

}  // namespace pinhole
