#pragma once

#include "pipeline/matrices.h"

namespace pinhole::ui {

/// Where everything goes, in pixels. A part that is not shown is empty.
struct LayoutRects {
  Rect all;  ///< What the system leaves uncovered.
  Rect menu;
  Rect strip;
  Rect editor;  ///< The lesson editor, beside the stages.
  Rect code;
  Rect views;
  Rect caption;
  Rect panel;
  bool compact = false;  ///< A phone: the menu is a button in the strip.
  bool captionInPanel = false;
  bool captionScrolls = false;  ///< It is lower than its text.
  bool sheet = false;           ///< The panel lies below the views.
};

/// Where a step's caption goes on a screen that is not compact.
enum class CaptionPlace {
  underViews,  ///< Beside a panel of full height.
  band,        ///< Beside the panel, and both under the views.
  column,      ///< In the panel.
};

struct LayoutRequest {
  bool menu = true;
  bool strip = true;
  bool panel = true;
  bool editor = false;
  bool code = false;
  bool sheetOpen = true;
  int rowHeight = 0;
  int captionHeight = 0;
  CaptionPlace captionPlace = CaptionPlace::underViews;
  /// The whole display. It decides the kind of layout, so that a keyboard does not take away the field that it is for.
  Rect display;
};

bool isCompact(const Rect& screen, double scale);

LayoutRects arrange(const Rect& screen, double scale, const LayoutRequest& request);

}  // namespace pinhole::ui
