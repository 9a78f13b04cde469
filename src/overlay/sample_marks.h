#pragma once

#include "overlay/marks.h"

// Where a pixel samples the scene and a texture: its samples, its footprint, and the mipmap levels.

namespace pinhole {

/// Whether the CPU has a copy of every shader that a sample may get its colour from.
bool knowsSampleColors(const Frame& frame);

/// The samples of all big pixels, and those of the probed one in their colours. `pen` takes the picture's own pixels.
void markSamples(const Canvas& canvas, const Pen& pen);
void markProbedSamples(const Canvas& canvas, const Pen& pen);
/// In the observer: the probed pixel's line of sight through each sample, and its outline on the surface.
void markSampleRays(const Canvas& canvas);

/// Names the tints of the first levels.
void addLevelLegend(const Frame& frame, Overlay& overlay);

/// A part of one mipmap level, in a rectangle of the texture pane, y up.
struct LevelTile {
  std::size_t level = 0;
  Rect rect;
  Vec4 uvRange{0, 0, 1, 1};  ///< At its bottom left and its top right.
  bool closeUp = false;      ///< It shows the texels around the probe; else the whole level.

  bool operator==(const LevelTile&) const = default;
};

/// What the texture pane shows under `show.footprint`: all levels, and close-ups of those that the probe reads.
std::vector<LevelTile> levelTilesOf(const View& view, const Texture& texture, const ViewStyle& look);
void markLevels(const View& view, const Texture& texture, const ViewStyle& look, Overlay& overlay);

}  // namespace pinhole
