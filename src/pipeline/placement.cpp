#include "pipeline/placement.h"

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "pipeline/matrices.h"
#include "scene/rotation.h"
#include "scene/value.h"

namespace pinhole {

namespace {

constexpr double kSlidePeriod = 4;
constexpr double kLargestEntry = 1e18;  // Its square still fits a float.

/// T, with the clock's slide added.
Mat4 translationOf(const Object& object, double time) {
  return translation(object.position + object.slide * std::sin(2 * std::numbers::pi * time / kSlidePeriod));
}

Mat3 spinOf(const Object& object, double time) {
  return rotationAbout(object.spinAxis, object.spin * time);
}

Mat4 uprightOf(const Object& object) {
  return object.upAxis == UpAxis::z ? Mat4(Mat3(unitAxis(0), -unitAxis(2), unitAxis(1))) : Mat4(1);
}

/// T·R·S, with the clock's spin put before R.
Mat4 placement(const Object& object, const Mat3& rotation, double time) {
  return translationOf(object, time) * Mat4(spinOf(object, time) * rotation) * scaling(object.scale);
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
      const Mat4 above = parent < 0
                             ? scaling(mirrorOf(scene))
                             : objects[parent].matrix.value_or(frames[parent] * placement(objects[parent], time));
      frames[chain.back()] = above * stepsMatrix(objects[chain.back()]);
      done[chain.back()] = true;
    }
  }
  return frames;
}

/// For each of the model's nodes, the matrix to the model's own frame.
std::vector<Mat4> nodeFrames(const Model& model) {
  std::vector<Mat4> frames;
  frames.reserve(model.nodes.size());
  for (const Node& node : model.nodes) {
    frames.push_back(node.parent < 0 ? node.parentFromNode : frames[node.parent] * node.parentFromNode);
  }
  return frames;
}

/// Appends a copy of `prototype`, which has its object, model and parent frame, for each node that has a mesh.
void addInstances(std::vector<Instance>& instances, const Instance& prototype, const Mat4& parentFromModel,
                  bool recenter) {
  const std::vector<Mat4> frames = nodeFrames(*prototype.model);
  for (std::size_t node = 0; node < frames.size(); ++node) {
    if (!prototype.model->nodes[node].mesh) continue;
    Instance& instance = instances.emplace_back(prototype);
    instance.node = node;
    instance.origin = recenter ? Vec3(0) : instance.mesh().origin;
    instance.worldFromObject = instance.worldFromParent * parentFromModel * frames[node] * translation(instance.origin);
    for (int column = 0; column < 4; ++column) {
      if (!(glm::length(instance.worldFromObject[column]) < kLargestEntry)) {
        throw BadValue(fmt::format("objects.{}.scale makes the world matrix too large for the GPU", instance.object));
      }
    }
    instance.bounds = instance.mesh().bounds.transformed(instance.worldFromObject);
  }
}

}  // namespace

std::vector<Instance> placeObjects(const Scene& scene, Assets& assets, double time) {
  const std::vector<Mat4> frames = parentFrames(scene, time);
  std::vector<Instance> instances;
  for (int i = 0; i < std::ssize(scene.objects); ++i) {
    const Object& object = scene.objects[i];
    Instance prototype{.object = i, .model = object.visible ? assets.model(object.model, object.detail) : nullptr};
    if (!prototype.model) continue;
    if (object.matrix) {
      addInstances(instances, prototype, *object.matrix, scene.recenter);
      continue;
    }
    const Mat4 upright = uprightOf(object);
    if (!scene.slerp.show || i != scene.pick.object) {
      prototype.worldFromParent = frames[i];
      addInstances(instances, prototype, placement(object, time) * upright, scene.recenter);
      continue;
    }
    // The slerp study shows the object twice, side by side.
    std::vector<Instance> scaled;
    addInstances(scaled, prototype, scaling(object.scale), true);
    const double reach = glm::length(boundsOf(scaled).extent());
    for (const bool bySlerp : {true, false}) {
      prototype.worldFromParent = frames[i] * translation({bySlerp ? -reach : reach, 0, 0});
      const Mat3 rotation = interpolatedRotation(scene, slerpTime(scene), bySlerp);
      addInstances(instances, prototype, placement(object, rotation, time) * upright, true);
    }
  }
  return instances;
}

