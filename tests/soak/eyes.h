#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "app/driver.h"

// The monkey's eyes: a screen that has settled must be that of a fresh application in the same state.

namespace pinhole::test {

/// False while the screen also depends on what came before: a last good picture or shader, a timing, the clock, or
/// a student's work.
inline bool followsFromItsState(Driver& driver) {
  const ui::Status& status = driver.workspace().status;
  const bool showsTraffic =
      driver.app->ui().timesDrawing() || driver.state().toggledSections.contains({"Vertex arrays", false});
  return status.problem.empty() && status.shaderError.empty() && status.unread.empty() && !showsTraffic &&
         !driver.scene().animation.playing && driver.session().attempt.empty();
}

inline testing::AssertionResult showsNoRawValue(Driver& driver) {
  const ui::StepText text = ui::stepTextOf(driver.app->ui().context(driver.app->views()));
  std::string raw;
  withQuotesReplaced(text.caption + text.answer, [&](std::string_view name) {
    if (isQuantityName(name) || (findField(name) != nullptr && findField(name)->isValue())) raw = name;
    return std::nullopt;
  });
  return raw.empty() ? testing::AssertionSuccess() : testing::AssertionFailure() << "{" << raw << "} is on screen";
}

/// Scrolls every window back, and takes away its scroll bar, which stays while lines are too many beside it.
inline void forgetScrolling() {
  for (ImGuiWindow* window : GImGui->Windows) {
    window->Scroll = {0, 0};
    if ((window->Flags & ImGuiWindowFlags_ChildWindow) != 0) window->DC.CursorMaxPos = window->DC.CursorStartPos;
  }
}

inline Image pictureOfAFreshOne(Driver& driver) {
  Shell shell;
  App fresh(shell, driver.screen);
  Workspace& workspace = fresh.workspace();
  workspace.editor = [&] {
    Editor editor = driver.editor();
    std::tie(editor.pin, editor.aspectOnScreen) = std::tie(workspace.editor.pin, workspace.editor.aspectOnScreen);
    return editor;
  }();
  workspace.preferences = driver.workspace().preferences;
  const ui::State& old = driver.state();
  ui::State& state = fresh.ui().state();
  const gl::Target target({driver.screen.size});
  for (int frame = 0; frame < 8; ++frame) {
    workspace.settle();
    fresh.update(driver.now + frame);
    workspace.status.messages = driver.workspace().status.messages;
    std::tie(state.presenting, state.wholePanel, state.page, state.sheetOpen, state.toggledSections, state.refusal,
             state.openFactors) = std::tie(old.presenting, old.wholePanel, old.page, old.sheetOpen, old.toggledSections,
                                           old.refusal, old.openFactors);
    std::tie(state.writing, state.shaderPane, state.exercise) = std::tie(old.writing, old.shaderPane, old.exercise);
    fresh.frame(driver.now + frame, target.framebuffer());
    if (frame == 4) forgetScrolling();
  }
  return imageOf(target);
}

/// On a failure it leaves both pictures in the temporary folder.
inline testing::AssertionResult looksAsAFreshOneWould(Driver& driver, long event) {
  forgetScrolling();
  for (int frame = 0; frame < 3; ++frame) driver.frame(1);
  const Image seen = driver.picture();
  const Image fresh = pictureOfAFreshOne(driver);
  driver.app->ui().theme().makeCurrent();
  // Triangles may be drawn in another order once a mesh is clustered, which changes a few pixels where they meet.
  int different = 0;
  for (std::size_t i = 0; i < seen.rgba.size(); i += 4) {
    const auto apart = [&](std::size_t k) { return std::abs(seen.rgba[i + k] - fresh.rgba[i + k]) > 2; };
    different += apart(0) || apart(1) || apart(2) ? 1 : 0;
  }
  if (different <= 8) return testing::AssertionSuccess();
  const std::string stem = fmt::format("{}pinhole-soak-{}-", testing::TempDir(), event);
  diskStorage().write(stem + "seen.png", encodePng(seen, false));
  diskStorage().write(stem + "fresh.png", encodePng(fresh, false));
  return testing::AssertionFailure() << different << " pixels differ between " << stem << "seen.png and fresh.png";
}

}  // namespace pinhole::test
