#include "render/gpu_mesh.h"

#include <algorithm>
#include <numeric>

#include "geometry/parallel.h"

namespace pinhole {

namespace {

// The attribute locations in shaders/.
enum Location : GLuint { kPosition, kNormal, kUv, kColor, kCentroid, kCorner, kFate };

constexpr std::size_t kMostRuns = 32;
// From so many triangles on, indices wait for a draw that needs them. Smaller meshes go whole, as the lessons tell it.
constexpr std::size_t kWorthWaiting = 100000;

// A software rasterizer fills pixels on other threads, but only once it is handed a batch. Until it has filled them it
// holds a few hundred bytes for each triangle, so it must not fall far behind either.
constexpr std::uint32_t kBatchTriangles = 4096;
constexpr std::size_t kTrianglesToADraw = 64;  // What a draw call is worth there.
constexpr std::size_t kBatchesInFlight = 8;

void drawIndices(GLenum mode, std::size_t first, std::size_t count) {
  if (count == 0) return;
  glDrawElements(mode, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                 reinterpret_cast<const void*>(first * sizeof(std::uint32_t)));
}

template <class T>
std::size_t sendAttribute(Location location, const gl::Buffer& buffer, const std::vector<T>& values, GLenum usage) {
  if (values.empty()) return 0;
  const std::size_t bytes = gl::upload<T>(GL_ARRAY_BUFFER, buffer, values, usage);
  gl::attribute(location, T::length(), std::is_same_v<typename T::value_type, float> ? GL_FLOAT : GL_UNSIGNED_BYTE);
  return bytes;
}

}  // namespace

std::size_t GpuMesh::Arrays::sendVertices(const Surface& surface, GLenum usage) const {
  glBindVertexArray(array.name());
  return sendAttribute(kPosition, attributes[kPosition], surface.positions, usage) +
         sendAttribute(kNormal, attributes[kNormal], surface.normals, usage) +
         sendAttribute(kUv, attributes[kUv], surface.uvs, usage) +
         sendAttribute(kColor, attributes[kColor], surface.colors, usage);
}

GpuMesh::GpuMesh(const Instance& instance, Traffic& traffic, const Rasterizer& rasterizer)
    : traffic_(traffic), rasterizer_(rasterizer), starts_(instance.model->materials.size() + 1) {
  const Mesh& mesh = instance.mesh();
  if (mesh.materials.empty()) starts_[1] = static_cast<std::uint32_t>(mesh.triangleCount());
  for (const std::uint32_t material : mesh.materials) ++starts_[material + 1];
  for (std::uint32_t m = 0; m + 1 < starts_.size(); ++m) {
    if (starts_[m + 1] > 0) materials_.push_back(m);
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  if (!std::ranges::is_sorted(mesh.materials)) {
    std::vector<std::uint32_t> next = starts_;
    order_.resize(mesh.triangleCount());
    for (std::uint32_t t = 0; t < order_.size(); ++t) order_[next[mesh.materials[t]]++] = t;
  }
  traffic_.bytes += shared_.sendVertices(*instance.surface);
  if (mesh.triangleCount() < kWorthWaiting) bindShared(instance);
}

Run GpuMesh::placesOf(std::uint32_t material) const {
  if (material == kNoIndex) return {0, starts_.back()};
  return {starts_[material], starts_[material + 1] - starts_[material]};
}

void GpuMesh::bindShared(const Instance& instance) {
  glBindVertexArray(shared_.array.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, shared_.indices.name());
  if (std::exchange(shared_.hasIndices, true)) return;

  const Surface& surface = *instance.surface;
  const Mesh& mesh = instance.mesh();
  const bool asItIs = order_.empty() && mesh.lines.empty() && mesh.points.empty();
  std::vector<std::uint32_t> indices;  // Triangles, then lines, then points.
  if (!asItIs) indices.reserve(surface.indices.size() + mesh.lines.size() + mesh.points.size());
  for (std::size_t place = 0; !asItIs && place < mesh.triangleCount(); ++place) {
    for (const std::uint32_t vertex : instance.verticesOf(triangleAt(place))) indices.push_back(vertex);
  }
  indices.insert(indices.end(), mesh.lines.begin(), mesh.lines.end());
  indices.insert(indices.end(), mesh.points.begin(), mesh.points.end());
  traffic_.bytes +=
      gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, shared_.indices, asItIs ? surface.indices : indices);
}

void GpuMesh::bindUnshared(const Instance& instance) {
  const bool fresh = !unshared_;
  if (fresh) unshared_ = Unshared{};
  glBindVertexArray(unshared_->array.name());
  if (!fresh) return;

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
  send(kPosition, ofVertex(surface.positions));
  if (!surface.uvs.empty()) send(kUv, ofVertex(surface.uvs));
  if (!surface.colors.empty()) send(kColor, ofVertex(surface.colors));
  send(kNormal, ofFacet(&Facet::normal));
  send(kCentroid, ofFacet(&Facet::centroid));
  send(kCorner, [&](std::size_t triangle, std::size_t i) {
    const unsigned ones = 1U << i | ~instance.oppositeEdges(triangle);
    return glm::vec<4, std::uint8_t>(ones & 1, ones >> 1 & 1, ones >> 2 & 1, 0);
  });
}

GpuMesh::Arrays& GpuMesh::bindLevel(const ClusteredLods& lods, std::size_t level) {
  const auto [entry, fresh] = levels_.try_emplace(level);
  if (fresh) entry->second.sendVertices(lods.levels[level].surface);
  glBindVertexArray(entry->second.array.name());
  return entry->second;
}

void GpuMesh::resend(const Instance& instance) {
  traffic_.bytes += shared_.sendVertices(*instance.surface, GL_STREAM_DRAW);
  shared_.hasIndices = false;
  unshared_.reset();
}

void GpuMesh::sendFates(const Instance& instance, std::span<const TriangleFate> fates) {
  bindUnshared(instance);
  std::vector<TriangleFate> perVertex(fates.size() * 3);
  for (std::size_t place = 0; place < fates.size(); ++place) {
    std::fill_n(&perVertex[3 * place], 3, fates[triangleAt(place)]);
  }
  gl::upload<TriangleFate>(GL_ARRAY_BUFFER, unshared_->attributes[kFate], perVertex, GL_STREAM_DRAW);
  gl::attribute(kFate, 1, GL_UNSIGNED_BYTE);
}

void GpuMesh::drawRun(const Run& triangles, bool indexed) {
  const std::uint32_t most = rasterizer_.software ? 4 * kBatchTriangles : triangles.count;
  for (std::uint32_t first = triangles.first; first < triangles.end(); first += most) {
    const std::size_t count = std::min(most, triangles.end() - first);
    indexed ? drawIndices(GL_TRIANGLES, std::size_t{3} * first, 3 * count)
            : glDrawArrays(GL_TRIANGLES, static_cast<GLint>(3 * first), static_cast<GLsizei>(3 * count));
    ++traffic_.draws;
    traffic_.triangles += count;
    traffic_.pending += count + kTrianglesToADraw;
    if (!rasterizer_.software || traffic_.pending < kBatchTriangles) continue;
    traffic_.pending = 0;
    count == most && ++traffic_.batches % kBatchesInFlight == 0 ? glFinish() : glFlush();
  }
}

void GpuMesh::draw(const Draw& draw) {
  draw.unshared ? bindUnshared(draw.instance) : bindShared(draw.instance);
  drawRun(placesOf(draw.material), !draw.unshared);
}

void GpuMesh::draw(const Draw& draw, const MeshCuller& culler) {
  draw.unshared ? bindUnshared(draw.instance) : glBindVertexArray(shared_.array.name());
  const Run places = placesOf(draw.material);
  std::vector<std::uint32_t> offered;
  std::vector<std::uint32_t> kept;
  for (std::uint32_t first = places.first; first < places.end(); first += kClusterTriangles) {
    offered.resize(std::min<std::size_t>(kClusterTriangles, places.end() - first));
    for (std::uint32_t i = 0; i < offered.size(); ++i) offered[i] = static_cast<std::uint32_t>(triangleAt(first + i));
    kept.clear();
    culler.cullTriangles(*draw.instance.surface, offered, kept);
    for (const std::uint32_t i : kept) stream(draw, first + i);
  }
  drawStream();
}

void GpuMesh::draw(const Draw& draw, const ClusteredLods& lods, const DrawStrategy& shortcut) {
  using Way = DrawStrategy::Way;
  const Level& level = lods.levels[shortcut.level];
  std::span<const Cluster> clusters = level.clusters;
  if (draw.material != kNoIndex) {
    clusters = clusters.subspan(level.materials[draw.material].first, level.materials[draw.material].count);
  }
  if (shortcut.level > 0) ++traffic_.simplified;
  if (clusters.empty()) return;
  if (shortcut.way == Way::sievedInOrder) {
    drawSievedInOrder(draw, lods, clusters, shortcut.culler);
    return;
  }
  Arrays& arrays = bindLevel(lods, shortcut.level);
  if (shortcut.way == Way::sieved) {
    drawSieved(level, clusters, shortcut.culler);
    return;
  }
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, arrays.indices.name());
  if (!std::exchange(arrays.hasIndices, true)) {
    gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, arrays.indices, level.surface.indices);
  }
  if (shortcut.way == Way::whole) {
    const std::uint32_t first = clusters.front().triangles.first;
    drawRun({first, clusters.back().triangles.end() - first});
    return;
  }
  for (const Run& run : shortcut.culler.runsOf(clusters, kMostRuns)) drawRun(run);
}

