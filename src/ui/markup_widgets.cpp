#include "ui/panel_context.h"

// Captions that are linked to the figure.

namespace pinhole::ui {

void drawMarkup(const PanelContext& c, const Markup& markup, double size, std::optional<Color> color) {
  if (markup.empty()) return;
  const TypeBox box = typeset(c.theme, markup, c.state.links.colors, c.px(size), ImGui::GetContentRegionAvail().x);
  drawLinkedType(c, c.state.links, box, color.value_or(c.theme.palette().text));
}

}  // namespace pinhole::ui
