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

  bool operator==(const SurfaceOptions&) const = default;
};

/// A mesh as the vertex shader is fed it: one index names a position, a normal and a texture coordinate together.
/// Vertex i is the mesh's position i; vertices split at creases and seams follow. So the mesh's `lines` and `points`
/// index it too.
struct Surface {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;  ///< Unit. Zero for a vertex that no triangle uses.
  std::vector<glm::vec2> uvs;      ///< Optional.
  /// Optional. A vertex that was given no colour has kPlainGrey, or white where its triangle has a file material.
  std::vector<glm::vec3> colors;
  std::vector<std::uint32_t> indices;  ///< Three per triangle, in the mesh's triangle order.
};

struct Model;

Surface makeSurface(const Model& model, const SurfaceOptions& options);

}  // namespace pinhole
