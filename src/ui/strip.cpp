#include <algorithm>

#include "ui/compat.h"
#include "ui/context.h"
#include "ui/widgets.h"

// The pipeline as the navigation.

namespace pinhole::ui {

namespace {

struct Chip {
  const char* label;
  Stage stage;
  std::optional<Space> space;
  int group;
};

constexpr std::array<Chip, 9> kChips{{{"Object", Stage::object, Space::object, 0},
                                      {"World", Stage::world, Space::world, 0},
                                      {"Camera", Stage::camera, Space::camera, 0},
                                      {"Clip", Stage::clip, Space::clip, 0},
                                      {"NDC", Stage::clip, Space::ndc, 1},
                                      {"Window", Stage::clip, Space::window, 1},
                                      {"Pixels", Stage::rasterizer, {}, 1},
                                      {"Fragment", Stage::fragment, {}, 2},
                                      {"Output merger", Stage::merger, {}, 3}}};

/// Each with a shorter form for a narrow window.
constexpr std::array<std::array<const char*, 2>, 4> kGroups{{{"vertex shader: programmable", "programmable"},
                                                             {"rasterizer: hard-wired", "hard-wired"},
                                                             {"fragment shader: programmable", "programmable"},
                                                             {"hard-wired", "hard-wired"}}};

constexpr int kStops = static_cast<int>(Space::window) + 1;

void showObserver(Scene& scene) {
  if (scene.view.layout != Layout::observer) scene.view.layout = Layout::split;
}

/// A slider whose stops stand at the given x.
void drawScrubber(const Context& c, const std::array<float, kStops>& stops, float top, float height) {
  const float margin = c.px(10);
  ImGui::SetCursorScreenPos({stops.front() - margin, top});
  ImGui::InvisibleButton("scrub", {std::max(stops.back() - stops.front() + 2 * margin, 1.0F), height});
  spot(c, "view.scrub");
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    const float x = std::clamp(ImGui::GetIO().MousePos.x, stops.front(), stops.back());
    const auto next = std::clamp<std::ptrdiff_t>(std::ranges::lower_bound(stops, x) - stops.begin(), 1, kStops - 1);
    double morph = static_cast<double>(next) - (stops[next] - x) / std::max(stops[next] - stops[next - 1], 1.0F);
    if (std::abs(stops[std::lround(morph)] - x) < c.px(4)) morph = std::round(morph);
    c.edit([&](Scene& scene) {
      setMorph(scene.view, std::round(morph * 1000) / 1000);
      showObserver(scene);
    });
    c.state.motion.endTween();
  }
  tooltip(c, "Drag to carry the observer's scene from space to space.");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Palette& palette = c.theme.palette();
  const float y = top + height / 2;
  const double morph = morphOf(c.frame().scene.view);
  const auto stop = static_cast<int>(morph);
  const auto x = static_cast<float>(glm::mix<double>(stops[stop], stops[std::min(stop + 1, kStops - 1)], morph - stop));
  list.AddLine({stops.front(), y}, {stops.back(), y}, ImGui::GetColorU32(ImGuiCol_Border), c.px(2.5));
  list.AddLine({stops.front(), y}, {x, y}, packed(palette.good), c.px(2.5));
  for (const float at : stops) list.AddCircleFilled({at, y}, c.px(2.8), packed(at <= x ? palette.good : palette.faint));
  list.AddCircleFilled({x, y}, c.px(c.layout.compact ? 9 : 6), packed(palette.good));
}

void drawPhoneStrip(const Context& c) {
  drawMenuButton(c);
  ImGui::SameLine();
  drawStageChooser(c, std::min(c.px(175), ImGui::GetContentRegionAvail().x / 2));
  const float left = ImGui::GetWindowPos().x + ImGui::GetStyle().WindowPadding.x + ImGui::GetFrameHeight() + c.px(200);
  const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth() - c.px(18);
  std::array<float, kStops> stops{};
  for (int i = 0; i < kStops; ++i)
    stops[i] = left + std::max(right - left, 1.0F) * static_cast<float>(i) / (kStops - 1);
  drawScrubber(c, stops, ImGui::GetWindowPos().y + ImGui::GetStyle().WindowPadding.y, ImGui::GetFrameHeight());
}

void drawGroup(const Context& c, int group, float left, float right, float top) {
  const Palette& palette = c.theme.palette();
  compat::pushFont(c.theme.fine);
  const char* text = kGroups[group][ImGui::CalcTextSize(kGroups[group][0]).x > right - left ? 1 : 0];
  ImGui::GetWindowDrawList()->AddText({(left + right - ImGui::CalcTextSize(text).x) / 2, top},
                                      packed(group % 2 == 0 ? palette.good : palette.faint), text);
  ImGui::PopFont();
}

void drawWideStrip(const Context& c) {
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const float top = im(corner).y + c.px(16);
  const auto gapAfter = [&](std::size_t i) {
    return c.px(i + 1 == kChips.size() ? 0 : kChips[i + 1].group != kChips[i].group ? 20 : 12);
  };
  const auto weightOf = [&](const Chip& chip) {
    return ImGui::CalcTextSize(chip.label).x + c.px(chip.group == 2 ? 60 : 25);
  };
  float room = ImGui::GetContentRegionAvail().x;
  float weights = 0;
  for (std::size_t i = 0; i < kChips.size(); ++i) {
    room -= gapAfter(i);
    weights += weightOf(kChips[i]);
  }

  const ViewSettings view = c.scene().view;
  const bool onStage = c.state.page == Page::stage || (c.state.page == Page::step && c.step() == nullptr);
  std::array<float, kStops> stops{};
  float x = im(corner).x;
  float groupLeft = x;
  for (std::size_t i = 0; i < kChips.size(); ++i) {
    const Chip& chip = kChips[i];
    const float width = std::max(room * weightOf(chip) / weights, 1.0F);
    const bool ownSpace = chip.stage != Stage::clip || chip.space == std::max(view.space, Space::clip);
    ImGui::SetCursorScreenPos({x, top});
    if (button(c, chip.label, width, view.stage == chip.stage && ownSpace)) {
      const auto choose = [&](Scene& scene) {
        scene.view.stage = chip.stage;
        setMorph(scene.view, static_cast<double>(chip.space.value_or(Space::world)));
        if (chip.space) showObserver(scene);
      };
      glide(c, [&] { c.editor.edit(choose); });
      if (!onStage && (!c.state.presenting || c.state.wholePanel)) c.state.page = Page::stage;
    }
    if (chip.space) stops[static_cast<int>(*chip.space)] = x + width / 2;
    x += width;
    if (i + 1 == kChips.size() || kChips[i + 1].group != chip.group) {
      drawGroup(c, chip.group, groupLeft, x, im(corner).y);
      groupLeft = x + gapAfter(i);
    }
    if (i + 1 < kChips.size()) {
      ImGui::GetWindowDrawList()->AddText(
          {x + (gapAfter(i) - ImGui::CalcTextSize("›").x) / 2, top + ImGui::GetStyle().FramePadding.y},
          packed(c.theme.palette().faint), "›");
    }
    x += gapAfter(i);
  }
  for (const Space between : {Space::translated, Space::unflipped}) {
    const auto i = static_cast<int>(between);
    stops[i] = (stops[i - 1] + stops[i + 1]) / 2;
  }
  drawScrubber(c, stops, top + ImGui::GetFrameHeight() + c.px(1), c.px(17));
}

}  // namespace

void drawStrip(const Context& c) {
  if (c.layout.strip.empty()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(c.px(10), c.px(c.layout.compact ? 4 : 3)));
  beginArea("strip", c.layout.strip, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  (c.layout.compact ? drawPhoneStrip : drawWideStrip)(c);
  ImGui::End();
  ImGui::PopStyleVar();
}

}  // namespace pinhole::ui
