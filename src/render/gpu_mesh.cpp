#include "render/gpu_mesh.h"

#include <algorithm>
#include <numeric>

namespace pinhole {

namespace {

// The attribute locations in shaders/.
enum Location : GLuint { kPosition, kNormal, kUv, kColor, kCentroid, kCorner, kFate };

struct UnsharedVertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::vec2 uv;
  glm::vec3 color;
  glm::vec3 centroid;
  std::array<std::uint8_t, 4> corner;
};

void drawIndices(GLenum mode, std::size_t first, std::size_t count) {
  if (count == 0) return;
  glDrawElements(mode, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                 reinterpret_cast<const void*>(first * sizeof(std::uint32_t)));
}

}  // namespace

GpuMesh::GpuMesh(const Instance& instance, std::size_t& sent) : sent_(sent) {
  const Mesh& mesh = instance.model->mesh;
  std::vector<std::size_t> next(instance.model->materials.size() + 1);
  if (mesh.materials.empty()) next[1] = mesh.triangleCount();
  for (const std::uint32_t material : mesh.materials) ++next[material + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  for (std::uint32_t m = 0; m + 1 < next.size(); ++m) {
    if (next[m + 1] > next[m]) parts_.push_back({m, next[m], next[m + 1] - next[m]});
  }
  if (!std::ranges::is_sorted(mesh.materials)) {
    order_.resize(mesh.triangleCount());
    for (std::uint32_t t = 0; t < order_.size(); ++t) order_[next[mesh.materials[t]]++] = t;
  }
  sendShared(instance, GL_STATIC_DRAW);
}

GpuMesh::Part GpuMesh::whole() const {
  return {0, 0, parts_.empty() ? 0 : parts_.back().first + parts_.back().count};
}

void GpuMesh::sendShared(const Instance& instance, GLenum usage) {
  const Surface& surface = *instance.surface;
  const Mesh& mesh = instance.model->mesh;
  glBindVertexArray(array_.name());
  const auto send = [&]<class T>(Location location, const std::vector<T>& values) {
    if (values.empty()) return;
    sent_ += gl::upload<T>(GL_ARRAY_BUFFER, attributes_[location], values, usage);
    gl::attribute(location, T::length());
  };
  send(kPosition, surface.positions);
  send(kNormal, surface.normals);
  send(kUv, surface.uvs);
  send(kColor, surface.colors);

  const bool asItIs = order_.empty() && mesh.lines.empty() && mesh.points.empty();
  std::vector<std::uint32_t> indices;  // Triangles, then lines, then points.
  for (std::size_t place = 0; !asItIs && place < mesh.triangleCount(); ++place) {
    for (const std::uint32_t vertex : instance.verticesOf(triangleAt(place))) indices.push_back(vertex);
  }
  indices.insert(indices.end(), mesh.lines.begin(), mesh.lines.end());
  indices.insert(indices.end(), mesh.points.begin(), mesh.points.end());
  sent_ += gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, indices_, asItIs ? surface.indices : indices, usage);
}

void GpuMesh::sendUnshared(const Instance& instance) {
  const Surface& surface = *instance.surface;
  std::vector<UnsharedVertex> vertices;
  vertices.reserve(surface.indices.size());
  Facet facet{};
  for (std::size_t place = 0; place < surface.indices.size() / 3; ++place) {
    const std::size_t triangle = triangleAt(place);
    if (triangle - facet.firstTriangle >= facet.triangleCount) facet = instance.facet(triangle);
    const unsigned edges = instance.oppositeEdges(triangle);
    for (unsigned i = 0; i < 3; ++i) {
      const std::uint32_t v = instance.verticesOf(triangle)[i];
      const auto corner = [&](unsigned k) { return static_cast<std::uint8_t>(k == i || (edges >> k & 1) == 0); };
      vertices.push_back({surface.positions[v],
                          facet.normal,
                          surface.uvs.empty() ? glm::vec2(0) : surface.uvs[v],
                          surface.colors.empty() ? glm::vec3(1) : surface.colors[v],
                          facet.centroid,
                          {corner(0), corner(1), corner(2), 0}});
    }
  }
  if (!unshared_) unshared_ = Unshared{};
  glBindVertexArray(unshared_->array.name());
  sent_ += gl::upload<UnsharedVertex>(GL_ARRAY_BUFFER, unshared_->vertices, vertices);
  constexpr std::size_t kStride = sizeof(UnsharedVertex);
  gl::attribute(kPosition, 3, GL_FLOAT, kStride, offsetof(UnsharedVertex, position));
  gl::attribute(kNormal, 3, GL_FLOAT, kStride, offsetof(UnsharedVertex, normal));
  gl::attribute(kUv, 2, GL_FLOAT, kStride, offsetof(UnsharedVertex, uv));
  gl::attribute(kColor, 3, GL_FLOAT, kStride, offsetof(UnsharedVertex, color));
  gl::attribute(kCentroid, 3, GL_FLOAT, kStride, offsetof(UnsharedVertex, centroid));
  gl::attribute(kCorner, 3, GL_UNSIGNED_BYTE, kStride, offsetof(UnsharedVertex, corner));
}

void GpuMesh::resend(const Instance& instance) {
  sendShared(instance, GL_STREAM_DRAW);
  unshared_.reset();
}

void GpuMesh::sendFates(const Instance& instance, std::span<const TriangleFate> fates) {
  if (!unshared_) sendUnshared(instance);
  std::vector<TriangleFate> perVertex(fates.size() * 3);
  for (std::size_t i = 0; i < perVertex.size(); ++i) perVertex[i] = fates[triangleAt(i / 3)];
  glBindVertexArray(unshared_->array.name());
  gl::upload<TriangleFate>(GL_ARRAY_BUFFER, unshared_->fates, perVertex, GL_STREAM_DRAW);
  gl::attribute(kFate, 1, GL_UNSIGNED_BYTE);
}

void GpuMesh::draw(const Instance& instance, const Part& part, Vertices vertices) {
  if (vertices == Vertices::shared) {
    glBindVertexArray(array_.name());
    drawIndices(GL_TRIANGLES, part.first * 3, part.count * 3);
    return;
  }
  if (!unshared_) sendUnshared(instance);
  glBindVertexArray(unshared_->array.name());
  glDrawArrays(GL_TRIANGLES, static_cast<GLint>(part.first * 3), static_cast<GLsizei>(part.count * 3));
}

void GpuMesh::drawTriangle(const Instance& instance, std::size_t triangle) {
  const std::size_t place = order_.empty() ? triangle : std::ranges::find(order_, triangle) - order_.begin();
  draw(instance, {0, place, 1}, Vertices::shared);
}

void GpuMesh::drawLinesAndPoints(const Mesh& mesh) {
  glBindVertexArray(array_.name());
  drawIndices(GL_LINES, mesh.corners.size(), mesh.lines.size());
  drawIndices(GL_POINTS, mesh.corners.size() + mesh.lines.size(), mesh.points.size());
}

void GpuMesh::drawVertices(const Mesh& mesh) {
  glBindVertexArray(array_.name());
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(mesh.positions.size()));
}

}  // namespace pinhole
