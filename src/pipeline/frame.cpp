#include "pipeline/frame.h"

#include <algorithm>
#include <numeric>

#include "scene/rotation.h"

namespace pinhole {

std::array<std::uint32_t, 3> Instance::verticesOf(std::size_t triangle) const {
  const std::uint32_t* index = &surface->indices[triangle * 3];
  return {index[0], index[1], index[2]};
}

std::array<std::uint32_t, 3> Instance::positionsOf(std::size_t triangle) const {
  const std::uint32_t* index = &mesh().corners[triangle * 3];
  return {index[0], index[windingFlipped ? 2 : 1], index[windingFlipped ? 1 : 2]};
}

Facet Instance::facet(std::size_t triangle) const {
  Facet result = facetOf(mesh(), triangle);
  if (windingFlipped) result.normal = -result.normal;
  return result;
}

unsigned Instance::oppositeEdges(std::size_t triangle) const {
  const unsigned edges = mesh().edgesOf(triangle);  // Bit i runs from corner i, so it faces corner i + 2.
  const unsigned facing1 = edges >> 2 & 1;
  const unsigned facing2 = edges & 1;
  return (edges >> 1 & 1) | (windingFlipped ? facing2 << 1 | facing1 << 2 : facing1 << 1 | facing2 << 2);
}

bool Instance::culls(bool counterClockwise) const {
  return cull == (counterClockwise != frontIsCw ? CullFace::front : CullFace::back);
}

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
  return glm::min(glm::ivec2(scene.probe.at * Vec2(resolution)), resolution - 1);
}

std::vector<std::size_t> Frame::blendOrder() const {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    if (std::ranges::any_of(instances[i].materials, &ResolvedMaterial::blended)) order.push_back(i);
  }
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t i) { return camera.distanceTo(instances[i].bounds.center()); });
  return order;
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
