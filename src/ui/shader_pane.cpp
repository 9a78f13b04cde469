#include <algorithm>

#include "ui/compat.h"
#include "ui/context.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

/// The text box is as large as its text, so that the line numbers scroll with it.
bool editCode(const Context& c, std::string& text) {
  compat::pushFont(c.theme.mono);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(c.px(4), c.px(4)));
  ImGui::PushStyleColor(ImGuiCol_FrameBg, im(Color(c.theme.palette().backdrop, 1)));
  ImGui::BeginChild("code", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
  if (c.input.slide() != 0 && ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows)) {
    ImGui::SetScrollX(ImGui::GetScrollX() + static_cast<float>(c.input.slide()));
  }
  const auto lines = static_cast<int>(std::ranges::count(text, '\n')) + 1;
  const float gutter = ImGui::CalcTextSize("000").x;
  const float height = ImGui::GetTextLineHeight();
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  for (int i = 0; i < lines; ++i) {
    const std::string number = std::to_string(i + 1);
    const Vec2 at =
        corner + Vec2(gutter - ImGui::CalcTextSize(number.c_str()).x, c.px(4) + height * static_cast<float>(i));
    ImGui::GetWindowDrawList()->AddText(im(at), packed(c.theme.palette().faint), number.c_str());
  }
  ImGui::SetCursorPosX(gutter + c.px(4));
  const Vec2 needed(ImGui::CalcTextSize(text.c_str()).x + c.px(40), height * static_cast<float>(lines + 2));
  const bool changed = textBox("##code", text, im(glm::max(needed, vec(ImGui::GetContentRegionAvail()))), true,
                               ImGuiInputTextFlags_AllowTabInput);
  ImGui::EndChild();
  spot(c, "code");
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  ImGui::PopFont();
  return changed;
}

}  // namespace

void drawShaderPane(const Context& c) {
  if (c.layout.code.empty()) return;
  beginArea("shader", c.layout.code, ImGuiWindowFlags_NoScrollbar);
  const std::vector<ShaderFile> files = c.host.shaderFiles(c.scene().shading.mode);
  const ShaderEdits& edits = c.scene().shaders;
  const int shown = c.scene().view.shader;
  const auto show = [&](int index) { c.edit([&](Scene& scene) { scene.view.shader = index; }); };
  const ShaderFile& file = files[std::clamp(shown, 0, static_cast<int>(files.size()) - 1)];
  const auto titleOf = [&](const ShaderFile& f) { return edits.contains(f.name) ? f.name + ", edited" : f.name; };

  if (beginCombo(c, "view.shader", titleOf(file), std::min(c.px(190), ImGui::GetContentRegionAvail().x))) {
    for (int i = 0; i < std::ssize(files); ++i) {
      if (item(c, i, titleOf(files[i]), &files[i] == &file)) show(i);
    }
    ImGui::EndCombo();
  }
  const std::string key = std::string(kShaderPrefix) + file.name;
  if (edits.contains(file.name) && nextButton(c, "Restore the original")) c.set(key, Value());
  if (nextButton(c, "Close")) show(-1);

  // The errors keep a place of their own, so that the text does not jump while it is typed.
  const float errors = edits.empty() ? 0 : 3 * ImGui::GetTextLineHeightWithSpacing();
  ImGui::BeginChild("text", {0, std::max(ImGui::GetContentRegionAvail().y - errors, 1.0F)});
  ImGui::PushID(file.name.c_str());
  std::string text = edits.contains(file.name) ? edits.at(file.name) : file.original;
  if (editCode(c, text)) c.set(key, text == file.original ? Value() : Value(text));
  ImGui::PopID();
  ImGui::EndChild();
  if (errors > 0) {
    ImGui::BeginChild("errors");
    const bool good = c.status.shaderError.empty();
    paragraph(good ? "Your edit is drawing the camera's picture." : c.status.shaderError,
              good ? c.theme.palette().faint : c.theme.palette().wrong);
    ImGui::EndChild();
  }
  ImGui::End();
}

}  // namespace pinhole::ui
