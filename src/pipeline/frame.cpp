#include "pipeline/frame.h"

#include <algorithm>

#include "pipeline/pose.h"

namespace pinhole {

const Instance* Frame::instanceOf(int object) const {
  const auto found = std::ranges::find(instances, object, &Instance::object);
  return found == instances.end() ? nullptr : &*found;
}

std::span<const Instance> Frame::instancesOf(int object) const {
  const auto first = std::ranges::find(instances, object, &Instance::object);
  return {first, std::find_if(first, instances.end(), [&](const Instance& other) { return other.object != object; })};
}

const Instance* Frame::picked() const {
  const Instance* first = instanceOf(scene.pick.object);
  const auto node = static_cast<std::size_t>(scene.pick.node);
  if (first == nullptr || node >= first->model->nodes.size()) return first;
  const std::vector<Node>& nodes = first->model->nodes;
  const std::span<const Instance> own = instancesOf(scene.pick.object);
  if (const auto found = std::ranges::find(own, node, &Instance::node); found != own.end()) return &*found;

  std::vector<bool> below(nodes.size());
  for (std::size_t i = node; i < nodes.size(); ++i)
    below[i] = i == node || (nodes[i].parent >= 0 && below[nodes[i].parent]);
  const auto skinned = std::ranges::find_if(own, [&](const Instance& instance) {
    return skinOf(instance) != nullptr && std::ranges::count(skinOf(instance)->joints, node) > 0;
  });
  if (skinned != own.end()) return &*skinned;
  const auto child = std::ranges::find_if(own, [&](const Instance& instance) { return below[instance.node]; });
  return child != own.end() ? &*child : first;
}

const Instance* Frame::withPickedVertex() const {
  const Instance* instance = picked();
  const int vertex = scene.pick.vertex;
  return instance != nullptr && vertex >= 0 && vertex < std::ssize(instance->mesh().positions) ? instance : nullptr;
}

const Instance* Frame::withPickedTriangle() const {
  const Instance* instance = picked();
  const auto triangle = static_cast<std::size_t>(scene.pick.triangle);
  return instance != nullptr && triangle < instance->mesh().triangleCount() ? instance : nullptr;
}

glm::ivec2 Frame::probedPixel() const {
  return glm::min(glm::ivec2(scene.probe.at * Vec2(windowSize)), windowSize - 1);
}

}  // namespace pinhole
