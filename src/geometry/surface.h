#pragma once

#include "geometry/mesh.h"

// Vertex and index arrays, made from a mesh for drawing.

namespace pinhole {

/// Where texture coordinates come from. `own` is the mesh's, or none.
enum class Mapping { own, planar, box, cylindrical };

struct SurfaceOptions {
  std::uint32_t mesh = 0;       ///< Which of the model's.
  double creaseAngle = 40;      ///< Degrees. Polygons that meet more sharply do not share a normal.
  bool ownNormals = true;       ///< The file's normals, then its smoothing groups, come before the crease angle.
  bool windingFlipped = false;  ///< Corners 1 and 2 of each triangle change places, and normals follow the new winding.
  Mapping mapping = Mapping::own;
  bool tangents = false;  ///< For a normal map.

  bool operator==(const SurfaceOptions&) const = default;
};

/// A mesh as the vertex shader is fed it: one index names a position, a normal and a texture coordinate together.
/// Vertex i is the mesh's position i; vertices split at creases and seams follow. So the mesh's `lines` and `points`
/// index it too.
struct Surface {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;   ///< Unit. Zero for a vertex that no triangle uses.
  std::vector<glm::vec2> uvs;       ///< Optional.
  std::vector<glm::vec4> tangents;  ///< Optional: the direction of rising u, and in w the sign of B = w·N × T.
  /// Optional. A vertex that was given no colour has kPlainGrey, or white where its triangle has a file material.
  std::vector<glm::vec3> colors;
  std::vector<std::uint32_t> indices;    ///< Three per triangle, in the mesh's triangle order.
  std::vector<std::uint32_t> splitFrom;  ///< For each vertex after the mesh's positions: the position that it copies.
  /// The materials that the triangles, the lines and the points have, each ascending.
  std::array<std::vector<std::uint32_t>, 3> materialsInUse;

  /// The vertex's index into the mesh's positions, and so into its tangents, joint weights and morph targets.
  std::uint32_t positionOf(std::size_t vertex) const {
    const std::size_t unsplit = positions.size() - splitFrom.size();
    return vertex < unsplit ? static_cast<std::uint32_t>(vertex) : splitFrom[vertex - unsplit];
  }
};

struct Model;

Surface makeSurface(const Model& model, const SurfaceOptions& options);

}  // namespace pinhole
