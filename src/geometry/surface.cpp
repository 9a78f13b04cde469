#include "geometry/surface.h"

#include <algorithm>
#include <iterator>
#include <numbers>

#include "geometry/model.h"
#include "geometry/normals.h"
#include "geometry/parallel.h"
#include "geometry/tangents.h"

namespace pinhole {
namespace {

int longestAxis(const Vec3& v) {
  const Vec3 size = glm::abs(v);
  return size.z >= size.x && size.z >= size.y ? 2 : size.y >= size.x ? 1 : 0;
}

/// Gives texture coordinates from a corner's position and its chart. The chart is the index into the mesh's `uvs`, or
/// for box mapping the side, or for cylindrical mapping whether the corner lies past the seam.
class UvMapper {
 public:
  UvMapper(const Mesh& mesh, const SurfaceOptions& options) : mesh_(mesh), options_(options) {}

  bool active() const { return options_.mapping != Mapping::own || !mesh_.uvs.empty(); }

  std::array<std::uint32_t, 3> chartsOf(std::size_t triangle) {
    std::array<std::uint32_t, 3> charts{};
    if (options_.mapping == Mapping::own) {
      std::copy_n(&mesh_.uvIndices()[3 * triangle], 3, charts.begin());
    } else if (options_.mapping == Mapping::box) {
      if (triangle >= facet_.firstTriangle + facet_.triangleCount) facet_ = facetOf(mesh_, triangle);
      const int axis = longestAxis(facet_.normal);
      charts.fill(axis + ((facet_.normal[axis] < 0) != options_.windingFlipped ? 3 : 0));
    } else if (options_.mapping == Mapping::cylindrical) {
      Vec3 u;
      for (int i = 0; i < 3; ++i) u[i] = azimuth(mesh_.positionAt(3 * triangle + i));
      for (int i = 0; i < 3; ++i) charts[i] = std::max({u.x, u.y, u.z}) - u[i] > 0.5 ? 1 : 0;
    }
    return charts;
  }

  glm::vec2 uvOf(const Vec3& position, std::uint32_t chart) const {
    switch (options_.mapping) {
      case Mapping::own: return chart == kNoIndex ? glm::vec2(0) : mesh_.uvs[chart];
      case Mapping::planar: return onSide(position, thinnest_);
      case Mapping::box: return onSide(position, chart);
      case Mapping::cylindrical: break;
    }
    return {azimuth(position) + chart, inBox(position).y};
  }

 private:
  /// The position, scaled to run from 0 to 1 across the bounds.
  Vec3 inBox(const Vec3& position) const { return (position - center_) / glm::max(size_, 1e-300) + 0.5; }

  /// The position as seen from outside the side +x, +y, +z, −x, −y or −z, with y up where it can be.
  Vec2 onSide(const Vec3& position, std::uint32_t side) const {
    const Vec3 p = inBox(position);
    const std::array<Vec2, 6> sides{
        {{1 - p.z, p.y}, {p.x, 1 - p.z}, {p.x, p.y}, {p.z, p.y}, {p.x, p.z}, {1 - p.x, p.y}}};
    return sides[side];
  }

  /// The position's share of a turn about y, with the seam at the back.
  double azimuth(const Vec3& position) const {
    return 0.5 + std::atan2(position.x - center_.x, position.z - center_.z) / (2 * std::numbers::pi);
  }

  const Mesh& mesh_;
  const SurfaceOptions& options_;
  Vec3 center_ = mesh_.bounds.center();
  Vec3 size_ = mesh_.bounds.size();
  int thinnest_ = longestAxis({size_.y * size_.z, size_.z* size_.x, size_.x* size_.y});
  Facet facet_{};
};

/// What sets a vertex apart from the others at its position.
struct VertexKey {
  std::uint32_t normal = kNoIndex;
  std::uint32_t chart = 0;

  bool operator==(const VertexKey&) const = default;
};

/// The surface's vertices: one for each position, then as many as it takes to give each corner its key.
class VertexSplitter {
 public:
  explicit VertexSplitter(std::size_t positions) : firsts_(positions) {}

  std::size_t size() const { return firsts_.size() + extras_.size(); }
  std::size_t positionOf(std::size_t v) const { return v < firsts_.size() ? v : extras_[v - firsts_.size()].position; }
  VertexKey keyOf(std::size_t v) const { return v < firsts_.size() ? firsts_[v] : extras_[v - firsts_.size()].key; }

