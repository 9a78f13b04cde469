#include "homework/conditioning.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/trace.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

// No limit is round. Round numbers could meet a round limit exactly, and each processor would then decide its own way.
constexpr double kLeastSine = 0.24871;  // About 14°.
constexpr double kLeastShare = 0.04871;
constexpr double kLeastDepthRatio = 1.24871;
constexpr double kLeastAnswer = 0.004871;

bool varies(const Exercise& exercise, std::string_view prefix) {
  return std::ranges::any_of(exercise.vary, [&](const Range& range) { return range.key.starts_with(prefix); });
}

bool areApart(const Vec3& a, const Vec3& b) {
  return glm::length(glm::cross(a, b)) > kLeastSine * glm::length(a) * glm::length(b);
}

bool isSound(const ResolvedCamera& camera, const Exercise& exercise) {
  const auto posesIt = [](const Range& range) {
    const Field& field = fieldOf(range.key);
    return range.key.starts_with("camera.") && field.count == 3;
  };
  const Vec3 look = camera.at - camera.eye;
  if (std::ranges::any_of(exercise.vary, posesIt) &&
      (!areApart(look, camera.up) || glm::length(look) < kLeastShare * glm::length(camera.eye))) {
    return false;
  }
  const bool variesDepth = varies(exercise, "camera.near") || varies(exercise, "camera.far");
  return !variesDepth || camera.zFar > kLeastDepthRatio * camera.zNear;
}

bool isFarFromSingular(const Mat3& linear) {
  const Vec3 lengths(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));
  return std::min({lengths.x, lengths.y, lengths.z}) > kLeastShare * std::max({lengths.x, lengths.y, lengths.z}) &&
         std::abs(glm::determinant(linear)) > kLeastShare * lengths.x * lengths.y * lengths.z;
}

/// An axis, a quaternion or the way to a distant light, drawn as zeros.
bool lacksDirection(const Assignment& number, const Frame& frame) {
  const auto* value = std::get_if<Vec4>(&number.value);
  if (value == nullptr || Vec3(*value) != Vec3(0)) return false;
  const auto isDirectional = [](const Light& light) { return light.type == LightType::directional; };
  return number.key.ends_with("axis_angle") || number.key.ends_with("axis") || number.key.starts_with("vectors.") ||
         (number.key.starts_with("lights.") && std::ranges::any_of(frame.scene.lights, isDirectional));
}

}  // namespace

bool hasSoundCamera(const Problem& problem) {
  return isSound(problem.frame->camera, problem.exercise);
}

bool isWellConditioned(const Problem& problem) {
  const Exercise& exercise = problem.exercise;
  const Frame& frame = *problem.frame;
  const Scene& scene = frame.scene;
  for (const Patch* numbers : {&problem.givens, &problem.target}) {
    if (std::ranges::any_of(*numbers, [&](const Assignment& number) { return lacksDirection(number, frame); }))
      return false;
  }
  for (const Instance& instance : frame.instances) {
    if (varies(exercise, fmt::format("objects.{}.", instance.object)) &&
        !isFarFromSingular(Mat3(instance.worldFromObject))) {
      return false;
    }
  }
  if (varies(exercise, "vectors.") && !areApart(scene.vectors.a, scene.vectors.b)) return false;
  if (varies(exercise, "slerp.")) {  // Near a quarter turn apart it is unclear which way is the short one.
    const double cosine = std::abs(
        glm::dot(eulerQuaternion(scene.slerp.from, EulerOrder::yxz), eulerQuaternion(scene.slerp.to, EulerOrder::yxz)));
    if (cosine < kLeastShare || 1 - cosine * cosine < kLeastSine * kLeastSine) return false;
  }
  if (scene.shadow.show && !frame.shadow) return false;
  if (const Instance* instance = frame.withPickedVertex(); instance != nullptr && !frame.camera.parallel) {
    const PointTrace point = traceVertex(frame, *instance, scene.pick.vertex);
    if (point.clip.w < kLeastSine * glm::length(point.camera)) return false;
  }
  const std::vector<double> answer = problem.answer.numbers();
  return answer.empty() || std::ranges::any_of(answer, [](double number) { return std::abs(number) > kLeastAnswer; });
}

}  // namespace pinhole
