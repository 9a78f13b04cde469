#include "render/gpu_mesh.h"

#include <algorithm>
#include <numeric>

#include <glm/ext/vector_float1.hpp>

#include "geometry/parallel.h"
#include "pipeline/pose.h"

namespace pinhole {

namespace {

// The attribute locations in shaders/.
enum Location : GLuint { kPosition, kNormal, kUv, kColor, kCentroid, kCorner, kFate, kTangent };

// A mesh of this many triangles sends its indices only when a draw needs them all. A smaller one sends them at once.
constexpr std::size_t kLazyIndicesFrom = 100000;

// A software rasterizer fills pixels on other threads, but only once it is handed a batch. Until it has filled them it
// holds a few hundred bytes for each triangle, so it must not fall far behind either.
constexpr std::size_t kDrawCallCost = 64;  // In triangles.
constexpr std::size_t kBatchesInFlight = 8;

void drawIndices(GLenum mode, std::size_t first, std::size_t count) {
  if (count == 0) return;
  glDrawElements(mode, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                 reinterpret_cast<const void*>(first * sizeof(std::uint32_t)));
}

template <class T>
std::size_t sendAttribute(GLuint location, const gl::Buffer& buffer, const std::vector<T>& values, GLenum usage) {
  if (values.empty()) return 0;
  const std::size_t bytes = gl::upload<T>(GL_ARRAY_BUFFER, buffer, values, usage);
  gl::attribute(location, T::length(), std::is_same_v<typename T::value_type, float> ? GL_FLOAT : GL_UNSIGNED_BYTE);
  return bytes;
}

}  // namespace

std::size_t GpuMesh::IndexedArrays::sendVertices(const Surface& surface, GLenum usage) const {
  glBindVertexArray(array.name());
  return sendAttribute(kPosition, attributes[kPosition], surface.positions, usage) +
         sendAttribute(kNormal, attributes[kNormal], surface.normals, usage) +
         sendAttribute(kUv, attributes[kUv], surface.uvs, usage) +
         sendAttribute(kColor, attributes[kColor], surface.colors, usage) +
         sendAttribute(kTangent, tangents, surface.tangents, usage);
}

MaterialOrder::MaterialOrder(const Instance& instance, Primitive primitive)
    : starts(instance.model->materials.size() + 1) {
  const std::vector<std::uint32_t>& materials = materialsOf(instance.mesh(), primitive);
  if (materials.empty()) starts[1] = static_cast<std::uint32_t>(countOf(instance.mesh(), primitive));
  for (const std::uint32_t material : materials) ++starts[material + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  if (std::ranges::is_sorted(materials)) return;
  std::vector<std::uint32_t> next = starts;
  elements.resize(materials.size());
  for (std::uint32_t i = 0; i < elements.size(); ++i) elements[next[materials[i]]++] = i;
}

Run MaterialOrder::placesOf(std::uint32_t material) const {
  if (material == kNoIndex) return {0, starts.back()};
  return {starts[material], starts[material + 1] - starts[material]};
}

std::uint32_t MaterialOrder::placeOf(std::size_t element) const {
  return static_cast<std::uint32_t>(elements.empty() ? element
                                                     : std::ranges::find(elements, element) - elements.begin());
}

GpuMesh::GpuMesh(const Instance& instance, Traffic& traffic, const Rasterizer& rasterizer)
    : traffic_(traffic),
      rasterizer_(rasterizer),
      orders_{{{instance, Primitive::triangle}, {instance, Primitive::line}, {instance, Primitive::point}}} {
  traffic_.bytes += shared_.sendVertices(*instance.surface);
  if (instance.mesh().triangleCount() < kLazyIndicesFrom) bindShared(instance);
}

void GpuMesh::usePose(gl::Program& program, const Instance& instance) {
  if (!pose_) pose_.emplace();
  pose_->use(program, instance);
}

void GpuMesh::sendPoseAttributes(std::optional<PoseArrays>& arrays, const Instance& instance, bool unshared) {
  if (!instance.pose) return;
  const bool oneJoint = instance.pose->method == SkinningMethod::oneJoint;
  if (arrays && arrays->oneJoint == oneJoint) return;
  arrays = PoseArrays{.oneJoint = oneJoint};
  const Surface& surface = *instance.surface;
  const Mesh& mesh = instance.mesh();
  std::vector<glm::vec4> joints;
  std::vector<glm::vec4> weights;
  std::vector<glm::vec1> indices;
  for (std::size_t i = 0; i < (unshared ? surface.indices.size() : surface.positions.size()); ++i) {
    const std::uint32_t position = surface.positionOf(unshared ? surface.indices[3 * triangleAt(i / 3) + i % 3] : i);
    if (!mesh.morphTargets.empty()) indices.emplace_back(position);
    if (mesh.jointWeights.empty()) continue;
    const JointWeights influences = influencesOf(*instance.pose, mesh, position);
    joints.emplace_back(influences.joints);
    weights.push_back(influences.weights);
  }
  traffic_.bytes += sendAttribute(kJoints, arrays->attributes[0], joints, GL_STATIC_DRAW) +
                    sendAttribute(kWeights, arrays->attributes[1], weights, GL_STATIC_DRAW) +
                    sendAttribute(kVertexIndex, arrays->attributes[2], indices, GL_STATIC_DRAW);
}

void GpuMesh::bindShared(const Instance& instance) {
  glBindVertexArray(shared_.array.name());
  sendPoseAttributes(shared_.pose, instance, false);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, shared_.indices.name());
  if (std::exchange(shared_.hasIndices, true)) return;

  const Mesh& mesh = instance.mesh();
  if (orderOf(Primitive::triangle).elements.empty() && mesh.lines.empty() && mesh.points.empty()) {
    traffic_.bytes += gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, shared_.indices, instance.surface->indices);
    return;
  }
  std::vector<std::uint32_t> indices;
  indices.reserve(mesh.corners.size() + mesh.lines.size() + mesh.points.size());
  for (const Primitive primitive : kPrimitives) {
    for (std::size_t place = 0, count = countOf(mesh, primitive); place < count; ++place) {
      const auto vertices = instance.verticesOf(orderOf(primitive).elementAt(place), primitive);
      indices.insert(indices.end(), vertices.begin(), vertices.begin() + cornerCountOf(primitive));
    }
  }
  traffic_.bytes += gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, shared_.indices, indices);
}

