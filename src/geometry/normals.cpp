#include "geometry/normals.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <numbers>
#include <span>

#include "geometry/disjoint_sets.h"
#include "geometry/parallel.h"

namespace pinhole {
namespace {

constexpr glm::vec3 kFallbackNormal{0, 0, 1};

std::size_t nextCorner(std::size_t corner) {
  return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/// atan2 for y ≥ 0 to within 0.00002, at a fraction of its cost (Abramowitz and Stegun, 4.4.47).
inline double fastAtan2(double y, double x) {
  const double across = std::abs(x);
  const double t = std::min(y, across) / std::max({y, across, 1e-300});
  const double s = t * t;
  const double small = t * (0.9998660 + s * (-0.3302995 + s * (0.1801410 + s * (-0.0851330 + s * 0.0208351))));
  constexpr double kEighthTurn = std::numbers::pi / 4;
  const double acute = kEighthTurn + std::copysign(kEighthTurn - small, y - across);
  return 2 * kEighthTurn - std::copysign(2 * kEighthTurn - acute, x);
}

inline glm::vec3 cornerAngles(const Mesh& mesh, std::size_t triangle) {
  const Vec3 ab = mesh.positionAt(3 * triangle + 1) - mesh.positionAt(3 * triangle);
  const Vec3 ac = mesh.positionAt(3 * triangle + 2) - mesh.positionAt(3 * triangle);
  const double sine = glm::length(glm::cross(ab, ac));
  const double atA = fastAtan2(sine, glm::dot(ab, ac));
  const double atB = fastAtan2(sine, glm::dot(ab, ab - ac));
  return {atA, atB, std::numbers::pi - atA - atB};
}

/// A place is a position, with all that coincide with it welded in.
///
/// Most vertices of a large mesh have one normal, which two sweeps over the triangles find and confirm. Only at the
/// other vertices, the creased ones, are the corners gathered and sorted into fans.
class NormalBuilder {
 public:
  NormalBuilder(const Mesh& mesh, const SurfaceOptions& options)
      : mesh_(mesh),
        useFileNormals_(options.ownNormals && !mesh.normals.empty()),
        useGroups_(options.ownNormals && !mesh.smoothing.empty()),
        crease_(glm::radians(std::clamp(options.creaseAngle, 0.0, 180.0))) {}

  CornerNormals make() && {
    const bool computed = !useFileNormals_ || std::ranges::count(mesh_.cornerNormals, kNoIndex) > 0;
    if (computed) {
      facetNormals_.reset(new glm::vec3[mesh_.triangleCount()]);
      forEachFacetNormal([&](std::size_t t, const glm::vec3& normal) { facetNormals_[t] = normal; });
      result_.pool.resize(mesh_.positions.size());
      creased_.resize(mesh_.positions.size());
      if (useGroups_) firstCorners_.assign(mesh_.positions.size(), kNoIndex);
      inParallel(mesh_.positions.size(), [&](std::size_t begin, std::size_t end) { averageNormals(begin, end); });
      result_.indices = mesh_.corners;
      if (!mesh_.welded.empty()) {
        for (std::uint32_t& index : result_.indices) index = mesh_.welded[index];
      }
      splitCreased();
    }
    if (useFileNormals_) applyFileNormals();
    return std::move(result_);
  }

 private:
  using KeyedCorner = std::pair<std::uint64_t, std::uint32_t>;

  /// One task's scratch space for sorting the corners around a place into fans, each of which shares a normal.
  struct FanScratch {
    DisjointSets sets;
    std::vector<KeyedCorner> keyed;
    std::vector<glm::vec3> sums;
    std::vector<std::uint32_t> slots;
    std::vector<glm::vec3> normals;  ///< Every normal that this task has made.
  };

  std::uint32_t placeAt(std::size_t corner) const { return mesh_.placeOf(mesh_.corners[corner]); }
  std::uint32_t groupAt(std::size_t corner) const { return useGroups_ ? mesh_.smoothing[corner / 3] : kNoIndex; }

  /// Calls `visit(triangle, normal)` from several threads, with the normal of the triangle's polygon, or zero.
  template <typename Visit>
  void forEachFacetNormal(Visit visit) const {
    inParallel(mesh_.triangleCount(), [&](std::size_t first, std::size_t end) {
      while (first > 0 && first < end && mesh_.polygonOf(first) == mesh_.polygonOf(first - 1)) ++first;
      while (first < end) {
        Vec3 sum = areaVectorOf(mesh_, first);
        std::size_t last = first + 1;
        for (; last < mesh_.triangleCount() && mesh_.polygonOf(last) == mesh_.polygonOf(first); ++last) {
          sum += areaVectorOf(mesh_, last);
        }
        const double length = glm::length(sum);
        const glm::vec3 normal = sum * (length > 0 ? 1 / length : 0);
        while (first < last) visit(first++, normal);
      }
    });
  }

  /// Calls `visit(triangle, places)` for each triangle with a corner at a place in the range.
  template <typename Visit>
  void forEachTriangleAt(std::size_t begin, std::size_t end, Visit visit) const {
    for (std::size_t t = 0, count = mesh_.triangleCount(); t < count; ++t) {
      std::array<std::uint32_t, 3> places{};
      for (int i = 0; i < 3; ++i) {
        const std::uint32_t place = placeAt(3 * t + i);
        places[i] = place - begin < end - begin ? place : kNoIndex;
      }
      if ((places[0] & places[1] & places[2]) != kNoIndex && facetNormals_[t] != glm::vec3(0)) visit(t, places);
    }
  }

  /// Gives each place in the range the mean of all normals there, and marks as creased the places that need several.
  void averageNormals(std::size_t begin, std::size_t end) {
    glm::vec3* means = result_.pool.data();
    forEachTriangleAt(begin, end, [&](std::size_t t, const std::array<std::uint32_t, 3>& places) {
      const glm::vec3 angles = cornerAngles(mesh_, t);
      for (int i = 0; i < 3; ++i) {
        if (places[i] != kNoIndex) means[places[i]] += facetNormals_[t] * angles[i];
      }
    });
    for (std::size_t i = begin; i < end; ++i) means[i] = unitOr(means[i], kFallbackNormal);

    // Normals within half the crease angle of their mean are within the whole of it of each other.
    const auto halfCreaseCosine = static_cast<float>(std::cos(crease_ / 2));
    forEachTriangleAt(begin, end, [&](std::size_t t, const std::array<std::uint32_t, 3>& places) {
      const std::uint32_t group = groupAt(3 * t);
      const float minCosine = group == kNoIndex ? halfCreaseCosine : group == 0 ? 1 : 0;
      for (int i = 0; i < 3; ++i) {
        if (places[i] == kNoIndex) continue;
        if (glm::dot(facetNormals_[t], means[places[i]]) <= minCosine) creased_[places[i]] = 1;
        if (!useGroups_) continue;
        std::uint32_t& first = firstCorners_[places[i]];
        if (first == kNoIndex) first = static_cast<std::uint32_t>(3 * t + i);
        if (groupKey(first) != groupKey(3 * t + i)) creased_[places[i]] = 1;
      }
    });
  }

  /// Equal for corners that a smoothing group joins. A group joins only corners that name the same vertex.
  std::uint64_t groupKey(std::size_t corner) const {
    const std::uint64_t group = groupAt(corner);
    return group == kNoIndex ? group : group << 32 | (group == 0 ? mesh_.polygonOf(corner / 3) : mesh_.corners[corner]);
  }

  void splitCreased() {
    if (std::ranges::find(creased_, 1) == creased_.end()) return;
    // A counting sort of the corners at creased places: place p's are around[starts[p]] to around[starts[p + 1]].
    std::vector<std::uint32_t> starts(creased_.size() + 2);
    const std::vector<std::uint32_t>& places = result_.indices;
    for (const std::uint32_t place : places) {
      if (creased_[place]) ++starts[place + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> around(starts.back());
    for (std::uint32_t c = 0; c < places.size(); ++c) {
      if (creased_[places[c]]) around[starts[places[c] + 1]++] = c;
    }

    std::mutex poolMutex;
    inParallel(creased_.size(), [&](std::size_t begin, std::size_t end) {
      FanScratch scratch;
      for (std::size_t p = begin; p < end; ++p) {
        if (creased_[p]) splitPlace({around.data() + starts[p], around.data() + starts[p + 1]}, scratch);
      }
      std::unique_lock lock(poolMutex);
      const auto offset = static_cast<std::uint32_t>(result_.pool.size());
      result_.pool.insert(result_.pool.end(), scratch.normals.begin(), scratch.normals.end());
      lock.unlock();
      for (std::size_t i = starts[begin]; i < starts[end]; ++i) result_.indices[around[i]] += offset;
    });
  }

  /// For corners on the two sides of an edge. In a doubled mesh, smoothing groups too are joined only across edges, and
  /// never to a twin, whose normal would cancel theirs.
  bool shareNormal(std::uint32_t corner, std::uint32_t other) const {
    const float cosine = glm::dot(facetNormals_[corner / 3], facetNormals_[other / 3]);
    if (doubled_ && (cosine < -0.99F || groupKey(corner) != groupKey(other))) return false;
    return groupAt(corner) != kNoIndex || cosine >= creaseCosine_;
  }

  /// Joins corners whose polygons run along one edge in opposite directions and share a normal there.
  void joinAcrossEdges(std::span<const std::uint32_t> corners, FanScratch& scratch) const {
    scratch.keyed.clear();
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      if ((doubled_ || groupAt(corners[i]) == kNoIndex) && facetNormals_[corners[i] / 3] != glm::vec3(0)) {
        scratch.keyed.emplace_back(placeAt(nextCorner(corners[i])), i);
      }
    }
    std::ranges::sort(scratch.keyed);
    for (const KeyedCorner& one : scratch.keyed) {
      const std::uint32_t corner = corners[one.second];
      const KeyedCorner wanted{placeAt(nextCorner(nextCorner(corner))), 0};
      auto other = std::ranges::lower_bound(scratch.keyed, wanted);
      // An edge has one other side; the limit keeps a heap of polygons on one edge from taking quadratic time.
      for (int tries = 0; tries < 8 && other != scratch.keyed.end() && other->first == wanted.first; ++tries, ++other) {
        if (shareNormal(corner, corners[other->second])) scratch.sets.join(one.second, other->second);
      }
    }
  }

  void joinGroups(std::span<const std::uint32_t> corners, FanScratch& scratch) const {
    scratch.keyed.clear();
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      if (groupAt(corners[i]) != kNoIndex) scratch.keyed.emplace_back(groupKey(corners[i]), i);
    }
    std::ranges::sort(scratch.keyed);
    for (std::size_t i = 1; i < scratch.keyed.size(); ++i) {
      if (scratch.keyed[i].first == scratch.keyed[i - 1].first)
        scratch.sets.join(scratch.keyed[i].second, scratch.keyed[i - 1].second);
    }
  }

  /// Points the corners around one place at new entries of `scratch.normals`.
  void splitPlace(std::span<const std::uint32_t> corners, FanScratch& scratch) {
    scratch.sets.reset(corners.size());
    joinAcrossEdges(corners, scratch);
    if (useGroups_ && !doubled_) joinGroups(corners, scratch);

    scratch.sums.assign(corners.size(), glm::vec3(0));
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      const std::uint32_t c = corners[i];
      scratch.sums[scratch.sets.find(i)] += facetNormals_[c / 3] * cornerAngles(mesh_, c / 3)[static_cast<int>(c % 3)];
    }
    const auto add = [&](const glm::vec3& normal) {
      scratch.normals.emplace_back(unitOr(normal, kFallbackNormal));
      return static_cast<std::uint32_t>(scratch.normals.size() - 1);
    };
    scratch.slots.assign(corners.size(), kNoIndex);
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      const std::uint32_t fan = scratch.sets.find(i);
      const glm::vec3& facet = facetNormals_[corners[i] / 3];
      // A polygon that faces away from the rest of its fan would be dark with their normal.
      const bool alone = glm::dot(facet, scratch.sums[fan]) <= 1e-6F;
      if (!alone && scratch.slots[fan] == kNoIndex) scratch.slots[fan] = add(scratch.sums[fan]);
      result_.indices[corners[i]] = alone ? add(facet) : scratch.slots[fan];
    }
  }

