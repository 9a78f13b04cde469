#include <algorithm>

#include "overlay/readout_lines.h"
#include "overlay/shader_readouts.h"
#include "pipeline/clipping.h"
#include "pipeline/raster_walk.h"
#include "pipeline/trace.h"

// The numbers of the rasterizer, the fragment shader and the output merger.

namespace pinhole::readouts {

namespace {

constexpr const char* kNoTriangle = "Click an object to pick one of its triangles.";
constexpr std::size_t kMostFragments = 24;

/// Why there is no shaded fragment to speak of, if there is none.
std::optional<Readout> nothingShaded(const Frame& frame) {
  if (!frame.scene.probe.show) return Readout{note(kNoProbe)};
  if (!probeOf(frame).front) return Readout{note("Only the background shows here.")};
  return std::nullopt;
}

Line bytesRow(std::string id, std::string label, const Vec3& color) {
  Line line = colorRow(std::move(id), std::move(label), glm::round(color * 255.0));
  line.swatch = color;
  return line;
}

/// A direction made from a mesh's floats, with 0 where they leave 1e-9.
Vec3 withoutNoise(const Vec3& direction) {
  return glm::mix(direction, Vec3(0), glm::lessThan(glm::abs(direction), Vec3(1e-6)));
}

void addLighting(Readout& lines, const Lighting& lit) {
  lines.insert(lines.end(), {row("n", "N", withoutNoise(lit.normal)), row("v", "V", withoutNoise(lit.toViewer))});
  for (std::size_t i = 0; i < lit.lights.size(); ++i) {
    const LightTerms& terms = lit.lights[i];
    if (lit.lights.size() > 1) lines.push_back(heading(fmt::format("Light {}", i)));
    lines.insert(lines.end(), {row("l", "L", terms.toLight), row("r", "R", withoutNoise(terms.reflected)),
                               row("n_dot_l", "N·L", terms.nDotL), row("r_dot_v", "R·V", terms.rDotV)});
    if (terms.nDotL <= 0) lines.push_back(warning("N·L ≤ 0: no diffuse and no specular."));
  }
}

/// The lighting equation for one fragment, down to the colour that its shader writes.
void addTerms(Readout& lines, const Shaded& shaded, ShadingMode mode, bool withHeading) {
  if (shaded.lit.size() == 1) {
    if (mode == ShadingMode::flat) lines.push_back(note("Lit once, at the polygon's centroid."));
    addLighting(lines, shaded.lit[0]);
  }
  for (std::size_t i = 0; shaded.lit.size() == 3 && i < 3; ++i) {
    const Lighting& lit = shaded.lit[i];
    lines.push_back(colorRow("lit", fmt::format("lit at {}", "abc"[i]), lit.ambient + lit.diffuse + lit.specular));
  }
  if (shaded.lit.empty()) lines.push_back(note("Unlit: kd as it is."));
  if (shaded.tint != Vec3(1) && shaded.sample) lines.push_back(note("The texel multiplies ka and kd."));
  if (withHeading) lines.push_back(heading("Terms"));
  const Vec3 sum = shaded.ambient + shaded.diffuse + shaded.specular;
  lines.insert(lines.end(),
               {colorRow("ambient", "ambient", shaded.ambient), colorRow("diffuse", "+ diffuse", shaded.diffuse),
                colorRow("specular", "+ specular", shaded.specular), colorRow("sum", "= sum", sum)});
  if (Vec3(shaded.color) != sum) lines.push_back(colorRow("written", "written as", Vec3(shaded.color)));
}

}  // namespace

std::string ownerOf(const Frame& frame, const Fragment& fragment) {
  const int object = frame.instances[fragment.instance].object;
  return object == kGroundObject ? "ground" : titleOf(frame.scene.objects[object]);
}

Readout fates(const Frame& frame, const Measurements&) {
  const auto counts = fateCountsOf(frame);
  Readout lines;
  double total = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    lines.push_back(row(std::string(kFateNames[i]), std::string(kFateNames[i]), static_cast<double>(counts[i])));
    lines.back().swatch = kFateColors[i];
    total += static_cast<double>(counts[i]);
  }
  lines.push_back(row("total", "in all", total));
  return lines;
}

