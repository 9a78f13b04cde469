#include "geometry/triangulate.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace pinhole {
namespace {

/// Positive where a, b, c turn left. The points were floats, so the sign is exact unless their sizes differ widely.
double orientation(const Vec2& a, const Vec2& b, const Vec2& c) {
  return differenceOfProducts(b.x - a.x, c.y - a.y, b.y - a.y, c.x - a.x);
}

/// The outline seen along the axis nearest its normal, from the side where it runs counter-clockwise.
std::vector<Vec2> projectToPlane(std::span<const glm::vec3> outline) {
  Vec3 normal(0);
  const Vec3 first = outline[0];
  for (std::size_t i = 2; i < outline.size(); ++i) {
    normal += glm::cross(Vec3(outline[i - 1]) - first, Vec3(outline[i]) - first);
  }
  const Vec3 size = glm::abs(normal);
  const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
  const int across = (axis + (normal[axis] < 0 ? 2 : 1)) % 3;
  const int up = 3 - axis - across;
  std::vector<Vec2> points;
  points.reserve(outline.size());
  for (const glm::vec3& point : outline) points.emplace_back(point[across], point[up]);
  return points;
}

constexpr std::uint32_t kNone = 0xffffffff;

/// Kinds of ear, best first. The last two are reached only where the outline crosses itself.
enum class Rank : std::uint8_t {
  spike,        ///< The outline doubles back, or repeats a point.
  clear,        ///< Convex, with no other corner in or on the ear.
  touched,      ///< Convex, with another corner on its boundary.
  straight,     ///< On a straight edge.
  overlapping,  ///< Convex, with another corner inside.
  reflex,
};

/// A corner that may be cut off.
struct Candidate {
  std::uint32_t corner;
  std::uint32_t version;
  Rank rank;
  std::uint8_t size;  ///< The length of the cut, as a power of two below kSizes.

  static constexpr int kSizes = 32;
};

/// A priority queue of candidates, by rank and then size, in constant time: one stack for each pair.
class CandidateQueue {
 public:
  explicit CandidateQueue(std::size_t corners) {
    entries_.reserve(3 * corners);
    tops_.fill(kNone);
  }

  void push(const Candidate& candidate) {
    const std::size_t stack = static_cast<std::size_t>(candidate.rank) * Candidate::kSizes + candidate.size;
    entries_.push_back({candidate, std::exchange(tops_[stack], static_cast<std::uint32_t>(entries_.size()))});
    lowest_ = std::min(lowest_, stack);
  }

  Candidate pop() {
    while (tops_[lowest_] == kNone) ++lowest_;
    const Entry& entry = entries_[tops_[lowest_]];
    tops_[lowest_] = entry.below;
    return entry.candidate;
  }

 private:
  struct Entry {
    Candidate candidate;
    std::uint32_t below;
  };

  std::vector<Entry> entries_;
  std::array<std::uint32_t, 6 * Candidate::kSizes> tops_{};
  std::size_t lowest_ = tops_.size();
};

/// Cuts off ears, shortest cut first, which keeps triangles small and quick both to test and to draw. Only a corner
/// that is not convex can block an ear; such corners are kept in a k-d tree, so a test costs about √n at worst.
class EarClipper {
 public:
  explicit EarClipper(std::vector<Vec2> points)
      : points_(std::move(points)), corners_(points_.size()), candidates_(points_.size()) {
    const auto count = static_cast<std::uint32_t>(points_.size());
    budget_ = static_cast<std::int64_t>(count * (200 + 4 * std::sqrt(count)));
    double extent = 1e-100;
    for (std::uint32_t i = 0; i < count; ++i) {
      corners_[i] = {i == 0 ? count - 1 : i - 1, i + 1 == count ? 0 : i + 1};
      extent = std::max(extent, maxNorm(points_[0], points_[i]));
    }
    sizeScale_ = 0x1p29 / extent;
    for (std::uint32_t i = 0; i < count; ++i) {
      enqueue(i);
      // A corner beside a repeated point or a spike shows its true angle only once that is gone.
      const Corner& corner = corners_[i];
      if (orientationAt(i) <= 0 || orientationAt(corner.previous) == 0 || orientationAt(corner.next) == 0)
        tree_.push_back({points_[i], i});
    }
    buildTree(0, tree_.size());
  }