  std::uint32_t find(std::uint32_t position, VertexKey key) {
    VertexKey& first = firsts_[position];
    if (first.normal == kNoIndex) first = key;
    return first == key ? position : static_cast<std::uint32_t>(firsts_.size()) + findExtra(position, key);
  }

 private:
  struct Extra {
    VertexKey key;
    std::uint32_t position;
    std::uint32_t older;
  };

  std::uint32_t findExtra(std::uint32_t position, VertexKey key) {
    if (newest_.empty()) newest_.assign(firsts_.size(), kNoIndex);
    // A vertex made twice is harmless, and a search without limit is quadratic at the tip of a cone.
    std::uint32_t extra = newest_[position];
    for (int tries = 0; tries < 16 && extra != kNoIndex; ++tries, extra = extras_[extra].older) {
      if (extras_[extra].key == key) return extra;
    }
    extras_.push_back({key, position, newest_[position]});
    return newest_[position] = static_cast<std::uint32_t>(extras_.size() - 1);
  }

  std::vector<VertexKey> firsts_;
  std::vector<std::uint32_t> newest_;  ///< Per position: the head of its list of extras.
  std::vector<Extra> extras_;
};

/// Set in a key's normal where the vertex has no colour and must leave its material's as it is.
constexpr std::uint32_t kWhite = 0x40000000;

/// The different materials of `count` elements, ascending. An empty array says that all have material 0.
std::vector<std::uint32_t> distinctMaterials(const std::vector<std::uint32_t>& materials, std::size_t count) {
  if (materials.empty()) return std::vector<std::uint32_t>(count > 0 ? 1 : 0);
  std::vector<std::uint32_t> distinct;
  std::unique_copy(materials.begin(), materials.end(), std::back_inserter(distinct));
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  return distinct;
}

}  // namespace

Surface makeSurface(const Model& model, const SurfaceOptions& options) {
  const Mesh& mesh = model.meshes[options.mesh];
  CornerNormals normals = cornerNormalsOf(mesh, options);
  UvMapper mapper(mesh, options);
  const bool mapped = mapper.active();
  const bool colored = !mesh.colors.empty();

  Surface surface;
  surface.materialsInUse = {distinctMaterials(mesh.materials, mesh.corners.size()),
                            distinctMaterials(mesh.lineMaterials, mesh.lines.size()),
                            distinctMaterials(mesh.pointMaterials, mesh.points.size())};
  surface.indices = std::move(normals.indices);
  VertexSplitter vertices(mesh.positions.size());
  for (std::size_t t = 0, count = mesh.triangleCount(); t < count; ++t) {
    const std::array<std::uint32_t, 3> charts = mapped ? mapper.chartsOf(t) : std::array<std::uint32_t, 3>{};
    const bool hasDiffuse = colored && model.materials[mesh.materialOf(t)].diffuse;
    std::uint32_t* indices = &surface.indices[3 * t];
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t position = mesh.corners[3 * t + i];
      const std::uint32_t white = hasDiffuse && mesh.colors[position].w == 0 ? kWhite : 0;
      indices[i] = vertices.find(position, {indices[i] | white, charts[i]});
    }
    if (options.windingFlipped) std::swap(indices[1], indices[2]);
  }

  surface.positions.resize(vertices.size());
  surface.normals.resize(vertices.size());
  for (std::size_t v = mesh.positions.size(); v < vertices.size(); ++v) {
    surface.splitFrom.push_back(static_cast<std::uint32_t>(vertices.positionOf(v)));
  }
  if (mapped) surface.uvs.resize(vertices.size());
  if (colored) surface.colors.resize(vertices.size());
  const std::uint32_t side = options.windingFlipped ? CornerNormals::kReversed : 0;
  inParallel(vertices.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t v = begin; v < end; ++v) {
      const std::size_t position = vertices.positionOf(v);
      const VertexKey key = vertices.keyOf(v);
      const bool used = key.normal != kNoIndex;
      surface.positions[v] = mesh.positions[position];
      if (used) surface.normals[v] = normals.normalFor((key.normal & ~kWhite) ^ side);
      if (used && mapped) surface.uvs[v] = mapper.uvOf(mesh.positions[position], key.chart);
      if (!colored) continue;
      const glm::vec3 uncolored(used && (key.normal & kWhite) ? 1 : kPlainGrey);
      surface.colors[v] = mesh.colors[position].w == 0 ? uncolored : glm::vec3(mesh.colors[position]);
    }
  });
  if (options.tangents) addTangents(surface, mesh, options.mapping == Mapping::own);
  return surface;
}

}  // namespace pinhole
