#include "scene/camera_forms.h"

#include <algorithm>

#include <fmt/format.h>

#include "scene/numbers.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

constexpr double kHalfFrame = 12;  // Half the height of a 36×24 mm frame.
constexpr Vec3 kMirrorZ{1, 1, -1};

Vec3 atOf(const Camera& camera) {
  return camera.at.value_or(Vec3(0));
}

double tangentOf(const Camera& camera) {
  return std::tan(glm::radians(camera.fovy) / 2);
}

void setTangent(Camera& camera, double tangent) {
  camera.fovy = std::clamp(glm::degrees(2 * std::atan(tangent)), 0.1, 179.0);
}

/// Points the camera from `eye` along the frame's −n. UP stays as typed if it still gives that frame.
void setPose(Camera& camera, const Vec3& eye, const Mat3& axes, double distance) {
  camera.eye = eye;
  camera.at = eye - axes[2] * (distance > 0 ? distance : 1.0);
  for (const Vec3& up : {camera.up, Vec3(0, 1, 0), axes[1]}) {
    camera.up = up;
    const Vec3 u = glm::cross(up, axes[2]);
    if (glm::length(u) > 1e-4 && glm::distance(glm::normalize(u), axes[0]) < 1e-9) break;
  }
}

/// The same rotation in the other-handed system.
Mat3 mirrored(const Mat3& rotation) {
  return {rotation[0] * kMirrorZ, rotation[1] * kMirrorZ, -rotation[2] * kMirrorZ};
}

Mat4 viewStep(std::string_view name, std::string_view arguments) {
  if (name == "translate") {
    Mat4 translation(1);
    translation[3] = Vec4(Vec3(parseNumbers(arguments, 3)), 1);
    return translation;
  }
  if (name.size() == 7 && name.starts_with("rotate") && name[6] >= 'x' && name[6] <= 'z') {
    return Mat4(rotationAbout(unitAxis(name[6] - 'x'), parseNumbers(arguments, 1).x));
  }
  throw BadValue("each step is translate(x,y,z), rotateX(angle), rotateY(angle) or rotateZ(angle)");
}

}  // namespace

Camera fitted(Camera camera, std::span<const Vec3> subject, const Vec3& planeNormal, double aspect) {
  Bounds bounds;
  for (const Vec3& point : subject) bounds.add(point);
  if (!camera.at) camera.at = bounds.center();
  if (camera.eye) return camera;
  Vec3 n = unitOr(planeNormal, glm::normalize(Vec3(0.55, 0.42, 0.85)));
  if (glm::length(glm::cross(unitOr(camera.up, {0, 1, 0}), n)) < 1e-3) {
    // Face-on would look along UP. The default UP gives way; any other is left for resolve() to explain.
    if (camera.up == Camera{}.up) camera.up = {0, 0, n.y > 0 ? -1 : 1};
  }
  camera.eye = *camera.at + n;
  const Mat3 cameraFromWorld = glm::transpose(axesOf(camera));
  const double tangent = tangentOf(camera) * 0.8;
  double distance = 0;
  for (const Vec3& point : subject) {
    const Vec3 p = cameraFromWorld * (point - *camera.at);
    distance = std::max(distance, p.z + std::max(std::abs(p.y), std::abs(p.x) / aspect) / tangent);
  }
  distance = std::max(distance, 1.2 * bounds.radius());
  camera.eye = *camera.at + n * (distance > 0 ? distance : 5.0);
  return camera;
}

Mat3 axesOf(const Camera& camera) {
  const Vec3 n = unitOr(positionOf(camera) - atOf(camera), {0, 0, 1});
  const Vec3 u = unitOr(glm::cross(camera.up, n), unitOr(glm::cross(Vec3(0, 0, -1), n), {1, 0, 0}));
  return {u, glm::cross(n, u), n};
}

double distanceOf(const Camera& camera) {
  return glm::distance(positionOf(camera), atOf(camera));
}

double planeDistanceOf(const Camera& camera) {
  return camera.plane.value_or(camera.zNear.value_or(distanceOf(camera) / 3));
}

double focalOf(const Camera& camera) {
  return kHalfFrame / tangentOf(camera);
}

void setFocal(Camera& camera, double focal) {
  setTangent(camera, kHalfFrame / focal);
}

void dollyZoom(Camera& camera, double distance) {
  setTangent(camera, tangentOf(camera) * distanceOf(camera) / distance);
  camera.eye = atOf(camera) + vpnOf(camera) * distance;
}

Vec3 vrpOf(const Camera& camera) {
  return positionOf(camera) - vpnOf(camera) * planeDistanceOf(camera);
}

void setVrp(Camera& camera, const Vec3& vrp) {
  setPosition(camera, positionOf(camera) + vrp - vrpOf(camera));
}

Vec3 vpnOf(const Camera& camera) {
  return axesOf(camera)[2];
}

void setVpn(Camera& camera, const Vec3& vpn) {
  if (vpn == Vec3(0)) throw BadValue("VPN needs a direction");
  const Vec3 n = unitOr(vpn, {0, 0, 1});
  const double distance = distanceOf(camera);
  camera.eye = vrpOf(camera) + n * planeDistanceOf(camera);
  camera.at = *camera.eye - n * distance;
}

