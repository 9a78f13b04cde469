#include <algorithm>

#include "pipeline/arcball.h"
#include "pipeline/navigation.h"
#include "ui/context.h"
#include "ui/widgets.h"

// Pointer, wheel, fingers and walking keys over the views.

namespace pinhole::ui {

namespace {

constexpr double kWheelRest = 0.4;  // Seconds without a notch that end a turn of the wheel.

const View* viewAt(const Context& c, const Vec2& at) {
  const auto& views = c.views.views;
  const auto found = std::ranges::find_if(views, [&](const View& view) { return view.visible.contains(at); });
  return found == views.end() ? nullptr : &*found;
}

/// From the screen to pixels from the view's bottom left.
Vec2 within(const View& view, const Vec2& at) {
  return {at.x + 0.5 - view.rect.x, view.rect.y + view.rect.height - at.y - 0.5};
}

bool navigable(const View& view) {
  return !view.fixed && view.kind != ViewKind::texture;
}

double reachOf(const Context& c) {
  return c.px(c.input.byTouch() ? 24 : 9);
}

void beginDrag(const Context& c, const View& view, const Vec2& at) {
  Drag drag{.view = view, .scene = c.scene(), .from = at};
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::GetIO().KeyShift) {
    int wipe = 0;
    for (const View& other : c.views.views) {
      if (other.rect != view.rect || &other == &c.views.views.front() || (&other)[-1].rect != other.rect) continue;
      if (std::abs(at.x - other.visible.x) < reachOf(c) + c.px(3)) drag.wipe = wipe;
      ++wipe;
    }
    // A grip speaks of the frame on screen, which during a tween or a fault shows another scene.
    const Scene& shown = view.frame->scene;
    if (c.status.problem.empty() && !c.state.motion.tweening() && shown.pick == drag.scene.pick &&
        shown.objects.size() == drag.scene.objects.size() && shown.lights.size() == drag.scene.lights.size())
      drag.grip = gripAt(view, c.theme.scale(), within(view, at), reachOf(c));
    const Frame& frame = *view.frame;
    const Vec2 probed = frame.viewport.corner() + frame.scene.probe.at * frame.viewport.size();
    drag.probe = view.kind == ViewKind::camera && (frame.scene.probe.show || frame.scene.picking.show) &&
                 glm::distance(probed, within(view, at)) < reachOf(c) + c.px(7);
  }
  if (drag.grip) {  // Nothing else may move while something is dragged.
    c.editor.pin(drag.scene);
    drag.scene.observer.focus = drag.scene.observer.focus.value_or(worldFocusOf(*view.frame));
    drag.scene.pick.handle = drag.grip->handle;
    if (drag.grip->handle == Handle::light) drag.scene.pick.light = drag.grip->light;
  }
  c.state.drag = std::move(drag);
  c.state.motion.endTween();
}

void continueDrag(const Context& c, Drag& drag, const Vec2& at) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool starting = !drag.moved;
  if (starting && glm::distance(at, drag.from) < c.px(3)) return;
  drag.moved = true;
  const Vec2 step = starting ? at - drag.from : vec(io.MouseDelta);
  if (step == Vec2(0)) return;
  const View* now = viewAt(c, drag.from);
  const View& view = now != nullptr && now->kind == drag.view.kind ? *now : drag.view;
  if (drag.wipe >= 0) {
    const double place = tidy(std::clamp((at.x - view.rect.x) / view.rect.width, 0.02, 0.98), 10);
    c.edit([&](Scene& scene) { scene.compare.wipe[drag.wipe] = place; });
  } else if (drag.grip) {
    c.edit([&](Scene& scene) {
      scene = dragged(drag.scene, drag.view, *drag.grip, within(drag.view, drag.from), within(drag.view, at));
    });
  } else if (drag.probe) {
    if (view.frame->viewport.contains(within(view, at)))
      c.look([&](Scene& scene) { pickAt(scene, view, within(view, at)); });
  } else if (navigable(view)) {
    const bool pans = !ImGui::IsMouseDown(ImGuiMouseButton_Left) || io.KeyShift;
    if (!pans && view.kind == ViewKind::camera && worldFromBallOf(*drag.view.frame)) {
      c.edit([&](Scene& scene) { dragArcball(scene, drag.view, within(drag.view, drag.from), within(drag.view, at)); });
    } else {
      c.look([&](Scene& scene) { (pans ? pan : orbit)(scene, view, step); });
    }
  }
}

