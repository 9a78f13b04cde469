#pragma once

#include <span>

#include "speed/clustered_lods.h"

// Culling of clusters and of single triangles, on the CPU.

namespace pinhole {

/// Predicts the rasterizer for one draw, to find what cannot touch a pixel. It is conservative: whatever the GPU's
/// rounding could make visible is kept.
class MeshCuller {
 public:
  /// Where coverage is tested: at the pixels' centres, at the four standard places in each, or at places not known.
  enum class Samples { centres, standard, unknown };

  struct Raster {
    glm::ivec2 size{1};
    int keptWinding = 0;  ///< 1 if culling leaves only counter-clockwise triangles, −1 if only clockwise ones, else 0.
    Samples samples = Samples::centres;
    double snap = 1.0 / 16;      ///< The grid to which corners are rounded, in pixels.
    Vec4 scissor{-1, -1, 1, 1};  ///< What a scissor leaves: left, bottom, right and top in NDC.
  };

  /// The GPU multiplies by the three matrices in turn. They may be any projective ones.
  MeshCuller(const Mat4& projection, const Mat4& view, const Mat4& world, const Bounds& bounds, const Raster& raster);

  /// Whether a length in object space spans at most a pixel, everywhere on the level.
  bool isWithinAPixel(const Level& level, double length) const;

  /// False for a cluster that is wholly outside the frustum, or whose triangles all face away.
  bool mayShow(const Cluster& cluster) const;

  /// The clusters that may show, nearest first, so that the depth test spares the shading of what they hide.
  std::vector<const Cluster*> nearestFirst(std::span<const Cluster> clusters) const;

  /// The triangles of the clusters that may show, in at most `most` runs; hidden clusters fill the smallest gaps.
  std::vector<Run> runsOf(std::span<const Cluster> clusters, std::size_t most) const;

  /// Appends the cluster's triangles, but for those that are culled or fall between the samples.
  void cullTriangles(const Surface& surface, const Cluster& cluster, std::vector<std::uint32_t>& triangles) const;

  /// Whether triangles can be culled without clusters: the whole mesh lies between the near and the far plane.
  bool cullsUnclustered() const { return unclusteredMargin_.has_value(); }
  /// Culls any triangles, up to kClusterTriangles of them, and appends the positions in `offered` of those that remain.
  void cullTriangles(const Surface& surface, std::span<const std::uint32_t> offered,
                     std::vector<std::uint32_t>& kept) const;

 private:
  /// The most pixels by which a corner may be off where w is at least `nearest`; none if that is too many to tell by.
  std::optional<float> marginAt(double nearest) const;
  /// The least w within `reach` of the cluster.
  double nearestOf(const Cluster& cluster, double reach = 0) const;
  /// How far the cluster's centre is inside the plane that it is least inside of.
  double depthInside(const Cluster& cluster) const;

  Raster raster_;
  glm::vec3 centre_;
  double radius_;
  Mat4 rows_;                     ///< Of the matrix from object space to clip space.
  std::array<Vec4, 6> planes_{};  ///< Of the frustum: unit normals, pointing in, widened by the rounding.
  Vec4 eye_{0};                   ///< A triangle is counter-clockwise if its plane gives this a positive value.
  Vec4 rounding_{0};              ///< The most by which floats can miss a clip coordinate.
  double steepest_ = 0;           ///< The most pixels that a step of 1 within the bounds can span where w is 1.
  std::optional<float> unclusteredMargin_;
};

/// The coarsest level that strays by no more than a pixel.
std::size_t levelWithinAPixel(const ClusteredLods& lods, const MeshCuller& culler);

}  // namespace pinhole
