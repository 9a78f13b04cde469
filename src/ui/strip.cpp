#include <algorithm>
#include <utility>

#include "ui/compat.h"
#include "ui/context.h"
#include "ui/widgets.h"

// The pipeline as one control: a track of named stops with one knob.

namespace pinhole::ui {

namespace {

struct Stop {
  const char* name;
  Stage stage;
  int group;
  const char* help;
};

/// The first are the spaces, in their order.
constexpr std::array<Stop, 11> kStops{{
    {"Object", Stage::object, 0, "The picked model in its own frame."},
    {"World", Stage::world, 0, "After each object's world transform."},
    {"Translated", Stage::camera, 0, "After the first half of the view transform, which moves EYE to the origin."},
    {"Camera", Stage::camera, 0, "After the view transform: u, v and n lie along x, y and z."},
    {"Projected", Stage::clip, 0, "After the projection, before it negates z."},
    {"Clip", Stage::clip, 0, "What the vertex shader hands on, before the divide by w."},
    {"NDC", Stage::clip, 1, "After the divide by w: the frustum is a cube."},
    {"Window", Stage::clip, 1, "After the viewport transform."},
    {"Pixels", Stage::rasterizer, 1, "The picture in big pixels."},
    {"Fragment", Stage::fragment, 2, "One probed pixel, and how it is lit."},
    {"Output merger", Stage::merger, 3, "The depth buffer, which decides what reaches the screen."},
}};
constexpr int kWindow = static_cast<int>(Space::window);
constexpr int kPixels = kWindow + 1;
constexpr int kFragment = kWindow + 2;
constexpr int kMerger = kWindow + 3;

/// Each with a shorter form for a narrow window.
constexpr std::array<std::array<const char*, 2>, 4> kGroups{{{"vertex shader: programmable", "programmable"},
                                                             {"rasterizer: hard-wired", "hard-wired"},
                                                             {"fragment shader: programmable", "programmable"},
                                                             {"hard-wired", "hard-wired"}}};

/// The stop after the spaces at which a scene is, if it is at one.
std::optional<int> lateStopOf(const Scene& scene) {
  const ViewSettings& view = scene.view;
  if (view.layout == Layout::observer || (view.layout == Layout::split && morphOf(view) != 1)) return std::nullopt;
  if (view.stage == Stage::fragment) return kFragment;
  if (view.stage == Stage::merger) return kMerger;
  return scene.raster.coarse ? std::optional(kPixels) : std::nullopt;
}

/// Where the knob stands: at what the views show, which between two spaces is a fraction.
double knobOf(const Context& c) {
  const ViewSettings& view = c.scene().view;
  if (const auto stop = lateStopOf(c.scene())) return *stop;
  if (view.layout == Layout::observer || view.layout == Layout::split) return morphOf(c.frame().scene.view);
  return kWindow;  // A camera's picture alone.
}

/// Makes the views show that place, and takes away what only the stop that is being left shows.
void moveKnob(Scene& scene, double place) {
  ViewSettings& view = scene.view;
  const auto stop = static_cast<int>(std::lround(place));
  const std::optional<int> left = lateStopOf(scene);
  if (left == kMerger && view.picture == Picture::depth) view.picture = Picture::color;
  if (left == kPixels || stop == kPixels) scene.raster.coarse = stop == kPixels;
  if (left >= kFragment && stop < kFragment) scene.probe.show = false;
  if (stop == kFragment) scene.probe.show = true;
  if (stop == kMerger && view.picture == Picture::color) view.picture = Picture::depth;
  view.stage = kStops.at(stop).stage;
  setMorph(view, stop > kWindow ? 1 : place);
  if ((view.layout == Layout::observer) == (stop > kWindow)) view.layout = Layout::split;
}

/// The x of a place on a track whose stops stand at `xs`.
float along(std::span<const float> xs, double place) {
  const auto stop = std::min(static_cast<std::size_t>(place), xs.size() - 2);
  return static_cast<float>(glm::mix<double>(xs[stop], xs[stop + 1], place - static_cast<double>(stop)));
}

void goToStop(const Context& c, int stop) {
  glide(c, [&] { c.editor.edit([&](Scene& scene) { moveKnob(scene, stop); }); });
}

/// The input of a track whose stops stand at `xs`: a click goes to a stop, and a drag stops anywhere between spaces. A
/// phone's dots are too close for a finger, so there a tap lists the stops.
void handleTrack(const Context& c, std::span<const float> xs, const Vec2& size) {
  const bool released = ImGui::InvisibleButton("track", im(glm::max(size, 1.0)));
  if (!ImGui::IsMousePosValid() || xs.back() <= xs.front()) return;
  const float x = std::clamp(ImGui::GetIO().MousePos.x, xs.front(), xs.back());
  const auto next = std::clamp<std::ptrdiff_t>(std::ranges::lower_bound(xs, x) - xs.begin(), 1, std::ssize(xs) - 1);
  double place = static_cast<double>(next) - (xs[next] - x) / std::max(xs[next] - xs[next - 1], 1.0F);
  const auto nearest = static_cast<int>(std::lround(place));
  if (place > kWindow || std::abs(xs[nearest] - x) < c.px(5)) place = nearest;
  tooltip(c, kStops[nearest].help);

  const bool dragged = ImGui::GetMouseDragDelta().x != 0;
  if (ImGui::IsItemActive() && dragged) {
    c.edit([&](Scene& scene) { moveKnob(scene, std::round(place * 1000) / 1000); });
    c.state.motion.endTween();
  } else if (released && !dragged && c.layout.compact) {
    ImGui::OpenPopup("stops");
  } else if (released && !dragged) {
    goToStop(c, nearest);
    const bool lean = c.state.presenting && !c.state.wholePanel;
    if (xs.size() == kStops.size() && !lean) c.state.page = Page::stage;
  }
}

void drawStopList(const Context& c, int last, double knob) {
  if (!ImGui::BeginPopup("stops")) return;
  for (int i = 0; i <= last; ++i) {
    if (i == 0 || kStops[i].group != kStops[i - 1].group) ImGui::TextDisabled("%s", kGroups[kStops[i].group][0]);
    if (item(c, i, kStops[i].name, i == knob)) goToStop(c, i);
  }
  ImGui::EndPopup();
}

/// Where there is no room for every name: dots, under the name of the knob's stop.
void drawSmallTrack(const Context& c, int last) {
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const Vec2 size = glm::max(Vec2(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()), Vec2(c.px(36)));
  std::vector<float> xs;
  for (int i = 0; i <= last; ++i)
    xs.push_back(im(corner + Vec2(c.px(8)) + (size - 2.0 * c.px(8)) * (1.0 * i / last)).x);
  handleTrack(c, xs, size);
  spot(c, "view.scrub");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Palette& palette = c.theme.palette();
  const double knob = last == kWindow ? morphOf(c.frame().scene.view) : knobOf(c);
  const float x = along(xs, knob);
  const float y = im(corner + size / 2.0).y + c.px(10);
  list.AddLine({xs.front(), y}, {xs.back(), y}, ImGui::GetColorU32(ImGuiCol_Border), c.px(2.5));
  list.AddLine({xs.front(), y}, {x, y}, packed(palette.good), c.px(2.5));
  for (const float at : xs) list.AddCircleFilled({at, y}, c.px(2.8), packed(at <= x ? palette.good : palette.faint));
  list.AddCircleFilled({x, y}, c.px(7), packed(palette.good));
  std::string name = kStops[static_cast<std::size_t>(knob)].name;
  if (knob != std::floor(knob)) name = name + " → " + kStops.at(static_cast<std::size_t>(knob) + 1).name;
  const float width = ImGui::CalcTextSize(name.c_str()).x;
  const float left = std::max(std::min(x - width / 2, im(corner + size).x - width), im(corner).x);
  list.AddText({left, y - c.px(26)}, packed(palette.text), name.c_str());
  drawStopList(c, last, knob);
}

void drawPhoneStrip(const Context& c) {
  drawMenuButton(c);
  ImGui::SameLine();
  drawStageChooser(c, std::min(c.px(175), 0.45F * ImGui::GetContentRegionAvail().x));
  ImGui::SameLine(0, c.px(8));
  drawSmallTrack(c, kMerger);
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
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float room = ImGui::GetContentRegionAvail().x;
  const float top = corner.y + c.px(15);
  const float bottom = top + ImGui::GetFrameHeight();
  std::array<float, kStops.size() + 1> edges{};
  for (std::size_t i = 0; i < kStops.size(); ++i) {
    edges[i + 1] = edges[i] + ImGui::CalcTextSize(kStops[i].name).x + c.px(i == kFragment ? 50 : 24);
  }
  const float stretch = room / edges.back();
  for (float& edge : edges) edge = corner.x + edge * stretch;
  std::array<float, kStops.size()> xs{};
  for (std::size_t i = 0; i < xs.size(); ++i) xs[i] = (edges[i] + edges[i + 1]) / 2;
  ImGui::SetCursorScreenPos({corner.x, top});
  handleTrack(c, xs, {room, bottom - top});
  spot(c, "view.scrub");
  const bool hovered = ImGui::IsItemHovered() && !ImGui::IsItemActive() && !c.input.byTouch();

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto pill = [&](float left, float right, ImGuiCol part) {
    list.AddRectFilled({left, top}, {right, bottom}, ImGui::GetColorU32(part), c.px(11));
  };
  pill(edges.front(), edges.back(), ImGuiCol_Header);
  for (std::size_t i = 0; i < xs.size(); ++i) {
    if (hovered && ImGui::IsMouseHoveringRect({edges[i], top}, {edges[i + 1], bottom})) {
      pill(edges[i], edges[i + 1], ImGuiCol_HeaderHovered);
    }
  }
  const double knob = knobOf(c);
  pill(along(edges, knob), along(edges, knob + 1), ImGuiCol_HeaderActive);
  float groupLeft = edges.front();
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const Stop& stop = kStops[i];
    const bool underKnob = std::abs(knob - static_cast<double>(i)) < 0.75;
    list.AddText({xs[i] - ImGui::CalcTextSize(stop.name).x / 2, top + ImGui::GetStyle().FramePadding.y},
                 packed(underKnob ? c.theme.palette().text : c.theme.palette().faint), stop.name);
    const glm::ivec4 rect(edges[i], top, edges[i + 1] - edges[i], bottom - top);
    c.state.spots[stop.name] = {rect.x, rect.y, rect.z, rect.w};
    if (i + 1 < xs.size() && kStops[i + 1].group == stop.group) continue;
    drawGroup(c, stop.group, std::exchange(groupLeft, edges[i + 1]), edges[i + 1], corner.y);
    if (i + 1 == xs.size()) break;
    list.AddLine({edges[i + 1], corner.y + c.px(2)}, {edges[i + 1], top}, ImGui::GetColorU32(ImGuiCol_Border), c.px(1));
  }
}

}  // namespace

void drawSpaceSlider(const Context& c) {
  drawSmallTrack(c, kWindow);
}

void drawStrip(const Context& c) {
  if (c.layout.strip.empty()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(c.px(10), c.px(c.layout.compact ? 4 : 3)));
  beginArea("strip", c.layout.strip,
            ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  (c.layout.compact ? drawPhoneStrip : drawWideStrip)(c);
  ImGui::End();
  ImGui::PopStyleVar();
}

}  // namespace pinhole::ui
