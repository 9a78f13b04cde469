#include "speed/clustered_lods.h"

#include <algorithm>
#include <deque>
#include <span>
#include <unordered_map>

#include <meshoptimizer.h>

namespace pinhole {

namespace {

using Indices = std::vector<std::uint32_t>;
using Triple = std::array<std::uint32_t, 3>;

constexpr std::size_t kPieceTriangles = 32768;  // Few enough to stay in the cache, and to stop soon when asked.
constexpr std::size_t kCoarsestTriangles = 24;
constexpr double kFinestTolerance = 1.0 / 4096;  // Of the radius: a tenth of a pixel where the model fills 720 rows.
constexpr int kTolerances = 20;                  // Each is √2 times the one before.
constexpr double kLeastGain = 0.8;
// meshoptimizer's error is a mean over the planes around a vertex. On scans the farthest vertex is up to 1.5 times as
// far.
constexpr double kWorstOverMean = 1.6;

struct Cancelled {};

/// Triangles over the vertices of the surface.
struct Soup {
  Indices indices;
  Indices materials;
  double error = 0;

  std::size_t size() const { return materials.size(); }
};

/// Some triangles of a soup that lie together and share a material, with their vertices numbered from 0.
struct Piece {
  std::span<const std::uint32_t> triangles;
  Indices indices;
  Indices vertices;  ///< The surface's own numbers for them.
  std::vector<glm::vec3> positions;
};

/// What a triangle is known by, whatever the order of its corners.
Triple keyOf(Triple corners) {
  std::ranges::sort(corners);
  return corners;
}

/// Directions that lie close mostly get numbers that do: the side of a cube, then a Z-curve over that side.
unsigned keyOf(const glm::vec3& direction) {
  const glm::vec3 size = glm::abs(direction);
  const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  if (!(size[axis] > 0)) return 0;
  const auto cell = [&](int other) { return static_cast<unsigned>((direction[other % 3] / size[axis] + 1) * 3.99F); };
  unsigned key = 1 + axis + (direction[axis] < 0 ? 3 : 0);
  for (int bit = 2; bit >= 0; --bit) key = key << 2 | (cell(axis + 1) >> bit & 1) << 1 | (cell(axis + 2) >> bit & 1);
  return key;
}

/// Whether very many triangles meet at one place, as in a fan. Work on neighbours is quadratic in their number.
bool hasHub(const Piece& piece) {
  constexpr std::uint32_t kMostAtAPlace = 1024;
  Indices places(piece.positions.size());
  Indices counts(meshopt_generateVertexRemap(places.data(), nullptr, places.size(), piece.positions.data(),
                                             places.size(), sizeof(glm::vec3)));
  for (const std::uint32_t index : piece.indices) ++counts[places[index]];
  return std::ranges::max(counts) > kMostAtAPlace;
}

/// meshoptimizer takes time in proportion to all the vertices that it is shown, and cannot be interrupted. So it is
/// given one piece at a time.
class LodBuilder {
 public:
  LodBuilder(const Mesh& mesh, const Surface& surface, const std::atomic<bool>& cancel)
      : mesh_(mesh),
        surface_(surface),
        cancel_(cancel),
        materialCount_(mesh.materials.empty() ? 1 : std::ranges::max(mesh.materials) + 1),
        numbers_(surface.positions.size(), kNoIndex) {}