  void run(std::vector<CornerTriple>& triangles) {
    while (triangles.size() + 2 < points_.size()) {
      Candidate best = candidates_.pop();
      Corner& corner = corners_[best.corner];
      if (best.version != corner.version) continue;
      if ((best.rank == Rank::clear || best.rank == Rank::touched) && isBlocked(earOf(best))) {
        best.rank = best.rank == Rank::clear ? Rank::touched : Rank::overlapping;
        candidates_.push(best);
        continue;
      }
      triangles.push_back({corner.previous, best.corner, corner.next});
      corner.version = kNone;
      corners_[corner.previous].next = corner.next;
      corners_[corner.next].previous = corner.previous;
      enqueue(corner.previous);
      enqueue(corner.next);
    }
  }

 private:
  struct Corner {
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
    std::uint32_t version = 0;  ///< Candidates of an earlier version are stale; kNone once cut off.
  };

  /// The triangle that a candidate would cut off, and the box around it.
  struct Ear {
    Candidate candidate;
    std::array<Vec2, 3> points;
    Vec2 min;
    Vec2 max;
  };

  /// The node in the middle of a range of `tree_` holds the box around that range.
  struct Node {
    Vec2 point;
    std::uint32_t corner;
    std::uint8_t axis = 0;   ///< The axis along which the node splits its range.
    bool exhausted = false;  ///< Every corner of the range is cut off.
    Vec2 min{0};
    Vec2 max{0};
  };

  std::array<Vec2, 3> pointsAt(std::uint32_t i) const {
    return {points_[corners_[i].previous], points_[i], points_[corners_[i].next]};
  }

