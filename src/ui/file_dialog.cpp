#include <algorithm>
#include <utility>

#include "platform/paths.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

namespace fs = std::filesystem;

/// What was typed or pasted, as a whole path.
fs::path typedPath(const FileDialog& dialog) {
  std::string_view name = trimmed(dialog.name);
  if (name.size() > 1 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
  const char* home = std::getenv("HOME");
  if (home != nullptr && (name == "~" || name.starts_with("~/"))) return pathOf(home + std::string(name.substr(1)));
  return pathOf(dialog.folder) / pathOf(name);
}

void accept(const Context& c) {
  FileDialog& dialog = c.state.file;
  std::error_code ignored;
  fs::path path = typedPath(dialog);
  if (fs::is_directory(path, ignored)) {
    listFolder(c, nameOf(path));
    dialog.name.clear();
    return;
  }
  if (dialog.purpose >= Purpose::save) {
    if (lowerCase(nameOf(path.extension())) != endingOf(dialog.purpose)) path += endingOf(dialog.purpose);
    if (fs::exists(path, ignored) && !std::exchange(dialog.confirmingOverwrite, true)) return;
  }
  c.state.dialog = Dialog::none;
  const std::string file = nameOf(path.lexically_normal());
  dialog.purpose == Purpose::open ? openFiles(c, {file}) : c.host.use(dialog.purpose, {file});
}

}  // namespace

void listFolder(const Context& c, const std::string& folder) {
  FileDialog& dialog = c.state.file;
  std::error_code error;
  const fs::path path = fs::absolute(pathOf(folder.empty() ? "." : folder), error).lexically_normal();
  dialog.folder = nameOf(path);
  dialog.confirmingOverwrite = false;
  dialog.entries.clear();
  for (fs::directory_iterator entry(path, error), end; entry != end; entry.increment(error)) {
    const std::string name = nameOf(entry->path().filename());
    const bool isFolder = entry->is_directory(error);
    const bool suits = dialog.purpose >= Purpose::save ? lowerCase(name).ends_with(endingOf(dialog.purpose))
                                                       : c.host.suits(dialog.purpose, name);
    if (!name.starts_with('.') && (isFolder || suits)) dialog.entries.push_back({name, isFolder});
  }
  std::ranges::sort(dialog.entries, {},
                    [](const FileDialog::Entry& e) { return std::pair(!e.folder, lowerCase(e.name)); });
  dialog.entries.insert(dialog.entries.begin(), {"..", true});
}

void drawFileDialog(const Context& c) {
  constexpr std::array kTitles{"Open a model, scene or lesson",
                               "Add a model",
                               "Choose an image",
                               "Choose a font",
                               "Save as",
                               "Save this scene as",
                               "Export with models inside",
                               "Export a handout",
                               "Save a picture as"};
  FileDialog& dialog = c.state.file;
  heading(c, kTitles[static_cast<std::size_t>(dialog.purpose)]);
  paragraph(dialog.folder, c.theme.palette().faint);

  std::optional<FileDialog::Entry> clicked;
  ImGui::BeginChild("entries", {0, std::min(c.px(330), 0.45F * ImGui::GetIO().DisplaySize.y)}, true);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(dialog.entries.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const FileDialog::Entry& entry = dialog.entries[i];
      if (item(c, i, entry.folder ? entry.name + "/" : entry.name, entry.name == dialog.name)) clicked = entry;
    }
  }
  if (clicked && clicked->folder) ImGui::SetScrollY(0);
  ImGui::EndChild();

  bool accepted = clicked && !clicked->folder && clicked->name == dialog.name;  // A second click.
  if (clicked && clicked->folder) listFolder(c, nameOf(pathOf(dialog.folder) / pathOf(clicked->name)));
  const std::string before = dialog.name;
  if (clicked && !clicked->folder) dialog.name = clicked->name;

  const float width = rowLabel(c, "Name");
  if (!c.input.byTouch() && !ImGui::IsAnyItemActive() && !c.input.busy() && !clicked) ImGui::SetKeyboardFocusHere();
  textBox("##name", dialog.name, {width, 0}, false, ImGuiInputTextFlags_AutoSelectAll);
  spot(c, "Name");
  accepted = accepted || (ImGui::IsItemDeactivated() && c.input.held(Key::enter));
  if (dialog.name != before) dialog.confirmingOverwrite = false;
  if (dialog.confirmingOverwrite) paragraph("A file of that name is there already.", c.theme.palette().wrong);
  const char* verb = dialog.confirmingOverwrite ? "Replace it" : dialog.purpose >= Purpose::save ? "Save" : "Open";
  if (button(c, verb, 0, true) || accepted) accept(c);
  if (nextButton(c, "Cancel")) closeUppermost(c);
}

}  // namespace pinhole::ui
