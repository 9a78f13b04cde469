#include "ui/ui.h"

#include <algorithm>
#include <utility>

#include "scene/titles.h"
#include "ui/compat.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

Rect usableOf(const Screen& screen) {
  const glm::ivec4& inset = screen.insets;
  return {inset.x, inset.y, std::max(screen.size.x - inset.x - inset.z, 1),
          std::max(screen.size.y - inset.y - inset.w, 1)};
}

/// In the top right corner of the last camera view, or the bottom right if the probe is there.
std::optional<Magnifier> magnifierOf(const Context& c) {
  const std::size_t index = c.views.views.size() - 1;
  const View& view = c.views.views[index];
  const Scene& scene = view.frame->scene;
  const int room = static_cast<int>(std::min(view.rect.width, view.rect.height) / (2.5 * kMagnifiedPixels));
  const int zoom = std::min(static_cast<int>(std::lround(c.px(5))), room);
  const int side = kMagnifiedPixels * zoom;
  if (view.kind != ViewKind::camera || !scene.probe.show || scene.raster.coarse || view.visible != view.rect ||
      zoom < 3 || view.held) {
    return std::nullopt;
  }
  const int margin = static_cast<int>(c.px(6));
  const Vec2 probed = view.frame->viewport.corner() + scene.probe.at * view.frame->viewport.size();
  const bool low = probed.x > view.rect.width - side - 4 * margin &&
                   probed.y > std::max(view.rect.height - side - 4 * margin, view.rect.height / 2);
  return Magnifier{index,
                   {view.rect.x + view.rect.width - side - margin,
                    low ? view.rect.y + view.rect.height - side - margin : view.rect.y + margin, side, side}};
}

/// Names, in a camera's view, the edited shaders that draw it.
void markEditedShaders(const Context& c, const View& view, Overlay& overlay) {
  const Scene& scene = view.frame->scene;
  if (view.kind != ViewKind::camera || scene.shaders.empty() || !view.frame->editedShaders) return;
  std::vector<std::string> names;
  for (const ShaderFile& file : c.host.shaderFiles(*view.frame)) {
    if (scene.shaders.contains(file.name)) names.push_back(file.name);
  }
  if (names.empty()) return;
  overlay.legend.push_back({names.size() == 1 ? names[0] + " is edited" : "shaders are edited", kDarkPalette.light});
}

/// Marks the corners of a camera's picture that does not fill its view, which has the same background.
void drawCropMarks(ImDrawList& list, const Theme& theme, const View& view, const ViewStyle& look) {
  const Rect& picture = view.frame->viewport;
  if (view.kind != ViewKind::camera || view.held || picture.size() == view.rect.size()) return;
  const Color color = faded(paletteOf(view, look).faint, 0.5);
  for (const Vec2 side : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
    const Vec2 corner = view.rect.corner() + picture.corner() + side * (picture.size() - 1.0);
    const Vec2 inward = (1.0 - 2.0 * side) * (10.0 * theme.scale());
    list.AddLine(im(corner), im(corner + Vec2(inward.x, 0)), packed(color));
    list.AddLine(im(corner), im(corner + Vec2(0, inward.y)), packed(color));
  }
}

/// Lets a caption name a step's controls and rows that have no mark, in the colour of any text.
void addRowsOf(const Context& c, const Step& step) {
  const auto add = [&](std::string_view name) { c.state.links.colors.emplace(symbolOf(name), c.theme.palette().text); };
  for (const std::string& key : step.controls) add(key);
  for (const std::string& name : step.readouts) {
    const ReadoutInfo* info = findReadout(name);
    for (const std::string_view row : split(info != nullptr ? info->rows : "", " ")) {
      add(std::string(info->name) + '.' + std::string(row));
    }
  }
}

