// The CPU's walk of the draw list for one pixel, with its copy of the output merger.

#include <algorithm>
#include <map>
#include <numeric>

#include "pipeline/trace.h"

namespace pinhole {

namespace {

double depthOf(const Hit& hit) {
  return (hit.clip.z / hit.clip.w + 1) / 2;
}

class PixelWalk {
 public:
  PixelWalk(const Frame& frame, glm::ivec2 pixel)
      : frame_(frame),
        trace_{.pixel = pixel,
               .ndc = (Vec2(pixel) + 0.5) * 2.0 / Vec2(frame.windowSize) - 1.0,
               .layers = {Layer{.shaded = {.color = {frame.background, 1}}}}} {}

  PixelTrace run() {
    for (const Pass& pass : frame_.passes) {
      const Mat4 flattening = pass.kind == PassKind::shadow ? frame_.shadow.value().matrix : Mat4(1);
      std::vector<Candidate> candidates = rasterize(pass, frame_.camera.clipFromWorld() * flattening);
      if (pass.kind == PassKind::shadow) {
        darken(candidates, flattening);
        continue;
      }
      if (pass.kind == PassKind::backToFront) {
        std::ranges::stable_sort(candidates, std::greater(),
                                 [](const Candidate& c) { return static_cast<float>(depthOf(c.hit)); });
      }
      for (const Candidate& candidate : candidates) merge(candidate);
    }
    return finish();
  }

 private:
  /// A fragment on its way to the output merger.
  struct Candidate {
    const Draw* draw;
    Mat4 clipFromObject;
    Hit hit;
  };

  std::vector<Hit> hitsOf(const Instance& instance, Primitive primitive, const Mat4& clipFromObject) const {
    const glm::ivec2 size = frame_.windowSize;
    if (primitive == Primitive::triangle) return pinhole::hitsOf(instance, clipFromObject, trace_.ndc);
    if (primitive == Primitive::line) return lineHitsOf(instance, clipFromObject, trace_.pixel, size);
    return pointHitsOf(instance, clipFromObject, trace_.pixel, size, pointSizeOf(instance.mesh(), size));
  }

  /// The pass's fragments on this pixel, in the order of its draws.
  std::vector<Candidate> rasterize(const Pass& pass, const Mat4& clipFromWorld) const {
    std::map<std::pair<std::size_t, Primitive>, std::vector<Hit>> hits;  // A mesh is searched once for all its draws.
    std::vector<Candidate> candidates;
    for (const Draw& draw : pass.draws) {
      const Instance& instance = frame_.instances[draw.instance];
      const Mat4 clipFromObject = clipFromWorld * instance.worldFromObject;
      const auto [found, fresh] = hits.try_emplace({draw.instance, draw.primitive});
      if (fresh) found->second = hitsOf(instance, draw.primitive, clipFromObject);
      const std::vector<std::uint32_t>& materials = materialsOf(instance.mesh(), draw.primitive);
      for (const Hit& hit : found->second) {
        const bool inDraw =
            draw.materialIndex == kNoIndex || draw.materialIndex == (materials.empty() ? 0 : materials[hit.element]);
        if (inDraw) candidates.push_back({&draw, clipFromObject, hit});
      }
    }
    return candidates;
  }

  Shaded shade(const Candidate& c) const {
    return pinhole::shade(frame_, *c.draw, c.clipFromObject, c.hit, trace_.pixel);
  }

  /// The CPU's copy of shadow.frag. The shadow darkens what has been drawn so far, which is at most the ground.
  void darken(const std::vector<Candidate>& candidates, const Mat4& flattening) {
    const Bounds& ground = frame_.instances.front().bounds;
    for (const Candidate& candidate : candidates) {
      const Shaded caster = shade(candidate);
      const Vec4 flattened = flattening * Vec4(caster.position, 1);
      const Vec3 offset = glm::abs(Vec3(flattened) / flattened.w - ground.center());
      const bool onGround = flattened.w > 0 && caster.position.y >= ground.center().y &&
                            std::max(offset.x, offset.z) <= ground.size().x / 2;
      const double depth = depthOf(candidate.hit);
      if (!onGround || depth < 0 || depth > 1 || caster.color.w == 0) continue;
      for (Layer& layer : trace_.layers) layer.shadow *= glm::mix(1.0, kShadowKeeps, caster.color.w);
      if (candidate.draw->state.oncePerPixel) return;
    }
  }

  /// Gives the fragment its fate, and if it shows lays it over the layers so far.
  void merge(const Candidate& candidate) {
    const DrawState& state = candidate.draw->state;
    Fragment& fragment =
        trace_.fragments.emplace_back(Fragment{candidate.hit, candidate.draw->instance, depthOf(candidate.hit)});
    const double stored = storedDepth(fragment.depth, frame_.depthBits);
    if (fragment.depth < 0 || fragment.depth > 1) {
      fragment.fate = Fate::clipped;
      fragment.reason = fragment.depth < 0 ? "before near" : "beyond far";
    } else if (state.cull == (fragment.counterClockwise != state.frontIsCw ? CullFace::front : CullFace::back)) {
      fragment.fate = Fate::culled;
      fragment.reason = state.cull == CullFace::back ? "back face" : "front face";
    } else if (state.depthTest != DepthTest::off && stored > depthBuffer_) {
      fragment.reason = "failed the test";
    } else if (state.depthTest == DepthTest::less && stored == depthBuffer_) {
      fragment.reason = "same depth";
    } else if (Shaded shaded = shade(candidate); shaded.color.w == 0) {
      fragment.reason = "discarded";
    } else {
      const double alpha = state.blending == Blending::over ? shaded.color.w : 1;
      if (state.depthWrite) depthBuffer_ = stored;
      fragment.fate = Fate::visible;
      if (alpha < 1) fragment.reason = "blended";
      cover(alpha);
      trace_.layers.push_back({.fragment = trace_.fragments.size() - 1, .shaded = std::move(shaded), .share = alpha});
    }
  }

  /// Takes from the layers so far what a fragment of that opacity hides.
  void cover(double alpha) {
    for (Layer& layer : trace_.layers) {
      layer.share *= 1 - alpha;
      if (alpha < 1 || !layer.fragment) continue;
      trace_.fragments[*layer.fragment].fate = Fate::hidden;
      trace_.fragments[*layer.fragment].reason = "overwritten";
    }
    if (alpha == 1) trace_.layers.clear();
  }

  /// Puts the fragments and the layers in the order in which they are read.
  PixelTrace finish() {
    std::vector<std::size_t> order(trace_.fragments.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return trace_.fragments[i].depth; });
    std::ranges::stable_sort(trace_.fragments, {}, &Fragment::depth);
    std::ranges::reverse(trace_.layers);
    for (Layer& layer : trace_.layers) {
      if (layer.fragment) layer.fragment = std::ranges::find(order, *layer.fragment) - order.begin();
      trace_.color += layer.contribution();
    }
    trace_.front = trace_.layers.front().fragment;
    return std::move(trace_);
  }

  const Frame& frame_;
  PixelTrace trace_;
  double depthBuffer_ = 1;
};

}  // namespace

std::string_view nameOf(Fate fate) {
  return std::array{"visible", "hidden", "culled", "clipped"}[static_cast<std::size_t>(fate)];
}

PixelTrace tracePixel(const Frame& frame, glm::ivec2 pixel) {
  return PixelWalk(frame, pixel).run();
}

}  // namespace pinhole
