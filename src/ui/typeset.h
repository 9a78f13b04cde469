#pragma once

#include "overlay/markup.h"
#include "overlay/symbols.h"
#include "ui/theme.h"

// Setting markup in lines of type, and drawing it.

namespace pinhole::ui {

/// Characters in one style. `at` is the left end of their baseline.
struct Run {
  std::string text;
  Vec2 at{0};
  double width = 0;
  double size = 0;
  bool italic = false;
  bool bold = false;
  bool code = false;
  std::string symbol;  ///< Empty unless it names something that is on show.
};

/// The bar of a fraction, or a stroke of a root or an accent.
struct Rule {
  Vec2 from;
  Vec2 to;
  double width;
  std::string symbol;
};

/// Type about an origin on its first baseline, with y down.
struct TypeBox {
  std::vector<Run> runs;
  std::vector<Rule> rules;
  double width = 0;
  double ascent = 0;
  double descent = 0;

  double height() const { return ascent + descent; }
};

/// In lines no longer than `width`. A formula stays on one line, and shrinks if it is longer than that.
TypeBox typeset(const Theme& theme, const Markup& markup, const SymbolColors& symbols, double size, double width);

/// A formula on its own, as in a cell of a matrix.
TypeBox typeset(const Theme& theme, const MarkupNode& formula, const SymbolColors& symbols, double size);

/// `origin` is the left end of the first baseline. What names no symbol is drawn in `color`.
void drawType(ImDrawList& list, const Theme& theme, const TypeBox& box, const Vec2& origin, const SymbolColors& symbols,
              const Color& color);

}  // namespace pinhole::ui
