#pragma once

#include <span>

#include "gl/objects.h"
#include "pipeline/clipping.h"

namespace pinhole {

/// The GPU's copy of one surface. Triangles are sorted by material and otherwise keep the file's order.
class GpuMesh {
 public:
  /// The triangles of one material.
  struct Part {
    std::uint32_t material;
    std::size_t first;
    std::size_t count;
  };

  /// `shared` vertices serve several triangles. `unshared` ones serve one each, and carry their polygon's normal and
  /// centroid and their own barycentrics.
  enum class Vertices { shared, unshared };

  /// `sent` counts the bytes of every upload.
  GpuMesh(const Instance& instance, std::size_t& sent);

  const std::vector<Part>& parts() const { return parts_; }
  /// All the triangles, for a draw that knows no materials.
  Part whole() const;

  /// Sends the vertex arrays again, as a program that keeps nothing on the GPU does in every frame.
  void resend(const Instance& instance);

  /// Gives unshared vertices their triangle's fate.
  void sendFates(const Instance& instance, std::span<const TriangleFate> fates);

  void draw(const Instance& instance, const Part& part, Vertices vertices);
  void drawTriangle(const Instance& instance, std::size_t triangle);
  /// The file's own lines and points.
  void drawLinesAndPoints(const Mesh& mesh);
  /// Every position as a point.
  void drawVertices(const Mesh& mesh);

 private:
  struct Unshared {
    gl::VertexArray array;
    gl::Buffer vertices;
    gl::Buffer fates;
  };

  void sendShared(const Instance& instance, GLenum usage);
  void sendUnshared(const Instance& instance);
  std::size_t triangleAt(std::size_t place) const { return order_.empty() ? place : order_[place]; }

  std::size_t& sent_;
  std::vector<std::uint32_t> order_;  ///< The file's triangles in draw order; empty if that is the file's order.
  std::vector<Part> parts_;
  gl::VertexArray array_;
  std::array<gl::Buffer, 4> attributes_;
  gl::Buffer indices_;
  std::optional<Unshared> unshared_;
};

}  // namespace pinhole
