#include "render/pass_renderer.h"

#include <algorithm>

#include "pipeline/rasterizer.h"
#include "speed/draw_order.h"

namespace pinhole {

namespace {

using Purpose = ViewShading::Purpose;

std::optional<glm::ivec4> scissorOf(const DrawView& view) {
  if (!view.scissor) return std::nullopt;
  return glm::ivec4(view.scissor->x, view.scissor->y, view.scissor->width, view.scissor->height);
}

/// The fragments that peel.glsl keeps. A null bound sets no limit.
struct DepthRange {
  const gl::Target* nearBound = nullptr;
  const gl::Target* farBound = nullptr;
  bool withoutNearBound = false;  ///< Fragments at the near bound itself are left out.
};

/// WebGL wants a texture on every sampler, so one that is not read gets `spare`.
void setDepthRange(gl::Program& program, const DepthRange& range, const gl::Texture& spare) {
  program.set("pinhole_nearBound", 1);
  program.set("pinhole_farBound", 2);
  program.set("pinhole_nearTest", range.nearBound == nullptr ? 0 : range.withoutNearBound ? 2 : 1);
  program.set("pinhole_farTest", range.farBound == nullptr ? 0 : 1);
  gl::bindToUnit(1, range.nearBound != nullptr ? range.nearBound->depth().name() : spare.name());
  gl::bindToUnit(2, range.farBound != nullptr ? range.farBound->depth().name() : spare.name());
}

}  // namespace

struct PassRenderer::Job {
  Gpu& gpu;
  const DrawList& list;
  ViewShading& shading;
  glm::vec4 backdrop;
  int layers = 0;  ///< The most fragments that the back-to-front pass puts on one pixel.
};

const gl::Target& PassRenderer::count(Gpu& gpu, const DrawList& list, std::span<const Pass> passes, DrawView view,
                                      ViewShading& shading) {
  view.multisampled = false;
  const gl::Target& counts = gl::ensure(counts_, {.size = view.size});
  counts.begin({}, scissorOf(view));
  for (const Pass& pass : passes) {
    if (pass.kind == PassKind::shadow) continue;
    for (Draw draw : pass.draws) {
      if (draw.skipped) continue;
      draw.state = {.cull = draw.state.cull, .frontIsCw = draw.state.frontIsCw, .blending = Blending::add};
      draw.anyOrder = true;
      draw.unsharedVertices = draw.unsharedVertices && list.editedShaders;
      gpu.draw(list, view, draw, shading.useProgram(view, draw, Purpose::count).transforms);
    }
  }
  return counts;
}

/// Reads the counts back, since WebGL gives an occlusion query's answer only in a later frame.
int PassRenderer::layersOf(const Job& job, const DrawView& view) {
  const auto pass = std::ranges::find(job.list.passes, PassKind::backToFront, &Pass::kind);
  if (pass == job.list.passes.end()) return 0;
  const Rect area = view.scissor.value_or(Rect{0, 0, view.size.x, view.size.y});
  const gl::Target& counts = count(job.gpu, job.list, {&*pass, 1}, view, job.shading);
  std::uint8_t most = 0;
  for (const std::uint8_t fragments : counts.read(area.corner(), area.size())) most = std::max(most, fragments);
  return most;
}

// Depth peeling, from the back. Each round finds every pixel's farthest depth that is not yet drawn, and then blends
// the fragments at that depth into the picture with their own state.
void PassRenderer::drawBackToFront(const Job& job, const DrawView& view, const Pass& pass, const gl::Target& target) {
  const auto drawRange = [&](const DepthRange& range, std::optional<DepthTest> depthOnly) {
    for (Draw draw : pass.draws) {
      if (draw.skipped) continue;
      if (depthOnly) draw.state = {.cull = draw.state.cull, .frontIsCw = draw.state.frontIsCw, .depthTest = *depthOnly};
      draw.anyOrder = view.simplify;  // So that all rounds draw the same level of detail.
      const auto [program, transforms] = job.shading.useProgram(view, draw, Purpose::shadeLayer);
      setDepthRange(program, range, counts_->color());
      job.gpu.draw(job.list, view, draw, transforms);
    }
  };
  std::size_t turn = 0;
  const auto findLayer = [&](const DepthRange& range, DepthTest keeping) {
    const gl::Target& depths =
        gl::ensure(layerDepths_[turn++ % 2], {.size = view.size, .depthBits = 32, .depthOnly = true});
    depths.begin({}, scissorOf(view), keeping == DepthTest::less ? 1 : 0);
    drawRange(range, keeping);
    target.resume();
    return &depths;
  };

  const int most = view.reducedQuality ? kMostLayersInMotion : kMostLayers;
  const gl::Target* drawnFrom = nullptr;
  if (job.layers > most) {  // The nearest layers matter most, so what lies behind them is drawn first, unsorted.
    for (int i = 0; i <= most; ++i)
      drawnFrom = findLayer({.nearBound = drawnFrom, .withoutNearBound = true}, DepthTest::less);
    drawRange({.nearBound = drawnFrom}, std::nullopt);
  }
  for (int left = std::min(job.layers, most); left > 1; --left) {
    const gl::Target* layer = findLayer({.farBound = drawnFrom}, DepthTest::greater);
    drawRange({.nearBound = layer, .farBound = drawnFrom}, std::nullopt);
    drawnFrom = layer;
  }
  drawRange({.farBound = drawnFrom}, std::nullopt);
}

void PassRenderer::drawShadow(const Job& job, const DrawView& view, const Pass& pass) {
  const DrawList& list = job.list;
  const Bounds& ground = list.instances.front().bounds;
  const Mat4 groundFromWorld = scaling(Vec3(2 / ground.size().x)) * translation(-ground.center());
  const Vec4 cut = view.smallestW > 0 ? glm::transpose(view.view)[3] - Vec4(0, 0, 0, view.smallestW) : Vec4(0);
  for (const Draw& draw : pass.draws) {
    const ShaderVariant full = variantOf(list, draw);
    gl::Program& program =
        job.gpu.programs.use({"shadow.vert", "shadow.frag"}, {.cutout = full.cutout,
                                                              .alphaMap = full.alphaMap,
                                                              .affine = full.affine,
                                                              .turnedUv = full.turnedUv,
                                                              .techniques = full.techniques & kPosing});
    const Mat4& world = list.instances[draw.instance].worldFromObject;
    const Mat4 flattened = list.shadow.value().matrix * world;
    const Mat4 clipFromObject = view.projection * view.view * flattened;
    program.set("clipFromObject", clipFromObject);
    program.set("groundFromObject", groundFromWorld * flattened);
    program.set("heightRow", Vec4(0, 1, 0, -ground.center().y) * world);
    program.set("cutRow", cut * flattened);
    job.gpu.setMaterial(program, list, draw);
    program.set("opacity", (1 - kShadowKeeps) * draw.material.opacity);
    job.gpu.draw(list, view, draw, {.world = clipFromObject});
  }
}

void PassRenderer::drawPasses(const Job& job, const DrawView& view, const gl::Target& target) {
  target.begin(job.backdrop, scissorOf(view));
  job.shading.drawUnder(view);
  for (const Pass& pass : job.list.passes) {
    if (pass.kind == PassKind::shadow) {
      drawShadow(job, view, pass);
    } else if (pass.kind == PassKind::backToFront && job.layers > 1) {
      drawBackToFront(job, view, pass, target);
    } else if (pass.kind == PassKind::asListed && view.simplify) {
      for (const Draw* draw : nearestFirst(job.list, pass, view.projection * view.view)) {
        if (!draw->skipped)
          job.gpu.draw(job.list, view, *draw, job.shading.useProgram(view, *draw, Purpose::shade).transforms);
      }
    } else {
      for (Draw draw : pass.draws) {
        if (draw.skipped) continue;
        if (pass.kind == PassKind::backToFront) draw.anyOrder = view.simplify;
        job.gpu.draw(job.list, view, draw, job.shading.useProgram(view, draw, Purpose::shade).transforms);
      }
    }
  }
  job.shading.drawOver(view);
}

void PassRenderer::draw(Gpu& gpu, const DrawList& list, const DrawView& view, ViewShading& shading,
                        const glm::vec4& backdrop) {
  Job job{gpu, list, shading, backdrop};
  job.layers = layersOf(job, view);
  constexpr std::array kDepthBits{16, 24, 32};
  gl::TargetFormat format{.size = view.size,
                          .depthBits = kDepthBits[static_cast<std::size_t>(list.depthBits)],
                          .stencil = list.shadow.has_value(),
                          .multisampled = view.multisampled};
  if (job.layers == 0) layerDepths_ = {};
  if (!view.multisampled || (job.layers <= 1 && list.sampling != Sampling::supersample)) {
    if (job.layers == 0) sample_.reset();
    drawPasses(job, view, gl::ensure(picture_, format));
    picture_->resolve();
    return;
  }

  // Supersampling: the picture is drawn once for each sample, shifted to its place, and those are averaged. Sorted
  // layers need it too, since each sample has an order of its own and a shader cannot read single samples in ES 3.0.
  format.multisampled = false;
  const gl::Target& sample = gl::ensure(sample_, format);
  const gl::Target& picture = gl::ensure(picture_, {.size = view.size});
  picture.begin({});
  for (std::size_t i = 0; i < kSampleOffsets.size(); ++i) {
    DrawView shifted = view;
    shifted.multisampled = false;
    shifted.projection = shiftToSample(kSampleOffsets[i], view.size) * view.projection;
    drawPasses(job, shifted, sample);
    picture.resume();
    gl::apply({.blend = gl::Blend::mix(1.0F / static_cast<float>(i + 1))});
    gl::bindTexture(sample.color(), GL_NEAREST, GL_NEAREST);
    gpu.fillViewport(gpu.programs.use({"quad.vert", "copy.frag"}));
  }
}

}  // namespace pinhole
