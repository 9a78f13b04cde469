#include "overlay/clipboard_text.h"
#include "platform/paths.h"
#include "ui/context.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

bool entry(const Context& c, const char* label, const char* keys = nullptr, bool ticked = false, bool enabled = true) {
  constexpr std::array<std::string_view, 4> kBrowsers{"Ctrl+N", "Ctrl++", "Ctrl+−", "F5"};
  if (keys != nullptr && c.screen.guest && std::ranges::count(kBrowsers, keys) > 0) keys = nullptr;
  const bool chosen = ImGui::MenuItem(label, c.layout.compact ? nullptr : keys, ticked, enabled);
  spot(c, label);
  return chosen;
}

/// Whether the scene's own numbers would give an open exercise away.
bool holdsAnswer(const Context& c) {
  const Exercise* exercise = c.editor.session().openExercise();
  return exercise != nullptr && exercise->kind() == Exercise::Kind::ask;
}

void fileMenu(const Context& c) {
  const bool lesson = !c.editor.session().document.steps.empty();
  if (entry(c, "New", "Ctrl+N")) openFiles(c, {});
  if (entry(c, "Open…", "Ctrl+O")) chooseFile(c, Purpose::open);
  if (entry(c, "Add a model…")) chooseFile(c, Purpose::addModel);
  ImGui::Separator();
  if (entry(c, "Save", "Ctrl+S")) save(c);
  if (entry(c, "Save as…", "Ctrl+Shift+S")) chooseFile(c, Purpose::save);
  if (entry(c, "Save this scene alone…", nullptr, false, lesson && !holdsAnswer(c))) chooseFile(c, Purpose::saveScene);
  if (entry(c, "Save a picture…")) c.state.dialog = Dialog::picture;
  if (entry(c, "Export with models inside…")) chooseFile(c, Purpose::pack);
  if (entry(c, "Export a handout…", nullptr, false, lesson)) c.state.dialog = Dialog::handout;
  ImGui::Separator();
  if (entry(c, "Share a link")) showShare(c, true);
  if (entry(c, "Show as a QR code", "Q")) showShare(c, false);
  if (entry(c, "Publish as one page…")) chooseFile(c, Purpose::publish);
  if (c.screen.guest) return;
  ImGui::Separator();
  const std::vector<std::string> recent = c.preferences.recent;
  for (int i = 0; i < std::ssize(recent); ++i) {
    if (item(c, i, lastPart(recent[i]))) openFiles(c, {recent[i]});
    tooltip(c, recent[i]);
  }
  if (!recent.empty()) ImGui::Separator();
  if (entry(c, "Quit", "Ctrl+Q")) unlessUnsaved(c, [&host = c.host] { host.quit(); });
}

void editMenu(const Context& c) {
  if (entry(c, "Undo", "Ctrl+Z", false, c.editor.canUndo())) c.editor.undo();
  if (entry(c, "Redo", "Ctrl+Y", false, c.editor.canRedo())) c.editor.redo();
  ImGui::Separator();
  if (entry(c, "Copy the camera as glm calls", nullptr, false, !holdsAnswer(c)))
    ImGui::SetClipboardText(cameraAsGlm(c.frame()).c_str());
  if (entry(c, "Copy as a command line", nullptr, false, !holdsAnswer(c)))
    ImGui::SetClipboardText(c.host.commandLine().c_str());
  ImGui::TextDisabled("Click a matrix to copy it.");
}

void viewMenu(const Context& c) {
  constexpr std::array kLayouts{"Camera only", "Observer only", "Observer and camera", "Four views",
                                "Texture and camera"};
  const ViewSettings& view = c.scene().view;
  for (int i = 0; i < std::ssize(kLayouts); ++i) {
    if (i == 0) pinControl(c, "view.layout");
    if (entry(c, kLayouts[i], nullptr, static_cast<int>(view.layout) == i))
      c.edit([&](Scene& scene) { scene.view.layout = static_cast<Layout>(i); });
  }
  if (entry(c, "Model only", "M", view.layout == Layout::model)) toggleModelLayout(c);
  if (entry(c, "Shader code", nullptr, view.shader >= 0))
    c.edit([](Scene& scene) { scene.view.shader = scene.view.shader >= 0 ? -1 : 0; });
  if (entry(c, "Compare…")) {
    c.set("view.stage", "compare");
    c.state.page = Page::stage;
  }
  ImGui::Separator();
  if (entry(c, "Fit the camera to the objects", "F")) fit(c);
  if (entry(c, "Refit the observer")) fitObserver(c);
  ImGui::Separator();
  if (entry(c, "Light theme", "T", c.preferences.light)) c.preferences.light = !c.preferences.light;
  if (entry(c, "Larger text", "Ctrl++")) changeScale(c, 1);
  if (entry(c, "Smaller text", "Ctrl+−")) changeScale(c, -1);
  if (entry(c, "Highlight the pointer", "H", c.preferences.pointerHighlight)) {
    c.preferences.pointerHighlight = !c.preferences.pointerHighlight;
  }
}

