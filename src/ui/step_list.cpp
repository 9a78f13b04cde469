#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "ui/context.h"
#include "ui/widgets.h"

// The lesson editor's list of steps, which are chosen by a click and reordered by dragging.

namespace pinhole::ui {

namespace {

constexpr int kMostRows = 7;

/// Three bars at the end of the last item. A finger drags a step by them, and scrolls anywhere else.
void drawGrip(const Context& c, std::size_t step) {
  const float side = std::max(ImGui::GetItemRectSize().y, c.px(24));
  const ImVec2 high = ImGui::GetItemRectMax();
  const Vec2 middle(high.x - side / 2, high.y - ImGui::GetItemRectSize().y / 2);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const double y : {-4, 0, 4}) {
    list.AddLine(im(middle + Vec2(-c.px(5), c.px(y))), im(middle + Vec2(c.px(5), c.px(y))),
                 packed(c.theme.palette().faint), c.px(1.2));
  }
  const glm::ivec2 corner(middle - side / 2.0);
  const Rect grip{corner.x, corner.y, static_cast<int>(side), static_cast<int>(side)};
  if (ImGui::IsItemVisible()) c.state.spots[fmt::format("grip {}", step + 1)] = grip;
  if (ImGui::IsItemHovered() && ImGui::GetIO().MousePos.x > high.x - side) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  }
}

/// Shows where the dragged step would go, and puts it there when it is let go. `top` is the first step's.
void continueDrag(const Context& c, float top, float pitch) {
  Writing& writing = c.state.writing;
  const auto count = static_cast<float>(c.editor.session().document.steps.size());
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    const std::size_t from = *std::exchange(writing.dragged, std::nullopt);
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) c.editor.moveStep(from, writing.droppedAt);
    return;
  }
  if (!ImGui::IsMousePosValid()) return;
  const ImVec2 corner = ImGui::GetWindowPos();
  const float y = ImGui::GetIO().MousePos.y;
  const float inside = std::min(std::max(y, corner.y + pitch / 2), corner.y + ImGui::GetWindowHeight() - pitch / 2);
  writing.droppedAt = static_cast<std::size_t>(std::max(std::min((inside - top) / pitch, count - 1), 0.0F));
  const std::size_t gap = writing.droppedAt + (writing.droppedAt > *writing.dragged ? 1 : 0);
  const float line = top + pitch * static_cast<float>(gap) - c.px(1);
  ImGui::GetWindowDrawList()->AddLine({corner.x, line}, {corner.x + ImGui::GetWindowWidth(), line},
                                      packed(c.theme.palette().light), c.px(3));
  if (y == inside) return;
  ImGui::SetScrollY(ImGui::GetScrollY() + (y > inside ? 8 : -8) * pitch * std::min(ImGui::GetIO().DeltaTime, 0.1F));
  c.state.busyUntil = c.now + 0.1;
}

}  // namespace

void drawStepList(const Context& c) {
  Writing& writing = c.state.writing;
  const Session& session = c.editor.session();
  const std::size_t count = session.document.steps.size();
  const float pitch = ImGui::GetFrameHeight();
  // On a phone the panel itself scrolls, and a list that did so too would trap the finger.
  const std::size_t rows = c.layout.compact ? count + 1 : std::min<std::size_t>(count + 1, kMostRows);
  ImGui::BeginChild("steps", {0, pitch * static_cast<float>(rows) + c.px(2)});
  const bool arrived = std::exchange(writing.listed, session.step) != session.step || ImGui::IsWindowAppearing();
  const bool dragging = writing.dragged.has_value();
  std::optional<std::optional<std::size_t>> chosen;
  if (item(c, -1, "The base scene, which steps change", !session.step)) chosen.emplace();
  const float top = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y / 2;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string title = fmt::format("{}. {}", i + 1, session.document.steps[i].title);
    if (item(c, static_cast<int>(i), title, session.step == i, c.px(24))) chosen.emplace(i);
    if (arrived && session.step == i) ImGui::SetScrollHereY();
    if (!dragging && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) writing.dragged = i;
    drawGrip(c, i);
  }
  if (writing.dragged) continueDrag(c, top, pitch);
  ImGui::EndChild();
  if (!chosen || dragging) return;
  glide(c, [&] { c.editor.goTo(*chosen); });
  writing.listed = session.step;  // The list stays where it is under the pointer.
}

}  // namespace pinhole::ui
