#include "geometry/triangulate.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <tuple>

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

/// Cuts off ears, shortest cut first, which keeps triangles small and quick both to test and to draw. Only a corner
/// that is not convex can spoil an ear; those stand in a k-d tree, so a test costs about √n at worst.
class EarClipper {
 public:
  explicit EarClipper(std::vector<Vec2> points) : points_(std::move(points)), corners_(points_.size()) {
    const auto count = static_cast<std::uint32_t>(points_.size());
    budget_ = static_cast<std::int64_t>(count * (200 + 4 * std::sqrt(count)));
    for (std::uint32_t i = 0; i < count; ++i) corners_[i] = {(i + count - 1) % count, (i + 1) % count};
    for (std::uint32_t i = 0; i < count; ++i) {
      offer(i);
      // A corner beside a repeated point or a spike shows its true angle only once that is gone.
      const Corner& corner = corners_[i];
      if (turnAt(i) <= 0 || turnAt(corner.before) == 0 || turnAt(corner.after) == 0) tree_.push_back({i});
    }
    plant(0, tree_.size());
  }

  void run(std::vector<CornerTriple>& triangles) {
    while (triangles.size() + 2 < points_.size()) {
      Offer best = offers_.top();
      offers_.pop();
      Corner& corner = corners_[best.corner];
      if (best.version != corner.version) continue;
      if ((best.rank == Rank::clear || best.rank == Rank::touched) && spoilt(best, 0, tree_.size())) {
        best.rank = best.rank == Rank::clear ? Rank::touched : Rank::overlapping;
        offers_.push(best);
        continue;
      }
      triangles.push_back({corner.before, best.corner, corner.after});
      corner.version = kGone;
      corners_[corner.before].after = corner.after;
      corners_[corner.after].before = corner.before;
      offer(corner.before);
      offer(corner.after);
    }
  }

 private:
  static constexpr std::uint32_t kGone = 0xffffffff;

  /// Kinds of cut, best first. The last two are reached only where the outline crosses itself.
  enum class Rank { spike, clear, touched, straight, overlapping, reflex };

  struct Corner {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    std::uint32_t version = 0;  ///< Offers made for an earlier one are void.
  };

  struct Offer {
    Rank rank;
    float length;
    std::uint32_t corner;
    std::uint32_t version;

    bool operator<(const Offer& other) const {
      return std::tie(rank, length, corner) > std::tie(other.rank, other.length, other.corner);
    }
  };

  /// The node in the middle of a range of `tree_` holds the box around that range.
  struct Node {
    std::uint32_t corner;
    bool spent = false;  ///< Every corner of the range is cut off.
    Vec2 min{0};
    Vec2 max{0};
  };

  std::array<Vec2, 3> earAt(std::uint32_t i) const {
    return {points_[corners_[i].before], points_[i], points_[corners_[i].after]};
  }

  double turnAt(std::uint32_t i) const {
    const auto [a, b, c] = earAt(i);
    return turn(a, b, c);
  }

  void offer(std::uint32_t i) {
    const auto [a, b, c] = earAt(i);
    const double bend = turn(a, b, c);
    Rank rank = bend > 0 ? Rank::clear : Rank::reflex;
    if (bend == 0) rank = glm::dot(a - b, c - b) >= 0 ? Rank::spike : Rank::straight;
    offers_.push({rank, static_cast<float>(glm::distance(a, c)), i, ++corners_[i].version});
  }

  void plant(std::size_t begin, std::size_t end) {
    if (begin == end) return;
    Vec2 min = points_[tree_[begin].corner];
    Vec2 max = min;
    for (std::size_t i = begin; i < end; ++i) {
      min = glm::min(min, points_[tree_[i].corner]);
      max = glm::max(max, points_[tree_[i].corner]);
    }
    const int axis = max.x - min.x > max.y - min.y ? 0 : 1;
    const std::size_t middle = std::midpoint(begin, end);
    std::nth_element(tree_.data() + begin, tree_.data() + middle, tree_.data() + end,
                     [&](const Node& a, const Node& b) { return points_[a.corner][axis] < points_[b.corner][axis]; });
    tree_[middle].min = min;
    tree_[middle].max = max;
    plant(begin, middle);
    plant(middle + 1, end);
  }

  static bool misses(const std::array<Vec2, 3>& ear, const Node& box) {
    const Vec2 min = glm::min(ear[0], glm::min(ear[1], ear[2]));
    const Vec2 max = glm::max(ear[0], glm::max(ear[1], ear[2]));
    if (box.min.x > max.x || box.min.y > max.y || box.max.x < min.x || box.max.y < min.y) return true;
    for (int i = 0; i < 3; ++i) {
      const Vec2& from = ear[i];
      const Vec2& to = ear[(i + 1) % 3];
      const Vec2 leftmost(to.y > from.y ? box.min.x : box.max.x, to.x > from.x ? box.max.y : box.min.y);
      if (turn(from, to, leftmost) < 0) return true;
    }
    return false;
  }

  bool spoils(std::uint32_t other, const Offer& cut) const {
    const auto [a, b, c] = earAt(cut.corner);
    const auto [before, point, after] = earAt(other);
    if (other == cut.corner || point == a || point == c) return false;
    if (point == b) {
      // The outline comes back through the tip. If it does so within the ear's angle, there is nothing between them.
      return std::min({turn(a, b, before), turn(b, c, before), turn(a, b, after), turn(b, c, after)}) >= 0;
    }
    const double depth = std::min({turn(a, b, point), turn(b, c, point), turn(c, a, point)});
    return cut.rank == Rank::clear ? depth >= 0 : depth > 0;
  }

  bool spent(std::size_t begin, std::size_t end) const {
    return begin == end || tree_[std::midpoint(begin, end)].spent;
  }

  bool spoilt(const Offer& cut, std::size_t begin, std::size_t end) {
    // Only a tangle with heaps of corners at one place runs out of budget, and it has no right answer.
    if (spent(begin, end) || --budget_ < 0) return false;
    const std::size_t middle = std::midpoint(begin, end);
    Node& node = tree_[middle];
    if (misses(earAt(cut.corner), node)) return false;
    const bool gone = corners_[node.corner].version == kGone;
    if ((!gone && spoils(node.corner, cut)) || spoilt(cut, begin, middle) || spoilt(cut, middle + 1, end)) return true;
    node.spent = gone && spent(begin, middle) && spent(middle + 1, end);
    return false;
  }

  std::vector<Vec2> points_;
  std::vector<Corner> corners_;
  std::vector<Node> tree_;
  std::priority_queue<Offer> offers_;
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