Vec3 positionOf(const Camera& camera) {
  return camera.eye.value_or(Vec3(0, 0, 5));
}

void setPosition(Camera& camera, const Vec3& position) {
  camera.at = atOf(camera) + position - positionOf(camera);
  camera.eye = position;
}

Vec3 anglesOf(const Camera& camera) {
  return eulerAngles(axesOf(camera), EulerOrder::yxz);
}

void setAngles(Camera& camera, const Vec3& angles) {
  setPose(camera, positionOf(camera), eulerMatrix(angles, EulerOrder::yxz), distanceOf(camera));
}

Vec3 enginePositionOf(const Camera& camera) {
  return positionOf(camera) * kMirrorZ;
}

void setEnginePosition(Camera& camera, const Vec3& position) {
  setPosition(camera, position * kMirrorZ);
}

Vec3 engineRotationOf(const Camera& camera) {
  return eulerAngles(mirrored(axesOf(camera)), EulerOrder::yxz);
}

void setEngineRotation(Camera& camera, const Vec3& angles) {
  setPose(camera, positionOf(camera), mirrored(eulerMatrix(angles, EulerOrder::yxz)), distanceOf(camera));
}

std::string viewStepsOf(const Camera& camera) {
  const Vec3 angles = -anglesOf(camera);
  std::string steps = fmt::format("translate(0,0,{})", shortNumber(-distanceOf(camera)));
  for (const int axis : {2, 0, 1}) {
    if (std::abs(angles[axis]) > 5e-4) steps += fmt::format(" rotate{}({})", "XYZ"[axis], shortNumber(angles[axis]));
  }
  if (const Vec3 t = -atOf(camera); glm::length(t) > 1e-5 * distanceOf(camera)) {
    steps += fmt::format(" translate({},{},{})", shortNumber(t.x), shortNumber(t.y), shortNumber(t.z));
  }
  return steps;
}

void setViewSteps(Camera& camera, const std::string& steps) {
  Mat4 view(1);
  double distance = distanceOf(camera);
  std::string_view rest = trimmed(steps);
  for (bool first = true; !rest.empty(); first = false) {
    const std::size_t open = rest.find('(');
    const std::size_t close = closingBracket(rest, open);
    if (close == std::string_view::npos) throw BadValue("each step needs its numbers in brackets");
    std::string name;  // Letters only: steps may be joined by spaces, dots or stars.
    for (const char c : lowerCase(rest.substr(0, open))) {
      if (c >= 'a' && c <= 'z') name += c;
    }
    view = view * viewStep(name, rest.substr(open + 1, close - open - 1));
    if (first && view[3].z < 0) distance = -view[3].z;  // A leading step back says how far away AT is.
    rest = trimmed(rest.substr(close + 1));
  }
  const Mat4 pose = glm::inverse(view);
  setPose(camera, Vec3(pose[3]), Mat3(pose), distance);
}

Preset presetOf(const Camera& camera) {
  for (int i = 1; i <= static_cast<int>(Preset::threePoint); ++i) {
    Camera other = camera;
    setPreset(other, static_cast<Preset>(i));
    const Mat3 turn = glm::transpose(axesOf(other)) * axesOf(camera);
    if (other.projection == camera.projection && other.obliqueDepth == camera.obliqueDepth &&
        turn[0].x + turn[1].y + turn[2].z > 3 - 1e-8) {
      return static_cast<Preset>(i);
    }
  }
  return Preset::custom;
}

void setPreset(Camera& camera, Preset preset) {
  if (preset == Preset::custom) return;
  struct Recipe {
    Projection projection;
    double yaw;
    double elevation;
  };
  const double isometric = glm::degrees(std::atan(std::sqrt(0.5)));
  // The drawing-office dimetric: x and y keep one scale, and z has half of it.
  const double dimetricYaw = glm::degrees(std::asin(std::sqrt(0.125)));
  const double dimetricElevation = glm::degrees(std::asin(1.0 / 3));
  using enum Projection;
  const std::array<Recipe, 11> recipes{{{orthographic, 0, 0},
                                        {orthographic, 90, 0},
                                        {orthographic, 0, 90},
                                        {orthographic, 45, isometric},
                                        {orthographic, dimetricYaw, dimetricElevation},
                                        {orthographic, 30, 22},
                                        {oblique, 0, 0},
                                        {oblique, 0, 0},
                                        {perspective, 0, 0},
                                        {perspective, 40, 0},
                                        {perspective, 40, 32}}};
  const Recipe& recipe = recipes[static_cast<std::size_t>(preset) - 1];
  const Mat3 axes = eulerMatrix({-recipe.elevation, recipe.yaw, 0}, EulerOrder::yxz);
  const Vec3 at = atOf(camera);
  const double distance = distanceOf(camera) > 0 ? distanceOf(camera) : 5.0;
  camera.up = {0, 1, 0};
  setPose(camera, at + axes[2] * distance, axes, distance);
  camera.at = at;
  camera.projection = recipe.projection;
  if (recipe.projection == oblique) camera.obliqueDepth = preset == Preset::cavalier ? 1 : 0.5;
}

}  // namespace pinhole