void pointAtMarks(const Context& c, const View& view, const Overlay& overlay, std::span<const PlacedLabel> labels) {
  const Vec2 at = vec(ImGui::GetIO().MousePos);
  if (!view.visible.contains(at)) return;
  std::string symbol =
      symbolAt(overlay, {at.x - view.rect.x, view.rect.y + view.rect.height - at.y}, c.px(c.input.byTouch() ? 14 : 5));
  for (const PlacedLabel& label : labels) {
    if (glm::clamp(at, label.low, label.high) == at) symbol = label.symbol;
  }
  // A mark answers the pointer only where some word or row would answer too.
  if (c.state.links.named.contains(symbol)) c.state.links.pointed = symbol;
}

}  // namespace

std::string unusualCharactersOf(const Document& document, const Scene& scene, std::string_view more) {
  std::set<std::string_view> characters;
  const auto add = [&](std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      const auto lead = static_cast<unsigned char>(text[i]);
      if (lead >= 0xc6) characters.insert(text.substr(i, lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2));  // From U+0180 on.
    }
  };
  add(more);
  add(document.title);
  for (const Step& step : document.steps) {
    for (const std::string* text : {&step.title, &step.caption, &step.answer}) add(*text);
    if (!step.exercise) continue;
    for (const std::string& hint : step.exercise->hints) add(hint);
    for (const TestScene& test : step.exercise->scenes) add(test.label);
  }
  for (const Object& object : scene.objects) {
    add(object.name);
    add(object.model);
  }
  for (const Variant& variant : scene.compare.variants) add(variant.label);
  std::string all;
  for (const std::string_view character : characters) {
    if (!isUsualSymbol(character)) all += character;
  }
  return all;
}

Ui::Ui(Editor& editor, Host& host, Preferences& preferences, Status& status)
    : editor_(editor), host_(host), preferences_(preferences), status_(status) {}

Context Ui::context(const ViewList& views) {
  theme_.makeCurrent();
  const PanelContext panel{{theme_, input_, layout_, state_, now_}, editor_, state_, views.frame, measured_};
  return {panel, host_, preferences_, status_, state_, screen_, views};
}

ThemeSettings Ui::themeFor(const Screen& screen) const {
  const Rect usable = usableOf(screen);
  double scale = screen.density * preferences_.scale;
  if (state_.presenting) {  // As large as leaves room for the views.
    const double fitting = std::min(usable.width / 900.0, usable.height / (state_.wholePanel ? 760.0 : 640.0));
    scale = std::max(scale, fitting * preferences_.scale);
  } else if (editor_.session().step) {  // A lesson's type grows with a large window, in a few steps.
    const double fitting = std::floor(4 * std::min(usable.width / 1440.0, usable.height / 780.0) / screen.density) / 4;
    scale *= std::clamp(fitting, 1.0, 1.5);
  }
  scale = std::clamp(scale, kSmallestScale, 6.0);
  const Session& session = editor_.session();
  std::string names = state_.file.name;
  for (const Message& message : status_.messages) names += message.text;
  names += state_.writing.query + status_.recoverable + session.file + preferences_.student +
           state_.exercise.typedId.value_or("");
  // A keyboard that covers half a phone's screen does not change what kind of screen it is.
  const bool phone = isCompact({0, 0, screen.size.x, screen.size.y}, scale) && scale >= 1.5;
  return {scale,
          preferences_.light,
          screen.touch || phone,
          {},
          unusualCharactersOf(session.document, session.scene, names)};
}

