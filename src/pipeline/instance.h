#pragma once

#include "geometry/model.h"
#include "scene/scene.h"

// One mesh of an object, placed in the world and given its materials.

namespace pinhole {

/// A material with every `auto` worked out.
struct ResolvedMaterial {
  Vec3 ambient{0};
  Vec3 diffuse{0};
  Vec3 specular{0};
  double shininess = 1;
  double opacity = 1;
  std::shared_ptr<const Texture> texture;
  Vec2 uvScale{1};
  Vec2 uvOffset{0};

  bool hasAlphaMap() const { return texture && texture->transparency == Transparency::blended; }
  bool cutout() const { return texture && texture->transparency == Transparency::cutout; }
  bool translucent() const { return opacity < 1 || hasAlphaMap(); }

  bool operator==(const ResolvedMaterial&) const = default;
};

enum class Primitive { triangle, line, point };

inline constexpr std::array kPrimitives{Primitive::triangle, Primitive::line, Primitive::point};

/// How many vertices one has.
constexpr int cornerCountOf(Primitive primitive) {
  return 3 - static_cast<int>(primitive);
}

std::string_view nameOf(Primitive primitive);

std::size_t countOf(const Mesh& mesh, Primitive primitive);
/// The material of each of the mesh's triangles, lines or points; empty if all have material 0.
const std::vector<std::uint32_t>& materialsOf(const Mesh& mesh, Primitive primitive);

/// A vertex as the vertex shader is fed it.
struct PosedVertex {
  Vec3 position;
  Vec3 normal;
};

constexpr int kGroundObject = -1;

/// One node of an object's model that has a mesh.
struct Instance {
  int object = kGroundObject;
  std::size_t node = 0;
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Surface> surface;
  std::vector<ResolvedMaterial> materials;  ///< One for each of the model's materials.
  /// Acts on the mesh's positions, which are the file's coordinates less `origin`.
  Mat4 worldFromObject{1};
  Vec3 origin{0};           ///< The mesh's own, or zero where the scene recentres it.
  Mat4 worldFromParent{1};  ///< From the frame in which the object's position and rotation are stated.
  Mat3 normalMatrix{1};     ///< The one the shader gets: L⁻ᵀ, or L when the scene asks for the mistake.
  Bounds bounds;            ///< In world space.
  /// The world point that its shaders take for the origin, so that their floats stay small. Zero unless it is far out.
  Vec3 shaderOrigin{0};
  CullFace cull = CullFace::back;
  bool frontIsCw = false;
  bool windingFlipped = false;  ///< Its file is wound inward, and its triangles are drawn the other way round.
  bool twoSided = false;        ///< Not culled, and lit on both sides.
  bool skipped = false;         ///< Wholly outside the frustum, and not sent to the GPU.

  std::uint32_t meshIndex() const { return model->nodes[node].mesh.value_or(0); }
  const Mesh& mesh() const { return model->meshes[meshIndex()]; }
  /// The textbook's world matrix, which acts on the coordinates that the file states.
  Mat4 worldFromFile() const;

  /// A vertex of `surface` in object space. The first ones are the mesh's positions, in order.
  PosedVertex posed(std::uint32_t vertex) const { return {surface->positions[vertex], surface->normals[vertex]}; }

  /// A primitive's vertices in the order in which they are drawn, as indices into `surface`. A line or a point repeats
  /// its last.
  std::array<std::uint32_t, 3> verticesOf(std::size_t element, Primitive primitive = Primitive::triangle) const;
  /// The same as indices into the mesh's positions.
  std::array<std::uint32_t, 3> positionsOf(std::size_t element, Primitive primitive = Primitive::triangle) const;
  /// The triangle's polygon, with the normal of the winding that is drawn.
  Facet facet(std::size_t triangle) const;
  /// Bit i says that the edge facing drawn vertex i is an edge of the file's polygon.
  unsigned oppositeEdges(std::size_t triangle) const;
  bool culls(bool counterClockwise) const;

  bool operator==(const Instance&) const = default;
};

}  // namespace pinhole
