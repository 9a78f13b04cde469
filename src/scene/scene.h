#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geometry/sampler.h"
#include "geometry/surface.h"
#include "scene/motion_settings.h"

// The scene as one copyable value. field_table.cpp gives each member its key, label, range and help. The defaults here
// are those of file format 1 and must not change. Angles are in degrees.

namespace pinhole {

/// Empty means `auto`.
template <class T>
using Auto = std::optional<T>;

/// Tells an element of a list from all others while it is moved or changed. A copy is the same element. Ids are never
/// saved, and are no part of a value: they always compare equal.
struct ElementId {
  ElementId();

  std::uint64_t number;

  bool operator==(const ElementId& /*other*/) const { return true; }
};

enum class Projection { perspective, orthographic, oblique };
enum class CameraForm { lookAt, vrp, angles, steps, engine };

struct Camera {
  Auto<Vec3> eye;
  Auto<Vec3> at;
  Vec3 up{0, 1, 0};
  double fovy = 35;
  Auto<double> zNear;
  Auto<double> zFar;
  Auto<double> aspect;
  Projection projection = Projection::perspective;
  Auto<Vec4> box;
  Vec2 shift{0};
  double obliqueAngle = 45;
  double obliqueDepth = 0.5;
  Auto<double> plane;
  CameraForm form = CameraForm::lookAt;
  bool walk = false;
  Auto<Mat4> viewMatrix;
  Auto<Mat4> projectionMatrix;

  bool operator==(const Camera&) const = default;
};

struct Material {
  Auto<Vec3> ambient;
  Auto<Vec3> diffuse;
  Auto<Vec3> specular;
  Auto<double> shininess;
  Auto<double> opacity;
  std::string texture = "auto";
  bool textureAlpha = false;
  Auto<Vec3> emission;
  Auto<double> metallic;
  Auto<double> roughness;
  double reflectivity = 0;
  std::string specularMap = "auto";
  std::string normalMap = "auto";
  std::string heightMap = "none";
  Auto<double> bump;

  bool operator==(const Material&) const = default;
};

enum class StepKind { translate, rotate, scale, shear };

struct TransformStep {
  StepKind kind = StepKind::translate;
  Vec3 value{0};
  double angle = 0;
  ElementId id;

  bool operator==(const TransformStep&) const = default;
};

/// Named as the product is written: yxz is Ry·Rx·Rz.
enum class EulerOrder { yxz, xyz, xzy, yzx, zxy, zyx };
enum class UpAxis { y, z };

struct Object {
  std::string name;
  std::string model = "builtin:cube";
  int detail = 48;
  bool visible = true;
  int parent = -1;
  int order = 0;
  Vec3 position{0};
  Vec3 rotation{0};
  EulerOrder rotationOrder = EulerOrder::yxz;
  Vec3 scale{1};
  std::vector<TransformStep> steps;
  Vec3 spinAxis{0, 1, 0};
  double spin = 0;
  Vec3 slide{0};
  UpAxis upAxis = UpAxis::y;
  bool mendWinding = true;
  bool ownNormals = true;
  double crease = 40;
  Mapping mapping = Mapping::own;
  Material material;
  Auto<Mat4> matrix;
  std::vector<Keyframe> keyframes;
  std::string clip = "auto";
  std::vector<NodePose> pose;
  std::vector<MorphWeight> morphs;
  ElementId id;

  bool operator==(const Object&) const = default;
};

enum class LightType { point, directional, spot };
constexpr std::size_t kMaxLights = 4;

struct Light {
  LightType type = LightType::directional;
  Auto<Vec3> position;
  Vec3 color{0.85};
  double intensity = 1;
  Vec3 attenuation{1, 0, 0};
  Auto<Vec3> direction;
  double inner = 20;
  double outer = 30;
  ElementId id;

  bool operator==(const Light&) const = default;
};

enum class ShadingMode { wireframe, unlit, flat, gouraud, phong, pbr };
enum class NormalMatrix { inverseTranspose, naive };
enum class TangentMatrix { linear, inverseTranspose };
enum class SpecularModel { phong, blinn };
enum class Decoding { colors, nothing, afterFiltering, everything };
enum class MicrofacetTerm { all, distribution, visibility, fresnel };

struct Shading {
  ShadingMode mode = ShadingMode::phong;
  NormalMatrix normalMatrix = NormalMatrix::inverseTranspose;
  bool ambient = true;
  bool diffuse = true;
  bool specular = true;
  SpecularModel specularModel = SpecularModel::phong;
  bool srgb = false;
  Decoding decode = Decoding::colors;
  MicrofacetTerm term = MicrofacetTerm::all;
  TangentMatrix tangentMatrix = TangentMatrix::linear;
  bool flipBitangent = true;

