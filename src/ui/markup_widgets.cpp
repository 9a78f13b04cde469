#include "ui/panel_context.h"

// Captions and controls that are linked to the figure.

namespace pinhole::ui {

void drawMarkup(const PanelContext& c, const Markup& markup, double size, std::optional<Color> color) {
  if (markup.empty()) return;
  const TypeBox box = typeset(c.theme, markup, c.state.links.colors, c.px(size), ImGui::GetContentRegionAvail().x);
  drawLinkedType(c, c.state.links, box, color.value_or(c.theme.palette().text));
}

void linkedField(const PanelContext& c, const std::string& key) {
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  linkRect(c.state.links, key, corner - Vec2(c.px(4), 0),
           corner + Vec2(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()));
  ImGui::PushStyleColor(ImGuiCol_Text, im(colorOf(c.state.links.colors, key).value_or(c.theme.palette().text)));
  field(c, key);
  ImGui::PopStyleColor();
}

}  // namespace pinhole::ui
