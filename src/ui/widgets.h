#pragma once

#include "ui/context.h"

// The pieces that panels are composed from. Text that may be the user's is only ever drawn, never given to ImGui as a
// label, an id or a format.

namespace pinhole::ui {

/// Begins a fixed, undecorated window; `ImGui::End` follows as usual.
void beginArea(const char* id, const Rect& rect, ImGuiWindowFlags flags = 0);

/// Notes where the last item is, in `State::spots`.
void spot(const Context& c, std::string_view name);
void tooltip(const Context& c, std::string_view text);

/// With line breaks at spaces only. ImGui would also break after the point in a number.
std::string wrapped(std::string_view text, float width);
void paragraph(std::string_view text, std::optional<Color> color = {});
void heading(const Context& c, std::string_view text);
/// Starts a row with its label, and returns the width that is left.
float rowLabel(const Context& c, std::string_view label, std::string_view help = {});

bool button(const Context& c, const std::string& label, float width = 0, bool chosen = false);
/// Stays on this line if an item of that width fits there.
void sameLineIfRoom(float width);
/// A button on this line if it fits, else on the next.
bool nextButton(const Context& c, const std::string& label, bool chosen = false);
bool section(const Context& c, const char* title, bool open = false);

/// A line of a list or a menu. `id` tells it from its neighbours.
bool item(const Context& c, int id, std::string_view text, bool chosen = false);
bool beginCombo(const Context& c, const char* id, std::string_view shown, float width);
bool textBox(const char* id, std::string& text, const ImVec2& size, bool multiline = false,
             ImGuiInputTextFlags flags = 0);

// field_widgets.cpp
/// The row of the field table for that key; nothing if the scene has no such element.
void field(const Context& c, const std::string& key);
void fields(const Context& c, const std::string& prefix, std::initializer_list<const char*> keys);
/// Switches, as many to a line as fit.
void toggles(const Context& c, std::initializer_list<const char*> keys);
/// A choice across the whole width, without its label.
void wideChoice(const Context& c, const std::string& key);
std::string choiceLabel(std::string_view name);

// readout_widgets.cpp
enum class Detail { matrices, values, formulas };
void readout(const Context& c, std::string_view name, Detail detail = Detail::formulas);

}  // namespace pinhole::ui
