#include "pipeline/placement.h"

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "pipeline/keyframes.h"
#include "pipeline/matrices.h"
#include "pipeline/pose.h"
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

/// The same with its own R, and then its keyframes.
Mat4 placement(const Scene& scene, const Object& object, double time) {
  const Mat4 stated = placement(object, eulerMatrix(object.rotation, object.rotationOrder), time);
  return object.keyframes.empty() ? stated : stated * keyedAt(object, scene.keyframing.blend, time).matrix();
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
      const Mat4 above =
          parent < 0 ? scaling(mirrorOf(scene))
                     : objects[parent].matrix.value_or(frames[parent] * placement(scene, objects[parent], time));
      frames[chain.back()] = above * stepsMatrix(objects[chain.back()]);
      done[chain.back()] = true;
    }
  }
  return frames;
}

/// Around the posed positions that a triangle, line or point uses.
Bounds posedBoundsOf(const Instance& instance) {
  const Mesh& mesh = instance.mesh();
  if (!instance.pose || (instance.pose->joints.empty() && instance.pose->targets.empty())) return mesh.bounds;
  std::vector<char> used(mesh.positions.size());
  for (const auto* indices : {&mesh.corners, &mesh.lines, &mesh.points}) {
    for (const std::uint32_t position : *indices) used[position] = 1;
  }
  Bounds bounds;
  for (std::uint32_t i = 0; i < used.size(); ++i) {
    if (used[i] != 0) bounds.add(instance.posedPosition(i));
  }
  return bounds;
}

/// Appends a copy of `prototype`, which has its object, model and parent frame, for each node that has a mesh.
void addInstances(std::vector<Instance>& instances, const Scene& scene, const Instance& prototype,
                  const PosedNodes& nodes, const Mat4& parentFromModel, bool recenter) {
  const Model& model = *prototype.model;
  const Mat4 worldFromModel = prototype.worldFromParent * parentFromModel;
  if (instances.empty()) instances.reserve(model.nodes.size() + 1);  // The ground may follow.
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    if (!model.nodes[node].mesh) continue;
    Instance& instance = instances.emplace_back(prototype);
    instance.node = node;
    instance.origin = recenter ? Vec3(0) : instance.mesh().origin;
    instance.worldFromModel = worldFromModel;
    if (!model.nodes[node].skin) instance.modelFromNode = nodes.modelFromNode[node];
    instance.worldFromObject = worldFromModel * instance.modelFromNode * translation(instance.origin);
    instance.pose = poseOf(instance, nodes, scene.skinning);
    instance.objectBounds = posedBoundsOf(instance);
    for (int column = 0; column < 4; ++column) {
      if (!(glm::length(instance.worldFromObject[column]) < kLargestEntry)) {
        throw BadValue(fmt::format("objects.{}.scale makes the world matrix too large for the GPU", instance.object));
      }
    }
    if (instance.pose && !(instance.objectBounds.radius() < kLargestEntry)) {
      throw BadValue(fmt::format("objects.{}.pose moves its vertices too far for the GPU", instance.object));
    }
    instance.bounds = instance.objectBounds.transformed(instance.worldFromObject);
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
    const PosedNodes nodes = poseNodes(object, *prototype.model, time);
    if (object.matrix) {
      addInstances(instances, scene, prototype, nodes, *object.matrix, scene.recenter);
      continue;
    }
    const Mat4 upright = uprightOf(object);
    if (!scene.slerp.show || i != scene.pick.object) {
      prototype.worldFromParent = frames[i];
      addInstances(instances, scene, prototype, nodes, placement(scene, object, time) * upright, scene.recenter);
      continue;
    }
    // The slerp study shows the object twice, side by side.
    std::vector<Instance> scaled;
    addInstances(scaled, scene, prototype, nodes, scaling(object.scale), true);
    const double reach = glm::length(boundsOf(scaled).extent());
    for (const bool bySlerp : {true, false}) {
      prototype.worldFromParent = frames[i] * translation({bySlerp ? -reach : reach, 0, 0});
      const Mat3 rotation = interpolatedRotation(scene, slerpTime(scene), bySlerp);
      addInstances(instances, scene, prototype, nodes, placement(object, rotation, time) * upright, true);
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
      factors.push_back(
          {"parent", "parent",
           parent.matrix.value_or(parentFrames(scene, time)[object.parent] * placement(scene, parent, time))});
    }
    for (std::size_t i = object.steps.size(); i > 0; --i)
      factors.push_back({"step", fmt::format("step{}", i), stepMatrix(object.steps[i - 1])});
    Mat4 aside(1);
    Mat3 rotation = eulerMatrix(object.rotation, object.rotationOrder);
    const bool slerped = scene.slerp.show && instance.object == scene.pick.object;
    if (slerped) {  // The first of the study's two copies.
      rotation = interpolatedRotation(scene, slerpTime(scene), true);
      const Mat4 frame = parentFrames(scene, time)[instance.object];
      if (!isSingular(Mat3(frame))) aside = glm::inverse(frame) * instance.worldFromParent;
    }
    factors.push_back({"translate", "T", aside * translationOf(object, time)});
    if (object.spin != 0) factors.push_back({"spin", "spin", Mat4(spinOf(object, time))});
    factors.insert(factors.end(), {{"rotate", "R", Mat4(rotation)}, {"scale", "S", scaling(object.scale)}});
    if (!object.keyframes.empty() && !slerped)
      factors.push_back({"keyed", "K(t)", keyedAt(object, scene.keyframing.blend, time).matrix()});
    if (object.upAxis == UpAxis::z) factors.push_back({"upright", "Rx(−90°)", uprightOf(object)});
  }
  if (instance.modelFromNode != Mat4(1)) factors.push_back({"node", "node", instance.modelFromNode});
  return factors;
}

