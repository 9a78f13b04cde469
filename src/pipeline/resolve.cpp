#include <algorithm>

#include <fmt/format.h>

#include "geometry/srgb.h"
#include "pipeline/arcball.h"
#include "pipeline/clipping.h"
#include "pipeline/clips.h"
#include "pipeline/frame.h"
#include "pipeline/lights.h"
#include "pipeline/picking.h"
#include "pipeline/sky.h"
#include "pipeline/studio.h"
#include "pipeline/techniques.h"
#include "pipeline/trace.h"
#include "scene/camera_forms.h"

namespace pinhole {

namespace {

constexpr int kWindowRows = 720;
constexpr int kGroundDetail = 256;
/// A point this many view heights from the origin is rounded by floats to about a hundredth of a pixel.
constexpr double kFarFromOrigin = 256;

/// Sets the viewport, the pixels that are drawn, and the pixels that window coordinates count.
void sizePicture(Frame& frame, double aspect, bool windowIsViewport) {
  const glm::ivec2 size = frame.size;
  const Vec2 wanted = glm::round(Vec2(size.y * aspect, size.x / aspect));
  const glm::ivec2 picture = glm::clamp(glm::ivec2(wanted), glm::ivec2(1), size);
  frame.viewport = {(size.x - picture.x) / 2, (size.y - picture.y) / 2, picture.x, picture.y};
  const auto withRows = [&](int rows, double mostColumns) {
    return glm::ivec2(std::clamp(std::round(rows * aspect), 1.0, mostColumns), rows);
  };
  const Raster& raster = frame.scene.raster;
  frame.resolution = raster.coarse ? withRows(raster.rows, 2048) : picture;
  frame.windowSize = raster.coarse || windowIsViewport ? frame.resolution : withRows(kWindowRows, 4096);
  if (frame.scene.texture.tintLevels && frame.scene.probe.show) frame.probedRows = frame.windowSize.y;
}

/// Tells of an object that its world matrix flattens or mirrors.
void noteDeterminant(Frame& frame, const Instance& instance) {
  const Scene& scene = frame.scene;
  const Mat3 linear(instance.worldFromModel);
  const Object& object = scene.objects[instance.object];
  if (object.matrix) return;  // Its diagnosis tells.
  std::string notice;
  if (isSingular(linear)) {
    notice = fmt::format("objects.{}.scale: det L = 0, so {} is flattened and L has no inverse", instance.object,
                         titleOf(object));
  } else if ((glm::determinant(linear) < 0) != scene.negateZ) {
    notice = fmt::format("objects.{}.scale: det L < 0, so {} is mirrored and its winding flips{}", instance.object,
                         titleOf(object), scene.cull.fixMirror ? " (corrected)" : "");
  }
  if (!notice.empty() && (frame.notices.empty() || frame.notices.back() != notice)) frame.notices.push_back(notice);
}

/// Tells of a clip or a node that the object names and its model lacks.
void noteMissingParts(Frame& frame, const Instance& instance) {
  const Object& object = frame.scene.objects[instance.object];
  const Model& model = *instance.model;
  if (object.clip != "auto" && object.clip != "none" && clipOf(object, model) == nullptr) {
    frame.notices.push_back(
        fmt::format("objects.{}.clip: {} has no clip \"{}\"", instance.object, titleOf(object), object.clip));
  }
  for (std::size_t i = 0; i < object.pose.size(); ++i) {
    if (object.pose[i].node < std::ssize(model.nodes)) continue;
    frame.notices.push_back(fmt::format("objects.{}.pose.{}.node: {} has no node {}", instance.object, i,
                                        titleOf(object), object.pose[i].node));
  }
}

void addObjects(Frame& frame, Assets& assets) {
  const Scene& scene = frame.scene;
  frame.instances = placeObjects(scene, assets, scene.animation.time);
  const auto orderOf = [&](const Instance& instance) { return scene.objects[instance.object].order; };
  if (!std::ranges::is_sorted(frame.instances, {}, orderOf)) std::ranges::stable_sort(frame.instances, {}, orderOf);
  std::map<std::pair<int, bool>, MaterialList> known;  // By object, and by whether the mesh has vertex colours.
  for (Instance& instance : frame.instances) {
    MaterialList& materials = known[{instance.object, instance.mesh().colors.empty()}];
    instance.materials = materials;
    resolveMaterials(instance, scene, scene.objects[instance.object], assets);
    materials = instance.materials;
  }
  for (const auto& parts : groupedByObject(frame.instances)) {
    noteDeterminant(frame, parts.front());
    noteMissingParts(frame, parts.front());
  }
  frame.bounds = boundsOf(frame.instances);
}

/// The objects as the ground is laid under them. A clip or keyframes leave it where it is at their start.
std::optional<std::vector<Instance>> instancesAtStart(const Frame& frame, Assets& assets) {
  const Scene& scene = frame.scene;
  const auto animated = [&](const Instance& instance) {
    const Object& object = scene.objects[instance.object];
    return !object.keyframes.empty() || !instance.model->clips.empty();
  };
  const bool shown = scene.ground.show || scene.shadow.show || (scene.show.grid && scene.view.layout != Layout::camera);
  if (scene.animation.time == 0 || !shown || std::ranges::none_of(frame.instances, animated)) return std::nullopt;
  std::vector<Instance> instances = placeObjects(scene, assets, 0);
  for (Instance& instance : instances) {
    const Object& object = scene.objects[instance.object];
    instance.surface =
        assets.surface(instance.model, surfaceOptionsOf(scene, object, *instance.model, instance.meshIndex()));
  }
  return instances;
}

void addGround(Frame& frame, Assets& assets) {
  const Ground& ground = frame.scene.ground;
  const auto atStart = ground.height && ground.size ? std::nullopt : instancesAtStart(frame, assets);
  const Bounds bounds = atStart ? boundsOf(*atStart) : frame.bounds;
  frame.groundHeight = ground.height ? *ground.height : lowestPointOf(atStart ? *atStart : frame.instances);
  if (!ground.show && !frame.scene.shadow.show) return;
  const Vec3 middle = ground.size ? Vec3(0) : bounds.center();
  const double size = ground.size.value_or(bounds.radius() > 0 ? 2 * bounds.radius() : 2);
  const Object plane{.model = "builtin:plane", .material = {.diffuse = ground.color, .specular = Vec3(0)}};
  Instance instance{
      .model = assets.model(plane.model, kGroundDetail),
      .worldFromObject = translation({middle.x, frame.groundHeight, middle.z}) * scaling(mirrorOf(frame.scene) * size)};
  instance.worldFromModel = instance.worldFromObject;
  instance.objectBounds = instance.mesh().bounds;
  instance.bounds = instance.objectBounds.transformed(instance.worldFromObject);
  resolveMaterials(instance, frame.scene, plane, assets);
  frame.instances.insert(frame.instances.begin(), std::move(instance));
}

/// The scene's camera, which is pinned, in world coordinates.
Camera mirroredCameraOf(const Scene& scene) {
  Camera camera = scene.camera;
  for (Vec3* vector : {&*camera.eye, &*camera.at, &camera.up}) *vector *= mirrorOf(scene);
  return camera;
}

void placeCamera(Frame& frame, double aspect) {
  std::vector<Bounds> contents;
  contents.reserve(frame.instances.size());
  for (const Instance& instance : frame.instances) contents.push_back(instance.bounds);
  const Camera camera = mirroredCameraOf(frame.scene);
  frame.camera = resolveCamera(camera, frame.scene.handedness, aspect, contents);
  if (!frame.camera.typed) return;
  Scene& scene = frame.scene;
  scene.camera.plane = scene.camera.plane.value_or(frame.camera.zNear);
  if (!frame.camera.typed->hasFrustum)
    scene.show.frustum = scene.show.imagePlane = scene.show.pinhole = scene.show.rays = false;
  if (camera.viewMatrix) frame.notices.emplace_back("The view matrix is typed, so EYE, AT and UP are not used.");
  if (camera.projectionMatrix)
    frame.notices.emplace_back("The projection matrix is typed, so fovy, near and far are not used.");
}

Vec3 shaderOriginOf(const Bounds& bounds, const ResolvedCamera& camera) {
  const Vec3 centre = bounds.center();
  const double distance = glm::distance(camera.eye, centre);
  const double viewHeight = glm::distance(camera.pointAt({0, 1}, distance), camera.pointAt({0, -1}, distance));
  return glm::length(centre) > kFarFromOrigin * std::max(viewHeight, bounds.radius()) ? centre : Vec3(0);
}

void placeShadow(Frame& frame) {
  const Shadow& shadow = frame.scene.shadow;
  if (!shadow.show) return;
  if (shadow.light >= std::ssize(frame.lights)) {
    frame.notices.emplace_back("shadow.light names a light that is not there");
    return;
  }
  if (shadow.method == ShadowMethod::map) return addShadowMap(frame);
  const Vec4 light = frame.lights[shadow.light].position;
  if (light.y - light.w * frame.groundHeight <= 1e-9) {
    frame.notices.push_back(
        fmt::format("lights.{}.position is not above the ground, so it casts no shadow", shadow.light));
    return;
  }
  if (shadow.mask && frame.scene.depth.bits == DepthBits::fixed16) {
    frame.notices.emplace_back(
        "depth.bits: a 16-bit buffer has no stencil, so shadows darken twice where they overlap");
  }
  frame.shadow = {light, shadowMatrix(light, frame.groundHeight)};
}

/// Copies the settings that the GPU and the probe read as they are.
void takeSettings(DrawList& list, const Scene& scene) {
  list.ambient = scene.shading.ambient ? scene.ambient : Vec3(0);
  list.background = scene.shading.srgb ? encodeSrgb(scene.background) : scene.background;
  list.shading = scene.shading;
  list.environment = scene.environment;
  list.texturing = scene.texture;
  list.depthTest = scene.depth.test;
  list.depthBits = scene.depth.bits;
  list.picture = scene.view.picture;
  list.upload = scene.upload;
  list.shaders = scene.shaders;
  list.editedShaders = !scene.shaders.empty();
  list.variable = scene.show.variable;
  list.variableRange = scene.show.variableRange;
  if (const MicrofacetTerm term = scene.shading.term;
      term != MicrofacetTerm::all && scene.shading.mode == ShadingMode::pbr) {
    list.variable = std::array{"", "pixel.D", "pixel.Vis", "pixel.F"}[static_cast<std::size_t>(term)];
    list.variableRange = {0, term == MicrofacetTerm::distribution ? 4 : 1};
  }
  const bool plainPicture = list.picture == Picture::color || list.picture == Picture::normals;
  list.sampling = plainPicture ? scene.raster.sampling : Sampling::centre;
  list.antialias =
      scene.antialias && plainPicture && list.sampling == Sampling::centre && !scene.raster.coarse && !scene.probe.show;
  list.showsEdges = scene.show.edges && !scene.raster.coarse;
  list.showsVertices = scene.show.vertices && !scene.raster.coarse;
}

void noteVariableNames(Frame& frame) {
  const Show& show = frame.scene.show;
  for (const auto& [key, name] : {std::pair("variable", &show.variable), {"arrow", &show.arrow}}) {
    if (name->empty() || name->starts_with("pixel.") || name->starts_with("point.")) continue;
    frame.notices.push_back(fmt::format("show.{0}: write pixel.{1} or point.{1}", key, *name));
  }
}

void takeShaderInputs(DrawList& list, const Scene& scene, Assets& assets) {
  list.shaderInputs = scene.shaderInputs;
  list.time = scene.animation.time;
  for (const auto& [name, source] : scene.shaderInputs.samplers) {
    if (source != "none" && !source.empty()) list.samplers[name] = assets.texture(source);
  }
}

/// The probe, the picking ray and the fates visit every triangle, so they are taken over from an earlier frame that
/// draws the same.
void addTraces(Frame& frame, const Frame* earlier) {
  const Scene& scene = frame.scene;
  if (!scene.probe.show && !scene.show.fates && !scene.picking.show) return;
  const bool same = earlier != nullptr && frame.drawList() == earlier->drawList();
  if (scene.probe.show) {
    const bool known = same && earlier->probe && earlier->windowSize == frame.windowSize &&
                       earlier->probedPixel() == frame.probedPixel();
    frame.probe = known ? earlier->probe : std::make_shared<const PixelTrace>(tracePixel(frame, frame.probedPixel()));
  }
  if (scene.picking.show) {
    const bool known = same && earlier->picking && earlier->windowSize == frame.windowSize &&
                       earlier->probedPixel() == frame.probedPixel() && earlier->scene.picking == scene.picking;
    frame.picking = known ? earlier->picking : std::make_shared<const PickingTrace>(tracePicking(frame));
  }
  if (scene.show.fates)
    frame.fates = same && earlier->fates ? earlier->fates : std::make_shared<const Fates>(fatesOf(frame));
}

}  // namespace

Frame resolve(const Scene& scene, Assets& assets, glm::ivec2 size, const ResolveOptions& options) {
  Frame frame;
  frame.scene = scene;
  frame.size = glm::max(size, 1);
  const double aspect = scene.camera.aspect.value_or(static_cast<double>(frame.size.x) / frame.size.y);
  sizePicture(frame, aspect, options.windowIsViewport);
  takeSettings(frame, scene);
  if (frame.editedShaders) takeShaderInputs(frame, scene, assets);
  noteVariableNames(frame);
  pinCamera(frame.scene, assets, aspect);

  if (scene.arcball.show)
    applyArcball(frame.scene, resolveCamera(mirroredCameraOf(frame.scene), scene.handedness, aspect, {}));
  addObjects(frame, assets);
  addGround(frame, assets);
  if (scene.environment.sky != Sky::none && !scene.environment.size) frame.environment.size = skyBoxSizeOf(frame);

  placeCamera(frame, aspect);
  for (Instance& instance : frame.instances) {
    instance.shaderOrigin = shaderOriginOf(instance.bounds, frame.camera);
    instance.skipped =
        scene.cull.frustum && !frame.editedShaders && isOutside(instance.objectBounds, frame.clipFromObject(instance));
  }
  for (const Light& light : scene.lights) frame.lights.push_back(placeLight(light, frame));
  if (scene.view.layout == Layout::model) lightInStudio(frame);
  placeShadow(frame);
  frame.passes = cameraPassesOf(frame, scene);
  const bool sortsLayers = std::ranges::count(frame.passes, PassKind::backToFront, &Pass::kind) > 0;
  if (sortsLayers && frame.sampling == Sampling::multisample) frame.sampling = Sampling::supersample;
  noteIdleTechniques(frame);
  addTraces(frame, options.earlier);
  return frame;
}

}  // namespace pinhole
