#include "geometry/triangulate.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace pinhole {
namespace {

/// Positive where a, b, c turn left. The points were floats, so the sign is exact unless their sizes differ widely.
double turn(const Vec2& a, const Vec2& b, const Vec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The outline seen along the axis nearest its normal, from the side where it runs counter-clockwise.
std::vector<Vec2> flattened(std::span<const glm::vec3> outline) {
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

/// Kinds of cut, best first. The last two are reached only where the outline crosses itself.
enum class Rank : std::uint8_t { spike, clear, touched, straight, overlapping, reflex };

/// A corner that may be cut off.
struct Offer {
  std::uint32_t corner;
  std::uint32_t version;
  Rank rank;
  std::uint8_t size;  ///< The length of the cut, as a power of two below kSizes.

  static constexpr int kSizes = 32;
};

/// Hands out offers by rank and then size, in constant time: one stack for each pair.
class Offers {
 public:
  explicit Offers(std::size_t corners) {
    entries_.reserve(3 * corners);
    tops_.fill(kNone);
  }

  void push(const Offer& offer) {
    const std::size_t stack = static_cast<std::size_t>(offer.rank) * Offer::kSizes + offer.size;
    entries_.push_back({offer, std::exchange(tops_[stack], static_cast<std::uint32_t>(entries_.size()))});
    lowest_ = std::min(lowest_, stack);
  }

  Offer pop() {
    while (tops_[lowest_] == kNone) ++lowest_;
    const Entry& entry = entries_[tops_[lowest_]];
    tops_[lowest_] = entry.below;
    return entry.offer;
  }

 private:
  struct Entry {
    Offer offer;
    std::uint32_t below;
  };

  std::vector<Entry> entries_;
  std::array<std::uint32_t, 6 * Offer::kSizes> tops_{};
  std::size_t lowest_ = tops_.size();
};

/// Cuts off ears, shortest cut first, which keeps triangles small and quick both to test and to draw. Only a corner
/// that is not convex can spoil an ear; those stand in a k-d tree, so a test costs about √n at worst.
class EarClipper {
 public:
  explicit EarClipper(std::vector<Vec2> points)
      : points_(std::move(points)), corners_(points_.size()), offers_(points_.size()) {
    const auto count = static_cast<std::uint32_t>(points_.size());
    budget_ = static_cast<std::int64_t>(count * (200 + 4 * std::sqrt(count)));
    double reach = 1e-100;
    for (std::uint32_t i = 0; i < count; ++i) {
      corners_[i] = {i == 0 ? count - 1 : i - 1, i + 1 == count ? 0 : i + 1};
      reach = std::max(reach, span(points_[0], points_[i]));
    }
    sizeScale_ = 0x1p29 / reach;
    for (std::uint32_t i = 0; i < count; ++i) {
      offer(i);
      // A corner beside a repeated point or a spike shows its true angle only once that is gone.
      const Corner& corner = corners_[i];
      if (turnAt(i) <= 0 || turnAt(corner.before) == 0 || turnAt(corner.after) == 0) tree_.push_back({points_[i], i});
    }
    plant(0, tree_.size());
  }

  void run(std::vector<CornerTriple>& triangles) {
    while (triangles.size() + 2 < points_.size()) {
      Offer best = offers_.pop();
      Corner& corner = corners_[best.corner];
      if (best.version != corner.version) continue;
      if ((best.rank == Rank::clear || best.rank == Rank::touched) && spoilt(earOf(best))) {
        best.rank = best.rank == Rank::clear ? Rank::touched : Rank::overlapping;
        offers_.push(best);
        continue;
      }
      triangles.push_back({corner.before, best.corner, corner.after});
      corner.version = kNone;
      corners_[corner.before].after = corner.after;
      corners_[corner.after].before = corner.before;
      offer(corner.before);
      offer(corner.after);
    }
  }

 private:
  struct Corner {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    std::uint32_t version = 0;  ///< Offers made for an earlier one are void; kNone once cut off.
  };

  /// The triangle that an offer would cut off, and the box around it.
  struct Ear {
    Offer offer;
    std::array<Vec2, 3> points;
    Vec2 min;
    Vec2 max;
  };

  /// The node in the middle of a range of `tree_` holds the box around that range.
  struct Node {
    Vec2 point;
    std::uint32_t corner;
    std::uint8_t axis = 0;  ///< Along which it parts the range.
    bool spent = false;     ///< Every corner of the range is cut off.
    Vec2 min{0};
    Vec2 max{0};
  };

  std::array<Vec2, 3> pointsAt(std::uint32_t i) const {
    return {points_[corners_[i].before], points_[i], points_[corners_[i].after]};
  }

  Ear earOf(const Offer& offer) const {
    const auto [a, b, c] = pointsAt(offer.corner);
    return {offer, {a, b, c}, glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
  }

  static double span(const Vec2& a, const Vec2& b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

  double turnAt(std::uint32_t i) const {
    const auto [a, b, c] = pointsAt(i);
    return turn(a, b, c);
  }

  void offer(std::uint32_t i) {
    const auto [a, b, c] = pointsAt(i);
    const double bend = turn(a, b, c);
    Rank rank = bend > 0 ? Rank::clear : Rank::reflex;
    if (bend == 0) rank = glm::dot(a - b, c - b) >= 0 ? Rank::spike : Rank::straight;
    const auto size = static_cast<std::uint8_t>(std::bit_width(static_cast<std::uint32_t>(span(a, c) * sizeScale_)));
    offers_.push({i, ++corners_[i].version, rank, size});
  }

  void plant(std::size_t begin, std::size_t end) {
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
    plant(begin, middle);
    plant(middle + 1, end);
  }

  static bool misses(const Ear& ear, const Node& box) {
    if (box.min.x > ear.max.x || box.min.y > ear.max.y || box.max.x < ear.min.x || box.max.y < ear.min.y) return true;
    if (span(box.min, box.max) > 4 * span(ear.min, ear.max)) return false;  // Not worth a closer look.
    for (int i = 0; i < 3; ++i) {
      const Vec2& from = ear.points[i];
      const Vec2& to = ear.points[(i + 1) % 3];
      const Vec2 leftmost(to.y > from.y ? box.min.x : box.max.x, to.x > from.x ? box.max.y : box.min.y);
      if (turn(from, to, leftmost) < 0) return true;
    }
    return false;
  }

  bool spoils(const Node& other, const Ear& ear) const {
    const auto& [a, b, c] = ear.points;
    const Vec2& point = other.point;
    if (point.x < ear.min.x || point.x > ear.max.x || point.y < ear.min.y || point.y > ear.max.y) return false;
    if (other.corner == ear.offer.corner || point == a || point == c) return false;
    if (point == b) {
      // The outline comes back through the tip. If it does so within the ear's angle, there is nothing between them.
      const auto [before, tip, after] = pointsAt(other.corner);
      return std::min({turn(a, b, before), turn(b, c, before), turn(a, b, after), turn(b, c, after)}) >= 0;
    }
    const double depth = std::min({turn(a, b, point), turn(b, c, point), turn(c, a, point)});
    return ear.offer.rank == Rank::clear ? depth >= 0 : depth > 0;
  }

  bool spent(std::size_t begin, std::size_t end) const { return begin == end || tree_[(begin + end) / 2].spent; }

  /// Most ears are small, and lie on one side of every parting until far down the tree.
  bool spoilt(const Ear& ear) {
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
    return spoilt(ear, begin, end);
  }

  bool spoilt(const Ear& ear, std::size_t begin, std::size_t end) {
    const std::size_t middle = (begin + end) / 2;
    // Only a tangle with heaps of corners at one place runs out of budget, and it has no right answer.
    return !spent(begin, end) && !misses(ear, tree_[middle]) && --budget_ >= 0 && spoiltWithin(ear, begin, middle, end);
  }

  bool spoiltWithin(const Ear& ear, std::size_t begin, std::size_t middle, std::size_t end) {
    Node& node = tree_[middle];
    const bool gone = corners_[node.corner].version == kNone;
    if ((!gone && spoils(node, ear)) || spoilt(ear, begin, middle) || spoilt(ear, middle + 1, end)) return true;
    node.spent = gone && spent(begin, middle) && spent(middle + 1, end);
    return false;
  }

  std::vector<Vec2> points_;
  std::vector<Corner> corners_;
  std::vector<Node> tree_;
  Offers offers_;
  double sizeScale_ = 0;
  std::int64_t budget_ = 0;
};

/// Whether the triangles on the two sides of a quad's diagonal from a to c face the same way.
bool diagonalIsInside(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  return glm::dot(glm::cross(b - a, c - a), glm::cross(c - a, d - a)) > 0;
}

}  // namespace

void triangulate(std::span<const glm::vec3> outline, std::vector<CornerTriple>& triangles) {
  if (outline.size() == 3) {
    triangles = {{0, 1, 2}};
  } else if (outline.size() == 4 && diagonalIsInside(outline[0], outline[1], outline[2], outline[3])) {
    triangles = {{0, 1, 2}, {0, 2, 3}};
  } else {
    triangles.clear();
    EarClipper(flattened(outline)).run(triangles);
  }
}

}  // namespace pinhole