Mat4 parentFrameOf(const Scene& scene, int object) {
  return parentFrames(scene, scene.animation.time)[object];
}

Mat4 keyframesFrameOf(const Scene& scene, int object) {
  const Object& own = scene.objects[object];
  return parentFrameOf(scene, object) *
         placement(own, eulerMatrix(own.rotation, own.rotationOrder), scene.animation.time);
}

std::vector<std::span<const Instance>> groupedByObject(std::span<const Instance> instances) {
  std::vector<std::span<const Instance>> groups;
  std::size_t first = 0;
  for (std::size_t i = 1; i <= instances.size(); ++i) {
    if (i < instances.size() && instances[i].object == instances[first].object &&
        instances[i].node > instances[i - 1].node)
      continue;
    groups.push_back(instances.subspan(first, i - first));
    first = i;
  }
  return groups;
}

Bounds ownBoundsOf(std::span<const Instance> instances) {
  Bounds bounds;
  for (const Instance& instance : instances) {
    const Vec3 origin = instance.model->nodes.size() == 1 ? Vec3(0) : instance.origin;
    bounds.add(instance.objectBounds.transformed(instance.modelFromNode * translation(origin)));
  }
  return bounds;
}

Bounds boundsOf(std::span<const Instance> instances) {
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
    const auto heightOf = [&](std::uint32_t i) { return glm::dot(heightRow, Vec4(instance.posedPosition(i), 1)); };
    for (std::uint32_t i = 0; i < mesh.positions.size(); ++i) {
      // A vertex that no triangle uses has no normal.
      if (heightOf(i) < lowest && instance.unposed(i).normal != Vec3(0)) lowest = heightOf(i);
    }
    for (const auto* used : {&mesh.lines, &mesh.points}) {
      for (const std::uint32_t i : *used) lowest = std::min(lowest, heightOf(i));
    }
  }
  return std::isfinite(lowest) ? lowest : 0;
}

double swungByClock(double t, const Scene& scene) {
  return 1 - std::abs(1 - std::fmod(t + scene.animation.time / 4, 2.0));
}

Mat3 interpolatedRotation(const Scene& scene, double t, bool bySlerp) {
  constexpr EulerOrder kOrder = EulerOrder::yxz;
  const Slerp& ends = scene.slerp;
  if (!bySlerp) return eulerMatrix(glm::mix(ends.from, ends.to, t), kOrder);
  return glm::mat3_cast(slerp(eulerQuaternion(ends.from, kOrder), eulerQuaternion(ends.to, kOrder), t, ends.shortest));
}

}  // namespace pinhole
