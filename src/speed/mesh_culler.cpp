#include "speed/mesh_culler.h"

#include <algorithm>
#include <cfloat>

#include "pipeline/clipping.h"

namespace pinhole {

namespace {

constexpr double kConeMargin = 0.03;  // Rounding can turn over a triangle that is seen almost edge on.

Mat4 absolute(Mat4 matrix) {
  for (int column = 0; column < 4; ++column) matrix[column] = glm::abs(matrix[column]);
  return matrix;
}

float least(float a, float b, float c) {
  return std::min(std::min(a, b), c);
}

float greatest(float a, float b, float c) {
  return std::max(std::max(a, b), c);
}

/// The corners of a cluster's triangles on the screen, where the pixels' centres are the whole numbers from 2 on. The
/// arrays are whole and apart so that the compiler can take several triangles at once.
struct Corners {
  using Values = std::array<float, kClusterTriangles>;
  Values ax, ay, bx, by, cx, cy;
};

/// Carries points to that screen. Offsets from a centre near them keep their digits in floats.
class Projector {
 public:
  Projector(const Mat4& rows, glm::ivec2 size, const glm::vec3& centre) : centre_(centre) {
    const Vec2 half = Vec2(size) / 2.0;
    const Vec4 origin(centre, 1);
    const auto row = [&](const Vec4& r) {
      return glm::vec4(Vec4(Vec3(r), glm::dot(r, origin)) / glm::dot(rows[3], origin));
    };
    x_ = row(rows[0] * half.x + rows[3] * (half.x + 1.5));
    y_ = row(rows[1] * half.y + rows[3] * (half.y + 1.5));
    w_ = row(rows[3]);
  }

  glm::vec2 operator()(const glm::vec3& point) const {
    const glm::vec3 p = point - centre_;
    const auto value = [&](const glm::vec4& r) { return r.x * p.x + r.y * p.y + r.z * p.z + r.w; };
    return glm::vec2(value(x_), value(y_)) / value(w_);
  }

