#include <algorithm>

#include <fmt/format.h>

#include "overlay/caption.h"
#include "ui/compat.h"
#include "ui/context.h"
#include "ui/widgets.h"

// Playing a lesson: its caption, its buttons, and the controls that a step puts forward.

namespace pinhole::ui {

namespace {

constexpr const char* kPrompt = "Think first; the next press answers.";

/// What a control's label alone does not say: whose it is.
std::string ownerOf(const Scene& scene, const std::string& key) {
  const auto parts = split(key, ".");
  if (parts.size() < 3 || (parts[0] != "objects" && parts[0] != "lights")) return {};
  const std::size_t index = std::strtoul(std::string(parts[1]).c_str(), nullptr, 10);
  if (parts[0] == "lights") return scene.lights.size() > 1 ? fmt::format("Light {}", index) : "Light";
  if (index >= scene.objects.size()) return {};
  const bool inStep = parts.size() > 4 && parts[2] == "steps";
  const std::string step =
      inStep ? fmt::format(", step {}", std::strtoul(std::string(parts[3]).c_str(), nullptr, 10) + 1) : "";
  return titleOf(scene.objects[index]) + step;
}

}  // namespace

int captionHeightOf(const Context& c, int width) {
  if (c.step() == nullptr) return 0;
  // The tallest of the lesson, so that the views keep their size from step to step.
  const ImGuiStyle& style = ImGui::GetStyle();
  const float wrap = static_cast<float>(width) - 2 * style.WindowPadding.x;
  const float row = ImGui::GetFrameHeight();
  compat::pushFont(c.theme.large);
  const auto heightOf = [&](const std::string& text) {
    return static_cast<float>(
        typeset(c.theme, parseMarkup(text), {}, c.px(Theme::kLargeSize), wrap - c.px(12)).height());
  };
  float tallest = 0;
  for (const Step& step : c.editor.session().document.steps) {
    tallest = std::max(tallest,
                       heightOf(step.caption) + (step.isQuestion() ? heightOf(step.answer) + style.ItemSpacing.y : 0));
  }
  ImGui::PopFont();
  return static_cast<int>(tallest + row + 2 * style.WindowPadding.y + 2 * style.ItemSpacing.y);
}

void drawStepButtons(const Context& c) {
  const Session& session = c.editor.session();
  const float side = std::max(ImGui::GetFrameHeight(), c.px(36));
  const std::string count = fmt::format("{} / {}", *session.step + 1, session.document.steps.size());
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 3 * side -
                       ImGui::CalcTextSize(count.c_str()).x - 3 * ImGui::GetStyle().ItemSpacing.x - c.px(8));
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", count.c_str());
  ImGui::SameLine(0, ImGui::GetStyle().ItemSpacing.x + c.px(8));
  if (button(c, "↺", side)) restoreStep(c);
  tooltip(c, "Restore this step (R)");
  ImGui::SameLine();
  if (button(c, "◀", side)) previousStep(c);
  ImGui::SameLine();
  if (button(c, "▶", side, true)) nextStep(c);
}

StepText stepTextOf(const Context& c) {
  const Session& session = c.editor.session();
  const std::optional<Step> step = session.shownStep();
  if (!step || !c.shownFrame) return {};
  return {step->title, withLiveValues(step->caption, c.frame(), c.measured, session.hold()),
          session.answered ? withLiveValues(step->answer, c.frame(), c.measured) : ""};
}

void drawStepText(const Context& c) {
  const Session& session = c.editor.session();
  const Step step = session.shownStep().value();
  const double size = c.layout.compact ? Theme::kBodySize : Theme::kLargeSize;
  if (c.layout.compact) heading(c, step.title);
  drawMarkup(c, captionOf(step.caption, c.frame(), c.measured, session.hold()), size);
  if (session.answered) {
    drawMarkup(c, captionOf(step.answer, c.frame(), c.measured), size, c.theme.palette().light);
  } else if (c.step()->isQuestion()) {
    paragraph(kPrompt, c.theme.palette().faint);
  }
}

void drawCaption(const Context& c) {
  if (c.layout.caption.empty() || c.step() == nullptr) return;
  beginArea("caption", c.layout.caption);
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const std::string title = c.step()->title;
  const float room = ImGui::GetContentRegionAvail().x - c.px(190);
  drawStepButtons(c);
  compat::pushFont(c.theme.large);
  if (ImGui::CalcTextSize(title.c_str()).x > room) {
    ImGui::PopFont();
    compat::pushFont(c.theme.body);
  }
  const ImVec4 clip(im(corner).x, im(corner).y, im(corner).x + room, im(corner).y + c.px(60));
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, im(corner + Vec2(0, c.px(2))), packed(c.theme.palette().good),
                                      title.c_str(), nullptr, 0, &clip);
  ImGui::PopFont();
  compat::pushFont(c.theme.large);
  drawStepText(c);
  ImGui::PopFont();
  ImGui::End();
}

void drawStepControls(const Context& c) {
  const Step step = c.editor.session().shownStep().value();
  std::string owner;
  for (const std::string& key : step.controls) {
    if (std::string next = ownerOf(c.scene(), key); next != owner) {
      owner = std::move(next);
      if (owner.empty()) ImGui::Separator();
      if (!owner.empty()) heading(c, owner);
    }
    const bool wide = key == "shading.mode" || key == "camera.projection" || key == "camera.form";
    (wide ? wideChoice : linkedField)(c, key);
  }
  for (const std::string& name : step.readouts) {
    const ReadoutInfo* info = findReadout(name);
    if (info == nullptr || linesOf(name, c.frame(), c.measured, c.editor.session().hold()).empty()) continue;
    heading(c, info->title);
    readout(c, name, step.readouts.size() > 2 ? Detail::values : Detail::formulas);
  }
}

}  // namespace pinhole::ui
