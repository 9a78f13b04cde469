#include <algorithm>

#include <fmt/format.h>

#include "homework/tutor.h"
#include "overlay/caption.h"
#include "scene/titles.h"
#include "ui/context.h"
#include "ui/widgets.h"

// Playing a lesson: its caption, its buttons, and the controls that a step puts forward.

namespace pinhole::ui {

namespace {

constexpr const char* kPrompt = "Think first; the next press answers.";

void drawPutForward(const Context& c) {
  Step step = c.editor.session().shownStep().value();
  for (const std::string& key : step.exercise ? step.exercise->match : std::vector<std::string>()) {
    if (std::ranges::count(step.controls, key) == 0) step.controls.push_back(key);
  }
  std::string owner;
  for (const std::string& key : step.controls) {
    if (std::string next = ownerOf(c.scene(), key); next != owner) {
      owner = std::move(next);
      if (owner.empty()) ImGui::Separator();
      if (!owner.empty()) heading(c, owner);
    }
    const bool wide = key == "shading.mode" || key == "camera.projection" || key == "camera.form";
    if (key == "view.scrub") {
      drawSpaceSlider(c);
    } else {
      (wide ? wideChoice : field)(c, key);
    }
  }
  const Hold hold = c.state.measuring ? Hold() : c.editor.session().hold();
  for (const std::string& name : step.readouts) {
    const ReadoutInfo* info = findReadout(name);
    if (info == nullptr || linesOf(name, c.frame(), c.measured, hold).empty()) continue;
    heading(c, info->title);
    readout(c, name, step.readouts.size() > 2 ? Detail::values : Detail::formulas);
  }
}

}  // namespace

void drawStepButtons(const Context& c) {
  const Session& session = c.editor.session();
  const float side = std::max(ImGui::GetFrameHeight(), c.px(36));
  const std::string count = fmt::format("{} / {}", *session.step + 1, session.document.steps.size());
  const float countWidth = std::max(ImGui::CalcTextSize(count.c_str()).x + c.px(8), side);
  // A phone's sheet has little room, and this stays in reach however that is scrolled.
  if (c.layout.sheet && session.openExercise() != nullptr) {
    if (button(c, "Check", 0, true)) checkExercise(c);
    ImGui::SameLine();
  }
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 3 * side - countWidth -
                       3 * ImGui::GetStyle().ItemSpacing.x);
  if (button(c, count, countWidth)) showOverview(c);
  spot(c, "overview");
  tooltip(c, "All the steps (O)");
  ImGui::SameLine();
  if (button(c, "↺", side)) restoreStep(c);
  tooltip(c, "Restore this step (R)");
  ImGui::SameLine();
  if (button(c, "◀", side)) previousStep(c);
  ImGui::SameLine();
  if (button(c, "▶", side, session.openExercise() == nullptr)) nextStep(c);
}

StepText stepTextOf(const Context& c) {
  const Session& session = c.editor.session();
  const std::optional<Step> step = session.shownStep();
  if (!step || !c.shownFrame) return {};
  if (c.host.tutor().isLeaving()) return {step->title};
  const std::string answer = session.answered ? withLiveValues(step->answer, c.frame(), c.measured) : "";
  return {step->title, withLiveValues(step->caption, c.frame(), c.measured, session.hold()),
          std::string(trimmed(exerciseTextOf(c) + ' ' + answer))};
}

void drawStepText(const Context& c) {
  const Session& session = c.editor.session();
  const Step step = session.shownStep().value();
  const Palette& palette = c.theme.palette();
  const double size = c.layout.compact ? Theme::kBodySize : Theme::kLargeSize;
  const MarkupNode title{.kind = MarkupNode::Kind::strong, .children = {{.text = step.title}}};
  if (!step.title.empty()) drawMarkup(c, {{.kind = MarkupNode::Kind::paragraph, .children = {title}}}, size);
  drawMarkup(c, captionOf(step.caption, c.frame(), c.measured, c.state.measuring ? Hold() : session.hold()), size);
  const bool answered = session.answered || c.state.measuring;
  if (!step.isQuestion() || (session.answered && step.answer.empty())) return;
  if (step.exercise && (!session.answered || !session.attempt.empty())) return;  // Its own panel goes on.

  ImGui::Spacing();
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  ImGui::Indent(c.px(12));
  if (answered && !step.answer.empty()) {
    drawMarkup(c, captionOf(step.answer, c.frame(), c.measured), size);
  } else {
    drawMarkup(c, parseMarkup(kPrompt), Theme::kBodySize, palette.faint);
  }
  ImGui::Unindent(c.px(12));
  ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(Vec2(corner.x + c.px(3), ImGui::GetItemRectMax().y)),
                                            packed(answered ? palette.good : faded(palette.faint, 0.5)), c.px(1.5));
}

void drawCaption(const Context& c) {
  if (c.layout.caption.empty() || c.step() == nullptr) return;
  // A scroll bar that came during a drag would narrow the text, which might then need it.
  beginArea("caption", c.layout.caption,
            ImGuiWindowFlags_NoBackground | (c.layout.captionScrolls ? 0 : ImGuiWindowFlags_NoScrollbar));
  drawStepText(c);
  ImGui::End();
}

void drawStepControls(const Context& c) {
  if (c.step()->exercise) return drawExercise(c, drawPutForward);
  drawPutForward(c);
}

}  // namespace pinhole::ui
