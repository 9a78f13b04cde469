#include <algorithm>

#include "ui/context.h"
#include "ui/widgets.h"

// Where a step's caption and controls go, so that its figure is as large as it can be.

namespace pinhole::ui {

namespace {

constexpr double kObserverAspect = 1.25;  // Of what an observer commonly shows.
constexpr double kTallestBand = 0.34;     // As a share of the screen.
constexpr double kColumnBonus = 1.12;     // Text beside a figure reads better than a long line under it.
constexpr double kBandBonus = 1.04;       // And a band better than a caption and a panel that are apart.
constexpr double kKeyboardLeaves = 0.8;   // At most this share of a phone's screen.

/// The height of what `draw` puts in a window of that width, with all that a question holds back.
int heightOf(const Context& c, int width, void (*draw)(const Context&)) {
  State scratch = c.state;
  scratch.measuring = true;
  scratch.restating.reset();
  const PanelContext panel{{c.theme, c.input, c.layout, scratch, c.now}, c.editor, scratch, c.shownFrame, c.measured};
  constexpr int kOutOfSight = -30000;
  // A window keeps the size with which it was first begun in a frame.
  beginArea(("ruler " + std::to_string(width)).c_str(), {kOutOfSight, 0, width, 1},
            ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
  const float top = ImGui::GetCursorPosY();
  draw({panel, c.host, c.preferences, c.status, scratch, c.screen, c.views});
  const float height = ImGui::GetCursorPosY() - top;
  ImGui::End();
  return static_cast<int>(std::ceil(height));
}

/// The height at which each of a scene's pictures can be shown in that area.
double pictureHeightOf(const Scene& scene, const Rect& area) {
  const Layout layout = scene.view.layout;
  int count = layout == Layout::split || layout == Layout::texture ? 2 : 1;
  if (scene.compare.mode == CompareMode::side)
    count += std::max(static_cast<int>(scene.compare.variants.size()) - 1, 0);
  if (layout == Layout::four) count = 4;
  const double aspect = layout == Layout::observer ? kObserverAspect : scene.camera.aspect.value_or(kObserverAspect);
  if (scene.slerp.show && layout == Layout::observer) count = 2;  // It draws the object twice.
  double best = 0;
  for (int rows = 1; rows <= count; ++rows) {
    if (count % rows != 0) continue;
    best = std::max(best, std::min(area.width * rows / (count * aspect), static_cast<double>(area.height) / rows));
  }
  return best;
}

/// The step as written, with its answer, so that nothing moves when that is shown.
Scene answeredSceneOf(const Session& session) {
  try {
    return sceneOfStep(session.document, session.step.value(), true);
  } catch (const BadValue&) {
    return session.scene;
  }
}

/// On an upright phone an exercise takes room from its figure, and nearly all of it while the keyboard is up.
LayoutRects forExerciseOnPhone(const Context& c, const Rect& screen, LayoutRequest request) {
  const Exercise::Kind kind = c.step()->exercise->kind();
  const bool keyboard = screen.height < kKeyboardLeaves * request.display.height;
  if (kind == Exercise::Kind::shader && request.code && keyboard && !c.preferences.student.empty())
    request.sheetOpen = false;
  LayoutRects layout = arrange(screen, c.theme.scale(), request);
  if (request.code && keyboard) {  // Lines of code need the width.
    const int height = layout.views.y + layout.views.height - layout.code.y;
    layout.code = {screen.x, layout.code.y, screen.width, height - height / 5};
    layout.views = {screen.x, layout.code.y + layout.code.height, screen.width, std::max(height / 5, 1)};
  }
  if (kind != Exercise::Kind::ask || request.code || !request.sheetOpen || layout.panel.empty()) return layout;
  const int taken = static_cast<int>(layout.views.height * (keyboard ? 0.8 : 0.4));
  layout.views.height -= taken;
  layout.panel.y -= taken;
  layout.panel.height += taken;
  return layout;
}

}  // namespace

LayoutRects arrangeStep(const Context& c, const Rect& screen, LayoutRequest request) {
  const auto layoutWith = [&](CaptionPlace place, int height) {
    request.captionPlace = place;
    request.captionHeight = height;
    return arrange(screen, c.theme.scale(), request);
  };
  const LayoutRects column = layoutWith(CaptionPlace::column, 0);
  if (column.sheet && c.step()->exercise) return forExerciseOnPhone(c, screen, request);
  // An exercise's panel grows with its feedback, and the question stays above the answer.
  if (column.compact || !c.shownFrame || c.step()->exercise) return column;
  const ImGuiStyle& style = ImGui::GetStyle();
  const auto padding = static_cast<int>(2 * style.WindowPadding.y);
  const int words = heightOf(c, layoutWith(CaptionPlace::underViews, 1).caption.width, drawStepText) + padding;
  LayoutRects best = layoutWith(CaptionPlace::underViews, words);
  if (c.state.page != Page::step) return best;

  const Scene scene = answeredSceneOf(c.editor.session());
  double largest = pictureHeightOf(scene, best.views);
  const auto consider = [&](const LayoutRects& layout, double bonus) {
    const double size = bonus * pictureHeightOf(scene, layout.views);
    if (size >= largest) std::tie(largest, best) = std::pair(size, layout);
  };
  const int controls = heightOf(c, column.panel.width, drawStepPage) + padding +
                       static_cast<int>(ImGui::GetFrameHeightWithSpacing() + c.px(2));
  const int band = std::max(words, controls);
  if (band <= kTallestBand * screen.height) {
    if (request.code) return layoutWith(CaptionPlace::band, band);  // Lines of code need the width.
    consider(layoutWith(CaptionPlace::band, band), kBandBonus);
  }
  const auto spareLine = static_cast<int>(c.px(30));  // An answer's live values may be longer than they are now.
  if (heightOf(c, column.panel.width, drawStepText) + controls + spareLine <= column.panel.height) {
    consider(column, kColumnBonus);
  }
  return best;
}

}  // namespace pinhole::ui