void showMenu(const Context& c) {
  for (const char* key :
       {"show.axes", "show.grid", "show.camera", "show.frustum", "show.image_plane", "show.lights", "show.object_axes",
        "show.names", "show.edges", "show.vertices", "ground.show", "shadow.show", "probe.show"}) {
    const bool on = std::get<bool>(getValue(c.scene(), key));
    pinControl(c, key);
    if (entry(c, std::string(fieldOf(key).label).c_str(), nullptr, on)) c.set(key, !on);
  }
}

void lessonsMenu(const Context& c) {
  int id = 0;
  for (const LessonEntry& lesson : c.host.lessons()) {
    if (item(c, ++id, lesson.title)) openLesson(c, lesson.name);
  }
  ImGui::Separator();
  if (entry(c, "Homework…")) c.state.dialog = Dialog::homework;
  if (entry(c, "Write or edit a lesson")) showEditor(c, true);
  if (entry(c, "Overview of the steps", "O", false, !c.editor.session().document.steps.empty())) showOverview(c);
  if (entry(c, "Present", "F5", c.state.presenting)) present(c, !c.state.presenting);
  const std::vector<std::string> monitors = c.host.monitors();
  for (std::size_t i = 0; monitors.size() > 1 && i < monitors.size(); ++i) {
    if (!item(c, ++id, "Present on " + monitors[i], monitors[i] == c.preferences.monitor)) continue;
    c.preferences.monitor = monitors[i];
    present(c, true);
  }
}

void helpMenu(const Context& c) {
  if (entry(c, "Keys and gestures", "?")) c.state.dialog = Dialog::keys;
  if (entry(c, "Take the tour")) openLesson(c, "tour");
}

constexpr std::array<std::pair<const char*, void (*)(const Context&)>, 6> kMenus{{{"File", fileMenu},
                                                                                  {"Edit", editMenu},
                                                                                  {"View", viewMenu},
                                                                                  {"Show", showMenu},
                                                                                  {"Lessons", lessonsMenu},
                                                                                  {"Help", helpMenu}}};

/// A menu's lines are as tall as the theme's buttons.
void spaciously(const Context& c, void (*menu)(const Context&)) {
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(c.px(10), 2 * style.FramePadding.y));
  ImGui::Dummy({0, 0});
  menu(c);
  ImGui::Dummy({0, 0});
  ImGui::PopStyleVar();
}

}  // namespace

void drawMenuBar(const Context& c) {
  if (c.layout.menu.empty()) return;
  beginArea("menu", c.layout.menu,
            ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(c.px(14), 2 * ImGui::GetStyle().FramePadding.y));
  if (ImGui::BeginMenuBar()) {
    for (const auto& [title, menu] : kMenus) {
      if (ImGui::BeginMenu(title)) {
        menu(c);
        ImGui::EndMenu();
      }
      spot(c, title);
    }
    if (c.step() == nullptr && !c.state.writing.open && c.scene().view.layout != Layout::model) {
      constexpr const char* kLabel = "Just look at the model";
      ImGui::SetCursorPosX(ImGui::GetWindowWidth() - ImGui::CalcTextSize(kLabel).x - c.px(24));
      if (entry(c, kLabel)) toggleModelLayout(c);
    }
    ImGui::EndMenuBar();
  }
  ImGui::PopStyleVar();
  ImGui::End();
}

void drawMenuButton(const Context& c) {
  if (button(c, "☰")) ImGui::OpenPopup("menu");
  const Rect& views = c.layout.views;
  const int below = static_cast<int>(ImGui::GetItemRectMax().y + c.px(4));
  const Rect strip = c.layout.strip.empty() ? Rect{views.x, below, views.width, 0} : c.layout.strip;
  const int bottom = std::max(views.y + views.height, c.layout.panel.y + c.layout.panel.height);
  ImGui::SetNextWindowPos(im(strip.corner() + Vec2(0, strip.height)));
  ImGui::SetNextWindowSizeConstraints({std::min(c.px(320), static_cast<float>(strip.width)), 0},
                                      im(Vec2(strip.width, std::max(bottom - strip.y - strip.height, 1))));
  if (!ImGui::BeginPopup("menu")) return;
  for (const auto& [title, menu] : kMenus) {
    if (section(c, title)) spaciously(c, menu);
  }
  ImGui::EndPopup();
}

}  // namespace pinhole::ui
