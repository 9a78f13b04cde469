#include "speed/cheaper_list.h"

#include "speed/mesh_culler.h"

namespace pinhole {

namespace {

constexpr std::size_t kFewestTriangles = 100'000;  // A smaller mesh is quick enough as it is.
constexpr double kFinePixels = 4;  // The most that a triangle's longest side may span, where the mesh is nearest.

void smooth(Draw& draw) {
  draw.unsharedVertices = false;
  if (draw.shading == ShadingMode::flat || draw.shading == ShadingMode::gouraud) draw.shading = ShadingMode::phong;
  if (draw.shading != ShadingMode::wireframe) return;
  draw.shading = ShadingMode::unlit;
  draw.anyOrder = true;
}

/// Flat shading, edges and the like show single triangles, so they take no level of detail. But on a large mesh whose
/// triangles are about a pixel across, none can be made out: the shading looks smooth, and lines cover it all.
std::set<std::size_t> standInsOf(const DrawList& list, const LodCache& lods,
                                 const std::function<Mat4(const Instance&)>& clipFromObject) {
  std::set<std::size_t> standIns;
  for (std::size_t i = 0; i < list.instances.size(); ++i) {
    const Instance& instance = list.instances[i];
    const ClusteredLods* built =
        instance.mesh().triangleCount() < kFewestTriangles ? nullptr : lods.find(instance.surface);
    if (built == nullptr) continue;
    const MeshCuller culler(clipFromObject(instance), Mat4(1), Mat4(1), instance.objectBounds,
                            {.size = list.resolution});
    if (culler.isWithinAPixel(built->levels.front(), built->usualSide / kFinePixels)) standIns.insert(i);
  }
  return standIns;
}

}  // namespace

std::optional<DrawList> cheaperListOf(const DrawList& list, const Shortcuts& allowed,
                                      const std::function<Mat4(const Instance&)>& clipFromObject) {
  std::set<std::size_t> standIns;
  if (allowed.standIns != nullptr) standIns = standInsOf(list, *allowed.standIns, clipFromObject);
  const bool merges = allowed.merger != nullptr && NodeMerger::gains(list);
  if (standIns.empty() && !merges) return std::nullopt;

  DrawList cheaper = list;
  cheaper.standIns = std::move(standIns);
  for (Pass& pass : cheaper.passes) {
    for (Draw& draw : pass.draws) {
      if (draw.primitive == Primitive::triangle && cheaper.standIns.contains(draw.instance)) smooth(draw);
    }
  }
  if (merges) allowed.merger->merge(cheaper);
  return cheaper;
}

}  // namespace pinhole
