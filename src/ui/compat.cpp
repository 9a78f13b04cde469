#include "ui/compat.h"

#include <imgui_internal.h>

#include <array>
#include <cstdint>
#include <utility>

namespace pinhole::ui::compat {

namespace {

#if IMGUI_VERSION_NUM < 18700
using ImKey = ImGuiKey_;
#else
using ImKey = ImGuiKey;
#endif

constexpr std::array<std::pair<Key, ImKey>, 20> kKeys{{{Key::tab, ImGuiKey_Tab},
                                                       {Key::left, ImGuiKey_LeftArrow},
                                                       {Key::right, ImGuiKey_RightArrow},
                                                       {Key::up, ImGuiKey_UpArrow},
                                                       {Key::down, ImGuiKey_DownArrow},
                                                       {Key::pageUp, ImGuiKey_PageUp},
                                                       {Key::pageDown, ImGuiKey_PageDown},
                                                       {Key::home, ImGuiKey_Home},
                                                       {Key::end, ImGuiKey_End},
                                                       {Key::erase, ImGuiKey_Delete},
                                                       {Key::backspace, ImGuiKey_Backspace},
                                                       {Key::space, ImGuiKey_Space},
                                                       {Key::enter, ImGuiKey_Enter},
                                                       {Key::escape, ImGuiKey_Escape},
                                                       {keyOf('a'), ImGuiKey_A},
                                                       {keyOf('c'), ImGuiKey_C},
                                                       {keyOf('v'), ImGuiKey_V},
                                                       {keyOf('x'), ImGuiKey_X},
                                                       {keyOf('y'), ImGuiKey_Y},
                                                       {keyOf('z'), ImGuiKey_Z}}};

const char* readClipboard(void* data) {
  auto* clipboard = static_cast<Clipboard*>(data);
  clipboard->held = clipboard->clipboardText();
  return clipboard->held.c_str();
}

void writeClipboard(void* data, const char* text) {
  static_cast<Clipboard*>(data)->setClipboardText(text);
}

}  // namespace

void configure() {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  io.ConfigInputTextCursorBlink = false;  // Blinking would keep an idle window awake.
  io.ConfigMacOSXBehaviors = false;       // The shell hands Command over as Control.
#if IMGUI_VERSION_NUM < 18700
  for (const auto& [key, imKey] : kKeys) io.KeyMap[imKey] = static_cast<int>(key);
#else
  io.ConfigInputTrickleEventQueue = false;  // Input does that itself, since 1.86 cannot.
#endif
#if IMGUI_VERSION_NUM >= 19130 && defined(NDEBUG)
  // These speak to programmers, not to a class. Errors still go to ImGui's log.
  io.ConfigDebugHighlightIdConflicts = false;
  io.ConfigErrorRecoveryEnableTooltip = false;
#endif
}

#if IMGUI_VERSION_NUM < 18700

void setPointer(const Vec2& at) {
  ImGui::GetIO().MousePos = {static_cast<float>(at.x), static_cast<float>(at.y)};
}

void setButton(int button, bool down) {
  ImGui::GetIO().MouseDown[button] = down;
}

void addWheel(const Vec2& notches) {
  ImGui::GetIO().MouseWheelH += static_cast<float>(notches.x);
  ImGui::GetIO().MouseWheel += static_cast<float>(notches.y);
}

void setKey(Key key, bool down) {
  ImGui::GetIO().KeysDown[static_cast<int>(key)] = down;
}

void setModifiers(const Modifiers& modifiers) {
  ImGuiIO& io = ImGui::GetIO();
  io.KeyCtrl = modifiers.control;
  io.KeyShift = modifiers.shift;
  io.KeyAlt = modifiers.alt;
}

#else

void setPointer(const Vec2& at) {
  ImGui::GetIO().AddMousePosEvent(static_cast<float>(at.x), static_cast<float>(at.y));
}

void setButton(int button, bool down) {
  ImGui::GetIO().AddMouseButtonEvent(button, down);
}

void addWheel(const Vec2& notches) {
  ImGui::GetIO().AddMouseWheelEvent(static_cast<float>(notches.x), static_cast<float>(notches.y));
}

void setKey(Key key, bool down) {
  for (const auto& [ours, imKey] : kKeys) {
    if (ours == key) ImGui::GetIO().AddKeyEvent(imKey, down);
  }
}

void setModifiers(const Modifiers& modifiers) {
#if IMGUI_VERSION_NUM < 18900
  constexpr std::array kModifiers{ImGuiKey_ModCtrl, ImGuiKey_ModShift, ImGuiKey_ModAlt};
#else
  constexpr std::array kModifiers{ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt};
#endif
  ImGui::GetIO().AddKeyEvent(kModifiers[0], modifiers.control);
  ImGui::GetIO().AddKeyEvent(kModifiers[1], modifiers.shift);
  ImGui::GetIO().AddKeyEvent(kModifiers[2], modifiers.alt);
}

#endif

bool pressed(Key key) {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsKeyPressed(static_cast<int>(key));
#else
  for (const auto& [ours, imKey] : kKeys) {
    if (ours == key) return ImGui::IsKeyPressed(imKey);
  }
  return false;
#endif
}

ImTextureID textureId(unsigned glName) {
  // A pointer before 1.91.4, and a number since.
  return (ImTextureID)(std::uintptr_t{glName});  // NOLINT(performance-no-int-to-ptr,google-readability-casting)
}

void setClipboard(Clipboard* clipboard) {
#if IMGUI_VERSION_NUM < 19110
  ImGuiIO& io = ImGui::GetIO();
  io.ClipboardUserData = clipboard;
  io.GetClipboardTextFn = readClipboard;
  io.SetClipboardTextFn = writeClipboard;
#else
  ImGuiPlatformIO& io = ImGui::GetPlatformIO();
  io.Platform_ClipboardUserData = clipboard;
  io.Platform_GetClipboardTextFn = [](ImGuiContext*) {
    return readClipboard(ImGui::GetPlatformIO().Platform_ClipboardUserData);
  };
  io.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
    writeClipboard(ImGui::GetPlatformIO().Platform_ClipboardUserData, text);
  };
#endif
}

void pushFont(ImFont* font) {
#if IMGUI_VERSION_NUM < 19200
  ImGui::PushFont(font);
#else
  ImGui::PushFont(font, font->LegacySize);
#endif
}

void buildFonts() {
#if IMGUI_VERSION_NUM < 19200
  ImGui::GetIO().Fonts->Build();  // From 1.92 on, glyphs are made as they are used.
#endif
}

void resetStyle() {
  ImGui::GetStyle() = ImGuiStyle();
#if IMGUI_VERSION_NUM >= 19200
  ImGui::GetStyle().FontSizeBase = ImGui::GetIO().Fonts->Fonts[0]->LegacySize;
#endif
}

void releaseFocus() {
  ImGui::ClearActiveID();
}

ImGuiID typedNumber() {
  return ImGui::TempInputIsActive(GImGui->ActiveId) ? GImGui->ActiveId : 0;
}

bool popupOpen() {
  return !GImGui->OpenPopupStack.empty();
}

void closePopups() {
  if (popupOpen()) ImGui::ClosePopupToLevel(0, true);
}

void scrollHovered(float pixels) {
  ImGuiWindow* window = GImGui->HoveredWindow;
  while (window != nullptr && window->ScrollMax.y == 0 && (window->Flags & ImGuiWindowFlags_ChildWindow) != 0) {
    window = window->ParentWindow;
  }
  if (window != nullptr) ImGui::SetScrollY(window, window->Scroll.y + pixels);
}

}  // namespace pinhole::ui::compat
