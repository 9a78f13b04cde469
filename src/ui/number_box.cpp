#include "ui/number_box.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "overlay/markup.h"
#include "pipeline/navigation.h"
#include "ui/compat.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

constexpr const char* kLabel = "##n";  // The same for both forms, so that the text box takes over the focus.

/// As many as fit the box.
int digitsFor(double value, float width) {
  int digits = 6;
  while (digits > 2 && ImGui::CalcTextSize(fmt::format("{:.{}g}", value, digits).c_str()).x > width * 0.9F) --digits;
  return digits;
}

void drawOverItem(const std::string& text) {
  const Vec2 spare = vec(ImGui::GetItemRectSize()) - vec(ImGui::CalcTextSize(text.c_str()));
  ImGui::PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
  ImGui::GetWindowDrawList()->AddText(im(vec(ImGui::GetItemRectMin()) + glm::max(spare / 2.0, 0.0)),
                                      ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
  ImGui::PopClipRect();
}

NumberEdit type(const WidgetContext& c, const NumberBox& box, double& value) {
  TypedNumber& typed = *c.state.typed;
  std::optional<Refusal>& refusal = c.state.refusal;
  const bool refused = refusal && refusal->box == typed.id;
  if (refused) ImGui::PushStyleColor(ImGuiCol_Text, im(c.theme.palette().wrong));
  const bool edited = ImGui::InputText(kLabel, &typed.text);
  if (refused) ImGui::PopStyleColor();
  if (!edited) return NumberEdit::none;
  if (refused) refusal.reset();
  try {
    const double number = parseNumber(typed.text);
    checkNumber(box.field, number);
    value = number;
    return NumberEdit::changed;
  } catch (const BadValue& error) {
    refusal = {.key = box.key, .cause = error.what(), .box = typed.id};
    value = typed.original;
    return typed.wasAuto ? NumberEdit::backToAuto : NumberEdit::changed;
  }
}

}  // namespace

NumberEdit numberBox(const WidgetContext& c, const NumberBox& box, double& value) {
  const Field& field = box.field;
  const ImGuiID id = ImGui::GetID(kLabel);
  ImGui::SetNextItemWidth(box.width);
  if (c.state.typed && c.state.typed->id == id) {
    if (compat::typedNumber() == id) return type(c, box, value);
    c.state.typed.reset();
  }
  double shown = std::abs(value) < 1e-11 ? 0 : value;
  const int digits = digitsFor(shown, box.width);
  const std::string text = field.integer ? fmt::format("{:.0f}", shown) : fmt::format("{:.{}g}", shown, digits);
  const bool dragging = ImGui::IsMouseDragging(ImGuiMouseButton_Left);
  const bool negative = shown < 0;  // ImGui would write a hyphen for the sign.
  if (negative) ImGui::PushStyleColor(ImGuiCol_Text, 0);
  const bool moved =
      ImGui::DragScalar(kLabel, ImGuiDataType_Double, &shown, box.speed, &field.min, &field.max,
                        field.integer ? "%.0f" : fmt::format("%.{}g", digits).c_str(),
                        ImGuiSliderFlags_AlwaysClamp | (field.integer ? 0 : ImGuiSliderFlags_NoRoundToFormat));
  if (negative) {
    ImGui::PopStyleColor();
    drawOverItem(withMinusSigns(text));
  }
  if (compat::typedNumber() == id) {
    c.state.typed = {.id = id, .text = text, .original = value, .wasAuto = box.automatic};
    return NumberEdit::none;
  }
  if (!moved || !std::isfinite(shown)) return NumberEdit::none;
  if (dragging) shown = tidy(shown, box.speed * 1000);
  value = std::clamp(field.integer ? std::round(shown) : shown, field.min, field.max);
  return NumberEdit::changed;
}

bool isTypedIn() {
  return compat::typedNumber() == ImGui::GetID(kLabel);
}

void drawRefusal(const WidgetContext& c, const std::string& key) {
  const std::optional<Refusal>& refusal = c.state.refusal;
  if (!refusal || refusal->key != key || (refusal->box != 0 && compat::typedNumber() == refusal->box)) return;
  const std::size_t named = refusal->cause.starts_with(key + ": ") ? key.size() + 2 : 0;  // It stands under its field.
  paragraph("Not taken: " + refusal->cause.substr(named) + ".", c.theme.palette().wrong);
}

}  // namespace pinhole::ui
