#pragma once

#include "overlay/overlay.h"
#include "ui/theme.h"

// The words on a view: its title, its legend and the labels of its marks.

namespace pinhole::ui {

/// In pixels of the screen.
struct PlacedLabel {
  std::string text;  ///< May have several lines.
  Color color;
  ImFont* font;
  double size;  ///< Of the font: the height of a line.
  Vec2 low;     ///< The corners of the plate behind the text.
  Vec2 high;
  Vec2 textAt;                  ///< The top left of the text.
  std::optional<Color> swatch;  ///< A legend's: a square at the left of the plate.
  std::optional<Vec2> leader;   ///< The point that a line ties it to, where it stands away from its mark.
  std::string symbol;
};

/// No two overlap, and none lies on `keepClear`. A label for which the view has no room is left out.
/// The title keeps out of the top `covered` rows of the screen. Call within an ImGui frame.
std::vector<PlacedLabel> placeLabels(const Theme& theme, const View& view, const Overlay& overlay,
                                     const ViewStyle& look, const Rect& keepClear = {}, double covered = 0);

Color plateColorOf(const View& view, const ViewStyle& look);

/// Draws them, with the view's prompt and the handle of its wipe. Those linked to `lit` stand out.
void drawLabels(ImDrawList& list, const Theme& theme, const View& view, const Overlay& overlay, const ViewStyle& look,
                std::span<const PlacedLabel> labels, std::string_view lit = {});

}  // namespace pinhole::ui
