#include "geometry/twins.h"

#include <algorithm>

#include "geometry/hashing.h"

namespace pinhole {
namespace {

/// A polygon's outline as sums of hashes of its edges, which do not depend on how it was cut into triangles.
struct Outline {
  std::uint64_t forward = 0;
  std::uint64_t backward = 0;
  std::size_t first = 0;  ///< Its triangles.
  std::size_t end = 0;
};

Outline outlineOf(const Mesh& mesh, std::size_t triangle) {
  Outline outline{.first = triangle};
  const std::uint32_t polygon = mesh.polygonOf(triangle);
  while (outline.first > 0 && mesh.polygonOf(outline.first - 1) == polygon) --outline.first;
  for (outline.end = outline.first; outline.end < mesh.triangleCount() && mesh.polygonOf(outline.end) == polygon;
       ++outline.end) {
    for (int i = 0; i < 3; ++i) {
      if ((mesh.edgesOf(outline.end) >> i & 1) == 0) continue;
      const std::uint64_t from = mesh.placeOf(mesh.corners[3 * outline.end + i]);
      const std::uint64_t to = mesh.placeOf(mesh.corners[3 * outline.end + (i + 1) % 3]);
      outline.forward += mixBits(from << 32 | to);
      outline.backward += mixBits(to << 32 | from);
    }
  }
  return outline;
}

/// Of the polygons that have a triangle for which `wanted` holds, those whose twin has one too.
template <typename Wanted>
std::vector<Outline> twinsAmong(const Mesh& mesh, Wanted wanted) {
  std::vector<Outline> outlines;
  for (std::size_t t = 0, count = mesh.triangleCount(); t < count; ++t) {
    if (wanted(t)) t = outlines.emplace_back(outlineOf(mesh, t)).end - 1;
  }
  std::vector<std::uint64_t> forwards;
  forwards.reserve(outlines.size());
  for (const Outline& outline : outlines) forwards.push_back(outline.forward);
  std::ranges::sort(forwards);
  std::erase_if(outlines, [&](const Outline& outline) {
    return outline.forward == outline.backward || !std::ranges::binary_search(forwards, outline.backward);
  });
  return outlines;
}

}  // namespace

std::vector<bool> twinnedTriangles(const Mesh& mesh) {
  // Most meshes have no twins, which the polygons around a few hundred places are enough to show.
  constexpr std::size_t kSamples = 509;
  const std::size_t count = mesh.triangleCount();
  std::vector<std::uint8_t> sampled(mesh.positions.size());
  for (std::size_t t = 0; t < count; t += count / kSamples + 1) {
    for (int i = 0; i < 3; ++i) sampled[mesh.placeOf(mesh.corners[3 * t + i])] = 1;
  }
  const auto isSampled = [&](std::size_t t) { return sampled[mesh.placeOf(mesh.corners[3 * t])] != 0; };
  if (twinsAmong(mesh, isSampled).empty()) return {};

  std::vector<bool> twinned(count);
  for (const Outline& twin : twinsAmong(mesh, [](std::size_t) { return true; })) {
    for (std::size_t t = twin.first; t < twin.end; ++t) twinned[t] = true;
  }
  if (static_cast<std::size_t>(std::count(twinned.begin(), twinned.end(), true)) < count / 100) return {};
  return twinned;
}

}  // namespace pinhole
