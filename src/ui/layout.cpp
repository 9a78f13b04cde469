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

Places arrange(const Rect& screen, double scale, const Wishes& wishes) {
  const Rect& display = wishes.display.empty() ? screen : wishes.display;
  Places places{.all = screen, .compact = isCompact(display, scale)};
  places.sheet = places.compact && display.height > display.width;
  Rect rest = screen;
  if (places.compact && !places.sheet && wishes.panel) places.panel = cutRight(rest, panelWidthOf(screen, scale));
  if (wishes.menu && !places.compact) places.menu = cutTop(rest, wishes.rowHeight);
  places.strip = cutTop(rest, wishes.rowHeight + (places.compact ? 8 : 38) * scale);
  if (places.sheet) {
    const double open = std::max(0.44 * rest.height, std::min(200 * scale, 0.7 * rest.height));
    places.panel = cutBottom(rest, wishes.sheetOpen ? open : wishes.rowHeight + 16 * scale);
  } else if (!places.compact) {
    places.caption = cutBottom(rest, std::min<double>(wishes.captionHeight, 0.42 * rest.height));
    if (wishes.panel) places.panel = cutRight(rest, panelWidthOf(screen, scale));
  }
  if (wishes.code) {
    places.code = rest;
    rest = rest.width < rest.height * 1.1 ? cutBottom(places.code, 0.42 * rest.height)
                                          : cutRight(places.code, 0.38 * rest.width);
  }
  places.views = rest;
  return places;
}

}  // namespace pinhole::ui