  ClusteredLods run() {
    Soup soup{surface_.indices, mesh_.materials};
    soup.materials.resize(soup.indices.size() / 3);
    ClusteredLods lods;
    lods.levels.push_back(levelOf(soup, lods.sources));
    eachPiece(soup, [&](const Piece& piece) {
      lods.hasCoincidentTriangles = lods.hasCoincidentTriangles || hasCoincidentTriangles(piece);
    });
    lods.usualSide = meanByArea(soup, [](const Vec3& ab, const Vec3& ac) {
      return std::max({glm::length(ab), glm::length(ac), glm::distance(ab, ac)});
    });

    std::deque<Soup> latest;
    latest.push_back(std::move(soup));
    for (int i = 0; i < kTolerances && latest.back().size() > kCoarsestTriangles; ++i) {
      Soup coarser = simplified(latest.front(), mesh_.bounds.radius() * kFinestTolerance * std::exp2(i / 2.0));
      if (static_cast<double>(coarser.size()) > kLeastGain * static_cast<double>(latest.back().size())) continue;
      Indices sources;
      lods.levels.push_back(levelOf(coarser, sources));
      lods.levels.back().error = std::max(coarser.error, smearOf(coarser));
      // Errors add up along a chain, so each level is made from one a few before. The full surface serves only once.
      if (lods.levels.size() == 2 || latest.size() == 3) latest.pop_front();
      latest.push_back(std::move(coarser));
    }
    return lods;
  }

 private:
  /// A cluster that has yet to be given its place in the level.
  struct PendingCluster {
    std::uint32_t material;
    meshopt_Bounds bounds;
    Indices triangles;

    glm::vec3 axis() const { return {bounds.cone_axis[0], bounds.cone_axis[1], bounds.cone_axis[2]}; }
  };

  void checkCancel() const {
    if (cancel_) throw Cancelled();
  }

  Piece pieceOf(const Soup& soup, std::span<const std::uint32_t> triangles) {
    checkCancel();
    Piece piece{triangles};
    piece.indices.reserve(3 * triangles.size());
    for (const std::size_t triangle : triangles) {
      for (const std::uint32_t vertex : std::span(&soup.indices[3 * triangle], 3)) {
        if (numbers_[vertex] == kNoIndex) {
          numbers_[vertex] = static_cast<std::uint32_t>(piece.vertices.size());
          piece.vertices.push_back(vertex);
          piece.positions.push_back(surface_.positions[vertex]);
        }
        piece.indices.push_back(numbers_[vertex]);
      }
    }
    for (const std::uint32_t vertex : piece.vertices) numbers_[vertex] = kNoIndex;
    return piece;
  }

  /// Halves each material's triangles across their longest side until they are few enough.
  template <class Visit>
  void eachPiece(const Soup& soup, const Visit& visit) {
    std::vector<Indices> byMaterial(materialCount_);
    for (std::uint32_t t = 0; t < soup.size(); ++t) byMaterial[soup.materials[t]].push_back(t);
    std::vector<std::span<std::uint32_t>> waiting(byMaterial.begin(), byMaterial.end());
    const auto middleOf = [&](std::size_t t) {
      const std::uint32_t* corners = &soup.indices[3 * t];
      const auto& p = surface_.positions;
      return Vec3(p[corners[0]]) + Vec3(p[corners[1]]) + Vec3(p[corners[2]]);
    };
    while (!waiting.empty()) {
      const std::span<std::uint32_t> triangles = waiting.back();
      waiting.pop_back();
      if (triangles.size() <= kPieceTriangles) {
        if (!triangles.empty()) visit(pieceOf(soup, triangles));
        continue;
      }
      checkCancel();
      Bounds box;
      for (const std::uint32_t triangle : triangles) box.add(middleOf(triangle));
      const Vec3 size = box.size();
      const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
      const auto below = [&, cut = box.center()[axis]](std::uint32_t t) { return middleOf(t)[axis] < cut; };
      std::size_t low = std::partition(triangles.begin(), triangles.end(), below) - triangles.begin();
      if (low == 0 || low == triangles.size()) low = triangles.size() / 2;
      waiting.push_back(triangles.first(low));
      waiting.push_back(triangles.subspan(low));
    }
  }

  bool hasCoincidentTriangles(const Piece& piece) const {
    std::vector<Triple> keys;
    for (const std::size_t triangle : piece.triangles) {
      const std::uint32_t* corners = &mesh_.corners[3 * triangle];
      keys.push_back(keyOf(Triple{mesh_.placeOf(corners[0]), mesh_.placeOf(corners[1]), mesh_.placeOf(corners[2])}));
    }
    std::ranges::sort(keys);
    return std::ranges::adjacent_find(keys) != keys.end();
  }

