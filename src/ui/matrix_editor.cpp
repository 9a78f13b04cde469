#include <fmt/format.h>
#include <utility>

#include "overlay/clipboard_text.h"
#include "pipeline/autos.h"
#include "scene/matrix_text.h"
#include "scene/titles.h"
#include "ui/panel_context.h"
#include "ui/widgets.h"

// What a click on a matrix opens: typing a cell, pasting the whole, its factors, and copying.

namespace pinhole::ui {

namespace {

constexpr const char* kPopup = "matrix";

Value storedValue(const PanelContext& c, const std::string& key) {
  try {
    return getValue(c.scene(), key);
  } catch (const BadValue&) {  // The frame on screen is of an object that has just been removed.
    return {};
  }
}

void chooseCell(MatrixEdit& edit, int cell, const Value& stored, const Mat4& shown) {
  edit.cell = cell;
  edit.before = stored;
  edit.matrix = shown;
  const double entry = shown[cell % 4][cell / 4];
  edit.text = fmt::format("{:.6g}", std::abs(entry) < 1e-11 ? 0 : entry);
  edit.cause.clear();
  edit.takesFocus = true;
}

/// Sets the key to what `read` gives, or back to what it was while that throws.
void take(const PanelContext& c, const std::string& key, const std::function<Mat4()>& read) {
  MatrixEdit& edit = c.state.matrixEdit;
  edit.cause.clear();
  try {
    c.editor.set(key, read());
  } catch (const BadValue& error) {
    edit.cause = error.what();
    c.set(key, edit.before);
  }
  c.state.motion.endTween();
}

void drawCellBox(const PanelContext& c, const std::string& key) {
  MatrixEdit& edit = c.state.matrixEdit;
  const float width = rowLabel(c, fmt::format("Row {}, column {}", edit.cell / 4 + 1, edit.cell % 4 + 1));
  if (std::exchange(edit.takesFocus, false)) ImGui::SetKeyboardFocusHere();
  ImGui::PushID(edit.cell);
  if (textBox("##cell", edit.text, {width, 0}, false, ImGuiInputTextFlags_AutoSelectAll)) {
    take(c, key, [&] {
      Mat4 matrix = edit.matrix;
      matrix[edit.cell % 4][edit.cell / 4] = parseNumber(edit.text);
      return matrix;
    });
  }
  ImGui::PopID();
  spot(c, "cell");
  if (!edit.cause.empty()) return;
  if (ImGui::IsItemDeactivated() && c.input.held(Key::enter)) ImGui::CloseCurrentPopup();
  if (c.input.justTabbed()) {
    const Value stored = storedValue(c, key);
    const auto* typed = std::get_if<Mat4>(&stored);
    chooseCell(edit, (edit.cell + (ImGui::GetIO().KeyShift ? 15 : 1)) % 16, stored,
               typed != nullptr ? *typed : edit.matrix);
  }
}

void drawPasteBox(const PanelContext& c, const std::string& key) {
  MatrixEdit& edit = c.state.matrixEdit;
  paragraph("Rows, LaTeX, numpy or glm", c.theme.palette().faint);
  if (std::exchange(edit.takesFocus, false)) ImGui::SetKeyboardFocusHere();
  bool changed =
      textBox("##pasted", edit.text, {-1, ImGui::GetTextLineHeight() * 5 + 2 * ImGui::GetStyle().FramePadding.y}, true);
  spot(c, "pasted");
  if (isGlmMatrix(edit.text)) {
    paragraph("glm writes columns, so this is read by columns.", c.theme.palette().faint);
  } else {
    changed = checkbox(c, "Column-major", edit.columnMajor) || changed;
  }
  if (changed) take(c, key, [&] { return parseMatrix(edit.text, edit.columnMajor); });
  if (button(c, "Done")) ImGui::CloseCurrentPopup();
}

Readout factorsOf(const PanelContext& c, const Quantity& matrix) {
  const std::string readout = matrix.name.substr(0, matrix.name.find('.'));
  if (!matrix.name.ends_with(".matrix")) return {};
  Readout lines = linesOf(readout + ".factors", c.frame(), c.measured, c.editor.session().hold());
  std::erase_if(lines, [](const Line& line) { return !line.factor; });
  return lines;
}

void drawChoices(const PanelContext& c, const Quantity& matrix, const std::string& key) {
  MatrixEdit& edit = c.state.matrixEdit;
  const bool pastes = !key.empty() && button(c, "Paste a whole matrix…", ImGui::GetContentRegionAvail().x);
  if (pastes) {
    const char* held = ImGui::GetClipboardText();
    edit = {.cell = MatrixEdit::kWhole, .before = storedValue(c, key), .columnMajor = edit.columnMajor};
    try {
      c.editor.set(key, parseMatrix(held != nullptr ? held : "", edit.columnMajor));
      edit.text = held;
    } catch (const BadValue&) {  // The clipboard holds something else, which stays private.
      edit.takesFocus = true;
    }
  }
  const bool open = c.state.openFactors.contains(matrix.name);
  if (!factorsOf(c, matrix).empty() && item(c, 1, open ? "Hide its factors" : "Show its factors")) {
    c.state.openFactors.erase(matrix.name);
    if (!open) c.state.openFactors.insert(matrix.name);
  }
  if (item(c, 2, "Copy as LaTeX")) ImGui::SetClipboardText(matrixAsLatex(matrix).c_str());
  if (item(c, 3, "Copy as plain text")) ImGui::SetClipboardText(matrixAsText(matrix).c_str());
}

}  // namespace

void editMatrix(const PanelContext& c, const Quantity& matrix, const Vec2& corner, const Vec2& size) {
  const std::string key = matrix.side() == 4 ? matrixKeyOf(matrix.name, c.scene().pick.object) : "";
  MatrixEdit& edit = c.state.matrixEdit;
  ImGui::PushID(matrix.name.c_str());
  ImGui::SetCursorScreenPos(im(corner));
  const bool clicked = ImGui::InvisibleButton("cells", im(glm::max(size, 1.0))) && !matrix.held;
  spot(c, matrix.name);
  if (clicked) {
    const glm::ivec2 cell = glm::clamp(glm::ivec2((vec(ImGui::GetIO().MousePos) - corner) / size * 4.0), 0, 3);
    if (!key.empty()) chooseCell(edit, 4 * cell.y + cell.x, storedValue(c, key), matrixInUse(c.frame(), key));
    ImGui::OpenPopup(kPopup);
  }

  // Clear of the matrix, so that its cells can be read while they are typed.
  const Rect& screen = c.layout.all;
  const double width = std::min<double>(std::max<double>(size.x, c.px(260)), screen.width);
  const bool below = corner.y + size.y / 2 < screen.y + screen.height / 2.0;
  const Vec2 at(std::min(corner.x, screen.x + screen.width - width),
                below ? corner.y + size.y + c.px(4) : corner.y - c.px(4));
  ImGui::SetNextWindowPos(im(at), ImGuiCond_Always, {0, below ? 0.0F : 1.0F});
  ImGui::SetNextWindowSizeConstraints(im(Vec2(width, 0)), im(Vec2(width, screen.height / 2.0)));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (ImGui::BeginPopup(kPopup)) {
    const bool whole = !key.empty() && edit.cell == MatrixEdit::kWhole;
    if (whole) drawPasteBox(c, key);
    if (!key.empty() && !whole) {
      const Vec2 low = corner + size / 4.0 * Vec2(edit.cell % 4, edit.cell / 4);
      list.AddRect(im(low), im(low + size / 4.0), packed(c.theme.palette().picked), c.px(3), 0, c.px(1.5));
      drawCellBox(c, key);
    }
    if (!key.empty() && !edit.cause.empty()) paragraph("Not taken: " + edit.cause + ".", c.theme.palette().wrong);
    if (!whole) drawChoices(c, matrix, key);
    ImGui::EndPopup();
  }
  if (!key.empty() && std::holds_alternative<Mat4>(storedValue(c, key)) && button(c, "Back to the computed matrix"))
    c.set(key, Value());
  ImGui::PopID();

  if (!c.state.openFactors.contains(matrix.name) || factorsOf(c, matrix).empty()) return;
  ImGui::Indent(c.px(12));
  readout(c, matrix.name.substr(0, matrix.name.find('.')) + ".factors", Detail::values);
  ImGui::Unindent(c.px(12));
}

}  // namespace pinhole::ui
