#pragma once

#include <set>

#include "pipeline/camera.h"
#include "pipeline/instance.h"

// What is drawn, in which order and with which settings. The GPU and the probe both walk this list.

namespace pinhole {

enum class DepthTest { off, less, lessOrEqual, greater };

/// A pixel becomes the fragment's colour times `source`, plus its own times `destination`.
struct Blending {
  BlendFactor source = BlendFactor::one;
  BlendFactor destination = BlendFactor::zero;
  glm::vec4 constant{0};

  static const Blending off, over, add;

  bool operator==(const Blending&) const = default;
};

inline constexpr Blending Blending::off{};
inline constexpr Blending Blending::over{BlendFactor::srcAlpha, BlendFactor::oneMinusSrcAlpha};
inline constexpr Blending Blending::add{BlendFactor::one, BlendFactor::one};

/// The rasterizer's and the output merger's settings.
struct DrawState {
  CullFace cull = CullFace::none;
  bool frontIsCw = false;
  DepthTest depthTest = DepthTest::off;
  bool depthWrite = true;
  bool polygonOffset = false;  ///< Pulls it forward, for what lies on another surface.
  bool oncePerPixel = false;   ///< The stencil lets only the pass's first fragment through on each pixel.
  Blending blending = Blending::off;

  bool operator==(const DrawState&) const = default;
};

/// One draw call: the triangles, lines or points of an instance that have one material.
struct Draw {
  std::size_t instance = 0;  ///< An index into the list's.
  Primitive primitive = Primitive::triangle;
  std::uint32_t materialIndex = kNoIndex;  ///< Or kNoIndex, for all of that primitive.
  ResolvedMaterial material;               ///< As the shader gets it.
  ShadingMode shading = ShadingMode::unlit;
  double alphaCutoff = 0;      ///< A fragment is discarded where its texel's alpha is less.
  bool premultiplied = false;  ///< The shader multiplies the colour by its alpha.
  DrawState state;
  /// Each triangle has vertices of its own, which carry its polygon's normal and centroid and their barycentrics.
  bool unsharedVertices = false;
  bool anyOrder = false;  ///< It is blended, but the order of its triangles does not show.
  bool skipped = false;   ///< All of it would be clipped, so it is not sent to the GPU.

  bool operator==(const Draw&) const = default;
};

enum class PassKind {
  asListed,     ///< Fragments are merged in the order of the draws and their primitives.
  backToFront,  ///< Each pixel's fragments are merged farthest first.
  shadow,       ///< The draws are flattened onto the ground, and darken it by their opacity.
};

struct Pass {
  PassKind kind = PassKind::asListed;
  std::vector<Draw> draws;

  bool operator==(const Pass&) const = default;
};

struct PlacedLight {
  Vec4 position;  ///< With w = 0, the unit direction to it.
  Vec3 color;
  Vec3 attenuation{1, 0, 0};
  Vec3 direction{0};  ///< A spotlight's, as a unit vector; else zero.
  Vec2 cone{0};       ///< A spotlight's inner and outer angle.

  bool isSpot() const { return direction != Vec3(0); }

  bool operator==(const PlacedLight&) const = default;
};

/// How much of the ground's colour the shadow of an opaque surface leaves.
constexpr double kShadowKeeps = 0.58;

struct PlanarShadow {
  Vec4 light;
  Mat4 matrix;

  bool operator==(const PlanarShadow&) const = default;
};

/// The depths that a light sees, which are drawn before the passes that read them.
struct ShadowMap {
  std::size_t light = 0;
  Mat4 lightFromWorld{1};
  Mat4 clipFromLight{1};
  Vec2 planes{0};  ///< Near and far.
  int resolution = 1;
  double texelSize = 0;  ///< In the world, where the light's w is 1.
  Auto<double> bias;
  ShadowFilter filter = ShadowFilter::none;
  int radius = 0;  ///< The filter's.
  std::vector<Draw> casters;

  Mat4 clipFromWorld() const { return clipFromLight * lightFromWorld; }

  bool operator==(const ShadowMap&) const = default;
};

/// All that the camera's picture depends on: equal lists draw equal pictures.
struct DrawList {
  std::vector<Pass> passes;
  std::vector<Instance> instances;  ///< By `objects.N.order`, after the ground.
  ResolvedCamera camera;
  std::vector<PlacedLight> lights;
  Vec3 ambient{0};
  std::optional<PlanarShadow> shadow;
  std::optional<ShadowMap> shadowMap;
  Environment environment;  ///< With its size worked out, where there is a sky.
  Shading shading;
  Texturing texturing;
  ShaderEdits shaders;
  bool editedShaders = false;
  // Set only with edited shaders:
  ShaderInputs shaderInputs;
  std::map<std::string, std::shared_ptr<const Texture>> samplers;
  double time = 0;

  std::string variable;  ///< A shader's, to draw in place of the colour.
  Vec2 variableRange{0, 1};
  Upload upload = Upload::once;

  glm::ivec2 resolution{1};  ///< The pixels that are drawn: the viewport's, or the coarse grid's.
  /// Where mipmap levels are tinted beside the probe: the rows of its picture, whose levels are then read. Else 0.
  int probedRows = 0;
  Vec3 background{0};
  bool depthTest = true;
  DepthBits depthBits = DepthBits::fixed24;
  bool antialias = false;
  Sampling sampling = Sampling::centre;  ///< Of big or probed pixels, which keep it at any quality.
  /// The instances whose triangles are too fine to see, where one frame of a motion has smooth surfaces in their place.
  std::set<std::size_t> standIns;
  Picture picture = Picture::color;
  bool showsEdges = false;
  bool showsVertices = false;

  Mat4 clipFromObject(const Instance& instance) const { return camera.clipFromWorld() * instance.worldFromObject; }

  bool operator==(const DrawList&) const = default;
};

/// The draws of one instance with the scene's shading and state, opaque and translucent alike.
std::vector<Draw> drawsOf(const DrawList& list, std::size_t instance, const Scene& scene);

/// The draws of the list's planar shadow.
Pass shadowPassOf(const DrawList& list, const Shadow& settings, DepthTest depthTest);

/// The ground, its shadow, what is opaque, and what is translucent. The list has all else already.
std::vector<Pass> cameraPassesOf(const DrawList& list, const Scene& scene);

/// Half the width of a wireframe's lines, and the side of a mesh's points, in the pixels of a picture of that size.
double wireHalfWidth(glm::ivec2 size);
double pointSizeOf(const Mesh& mesh, glm::ivec2 size);

}  // namespace pinhole
