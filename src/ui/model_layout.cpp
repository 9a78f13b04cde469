#include <algorithm>

#include <fmt/format.h>

#include "pipeline/navigation.h"
#include "scene/camera_forms.h"
#include "scene/rotation.h"
#include "ui/context.h"
#include "ui/motion_panels.h"
#include "ui/widgets.h"

// The layout that is all picture, and the little that floats over it.

namespace pinhole::ui {

namespace {

/// Begins a window over the views whose `pivot` stands at the same place in theirs, less a margin.
void beginFloating(const Context& c, const char* id, const Vec2& pivot, ImGuiWindowFlags flags, double drop = 0) {
  const Rect& views = c.layout.views;
  const double margin = c.px(4);
  ImGui::SetNextWindowPos(im(views.corner() + margin + (views.size() - 2 * margin) * pivot + Vec2(0, drop)),
                          ImGuiCond_Always, im(pivot));
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing);
}

/// One of a fixed width.
void beginBar(const Context& c, const char* id, const Vec2& pivot) {
  const float width = std::max(std::min(c.px(520), static_cast<float>(c.layout.views.width) - c.px(8)), 1.0F);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, FLT_MAX});
  beginFloating(c, id, pivot, 0);
}

/// Swings EYE about AT onto an axis. Along UP it stops just short, so that UP can stay.
void lookFrom(const Context& c, Vec3 axis) {
  glide(c, [&] {
    c.editor.look([&](Scene& scene) {
      c.editor.pin(scene);
      Camera& camera = scene.camera;
      const Vec3 up = unitOr(camera.up, unitAxis(1));
      if (std::abs(glm::dot(axis, up)) > 0.9999) axis += 0.009 * (std::abs(up.z) < 0.9 ? unitAxis(2) : -unitAxis(1));
      const double distance = distanceOf(camera);
      camera.eye = tidy(*camera.at + glm::normalize(axis) * distance, distance);
    });
  });
}

/// The radius of the balls at the axes' ends, and an axis's length in such radii.
float ballOf(const Context& c) {
  return std::max(c.px(11), 0.3F * ImGui::GetFrameHeight());
}
constexpr float kArm = 3.2F;

/// The world's axes as the camera sees them. A click on an end looks from there, and a drag orbits.
void drawOrientation(const Context& c) {
  struct End {
    Vec3 seen;
    int axis;
    double sign;
  };
  const View& view = c.views.views.back();
  std::vector<End> ends;
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 seen = Mat3(c.frame().camera.cameraFromWorld) * (unitAxis(axis) * mirrorOf(c.scene()));
    if (c.frame().camera.leftHanded) seen.z = -seen.z;
    ends.insert(ends.end(), {{seen, axis, 1}, {-seen, axis, -1}});
  }
  std::ranges::sort(ends, {}, [](const End& end) { return end.seen.z; });

  const float ball = ballOf(c);
  const double arm = kArm * ball;
  const Vec2 middle = vec(ImGui::GetCursorScreenPos()) + arm + double{ball};
  const auto placeOf = [&](const End& end) { return middle + Vec2(end.seen.x, -end.seen.y) * arm; };
  const bool released = ImGui::InvisibleButton("axes", im(Vec2(2 * (arm + ball))));
  spot(c, "orientation");
  const ImGuiIO& io = ImGui::GetIO();
  const bool dragged = io.MouseDragMaxDistanceSqr[0] >= io.MouseDragThreshold * io.MouseDragThreshold;
  const End* pointed = nullptr;
  for (const End& end : ends) {
    if (ImGui::IsItemHovered() && glm::distance(placeOf(end), vec(io.MousePos)) < 1.3 * ball) pointed = &end;
  }
  if (ImGui::IsItemActive() && dragged && ImGui::IsMousePosValid() && vec(io.MouseDelta) != Vec2(0)) {
    c.look([&](Scene& scene) { orbit(scene, view, 3.0 * vec(io.MouseDelta)); });
  } else if (released && !dragged && pointed != nullptr) {
    const bool there = pointed->seen.z > 0.999;  // A second click looks from the other side.
    lookFrom(c, unitAxis(pointed->axis) * (there ? -pointed->sign : pointed->sign));
  }

  const Palette& palette = paletteOf(view, {});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const End& end : ends) {
    const Vec2 at = placeOf(end);
    const ImU32 color = packed(palette.axes[end.axis]);
    const std::string letter(1, "xyz"[end.axis]);
    if (end.sign > 0) {
      list.AddLine(im(middle), im(at), color, c.px(2.5));
      list.AddCircleFilled(im(at), ball, color);
      list.AddText(im(at - vec(ImGui::CalcTextSize(letter.c_str())) / 2.0 - Vec2(0, c.px(1))),
                   packed(Color(palette.backdrop, 1)), letter.c_str());
    } else {
      list.AddCircleFilled(im(at), 0.7F * ball, packed(faded(palette.axes[end.axis], 0.3)));
      list.AddCircle(im(at), 0.7F * ball, color, 0, c.px(1.2));
    }
    if (&end == pointed) list.AddCircle(im(at), ball, packed(palette.text), 0, c.px(2));
    const glm::ivec2 corner(at - double{ball});
    const auto side = static_cast<int>(2 * ball);
    c.state.spots[(end.sign > 0 ? "from +" : "from −") + letter] = {corner.x, corner.y, side, side};
  }
}

