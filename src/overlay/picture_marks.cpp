#include <algorithm>

#include <fmt/format.h>

#include "overlay/sample_marks.h"
#include "pipeline/clipping.h"
#include "pipeline/raster_walk.h"
#include "pipeline/trace.h"

// What is drawn over the camera's picture and over the texture.

namespace pinhole {

namespace {

constexpr std::size_t kMostOutlinedTriangles = 700;

std::array<Vec3, 4> cellOf(glm::ivec2 pixel, double inset) {
  const Vec2 low = Vec2(pixel) + inset;
  const Vec2 high = Vec2(pixel) + 1.0 - inset;
  return {Vec3(low, 0), Vec3(high.x, low.y, 0), Vec3(high, 0), Vec3(low.x, high.y, 0)};
}

void markCrosshair(const Pen& flat, const Vec2& at, const Palette& palette) {
  const Vec3 centre(at, 0);
  const double unit = flat.lengthOf(1, centre);
  for (const Vec3 way : {Vec3(1, 0, 0), {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}) {
    const std::array arm{centre + way * (6 * unit), centre + way * (18 * unit)};
    flat.path(arm, {Color(palette.backdrop, 1), 7});
    flat.of("probe").path(arm, {palette.picked, 2.5});
  }
}

void markGrid(const Canvas& c, const Pen& pen) {
  const glm::ivec2 cells = c.frame.resolution;
  const Ink ink{faded(c.palette.faint, 0.4), 1};
  for (int x = 0; x <= cells.x; ++x) pen.line(Vec3(x, 0, 0), Vec3(x, cells.y, 0), ink);
  for (int y = 0; y <= cells.y; ++y) pen.line(Vec3(0, y, 0), Vec3(cells.x, y, 0), ink);
  markSamples(c, pen);
}

void markTrueEdges(const Canvas& c, const Pen& pen) {
  std::size_t triangles = 0;
  for (const Instance& instance : c.frame.instances) triangles += instance.mesh().triangleCount();
  for (const Instance& instance : c.frame.instances) {
    for (std::size_t t = 0; triangles <= kMostOutlinedTriangles && t < instance.mesh().triangleCount(); ++t) {
      const auto corners = clipCornersOf(c.frame, instance, t);
      if (instance.culls(orientationOf(corners) > 0)) continue;
      pen.path(outlineOf(c.frame, corners), {faded(c.palette.text, 0.85), 1.5}, true);
    }
  }
  pen.of("triangle").path(pickedOutline(c.frame), {c.palette.picked, 2.5}, true);
}

void markWalk(const Canvas& c, const Pen& pen, const Measurements& measured) {
  const Walk walk = walkOf(c.frame);
  if (walk.steps.empty()) return;
  for (const glm::ivec2 pixel : measured.coverage)
    pen.of("raster.covered").path(cellOf(pixel, 0.07), {c.palette.good, 1.5}, true);
  for (std::size_t i = 0; i < walk.taken; ++i) pen.fill(cellOf(walk.steps[i].pixel, 0.22), c.palette.light);
  c.overlay.legend.push_back({c.scene.raster.walk == RasterWalk::dda ? "set by DDA" : "filled by scan lines",
                              c.palette.light,
                              {},
                              "raster.steps"});
  c.overlay.legend.push_back({"covered on the GPU", c.palette.good, {}, "raster.covered"});
  if (walk.taken == 0 || !c.scene.raster.step) return;
  const WalkStep& step = walk.steps[walk.taken - 1];
  pen.of("span").line(step.from, step.to, {c.palette.text, 3});
  pen.of("pixel").path(cellOf(step.pixel, 0), {c.palette.text, 3}, true);
  pen.of("point").dot(step.point, c.palette.picked, 8);
}

}  // namespace

void markVanishingPoints(const Canvas& c) {
  const Instance* instance = c.frame.picked();
  if (!c.scene.show.vanishing || instance == nullptr) return;
  const ResolvedCamera& lens = c.frame.camera;
  const Mat4 world = c.scene.pick.node < 0 ? instance->ownFrame() : instance->worldFromObject;
  const auto corners =
      (c.scene.pick.node < 0 ? ownBoundsOf(c.frame.instancesOf(instance->object)) : instance->objectBounds).corners();
  const auto shows = [&](int corner, int axis) {  // Whether the box's side across that axis faces EYE.
    const Vec3 outward = normalMatrix(world)[axis] * (corner >> axis & 1 ? 1.0 : -1.0);
    return glm::dot(outward, lens.eye - transformPoint(world, corners[corner])) >= 0;
  };
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 direction = unitOr(Vec3(world[axis]), Vec3(0));
    const double receding = lens.parallel ? 0 : glm::dot(direction, lens.forward);
    const Color& color = c.palette.axes[axis];
    if (std::abs(receding) < 1e-6) {
      c.overlay.legend.push_back({fmt::format("{} lines stay parallel", "xyz"[axis]), color});
      continue;
    }
    // A vanishing point is the image of a point at infinity, which has w = 0.
    const Vec3 away = direction * glm::sign(receding);
    for (int i = 0; i < 8; ++i) {
      if ((i >> axis & 1) == (receding > 0 ? 1 : 0) || !(shows(i, (axis + 1) % 3) || shows(i, (axis + 2) % 3)))
        continue;
      c.top.of(std::string(1, "xyz"[axis])).line(world * Vec4(corners[i], 1), Vec4(away, 0), {color, 2});
    }
    const Vec3 sighted = lens.eye + away;  // Its image is the same point.
    c.top.dot(sighted, color, 12);
    c.top.label(sighted, fmt::format("{} vanishes", "xyz"[axis]), color, {0, 1});
    if (!c.top.project(sighted))
      c.overlay.legend.push_back({fmt::format("{} vanishes off the picture", "xyz"[axis]), color});
  }
}

void markPixels(const Canvas& c, const Pen& pen, const Measurements& measured) {
  if (c.scene.raster.coarse) {
    markGrid(c, pen);
    markWalk(c, pen, measured);
    markTrueEdges(c, pen);
  }
  if (!c.scene.probe.show) return;
  const glm::ivec2 pixel = c.frame.probedPixel();
  if (c.scene.raster.coarse) {
    pen.of("probe").path(cellOf(pixel, 0), {c.palette.picked, 3}, true);
    markProbedSamples(c, pen);
  } else if (const auto at = pen.project(Vec3(Vec2(pixel) + 0.5, 0))) {
    markCrosshair(pen.inPixels(), *at, c.palette);
  }
}

std::optional<TexturePane> texturePaneOf(const View& view) {
  const Frame& frame = *view.frame;
  const Instance* instance = frame.picked();
  std::optional<std::size_t> triangle;
  if (frame.withPickedTriangle() != nullptr) triangle = frame.scene.pick.triangle;
  if (frame.scene.probe.show && probeOf(frame).front && probeOf(frame).shaded().sample) {
    const Fragment& front = probeOf(frame).fragments[*probeOf(frame).front];
    instance = &frame.instances[front.instance];
    triangle = front.element;
  }
  if (instance == nullptr) return std::nullopt;
  const auto& materials = instance->materials;
  auto paint = materials.begin() + (triangle ? instance->mesh().materialOf(*triangle) : instance->firstMaterial());
  if (!paint->texture)
    paint = std::ranges::find_if(materials, [](const ResolvedMaterial& p) { return p.texture != nullptr; });
  if (paint == materials.end()) return std::nullopt;

  Bounds range{Vec3(0), Vec3(1)};
  const auto& uvs = instance->surface->uvs;
  for (std::size_t i = 0; i < uvs.size(); i += 1 + uvs.size() / 20000) {
    range.add(Vec3(glm::clamp(Vec2(uvs[i]) * paint->uvScale + paint->uvOffset, -8.0, 9.0), 0));
  }
  // Texels stay square.
  const Vec2 texels(paint->texture->image.width, paint->texture->image.height);
  const Vec2 needed = Vec2(range.size()) * texels * 1.3 / Vec2(view.size());
  const Vec2 half = Vec2(view.size()) * std::max(needed.x, needed.y) / texels / 2.0;
  return TexturePane{instance, static_cast<std::uint32_t>(paint - materials.begin()), Vec2(range.center()) - half,
                     Vec2(range.center()) + half};
}

void markTexturePane(const View& view, const ViewStyle& look, Overlay& overlay) {
  const auto pane = texturePaneOf(view);
  overlay.title = pane ? "Texture" : "Texture: the picked object has none";
  if (!pane) return;
  const Frame& frame = *view.frame;
  const Palette& palette = paletteOf(view, look);
  const ResolvedMaterial& paint = pane->instance->materials[pane->material];
  if (frame.scene.show.footprint) return markLevels(view, *paint.texture, look, overlay);
  const bool inTexels = frame.scene.texture.units == UvUnits::texels;
  const Vec2 units = inTexels ? Vec2(paint.texture->image.width, paint.texture->image.height) : Vec2(1);
  const Pen pen(overlay.top, pane->clipFromUv(), view.size(), look.scale, false);
  pen.arrow(Vec3(0), {1.08, 0, 0}, {palette.axes[0]}, "s");
  pen.arrow(Vec3(0), {0, 1.08, 0}, {palette.axes[1]}, "t");
  pen.label(Vec3(0), "(0, 0)", palette.text, {0, -1});
  pen.valueLabel("interpolation.texel", {1, 1, 0}, tupleOf(units), palette.text, {0, 1});

  if (!frame.scene.probe.show || !probeOf(frame).front || !probeOf(frame).shaded().sample) return;
  const PixelTrace& probe = probeOf(frame);
  std::vector<Vec3> corners;
  for (const std::uint32_t vertex : pane->instance->verticesOf(probe.fragments[*probe.front].element)) {
    const auto& uvs = pane->instance->surface->uvs;
    corners.emplace_back((uvs.empty() ? Vec2(0) : Vec2(uvs[vertex])) * paint.uvScale + paint.uvOffset, 0);
  }
  pen.of("triangle").outline(corners, {palette.picked, 3});
  if (const auto at = pen.project(Vec3(probe.shaded().uv, 0))) markCrosshair(pen.inPixels(), *at, palette);
  overlay.legend.push_back({"probed at " + tupleOf(probe.shaded().uv * units), palette.picked, {}, "probe"});
}

}  // namespace pinhole
