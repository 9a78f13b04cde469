#include <algorithm>
#include <utility>

#include "platform/paths.h"
#include "ui/context.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

/// What was typed or pasted, as a whole path.
std::string typedPath(const FileDialog& dialog) {
  std::string_view name = trimmed(dialog.name);
  if (name.size() > 1 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
  const char* home = std::getenv("HOME");
  if (home != nullptr && (name == "~" || name.starts_with("~/"))) return home + std::string(name.substr(1));
  return nameOf(pathOf(dialog.folder) / pathOf(name));
}

bool isFolder(const Storage& storage, const std::string& name) {
  return storage.info(name).value_or(FileInfo()).folder;
}

void accept(const Context& c) {
  FileDialog& dialog = c.state.file;
  const Storage& storage = c.host.storage();
  std::string file = storage.absolute(typedPath(dialog));
  if (isFolder(storage, file)) {
    listFolder(c, file);
    dialog.name.clear();
    return;
  }
  if (dialog.purpose >= Purpose::save) {
    if (!lowerCase(file).ends_with(endingOf(dialog.purpose))) file += endingOf(dialog.purpose);
    if (storage.info(file) && !std::exchange(dialog.confirmingOverwrite, true)) return;
  }
  c.state.dialog = Dialog::none;
  if (dialog.purpose == Purpose::open) return openFiles(c, {file});
  c.host.use(dialog.purpose, {file});
}

}  // namespace

void listFolder(const Context& c, const std::string& folder) {
  FileDialog& dialog = c.state.file;
  const Storage& storage = c.host.storage();
  dialog.folder = storage.absolute(folder.empty() ? "." : folder);
  dialog.confirmingOverwrite = false;
  dialog.entries.clear();
  for (const std::string& name : storage.list(dialog.folder)) {
    const bool inner = isFolder(storage, nameOf(pathOf(dialog.folder) / pathOf(name)));
    const bool suits = dialog.purpose >= Purpose::save ? lowerCase(name).ends_with(endingOf(dialog.purpose))
                                                       : c.host.suits(dialog.purpose, name);
    if (!name.starts_with('.') && (inner || suits)) dialog.entries.push_back({name, inner});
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
                               "Save a picture as",
                               "Publish as one page",
                               "Save a figure as",
                               "Save your hand-in as",
                               "Export a students' copy"};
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
  if (clicked && clicked->folder)
    listFolder(c, nameOf((pathOf(dialog.folder) / pathOf(clicked->name)).lexically_normal()));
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
