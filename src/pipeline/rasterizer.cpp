#include "pipeline/rasterizer.h"

#include "pipeline/clipping.h"

namespace pinhole {

namespace {

using Corners = std::array<Vec4, 3>;

/// Where each corner lies from the line of sight, scaled by its w, so that corners behind EYE need no special case.
std::array<Vec2, 3> offsetsOf(const Corners& corners, const Vec2& ndc) {
  return {Vec2(corners[0]) - ndc * corners[0].w, Vec2(corners[1]) - ndc * corners[1].w,
          Vec2(corners[2]) - ndc * corners[2].w};
}

/// The three edge functions. Divided by their sum they are the perspective-correct barycentrics.
Vec3 edgeFunctions(const Corners& corners, const Vec2& ndc) {
  const auto a = offsetsOf(corners, ndc);
  const auto area = [](const Vec2& p, const Vec2& q) { return p.x * q.y - p.y * q.x; };
  return {area(a[1], a[2]), area(a[2], a[0]), area(a[0], a[1])};
}

Vec3 summingToOne(const Vec3& weights) {
  const double sum = weights.x + weights.y + weights.z;
  return sum == 0 ? Vec3(1.0 / 3) : weights / sum;
}

/// A position exactly on an edge counts if that is a left edge or a level bottom one.
bool covers(const Corners& corners, const Vec2& ndc, const Vec3& edges) {
  const double sum = edges.x + edges.y + edges.z;
  if (sum == 0) return false;
  const auto a = offsetsOf(corners, ndc);
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    const Vec2 inward = (a[j] * corners[k].w - a[k] * corners[j].w) * sum;
    const bool owned = inward.y > 0 || (inward.y == 0 && inward.x < 0);
    if (edges[i] * sum < 0 || (edges[i] == 0 && !owned)) return false;
  }
  return true;
}

Vec2 windowOf(const Vec4& clip, glm::ivec2 size) {
  return (Vec2(clip) / clip.w + 1.0) / 2.0 * Vec2(size);
}

}  // namespace

Mat4 shiftToSample(const Vec2& offset, glm::ivec2 size) {
  return translation({-2.0 * offset / Vec2(size), 0});
}

std::vector<Hit> hitsOf(const Instance& instance, const Mat4& clipFromObject, const Vec2& ndc) {
  // The line of sight is where two planes meet. A triangle wholly on one side of either cannot touch it, and that test
  // is cheap enough to need no search tree.
  const Mat4 rows = glm::transpose(clipFromObject);
  const Vec4 across = rows[0] - rows[3] * ndc.x;
  const Vec4 along = rows[1] - rows[3] * ndc.y;
  const Mesh& mesh = instance.mesh();
  const double slack = 1e-12 * (glm::length(across) + glm::length(along)) * (1 + instance.objectBounds.radius());
  const auto sidesOf = [&](const Vec3& p) {
    const double x = glm::dot(Vec3(across), p) + across.w;
    const double y = glm::dot(Vec3(along), p) + along.w;
    return static_cast<std::uint8_t>((x < -slack) | (x > slack) << 1 | (y < -slack) << 2 | (y > slack) << 3);
  };
  unsigned shared = 15;
  for (const Vec3& corner : instance.objectBounds.corners()) shared &= sidesOf(corner);
  if (shared != 0) return {};

  std::vector<std::uint8_t> sides(mesh.positions.size());
  for (std::uint32_t i = 0; i < sides.size(); ++i) sides[i] = sidesOf(instance.posedPosition(i));
  std::vector<Hit> hits;
  for (std::size_t t = 0; t < mesh.triangleCount(); ++t) {
    if ((sides[mesh.corners[3 * t]] & sides[mesh.corners[3 * t + 1]] & sides[mesh.corners[3 * t + 2]]) != 0) continue;
    Corners corners{};
    for (int i = 0; i < 3; ++i) corners[i] = clipFromObject * Vec4(instance.placeOf(instance.positionsOf(t)[i]), 1);
    const Vec3 edges = edgeFunctions(corners, ndc);
    if (!covers(corners, ndc, edges)) continue;
    const Vec3 barycentric = summingToOne(edges);
    const Vec4 clip = interpolate(corners, barycentric);
    if (clip.w > 0) hits.push_back({Primitive::triangle, t, barycentric, clip, orientationOf(corners) > 0});
  }
  return hits;
}

std::vector<Hit> lineHitsOf(const Instance& instance, const Mat4& clipFromObject, glm::ivec2 pixel, glm::ivec2 size) {
  const Vec2 centre = Vec2(pixel) + 0.5;
  const std::vector<std::uint32_t>& ends = instance.mesh().lines;
  std::vector<Hit> hits;
  for (std::size_t line = 0; 2 * line < ends.size(); ++line) {
    const Vec4 a = clipFromObject * Vec4(instance.placeOf(ends[2 * line]), 1);
    const Vec4 b = clipFromObject * Vec4(instance.placeOf(ends[2 * line + 1]), 1);
    // Only the part in front of EYE has a place on the screen. It runs from `range.x` to `range.y` along the line.
    const double leastW = 1e-6 * std::max(a.w, b.w);
    if (leastW <= 0) continue;
    const Vec2 range(a.w < leastW ? (leastW - a.w) / (b.w - a.w) : 0, b.w < leastW ? (leastW - a.w) / (b.w - a.w) : 1);
    const Vec4 first = glm::mix(a, b, range.x);
    const Vec4 last = glm::mix(a, b, range.y);
    const Vec2 from = windowOf(first, size);
    const Vec2 span = windowOf(last, size) - from;

    // As in DDA, a line sets one pixel for each step along its longer axis.
    const int major = std::abs(span.x) >= std::abs(span.y) ? 0 : 1;
    const double onScreen = (centre[major] - from[major]) / span[major];
    if (!(onScreen >= 0 && onScreen < 1) || std::floor((from + span * onScreen)[1 - major]) != pixel[1 - major])
      continue;
    const double corrected = onScreen / last.w / ((1 - onScreen) / first.w + onScreen / last.w);
    const double t = glm::mix(range.x, range.y, corrected);
    hits.push_back(
        {.primitive = Primitive::line, .element = line, .barycentric = {1 - t, t, 0}, .clip = glm::mix(a, b, t)});
  }
  return hits;
}

std::vector<Hit> pointHitsOf(const Instance& instance, const Mat4& clipFromObject, glm::ivec2 pixel, glm::ivec2 size,
                             double side) {
  const std::vector<std::uint32_t>& points = instance.mesh().points;
  std::vector<Hit> hits;
  for (std::size_t point = 0; point < points.size(); ++point) {
    const Vec4 clip = clipFromObject * Vec4(instance.placeOf(points[point]), 1);
    if (clip.w <= 0) continue;
    const Vec2 offset = Vec2(pixel) + 0.5 - windowOf(clip, size);
    if (std::min(offset.x, offset.y) < -side / 2 || std::max(offset.x, offset.y) >= side / 2) continue;
    hits.push_back({.primitive = Primitive::point, .element = point, .barycentric = {1, 0, 0}, .clip = clip});
  }
  return hits;
}

Vec3 barycentricAt(const Corners& clipCorners, const Vec2& ndc) {
  return summingToOne(edgeFunctions(clipCorners, ndc));
}

Vec3 screenBarycentricOf(const Corners& clipCorners, const Vec3& barycentric) {
  return summingToOne(barycentric * Vec3(clipCorners[0].w, clipCorners[1].w, clipCorners[2].w));
}

}  // namespace pinhole
