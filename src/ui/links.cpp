#include "ui/links.h"

#include <utility>

namespace pinhole::ui {

void linkRect(Links& links, std::string_view name, const Vec2& low, const Vec2& high) {
  const auto color = colorOf(links.colors, name);
  if (!color) return;
  links.named.emplace(symbolOf(name), (low + high) / 2.0);
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
      ImGui::IsMouseHoveringRect(im(low), im(high))) {
    links.pointed = name;
  }
  if (!areLinked(links.lit, name)) return;
  ImGui::GetWindowDrawList()->AddRectFilled(im(low), im(high), packed(faded(*color, 0.24)), ImGui::GetFontSize() / 4);
}

void drawLinkedType(const WidgetContext& c, Links& links, const TypeBox& box, const Color& color) {
  const Vec2 origin = vec(ImGui::GetCursorScreenPos()) + Vec2(0, box.ascent);
  for (std::size_t first = 0, end = 0; first < box.runs.size(); first = end) {
    const Run& run = box.runs[first];
    const auto continues = [&](const Run& next) { return next.symbol == run.symbol && next.at.x >= run.at.x; };
    double right = 0;
    for (; end < box.runs.size() && continues(box.runs[end]); ++end) {
      right = std::max(right, box.runs[end].at.x + box.runs[end].width);
    }
    if (run.symbol.empty()) continue;
    const double margin = run.size * (c.input.byTouch() ? 0.3 : 0.15);
    const Vec2 low = origin + run.at - Vec2(margin, 0.87 * run.size);
    const Vec2 high = origin + Vec2(right + margin, run.at.y + 0.3 * run.size);
    linkRect(links, run.symbol, low, high);
  }
  drawType(*ImGui::GetWindowDrawList(), c.theme, box, origin, links.colors, color);
  ImGui::Dummy(im(Vec2(box.width, box.height())));
}

bool settleLinks(const WidgetContext& c, Links& links) {
  const std::string pointed = std::exchange(links.pointed, {});
  // What a finger has tapped stays lit until the next tap, and what is dragged stays lit while the pointer strays.
  const bool pressed = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  if (!pressed && (c.input.byTouch() || ImGui::IsAnyMouseDown())) return false;
  return std::exchange(links.lit, pointed) != pointed;
}

}  // namespace pinhole::ui
