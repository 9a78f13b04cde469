#include "speed/draw_order.h"

#include <algorithm>

namespace pinhole {

std::vector<const Draw*> nearestFirst(const DrawList& list, const Pass& pass, const Mat4& clipFromWorld) {
  constexpr std::size_t kCrowd = 64;
  const auto isOpaque = [](const Draw& draw) {
    return draw.state.blending == Blending::off && draw.state.depthWrite && draw.state.depthTest == DepthTest::less;
  };
  std::vector<const Draw*> draws;
  draws.reserve(pass.draws.size());
  for (const Draw& draw : pass.draws) draws.push_back(&draw);
  if (draws.size() < kCrowd) return draws;

  const Vec3 deeper(glm::transpose(clipFromWorld)[2]);
  std::vector<double> depths;
  depths.reserve(list.instances.size());
  for (const Instance& instance : list.instances) {
    const double depth = glm::dot(deeper, instance.bounds.center());
    depths.push_back(std::isfinite(depth) ? depth : 0);
  }
  const auto rest =
      std::stable_partition(draws.begin(), draws.end(), [&](const Draw* draw) { return isOpaque(*draw); });
  std::ranges::stable_sort(draws.begin(), rest, {}, [&](const Draw* draw) { return depths[draw->instance]; });
  return draws;
}

}  // namespace pinhole
