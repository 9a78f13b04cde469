#pragma once

#include "ui/typeset.h"
#include "ui/widget_context.h"

// Words, rows and marks that light each other up when one is pointed at or tapped.

namespace pinhole::ui {

struct Links {
  SymbolColors colors;  ///< Of all that is on show.
  std::map<std::string, Vec2, std::less<>>
      named;            ///< The symbols that words or rows stand for, and the first one's place.
  std::string lit;      ///< What was pointed at in the last frame, or tapped last.
  std::string pointed;  ///< What the pointer has been found on in this frame.
};

/// Makes a rectangle of the current window stand for `name`. It glows while anything linked to it is pointed at.
void linkRect(Links& links, std::string_view name, const Vec2& low, const Vec2& high);

/// Draws type at the cursor as one item.
void drawLinkedType(const WidgetContext& c, Links& links, const TypeBox& box, const Color& color);

/// Call when all is drawn. Returns whether something else is lit now.
bool settleLinks(const WidgetContext& c, Links& links);

}  // namespace pinhole::ui