void Ui::begin(const Screen& screen, double now, const ViewList& views) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = im(Vec2(screen.size));
  io.DeltaTime = static_cast<float>(std::max(now - now_, 1e-4));
  io.MouseDoubleClickMaxDist = theme_.scale() * (input_.byTouch() ? 24.0F : 6.0F);
  io.MouseDragThreshold = theme_.scale() * 4;
  now_ = now;
  screen_ = screen;
  const glm::ivec4& inset = screen.insets;  // Lists and tooltips keep clear of the system's bars.
  ImGui::GetStyle().DisplaySafeAreaPadding = im(Vec2(std::max(inset.x, inset.z), std::max(inset.y, inset.w)) + 3.0);
  const FrameInput input = input_.feed(layout_.views, 8 * theme_.scale());
  ImGui::NewFrame();
  state_.spots.clear();

  const Context c = context(views);
  if (input.cancelled) {
    compat::releaseFocus();
    state_.drag.reset();
    editor_.revert();
  }
  // A press ends the typing in another field, which is an undo step of its own.
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && io.WantTextInput) editor_.commit();
  if (input.scroll != 0) compat::scrollHovered(static_cast<float>(input.scroll));
  for (const Event& event : input.presses) runShortcut(c, event);
  if (state_.afterSaving && state_.dialog == Dialog::none && !editor_.unsaved())
    std::exchange(state_.afterSaving, nullptr)();
  arrange(views);
  if (std::exchange(state_.fitsOnceArranged, false)) fit(c);

  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
  beginArea("views", layout_.views,
            ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  if (!views.views.empty()) handleViews(c, input);
  viewsHovered_ = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  ImGui::End();
}

void Ui::startOver() {
  state_.page = Page::step;
  state_.writing.search = Writing::Search::none;
  state_.writing.triesExercise = false;
  state_.exercise = {};
  state_.drag.reset();
  state_.restating.reset();
  state_.refusal.reset();
  state_.glows.clear();
  state_.shaderPane = {};
  state_.motion = {};
}

void Ui::arrange(const ViewList& views) {
  const Context c = context(views);
  const Step* step = c.step();
  const bool lean = (state_.presenting || screen_.bare) && !state_.wholePanel;
  const Rect usable = usableOf(screen_);
  placeEditor(c, isCompact({0, 0, screen_.size.x, screen_.size.y}, theme_.scale()));
  const bool news =
      !status_.problem.empty() || !status_.messages.empty() || !status_.loading.empty() || !status_.unread.empty();
  LayoutRequest request{.menu = !lean,
                        .strip = !screen_.bare,
                        .code = editor_.scene().view.shader >= 0,
                        .sheetOpen = state_.sheetOpen,
                        .rowHeight = static_cast<int>(ImGui::GetFrameHeight())};
  if (screen_.bare && step == nullptr) request.panel = news || state_.wholePanel;
  if (request.code && step == nullptr && isCompact(usable, theme_.scale())) request.panel = news;  // No room for both.
  request.editor = state_.writing.open && !state_.presenting;
  if (isAllPicture(c)) request.menu = request.strip = request.panel = false;
  request.display = {0, 0, static_cast<int>(ImGui::GetIO().DisplaySize.x),
                     static_cast<int>(ImGui::GetIO().DisplaySize.y)};
  if (step == nullptr) {
    layout_ = ui::arrange(usable, theme_.scale(), request);
  } else if (!ImGui::IsAnyMouseDown() || layout_.all != usable) {  // Nothing moves from under a drag.
    layout_ = arrangeStep(c, usable, request);
  }
}