/// The picked model's clips, and the clock.
void drawPlayer(const Context& c) {
  const Instance* picked = c.frame().picked();
  if (picked == nullptr || picked->model->clips.empty() || picked->object >= std::ssize(c.scene().objects)) return;
  beginBar(c, "player", {0.5, 1});
  field(c, "animation.playing");
  ImGui::SameLine();
  clipWidget(c, fmt::format("objects.{}.clip", picked->object));
  timeSlider(c);
  ImGui::End();
}

bool hasNews(const Status& status) {
  return !status.problem.empty() || !status.loading.empty() || !status.messages.empty() || !status.unread.empty();
}

/// What the panel would have said.
void drawNews(const Context& c) {
  Status& status = c.status;
  const Palette& palette = c.theme.palette();
  beginBar(c, "news", {0, 1});
  paragraph(status.problem, palette.wrong);
  if (!status.loading.empty()) {
    drawLoading(c);
  } else if (!status.unread.empty() && button(c, "Go on reading")) {
    c.host.resumeLoading();
  }
  if (!status.messages.empty()) {
    paragraph(status.messages.back().text, status.messages.back().error ? palette.wrong : palette.light);
    if (button(c, status.messages.size() == 1 ? "Dismiss" : "Earlier ones")) status.messages.pop_back();
  }
  ImGui::End();
}

}  // namespace

bool isAllPicture(const Context& c) {
  return c.scene().view.layout == Layout::model && c.step() == nullptr && !c.state.wholePanel && !c.state.writing.open;
}

void toggleModelLayout(const Context& c) {
  const Layout before = c.scene().view.layout;
  const bool on = before != Layout::model;
  if (on) c.state.layoutBeforeModel = before;
  c.edit([&](Scene& scene) { scene.view.layout = on ? Layout::model : c.state.layoutBeforeModel; });
  c.state.wholePanel = false;
  if (c.step() != nullptr) return;
  c.preferences.modelOnly = on;
  // A camera that was only fitted to the old layout, and perhaps swung about, is fitted to the new one.
  c.state.fitsOnceArranged = !c.editor.session().document.base.camera.eye && !c.editor.unsaved();
}

double bottomOfTools(const Context& c) {
  const bool shown =
      c.frame().scene.view.layout == Layout::model && isAllPicture(c) && !c.screen.bare && !c.state.presenting;
  return shown ? c.layout.views.y + double{c.px(8) + ImGui::GetStyle().WindowPadding.y + ImGui::GetFrameHeight()} : 0;
}

void drawOverModel(const Context& c) {
  if (c.frame().scene.view.layout != Layout::model) return;
  double drop = 0;  // In a narrow window the axes stand below the buttons.
  if (bottomOfTools(c) > 0) {
    beginFloating(c, "tools", {0, 0}, ImGuiWindowFlags_NoBackground);
    drawMenuButton(c);
    ImGui::SameLine();
    if (button(c, "Show the pipeline")) toggleModelLayout(c);
    const float right = ImGui::GetItemRectMax().x + 2 * (kArm + 1) * ballOf(c) + c.px(20);
    if (right > static_cast<float>(c.layout.views.x + c.layout.views.width))
      drop = ImGui::GetItemRectMax().y - c.layout.views.y;
    ImGui::End();
  }
  beginFloating(c, "orientation", {1, 0}, ImGuiWindowFlags_NoBackground, drop);
  drawOrientation(c);
  ImGui::End();
  if (!isAllPicture(c)) return;
  if (hasNews(c.status)) {
    drawNews(c);
  } else if (!c.screen.bare) {
    drawPlayer(c);
  }
}

}  // namespace pinhole::ui