 private:
  glm::vec3 centre_;
  glm::vec4 x_, y_, w_;
};

using SurvivorFlags = std::array<int, kClusterTriangles>;

/// Appends the triangles of the run that survive, with no branch for the CPU to mispredict.
void appendSurvivors(const SurvivorFlags& survives, const Run& run, std::vector<std::uint32_t>& triangles) {
  std::array<std::uint32_t, kClusterTriangles> kept;
  std::ptrdiff_t end = 0;
  for (std::uint32_t t = 0; t < run.count; ++t) {
    kept[end] = run.first + t;
    end += survives[t];
  }
  triangles.insert(triangles.end(), kept.begin(), kept.begin() + end);
}

/// 1 for each triangle that is not culled and may cover a sample, if each of its corners may be off by `margin`. The
/// samples lie at `offset` from the pixels' centres, or with `anywhere` at any place.
SurvivorFlags survivorsAt(const Corners& t, float margin, float keptWinding, const glm::vec2& offset, int anywhere) {
  SurvivorFlags survives;
  for (std::size_t i = 0; i < kClusterTriangles; ++i) {
    const float left = least(t.ax[i], t.bx[i], t.cx[i]) - (offset.x + margin);
    const float right = greatest(t.ax[i], t.bx[i], t.cx[i]) - (offset.x - margin);
    const float bottom = least(t.ay[i], t.by[i], t.cy[i]) - (offset.y + margin);
    const float top = greatest(t.ay[i], t.by[i], t.cy[i]) - (offset.y - margin);
    const int columns = static_cast<int>(right) - static_cast<int>(left);  // Of samples in its box.
    const int rows = static_cast<int>(top) - static_cast<int>(bottom);

    // The edge functions at the last of those samples. They add up to twice the area.
    const float x = static_cast<float>(static_cast<int>(right)) + offset.x;
    const float y = static_cast<float>(static_cast<int>(top)) + offset.y;
    const float ab = (t.ax[i] - x) * (t.by[i] - y) - (t.ay[i] - y) * (t.bx[i] - x);
    const float bc = (t.bx[i] - x) * (t.cy[i] - y) - (t.by[i] - y) * (t.cx[i] - x);
    const float ca = (t.cx[i] - x) * (t.ay[i] - y) - (t.cy[i] - y) * (t.ax[i] - x);
    const float tolerance = 2 * margin * (right - left + top - bottom);

    const auto when = [](bool condition) { return static_cast<int>(condition); };
    const int culled = when((ab + bc + ca) * keptWinding < -tolerance);
    const int beside = when(least(ab, bc, ca) < -tolerance) & when(greatest(ab, bc, ca) > tolerance);
    const int misses = when(columns == 0) | when(rows == 0) | (when(columns + rows == 2) & beside);
    survives[i] = 1 ^ (culled | (misses & ~anywhere));
  }
  return survives;
}

SurvivorFlags survivorsOf(const Corners& corners, float margin, const MeshCuller::Raster& raster) {
  const auto keptWinding = static_cast<float>(raster.keptWinding);
  if (raster.samples != MeshCuller::Samples::standard) {
    return survivorsAt(corners, margin, keptWinding, glm::vec2(0),
                       raster.samples == MeshCuller::Samples::unknown ? 1 : 0);
  }
  SurvivorFlags any{};
  for (const glm::vec2& eighths : {glm::vec2(-1, -3), {3, -1}, {-3, 1}, {1, 3}}) {
    std::ranges::transform(any, survivorsAt(corners, margin, keptWinding, eighths / 8.0F, 0), any.begin(),
                           std::bit_or());
  }
  return any;
}

}  // namespace

MeshCuller::MeshCuller(const Mat4& projection, const Mat4& view, const Mat4& world, const Bounds& bounds,
                       const Raster& raster)
    : raster_(raster),
      centre_(bounds.center()),
      radius_(bounds.radius()),
      rows_(glm::transpose(projection * view * world)) {
  const Vec4 farthest(bounds.extent(), 1);
  rounding_ = absolute(projection) * (absolute(view) * (absolute(world) * farthest)) * (4.0 * FLT_EPSILON);
  for (int i = 0; i < 6; ++i) {
    const double side = i % 2 == 0 ? -1 : 1;
    const double limit = i < 4 ? raster.scissor[i / 2 + 2 * (i % 2)] : side;
    Vec4 plane = (rows_[3] * limit - rows_[i / 2]) * side;
    plane.w += rounding_.w + rounding_[i / 2];
    planes_[i] = plane / std::max(glm::length(Vec3(plane)), DBL_MIN);
  }
  eye_ = eyeOf(glm::transpose(rows_));
  double nearest = DBL_MAX;
  bool between = true;  // The near and the far plane.
  for (const Vec3& corner : bounds.corners()) {
    const Vec4 clip = Vec4(corner, 1) * rows_;
    between = between && std::abs(clip.z) + rounding_.z + rounding_.w < clip.w;
    nearest = std::min(nearest, clip.w);
    for (int axis = 0; axis < 2; ++axis) {  // The gradient of x/w is (∇x − x/w·∇w)/w.
      for (const double side : {-1.0, 1.0}) {
        const double ndc = clip.w > 0 ? std::clamp(clip[axis] / clip.w, -1.0, 1.0) : side;
        steepest_ = std::max(steepest_, glm::length(Vec3(rows_[axis] - rows_[3] * ndc)) * raster.size[axis] / 2);
      }
    }
  }
  // Far from the centre, the culler's own floats may miss by as much as the GPU's.
  if (between) unclusteredMargin_ = marginAt(nearest / 2);
}

std::optional<float> MeshCuller::marginAt(double nearest) const {
  const Vec2 half = Vec2(raster_.size) / 2.0;
  const Vec2 drift = (Vec2(rounding_) + rounding_.w) / nearest * half;
  const double margin = raster_.snap / 2 + std::max(drift.x, drift.y) + (half.x + half.y) * 4 * FLT_EPSILON;
  return nearest > 0 && margin < 0.25 ? std::optional(static_cast<float>(margin)) : std::nullopt;
}

double MeshCuller::nearestOf(const Cluster& cluster, double reach) const {
  return glm::dot(rows_[3], Vec4(cluster.centre, 1)) - glm::length(Vec3(rows_[3])) * (cluster.radius + reach);
}

bool MeshCuller::isWithinAPixel(const Level& level, double length) const {
  return std::ranges::all_of(level.clusters,
                             [&](const Cluster& cluster) { return nearestOf(cluster, length) > length * steepest_; });
}

double MeshCuller::depthInside(const Cluster& cluster) const {
  double depth = DBL_MAX;
  for (const Vec4& plane : planes_) depth = std::min(depth, glm::dot(plane, Vec4(cluster.centre, 1)));
  return depth;
}

bool MeshCuller::mayShow(const Cluster& cluster) const {
  if (raster_.keptWinding != 0) {
    const Vec3 away = (Vec3(cluster.centre) * eye_.w - Vec3(eye_)) * static_cast<double>(raster_.keptWinding);
    const double needed = (cluster.spread + kConeMargin) * glm::length(away) + cluster.radius * std::abs(eye_.w);
    if (glm::dot(away, Vec3(cluster.axis)) > needed) return false;
  }
  return depthInside(cluster) >= -cluster.radius;
}

std::vector<const Cluster*> MeshCuller::nearestFirst(std::span<const Cluster> clusters) const {
  // Only overlapping clusters need an order, so a few slices of depth will do, each in the order of memory.
  constexpr int kSlices = 32;
  const Vec3 deeper = unitOr(Vec3(rows_[2]), Vec3(0));
  const double slicesPerUnit = radius_ > 0 ? kSlices / (2 * radius_) : 0;
  std::array<std::vector<const Cluster*>, kSlices> slices;
  for (const Cluster& cluster : clusters) {
    if (!mayShow(cluster)) continue;
    const double depth = glm::dot(deeper, Vec3(cluster.centre - centre_)) + radius_;
    slices[static_cast<std::size_t>(std::min(kSlices - 1.0, std::max(0.0, depth * slicesPerUnit)))].push_back(&cluster);
  }
  std::vector<const Cluster*> shown;
  for (const auto& slice : slices) shown.insert(shown.end(), slice.begin(), slice.end());
  return shown;
}

std::vector<Run> MeshCuller::runsOf(std::span<const Cluster> clusters, std::size_t most) const {
  std::vector<Run> seen;
  std::vector<std::uint32_t> gaps;
  for (const Cluster& cluster : clusters) {
    if (!mayShow(cluster)) continue;
    if (!seen.empty()) gaps.push_back(cluster.triangles.first - seen.back().end());
    seen.push_back(cluster.triangles);
  }
  std::uint32_t bridged = 0;
  if (gaps.size() >= most) {
    std::ranges::nth_element(gaps, gaps.begin() + static_cast<std::ptrdiff_t>(most) - 1, std::greater());
    bridged = gaps[most - 1];
  }
  std::vector<Run> runs;
  for (const Run& run : seen) {
    if (runs.empty() || run.first - runs.back().end() > bridged) runs.push_back(run);
    runs.back().count = run.end() - runs.back().first;
  }
  return runs;
}

void MeshCuller::cullTriangles(const Surface& surface, const Cluster& cluster,
                               std::vector<std::uint32_t>& triangles) const {
  const auto margin = marginAt(nearestOf(cluster));
  SurvivorFlags survives{};
  if (depthInside(cluster) <= cluster.radius || !margin) {
    survives.fill(1);  // Clipping makes new corners.
  } else {
    const Projector project(rows_, raster_.size, cluster.centre);
    std::array<glm::vec2, kClusterVertices> screen;
    std::ranges::transform(std::span(surface.positions).subspan(cluster.vertices.first, cluster.vertices.count),
                           screen.begin(), project);
    Corners corners{};
    const std::uint32_t* index = &surface.indices[std::size_t{3} * cluster.triangles.first];
    for (std::uint32_t t = 0; t < cluster.triangles.count; ++t) {
      const auto take = [&](Corners::Values& x, Corners::Values& y) {
        const glm::vec2& corner = screen[*index++ - cluster.vertices.first];
        x[t] = corner.x;
        y[t] = corner.y;
      };
      take(corners.ax, corners.ay);
      take(corners.bx, corners.by);
      take(corners.cx, corners.cy);
    }
    survives = survivorsOf(corners, *margin, raster_);
  }
  appendSurvivors(survives, cluster.triangles, triangles);
}

void MeshCuller::cullTriangles(const Surface& surface, std::span<const std::uint32_t> offered,
                               std::vector<std::uint32_t>& kept) const {
  const Projector project(rows_, raster_.size, centre_);
  const glm::vec2 high = glm::vec2(raster_.size) + 1.5F;
  Corners corners;
  SurvivorFlags clipped{};
  const auto take = [&](std::size_t corner, Corners::Values& x, Corners::Values& y) {
    Corners::Values px{}, py{}, pz{};
    for (std::size_t t = 0; t < offered.size(); ++t) {
      const glm::vec3& position = surface.positions[surface.indices[std::size_t{3} * offered[t] + corner]];
      px[t] = position.x;
      py[t] = position.y;
      pz[t] = position.z;
    }
    for (std::size_t t = 0; t < kClusterTriangles; ++t) {
      const glm::vec2 at = project({px[t], py[t], pz[t]});
      x[t] = std::min(high.x, std::max(1.5F, at.x));
      y[t] = std::min(high.y, std::max(1.5F, at.y));
      clipped[t] |= static_cast<int>(x[t] != at.x) | static_cast<int>(y[t] != at.y);
    }
  };
  take(0, corners.ax, corners.ay);
  take(1, corners.bx, corners.by);
  take(2, corners.cx, corners.cy);
  SurvivorFlags survives = survivorsOf(corners, unclusteredMargin_.value_or(0), raster_);
  for (std::size_t t = 0; t < kClusterTriangles; ++t) survives[t] |= clipped[t];
  appendSurvivors(survives, {0, static_cast<std::uint32_t>(offered.size())}, kept);
}

std::size_t levelWithinAPixel(const ClusteredLods& lods, const MeshCuller& culler) {
  std::size_t level = lods.levels.size() - 1;
  while (level > 0 && !culler.isWithinAPixel(lods.levels[level], lods.levels[level].error)) --level;
  return level;
}

}  // namespace pinhole
