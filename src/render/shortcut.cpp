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
bool orderShows(const Frame& frame, const Draw& draw, const Prepared& prepared) {
  const Bounds& bounds = draw.instance.bounds;
  const double farthest = frame.lens.distanceTo(bounds.center()) + bounds.radius();
  const DepthBits bits = frame.scene.depth.bits;
  return (draw.state.blend != gl::Blend::off && !draw.evenlyBlended) || prepared.doubled || frame.scene.probe.show ||
         bits == DepthBits::fixed16 || depthGap(frame.lens, bits, farthest) > kFineDepth * bounds.radius();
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

std::optional<Shortcut> shortcutOf(const Pass& pass, const Draw& draw, const Prepared* prepared,
                                   const Rasterizer& rasterizer) {
  using Way = Shortcut::Way;
  const Mesh& mesh = draw.instance.model->mesh;
  const bool evenly = draw.state.blend == gl::Blend::off || draw.evenlyBlended;
  const bool simplifies = pass.simplifies && prepared != nullptr && evenly && !draw.unshared;
  const bool large = mesh.triangleCount() >= kWorthReordering;
  const bool sieves = rasterizer.software && mesh.triangleCount() >= kWorthSieving;
  if (pass.timed || drawsAllAsListed(pass.frame) || !(simplifies || large || sieves)) return std::nullopt;

  const Sight::Samples samples = !pass.multisampled           ? Sight::Samples::centres
                                 : rasterizer.standardSamples ? Sight::Samples::standard
                                                              : Sight::Samples::unknown;
  const Sight sight(
      pass.projection, pass.view, draw.world, mesh.bounds,
      {pass.size, keptBy(draw.state), samples, rasterizer.snap, pass.window.value_or(Vec4(-1, -1, 1, 1))});
  const std::size_t level = simplifies ? levelWithinAPixel(*prepared, sight) : 0;
  if (level == 0 && (!large || prepared == nullptr)) {
    return sieves && sight.sievesWhole() ? std::optional<Shortcut>({Way::unclustered, 0, sight}) : std::nullopt;
  }
  if (level == 0 && (draw.unshared || orderShows(pass.frame, draw, *prepared))) {
    return rasterizer.software || pass.window ? std::optional<Shortcut>({Way::sievedInOrder, 0, sight}) : std::nullopt;
  }
  if (rasterizer.software) return Shortcut{Way::sieved, level, sight};
  const std::size_t triangles = prepared->levels[level].surface.indices.size() / 3;
  return Shortcut{triangles < kWorthReordering ? Way::whole : Way::runs, level, sight};
}

}  // namespace pinhole
