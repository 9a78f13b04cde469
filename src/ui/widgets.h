#pragma once

#include "ui/widget_context.h"

// The pieces that panels are composed from. Text that may be the user's is only ever drawn, never given to ImGui as a
// label, an id or a format.

namespace pinhole::ui {

/// Begins a fixed, undecorated window; `ImGui::End` follows as usual.
void beginArea(const char* id, const Rect& rect, ImGuiWindowFlags flags = 0);

/// Notes where the last item is, in `State::spots`.
void spot(const WidgetContext& c, std::string_view name);
void tooltip(const WidgetContext& c, std::string_view text);

/// With line breaks at spaces only. ImGui would also break after the point in a number.
std::string wrapped(std::string_view text, float width);
void paragraph(std::string_view text, std::optional<Color> color = {});
void heading(const WidgetContext& c, std::string_view text);
/// Starts a row with its label, and returns the width that is left.
float rowLabel(const WidgetContext& c, std::string_view label, std::string_view help = {});

bool button(const WidgetContext& c, const std::string& label, float width = 0, bool chosen = false);
/// Stays on this line if an item of that width fits there.
void sameLineIfRoom(float width);
/// A button on this line if it fits, else on the next.
bool nextButton(const WidgetContext& c, const std::string& label, bool chosen = false);
/// Returns whether it was switched.
bool checkbox(const WidgetContext& c, const char* label, bool& on);
/// A swatch that opens a picker of red, green and blue, and leaves the cursor beside it. Returns whether they changed.
bool colorPicker(const WidgetContext& c, Vec4& color);
bool section(const WidgetContext& c, const char* title, bool open = false);

/// A line of a list or a menu. `id` tells it from its neighbours. The text keeps `margin` from its end.
bool item(const WidgetContext& c, int id, std::string_view text, bool chosen = false, float margin = 0);
bool beginCombo(const WidgetContext& c, const char* id, std::string_view shown, float width);
bool textBox(const char* id, std::string& text, const ImVec2& size, bool multiline = false,
             ImGuiInputTextFlags flags = 0);

}  // namespace pinhole::ui