  static void cluster(const Piece& piece, std::uint32_t material, std::vector<PendingCluster>& pending) {
    const float* positions = &piece.positions[0].x;
    const std::size_t most = meshopt_buildMeshletsBound(piece.indices.size(), kClusterVertices, kClusterTriangles);
    std::vector<meshopt_Meshlet> meshlets(most);
    Indices vertices(most * kClusterVertices);
    std::vector<unsigned char> corners(most * kClusterTriangles * 3);
    meshlets.resize(hasHub(piece)
                        ? meshopt_buildMeshletsScan(meshlets.data(), vertices.data(), corners.data(),
                                                    piece.indices.data(), piece.indices.size(), piece.positions.size(),
                                                    kClusterVertices, kClusterTriangles)
                        : meshopt_buildMeshlets(meshlets.data(), vertices.data(), corners.data(), piece.indices.data(),
                                                piece.indices.size(), positions, piece.positions.size(),
                                                sizeof(glm::vec3), kClusterVertices, kClusterTriangles, 0.5F));

    // It hands back corners, from which the triangles have to be told again.
    const auto packed = [](const Triple& t) {
      const Triple key = keyOf(t);
      return std::uint64_t{key[0]} << 42 | std::uint64_t{key[1]} << 21 | key[2];
    };
    std::unordered_multimap<std::uint64_t, std::uint32_t> known(piece.triangles.size());
    for (std::size_t t = 0; t < piece.triangles.size(); ++t) {
      known.emplace(packed({piece.indices[3 * t], piece.indices[3 * t + 1], piece.indices[3 * t + 2]}),
                    piece.triangles[t]);
    }
    for (const meshopt_Meshlet& meshlet : meshlets) {
      const std::uint32_t* own = &vertices[meshlet.vertex_offset];
      const std::span given(&corners[meshlet.triangle_offset], std::size_t{meshlet.triangle_count} * 3);
      Indices order(given.begin(), given.end());
      meshopt_optimizeVertexCache(order.data(), order.data(), order.size(), meshlet.vertex_count);
      PendingCluster& entry = pending.emplace_back(
          PendingCluster{material, meshopt_computeMeshletBounds(own, given.data(), meshlet.triangle_count, positions,
                                                                piece.positions.size(), sizeof(glm::vec3))});
      for (std::size_t i = 0; i < order.size(); i += 3) {
        const auto found = known.find(packed({own[order[i]], own[order[i + 1]], own[order[i + 2]]}));
        entry.triangles.push_back(known.extract(found).mapped());
      }
    }
  }

  void append(Level& level, const PendingCluster& entry, const Piece& piece) const {
    Surface& to = level.surface;
    const auto count = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
    Bounds box;
    for (const glm::vec3& position : piece.positions) box.add(position);
    // meshoptimizer gives no axis where the normals fit no cone, or no triangle has an area.
    const bool cone = glm::dot(entry.axis(), entry.axis()) > 0.5F;
    level.clusters.push_back({box.center(),
                              static_cast<float>(box.radius()),
                              entry.axis(),
                              cone ? entry.bounds.cone_cutoff : 1,
                              {count(to.positions.size()), count(piece.vertices.size())},
                              {count(to.indices.size() / 3), count(piece.triangles.size())}});
    for (const std::uint32_t index : piece.indices) to.indices.push_back(count(to.positions.size()) + index);
    for (const std::uint32_t vertex : piece.vertices) {
      to.positions.push_back(surface_.positions[vertex]);
      to.normals.push_back(surface_.normals[vertex]);
      if (!surface_.uvs.empty()) to.uvs.push_back(surface_.uvs[vertex]);
      if (!surface_.tangents.empty()) to.tangents.push_back(surface_.tangents[vertex]);
      if (!surface_.colors.empty()) to.colors.push_back(surface_.colors[vertex]);
    }
    Run& run = level.materials[entry.material];
    if (run.count++ == 0) run.first = count(level.clusters.size() - 1);
  }