Readout facing(const Frame& frame, const Measurements&) {
  const Instance* instance = frame.withPickedTriangle();
  if (instance == nullptr) return {note(kNoTriangle)};
  const std::size_t triangle = frame.scene.pick.triangle;
  std::array<PointTrace, 3> p;
  for (int i = 0; i < 3; ++i) p[i] = traceVertex(frame, *instance, instance->verticesOf(triangle)[i]);
  const Vec3 normal = unitOr(glm::cross(p[1].world - p[0].world, p[2].world - p[0].world), Vec3(0));
  const ResolvedCamera& camera = frame.camera;
  const double orientation = orientationOf({p[0].clip, p[1].clip, p[2].clip});
  Readout lines{note(fmt::format("Triangle {}; N = normalize((b − a) × (c − a))", triangle)), row("n", "N", normal),
                camera.parallel ? row("dot", "N·V", glm::dot(normal, camera.againstProjection))
                                : row("dot", "N·(EYE − a)", glm::dot(normal, camera.eye - p[0].world))};
  if (std::ranges::all_of(p, [](const PointTrace& corner) { return corner.window && corner.clip.w > 0; })) {
    lines.push_back(
        row("area", "signed area", glm::cross(*p[1].window - *p[0].window, *p[2].window - *p[0].window).z / 2));
  }
  lines.push_back(row("winding", "on screen",
                      orientation > 0   ? "counter-clockwise"
                      : orientation < 0 ? "clockwise"
                                        : "edge-on"));
  lines.push_back(row("side", "so it is",
                      fmt::format("{}, {}", (orientation > 0) != instance->frontIsCw ? "front" : "back",
                                  instance->culls(orientation > 0) ? "culled" : "kept")));
  if (instance->frontIsCw) lines.push_back(note("Here clockwise counts as the front."));
  return lines;
}

Readout clipping(const Frame& frame, const Measurements&) {
  const Instance* instance = frame.withPickedTriangle();
  if (instance == nullptr) return {note(kNoTriangle)};
  constexpr std::array kTests{"z ≥ −w", "z ≤ w", "x ≥ −w", "x ≤ w", "y ≥ −w", "y ≤ w"};
  const auto stages = clipStages(clipCornersOf(frame, *instance, frame.scene.pick.triangle));
  const int planes = frame.scene.show.clipPlanes.value_or(6);
  Readout lines;
  for (int i = 0; i < planes; ++i) {
    const std::string result = stages[i + 1] == stages[i] ? "no cut" : fmt::format("{} corners", stages[i + 1].size());
    lines.push_back(worded(row("cuts", std::string(kClipPlanes[i]), static_cast<double>(stages[i + 1].size())),
                           fmt::format("{:<7} {}", kTests[i], result)));
  }
  lines.push_back(row("corners", "corners", static_cast<double>(stages[planes].size())));
  for (std::size_t i = 0; i < stages[planes].size(); ++i)
    lines.push_back(row("points", std::to_string(i + 1), stages[planes][i]));
  return lines;
}

Readout raster(const Frame& frame, const Measurements& measured) {
  if (frame.withPickedTriangle() == nullptr) return {note(kNoTriangle)};
  const Walk walk = walkOf(frame);
  if (walk.steps.empty()) return {note("Turn on big pixels and choose a walk.")};
  Readout lines{countRow("steps", "pixels set", walk.taken, walk.steps.size()),
                row("covered", "GPU covers", static_cast<double>(measured.coverage.size()))};
  if (walk.taken == 0) return lines;
  const WalkStep& step = walk.steps[walk.taken - 1];
  const Vec3 span = step.to - step.from;
  const bool edges = frame.scene.raster.walk == RasterWalk::dda;
  lines.insert(lines.end(), {row("from", edges ? "edge from" : "span from", step.from), row("to", "to", step.to),
                             row("increment", "each step", span / std::max(std::abs(span.x), std::abs(span.y))),
                             row("point", "now at", step.point), row("pixel", "pixel", Vec2(step.pixel))});
  return lines;
}

