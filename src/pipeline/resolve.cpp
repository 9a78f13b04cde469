#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "pipeline/clipping.h"
#include "pipeline/frame.h"
#include "scene/camera_forms.h"
#include "scene/rotation.h"
#include "scene/value.h"

namespace pinhole {

namespace {

constexpr double kSlidePeriod = 4;
constexpr double kLargestEntry = 1e18;  // Its square still fits a float.

/// T·R·S, with the clock's slide added to T and its spin put before R.
Mat4 placement(const Object& object, const Mat3& rotation, double time) {
  const Vec3 slid = object.slide * std::sin(2 * std::numbers::pi * time / kSlidePeriod);
  return translation(object.position + slid) * Mat4(rotationAbout(object.spinAxis, object.spin * time) * rotation) *
         scaling(object.scale);
}

Mat4 placement(const Object& object, double time) {
  return placement(object, eulerMatrix(object.rotation, object.rotationOrder), time);
}

/// For each object, the matrix from the frame in which its position is stated.
std::vector<Mat4> parentFrames(const Scene& scene, double time) {
  const auto& objects = scene.objects;
  std::vector<Mat4> frames(objects.size());
  std::vector<bool> done(objects.size());
  std::vector<int> chain;
  for (int first = 0; first < std::ssize(objects); ++first) {
    for (int i = first; i >= 0 && !done[i]; i = objects[i].parent) {
      if (objects[i].parent >= std::ssize(objects)) {
        throw BadValue(fmt::format("objects.{}.parent names an object that is not there", i));
      }
      if (chain.size() > objects.size()) throw BadValue(fmt::format("objects.{}.parent makes it its own ancestor", i));
      chain.push_back(i);
    }
    for (; !chain.empty(); chain.pop_back()) {
      const int parent = objects[chain.back()].parent;
      const Mat4 above = parent < 0 ? scaling(mirrorOf(scene)) : frames[parent] * placement(objects[parent], time);
      frames[chain.back()] = above * stepsMatrix(objects[chain.back()]);
      done[chain.back()] = true;
    }
  }
  return frames;
}

void place(Instance& instance, const Object& object, const Mat4& placed) {
  instance.worldFromObject = instance.worldFromParent * placed;
  if (object.upAxis == UpAxis::z) instance.worldFromObject *= Mat4(Mat3(unitAxis(0), -unitAxis(2), unitAxis(1)));
  for (int column = 0; column < 4; ++column) {
    if (!(glm::length(instance.worldFromObject[column]) < kLargestEntry)) {
      throw BadValue(fmt::format("objects.{}.scale makes the world matrix too large for the GPU", instance.object));
    }
  }
  instance.bounds = instance.mesh().bounds.transformed(instance.worldFromObject);
}

/// The visible objects with their models and world matrices, in list order.
std::vector<Instance> placeObjects(const Scene& scene, Assets& assets, double time) {
  const std::vector<Mat4> frames = parentFrames(scene, time);
  std::vector<Instance> instances;
  for (int i = 0; i < std::ssize(scene.objects); ++i) {
    const Object& object = scene.objects[i];
    Instance instance{.object = i, .model = object.visible ? assets.model(object.model, object.detail) : nullptr};
    if (!instance.model) continue;
    instance.worldFromParent = frames[i];
    if (!scene.slerp.show || i != scene.pick.object) {
      place(instance, object, placement(object, time));
      instances.push_back(std::move(instance));
      continue;
    }
    const Bounds scaled = instance.mesh().bounds.transformed(scaling(object.scale));
    const double reach = glm::length(scaled.extent());
    for (const bool bySlerp : {true, false}) {
      instance.worldFromParent = frames[i] * translation({bySlerp ? -reach : reach, 0, 0});
      place(instance, object, placement(object, interpolatedRotation(scene, slerpTime(scene), bySlerp), time));
      instances.push_back(instance);
    }
  }
  return instances;
}

Bounds boundsOf(const std::vector<Instance>& instances) {
  Bounds bounds;
  for (const Instance& instance : instances) bounds.add(instance.bounds);
  return bounds;
}

/// The normal of the plane in which everything lies, towards the first polygon's front; zero if there is none.
Vec3 planeNormalOf(const std::vector<Instance>& instances) {
  const Bounds bounds = boundsOf(instances);
  if (bounds.radius() == 0) return Vec3(0);
  const double tolerance = 1e-4 * bounds.radius();
  const Instance& first = instances.front();
  const Mesh& mesh = first.mesh();
  if (mesh.triangleCount() == 0) {
    for (const int axis : {2, 1, 0}) {
      if (bounds.size()[axis] < tolerance) return unitAxis(axis);
    }
    return Vec3(0);
  }
  std::size_t triangle = 0;
  while (triangle + 1 < mesh.triangleCount() && areaVectorOf(mesh, triangle) == Vec3(0)) ++triangle;
  const Facet facet = facetOf(mesh, triangle);
  const Vec3 normal = unitOr(normalMatrix(first.worldFromObject) * Vec3(facet.normal), Vec3(0));
  const Vec3 origin = transformPoint(first.worldFromObject, facet.centroid);
  for (const Instance& instance : instances) {
    for (const glm::vec3& position : instance.mesh().positions) {
      if (std::abs(glm::dot(transformPoint(instance.worldFromObject, position) - origin, normal)) > tolerance)
        return Vec3(0);
    }
  }
  return normal;
}

/// Points that stand for the objects: their vertices, thinned out where there are very many, and the middle of each
/// side of their boxes, so that the extent is kept.
std::vector<Vec3> outlineOf(const std::vector<Instance>& instances) {
  std::vector<Vec3> points;
  for (const Instance& instance : instances) {
    const Mesh& mesh = instance.mesh();
    if (mesh.bounds.empty()) continue;
    for (const auto* used : {&mesh.corners, &mesh.lines, &mesh.points}) {
      const std::size_t stride = 1 + used->size() * instances.size() / 60000;
      for (std::size_t i = 0; i < used->size(); i += stride)
        points.push_back(transformPoint(instance.worldFromObject, mesh.positions[(*used)[i]]));
    }
    for (const double side : {-0.5, 0.5}) {
      for (int axis = 0; axis < 3; ++axis) {
        points.push_back(transformPoint(instance.worldFromObject,
                                        mesh.bounds.center() + unitAxis(axis) * mesh.bounds.size() * side));
      }
    }
  }
  return points;
}

/// The objects as the camera is fitted to them: at rest, and in the coordinates that EYE is typed in.
std::vector<Instance> subjectOf(Scene scene, Assets& assets) {
  scene.negateZ = false;
  return placeObjects(scene, assets, 0);
}

ResolvedMaterial resolveMaterial(const Scene& scene, const Material& material, const FileMaterial& file, bool colored,
                                 Assets& assets) {
  ResolvedMaterial paint{.uvScale = scene.texture.repeat};
  if (material.texture == "auto") {
    paint.texture = file.texture;
    paint.uvScale *= file.uvScale;
    paint.uvOffset = file.uvOffset;
  } else if (material.texture != "none" && !material.texture.empty()) {
    paint.texture = assets.texture(material.texture);
  }
  paint.diffuse = material.diffuse.value_or(file.diffuse.value_or(Vec3(paint.texture || colored ? 1 : kPlainGrey)));
  // Exporters write Ka as all 0 or all 1 when they have nothing to say, and under a texture whatever their default is.
  const bool fileHasAmbient =
      !material.diffuse && !paint.texture && file.ambient && *file.ambient != Vec3(0) && *file.ambient != Vec3(1);
  paint.ambient = material.ambient.value_or(fileHasAmbient ? *file.ambient : paint.diffuse);
  // With Ns 0 the formula gives the full highlight everywhere, where the file's author meant none.
  const bool matt = !material.shininess && file.shininess && *file.shininess < 1;
  paint.specular = material.specular.value_or(matt ? Vec3(0) : file.specular.value_or(Vec3(0.25)));
  paint.shininess = material.shininess.value_or(matt ? 1 : file.shininess.value_or(40));
  paint.opacity = material.opacity.value_or(file.opacity);
  return paint;
}

bool mends(const Scene& scene, const Object& object) {
  return scene.cull.face == CullFace::automatic && object.mendWinding && isFileSource(object.model);
}

void resolveMaterials(Instance& instance, const Object& object, Frame& frame, Assets& assets) {
  const Scene& scene = frame.scene;
  const Mesh& mesh = instance.mesh();
  const SurfaceOptions options = surfaceOptionsOf(scene, object, *instance.model);
  instance.surface = assets.surface(instance.model, options);
  for (const FileMaterial& file : instance.model->materials) {
    instance.materials.push_back(resolveMaterial(scene, object.material, file, !mesh.colors.empty(), assets));
  }

  const Mat3 linear(instance.worldFromObject);
  const bool singular = isSingular(linear);
  const bool mirrored = !singular && glm::determinant(linear) < 0;
  instance.normalMatrix =
      scene.shading.normalMatrix == NormalMatrix::naive ? linear : normalMatrix(instance.worldFromObject);
  instance.windingFlipped = options.windingFlipped;
  instance.twoSided = mends(scene, object) && (mesh.winding == Winding::open || mesh.winding == Winding::mixed);
  instance.cull = scene.cull.face == CullFace::automatic ? CullFace::back : scene.cull.face;
  instance.frontIsCw = (scene.cull.front == FrontFace::cw) != (mirrored && scene.cull.fixMirror);
  if (instance.twoSided) {
    instance.cull = CullFace::none;
    instance.frontIsCw = mirrored;  // Only the lighting asks which side shows.
  }
  if (scene.handedness == Handedness::left) instance.frontIsCw = !instance.frontIsCw;

  if (singular) {
    frame.notices.push_back(fmt::format("objects.{}.scale: det L = 0, so {} is flattened and L has no inverse",
                                        instance.object, titleOf(object)));
  } else if (mirrored != scene.negateZ) {
    frame.notices.push_back(fmt::format("objects.{}.scale: det L < 0, so {} is mirrored and its winding flips{}",
                                        instance.object, titleOf(object), scene.cull.fixMirror ? " (corrected)" : ""));
  }
}

void addGround(Frame& frame, Assets& assets) {
  const Ground& ground = frame.scene.ground;
  frame.groundHeight = ground.height.value_or(frame.bounds.empty() ? 0 : frame.bounds.min.y);
  if (!ground.show && !frame.scene.shadow.show) return;
  const Vec3 middle = ground.size ? Vec3(0) : frame.bounds.center();
  const double size = ground.size.value_or(frame.bounds.radius() > 0 ? 2 * frame.bounds.radius() : 2);
  const Object plane{.model = "builtin:plane",
                     .detail = 256,
                     .position = {middle.x, frame.groundHeight, middle.z},
                     .scale = {size, size, size * mirrorOf(frame.scene).z},
                     .material = {.diffuse = ground.color, .specular = Vec3(0)}};
  Instance instance{.model = assets.model(plane.model, plane.detail)};
  place(instance, plane, placement(plane, 0));
  resolveMaterials(instance, plane, frame, assets);
  frame.instances.insert(frame.instances.begin(), std::move(instance));
}

PlacedLight placeLight(const Light& light, const Frame& frame) {
  const ResolvedCamera& lens = frame.camera;
  const Vec3 overShoulder = lens.axes * Vec3(-0.4, 0.5, 0) - lens.forward;
  const bool point = light.type == LightType::point;
  const Vec3 following = point ? lens.at + overShoulder * glm::distance(lens.eye, lens.at) : overShoulder;
  const Vec3 position = light.position ? *light.position * mirrorOf(frame.scene) : following;
  return {point ? Vec4(position, 1) : Vec4(unitOr(position, Vec3(0)), 0), light.color};
}

void addShadow(Frame& frame) {
  const Shadow& shadow = frame.scene.shadow;
  if (!shadow.show) return;
  if (shadow.light >= std::ssize(frame.lights)) {
    frame.notices.emplace_back("shadow.light names a light that is not there");
    return;
  }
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

void letterbox(Frame& frame, double aspect) {
  const glm::ivec2 size = frame.size;
  const Vec2 wanted = glm::round(Vec2(size.y * aspect, size.x / aspect));
  const glm::ivec2 picture = glm::clamp(glm::ivec2(wanted), glm::ivec2(1), size);
  frame.viewport = {(size.x - picture.x) / 2, (size.y - picture.y) / 2, picture.x, picture.y};
  frame.resolution = picture;
  if (const Raster& raster = frame.scene.raster; raster.coarse) {
    frame.resolution = {std::clamp(static_cast<int>(std::round(raster.rows * aspect)), 1, 2048), raster.rows};
  }
}

}  // namespace

SurfaceOptions surfaceOptionsOf(const Scene& scene, const Object& object, const Model& model) {
  const std::string& texture = object.material.texture;
  const bool needsUvs = texture != "auto" && texture != "none" && model.meshes.front().uvs.empty();
  return {.creaseAngle = object.crease,
          .ownNormals = object.ownNormals,
          .windingFlipped = mends(scene, object) && model.meshes.front().winding == Winding::inward,
          .mapping = object.mapping == Mapping::own && needsUvs ? Mapping::box : object.mapping};
}

void pinCamera(Scene& scene, Assets& assets, double aspect) {
  if (scene.camera.eye && scene.camera.at) return;
  const std::vector<Instance> subject = subjectOf(scene, assets);
  scene.camera = fitted(scene.camera, outlineOf(subject), planeNormalOf(subject), scene.camera.aspect.value_or(aspect));
}

void fitCamera(Scene& scene, Assets& assets, double aspect) {
  pinCamera(scene, assets, aspect);
  Camera& camera = scene.camera;
  const Vec3 direction = vpnOf(camera);
  camera.eye = camera.at = std::nullopt;
  camera.box = std::nullopt;
  const std::vector<Vec3> outline = outlineOf(subjectOf(scene, assets));
  camera = fitted(camera, outline, direction, camera.aspect.value_or(aspect));
  for (const Vec3& point : outline) {
    const double distance = glm::dot(*camera.eye - point, direction);
    if (camera.zNear && distance < *camera.zNear) camera.zNear.reset();
    if (camera.zFar && distance > *camera.zFar) camera.zFar.reset();
  }
}

Frame resolve(const Scene& scene, Assets& assets, glm::ivec2 size, bool editedShaders) {
  Frame frame{.scene = scene, .size = glm::max(size, 1), .editedShaders = editedShaders};
  const double aspect = scene.camera.aspect.value_or(static_cast<double>(frame.size.x) / frame.size.y);
  letterbox(frame, aspect);
  pinCamera(frame.scene, assets, aspect);

  frame.instances = placeObjects(scene, assets, scene.animation.time);
  std::ranges::stable_sort(frame.instances, {}, [&](const Instance& i) { return scene.objects[i.object].order; });
  for (Instance& instance : frame.instances) resolveMaterials(instance, scene.objects[instance.object], frame, assets);
  frame.bounds = boundsOf(frame.instances);
  addGround(frame, assets);

  std::vector<Bounds> contents;
  contents.reserve(frame.instances.size());
  for (const Instance& instance : frame.instances) contents.push_back(instance.bounds);
  Camera camera = frame.scene.camera;
  for (Vec3* vector : {&*camera.eye, &*camera.at, &camera.up}) *vector *= mirrorOf(scene);
  frame.camera = resolveCamera(camera, scene.handedness, aspect, contents);

  for (Instance& instance : frame.instances) {
    instance.skipped =
        scene.cull.frustum && !editedShaders && isOutside(instance.mesh().bounds, frame.clipFromObject(instance));
  }
  for (const Light& light : scene.lights) frame.lights.push_back(placeLight(light, frame));
  frame.ambient = scene.shading.ambient ? scene.ambient : Vec3(0);
  addShadow(frame);
  const bool plainPicture = scene.view.picture == Picture::color || scene.view.picture == Picture::normals;
  frame.antialias = scene.antialias && plainPicture && !scene.raster.coarse && !scene.probe.show;
  return frame;
}

}  // namespace pinhole
