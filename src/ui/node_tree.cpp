#include <algorithm>

#include <fmt/format.h>

#include "pipeline/pose.h"
#include "ui/motion_panels.h"
#include "ui/widgets.h"

// A model's nodes as a tree. A large one is open only along the way to the picked node, so it takes no state of its own
// and a bounded number of rows.

namespace pinhole::ui {

namespace {

constexpr int kMostNodesShownWhole = 12;
constexpr int kMostSiblings = 8;
constexpr int kMostLevels = 10;
constexpr int kMostNodesInCombo = 300;

/// The picked vertex and triangle stay while they are still those of the same mesh.
void pickNode(const PanelContext& c, int node) {
  const Instance* before = c.frame().picked();
  c.look([&](Scene& scene) {
    scene.pick.node = node;
    if (before == nullptr || node != static_cast<int>(before->node)) scene.pick.vertex = scene.pick.triangle = -1;
  });
}

class NodeTree {
 public:
  NodeTree(const PanelContext& c, const Model& model)
      : c_(c), model_(model), picked_(c.frame().scene.pick.node), childCounts_(model.nodes.size()) {
    if (picked_ >= std::ssize(model.nodes)) picked_ = -1;
    for (int node = picked_; node >= 0; node = model.nodes[node].parent) path_.push_back(node);
    for (const Node& node : model.nodes) {
      if (node.parent >= 0) ++childCounts_[node.parent];
    }
  }

  void draw() const {
    if (item(c_, -1, "The whole model", picked_ < 0)) pickNode(c_, -1);
    if (std::ssize(path_) <= kMostLevels) return drawChildrenOf(-1, 0);
    const int top = path_[kMostLevels];
    drawJump(fmt::format("… {} levels above", path_.size() - kMostLevels), top, 0);
    drawChildrenOf(top, 0);
  }

 private:
  bool drawRow(int id, const std::string& text, bool chosen, int depth) const {
    const float indent = c_.px(10) * static_cast<float>(depth) + 1;
    ImGui::Indent(indent);
    const bool pressed = item(c_, id, text, chosen);
    ImGui::Unindent(indent);
    return pressed;
  }

  void drawJump(const std::string& text, int node, int depth) const {
    ImGui::PushStyleColor(ImGuiCol_Text, im(c_.theme.palette().faint));
    if (drawRow(-2 - node, text, false, depth)) pickNode(c_, node);
    ImGui::PopStyleColor();
  }

  void drawChildrenOf(int parent, int depth) const {
    std::vector<int> children;
    int onPath = 0;
    for (int node = parent + 1; node < std::ssize(model_.nodes); ++node) {
      if (model_.nodes[node].parent != parent) continue;
      if (isOnPath(node)) onPath = static_cast<int>(children.size());
      children.push_back(node);
    }
    const int count = static_cast<int>(children.size());
    if (count == 0) return;
    const bool whole = std::ssize(model_.nodes) <= kMostNodesShownWhole;
    // Above the picked node's own siblings, only the way to it shows.
    const bool above = !whole && isOnPath(children[onPath]) && children[onPath] != picked_;
    const int first = above ? onPath : onPath / kMostSiblings * kMostSiblings;
    const int end = above ? first + 1 : std::min(first + kMostSiblings, count);
    if (first > 0 && !above) drawJump(fmt::format("… {} before", first), children[first - 1], depth);
    for (int i = first; i < end; ++i) {
      const int node = children[i];
      const bool open = childCounts_[node] > 0 && (whole || isOnPath(node) || (count == 1 && depth < 2));
      const char* sign = open ? "▼" : childCounts_[node] > 0 ? "▶" : model_.nodes[node].mesh ? "•" : "·";
      if (drawRow(node, fmt::format("{} {}", sign, titleOfNode(model_, node)), node == picked_, depth))
        pickNode(c_, node);
      if (open) drawChildrenOf(node, depth + 1);
    }
    if (end < count && !above) drawJump(fmt::format("… {} more", count - end), children[end], depth);
  }

  bool isOnPath(int node) const { return std::ranges::binary_search(path_, node, std::greater()); }

  const PanelContext& c_;
  const Model& model_;
  int picked_;
  std::vector<int> path_;  ///< From the picked node up, and so descending.
  std::vector<int> childCounts_;
};

/// A skinned mesh ignores its node's transform, so that counts only for a joint or a parent.
bool movesNothing(const Model& model, int node) {
  const auto hasIt = [&](const Skin& skin) { return std::ranges::count(skin.joints, node) > 0; };
  return model.nodes[node].skin && std::ranges::none_of(model.skins, hasIt) &&
         std::ranges::count(model.nodes, node, &Node::parent) == 0;
}

/// The picked node's entry in the object's pose, or a button that adds one.
void poseFields(const PanelContext& c, const Model& model) {
  const int object = c.scene().pick.object;
  const int node = c.scene().pick.node;
  const std::vector<NodePose>& poses = c.scene().objects[object].pose;
  const auto index = std::ranges::find(poses, node, &NodePose::node) - poses.begin();
  if (index == std::ssize(poses)) {
    if (movesNothing(model, node))
      return paragraph("Its joints place it. Pick one of those to move it.", c.theme.palette().faint);
    if (button(c, "Move it by hand"))
      c.edit([&](Scene& scene) { scene.objects[object].pose.push_back({.node = node}); });
    return;
  }
  fields(c, fmt::format("objects.{}.pose.{}.", object, index), {"rotation", "position"});
  if (!button(c, "Put it back")) return;
  c.edit([&](Scene& scene) { scene.objects[object].pose.erase(scene.objects[object].pose.begin() + index); });
}

}  // namespace

bool nodeWidget(const PanelContext& c) {
  const Instance* instance = c.frame().picked();
  if (instance == nullptr || std::ssize(instance->model->nodes) > kMostNodesInCombo) return false;
  const Model& model = *instance->model;
  const auto titleAt = [&](int node) {
    return node >= 0 && node < std::ssize(model.nodes) ? titleOfNode(model, node) : "none";
  };
  const int picked = c.scene().pick.node;
  if (!beginCombo(c, "pick.node", titleAt(picked), ImGui::GetContentRegionAvail().x)) return true;
  for (int node = -1; node < std::ssize(model.nodes); ++node) {
    if (item(c, node, titleAt(node), node == picked)) pickNode(c, node);
  }
  ImGui::EndCombo();
  return true;
}

void nodesSection(const PanelContext& c, bool open) {
  const Instance* instance = c.frame().picked();
  if (instance == nullptr || instance->model->nodes.size() < 2 || !section(c, "Nodes", open)) return;
  ImGui::PushID("nodes");
  NodeTree(c, *instance->model).draw();
  ImGui::PopID();
  field(c, "pick.node");
  const Pick& pick = c.scene().pick;
  if (pick.node < 0 || pick.node >= std::ssize(instance->model->nodes) || pick.object >= std::ssize(c.scene().objects))
    return;
  poseFields(c, *instance->model);
  readout(c, "node");
}

}  // namespace pinhole::ui