void GpuMesh::drawStream() {
  if (stream_.empty()) return;
  gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, streamBuffer_, stream_, GL_STREAM_DRAW);
  drawRun({0, static_cast<std::uint32_t>(stream_.size() / 3)});
  stream_.clear();
}

void GpuMesh::stream(const Draw& draw, std::uint32_t place) {
  const std::uint32_t* vertices = &draw.instance.surface->indices[3 * triangleAt(place)];
  for (std::uint32_t i = 0; i < 3; ++i) stream_.push_back(draw.unshared ? 3 * place + i : vertices[i]);
  if (stream_.size() >= 3 * kBatchTriangles) drawStream();
}

void GpuMesh::drawSieved(const Level& level, std::span<const Cluster> clusters, const MeshCuller& culler) {
  std::vector<std::uint32_t> triangles;
  const auto send = [&] {
    stream_.resize(3 * triangles.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      std::copy_n(&level.surface.indices[std::size_t{3} * triangles[i]], 3, &stream_[3 * i]);
    }
    drawStream();
    triangles.clear();
  };
  for (const Cluster& cluster : clusters) {
    if (culler.sees(cluster)) culler.cullTriangles(level.surface, cluster, triangles);
    if (triangles.size() >= kBatchTriangles) send();
  }
  send();
}