void GpuMesh::bindUnshared(const Instance& instance, bool facets) {
  const bool fresh = !unshared_;
  if (fresh) unshared_ = UnsharedArrays{};
  glBindVertexArray(unshared_->array.name());
  sendPoseAttributes(unshared_->pose, instance, true);
  if (!fresh && (!facets || unshared_->facetsPose == instance.pose)) return;

  // One attribute at a time, so that a large mesh is never held twice over.
  const Surface& surface = *instance.surface;
  const auto send = [&](Location location, auto cornerOf) {
    std::vector<decltype(cornerOf(0, 0))> values(surface.indices.size());
    inParallel(values.size() / 3, [&](std::size_t begin, std::size_t end) {
      auto own = cornerOf;
      for (std::size_t i = 3 * begin; i < 3 * end; ++i) values[i] = own(triangleAt(i / 3), i % 3);
    });
    traffic_.bytes += sendAttribute(location, unshared_->attributes[location], values, GL_STATIC_DRAW);
  };
  const auto ofVertex = [&](const auto& values) {
    return [&](std::size_t triangle, std::size_t i) { return values[surface.indices[3 * triangle + i]]; };
  };
  const auto ofFacet = [&](glm::vec3 Facet::*member) {
    return [&, member, facet = Facet{}](std::size_t triangle, std::size_t) mutable {
      if (triangle - facet.firstTriangle >= facet.triangleCount) facet = instance.facet(triangle);
      return facet.*member;
    };
  };
  // A polygon's vertices have different weights, so no vertex shader could pose its normal and its centroid.
  send(kNormal, ofFacet(&Facet::normal));
  send(kCentroid, ofFacet(&Facet::centroid));
  unshared_->facetsPose = instance.pose;
  if (!fresh) return;
  send(kPosition, ofVertex(surface.positions));
  if (!surface.uvs.empty()) send(kUv, ofVertex(surface.uvs));
  if (!surface.colors.empty()) send(kColor, ofVertex(surface.colors));
  send(kCorner, [&](std::size_t triangle, std::size_t i) {
    const unsigned ones = 1U << i | ~instance.oppositeEdges(triangle);
    return glm::vec<4, std::uint8_t>(ones & 1, ones >> 1 & 1, ones >> 2 & 1, 0);
  });
}

GpuMesh::IndexedArrays& GpuMesh::bindLevel(const Level& level) {
  const auto [entry, fresh] = levels_.try_emplace(&level);
  if (fresh) entry->second.sendVertices(level.surface);
  glBindVertexArray(entry->second.array.name());
  return entry->second;
}

void GpuMesh::resend(const Instance& instance) {
  traffic_.bytes += shared_.sendVertices(*instance.surface, GL_STREAM_DRAW);
  shared_.hasIndices = false;
  shared_.pose.reset();
  unshared_.reset();
}

