#include "overlay/sample_marks.h"

#include <algorithm>

#include <fmt/format.h>

#include "overlay/shader_readouts.h"
#include "pipeline/sky.h"
#include "pipeline/techniques.h"
#include "pipeline/tinted_levels.h"
#include "pipeline/trace.h"

namespace pinhole {

namespace {

constexpr std::array<Vec2, 4> kSquare{{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}};
constexpr Color kCasing{kEdgeColor, 0.9};

/// Null unless the probe reads a texture.
const Sample* probedSample(const Frame& frame) {
  if (!frame.scene.probe.show || editedStagesOf(frame.scene).any()) return nullptr;
  const std::optional<Sample>& sample = probeOf(frame).shaded().sample;
  return sample && std::isfinite(sample->longerSide()) ? &*sample : nullptr;
}

Vec2 sizeOf(const Image& image) {
  return {image.width, image.height};
}

bool holdsLevel(const ViewStyle& look) {
  return look.hold.coversQuantity("mipmap.level") || look.hold.coversQuantity("mipmap.share");
}

/// The levels side by side, each half the size of the last, in the middle of `room`.
void addPyramid(std::vector<LevelTile>& tiles, const Texture& texture, const Rect& room, double gap) {
  const Vec2 texels = sizeOf(texture.image);
  const double gaps = gap * static_cast<double>(texture.mipmaps.size());
  const double zoom = std::max(std::min((room.width - gaps) / (2 * texels.x), room.height / texels.y), 0.0);
  Vec2 at = room.corner() + (room.size() - Vec2(2 * texels.x * zoom + gaps, texels.y * zoom)) / 2.0;
  for (std::size_t level = 0; level <= texture.mipmaps.size(); ++level) {
    const glm::ivec2 size = glm::max(glm::round(sizeOf(texture.level(level)) * zoom), 1.0);
    tiles.push_back({.level = level, .rect = {static_cast<int>(at.x), static_cast<int>(at.y), size.x, size.y}});
    at.x += size.x + gap;
  }
}

/// Level 0 and the levels that are read, all showing the same part of the texture.
void addCloseUps(std::vector<LevelTile>& tiles, const Texture& texture, const Shaded& shaded, const Rect& room,
                 const ViewStyle& look) {
  const Sample& sample = shaded.sample.value();
  std::vector<std::size_t> levels{0};
  for (const LevelSample& read : sample.levels) {
    if (read.level > 0 && !holdsLevel(look)) levels.push_back(read.level);
  }
  const double reach = std::max(1.75 * std::exp2(static_cast<double>(levels.back())), 1.1 * sample.longerSide());
  const Vec2 half = reach / sizeOf(texture.image);
  const int count = static_cast<int>(levels.size());
  const int gap = static_cast<int>(8 * look.scale);
  const int side = std::max(std::min((room.width + gap) / count - gap, room.height), 1);
  int x = room.x + (room.width + gap - count * (side + gap)) / 2;
  for (const std::size_t level : levels) {
    tiles.push_back({.level = level,
                     .rect = {x, room.y + (room.height - side) / 2, side, side},
                     .uvRange = Vec4(shaded.uv - half, shaded.uv + half),
                     .closeUp = true});
    x += side + gap;
  }
}

/// Draws on a tile, in the texels of its level.
class TilePen {
 public:
  TilePen(const Pen& pixels, const LevelTile& tile, const Texture& texture)
      : pen_(pixels),
        rect_(tile.rect),
        low_(Vec2(tile.uvRange) * sizeOf(texture.level(tile.level))),
        high_(Vec2(tile.uvRange.z, tile.uvRange.w) * sizeOf(texture.level(tile.level))) {}

  Vec3 at(const Vec2& texel) const { return {rect_.corner() + (texel - low_) / (high_ - low_) * rect_.size(), 0}; }
  double pixelsPerTexel() const { return rect_.width / (high_.x - low_.x); }

  void grid(const Ink& ink) const {
    for (int axis = 0; axis < 2; ++axis) {
      const double lines = std::min<double>(std::floor(high_[axis]) - std::floor(low_[axis]), rect_.width);
      for (int i = 1; i <= lines; ++i) {
        Vec2 from = low_;
        Vec2 to = high_;
        from[axis] = to[axis] = std::floor(low_[axis]) + i;
        pen_.line(at(from), at(to), ink);
      }
    }
  }