Readout depth(const Frame& frame, const Measurements&) {
  constexpr int kSamples = 200;
  const ResolvedCamera& camera = frame.camera;
  const bool probed = frame.scene.probe.show && probeOf(frame).front && !editedStagesOf(frame.scene).any();
  const double distance =
      std::clamp(camera.distanceTo(probed ? probeOf(frame).shaded().position : camera.at), camera.zNear, camera.zFar);
  Line plot{.kind = Line::Kind::plot,
            .id = "plot",
            .label = "stored depth against distance",
            .symbols = {"near " + shortNumber(camera.zNear), "far " + shortNumber(camera.zFar)},
            .marker = Vec2((distance - camera.zNear) / (camera.zFar - camera.zNear), camera.depthAt(distance))};
  Curve& curve = plot.quantity.value.emplace<Curve>();
  for (int i = 0; i <= kSamples; ++i)
    curve.push_back(camera.depthAt(glm::mix(camera.zNear, camera.zFar, 1.0 * i / kSamples)));
  const double stored = storedDepth(camera.depthAt(distance), frame.scene.depth.bits);
  const double gap = depthGap(camera, frame.scene.depth.bits, distance);
  Readout lines{plot, row("distance", probed ? "probed at" : "AT is at", distance),
                worded(row("stored", "stored z", stored), fmt::format("{:.8f}", stored)),
                worded(row("gap", "least gap", gap), fmt::format("{:.3g}", gap)),
                row("inverse_w", "1/w", camera.parallel ? 1 : 1 / distance)};
  if (!camera.parallel) lines.push_back(row("ratio", "far / near", camera.zFar / camera.zNear));
  return lines;
}

Readout probe(const Frame& frame, const Measurements& measured) {
  if (!frame.scene.probe.show) return {note(kNoProbe)};
  const PixelTrace& trace = probeOf(frame);
  Readout lines{row("pixel", "pixel", Vec2(trace.pixel))};
  if (trace.front) {
    const Fragment& front = trace.fragments[*trace.front];
    const std::string kind(nameOf(front.primitive));
    Line element = row(kind, kind, static_cast<double>(front.element));
    if (front.primitive == Primitive::triangle) {
      const std::uint32_t polygon = frame.instances[front.instance].mesh().polygonOf(front.element);
      element = worded(element, fmt::format("{} (polygon {})", front.element, polygon));
    }
    lines.insert(lines.end(), {row("object", "object", ownerOf(frame, front)), element});
  }
  lines.push_back(bytesRow("color", "CPU, of 255", trace.color));
  if (measured.color) lines.push_back(bytesRow("gpu_color", "GPU, of 255", *measured.color));
  return lines;
}

Readout fragments(const Frame& frame, const Measurements&) {
  if (!frame.scene.probe.show) return {note(kNoProbe)};
  const auto& all = probeOf(frame).fragments;
  Readout lines{row("count", "nearest first", static_cast<double>(all.size()))};
  for (std::size_t i = 0; i < std::min(all.size(), kMostFragments); ++i) {
    lines.push_back(worded(row("depth", ownerOf(frame, all[i]), all[i].depth),
                           fmt::format("z {:.6f}: {}{}{}", all[i].depth, nameOf(all[i].fate),
                                       all[i].reason.empty() ? "" : ", ", all[i].reason)));
  }
  if (all.size() > kMostFragments) lines.push_back(note(fmt::format("and {} more", all.size() - kMostFragments)));
  return lines;
}

Readout corners(const Frame& frame, const Measurements&) {
  if (const auto reason = nothingShaded(frame)) return *reason;
  const PixelTrace& trace = probeOf(frame);
  const Fragment& front = trace.fragments[*trace.front];
  Readout lines;
  for (int i = 0; i < cornerCountOf(front.primitive); ++i) {
    const PointTrace& p = trace.shaded().vertices[i];
    lines.insert(lines.end(),
                 {heading(fmt::format("{}: vertex {}", "abc"[i],
                                      frame.instances[front.instance].positionsOf(front.element, front.primitive)[i])),
                  row("object", "object", p.object), row("world", "world", p.world), row("camera", "camera", p.camera),
                  row("clip", "clip", p.clip)});
    if (p.ndc) lines.insert(lines.end(), {row("ndc", "NDC", *p.ndc), row("window", "window", *p.window)});
  }
  return lines;
}