void GpuMesh::sendFates(const Instance& instance, std::span<const TriangleFate> fates) {
  bindUnshared(instance);
  std::vector<TriangleFate> perVertex(fates.size() * 3);
  const std::span<const std::uint32_t> order = orderOf(Primitive::triangle).elements;
  TriangleFate* out = perVertex.data();
  for (std::size_t place = 0; place < fates.size(); ++place, out += 3) {
    out[0] = out[1] = out[2] = fates[order.empty() ? place : order[place]];
  }
  gl::upload<TriangleFate>(GL_ARRAY_BUFFER, unshared_->attributes[kFate], perVertex, GL_STREAM_DRAW);
  gl::attribute(kFate, 1, GL_UNSIGNED_BYTE);
}

void GpuMesh::drawTriangles(const Run& triangles, bool indexed) {
  const std::uint32_t most = rasterizer_.software ? 4 * kBatchTriangles : triangles.count;
  for (std::uint32_t first = triangles.first; first < triangles.end(); first += most) {
    const std::size_t count = std::min(most, triangles.end() - first);
    if (indexed) {
      drawIndices(GL_TRIANGLES, std::size_t{3} * first, 3 * count);
    } else {
      glDrawArrays(GL_TRIANGLES, static_cast<GLint>(3 * first), static_cast<GLsizei>(3 * count));
    }
    ++traffic_.draws;
    traffic_.triangles += count;
    traffic_.pending += count + kDrawCallCost;
    if (!rasterizer_.software || traffic_.pending < kBatchTriangles) continue;
    traffic_.pending = 0;
    if (count == most && ++traffic_.batches % kBatchesInFlight == 0) {
      glFinish();
    } else {
      glFlush();
    }
  }
}

void GpuMesh::bindFor(const Instance& instance, const Draw& draw) {
  if (draw.unsharedVertices) {
    bindUnshared(instance, draw.shading != ShadingMode::wireframe);
  } else {
    bindShared(instance);
  }
}

void GpuMesh::draw(const Instance& instance, const Draw& draw) {
  this->draw(instance, draw, orderOf(draw.primitive).placesOf(draw.materialIndex));
}

void GpuMesh::draw(const Instance& instance, const Draw& draw, const Run& places, bool asPoints) {
  bindFor(instance, draw);
  if (draw.primitive == Primitive::triangle && !asPoints) return drawTriangles(places, !draw.unsharedVertices);
  const Mesh& mesh = instance.mesh();
  const auto corners = static_cast<std::size_t>(cornerCountOf(draw.primitive));
  const std::size_t first =
      (corners < 3 ? mesh.corners.size() : 0) + (corners < 2 ? mesh.lines.size() : 0) + corners * places.first;
  if (draw.unsharedVertices)
    return glDrawArrays(GL_POINTS, static_cast<GLint>(first), static_cast<GLsizei>(corners * places.count));
  drawIndices(corners == 2 && !asPoints ? GL_LINES : GL_POINTS, first, corners * places.count);
}

void GpuMesh::drawVertex(const Instance& instance, const Draw& draw, std::uint32_t vertex) {
  bindFor(instance, draw);
  glDrawArrays(GL_POINTS, static_cast<GLint>(vertex), 1);
}

void GpuMesh::draw(const Instance& instance, const Draw& draw, const TriangleBatch& batch) {
  if (batch.simplified) ++traffic_.simplified;
  if (batch.level != nullptr && batch.list.empty()) {
    IndexedArrays& arrays = bindLevel(*batch.level);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, arrays.indices.name());
    if (!std::exchange(arrays.hasIndices, true)) {
      gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, arrays.indices, batch.level->surface.indices);
    }
    drawTriangles(batch.run);
    return;
  }

  listIndices_.resize(3 * batch.list.size());
  std::uint32_t* out = listIndices_.data();
  if (batch.level != nullptr) {
    bindLevel(*batch.level);
    for (const std::size_t triangle : batch.list)
      out = std::copy_n(&batch.level->surface.indices[3 * triangle], 3, out);
  } else if (draw.unsharedVertices) {
    bindUnshared(instance);
    for (const std::uint32_t place : batch.list)
      out = std::ranges::copy(std::array{3 * place, 3 * place + 1, 3 * place + 2}, out).out;
  } else {
    glBindVertexArray(shared_.array.name());
    for (const std::size_t place : batch.list)
      out = std::copy_n(&instance.surface->indices[3 * triangleAt(place)], 3, out);
  }
  gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, listBuffer_, listIndices_, GL_STREAM_DRAW);
  drawTriangles({0, static_cast<std::uint32_t>(batch.list.size())});
}

void GpuMesh::drawTriangle(const Instance& instance, std::size_t triangle) {
  bindShared(instance);
  drawTriangles({orderOf(Primitive::triangle).placeOf(triangle), 1});
}

void GpuMesh::drawVertices(const Instance& instance) {
  glBindVertexArray(shared_.array.name());
  sendPoseAttributes(shared_.pose, instance, false);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(instance.mesh().positions.size()));
}

}  // namespace pinhole
