#include "pipeline/frame.h"

#include <algorithm>

namespace pinhole {

const Instance* Frame::instanceOf(int object) const {
  const auto found = std::ranges::find(instances, object, &Instance::object);
  return found == instances.end() ? nullptr : &*found;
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
