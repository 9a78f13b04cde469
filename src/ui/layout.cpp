#include "ui/layout.h"

#include <algorithm>

namespace pinhole::ui {

namespace {

// Each takes a slice off `rest` and returns it.

Rect cutTop(Rect& rest, double height) {
  const int h = std::clamp(static_cast<int>(height), 0, std::max(rest.height - 1, 0));
  rest.y += h;
  rest.height -= h;
  return {rest.x, rest.y - h, rest.width, h};
}

Rect cutBottom(Rect& rest, double height) {
  const int h = std::clamp(static_cast<int>(height), 0, std::max(rest.height - 1, 0));
  rest.height -= h;
  return {rest.x, rest.y + rest.height, rest.width, h};
}

Rect cutLeft(Rect& rest, double width) {
  const int w = std::clamp(static_cast<int>(width), 0, std::max(rest.width - 1, 0));
  rest.x += w;
  rest.width -= w;
  return {rest.x - w, rest.y, w, rest.height};
}

Rect cutRight(Rect& rest, double width) {
  const int w = std::clamp(static_cast<int>(width), 0, std::max(rest.width - 1, 0));
  rest.width -= w;
  return {rest.x + rest.width, rest.y, w, rest.height};
}

int panelWidthOf(const Rect& screen, double scale) {
  return static_cast<int>(std::min(std::clamp(0.27 * screen.width, 340 * scale, 400 * scale), 0.5 * screen.width));
}

}  // namespace

bool isCompact(const Rect& screen, double scale) {
  return screen.width / scale < 720 || screen.height / scale < 460;
}

LayoutRects arrange(const Rect& screen, double scale, const LayoutRequest& request) {
  const Rect& display = request.display.empty() ? screen : request.display;
  LayoutRects layout{.all = screen, .compact = isCompact(display, scale)};
  layout.sheet = layout.compact && display.height > display.width;
  layout.captionInPanel = layout.compact || request.captionPlace == CaptionPlace::column;
  Rect rest = screen;
  if (layout.compact && !layout.sheet && request.panel) layout.panel = cutRight(rest, panelWidthOf(screen, scale));
  if (request.menu && !layout.compact) layout.menu = cutTop(rest, request.rowHeight);
  const double track = layout.compact ? std::max<double>(request.rowHeight, 36 * scale) : request.rowHeight;
  if (request.strip) layout.strip = cutTop(rest, track + (layout.compact ? 8 : 23) * scale);
  if (layout.sheet && request.panel) {
    const double open = std::max((request.code ? 0.3 : 0.44) * rest.height, std::min(200 * scale, 0.7 * rest.height));
    layout.panel = cutBottom(rest, request.sheetOpen ? open : request.rowHeight + 16 * scale);
  } else if (!layout.compact) {
    if (request.editor) layout.editor = cutLeft(rest, std::clamp(0.22 * screen.width, 300 * scale, 420 * scale));
    const bool band = request.captionPlace == CaptionPlace::band;
    if (request.panel && !band) layout.panel = cutRight(rest, panelWidthOf(screen, scale));
    layout.caption = cutBottom(rest, std::min<double>(request.captionHeight, 0.5 * rest.height));
    layout.captionScrolls = layout.caption.height < request.captionHeight;
    if (request.panel && band) layout.panel = cutRight(layout.caption, panelWidthOf(screen, scale));
  }
  if (request.code) {
    layout.code = rest;
    rest = rest.width < rest.height * 1.1 ? cutBottom(layout.code, (layout.sheet ? 0.34 : 0.42) * rest.height)
                                          : cutRight(layout.code, 0.38 * rest.width);
  }
  layout.views = rest;
  return layout;
}

}  // namespace pinhole::ui
