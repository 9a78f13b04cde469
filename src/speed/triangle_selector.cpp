// A GPU culls single triangles faster than the CPU could, so it gets a few runs of the clusters that may show. A
// software rasterizer gets lists of the single triangles that may: cluster by cluster where their order does not show,
// and else in the mesh's order, found through the clusters or, until those are built, without them.

#include "speed/triangle_selector.h"

#include <utility>

#include "geometry/parallel.h"
#include "pipeline/clipping.h"

namespace pinhole {

namespace {

constexpr std::size_t kWorthCulling = 200;       // Triangles.
constexpr std::size_t kWorthReordering = 10000;  // So the shapes of the lessons are always drawn as they are listed.
constexpr std::size_t kMostRuns = 32;
constexpr double kFineDepth = 1e-5;  // Of an object's radius.

/// Whether the scene teaches by what is sent and in which order, or has a shader that may put a vertex anywhere.
bool needsEveryTriangle(const TriangleQuery& query) {
  const bool paintersOrder = query.draw.state.depthTest == DepthTest::off && !query.draw.anyOrder;
  return paintersOrder || query.list.editedShaders || query.list.upload == Upload::everyFrame;
}

bool blendsInOrder(const Draw& draw) {
  return draw.state.blending != Blending::off && !draw.anyOrder;
}

/// Whether two fragments may have the same stored depth, so that the first one drawn stays.
bool depthsMayTie(const TriangleQuery& query, const ClusteredLods& lods) {
  const DrawList& list = query.list;
  const Bounds& bounds = list.instances[query.draw.instance].bounds;
  const double farthest = list.camera.distanceTo(bounds.center()) + bounds.radius();
  return lods.hasCoincidentTriangles || list.depthBits == DepthBits::fixed16 ||
         depthGap(list.camera, list.depthBits, farthest) > kFineDepth * bounds.radius();
}

/// Each ray that a closed mesh stops meets a triangle that faces the light, so under the mask those alone cast its
/// whole planar shadow. Gives their winding on the screen, or 0 where the draw needs the others too.
int windingOfLitSide(const TriangleQuery& query) {
  const Draw& draw = query.draw;
  // Without the offset, each layer of the shadow fights the ground in a pattern of its own. With samples, a thin
  // triangle is shaded from outside itself, and may be taken for one below the ground.
  if (!query.list.shadow || !draw.state.oncePerPixel || !draw.state.polygonOffset || query.multisampled) return 0;
  const Instance& instance = query.list.instances[draw.instance];
  const Winding winding = instance.mesh().winding;
  if (draw.materialIndex != kNoIndex || (winding != Winding::outward && winding != Winding::inward)) return 0;
  const Vec4& light = query.list.shadow->light;
  if (light.y <= light.w * instance.bounds.max.y) return 0;
  // Flattening leaves the light as the centre of projection.
  const double side = glm::dot(instance.worldFromObject * eyeOf(query.projection * query.view * query.world), light);
  return static_cast<int>(glm::sign(side)) * ((winding == Winding::outward) != instance.windingFlipped ? 1 : -1);
}

MeshCuller::Raster rasterOf(const TriangleQuery& query, const Rasterizer& rasterizer) {
  using Samples = MeshCuller::Samples;
  const DrawState& state = query.draw.state;
  MeshCuller::Raster raster{.size = query.size, .snap = rasterizer.snap};
  raster.keptWinding = windingOfLitSide(query);
  if (state.cull != CullFace::none) raster.keptWinding = (state.cull == CullFace::back) != state.frontIsCw ? 1 : -1;
  if (query.multisampled) raster.samples = rasterizer.standardSamples ? Samples::standard : Samples::unknown;
  if (const auto& scissor = query.scissor) {
    const Vec4 pixels(scissor->corner(), scissor->corner() + scissor->size());
    raster.scissor = glm::clamp(pixels * 2.0 / Vec4(query.size, query.size) - 1.0, -1.0, 1.0);
  }
  return raster;
}

std::span<const Cluster> clustersOf(const Level& level, std::uint32_t material) {
  if (material == kNoIndex) return level.clusters;
  const Run run = material < level.materials.size() ? level.materials[material] : Run{};
  return std::span(level.clusters).subspan(run.first, run.count);
}

std::uint32_t triangleAt(const TriangleQuery& query, std::uint32_t place) {
  return query.order.empty() ? place : query.order[place];
}

/// Collects triangles, and hands them on a batch at a time.
struct Batcher {
  const TriangleSelector::Sink& sink;
  TriangleBatch batch;
  std::vector<std::uint32_t> triangles;