  Ear earOf(const Candidate& candidate) const {
    const auto [a, b, c] = pointsAt(candidate.corner);
    return {candidate, {a, b, c}, glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
  }

  static double maxNorm(const Vec2& a, const Vec2& b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

  double orientationAt(std::uint32_t i) const {
    const auto [a, b, c] = pointsAt(i);
    return orientation(a, b, c);
  }

  void enqueue(std::uint32_t i) {
    const auto [a, b, c] = pointsAt(i);
    const double turn = orientation(a, b, c);
    Rank rank = turn > 0 ? Rank::clear : Rank::reflex;
    if (turn == 0) rank = glm::dot(a - b, c - b) >= 0 ? Rank::spike : Rank::straight;
    const auto size = static_cast<std::uint8_t>(std::bit_width(static_cast<std::uint32_t>(maxNorm(a, c) * sizeScale_)));
    candidates_.push({i, ++corners_[i].version, rank, size});
  }

  void buildTree(std::size_t begin, std::size_t end) {
    if (begin == end) return;
    Vec2 min = tree_[begin].point;
    Vec2 max = min;
    for (std::size_t i = begin; i < end; ++i) {
      min = glm::min(min, tree_[i].point);
      max = glm::max(max, tree_[i].point);
    }
    const int axis = max.x - min.x > max.y - min.y ? 0 : 1;
    const std::size_t middle = (begin + end) / 2;
    std::nth_element(tree_.data() + begin, tree_.data() + middle, tree_.data() + end,
                     [&](const Node& a, const Node& b) { return a.point[axis] < b.point[axis]; });
    tree_[middle].axis = static_cast<std::uint8_t>(axis);
    tree_[middle].min = min;
    tree_[middle].max = max;
    buildTree(begin, middle);
    buildTree(middle + 1, end);
  }

  static bool isDisjoint(const Ear& ear, const Node& box) {
    if (box.min.x > ear.max.x || box.min.y > ear.max.y || box.max.x < ear.min.x || box.max.y < ear.min.y) return true;
    if (maxNorm(box.min, box.max) > 4 * maxNorm(ear.min, ear.max)) return false;  // Not worth a closer look.
    for (int i = 0; i < 3; ++i) {
      const Vec2& from = ear.points[i];
      const Vec2& to = ear.points[(i + 1) % 3];
      const Vec2 leftmost(to.y > from.y ? box.min.x : box.max.x, to.x > from.x ? box.max.y : box.min.y);
      if (orientation(from, to, leftmost) < 0) return true;
    }
    return false;
  }

  bool blocks(const Node& other, const Ear& ear) const {
    const auto& [a, b, c] = ear.points;
    const Vec2& point = other.point;
    if (point.x < ear.min.x || point.x > ear.max.x || point.y < ear.min.y || point.y > ear.max.y) return false;
    if (other.corner == ear.candidate.corner || point == a || point == c) return false;
    if (point == b) {
      // The outline comes back through the tip. If it does so within the ear's angle, there is nothing between them.
      const auto [previous, tip, next] = pointsAt(other.corner);
      return std::min({orientation(a, b, previous), orientation(b, c, previous), orientation(a, b, next),
                       orientation(b, c, next)}) >= 0;
    }
    const double depth = std::min({orientation(a, b, point), orientation(b, c, point), orientation(c, a, point)});
    return ear.candidate.rank == Rank::clear ? depth >= 0 : depth > 0;
  }

  bool exhausted(std::size_t begin, std::size_t end) const {
    return begin == end || tree_[(begin + end) / 2].exhausted;
  }

  /// Most ears are small, and lie on one side of every splitting plane until far down the tree.
  bool isBlocked(const Ear& ear) {
    std::size_t begin = 0;
    std::size_t end = tree_.size();
    while (begin != end) {
      const std::size_t middle = (begin + end) / 2;
      const Node& node = tree_[middle];
      if (ear.max[node.axis] < node.point[node.axis]) {
        end = middle;
      } else if (ear.min[node.axis] > node.point[node.axis]) {
        begin = middle + 1;
      } else {
        break;
      }
    }
    return isBlocked(ear, begin, end);
  }

  bool isBlocked(const Ear& ear, std::size_t begin, std::size_t end) {
    const std::size_t middle = (begin + end) / 2;
    // Only a tangle with heaps of corners at one place runs out of budget, and it has no right answer.
    return !exhausted(begin, end) && !isDisjoint(ear, tree_[middle]) && --budget_ >= 0 &&
           isBlockedWithin(ear, begin, middle, end);
  }

  bool isBlockedWithin(const Ear& ear, std::size_t begin, std::size_t middle, std::size_t end) {
    Node& node = tree_[middle];
    const bool gone = corners_[node.corner].version == kNone;
    if ((!gone && blocks(node, ear)) || isBlocked(ear, begin, middle) || isBlocked(ear, middle + 1, end)) return true;
    node.exhausted = gone && exhausted(begin, middle) && exhausted(middle + 1, end);
    return false;
  }

  std::vector<Vec2> points_;
  std::vector<Corner> corners_;
  std::vector<Node> tree_;
  CandidateQueue candidates_;
  double sizeScale_ = 0;
  std::int64_t budget_ = 0;
};

/// Whether the triangles on the two sides of a quad's diagonal from a to c face the same way.
bool diagonalIsInside(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  return glm::dot(robustCross(b - a, c - a), robustCross(c - a, d - a)) > 0;
}

}  // namespace

void triangulate(std::span<const glm::vec3> outline, std::vector<CornerTriple>& triangles) {
  if (outline.size() == 3) {
    triangles = {{0, 1, 2}};
  } else if (outline.size() == 4 && diagonalIsInside(outline[0], outline[1], outline[2], outline[3])) {
    triangles = {{0, 1, 2}, {0, 2, 3}};
  } else {
    triangles.clear();
    EarClipper(projectToPlane(outline)).run(triangles);
  }
}

}  // namespace pinhole
