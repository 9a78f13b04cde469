#include "ui/widgets.h"

#include <imgui_stdlib.h>

namespace pinhole::ui {

namespace {

void drawClipped(std::string_view text, const ImVec2& at, float right) {
  const ImVec4 clip(at.x, at.y, right, at.y + ImGui::GetFrameHeight());
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, at, ImGui::GetColorU32(ImGuiCol_Text), text.data(),
                                      text.data() + text.size(), 0, &clip);
}

float buttonWidthOf(const std::string& label) {
  return std::max(ImGui::CalcTextSize(label.c_str()).x + 3 * ImGui::GetStyle().FramePadding.x, ImGui::GetFrameHeight());
}

}  // namespace

void beginArea(const char* id, const Rect& rect, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(im(rect.corner()));
  ImGui::SetNextWindowSize(im(glm::max(rect.size(), 1.0)));
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoFocusOnAppearing);
}

void spot(const WidgetContext& c, std::string_view name) {
  if (c.input.byTouch() && !c.input.busy() && ImGui::IsItemActive() && ImGui::GetIO().WantTextInput) {
    // The keyboard may have covered what is being typed.
    const float below = ImGui::GetItemRectMax().y - ImGui::GetWindowPos().y - ImGui::GetWindowHeight();
    if (below > 1 && ImGui::GetItemRectSize().y < ImGui::GetWindowHeight()) ImGui::SetScrollHereY(1);
  }
  if (!ImGui::IsItemVisible()) return;
  const glm::ivec2 corner(vec(ImGui::GetItemRectMin()));
  const glm::ivec2 size(vec(ImGui::GetItemRectSize()));
  c.state.spots[std::string(name)] = {corner.x, corner.y, size.x, size.y};
}

void tooltip(const WidgetContext& c, std::string_view text) {
  const bool asked = c.input.byTouch() ? c.input.resting() : !c.input.busy();
  if (text.empty() || !ImGui::IsItemHovered() || !asked || c.state.presenting) return;
  if (c.input.byTouch()) {  // Clear of the finger.
    const Vec2 middle = c.layout.all.corner() + c.layout.all.size() / 2.0;
    const double y = ImGui::GetIO().MousePos.y;
    const bool above = y > c.layout.all.y + c.px(160);
    ImGui::SetNextWindowPos(im(Vec2(middle.x, y + c.px(above ? -40 : 40))), ImGuiCond_Always, {0.5, above ? 1.0F : 0});
  }
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(c.px(320));
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

std::string wrapped(std::string_view text, float width) {
  std::string result(text);
  std::size_t lineStart = 0;
  std::size_t lastSpace = 0;
  for (std::size_t i = 0; i <= result.size(); ++i) {
    if (i < result.size() && result[i] != ' ' && result[i] != '\n') continue;
    if (lastSpace > lineStart && ImGui::CalcTextSize(&result[lineStart], result.data() + i).x > width) {
      result[lastSpace] = '\n';
      lineStart = lastSpace + 1;
    }
    lastSpace = i;
    if (i < result.size() && result[i] == '\n') lineStart = i + 1;
  }
  return result;
}

void paragraph(std::string_view text, std::optional<Color> color) {
  if (text.empty()) return;
  if (color) ImGui::PushStyleColor(ImGuiCol_Text, im(*color));
  ImGui::PushTextWrapPos(0);  // For a word that is longer than a line.
  ImGui::TextUnformatted(wrapped(text, ImGui::GetContentRegionAvail().x - 2).c_str());
  ImGui::PopTextWrapPos();
  if (color) ImGui::PopStyleColor();
}

void heading(const WidgetContext& c, std::string_view text) {
  ImGui::Spacing();
  paragraph(text, c.theme.palette().good);
}

float rowLabel(const WidgetContext& c, std::string_view label, std::string_view help) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label.data(), label.data() + label.size());
  tooltip(c, help);
  const float width = ImGui::GetItemRectSize().x + c.px(6);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + std::max(width, c.px(78)));
  return ImGui::GetContentRegionAvail().x;
}

