#include <algorithm>
#include <utility>

#include "platform/paths.h"
#include "ui/context.h"
#include "ui/number_box.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

constexpr int kLargestPicture = 16384;

void drawUnsaved(const Context& c) {
  heading(c, "Save your changes first?");
  paragraph("This scene has changes that are in no file.");
  ImGui::Spacing();
  if (button(c, "Save", 0, true)) {  // What is held back goes ahead once nothing is unsaved.
    c.state.dialog = Dialog::none;
    save(c);
  }
  if (nextButton(c, "Don't save")) {
    c.state.dialog = Dialog::none;
    if (c.state.afterSaving) std::exchange(c.state.afterSaving, nullptr)();
  }
  if (nextButton(c, "Cancel")) closeUppermost(c);
}

void drawChangedOnDisk(const Context& c) {
  const std::string file = c.editor.session().file;
  heading(c, lastPart(file) + " has changed on disk");
  paragraph("Another window or program has written it since it was read here. Saving would replace that work.");
  ImGui::Spacing();
  if (button(c, "Save as…", 0, true)) chooseFile(c, Purpose::save);
  if (nextButton(c, "Replace it")) {
    c.state.dialog = Dialog::none;
    c.host.use(Purpose::save, {file});
  }
  if (nextButton(c, "Cancel")) closeUppermost(c);
}

void drawOutside(const Context& c) {
  heading(c, "Pack files from other folders?");
  paragraph(
      "This scene uses files that you did not choose, from outside its own folder. Whoever gets the result can read "
      "what is packed.");
  for (const std::string& file : c.status.outside) paragraph(file, c.theme.palette().light);
  ImGui::Spacing();
  const bool omitted = button(c, "Leave them out", 0, true);
  if (nextButton(c, "Pack them") || omitted) {
    c.state.dialog = Dialog::none;
    c.host.consent(!omitted);
  }
  if (nextButton(c, "Cancel")) closeUppermost(c);
}

void drawPictureOptions(const Context& c) {
  ExportOptions& options = c.state.exporting;
  heading(c, "Save a picture");
  rowLabel(c, "Of");
  if (button(c, "all views", 0, !options.layout)) options.layout.reset();
  if (nextButton(c, "camera", options.layout == Layout::camera)) options.layout = Layout::camera;
  if (nextButton(c, "observer", options.layout == Layout::observer)) options.layout = Layout::observer;
  if (nextButton(c, "both", options.layout == Layout::split)) options.layout = Layout::split;
  Field side{{.min = 16, .max = kLargestPicture}};
  side.integer = true;
  const float width = (rowLabel(c, "Pixels") - ImGui::GetStyle().ItemSpacing.x) / 2;
  for (int i = 0; i < 2; ++i) {
    if (i > 0) ImGui::SameLine();
    ImGui::PushID(i);
    double pixels = options.size[i];
    numberBox(c, {.key = "Pixels", .field = side, .width = width, .speed = 4}, pixels);
    options.size[i] = static_cast<int>(pixels);
    ImGui::PopID();
  }
  drawRefusal(c, "Pixels");
  checkbox(c, "Clear background", options.clear);
  ImGui::Spacing();
  paragraph("An SVG has its lines and labels as vectors over the picture.", c.theme.palette().faint);
  if (button(c, "Save as PNG…", 0, true)) chooseFile(c, Purpose::picture);
  if (nextButton(c, "Save as SVG…", true)) chooseFile(c, Purpose::figure);
  if (nextButton(c, "Cancel")) closeUppermost(c);
}

void drawHandoutOptions(const Context& c) {
  constexpr std::array kLabels{"folded away", "shown", "left out"};
  constexpr std::array kMeanings{"A click on the page opens each one. Those that are closed are not printed.",
                                 "Each follows its question, on screen and on paper.",
                                 "They are nowhere in the file, and each question has room to write under it."};
  Answers& answers = c.state.exporting.answers;
  heading(c, "Export a handout");
  rowLabel(c, "Answers");
  for (int i = 0; i < std::ssize(kLabels); ++i) {
    const bool chosen = static_cast<int>(answers) == i;
    if (i == 0 ? button(c, kLabels[i], 0, chosen) : nextButton(c, kLabels[i], chosen))
      answers = static_cast<Answers>(i);
  }
  paragraph(kMeanings[static_cast<std::size_t>(answers)], c.theme.palette().faint);
  ImGui::Spacing();
  if (button(c, "Export…", 0, true)) chooseFile(c, Purpose::handout);
  if (nextButton(c, "Cancel")) closeUppermost(c);
}

