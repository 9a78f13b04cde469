#pragma once

#include "pipeline/resolved_material.h"
#include "scene/scene.h"

// One mesh of an object, placed in the world and given its materials.

namespace pinhole {

/// One resolved material for each of a model's. The instances of an object share them.
class MaterialList {
 public:
  using Materials = std::vector<ResolvedMaterial>;

  MaterialList() = default;
  explicit MaterialList(Materials all) : all_(std::make_shared<const Materials>(std::move(all))) {}

  bool empty() const { return !all_; }
  std::size_t size() const { return all_ ? all_->size() : 0; }
  const ResolvedMaterial* begin() const { return all_ ? all_->data() : nullptr; }
  const ResolvedMaterial* end() const { return begin() + size(); }
  const ResolvedMaterial& front() const { return all_->front(); }
  const ResolvedMaterial& operator[](std::size_t index) const { return (*all_)[index]; }

  /// A draw has its own copy of its material, so the list is no part of what a picture depends on.
  bool operator==(const MaterialList& /*other*/) const { return true; }

 private:
  std::shared_ptr<const Materials> all_;
};

struct Pose;

/// A pose (see pose.h) or none, which compares by value.
class SharedPose {
 public:
  SharedPose() = default;
  explicit SharedPose(std::shared_ptr<const Pose> pose) : pose_(std::move(pose)) {}

  explicit operator bool() const { return pose_ != nullptr; }
  const Pose& operator*() const { return *pose_; }
  const Pose* operator->() const { return pose_.get(); }
  bool operator==(const SharedPose& other) const;

 private:
  std::shared_ptr<const Pose> pose_;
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

/// A vertex in object space.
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
  MaterialList materials;
  SharedPose pose;  ///< Set where it has a skin or morph targets.
  /// Acts on the mesh's positions, which are the file's coordinates less `origin`.
  Mat4 worldFromObject{1};
  Vec3 origin{0};           ///< The mesh's own, or zero where the scene recentres it.
  Mat4 worldFromParent{1};  ///< From the frame in which the object's position and rotation are stated.
  Mat4 worldFromModel{1};   ///< The object's own world matrix, which all its instances share.
  Mat4 modelFromNode{1};    ///< The identity under a skin, whose joints place it.
  Mat3 normalMatrix{1};     ///< The one the shader gets: L⁻ᵀ, or L when the scene asks for the mistake.
  Bounds objectBounds;      ///< Around its vertices as posed, in object space.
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
  /// That of its first triangle, which stands for the mesh where one material must.
  std::uint32_t firstMaterial() const { return mesh().corners.empty() ? 0 : mesh().materialOf(0); }
  /// The textbook's world matrix, which acts on the coordinates that the file states.
  Mat4 worldFromFile() const;
  /// The frame that the object turns about, and that its axes and its gizmo show.
  Mat4 ownFrame() const;

  /// A vertex of `surface` as the GPU is fed it. The first ones are the mesh's positions, in order.
  PosedVertex unposed(std::uint32_t vertex) const { return {surface->positions[vertex], surface->normals[vertex]}; }
  /// The same once its morph targets and its skin have moved it: what `worldFromObject` acts on.
  PosedVertex posed(std::uint32_t vertex) const { return pose ? applyPose(vertex) : unposed(vertex); }
  /// Its position alone, which spares blending the normal's matrices.
  Vec3 placeOf(std::uint32_t vertex) const {
    return pose ? posedPosition(surface->positionOf(vertex)) : Vec3(surface->positions[vertex]);
  }
  /// The same for one of the mesh's positions. It needs no surface.
  Vec3 posedPosition(std::uint32_t position) const;

  /// A primitive's vertices in the order in which they are drawn, as indices into `surface`. A line or a point repeats
  /// its last.
  std::array<std::uint32_t, 3> verticesOf(std::size_t element, Primitive primitive = Primitive::triangle) const;
  /// The same as indices into the mesh's positions.
  std::array<std::uint32_t, 3> positionsOf(std::size_t element, Primitive primitive = Primitive::triangle) const;
  /// The triangle's polygon as posed, with the normal of the winding that is drawn.
  Facet facet(std::size_t triangle) const;
  /// Bit i says that the edge facing drawn vertex i is an edge of the file's polygon.
  unsigned oppositeEdges(std::size_t triangle) const;
  bool culls(bool counterClockwise) const;

  bool operator==(const Instance&) const = default;

 private:
  PosedVertex applyPose(std::uint32_t vertex) const;
};

}  // namespace pinhole
