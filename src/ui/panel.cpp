#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "homework/tutor.h"
#include "overlay/shader_readouts.h"
#include "scene/titles.h"
#include "ui/context.h"
#include "ui/model_panels.h"
#include "ui/widgets.h"

// The side panel, or on an upright phone the bottom sheet.

namespace pinhole::ui {

namespace {

constexpr std::size_t kMostNotices = 4;

void drawEssentials(const Context& c) {
  for (const char* key : {"eye", "at", "up", "fovy", "near", "far"}) field(c, std::string("camera.") + key);
  wideChoice(c, "shading.mode");
}

void drawStatus(const Context& c) {
  Status& status = c.status;
  const Palette& palette = c.theme.palette();
  if (!status.problem.empty())
    paragraph(withLabels(c.scene(), status.problem) + ". The last good picture stays.", palette.wrong);
  if (!status.shaderError.empty() && c.layout.code.empty()) paragraph(status.shaderError, palette.wrong);
  std::vector<std::string> notices =
      c.layout.code.empty() ? shaderNoticesOf(c.frame(), c.measured) : std::vector<std::string>();
  notices.insert(notices.end(), c.frame().notices.begin(), c.frame().notices.end());
  for (std::size_t i = 0; i < std::min(notices.size(), kMostNotices); ++i)
    paragraph(withLabels(c.scene(), notices[i]), palette.light);
  if (!status.loading.empty()) drawLoading(c);
  if (!status.unread.empty()) {
    paragraph(fmt::format("Not shown, since reading was cancelled: {}", fmt::join(status.unread, ", ")), palette.light);
    if (button(c, "Read it")) c.host.resumeLoading();
  }
  if (!status.messages.empty()) {
    const std::size_t shown = std::min(status.messages.size(), kMostNotices);
    for (const Message& message : std::span(status.messages).last(shown)) {
      paragraph(message.text, message.error ? palette.wrong : palette.light);
    }
    const auto isOnAlpha = [](const Message& message) { return message.text.find("for opacity") != std::string::npos; };
    if (std::ranges::any_of(std::span(status.messages).last(shown), isOnAlpha)) {
      ImGui::PushID("notice");  // The object's stage has the same switch.
      for (int i = 0; i < std::ssize(c.scene().objects); ++i) textureAlphaSwitch(c, i);
      ImGui::PopID();
    }
    if (button(c, shown == status.messages.size() ? "Dismiss" : "Earlier ones")) {
      status.messages.resize(status.messages.size() - shown);
    }
  }
  if (c.screen.bare) return;
  if (!status.recoverable.empty()) {
    paragraph("An earlier run left unsaved work: " + status.recoverable + ".", palette.light);
    if (button(c, "Restore it")) unlessUnsaved(c, [&host = c.host] { host.recover(true); });
    if (nextButton(c, "Throw it away")) c.host.recover(false);
  } else if (!c.preferences.tourOffered && c.step() == nullptr) {
    const bool taken = button(c, "New here? Take the tour", 0, true);
    if (taken) openLesson(c, "tour");
    if (nextButton(c, "No thanks") || taken) c.preferences.tourOffered = true;
  }
}

/// The probed pixel in brief, wherever the user is.
void drawProbe(const Context& c, bool onStep) {
  if (!c.scene().probe.show || (onStep && c.editor.session().openExercise() != nullptr)) return;
  // A step that probes has put forward what it wants seen.
  if (onStep && std::ranges::any_of(c.step()->set, [](const Assignment& set) { return set.key == "probe.show"; }))
    return;
  if (onStep && c.editor.session().document.base.probe.show) return;
  readout(c, "probe");
  if (button(c, "Stop probing")) c.set("probe.show", false);
  if ((onStep || c.scene().view.stage != Stage::fragment) && nextButton(c, "Why this colour?")) {
    c.set("view.stage", "fragment");
    c.state.page = Page::stage;
    c.state.wholePanel = true;
  }
  ImGui::Separator();
}

void drawPage(const Context& c, Page page) {
  if (page == Page::step && c.step() == nullptr) return;  // A button above has just closed the lesson.
  if (page != Page::author) drawProbe(c, page == Page::step);
  if (page == Page::step) drawStepControls(c);
  if (page == Page::stage) drawStage(c);
  if (page == Page::author) drawAuthoring(c);
}

void drawPhonePanel(const Context& c, Page page) {
  if (c.layout.sheet) {
    const std::string label = c.state.sheetOpen ? "▼" : "▲";
    const bool wide = c.step() == nullptr;
    if (button(c, wide ? label + "  Controls" : label, wide ? ImGui::GetContentRegionAvail().x : 0)) {
      c.state.sheetOpen = !c.state.sheetOpen;
    }
    spot(c, "sheet");
    if (!wide) ImGui::SameLine();
  }
  if (c.step() != nullptr) drawStepButtons(c);
  if ((c.layout.sheet && !c.state.sheetOpen) || c.host.tutor().isLeaving()) return;
  ImGui::BeginChild(fmt::format("page {} {}", static_cast<int>(page), c.editor.session().step.value_or(0)).c_str());
  drawStatus(c);
  if (page == Page::step && c.step() != nullptr) drawStepText(c);
  const bool first = page == Page::stage && c.scene().view.stage == Stage::matrices;
  if (first) drawEssentials(c);
  drawPage(c, page);
  if (page == Page::stage && !first && section(c, "Camera and shading")) drawEssentials(c);
  ImGui::EndChild();
}

}  // namespace

void drawLoading(const Context& c) {
  paragraph("Reading " + c.status.loading);
  ImGui::ProgressBar(c.status.progress, {ImGui::GetContentRegionAvail().x - c.px(85), 0}, "");
  ImGui::SameLine();
  if (button(c, "Cancel", c.px(80))) c.host.cancelLoading();
}

void drawStepPage(const Context& c) {
  drawStatus(c);
  drawPage(c, Page::step);
}

void drawStageChooser(const Context& c, float width) {
  constexpr std::array kTitles{"Matrices: all four",         "Object: models, materials", "World: transforms",
                               "Camera: pose, lens",         "Clip: projection, shadows", "Rasterizer: culling, pixels",
                               "Fragment: lights, textures", "Output merger: depth",      "Compare"};
  State& state = c.state;
  const bool onStep = state.page == Page::step && c.step() != nullptr;
  const auto stage = static_cast<int>(c.scene().view.stage);
  std::string_view shown = onStep ? "This step" : state.page == Page::author ? "Lesson editor" : kTitles[stage];
  if (c.layout.compact) shown = shown.substr(0, shown.find(':'));
  if (!beginCombo(c, "view.stage", shown, width)) return;
  if (c.step() != nullptr && item(c, -1, "This step", onStep)) state.page = Page::step;
  for (int i = 0; i < std::ssize(kTitles); ++i) {
    if (!item(c, i, kTitles[i], !onStep && state.page != Page::author && i == stage)) continue;
    c.edit([&](Scene& scene) { scene.view.stage = static_cast<Stage>(i); });
    state.page = Page::stage;
    state.sheetOpen = true;
  }
  if (item(c, -2, "Lesson editor", state.page == Page::author)) state.page = Page::author;
  ImGui::EndCombo();
}

void drawPanel(const Context& c) {
  if (c.layout.panel.empty()) return;
  const Page page = c.state.page == Page::step && c.step() == nullptr ? Page::stage : c.state.page;
  beginArea("panel", c.layout.panel, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  if (c.layout.compact) {
    drawPhonePanel(c, page);
    ImGui::End();
    return;
  }
  const bool lean = (c.state.presenting || c.screen.bare) && !c.state.wholePanel;
  if (page == Page::stage) drawEssentials(c);
  if (!lean && page != Page::step) {
    ImGui::Spacing();
    drawStageChooser(c, ImGui::GetContentRegionAvail().x);
  }
  // Each page keeps its own scroll position.
  const std::size_t place =
      page == Page::step ? c.editor.session().step.value_or(0) : static_cast<std::size_t>(c.scene().view.stage);
  // The step's buttons keep to the corner of the screen, wherever its caption is.
  const float footer = c.step() != nullptr ? ImGui::GetFrameHeightWithSpacing() : 0;
  ImGui::BeginChild(fmt::format("page {} {}", static_cast<int>(page), page == Page::author ? 0 : place).c_str(),
                    {0, -footer});
  if (c.layout.captionInPanel && c.step() != nullptr) {
    drawStepText(c);
    ImGui::Dummy({0, c.px(6)});
  }
  drawStatus(c);
  drawPage(c, page);
  ImGui::EndChild();
  if (!lean && page == Page::step) {
    drawStageChooser(c, c.px(110));
    ImGui::SameLine();
  }
  if (footer > 0 && c.step() != nullptr) drawStepButtons(c);
  ImGui::End();
}

}  // namespace pinhole::ui