void GpuMesh::drawSievedInOrder(const Draw& draw, const ClusteredLods& lods, std::span<const Cluster> clusters,
                                const MeshCuller& culler) {
  sieved_.resize(starts_.back());
  inParallel(
      clusters.size(),
      [&](std::size_t begin, std::size_t end) {
        std::vector<std::uint32_t> triangles;
        for (const Cluster& cluster : clusters.subspan(begin, end - begin)) {
          if (culler.sees(cluster)) culler.cullTriangles(lods.levels.front().surface, cluster, triangles);
        }
        for (const std::uint32_t triangle : triangles) sieved_[lods.sources[triangle]] = 1;
      },
      1000);
  draw.unshared ? bindUnshared(draw.instance) : glBindVertexArray(shared_.array.name());
  const Run places = placesOf(draw.material);
  for (std::uint32_t place = places.first; place < places.end(); ++place) {
    if (std::exchange(sieved_[triangleAt(place)], 0) != 0) stream(draw, place);
  }
  drawStream();
}

void GpuMesh::drawTriangle(const Instance& instance, std::size_t triangle) {
  const std::size_t place = order_.empty() ? triangle : std::ranges::find(order_, triangle) - order_.begin();
  bindShared(instance);
  drawRun({static_cast<std::uint32_t>(place), 1});
}

void GpuMesh::drawLinesAndPoints(const Instance& instance) {
  const Mesh& mesh = instance.mesh();
  bindShared(instance);
  drawIndices(GL_LINES, mesh.corners.size(), mesh.lines.size());
  drawIndices(GL_POINTS, mesh.corners.size() + mesh.lines.size(), mesh.points.size());
}

void GpuMesh::drawVertices(const Mesh& mesh) {
  glBindVertexArray(shared_.array.name());
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(mesh.positions.size()));
}

}  // namespace pinhole