  Level levelOf(const Soup& soup, Indices& sources) {
    std::vector<PendingCluster> pending;
    eachPiece(soup, [&](const Piece& piece) { cluster(piece, soup.materials[piece.triangles.front()], pending); });
    std::ranges::stable_sort(pending, {},
                             [](const PendingCluster& d) { return std::pair(d.material, keyOf(d.axis())); });
    Level level{.materials = std::vector<Run>(materialCount_)};
    level.surface.indices.reserve(soup.indices.size());
    sources.reserve(soup.size());
    for (const PendingCluster& entry : pending) {
      append(level, entry, pieceOf(soup, entry.triangles));
      sources.insert(sources.end(), entry.triangles.begin(), entry.triangles.end());
    }
    return level;
  }

  /// The rim of each piece stays as it is, so no cracks open between them.
  Soup simplified(const Soup& soup, double tolerance) {
    Soup coarser;
    double error = 0;
    eachPiece(soup, [&](const Piece& piece) {
      const float* positions = &piece.positions[0].x;
      const double scale = meshopt_simplifyScale(positions, piece.positions.size(), sizeof(glm::vec3));
      Indices kept = piece.indices;
      float strayed = 0;
      if (!hasHub(piece)) {
        kept.resize(meshopt_simplify(kept.data(), piece.indices.data(), piece.indices.size(), positions,
                                     piece.positions.size(), sizeof(glm::vec3), 0,
                                     static_cast<float>(scale > 0 ? tolerance / scale : 0), meshopt_SimplifyLockBorder,
                                     &strayed));
      }
      error = std::max(error, strayed * scale);
      for (const std::uint32_t index : kept) coarser.indices.push_back(piece.vertices[index]);
      coarser.materials.resize(coarser.indices.size() / 3, soup.materials[piece.triangles.front()]);
    });
    coarser.error = std::max(soup.error + error, kWorstOverMean * error);
    return coarser;
  }

  /// Simplification heeds only the shape, and spreads the colours of the vertices that it keeps over ever larger
  /// triangles. So for a coloured surface a quarter of the usual triangle's side counts as error too.
  double smearOf(const Soup& soup) const {
    if (surface_.colors.empty()) return 0;
    return meanByArea(soup, [](const Vec3& ab, const Vec3& ac) { return std::sqrt(glm::length(glm::cross(ab, ac))); }) /
           4;
  }

  /// The mean of a function of two of each triangle's sides, weighted by the triangles' areas.
  template <class Measure>
  double meanByArea(const Soup& soup, const Measure& measure) const {
    double total = 0;
    double weighted = 0;
    for (std::size_t i = 0; i < soup.indices.size(); i += 3) {
      const auto corner = [&](std::size_t k) { return Vec3(surface_.positions[soup.indices[i + k]]); };
      const Vec3 ab = corner(1) - corner(0);
      const Vec3 ac = corner(2) - corner(0);
      const double area = glm::length(glm::cross(ab, ac));
      total += area;
      weighted += area * measure(ab, ac);
    }
    return total > 0 ? weighted / total : 0;
  }

  const Mesh& mesh_;
  const Surface& surface_;
  const std::atomic<bool>& cancel_;
  std::size_t materialCount_;
  Indices numbers_;  ///< For each vertex of the surface, its number in the piece being made.
};

}  // namespace

std::optional<ClusteredLods> buildClusteredLods(const Mesh& mesh, const Surface& surface,
                                                const std::atomic<bool>& cancel) {
  try {
    return LodBuilder(mesh, surface, cancel).run();
  } catch (const Cancelled&) {
    return std::nullopt;
  }
}

}  // namespace pinhole