 private:
  const Pen& pen_;
  Rect rect_;
  Vec2 low_;
  Vec2 high_;
};

std::array<Vec3, 4> outlineOf(const Rect& rect) {
  std::array<Vec3, 4> corners{};
  for (int i = 0; i < 4; ++i) corners[i] = {rect.corner() + (kSquare[i] + 0.5) * rect.size(), 0};
  return corners;
}

void markCloseUp(const Pen& pen, const LevelTile& tile, const Texture& texture, const Shaded& shaded,
                 const Palette& palette, const ViewStyle& look) {
  const Sample& sample = shaded.sample.value();
  const TilePen texels(pen, tile, texture);
  if (texels.pixelsPerTexel() >= 4 * look.scale) texels.grid({{0.5, 0.5, 0.5, 0.6}, 1});
  const Vec2 size = sizeOf(texture.level(tile.level));
  std::array<Vec3, 4> footprint{};
  for (int i = 0; i < 4; ++i) {
    const Vec2 step = (sample.dx * kSquare[i].x + sample.dy * kSquare[i].y) / sizeOf(texture.image);
    footprint[i] = texels.at((shaded.uv + step) * size);
  }
  pen.of("footprint").outline(footprint, {palette.picked, 2.5});

  const auto read = std::ranges::find(sample.levels, tile.level, &LevelSample::level);
  const bool isRead = read != sample.levels.end() && !holdsLevel(look);
  for (std::size_t i = 0; isRead && i < read->taps.size(); ++i) {
    const Vec3 centre = texels.at(read->taps[i].texel + 0.5);
    const double diameter =
        3 + std::min(15.0, texels.pixelsPerTexel() / look.scale / 2) * std::sqrt(read->taps[i].weight);
    pen.dot(centre, kCasing, diameter + 3);
    pen.of("texels").dot(centre, palette.good, diameter);
    if (sample.levels.size() == 1 && read->taps.size() == 4 && texels.pixelsPerTexel() > 40 * look.scale) {
      pen.label(centre, std::to_string(i + 1), palette.good, {i % 2 == 0 ? -0.7 : 0.7, i < 2 ? -0.7 : 0.7});
    }
  }
  const Vec3 below(tile.rect.x + tile.rect.width / 2.0, tile.rect.y, 0);
  const std::string share = isRead && read->weight < 1 ? fmt::format(": {:.0f}%", 100 * read->weight) : "";
  pen.label(below, fmt::format("level {}{}", tile.level, share), isRead ? palette.good : palette.faint, {0, -1});
}

}  // namespace

bool knowsSampleColors(const Frame& frame) {
  return !editedStagesOf(frame.scene).any() && !techniquesOf(frame).without(kPosing).any() && !showsSkyBox(frame);
}

void markSamples(const Canvas& c, const Pen& pen) {
  const glm::ivec2 cells = c.frame.resolution;
  const double cell = 1 / pen.lengthOf(1, Vec3(0));  // On the screen.
  const bool four = c.frame.sampling != Sampling::centre;
  const std::array<Vec2, 1> centre{};
  for (int i = 0; cell > (four ? 24 : 10) && i < cells.x * cells.y; ++i) {
    for (const Vec2& offset : four ? std::span<const Vec2>(kSampleOffsets) : std::span<const Vec2>(centre)) {
      pen.dot(Vec3(Vec2(i % cells.x, i / cells.x) + 0.5 + offset, 0), faded(c.palette.text, 0.65), 3);
    }
  }
}

void markProbedSamples(const Canvas& c, const Pen& pen) {
  const double cell = 1 / pen.lengthOf(1, Vec3(0));
  const PixelTrace& probe = probeOf(c.frame);
  const double diameter = std::min(0.24 * cell, 22.0);
  for (std::size_t i = 0; cell > 16 && i < probe.samples.size(); ++i) {
    const Vec3 at(Vec2(probe.pixel) + 0.5 + kSampleOffsets[i], 0);
    pen.of("samples").dot(at, c.palette.text, diameter + 4);
    if (knowsSampleColors(c.frame) && !c.hold.coversQuantity("samples.color"))
      pen.dot(at, Color(probe.samples[i].color, 1), diameter);
    const Vec2 outward = glm::normalize(kSampleOffsets[i]);
    if (cell > 40)
      pen.label(at + Vec3(outward * (diameter / 2 / cell), 0), std::to_string(i + 1), c.palette.text, outward);
  }
}

void markSampleRays(const Canvas& c) {
  if (!c.scene.probe.show) return;
  const PixelTrace& probe = probeOf(c.frame);
  const ResolvedCamera& camera = c.frame.camera;
  const auto ndcOf = [&](const Vec2& offset) { return probe.ndc + offset * 2.0 / Vec2(c.frame.windowSize); };
  const auto startOf = [&](const Vec2& ndc) { return camera.pointAt(ndc, camera.parallel ? camera.zNear : 0); };
  for (std::size_t i = 0; i < probe.samples.size(); ++i) {
    const PixelSample& sample = probe.samples[i];
    const Vec2 ndc = ndcOf(kSampleOffsets[i]);
    const Vec3 end = camera.pointAt(ndc, sample.front ? camera.distanceAt(sample.front->depth) : camera.zFar);
    c.top.of("samples").line(startOf(ndc), end, {faded(c.palette.text, 0.8), 1.2, !sample.front});
    if (sample.front) c.top.of("samples").dot(end, c.palette.text, 8);
    if (c.scene.raster.coarse) c.top.label(end, std::to_string(i + 1), c.palette.text);
  }

  if (!c.scene.show.footprint || !probe.front) return;
  const Fragment& front = probe.fragments[*probe.front];
  if (front.primitive != Primitive::triangle) return;
  const auto& vertices = probe.shaded().vertices;
  std::array<Vec3, 4> footprint{};
  for (int i = 0; i < 4; ++i) {  // Where the lines through the pixel's corners meet the triangle's plane.
    const std::array clip{vertices[0].clip, vertices[1].clip, vertices[2].clip};
    const Vec3 weights = barycentricAt(clip, ndcOf(kSquare[i]));
    if (interpolate(clip, weights).w <= 0) return;  // The plane's horizon crosses the pixel.
    footprint[i] = interpolate(std::array{vertices[0].world, vertices[1].world, vertices[2].world}, weights);
  }
  for (int i = 0; i < 4; ++i) c.top.line(startOf(ndcOf(kSquare[i])), footprint[i], {faded(c.palette.picked, 0.6), 1});
  c.top.fill(footprint, faded(c.palette.picked, 0.35));
  c.top.of("footprint").outline(footprint, {c.palette.picked, 2.5});
}

void addLevelLegend(const Frame& frame, Overlay& overlay) {
  if (!frame.texturing.tintLevels || frame.scene.show.footprint) return;  // The texture pane has the levels themselves.
  for (std::size_t level = 0; level <= kLevelTints; ++level) {
    overlay.legend.push_back({fmt::format("level {}", level), Color(tintOfLevel(level), 1)});
  }
}

std::vector<LevelTile> levelTilesOf(const View& view, const Texture& texture, const ViewStyle& look) {
  const int margin = static_cast<int>(10 * look.scale);
  const int line = static_cast<int>(30 * look.scale);  // For the title, and for the labels under a row of tiles.
  Rect room{margin, line, view.rect.width - 2 * margin, view.rect.height - 2 * line};
  std::vector<LevelTile> tiles;
  if (probedSample(*view.frame) != nullptr) {
    const int height = (room.height - line) * 3 / 5;
    addCloseUps(tiles, texture, probeOf(*view.frame).shaded(), {room.x, room.y, room.width, height}, look);
    room.y += height + line;
    room.height -= height + line;
  }
  addPyramid(tiles, texture, room, 4 * look.scale);
  return tiles;
}

void markLevels(const View& view, const Texture& texture, const ViewStyle& look, Overlay& overlay) {
  const Palette& palette = paletteOf(view, look);
  const Pen pen = Pen(overlay.top, Mat4(1), view.size(), look.scale, false).inPixels();
  const Sample* sample = probedSample(*view.frame);
  overlay.title = fmt::format("Mipmap levels of {}×{} texels", texture.image.width, texture.image.height);
  for (const LevelTile& tile : levelTilesOf(view, texture, look)) {
    if (tile.closeUp) {
      markCloseUp(pen, tile, texture, probeOf(*view.frame).shaded(), palette, look);
      continue;
    }
    const bool isRead = sample != nullptr && !holdsLevel(look) &&
                        std::ranges::count(sample->levels, tile.level, &LevelSample::level) > 0;
    if (isRead) pen.path(outlineOf(tile.rect), {palette.good, 2}, true);
    if (tile.rect.width < 14 * look.scale) continue;
    pen.label({tile.rect.x + tile.rect.width / 2.0, tile.rect.y, 0}, std::to_string(tile.level),
              isRead ? palette.good : palette.faint, {0, -1});
    if (sample == nullptr) continue;
    const Vec2 place = (Vec2(sample->texel) + 0.5) / sizeOf(texture.image);
    const Vec3 at(tile.rect.corner() + place * tile.rect.size(), 0);
    pen.dot(at, kCasing, 8);
    pen.of("probe").dot(at, palette.picked, 5);
  }
}

}  // namespace pinhole