void drawKeys(const Context& c) {
  const bool guest = c.screen.guest;
  const std::vector<std::array<const char*, 2>> lines{
      {"Drag", "orbit; on a handle, move it"},
      {"Right or Shift drag", "pan; two fingers"},
      {"Wheel", "zoom; pinch"},
      {"Click", "pick in the observer, probe in the camera"},
      {"Double click, F", "fit"},
      {"Esc", "close, leave, or drop the pick"},
      {"Page Down, → ↓", "next step, or the answer"},
      {"Page Up, ← ↑", "previous step"},
      {"R, Home", "restore the step"},
      {guest ? "Shift P" : "F5, F11, Shift P", "present in full screen"},
      {"P, F2", "the whole panel, and back"},
      {"O, B, full stop", "overview of the steps; again, go to the marked one"},
      {"M", "the model only, and back"},
      {"Q", "this scene as a QR code"},
      {"H", "highlight the pointer"},
      {"T", "light or dark theme"},
      {"Space", "play or pause"},
      {"1 to 6", "wireframe, unlit, flat, Gouraud, Phong, PBR"},
      {"W A S D", "move, in walk mode"},
      {"Ctrl + − 0", "larger, smaller, usual size"},
      {"Ctrl Z, Y", "undo, redo"},
      {guest ? "Ctrl O, S" : "Ctrl N, O, S, Q", guest ? "open, save" : "new, open, save, quit"},
      {"Numbers", "drag sideways, or click and type: 1/3, sqrt(2)"},
      {"?, F1", "this list"}};
  heading(c, "Keys and gestures");
  for (const auto& [keys, meaning] : lines) {
    ImGui::TextDisabled("%s", keys);
    ImGui::SameLine(c.px(160));
    paragraph(meaning);
  }
  if (button(c, "Close")) closeUppermost(c);
}

}  // namespace

void drawDialogs(const Context& c) {
  if (c.state.dialog == Dialog::none && !c.status.outside.empty()) c.state.dialog = Dialog::outside;
  if (c.state.dialog != Dialog::none && !ImGui::IsPopupOpen("dialog")) {
    ImGui::OpenPopup("dialog");
    c.state.busyUntil = c.now + 0.2;  // What lies behind it dims.
  }
  const Vec2 screen = c.layout.all.size();
  const bool code = c.state.dialog == Dialog::share && !c.state.share.code.empty();
  const float wanted = code ? shareDialogWidth(c) : c.px(c.state.dialog == Dialog::file ? 620 : 500);
  const float width = std::min(wanted, 0.96F * im(screen).x);
  ImGui::SetNextWindowPos(im(c.layout.all.corner() + screen / 2.0), ImGuiCond_Always, {0.5, 0.5});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, 0.94F * im(screen).y});
  if (c.state.dialog == Dialog::overview) ImGui::SetNextWindowSizeConstraints(im(screen), im(screen));
  if (!ImGui::BeginPopupModal(
          "dialog", nullptr,
          ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize)) {
    return;
  }
  switch (c.state.dialog) {
    case Dialog::file: drawFileDialog(c); break;
    case Dialog::unsaved: drawUnsaved(c); break;
    case Dialog::changedOnDisk: drawChangedOnDisk(c); break;
    case Dialog::outside: drawOutside(c); break;
    case Dialog::share: drawShare(c); break;
    case Dialog::picture: drawPictureOptions(c); break;
    case Dialog::handout: drawHandoutOptions(c); break;
    case Dialog::overview: drawOverview(c); break;
    case Dialog::keys: drawKeys(c); break;
    case Dialog::homework: drawHomework(c); break;
    case Dialog::none: break;
  }
  if (c.state.dialog == Dialog::none) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace pinhole::ui