  void flushIfFull() {
    if (triangles.size() >= kBatchTriangles) flush();
  }
  void flush() {
    batch.list = triangles;
    if (!triangles.empty()) sink(batch);
    triangles.clear();
  }
};

void listWithoutClusters(const TriangleQuery& query, const MeshCuller& culler, const TriangleSelector::Sink& sink) {
  const Surface& surface = *query.list.instances[query.draw.instance].surface;
  Batcher batcher{sink};
  std::vector<std::uint32_t> offered;
  std::vector<std::uint32_t> kept;
  for (std::uint32_t first = query.places.first; first < query.places.end(); first += kClusterTriangles) {
    offered.resize(std::min<std::size_t>(kClusterTriangles, query.places.end() - first));
    for (std::uint32_t i = 0; i < offered.size(); ++i) offered[i] = triangleAt(query, first + i);
    kept.clear();
    culler.cullTriangles(surface, offered, kept);
    for (const std::uint32_t i : kept) batcher.triangles.push_back(first + i);
    batcher.flushIfFull();
  }
  batcher.flush();
}

}  // namespace

void TriangleSelector::listInOrder(const TriangleQuery& query, const MeshCuller& culler, const ClusteredLods& built,
                                   const Sink& sink) {
  const Level& full = built.levels.front();
  const std::span<const Cluster> clusters = clustersOf(full, query.draw.materialIndex);
  survives_.resize(std::max(survives_.size(), built.sources.size()));
  const auto mark = [&](std::size_t begin, std::size_t end) {
    std::vector<std::uint32_t> triangles;
    for (const Cluster& cluster : clusters.subspan(begin, end - begin)) {
      if (culler.mayShow(cluster)) culler.cullTriangles(full.surface, cluster, triangles);
    }
    for (const std::uint32_t triangle : triangles) survives_[built.sources[triangle]] = 1;
  };
  inParallel(clusters.size(), mark, 1000);

  Batcher batcher{sink};
  for (std::uint32_t place = query.places.first; place < query.places.end(); ++place) {
    if (std::exchange(survives_[triangleAt(query, place)], 0) == 0) continue;
    batcher.triangles.push_back(place);
    batcher.flushIfFull();
  }
  batcher.flush();
}

bool TriangleSelector::select(const TriangleQuery& query, const Sink& sink) {
  const Draw& draw = query.draw;
  const Instance& instance = query.list.instances[draw.instance];
  const std::size_t count = instance.mesh().triangleCount();
  // Clusters, and the positions that are culled here, are those of the mesh at rest.
  if (instance.pose || count < kWorthCulling || needsEveryTriangle(query)) return false;
  const ClusteredLods* built = lods != nullptr ? lods->find(instance.surface) : nullptr;
  const bool reorders = built != nullptr && !draw.unsharedVertices && !blendsInOrder(draw);
  const bool large = built != nullptr && count >= kWorthReordering;
  const bool simplify = reorders && (query.simplify || query.list.standIns.contains(draw.instance));
  if (!rasterizer.software && !large && !simplify) return false;

  const MeshCuller culler(query.projection, query.view, query.world, instance.mesh().bounds,
                          rasterOf(query, rasterizer));
  const std::size_t coarseness = simplify ? levelWithinAPixel(*built, culler) : 0;
  if (coarseness == 0 && !large) {
    if (!rasterizer.software || !culler.cullsUnclustered()) return false;
    listWithoutClusters(query, culler, sink);
    return true;
  }
  // The pixels in a scissor are the probe's, which names the first triangle of those that tie.
  if (coarseness == 0 && (!reorders || query.scissor || depthsMayTie(query, *built))) {
    if (!rasterizer.software && !query.scissor) return false;
    listInOrder(query, culler, *built, sink);
    return true;
  }

  const Level& level = built->levels[coarseness];
  const std::span<const Cluster> clusters = clustersOf(level, draw.materialIndex);
  if (!rasterizer.software) {
    const std::size_t most = level.surface.indices.size() / 3 < kWorthReordering ? 1 : kMostRuns;
    for (const Run& run : culler.runsOf(clusters, most))
      sink({.level = &level, .simplified = coarseness > 0, .run = run});
    return true;
  }
  Batcher batcher{sink, {.level = &level, .simplified = coarseness > 0}};
  for (const Cluster* cluster : culler.nearestFirst(clusters)) {
    culler.cullTriangles(level.surface, *cluster, batcher.triangles);
    batcher.flushIfFull();
  }
  batcher.flush();
  return true;
}

}  // namespace pinhole
