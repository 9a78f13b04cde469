#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "ui/compat.h"
#include "ui/context.h"
#include "ui/widgets.h"

// All the steps of a lesson as thumbnails, to jump to one.

namespace pinhole::ui {

namespace {

constexpr float kAspect = 16.0F / 9;

struct Grid {
  int columns = 1;
  float width = 0;  ///< Of a thumbnail.
};

/// The largest thumbnails that all fit, or else the smallest that can be made out.
Grid gridOf(const Context& c, int count, const ImVec2& room, float gap, float titleHeight) {
  Grid grid;
  for (int columns = 1;; ++columns) {
    const float width = std::floor((room.x - gap * static_cast<float>(columns - 1)) / static_cast<float>(columns));
    if (columns > 1 && width < c.px(120)) return grid;
    grid = {columns, std::max(std::min(width, c.px(420)), 1.0F)};
    const int rows = (count + columns - 1) / columns;
    if (static_cast<float>(rows) * (grid.width / kAspect + titleHeight + gap / 2) <= room.y) return grid;
  }
}

/// The step that is on screen stays as it is.
void jump(const Context& c, std::size_t step) {
  c.state.dialog = Dialog::none;
  if (c.editor.session().step == step || step >= c.editor.session().document.steps.size()) return;
  glide(c, [&] { c.editor.goTo(step); });
  c.state.motion.endTween();
}

/// Returns whether it was pressed.
bool drawThumbnail(const Context& c, std::size_t index, float width, float titleHeight) {
  const Session& session = c.editor.session();
  const Step& step = session.document.steps[index];
  const Palette& palette = c.theme.palette();
  const Vec2 low = vec(ImGui::GetCursorScreenPos());
  const Vec2 size(width, std::floor(width / kAspect));
  ImGui::PushID(static_cast<int>(index));
  const bool pressed = ImGui::InvisibleButton("step", im(size + Vec2(0, titleHeight)));
  ImGui::PopID();
  spot(c, fmt::format("step {}", index + 1));
  if (!ImGui::IsItemVisible()) return pressed;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(low), im(low + size), packed(c.theme.surround()));
  if (const unsigned texture = c.host.thumbnail(index, glm::ivec2(size)); texture != 0) {
    list.AddImage(compat::textureId(texture), im(low), im(low + size), {0, 1}, {1, 0});
  }
  if (step.isQuestion()) {
    const Vec2 middle = low + Vec2(size.x - c.px(15), c.px(15));
    list.AddCircleFilled(im(middle), c.px(11), packed(kDarkPalette.light));
    list.AddText(im(middle - vec(ImGui::CalcTextSize("?")) / 2.0), packed(kLightPalette.text), "?");
  }
  const bool chosen = c.state.overview.chosen == index;
  const Color& frame = chosen ? palette.good : ImGui::IsItemHovered() ? palette.text : faded(palette.faint, 0.35);
  list.AddRect(im(low), im(low + size), packed(frame), 0, 0, c.px(chosen ? 4 : 1));
  const std::string title = wrapped(fmt::format("{}. {}", index + 1, step.title), width);
  const Vec2 corner = low + Vec2(0, size.y + c.px(4));
  const ImVec4 clip(im(corner).x, im(corner).y, im(corner).x + width, im(corner).y + 2 * ImGui::GetTextLineHeight());
  list.AddText(nullptr, 0, im(corner), packed(session.step == index ? palette.good : palette.text), title.c_str(),
               nullptr, width, &clip);
  return pressed;
}

}  // namespace

void showOverview(const Context& c) {
  const Session& session = c.editor.session();
  if (session.document.steps.empty()) return;
  c.state.overview = {.chosen = session.step.value_or(0)};
  c.state.dialog = Dialog::overview;
}

bool isOverviewKey(Key key) {
  return key == keyOf('o') || key == keyOf('b') || key == keyOf('.');
}

void runOverviewKey(const Context& c, Key key) {
  Overview& overview = c.state.overview;
  if (isOverviewKey(key) || key == Key::enter || key == Key::space) return jump(c, overview.chosen);
  const int last = static_cast<int>(c.editor.session().document.steps.size()) - 1;
  int chosen = static_cast<int>(overview.chosen);
  if (key == Key::right || key == Key::pageDown) ++chosen;
  if (key == Key::left || key == Key::pageUp) --chosen;
  if (key == Key::down) chosen += overview.columns;
  if (key == Key::up) chosen -= overview.columns;
  if (key == Key::home) chosen = 0;
  if (key == Key::end) chosen = last;
  overview.chosen = std::max(std::min(chosen, last), 0);
  overview.scrollsToChosen = true;
}

void drawOverview(const Context& c) {
  const Document& document = c.editor.session().document;
  Overview& overview = c.state.overview;
  const auto count = static_cast<int>(document.steps.size());
  if (button(c, "Close") || count == 0) closeUppermost(c);
  ImGui::SameLine(0, c.px(12));
  ImGui::AlignTextToFramePadding();
  paragraph(document.title + " ", c.theme.palette().good);

  ImGui::BeginChild("steps");
  const float gap = c.px(12);
  const float titleHeight = 2 * ImGui::GetTextLineHeight() + c.px(4);
  const ImVec2 room(ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize - c.px(8),
                    ImGui::GetWindowHeight() - gap);
  const Grid grid = gridOf(c, count, room, gap, titleHeight);
  overview.columns = grid.columns;
  const Vec2 pitch(grid.width + gap, std::floor(grid.width / kAspect) + titleHeight + gap / 2);
  const Vec2 corner((room.x + gap - pitch.x * std::min(grid.columns, count)) / 2 + c.px(3), gap / 2);
  const bool scrolls = std::exchange(overview.scrollsToChosen, ImGui::IsWindowAppearing());
  for (int i = 0; i < count; ++i) {
    ImGui::SetCursorPos(im(glm::floor(corner + pitch * Vec2(i % grid.columns, i / grid.columns))));
    if (drawThumbnail(c, i, grid.width, titleHeight)) jump(c, i);
    if (scrolls && std::cmp_equal(i, overview.chosen)) ImGui::SetScrollHereY();
  }
  ImGui::EndChild();
}

}  // namespace pinhole::ui
