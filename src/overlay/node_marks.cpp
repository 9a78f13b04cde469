#include <algorithm>

#include <fmt/format.h>

#include "overlay/motion_marks.h"
#include "pipeline/pose.h"
#include "scene/rotation.h"
#include "scene/value.h"

// A model's picked node, its skeleton, and how its joints share the picked vertex.

namespace pinhole {

namespace {

constexpr std::size_t kMostJoints = 400;
constexpr std::size_t kMostNamedJoints = 24;

Color jointColorOf(std::size_t joint) {
  return {kJointColors[joint % kJointColors.size()], 1};
}

/// The nodes that a skeleton shows, each with its colour's number: the skins' joints, or without a skin all nodes.
std::map<std::size_t, std::size_t> jointsOf(const Model& model) {
  std::map<std::size_t, std::size_t> joints;
  for (const Skin& skin : model.skins) {
    for (std::size_t i = 0; i < skin.joints.size() && joints.size() < kMostJoints; ++i)
      joints.emplace(skin.joints[i], i);
  }
  for (std::size_t i = 0; model.skins.empty() && i < std::min(model.nodes.size(), kMostJoints); ++i) joints[i] = i;
  return joints;
}

/// Each node's frame, as far as the morph has carried it. Only a skin has its joints in its own object space.
std::vector<Mat4> nodeFramesOf(const Frame& frame, const Instance& instance, double morph) {
  if (morph < 1 && skinOf(instance) == nullptr) return {};
  const Object& object = frame.scene.objects[instance.object];
  std::vector<Mat4> frames = poseNodes(object, *instance.model, frame.scene.animation.time).modelFromNode;
  const Mat4 worldFromModel = morphedWorld(instance.worldFromModel, morph);
  for (Mat4& each : frames) each = worldFromModel * each;
  return frames;
}

void markSkeleton(const Canvas& c, const Model& model, const std::vector<Mat4>& frames) {
  const auto joints = jointsOf(model);
  const bool few = joints.size() <= kMostNamedJoints;
  for (const auto& [node, number] : joints) {
    const auto parent = joints.find(model.nodes[node].parent);
    if (parent == joints.end()) continue;
    const std::array bone{Vec3(frames[parent->first][3]), Vec3(frames[node][3])};
    c.top.of(titleOfNode(model, parent->first)).outline(bone, {jointColorOf(parent->second), few ? 4 : 2.5});
  }
  for (const auto& [node, number] : joints) {
    const Vec3 place(frames[node][3]);
    const std::string name = titleOfNode(model, node);
    c.top.dot(place, Color(kEdgeColor, 1), few ? 13 : 8);
    c.top.of(name).dot(place, jointColorOf(number), few ? 9 : 5);
    if (few && c.scene.show.names) c.top.of(name).label(place, name, c.palette.text, {0, -1});
  }
}

/// Where each of its joints alone would put the picked vertex. Blended matrices put it on the line between those.
void markInfluences(const Canvas& c, const Instance& instance) {
  const auto vertex = static_cast<std::uint32_t>(c.scene.pick.vertex);
  const JointWeights influences = influencesOf(*instance.pose, instance.mesh(), vertex);
  if (std::max({influences.weights.x, influences.weights.y, influences.weights.z, influences.weights.w}) == 1) return;
  const Mat4 world = morphedWorld(instance.worldFromObject, c.morph);
  const Vec3 bind = morphed(*instance.pose, instance.mesh(), vertex, instance.unposed(vertex)).position;
  const Vec3 blended = transformPoint(world, instance.posedPosition(vertex));
  for (int i = 0; i < 4; ++i) {
    if (influences.weights[i] == 0) continue;
    const std::size_t joint = influences.joints[i];
    const Vec3 alone = transformPoint(world * instance.pose->joints[joint], bind);
    c.top.outline(std::array{blended, alone}, {jointColorOf(joint), 1.5});
    c.top.dot(alone, Color(kEdgeColor, 1), 12);
    c.top.of(titleOfNode(*instance.model, skinOf(instance)->joints[joint])).dot(alone, jointColorOf(joint), 8);
    c.top.valueLabel("skin.weight", alone, "× " + shortNumber(influences.weights[i]), c.palette.text,
                     c.top.wayOf(blended, alone));
  }
}

/// Its axes and its name; and the box of its mesh, unless a vertex is the subject.
void markPickedNode(const Canvas& c, const Instance& instance, const Mat4& frame) {
  const auto node = static_cast<std::size_t>(c.scene.pick.node);
  if (c.frame.withPickedVertex() != nullptr || c.scene.probe.show) return;
  if (instance.node == node) {
    markBox(c.top.of("node"), instance.objectBounds, morphedWorld(instance.worldFromObject, c.morph),
            {c.palette.picked, 1.5});
    if (skinOf(instance) != nullptr) return;  // Its own frame places nothing.
  }
  const Vec3 origin(frame[3]);
  const double length = c.top.lengthOf(38, origin);
  for (int axis = 0; axis < 3; ++axis)
    c.top.of("node").arrow(origin, origin + unitOr(Vec3(frame[axis]), Vec3(0)) * length, {c.palette.axes[axis], 2.5});
  if (!c.scene.show.names || !c.scene.skinning.skeleton)
    c.top.of("node").label(origin, titleOfNode(*instance.model, node), c.palette.picked, {-0.7, -0.7});
}

void addWeightsLegend(const Canvas& c, const Model& model) {
  const auto node = weighedJointOf(c.frame);
  const auto joints = jointsOf(model);
  if (c.scene.skinning.weights != ShownWeights::joint || !node || !joints.contains(*node)) return;
  c.overlay.legend.push_back({"weight 0", Color(kNoWeightColor, 1)});
  c.overlay.legend.push_back({"1 for " + titleOfNode(model, *node), jointColorOf(joints.at(*node))});
}

}  // namespace

void markBox(const Pen& pen, const Bounds& box, const Mat4& matrix, const Ink& ink) {
  if (box.empty()) return;
  const auto corners = box.corners();
  for (int corner = 0; corner < 8; ++corner) {
    for (const int axis : {1, 2, 4}) {
      if ((corner & axis) == 0)
        pen.line(transformPoint(matrix, corners[corner]), transformPoint(matrix, corners[corner | axis]), ink);
    }
  }
}

std::optional<std::size_t> weighedJointOf(const Frame& frame) {
  const Instance* picked = frame.picked();
  const Skin* skin = picked != nullptr ? skinOf(*picked) : nullptr;
  if (skin == nullptr) return std::nullopt;
  if (std::ranges::count(skin->joints, frame.scene.pick.node) > 0) return frame.scene.pick.node;
  if (frame.withPickedVertex() == nullptr) return skin->joints.front();
  return skin->joints[strongestOf(picked->mesh().jointWeights[frame.scene.pick.vertex])];
}

std::optional<int> jointAt(const View& view, const Vec2& pixel) {
  const Frame& frame = *view.frame;
  const Instance* picked = frame.picked();
  if (!frame.scene.skinning.skeleton || picked == nullptr || view.kind == ViewKind::texture) return std::nullopt;
  const bool outside = view.kind == ViewKind::observer;
  const std::vector<Mat4> frames = nodeFramesOf(frame, *picked, outside ? view.viewpoint.morph : 1);
  if (frames.empty()) return std::nullopt;
  const Mat4 windowFromWorld =
      outside ? viewportMatrix({0, 0, view.size().x, view.size().y}) * view.viewpoint.clipFromWorld()
              : viewportMatrix(frame.viewport) * frame.camera.clipFromWorld();
  std::optional<int> nearest;
  double reach = std::min(view.size().x, view.size().y) / 60.0;
  for (const auto& [node, number] : jointsOf(*picked->model)) {
    const Vec4 place = windowFromWorld * frames[node][3];
    const double distance = glm::distance(Vec2(place) / place.w, pixel);
    if (place.w > 0 && distance < reach) std::tie(nearest, reach) = std::pair(static_cast<int>(node), distance);
  }
  return nearest;
}

void markNodes(const Canvas& c, bool outside) {
  const Skinning& skinning = c.scene.skinning;
  const Instance* picked = c.frame.picked();
  if (picked == nullptr) return;
  const Model& model = *picked->model;
  if (outside) addWeightsLegend(c, model);
  const bool hasNode = static_cast<std::size_t>(c.scene.pick.node) < model.nodes.size();
  if (!skinning.skeleton && !hasNode) return;
  const std::vector<Mat4> frames = nodeFramesOf(c.frame, *picked, c.morph);
  if (frames.empty()) return;
  if (skinning.skeleton) markSkeleton(c, model, frames);
  if (skinning.skeleton && skinOf(*picked) != nullptr && c.frame.withPickedVertex() != nullptr)
    markInfluences(c, *picked);
  if (hasNode) markPickedNode(c, *picked, frames[c.scene.pick.node]);
}

}  // namespace pinhole
