#include "render/shortcut.h"

namespace pinhole {

namespace {

constexpr std::size_t kWorthSieving = 200;       // Triangles.
constexpr std::size_t kWorthReordering = 10000;  // So the shapes of the lessons are always drawn as they are listed.
constexpr double kFineDepth = 1e-5;              // Of an object's radius.

/// These teach by what is sent to the GPU and in which order, or may put a vertex anywhere.
bool drawsAllAsListed(const Frame& frame) {
  return frame.editedShaders || !frame.scene.depth.test || frame.scene.upload == Upload::everyFrame;
}

/// Of fragments at the same stored depth the first one stays, and blended ones pile up in turn.
bool orderShows(const Frame& frame, const Draw& draw, const ClusteredLods& lods) {
  const Bounds& bounds = draw.instance.bounds;
  const double farthest = frame.camera.distanceTo(bounds.center()) + bounds.radius();
  const DepthBits bits = frame.scene.depth.bits;
  return (draw.state.blend != gl::Blend::off && !draw.evenlyBlended) || lods.doubled || frame.scene.probe.show ||
         bits == DepthBits::fixed16 || depthGap(frame.camera, bits, farthest) > kFineDepth * bounds.radius();
}

int keptBy(const gl::State& state) {
  if (state.cull == GL_NONE) return 0;
  return (state.cull == GL_BACK) == (state.frontFace == GL_CCW) ? 1 : -1;
}

}  // namespace

bool mayHurry(const Frame& frame) {
  return frame.scene.shading.mode == ShadingMode::phong || frame.scene.shading.mode == ShadingMode::unlit;
}

bool maySimplify(const Frame& frame, ViewKind kind) {
  const Scene& scene = frame.scene;
  if (!mayHurry(frame) || drawsAllAsListed(frame) || scene.show.edges) return false;
  if (kind == ViewKind::observer) return !scene.show.fates;
  return !scene.raster.coarse && scene.view.picture != Picture::overdraw && !scene.show.vertices;
}

std::optional<DrawStrategy> drawStrategyOf(const Pass& pass, const Draw& draw, const ClusteredLods* lods,
                                           const Rasterizer& rasterizer) {
  using Way = DrawStrategy::Way;
  const Mesh& mesh = draw.instance.mesh();
  const bool evenly = draw.state.blend == gl::Blend::off || draw.evenlyBlended;
  const bool simplifies = pass.simplifies && lods != nullptr && evenly && !draw.unshared;
  const bool large = mesh.triangleCount() >= kWorthReordering;
  const bool sieves = rasterizer.software && mesh.triangleCount() >= kWorthSieving;
  if (pass.timed || drawsAllAsListed(pass.frame) || !(simplifies || large || sieves)) return std::nullopt;

  const MeshCuller::Samples samples = !pass.multisampled           ? MeshCuller::Samples::centres
                                      : rasterizer.standardSamples ? MeshCuller::Samples::standard
                                                                   : MeshCuller::Samples::unknown;
  const MeshCuller culler(
      pass.projection, pass.view, draw.world, mesh.bounds,
      {pass.size, keptBy(draw.state), samples, rasterizer.snap, pass.window.value_or(Vec4(-1, -1, 1, 1))});
  const std::size_t level = simplifies ? levelWithinAPixel(*lods, culler) : 0;
  if (level == 0 && (!large || lods == nullptr)) {
    return sieves && culler.sievesWhole() ? std::optional<DrawStrategy>({Way::unclustered, 0, culler}) : std::nullopt;
  }
  if (level == 0 && (draw.unshared || orderShows(pass.frame, draw, *lods))) {
    return rasterizer.software || pass.window ? std::optional<DrawStrategy>({Way::sievedInOrder, 0, culler})
                                              : std::nullopt;
  }
  if (rasterizer.software) return DrawStrategy{Way::sieved, level, culler};
  const std::size_t triangles = lods->levels[level].surface.indices.size() / 3;
  return DrawStrategy{triangles < kWorthReordering ? Way::whole : Way::runs, level, culler};
}

}  // namespace pinhole
