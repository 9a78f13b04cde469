#include "pipeline/raster_walk.h"

#include <algorithm>

#include "pipeline/clipping.h"

namespace pinhole {

namespace {

/// The first pixel whose centre is at or past `coordinate`.
int firstCentre(double coordinate) {
  return static_cast<int>(std::ceil(coordinate - 0.5));
}

/// The point of the segment whose coordinate on `axis` is the centre of pixel `index`.
Vec3 crossing(const Vec3& from, const Vec3& to, int axis, int index) {
  return glm::mix(from, to, (index + 0.5 - from[axis]) / (to[axis] - from[axis]));
}

}  // namespace

std::vector<WalkStep> walkEdges(std::span<const Vec3> polygon) {
  std::vector<WalkStep> steps;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3& from = polygon[i];
    const Vec3& to = polygon[(i + 1) % polygon.size()];
    const int axis = std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? 0 : 1;
    const int first = firstCentre(std::min(from[axis], to[axis]));
    const int end = firstCentre(std::max(from[axis], to[axis]));
    for (int k = 0; k < end - first; ++k) {
      const Vec3 point = crossing(from, to, axis, from[axis] < to[axis] ? first + k : end - 1 - k);
      steps.push_back({glm::ivec2(glm::floor(Vec2(point))), point, from, to});
    }
  }
  return steps;
}

std::vector<WalkStep> walkSpans(std::span<const Vec3> polygon) {
  std::vector<WalkStep> steps;
  Bounds bounds;
  for (const Vec3& corner : polygon) bounds.add(corner);
  if (bounds.empty()) return steps;
  for (int row = firstCentre(bounds.min.y); row < firstCentre(bounds.max.y); ++row) {
    std::vector<Vec3> ends;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec3& from = polygon[i];
      const Vec3& to = polygon[(i + 1) % polygon.size()];
      if ((from.y <= row + 0.5) != (to.y <= row + 0.5)) ends.push_back(crossing(from, to, 1, row));
    }
    if (ends.empty()) continue;
    const auto [left, right] = std::ranges::minmax(ends, {}, [](const Vec3& end) { return end.x; });
    for (int column = firstCentre(left.x); column < firstCentre(right.x); ++column) {
      steps.push_back({{column, row}, crossing(left, right, 0, column), left, right});
    }
  }
  return steps;
}

std::vector<Vec3> outlineOf(const Frame& frame, const std::array<Vec4, 3>& triangle) {
  std::vector<Vec3> outline;
  const auto stages = clipStages(triangle);
  for (const Vec4& corner : stages.back())
    outline.push_back(transformPoint(frame.windowFromNdc(), Vec3(corner) / corner.w));
  return outline;
}

std::vector<Vec3> pickedOutline(const Frame& frame) {
  const Instance* instance = frame.withPickedTriangle();
  if (instance == nullptr) return {};
  return outlineOf(frame, clipCornersOf(frame, *instance, frame.scene.pick.triangle));
}

Walk walkOf(const Frame& frame) {
  const Raster& raster = frame.scene.raster;
  if (!raster.coarse || raster.walk == RasterWalk::off) return {};
  const std::vector<Vec3> outline = pickedOutline(frame);
  Walk walk{raster.walk == RasterWalk::dda ? walkEdges(outline) : walkSpans(outline)};
  walk.taken = raster.step ? std::min<std::size_t>(*raster.step, walk.steps.size()) : walk.steps.size();
  return walk;
}

}  // namespace pinhole