  bool operator==(const Shading&) const = default;
};

enum class CullFace { automatic, none, back, front };
enum class FrontFace { ccw, cw };

struct Cull {
  CullFace face = CullFace::automatic;
  FrontFace front = FrontFace::ccw;
  bool fixMirror = true;
  bool frustum = true;

  bool operator==(const Cull&) const = default;
};

enum class DepthBits { fixed16, fixed24, float32 };

struct Depth {
  bool test = true;
  DepthBits bits = DepthBits::fixed24;

  bool operator==(const Depth&) const = default;
};

enum class Interpolation { perspective, affine };
enum class UvUnits { normalized, texels };

struct Texturing {
  Wrap wrap = Wrap::repeat;
  Filter filter = Filter::linear;
  Mipmap mipmap = Mipmap::linear;
  Interpolation interpolation = Interpolation::perspective;
  Vec2 repeat{1};
  UvUnits units = UvUnits::normalized;
  Auto<double> level;
  bool tintLevels = false;

  bool operator==(const Texturing&) const = default;
};

enum class RasterWalk { off, dda, scanline };
enum class Sampling { centre, multisample, supersample };

struct Raster {
  bool coarse = false;
  int rows = 18;
  RasterWalk walk = RasterWalk::off;
  Auto<int> step;
  Sampling sampling = Sampling::centre;

  bool operator==(const Raster&) const = default;
};

struct Ground {
  bool show = false;
  Auto<double> height;
  Auto<double> size;
  Vec3 color{0.52, 0.55, 0.6};

  bool operator==(const Ground&) const = default;
};

enum class ShadowMethod { planar, map };
enum class ShadowFilter { none, comparisons, depths };

struct Shadow {
  bool show = false;
  int light = 0;
  bool offset = true;
  bool mask = true;
  ShadowMethod method = ShadowMethod::planar;
  int resolution = 1024;
  Auto<double> bias;
  ShadowFilter filter = ShadowFilter::comparisons;
  int radius = 1;

  bool operator==(const Shadow&) const = default;
};

enum class Sky { none, studio, day, faces };

struct Environment {
  Sky sky = Sky::none;
  double intensity = 1;
  bool show = true;
  bool dropTranslation = true;
  Auto<double> size;

  bool operator==(const Environment&) const = default;
};

enum class Layout { camera, observer, split, four, texture, model };
/// The stops on the way from object to window space.
enum class Space { object, world, translated, camera, unflipped, clip, ndc, window };
enum class Stage { matrices, object, world, camera, clip, rasterizer, fragment, merger, compare };
enum class Picture { color, normals, depth, linearDepth, inverseW, overdraw, shadowMap };

struct ViewSettings {
  Layout layout = Layout::camera;
  Space space = Space::world;
  double morph = 0;
  Stage stage = Stage::matrices;
  int shader = -1;
  Picture picture = Picture::color;

  bool operator==(const ViewSettings&) const = default;
};

struct Observer {
  double yaw = 60;
  double pitch = 24;
  double zoom = 1;
  Vec2 pan{0};
  Auto<Vec4> focus;

  bool operator==(const Observer&) const = default;
};

enum class ShownNormals { off, vertex, face };
enum class RotationForm { off, euler, axisAngle, quaternion, matrix };
enum class ArrowSpace { world, camera, object };

struct Show {
  bool axes = true;
  bool grid = true;
  bool camera = true;
  bool frustum = true;
  bool imagePlane = true;
  bool lights = true;
  bool lightFrustum = true;
  bool skyCube = true;
  bool pinhole = false;
  bool rays = false;
  bool similarTriangles = false;
  bool vanishing = false;
  bool objectAxes = false;
  bool turning = false;
  bool names = false;
  ShownNormals normals = ShownNormals::off;
  bool edges = false;
  bool vertices = false;
  bool fates = false;
  bool clipping = false;
  bool footprint = false;
  Auto<int> clipPlanes;
  RotationForm rotation = RotationForm::off;
  Vec3 rotationPoint{1.2, 1.2, 0.4};
  std::string variable;
  Vec2 variableRange{0, 1};
  std::string arrow;
  ArrowSpace arrowSpace = ArrowSpace::world;