void click(const Context& c, const Drag& drag) {
  if (drag.grip) {
    c.look([&](Scene& scene) {
      std::tie(scene.pick.handle, scene.pick.light) = std::tie(drag.grip->handle, drag.scene.pick.light);
    });
  } else if (drag.wipe < 0 && c.status.problem.empty() && !isAllPicture(c)) {
    c.look([&](Scene& scene) { pickAt(scene, drag.view, within(drag.view, drag.from)); });
  }
}

void doubleClick(const Context& c, const View& view) {
  // The first click of the two has picked or probed, which was not meant.
  c.look([&](Scene& scene) {
    std::tie(scene.pick, scene.probe) = c.state.beforeClick;
    if (scene.pick.object >= std::ssize(scene.objects)) scene.pick.object = 0;
  });
  if (view.kind == ViewKind::camera) fit(c);
  if (view.kind == ViewKind::observer) fitObserver(c);
}

/// A pad to walk by: the further it is dragged from its middle, the faster.
Vec2 walkPad(const Context& c, const View& view) {
  const double radius = c.px(42);
  const Vec2 middle = view.rect.corner() + view.rect.size() - radius - static_cast<double>(c.px(10));
  ImGui::SetCursorScreenPos(im(middle - radius));
  ImGui::InvisibleButton("pad", im(Vec2(2 * radius)));
  spot(c, "walk pad");
  Vec2 push(0);
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) push = (vec(ImGui::GetIO().MousePos) - middle) / radius;
  push /= std::max(glm::length(push), 1.0);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCircleFilled(im(middle), static_cast<float>(radius), packed({0.5, 0.55, 0.6, 0.35}), 32);
  list.AddCircleFilled(im(middle + push * radius * 0.55), static_cast<float>(radius * 0.45),
                       packed({0.92, 0.94, 0.97, 0.9}), 32);
  list.AddText(im(middle + push * radius * 0.55 - vec(ImGui::CalcTextSize("walk")) / 2.0), packed(kLightPalette.text),
               "walk");
  return {push.x, -push.y};
}

void handleWalking(const Context& c) {
  const View& view = c.views.views.back();
  c.state.walking = false;
  if (!c.scene().camera.walk) return;
  Vec2 push = walkPad(c, view);
  if (!ImGui::GetIO().WantTextInput && !ImGui::GetIO().KeyCtrl) {
    const auto held = [&](char key) { return c.input.held(keyOf(key)) ? 1 : 0; };
    push += Vec2(held('d') - held('a'), held('w') - held('s'));
  }
  c.state.walking = push != Vec2(0);
  const double pace =
      std::max(0.35 * c.frame().bounds.radius(), 0.3 * glm::distance(c.frame().camera.eye, c.frame().camera.at));
  const Vec2 step = push * (pace * std::min<double>(ImGui::GetIO().DeltaTime, 0.1));
  if (c.state.walking) c.look([&](Scene& scene) { walk(scene, c.frame(), step); });
}

}  // namespace

void handleViews(const Context& c, const FrameInput& input) {
  State& state = c.state;
  const ImGuiIO& io = ImGui::GetIO();
  handleWalking(c);
  ImGui::SetCursorScreenPos(im(c.layout.views.corner()));
  ImGui::InvisibleButton(
      "views", im(glm::max(c.layout.views.size(), 1.0)),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  const Vec2 at = vec(io.MousePos);
  const View* view = ImGui::IsItemHovered() ? viewAt(c, at) : nullptr;

  if (ImGui::IsItemActivated() && view != nullptr) {
    ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) ? doubleClick(c, *view) : beginDrag(c, *view, at);
  } else if (state.drag && ImGui::IsItemActive()) {
    if (ImGui::IsMousePosValid()) continueDrag(c, *state.drag, at);
  } else if (state.drag) {
    state.beforeClick = {c.scene().pick, c.scene().probe};
    if (!state.drag->moved && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) click(c, *state.drag);
    state.drag.reset();
  }

  if (view != nullptr && io.MouseWheel != 0 && navigable(*view) && !state.drag) {
    c.look([&](Scene& scene) { zoom(scene, *view, std::pow(1.12, std::clamp(io.MouseWheel, -20.0F, 20.0F))); });
    state.wheelUntil = c.now + kWheelRest;
  }
  const bool pinched = input.pinchZoom != 1 || input.pinchStep != Vec2(0);
  if (const View* under = viewAt(c, input.pinchAt); pinched && under != nullptr && navigable(*under)) {
    c.look([&](Scene& scene) {
      pan(scene, *under, input.pinchStep);
      zoom(scene, *under, input.pinchZoom);
    });
  }

  state.hot = state.drag ? state.drag->grip : std::nullopt;
  if (!state.drag && view != nullptr) state.hot = gripAt(*view, c.theme.scale(), within(*view, at), reachOf(c));
}

}  // namespace pinhole::ui