std::vector<Factor> worldFactorsOf(const Scene& scene, const Instance& instance) {
  const Object& object = scene.objects[instance.object];
  const double time = scene.animation.time;
  std::vector<Factor> factors;
  if (object.matrix) {
    factors.push_back({"typed", "as typed", *object.matrix});
  } else {
    if (object.parent < 0 && scene.negateZ) factors.push_back({"mirror", "Z", scaling(mirrorOf(scene))});
    if (object.parent >= 0) {
      const Object& parent = scene.objects[object.parent];
      factors.push_back({"parent", "parent",
                         parent.matrix.value_or(parentFrames(scene, time)[object.parent] * placement(parent, time))});
    }
    for (std::size_t i = object.steps.size(); i > 0; --i)
      factors.push_back({"step", fmt::format("step{}", i), stepMatrix(object.steps[i - 1])});
    Mat4 aside(1);
    Mat3 rotation = eulerMatrix(object.rotation, object.rotationOrder);
    if (scene.slerp.show && instance.object == scene.pick.object) {  // The first of the study's two copies.
      rotation = interpolatedRotation(scene, slerpTime(scene), true);
      const Mat4 frame = parentFrames(scene, time)[instance.object];
      if (!isSingular(Mat3(frame))) aside = glm::inverse(frame) * instance.worldFromParent;
    }
    factors.push_back({"translate", "T", aside * translationOf(object, time)});
    if (object.spin != 0) factors.push_back({"spin", "spin", Mat4(spinOf(object, time))});
    factors.insert(factors.end(), {{"rotate", "R", Mat4(rotation)}, {"scale", "S", scaling(object.scale)}});
    if (object.upAxis == UpAxis::z) factors.push_back({"upright", "Rx(−90°)", uprightOf(object)});
  }
  if (const Mat4 node = nodeFrames(*instance.model)[instance.node]; node != Mat4(1))
    factors.push_back({"node", "node", node});
  return factors;
}

Bounds boundsOf(const std::vector<Instance>& instances) {
  Bounds bounds;
  for (const Instance& instance : instances) bounds.add(instance.bounds);
  return bounds;
}

double lowestPointOf(const std::vector<Instance>& instances) {
  double lowest = std::numeric_limits<double>::infinity();
  for (const Instance& instance : instances) {
    if (instance.bounds.min.y >= lowest) continue;
    const Vec4 heightRow = glm::transpose(instance.worldFromObject)[1];
    if ((heightRow.x != 0) + (heightRow.y != 0) + (heightRow.z != 0) <= 1) {  // A side of its box is level.
      lowest = instance.bounds.min.y;
      continue;
    }
    const Mesh& mesh = instance.mesh();
    const auto heightOf = [&](std::uint32_t i) { return glm::dot(heightRow, Vec4(instance.posed(i).position, 1)); };
    for (std::uint32_t i = 0; i < mesh.positions.size(); ++i) {
      // A vertex that no triangle uses has no normal.
      if (heightOf(i) < lowest && instance.posed(i).normal != Vec3(0)) lowest = heightOf(i);
    }
    for (const auto* used : {&mesh.lines, &mesh.points}) {
      for (const std::uint32_t i : *used) lowest = std::min(lowest, heightOf(i));
    }
  }
  return std::isfinite(lowest) ? lowest : 0;
}

double slerpTime(const Scene& scene) {
  return 1 - std::abs(1 - std::fmod(scene.slerp.t + scene.animation.time / 4, 2.0));
}

Mat3 interpolatedRotation(const Scene& scene, double t, bool bySlerp) {
  constexpr EulerOrder kOrder = EulerOrder::yxz;
  const Slerp& ends = scene.slerp;
  if (!bySlerp) return eulerMatrix(glm::mix(ends.from, ends.to, t), kOrder);
  return glm::mat3_cast(slerp(eulerQuaternion(ends.from, kOrder), eulerQuaternion(ends.to, kOrder), t, ends.shortest));
}

}  // namespace pinhole
