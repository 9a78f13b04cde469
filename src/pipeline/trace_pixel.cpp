// The CPU's walk of the draw list for one pixel, with its copy of the output merger.

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "pipeline/trace.h"

namespace pinhole {

namespace {

double depthOf(const Hit& hit) {
  return (hit.clip.z / hit.clip.w + 1) / 2;
}

/// An alpha of 0 is a discard, except on a fragment that is merely clear and still does something to the pixel.
bool isDiscarded(const Draw& draw, const Shaded& shaded) {
  if (shaded.color.w != 0) return false;
  if (draw.alphaCutoff > 0 || draw.shading == ShadingMode::wireframe) return true;
  return draw.state.blending == Blending::over && !draw.state.depthWrite;
}

/// Follows one sample, at `offset` from the pixel's centre.
class PixelWalk {
 public:
  PixelWalk(const Frame& frame, glm::ivec2 pixel, const Vec2& offset)
      : frame_(frame),
        shift_(shiftToSample(offset, frame.windowSize)),
        trace_{.pixel = pixel,
               .ndc = (Vec2(pixel) + 0.5) * 2.0 / Vec2(frame.windowSize) - 1.0,
               .layers = {Layer{.shaded = {.color = {frame.background, 1}}}},
               .color = frame.background} {}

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
      if (fresh) found->second = hitsOf(instance, draw.primitive, shift_ * clipFromObject);
      const std::vector<std::uint32_t>& materials = materialsOf(instance.mesh(), draw.primitive);
      for (const Hit& hit : found->second) {
        const bool inDraw =
            draw.materialIndex == kNoIndex || draw.materialIndex == (materials.empty() ? 0 : materials[hit.element]);
        if (inDraw) candidates.push_back({&draw, clipFromObject, hit});
      }
    }
    return candidates;
  }

  /// Multisampling shades at the pixel's centre, even where that lies outside the triangle.
  Shaded shade(const Candidate& c) const {
    if (frame_.sampling != Sampling::multisample || c.hit.primitive != Primitive::triangle) {
      return pinhole::shade(frame_, *c.draw, shift_ * c.clipFromObject, c.hit, trace_.pixel);
    }
    const Instance& instance = frame_.instances[c.draw->instance];
    const auto positions = instance.positionsOf(c.hit.element);
    std::array<Vec4, 3> corners{};
    for (int i = 0; i < 3; ++i) corners[i] = c.clipFromObject * Vec4(instance.placeOf(positions[i]), 1);
    Hit atCentre = c.hit;
    atCentre.barycentric = barycentricAt(corners, trace_.ndc);
    return pinhole::shade(frame_, *c.draw, c.clipFromObject, atCentre, trace_.pixel);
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
      const double kept = glm::mix(1.0, kShadowKeeps, caster.color.w);
      for (Layer& layer : trace_.layers) layer.shadow *= kept;
      trace_.color *= kept;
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
    } else if (Shaded shaded = shade(candidate); isDiscarded(*candidate.draw, shaded)) {
      fragment.reason = "discarded";
    } else {
      const double premultiplier = candidate.draw->premultiplied ? shaded.color.w : 1;
      const BlendStep step = blend(state.blending, shaded.color * Vec4(Vec3(premultiplier), 1), trace_.color);
      if (state.depthWrite) depthBuffer_ = stored;
      fragment.fate = Fate::visible;
      if (!step.replaces()) fragment.reason = "blended";
      cover(step);
      trace_.color = step.result();
      trace_.layers.push_back({.fragment = trace_.fragments.size() - 1,
                               .shaded = std::move(shaded),
                               .share = step.sourceFactor * premultiplier,
                               .blend = step});
    }
  }

  /// Takes from the layers so far what a blend hides.
  void cover(const BlendStep& step) {
    for (Layer& layer : trace_.layers) {
      layer.share *= step.destinationFactor;
      if (!step.replaces() || !layer.fragment) continue;
      trace_.fragments[*layer.fragment].fate = Fate::hidden;
      trace_.fragments[*layer.fragment].reason = "overwritten";
    }
    if (step.replaces()) trace_.layers.clear();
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
    }
    trace_.front = trace_.layers.front().fragment;
    return std::move(trace_);
  }

  const Frame& frame_;
  Mat4 shift_;
  PixelTrace trace_;
  double depthBuffer_ = 1;
};

}  // namespace

std::string_view nameOf(Fate fate) {
  return std::array{"visible", "hidden", "culled", "clipped"}[static_cast<std::size_t>(fate)];
}

PixelTrace tracePixel(const Frame& frame, glm::ivec2 pixel) {
  PixelTrace trace = PixelWalk(frame, pixel, Vec2(0)).run();
  if (frame.sampling == Sampling::centre) return trace;
  std::set<std::array<std::size_t, 4>> shadings;
  trace.color = Vec3(0);
  for (std::size_t i = 0; i < kSampleOffsets.size(); ++i) {
    const PixelTrace own = PixelWalk(frame, pixel, kSampleOffsets[i]).run();
    trace.samples.push_back({.color = own.color});
    if (own.front) trace.samples.back().front = own.fragments[*own.front];
    trace.color += own.color / static_cast<double>(kSampleOffsets.size());
    for (const Layer& layer : own.layers) {
      if (!layer.fragment) continue;
      const Fragment& f = own.fragments[*layer.fragment];
      const std::size_t run = frame.sampling == Sampling::supersample ? i : 0;
      shadings.insert({f.instance, static_cast<std::size_t>(f.primitive), f.element, run});
    }
  }
  trace.shadings = shadings.size();
  return trace;
}

}  // namespace pinhole
