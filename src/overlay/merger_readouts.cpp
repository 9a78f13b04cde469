#include <algorithm>

#include "overlay/readout_lines.h"
#include "overlay/sample_marks.h"
#include "pipeline/techniques.h"
#include "pipeline/trace.h"

// The numbers of blending, of a pixel's samples, and of its footprint in a texture.

namespace pinhole::readouts {

namespace {

constexpr std::size_t kMostBlends = 8;

/// A factor that is the same for red, green and blue is one number.
Line factorRow(std::string id, const Vec3& factor) {
  if (factor == Vec3(factor.x)) return row(std::move(id), "× factor", factor.x);
  return plain(row(std::move(id), "× factor", factor));
}

void addBlend(Readout& lines, const BlendStep& step) {
  lines.insert(lines.end(),
               {row("alpha", "alpha", step.source.w), colorRow("src", "source", Vec3(step.source)),
                factorRow("src_factor", step.sourceFactor), colorRow("dst", "+ dest.", step.destination),
                factorRow("dst_factor", step.destinationFactor), colorRow("result", "= result", step.result())});
  if (step.sum() != step.result()) lines.push_back(warning("The sum is cut off at 1."));
}

void addTaps(Readout& lines, const LevelSample& level) {
  if (level.taps.size() == 1) return lines.push_back(colorRow("tap", "nearest", Vec3(level.taps[0].color)));
  Vec4 weights(0);
  for (int i = 0; i < 4; ++i) {
    const Tap& tap = level.taps[i];
    lines.push_back(colorRow("tap", fmt::format("texel {}", i + 1), Vec3(tap.color)));
    weights[i] = tap.weight;
  }
  lines.push_back(plain(row("weights", "weights", weights)));
}

}  // namespace

Readout blending(const Frame& frame, const Measurements& measured) {
  if (!frame.scene.probe.show) return {note(kNoProbe)};
  const PixelTrace& trace = probeOf(frame);
  const std::size_t blends = trace.layers.size() - 1;
  if (blends == 0) return {note("Nothing is blended here. Give an object an opacity below 1.")};
  const bool onGpu = onlyGpuExplains(frame);
  if (onGpu && measured.layerColors.size() != trace.layers.size())
    return {note("The layers' colours were not read from the GPU.")};
  Readout lines;
  if (blends > kMostBlends) lines.push_back(note(fmt::format("The last {} of {} blends", kMostBlends, blends)));
  Vec3 color = onGpu ? measured.layerColors.back() : Vec3(0);
  for (std::size_t i = blends; i-- > 0;) {
    const Layer& layer = trace.layers[i];
    const double alpha = layer.blend.source.w;
    const double premultiplier = frame.scene.blend.premultiply ? alpha : 1;
    const BlendStep step =
        onGpu ? blend(layer.blend.blending, {measured.layerColors[i] * premultiplier, alpha}, color) : layer.blend;
    color = step.result();
    if (i >= kMostBlends) continue;
    lines.push_back(heading(fmt::format("Blend {}: {}", blends - i, ownerOf(frame, trace.fragments[*layer.fragment]))));
    addBlend(lines, step);
  }
  lines.push_back(onlyByName(colorRow("color", "the pixel", color)));
  return lines;
}

Readout samples(const Frame& frame, const Measurements& measured) {
  if (!frame.scene.probe.show) return {note(kNoProbe)};
  const PixelTrace& trace = probeOf(frame);
  if (trace.samples.empty()) return {note("The pixel has one sample, at its centre.")};
  const auto covered = std::ranges::count_if(trace.samples, [](const PixelSample& s) { return s.front.has_value(); });
  Readout lines{countRow("covered", "covered", covered, trace.samples.size())};
  const bool known = knowsSampleColors(frame);
  for (std::size_t i = 0; known && i < trace.samples.size(); ++i) {
    lines.push_back(colorRow("color", fmt::format("sample {}", i + 1), trace.samples[i].color));
  }
  for (std::size_t i = 0; i < trace.samples.size(); ++i) {
    const auto& front = trace.samples[i].front;
    const double depth = front ? front->depth : 1;
    lines.push_back(worded(row("depth", fmt::format("depth {}", i + 1), depth),
                           fmt::format("{:.4f} {}", depth, front ? ownerOf(frame, *front) : "background")));
  }
  lines.push_back(row("shadings", "shadings", static_cast<double>(trace.shadings)));
  if (known || measured.color) lines.push_back(colorRow("resolved", "resolved", known ? trace.color : *measured.color));
  if (frame.sampling != frame.scene.raster.sampling) {
    lines.push_back(note("Translucent layers are sorted for each sample, so each is shaded too."));
  }
  return lines;
}

Readout mipmap(const Frame& frame, const Measurements&) {
  if (!frame.scene.probe.show) return {note(kNoProbe)};
  const std::optional<Sample>& sample = probeOf(frame).shaded().sample;
  if (!sample) return {note("No texture shows here.")};
  Readout lines{note("One pixel's steps, in texels"), plain(row("dx", "across", sample->dx)),
                plain(row("dy", "up", sample->dy)), row("side", "longer side", sample->longerSide()),
                row("level", "level", sample->level)};
  if (sample->longerSide() <= 1) lines.push_back(note("Magnified: a texel is larger than the pixel."));
  if (sample->levels.size() == 1) addTaps(lines, sample->levels[0]);
  for (std::size_t i = 0; sample->levels.size() == 2 && i < 2; ++i) {
    const LevelSample& level = sample->levels[i];
    lines.push_back(colorRow(i == 0 ? "finer" : "coarser", i == 0 ? "finer level" : "coarser", Vec3(level.color)));
  }
  if (sample->levels.size() == 2) lines.push_back(row("share", "its share", sample->levels[1].weight));
  lines.push_back(colorRow("sample", "sample", Vec3(sample->color)));
  if (frame.shading.srgb) {  // The sampler may decode each texel before it blends them, and the CPU does not.
    std::erase_if(lines, [](const Line& line) { return line.swatch && line.id != "tap"; });
  }
  return lines;
}

}  // namespace pinhole::readouts