bool button(const WidgetContext& c, const std::string& label, float width, bool chosen) {
  const ImVec4 active = ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive);
  if (chosen) ImGui::PushStyleColor(ImGuiCol_Button, active);
  if (chosen) ImGui::PushStyleColor(ImGuiCol_ButtonHovered, active);
  if (width == 0) width = buttonWidthOf(label);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
  const bool pressed = ImGui::Button(label.c_str(), {width, 0});
  ImGui::PopStyleVar();
  if (chosen) ImGui::PopStyleColor(2);
  spot(c, label);
  return pressed;
}

void sameLineIfRoom(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

bool nextButton(const WidgetContext& c, const std::string& label, bool chosen) {
  sameLineIfRoom(buttonWidthOf(label));
  return button(c, label, 0, chosen);
}

bool checkbox(const WidgetContext& c, const char* label, bool& on) {
  const bool switched = ImGui::Checkbox(label, &on);
  spot(c, label);
  return switched;
}

bool colorPicker(const WidgetContext& c, Vec4& color) {
  glm::vec3 rgb(color);
  if (ImGui::ColorButton("##swatch", im(Color(rgb, 1)), ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop))
    ImGui::OpenPopup("picker");
  bool changed = false;
  if (ImGui::BeginPopup("picker")) {
    ImGui::SetNextItemWidth(c.px(220));
    changed = ImGui::ColorPicker3("##picker", &rgb.x, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview);
    if (changed) color = Vec4(glm::round(Vec3(rgb) * 100.0) / 100.0, color.w);
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  return changed;
}

bool section(const WidgetContext& c, const char* title, bool open) {
  auto& toggled = c.state.toggledSections;
  ImGui::SetNextItemOpen(open != toggled.contains({title, open}));
  const bool shown = ImGui::CollapsingHeader(title);
  toggled.erase({title, open});
  if (shown != open) toggled.insert({title, open});
  spot(c, title);
  return shown;
}

bool item(const WidgetContext& c, int id, std::string_view text, bool chosen, float margin) {
  const ImGuiStyle& style = ImGui::GetStyle();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight() - style.ItemSpacing.y;
  const float width = std::min(ImGui::CalcTextSize(text.data(), text.data() + text.size()).x + c.px(12),
                               0.85F * ImGui::GetIO().DisplaySize.x);
  ImGui::Dummy({width, height});  // A popup grows to hold it.
  ImGui::SetCursorScreenPos(at);
  ImGui::PushID(id);
  if (chosen) ImGui::PushStyleColor(ImGuiCol_Header, style.Colors[ImGuiCol_HeaderActive]);
  const bool pressed = ImGui::Selectable("##item", chosen, 0, {0, height});
  if (chosen) ImGui::PopStyleColor();
  ImGui::PopID();
  drawClipped(text, {at.x, at.y + (height - ImGui::GetFontSize()) / 2}, ImGui::GetItemRectMax().x - margin);
  spot(c, text);
  return pressed;
}

bool beginCombo(const WidgetContext& c, const char* id, std::string_view shown, float width) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec4 clip(at.x, at.y, at.x + width - c.px(20), at.y + ImGui::GetFrameHeight());
  if (ImGui::IsRectVisible({width, ImGui::GetFrameHeight()})) {
    c.state.spots[id] = {static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(width),
                         static_cast<int>(ImGui::GetFrameHeight())};
  }
  ImGui::SetNextItemWidth(width);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {ImGui::GetIO().DisplaySize.x, 0.7F * ImGui::GetIO().DisplaySize.y});
  const bool open = ImGui::BeginCombo((std::string("##") + id).c_str(), "", ImGuiComboFlags_NoArrowButton);
  const ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
  list->AddText(nullptr, 0, {at.x + padding.x, at.y + padding.y}, color, shown.data(), shown.data() + shown.size(), 0,
                &clip);
  const Vec2 tip(at.x + width - c.px(12), at.y + ImGui::GetFrameHeight() / 2 + c.px(3));
  list->AddTriangleFilled(im(tip), im(tip + Vec2(-c.px(4.5), -c.px(6))), im(tip + Vec2(c.px(4.5), -c.px(6))), color);
  return open;
}

bool textBox(const char* id, std::string& text, const ImVec2& size, bool multiline, ImGuiInputTextFlags flags) {
  if (multiline) return ImGui::InputTextMultiline(id, &text, size, flags);
  ImGui::SetNextItemWidth(size.x);
  return ImGui::InputText(id, &text, flags);
}

}  // namespace pinhole::ui