Readout interpolation(const Frame& frame, const Measurements&) {
  if (const auto reason = nothingShaded(frame)) return *reason;
  const PixelTrace& trace = probeOf(frame);
  const Shaded& shaded = trace.shaded();
  const Primitive primitive = trace.fragments[*trace.front].primitive;
  Readout lines{note(std::array{"Weights of a, b and c", "Weights of the line's ends a and b",
                                "A point has one vertex"}[static_cast<int>(primitive)]),
                plain(row("screen", "on screen", shaded.screenBarycentric)),
                plain(row("correct", "corrected", trace.fragments[*trace.front].barycentric)),
                row("position", "position", shaded.position)};
  if (primitive != Primitive::triangle) return lines;
  lines.insert(lines.end(), {row("normal", "normal", withoutNoise(shaded.blendedNormal)),
                             row("length", "its length", glm::length(shaded.blendedNormal))});
  if (!shaded.sample) return lines;
  const Image& image = shaded.material.texture->image;
  const bool inTexels = frame.scene.texture.units == UvUnits::texels;
  lines.insert(lines.end(),
               {row("uv", "s, t", shaded.uv * (inTexels ? Vec2(image.width, image.height) : Vec2(1))),
                row("texel", "texel", Vec2(shaded.sample->texel)), row("level", "mip level", shaded.sample->level),
                colorRow("sample", "sample", Vec3(shaded.sample->color))});
  return lines;
}

Readout lighting(const Frame& frame, const Measurements&) {
  if (const auto reason = nothingShaded(frame)) return *reason;
  const PixelTrace& trace = probeOf(frame);
  const bool blended = trace.layers.size() > 1;
  const bool over = std::ranges::all_of(trace.layers, [](const Layer& layer) {
    const Vec4& color = layer.shaded.color;
    return layer.blend.blending == Blending::off ||
           (layer.blend.blending == Blending::over && layer.blend.source == color && color.w > 0);
  });
  Readout lines;
  if (!trace.samples.empty()) lines.push_back(note("At the pixel's centre:"));
  for (std::size_t i = 0; i < std::min(trace.layers.size(), kMostFragments); ++i) {
    const Layer& layer = trace.layers[i];
    if (!layer.fragment) {
      lines.insert(lines.end(), {heading("Background"), colorRow("background", "colour", Vec3(layer.shaded.color))});
    } else {
      if (blended)
        lines.push_back(heading(fmt::format("Layer {}: {}", i + 1, ownerOf(frame, trace.fragments[*layer.fragment]))));
      addTerms(lines, layer.shaded, frame.scene.shading.mode, !blended);
    }
    if (layer.shadow < 1) lines.push_back(row("shadow", "× shadow", layer.shadow));
    if (!over) {
      lines.push_back(plain(row("share", "× factors", layer.share)));
    } else {
      if (layer.shaded.color.w < 1) lines.push_back(row("opacity", "× opacity", layer.shaded.color.w));
      if (i > 0) lines.push_back(row("through", "× let through", layer.share.x / layer.shaded.color.w));
    }
    if (blended || layer.shadow < 1) lines.push_back(colorRow("gives", "= gives", layer.contribution()));
  }
  if (!blended) return lines;
  lines.push_back(heading("All layers"));
  Vec3 rest(0);
  for (std::size_t i = kMostFragments; i < trace.layers.size(); ++i) rest += trace.layers[i].contribution();
  if (trace.layers.size() > kMostFragments) lines.push_back(colorRow("rest", "the rest give", rest));
  lines.push_back(colorRow("total", "in all", trace.layers.front().blend.result()));
  return lines;
}

}  // namespace pinhole::readouts
