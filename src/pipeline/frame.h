#pragma once

#include "pipeline/assets.h"
#include "pipeline/camera.h"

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

  bool blended() const { return opacity < 1 || (texture && texture->transparency == Transparency::blended); }
  bool cutout() const { return texture && texture->transparency == Transparency::cutout; }
};

constexpr int kGroundObject = -1;

/// An object, placed and ready to draw.
struct Instance {
  int object = kGroundObject;
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Surface> surface;
  std::vector<ResolvedMaterial> materials;  ///< One for each of the model's materials.
  Mat4 worldFromObject{1};
  Mat4 worldFromParent{1};  ///< From the frame in which its position and rotation are stated.
  Mat3 normalMatrix{1};     ///< The one the shader gets: L⁻ᵀ, or L when the scene asks for the mistake.
  Bounds bounds;            ///< In world space.
  CullFace cull = CullFace::back;
  bool frontIsCw = false;
  bool windingFlipped = false;  ///< Its file is wound inward, and its triangles are drawn the other way round.
  bool twoSided = false;        ///< Not culled, and lit on both sides.
  bool skipped = false;         ///< Wholly outside the frustum, and not sent to the GPU.

  const Mesh& mesh() const { return model->meshes.front(); }
  /// A triangle's vertices in the order in which they are drawn, as indices into `surface`.
  std::array<std::uint32_t, 3> verticesOf(std::size_t triangle) const;
  /// The same as indices into the mesh's positions.
  std::array<std::uint32_t, 3> positionsOf(std::size_t triangle) const;
  /// The triangle's polygon, with the normal of the winding that is drawn.
  Facet facet(std::size_t triangle) const;
  /// Bit i says that the edge facing drawn vertex i is an edge of the file's polygon.
  unsigned oppositeEdges(std::size_t triangle) const;
  bool culls(bool counterClockwise) const;
};

struct PlacedLight {
  Vec4 position;  ///< With w = 0, the unit direction to it.
  Vec3 color;
};

/// How much of the ground's colour a shadow leaves.
constexpr double kShadowKeeps = 0.58;

struct PlanarShadow {
  Vec4 light;
  Mat4 matrix;
};

struct PixelTrace;
enum class TriangleFate : std::uint8_t;

/// A scene worked out for one view: all that the GPU is told, and all that the panels explain.
struct Frame {
  Scene scene;
  ResolvedCamera camera;
  glm::ivec2 size{1};               ///< Of the view.
  Rect viewport;                    ///< The letterboxed picture within it.
  glm::ivec2 resolution{1};         ///< The picture's own pixels: the viewport's size, or the coarse grid's.
  std::vector<Instance> instances;  ///< In draw order, the ground first.
  std::vector<PlacedLight> lights;
  Vec3 ambient{0};
  Bounds bounds;  ///< Around the objects, without the ground.
  double groundHeight = 0;
  std::optional<PlanarShadow> shadow;
  bool antialias = false;
  bool editedShaders = false;
  std::vector<std::string> notices;

  // Worked out on first use, by probeOf() and fatesOf().
  mutable std::shared_ptr<const PixelTrace> probe;
  mutable std::vector<std::vector<TriangleFate>> fates;

  const Instance* instanceOf(int object) const;
  const Instance* picked() const { return instanceOf(scene.pick.object); }
  /// The picked object, if the picked vertex or triangle is one of its own.
  const Instance* withPickedVertex() const;
  const Instance* withPickedTriangle() const;

  Mat4 clipFromObject(const Instance& instance) const { return camera.clipFromWorld() * instance.worldFromObject; }
  /// To the picture's own pixels.
  Mat4 windowFromNdc() const { return viewportMatrix({0, 0, resolution.x, resolution.y}); }
  glm::ivec2 probedPixel() const;

  /// Indices into `instances` for the pass that draws blended materials: farthest first.
  std::vector<std::size_t> blendOrder() const;
};

/// Throws BadValue, naming the key, for a scene that cannot be drawn. A model that `assets` lacks is left out.
Frame resolve(const Scene& scene, Assets& assets, glm::ivec2 size, bool editedShaders = false);

/// Gives an `auto` EYE and AT the values that fit the objects at the given aspect.
void pinCamera(Scene& scene, Assets& assets, double aspect);

/// Moves EYE and AT so that all objects show, keeping the view direction.
void fitCamera(Scene& scene, Assets& assets, double aspect);

/// What `object` asks of its model's surface in that scene.
SurfaceOptions surfaceOptionsOf(const Scene& scene, const Object& object, const Model& model);

/// Slerp's t, with the clock swinging it between 0 and 1.
double slerpTime(const Scene& scene);

/// The rotation at `t`, by slerp or by interpolated Euler angles.
Mat3 interpolatedRotation(const Scene& scene, double t, bool bySlerp);

}  // namespace pinhole