  /// Gives corners the file's normals, reversed on triangles where they point clearly to the back.
  void applyFileNormals() {
    const auto offset = static_cast<std::uint32_t>(result_.pool.size());
    result_.pool.reserve(offset + mesh_.normals.size());
    for (const glm::vec3& normal : mesh_.normals) result_.pool.emplace_back(unitOr(normal, kFallbackNormal));
    result_.indices.resize(mesh_.corners.size());
    forEachFacetNormal([&](std::size_t t, const glm::vec3& facet) {
      const std::span<const std::uint32_t, 3> stated(&mesh_.normalIndices()[3 * t], 3);
      float agreement = 0;
      for (const std::uint32_t index : stated) {
        if (index != kNoIndex) agreement += glm::dot(result_.pool[offset + index], facet);
      }
      const std::uint32_t side = agreement < -0.3F ? CornerNormals::kReversed : 0;
      for (int i = 0; i < 3; ++i) {
        if (stated[i] != kNoIndex) result_.indices[3 * t + i] = (offset + stated[i]) | side;
      }
    });
  }

  const Mesh& mesh_;
  bool useFileNormals_;
  bool useGroups_;
  bool doubled_ = mesh_.winding == Winding::doubled;
  double crease_;  ///< Radians.
  float creaseCosine_ = static_cast<float>(std::cos(crease_) - 1e-6);
  std::unique_ptr<glm::vec3[]> facetNormals_;  ///< Per triangle. Not a vector, which one thread would have to clear.
  std::vector<std::uint8_t> creased_;          ///< Per place.
  std::vector<std::uint32_t> firstCorners_;    ///< Per place, where there are smoothing groups.
  CornerNormals result_;
};

}  // namespace

CornerNormals cornerNormalsOf(const Mesh& mesh, const SurfaceOptions& options) {
  return NormalBuilder(mesh, options).make();
}

}  // namespace pinhole
