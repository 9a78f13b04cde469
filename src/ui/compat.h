#pragma once

#include <imgui.h>

#include <string>

#include "ui/events.h"

// All that differs between Dear ImGui 1.86 and 1.92, and all use of its internals.

namespace pinhole::ui::compat {

void configure();

void setPointer(const Vec2& at);
void setButton(int button, bool down);
void addWheel(const Vec2& notches);
void setKey(Key key, bool down);
void setModifiers(const Modifiers& modifiers);

/// Whether a key that text boxes know has gone down, or repeats, in this frame.
bool pressed(Key key);

ImTextureID textureId(unsigned glName);

struct Clipboard {
  virtual ~Clipboard() = default;
  virtual std::string clipboardText() = 0;
  virtual void setClipboardText(const std::string& text) = 0;

  std::string held;  ///< ImGui keeps a pointer to what it has asked for.
};
void setClipboard(Clipboard* clipboard);

void pushFont(ImFont* font);
void buildFonts();
/// Back to ImGui's own style, but for the size of the fonts.
void resetStyle();

/// Ends typing or dragging in whatever has the focus.
void releaseFocus();
/// The field that is otherwise dragged and is now being typed into; 0 if there is none.
ImGuiID typedNumber();
bool popupOpen();
void closePopups();
/// Scrolls the window under the pointer, or the nearest one around it that can scroll.
void scrollHovered(float pixels);

}  // namespace pinhole::ui::compat
