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

constexpr glm::vec3 kAnyNormal{0, 0, 1};

std::size_t nextCorner(std::size_t corner) {
  return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/// atan2 for y ≥ 0 to within 0.00002, at a fraction of its cost (Abramowitz and Stegun, 4.4.47).
inline double angleOf(double y, double x) {
  const double across = std::abs(x);
  const double t = std::min(y, across) / std::max({y, across, 1e-300});
  const double s = t * t;
  const double small = t * (0.9998660 + s * (-0.3302995 + s * (0.1801410 + s * (-0.0851330 + s * 0.0208351))));
  constexpr double kEighthTurn = std::numbers::pi / 4;
  const double acute = kEighthTurn + std::copysign(kEighthTurn - small, y - across);
  return 2 * kEighthTurn - std::copysign(2 * kEighthTurn - acute, x);
}

inline glm::vec3 anglesOf(const Mesh& mesh, std::size_t triangle) {
  const Vec3 ab = mesh.positionAt(3 * triangle + 1) - mesh.positionAt(3 * triangle);
  const Vec3 ac = mesh.positionAt(3 * triangle + 2) - mesh.positionAt(3 * triangle);
  const double sine = glm::length(glm::cross(ab, ac));
  const double atA = angleOf(sine, glm::dot(ab, ac));
  const double atB = angleOf(sine, glm::dot(ab, ab - ac));
  return {atA, atB, std::numbers::pi - atA - atB};
}

/// Most vertices of a large mesh have one normal, which two sweeps over the triangles find and confirm. Only for the
/// rest, the creased ones, are the corners gathered and sorted into fans.
class NormalMaker {
 public:
  NormalMaker(const Mesh& mesh, const SurfaceOptions& options)
      : mesh_(mesh),
        own_(options.ownNormals && !mesh.normals.empty()),
        grouped_(options.ownNormals && !mesh.smoothing.empty()),
        crease_(glm::radians(std::clamp(options.creaseAngle, 0.0, 180.0))) {}

  CornerNormals make() && {
    const bool computed = !own_ || std::ranges::count(mesh_.cornerNormals, kNoIndex) > 0;
    if (computed) {
      facets_.reset(new glm::vec3[mesh_.triangleCount()]);
      eachFacet([&](std::size_t t, const glm::vec3& normal) { facets_[t] = normal; });
      result_.pool.resize(mesh_.positions.size());
      creased_.resize(mesh_.positions.size());
      if (grouped_) firstCorners_.assign(mesh_.positions.size(), kNoIndex);
      inParallel(mesh_.positions.size(), [&](std::size_t begin, std::size_t end) { average(begin, end); });
      result_.indices = mesh_.corners;
      if (!mesh_.welded.empty()) {
        for (std::uint32_t& index : result_.indices) index = mesh_.welded[index];
      }
      splitCreased();
    }
    if (own_) useOwn();
    return std::move(result_);
  }

 private:
  using Keyed = std::pair<std::uint64_t, std::uint32_t>;

  /// One thread's room for the corners around one place.
  struct Fans {
    DisjointSets sets;
    std::vector<Keyed> keyed;
    std::vector<glm::vec3> sums;
    std::vector<std::uint32_t> slots;
    std::vector<glm::vec3> normals;  ///< All that this thread has made.
  };

  std::uint32_t placeAt(std::size_t corner) const { return mesh_.placeOf(mesh_.corners[corner]); }
  std::uint32_t groupAt(std::size_t corner) const { return grouped_ ? mesh_.smoothing[corner / 3] : kNoIndex; }

  /// Calls `visit(triangle, normal)` from several threads, with the normal of the triangle's polygon, or zero.
  template <typename Visit>
  void eachFacet(Visit visit) const {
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
  void sweep(std::size_t begin, std::size_t end, Visit visit) const {
    for (std::size_t t = 0, count = mesh_.triangleCount(); t < count; ++t) {
      std::array<std::uint32_t, 3> places{};
      for (int i = 0; i < 3; ++i) {
        const std::uint32_t place = placeAt(3 * t + i);
        places[i] = place - begin < end - begin ? place : kNoIndex;
      }
      if ((places[0] & places[1] & places[2]) != kNoIndex && facets_[t] != glm::vec3(0)) visit(t, places);
    }
  }

  /// Gives each place in the range the mean of all normals there, and marks those where that will not do.
  void average(std::size_t begin, std::size_t end) {
    glm::vec3* means = result_.pool.data();
    sweep(begin, end, [&](std::size_t t, const std::array<std::uint32_t, 3>& places) {
      const glm::vec3 angles = anglesOf(mesh_, t);
      for (int i = 0; i < 3; ++i) {
        if (places[i] != kNoIndex) means[places[i]] += facets_[t] * angles[i];
      }
    });
    for (std::size_t i = begin; i < end; ++i) means[i] = unitOr(means[i], kAnyNormal);

    // Normals within half the crease angle of their mean are within the whole of it of each other.
    const auto near = static_cast<float>(std::cos(crease_ / 2));
    sweep(begin, end, [&](std::size_t t, const std::array<std::uint32_t, 3>& places) {
      const std::uint32_t group = groupAt(3 * t);
      const float least = group == kNoIndex ? near : group == 0 ? 1 : 0;
      for (int i = 0; i < 3; ++i) {
        if (places[i] == kNoIndex) continue;
        if (glm::dot(facets_[t], means[places[i]]) <= least) creased_[places[i]] = 1;
        if (!grouped_) continue;
        std::uint32_t& first = firstCorners_[places[i]];
        if (first == kNoIndex) first = static_cast<std::uint32_t>(3 * t + i);
        if (groupKey(first) != groupKey(3 * t + i)) creased_[places[i]] = 1;
      }
    });
  }

  /// Equal for corners that a smoothing group joins. It joins only those that name the same vertex.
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
      Fans fans;
      for (std::size_t p = begin; p < end; ++p) {
        if (creased_[p]) splitPlace({around.data() + starts[p], around.data() + starts[p + 1]}, fans);
      }
      std::unique_lock lock(poolMutex);
      const auto offset = static_cast<std::uint32_t>(result_.pool.size());
      result_.pool.insert(result_.pool.end(), fans.normals.begin(), fans.normals.end());
      lock.unlock();
      for (std::size_t i = starts[begin]; i < starts[end]; ++i) result_.indices[around[i]] += offset;
    });
  }

  /// Joins corners whose polygons run along one edge in opposite directions and meet gently there.
  void joinAcrossEdges(std::span<const std::uint32_t> corners, Fans& fans) const {
    fans.keyed.clear();
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      if (groupAt(corners[i]) == kNoIndex && facets_[corners[i] / 3] != glm::vec3(0)) {
        fans.keyed.emplace_back(placeAt(nextCorner(corners[i])), i);
      }
    }
    std::ranges::sort(fans.keyed);
    for (const Keyed& one : fans.keyed) {
      const std::uint32_t corner = corners[one.second];
      const Keyed wanted{placeAt(nextCorner(nextCorner(corner))), 0};
      auto other = std::ranges::lower_bound(fans.keyed, wanted);
      // An edge has one other side; the limit keeps a heap of polygons on one edge from taking quadratic time.
      for (int tries = 0; tries < 8 && other != fans.keyed.end() && other->first == wanted.first; ++tries, ++other) {
        if (glm::dot(facets_[corner / 3], facets_[corners[other->second] / 3]) >= gentle_) {
          fans.sets.join(one.second, other->second);
        }
      }
    }
  }

  void joinGroups(std::span<const std::uint32_t> corners, Fans& fans) const {
    fans.keyed.clear();
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      if (groupAt(corners[i]) != kNoIndex) fans.keyed.emplace_back(groupKey(corners[i]), i);
    }
    std::ranges::sort(fans.keyed);
    for (std::size_t i = 1; i < fans.keyed.size(); ++i) {
      if (fans.keyed[i].first == fans.keyed[i - 1].first)
        fans.sets.join(fans.keyed[i].second, fans.keyed[i - 1].second);
    }
  }

  /// Points the corners around one place at new entries of `fans.normals`.
  void splitPlace(std::span<const std::uint32_t> corners, Fans& fans) {
    fans.sets.reset(corners.size());
    joinAcrossEdges(corners, fans);
    if (grouped_) joinGroups(corners, fans);

    fans.sums.assign(corners.size(), glm::vec3(0));
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      const std::uint32_t c = corners[i];
      fans.sums[fans.sets.find(i)] += facets_[c / 3] * anglesOf(mesh_, c / 3)[static_cast<int>(c % 3)];
    }
    const auto add = [&](const glm::vec3& normal) {
      fans.normals.emplace_back(unitOr(normal, kAnyNormal));
      return static_cast<std::uint32_t>(fans.normals.size() - 1);
    };
    fans.slots.assign(corners.size(), kNoIndex);
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      const std::uint32_t fan = fans.sets.find(i);
      const glm::vec3& facet = facets_[corners[i] / 3];
      // A polygon that faces away from the rest of its fan would be dark with their normal.
      const bool alone = glm::dot(facet, fans.sums[fan]) <= 1e-6F;
      if (!alone && fans.slots[fan] == kNoIndex) fans.slots[fan] = add(fans.sums[fan]);
      result_.indices[corners[i]] = alone ? add(facet) : fans.slots[fan];
    }
  }

  /// Puts the file's normals in, reversed on triangles where they point clearly to the back.
  void useOwn() {
    const auto offset = static_cast<std::uint32_t>(result_.pool.size());
    result_.pool.reserve(offset + mesh_.normals.size());
    for (const glm::vec3& normal : mesh_.normals) result_.pool.emplace_back(unitOr(normal, kAnyNormal));
    result_.indices.resize(mesh_.corners.size());
    eachFacet([&](std::size_t t, const glm::vec3& facet) {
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
  bool own_;
  bool grouped_;
  double crease_;  ///< Radians.
  float gentle_ = static_cast<float>(std::cos(crease_) - 1e-6);
  std::unique_ptr<glm::vec3[]> facets_;      ///< Per triangle. Not a vector, which one thread would have to clear.
  std::vector<std::uint8_t> creased_;        ///< Per place.
  std::vector<std::uint32_t> firstCorners_;  ///< Per place, where there are smoothing groups.
  CornerNormals result_;
};

}  // namespace

CornerNormals cornerNormalsOf(const Mesh& mesh, const SurfaceOptions& options) {
  return NormalMaker(mesh, options).make();
}

}  // namespace pinhole