void Ui::drawOverViews(const Context& c, std::vector<Overlay>& overlays, const ViewStyle& look) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto& views = c.views.views;
  magnifier_ = magnifierOf(c);
  Links& links = state_.links;
  links.colors = symbolColorsOf(overlays, theme_.palette());
  if (const Step* step = c.step()) addRowsOf(c, *step);
  for (std::size_t i = 0; i < views.size(); ++i) {
    drawCropMarks(list, theme_, views[i], look);
    const auto labels =
        placeLabels(theme_, views[i], overlays[i], look, magnifier_ ? magnifier_->rect : Rect(), bottomOfTools(c));
    drawLabels(list, theme_, views[i], overlays[i], look, labels, links.lit);
    if (viewsHovered_) pointAtMarks(c, views[i], overlays[i], labels);
    lightUp(overlays[i], links.lit, look.scale);
  }
  if (magnifier_) {
    const Rect& rect = magnifier_->rect;
    const Vec2 middle = rect.corner() + rect.size() / 2.0;
    const Vec2 half = rect.size() / (2.0 * kMagnifiedPixels) + 1.0;
    list.AddRect(im(rect.corner()), im(rect.corner() + rect.size()), packed(theme_.palette().faint));
    list.AddRect(im(middle - half), im(middle + half), packed(kDarkPalette.picked));
  }
  if (preferences_.pointerHighlight && ImGui::IsMousePosValid()) {
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    ImGui::GetForegroundDrawList()->AddCircleFilled(pointer, c.px(24), packed(faded(kDarkPalette.light, 0.3)), 32);
    ImGui::GetForegroundDrawList()->AddCircle(pointer, c.px(24), packed(theme_.palette().light), 32, c.px(2.5));
  }
}

void Ui::finish(const ViewList& views, std::vector<Overlay>& overlays, const Measurements& measured,
                const ViewStyle& look) {
  measured_ = measured;
  const Hold hold = editor_.session().hold();
  const Context c = context(views);
  for (std::size_t i = 0; i < views.views.size(); ++i) {
    drawGrips(views.views[i], look, state_.hot, overlays[i].top);
    markEditedShaders(c, views.views[i], overlays[i]);
    withhold(overlays[i], views.views[i], hold);
  }
  drawOverViews(c, overlays, look);
  state_.links.named.clear();
  drawMenuBar(c);
  drawStrip(c);
  drawShaderPane(c);
  drawCaption(c);
  drawPanel(c);
  drawEditor(c);
  drawOverModel(c);
  drawDialogs(c);
  if (const auto purpose = std::exchange(state_.wantsFile, std::nullopt))
    chooseFile(c, *purpose, std::exchange(state_.imageKey, {}));
  if (std::exchange(state_.wantsFit, false)) fit(c);
  if (settleLinks(c, state_.links)) state_.busyUntil = std::max(state_.busyUntil, now_ + 1e-3);
  endGesture();
  ImGui::Render();
}

void Ui::endGesture() {
  std::optional<Refusal>& refusal = state_.refusal;
  if (refusal && refusal->key.empty()) {
    const Message message{withLabels(editor_.scene(), std::exchange(refusal, std::nullopt)->cause), true};
    const auto sameKey = [&](const Message& old) {
      return old.text.starts_with(message.text.substr(0, message.text.find(':') + 1));
    };
    if (!status_.messages.empty() && sameKey(status_.messages.back()))
      status_.messages.pop_back();  // A drag repeats itself.
    status_.messages.push_back(message);
  }
  if (input_.busy() || ImGui::IsAnyItemActive() || state_.walking || now_ < state_.wheelUntil) return;
  const bool changed = editor_.commit();
  if (refusal && !std::exchange(refusal->fresh, false) && changed) refusal.reset();
}

bool Ui::timesDrawing() const {
  const Session& session = editor_.session();
  if (state_.timesDrawing && session.scene.view.stage == Stage::object) return true;
  if (!session.step) return false;
  const Step& step = session.document.steps[*session.step];
  return std::ranges::any_of(step.readouts, [](const std::string& name) { return name.starts_with("upload"); }) ||
         (step.caption + step.answer).find("{upload.") != std::string::npos;
}

bool Ui::moving() const {
  return state_.motion.moving() || state_.walking || input_.busy() || now_ < state_.wheelUntil;
}

bool Ui::wantsFrame() const {
  return input_.pending() || state_.motion.moving() || state_.walking ||
         now_ < std::max(state_.busyUntil, state_.wheelUntil) ||
         (typing() && input_.anyKeyHeld());  // ImGui repeats a held key itself.
}

bool Ui::typing() const {
  theme_.makeCurrent();
  return ImGui::GetIO().WantTextInput;
}

}  // namespace pinhole::ui
