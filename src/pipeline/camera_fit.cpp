#include "pipeline/camera_fit.h"

#include <set>

#include "pipeline/matrices.h"
#include "pipeline/placement.h"
#include "scene/camera_forms.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

constexpr std::size_t kMostKeyframes = 8;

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
  const Facet facet = first.facet(triangle);
  const Vec3 normal = unitOr(normalMatrix(first.worldFromObject) * Vec3(facet.normal), Vec3(0));
  const Vec3 origin = transformPoint(first.worldFromObject, facet.centroid);
  for (const Instance& instance : instances) {
    for (std::uint32_t i = 0; i < instance.mesh().positions.size(); ++i) {
      const Vec3 position = instance.posedPosition(i);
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
    const Bounds& box = instance.objectBounds;
    if (box.empty()) continue;
    for (const auto* used : {&mesh.corners, &mesh.lines, &mesh.points}) {
      const std::size_t stride = 1 + used->size() * instances.size() / 60000;
      for (std::size_t i = 0; i < used->size(); i += stride)
        points.push_back(transformPoint(instance.worldFromObject, instance.posedPosition((*used)[i])));
    }
    for (const double side : {-0.5, 0.5}) {
      for (int axis = 0; axis < 3; ++axis) {
        points.push_back(transformPoint(instance.worldFromObject, box.center() + unitAxis(axis) * box.size() * side));
      }
    }
  }
  return points;
}

/// The objects as the camera is fitted to them: at rest, and in the coordinates that EYE is typed in.
std::vector<Instance> subjectOf(Scene scene, Assets& assets) {
  scene.negateZ = false;
  std::vector<Instance> subject = placeObjects(scene, assets, 0);
  std::set<double> times;  // An object with keyframes is to stay in the picture.
  for (const Object& object : scene.objects) {
    for (const Keyframe& key : object.keyframes) times.insert(key.time);
  }
  for (std::size_t i = 0; const double time : times) {
    if (i++ % (1 + times.size() / kMostKeyframes) != 0) continue;
    for (Instance& instance : placeObjects(scene, assets, time)) subject.push_back(std::move(instance));
  }
  return subject;
}

}  // namespace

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

}  // namespace pinhole
