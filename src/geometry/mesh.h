#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "geometry/bounds.h"

// A triangle mesh with its lines and points, and measurements of it.

namespace pinhole {

constexpr std::uint32_t kNoIndex = 0xffffffff;

/// Which way a mesh's polygons face, judged with vertices at one place taken as one.
enum class Winding {
  outward,  ///< Closed, counter-clockwise from outside.
  inward,   ///< Closed, clockwise from outside.
  open,     ///< Has a boundary.
  mixed,    ///< Neighbours or separate shells disagree.
  doubled,  ///< Polygons have reversed twins, so each is seen from its front alone.
};

/// The joints that move a vertex, as indices into its skin's, and their weights, which sum to 1.
struct JointWeights {
  glm::vec<4, std::uint16_t> joints{0};
  glm::vec4 weights{1, 0, 0, 0};
};

/// A shape that a mesh can be blended towards: what is added to each position, and to its normal, at a weight of 1.
struct MorphTarget {
  std::string name;
  std::vector<glm::vec3> positions;  ///< Per position.
  std::vector<glm::vec3> normals;    ///< Optional, per position.
};

/// Geometry as its file states it, in file order. An array marked optional is empty where it would say nothing.
struct Mesh {
  std::vector<glm::vec3> positions;  ///< The file's coordinates less `origin`.
  std::vector<glm::vec4> colors;     ///< Optional, per position. Alpha 0 marks a vertex that was given no colour.
  std::vector<glm::vec3> normals;    ///< Optional: the pool that `normalIndices` points into.
  std::vector<glm::vec2> uvs;        ///< Optional: the pool that `uvIndices` points into.

  /// Optional, per position: the file's direction of rising u, and in w the sign of B = w·N × T. Zero where unstated.
  std::vector<glm::vec4> tangents;
  std::vector<JointWeights> jointWeights;  ///< Optional, per position.
  std::vector<MorphTarget> morphTargets;

  std::vector<std::uint32_t> corners;        ///< Three position indices per triangle, wound as in the file.
  std::vector<std::uint32_t> cornerNormals;  ///< Optional, per corner: an index into `normals`, or kNoIndex.
  std::vector<std::uint32_t> cornerUvs;      ///< Optional, per corner: an index into `uvs`, or kNoIndex.

  std::vector<std::uint32_t> polygons;   ///< Optional, per triangle: its polygon in the file, ascending from 0.
  std::vector<std::uint8_t> edges;       ///< Optional, per triangle: bit i says that corner i to i+1 is a polygon edge.
  std::vector<std::uint32_t> smoothing;  ///< Optional, per triangle: its smoothing group; 0 is off, kNoIndex unstated.
  std::vector<std::uint32_t> materials;  ///< Optional, per triangle: an index into the model's materials; else 0.

  std::vector<std::uint32_t> lines;           ///< Two position indices per segment.
  std::vector<std::uint32_t> points;          ///< One position index per point.
  std::vector<std::uint32_t> lineMaterials;   ///< Optional, per segment: its material; else 0.
  std::vector<std::uint32_t> pointMaterials;  ///< Optional, per point: its material; else 0.

  Vec3 origin{0};                     ///< Not zero only where float could not hold the file's coordinates.
  Bounds bounds;                      ///< Around the positions that a triangle, line or point uses.
  std::vector<std::uint32_t> welded;  ///< Optional, per position: the first position at the same place.
  Winding winding = Winding::open;
  bool closed = false;  ///< No edge is a boundary.

  std::size_t triangleCount() const { return corners.size() / 3; }
  std::size_t polygonCount() const { return corners.empty() ? 0 : polygonOf(triangleCount() - 1) + 1; }
  /// Each corner's index into `normals` and `uvs`: its position's index, unless the file gives another.
  const std::vector<std::uint32_t>& normalIndices() const { return cornerNormals.empty() ? corners : cornerNormals; }
  const std::vector<std::uint32_t>& uvIndices() const { return cornerUvs.empty() ? corners : cornerUvs; }
  Vec3 positionAt(std::size_t corner) const { return positions[corners[corner]]; }
  std::uint32_t polygonOf(std::size_t triangle) const {
    return polygons.empty() ? static_cast<std::uint32_t>(triangle) : polygons[triangle];
  }
  std::uint32_t placeOf(std::uint32_t position) const { return welded.empty() ? position : welded[position]; }
  std::uint8_t edgesOf(std::size_t triangle) const { return edges.empty() ? 7 : edges[triangle]; }
  std::uint32_t materialOf(std::size_t triangle) const { return materials.empty() ? 0 : materials[triangle]; }
};

/// The polygon that a triangle belongs to, as flat shading sees it.
struct Facet {
  glm::vec3 centroid;  ///< The centre of the polygon's area.
  glm::vec3 normal;    ///< Unit, by the right-hand rule from the file's winding; (0,0,1) if it has no area.
  std::size_t firstTriangle;
  std::size_t triangleCount;
};

/// Takes time in proportion to the polygon's size: step by `triangleCount` to visit every facet.
Facet facetOf(const Mesh& mesh, std::size_t triangle);

/// The triangle's normal by the right-hand rule, as long as twice its area. Exactly zero if it has no area.
inline Vec3 areaVectorOf(const Mesh& mesh, std::size_t triangle) {
  const Vec3 a = mesh.positionAt(3 * triangle);
  return robustCross(mesh.positionAt(3 * triangle + 1) - a, mesh.positionAt(3 * triangle + 2) - a);
}

}  // namespace pinhole