  bool operator==(const Show&) const = default;
};

enum class Handle { none, object, eye, at, up, zNear, zFar, light, vectorA, vectorB, vectorC, p0, p1, p2, p3 };
enum class Tool { move, rotate, scale };
enum class GizmoAxes { world, own };

struct Pick {
  int object = 0;
  int node = -1;
  int vertex = -1;
  int triangle = -1;
  int light = 0;
  Handle handle = Handle::none;
  Tool tool = Tool::move;
  GizmoAxes axes = GizmoAxes::world;

  bool operator==(const Pick&) const = default;
};

struct Probe {
  bool show = false;
  Vec2 at{0.5};

  bool operator==(const Probe&) const = default;
};

enum class Product { off, dot, cross, tensor };

struct Vectors {
  Product show = Product::off;
  Vec3 a{2, 0, 0};
  Vec3 b{1, 1.5, 0};
  Vec3 c{0.3, 0.4, 1.5};

  bool operator==(const Vectors&) const = default;
};

struct Slerp {
  bool show = false;
  Vec3 from{0};
  Vec3 to{80, 150, 100};
  double t = 0.5;
  bool shortest = true;

  bool operator==(const Slerp&) const = default;
};

enum class Upload { once, everyFrame };

struct Animation {
  bool playing = false;
  double time = 0;

  bool operator==(const Animation&) const = default;
};

struct Variant {
  std::string label;
  std::string set;

  bool operator==(const Variant&) const = default;
};

enum class CompareMode { off, side, wipe };
constexpr std::size_t kMaxVariants = 3;

struct Compare {
  CompareMode mode = CompareMode::off;
  Vec2 wipe{0.5, 0.75};
  std::vector<Variant> variants;

  bool operator==(const Compare&) const = default;
};

enum class Handedness { right, left };

enum class BlendOrder { sorted, asDrawn };

/// GL's, in the order of its specification.
enum class BlendFactor {
  zero,
  one,
  srcColor,
  oneMinusSrcColor,
  dstColor,
  oneMinusDstColor,
  srcAlpha,
  oneMinusSrcAlpha,
  dstAlpha,
  oneMinusDstAlpha,
  constantColor,
  oneMinusConstantColor,
  constantAlpha,
  oneMinusConstantAlpha,
  srcAlphaSaturate,
};

struct Blend {
  BlendOrder order = BlendOrder::sorted;
  BlendFactor source = BlendFactor::srcAlpha;
  BlendFactor destination = BlendFactor::oneMinusSrcAlpha;
  Vec4 constant{0};
  bool premultiply = false;
  bool depthWrite = false;

  bool operator==(const Blend&) const = default;
};

/// Edited shader text, by file name.
using ShaderEdits = std::map<std::string, std::string>;

/// What the scene gives an edited shader's uniforms and attributes, by their names.
struct ShaderInputs {
  std::map<std::string, Vec4> uniforms;
  std::map<std::string, std::string> samplers;
  std::map<std::string, std::string> bindings;

  bool operator==(const ShaderInputs&) const = default;
};

struct Scene {
  Camera camera;
  std::vector<Object> objects;
  std::vector<Light> lights{Light{}};
  Vec3 ambient{0.25};
  Vec3 background{0.2, 0.22, 0.27};
  Shading shading;
  Cull cull;
  Depth depth;
  Blend blend;
  bool antialias = true;
  Texturing texture;
  Raster raster;
  Ground ground;
  Shadow shadow;
  Environment environment;
  Handedness handedness = Handedness::right;
  bool negateZ = false;
  bool recenter = false;
  Upload upload = Upload::once;
  Animation animation;
  ViewSettings view;
  Observer observer;
  Show show;
  Pick pick;
  Probe probe;
  Vectors vectors;
  Slerp slerp;
  Keyframing keyframing;
  Skinning skinning;
  Picking picking;
  Arcball arcball;
  Bezier bezier;
  Compare compare;
  ShaderEdits shaders;
  ShaderInputs shaderInputs;

  bool operator==(const Scene&) const = default;
};

/// How far along the stops of `Space` the observer is: 1 is world space, 1.5 halfway to the next stop.
double morphOf(const ViewSettings& view);
void setMorph(ViewSettings& view, double morph);

/// Its name, or else its model's.
std::string titleOf(const Object& object);

/// The prefix of a source that names a built-in shape or image.
constexpr std::string_view kBuiltinPrefix = "builtin:";

/// Whether a model or texture source names a file, and not something built in or `auto` or `none`.
bool isFileSource(const std::string& source);

}  // namespace pinhole
