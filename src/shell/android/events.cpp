#include "shell/android/events.h"

#include <algorithm>
#include <array>
#include <utility>

namespace pinhole::android {

namespace {

using ui::Key;
using Type = ui::Event::Type;

// MotionEvent.ACTION_*
enum Action { kDown = 0, kUp = 1, kMove = 2, kCancel = 3, kPointerDown = 5, kPointerUp = 6 };

// KeyEvent.META_*_ON and KeyEvent.KEYCODE_*
constexpr int kShift = 0x1;
constexpr int kAlt = 0x2;
constexpr int kControl = 0x1000;
constexpr int kCodeOf0 = 7;
constexpr int kCodeOfA = 29;
constexpr std::array<std::pair<int, Key>, 22> kKeys{
    {{19, Key::up},        {20, Key::down},   {21, Key::left},      {22, Key::right},     {61, Key::tab},
     {62, Key::space},     {66, Key::enter},  {67, Key::backspace}, {69, ui::keyOf('-')}, {70, ui::keyOf('=')},
     {81, ui::keyOf('+')}, {92, Key::pageUp}, {93, Key::pageDown},  {111, Key::escape},   {112, Key::erase},
     {122, Key::home},     {123, Key::end},   {131, Key::f1},       {132, Key::f2},       {135, Key::f5},
     {141, Key::f11},      {160, Key::enter}}};

Key keyFrom(int code) {
  if (code >= kCodeOf0 && code < kCodeOf0 + 10) return ui::keyOf(static_cast<char>('0' + code - kCodeOf0));
  if (code >= kCodeOfA && code < kCodeOfA + 26) return ui::keyOf(static_cast<char>('a' + code - kCodeOfA));
  const auto found = std::ranges::find(kKeys, code, &std::pair<int, Key>::first);
  return found == kKeys.end() ? Key::none : found->second;
}

}  // namespace

std::vector<ui::Event> touchEvents(int action, const std::vector<Finger>& fingers) {
  const int kind = action & 0xff;
  const std::size_t index = action >> 8 & 0xff;
  if (kind == kCancel) return {{Type::touchCancel}};
  std::vector<ui::Event> events;
  if (index >= fingers.size()) return events;
  if (kind == kDown) events.push_back({Type::touchCancel});  // Android may have dropped the end of the last gesture.
  for (std::size_t i = 0; kind == kMove && i < fingers.size(); ++i) {
    events.push_back({Type::touchMove, fingers[i].at, fingers[i].id});
  }
  if (kind == kDown || kind == kPointerDown) events.push_back({Type::touchDown, fingers[index].at, fingers[index].id});
  if (kind == kUp || kind == kPointerUp) events.push_back({Type::touchUp, fingers[index].at, fingers[index].id});
  return events;
}

std::vector<ui::Event> keyEvents(int code, bool down, int repeats, int metaState, int character) {
  const ui::Modifiers modifiers{
      .control = (metaState & kControl) != 0, .shift = (metaState & kShift) != 0, .alt = (metaState & kAlt) != 0};
  std::vector<ui::Event> events;
  if (repeats == 0) {  // ImGui repeats a held key itself.
    events.push_back({.type = down ? Type::keyDown : Type::keyUp, .key = keyFrom(code), .modifiers = modifiers});
  }
  if (down && character >= ' ' && !modifiers.control) events.push_back({.type = Type::text, .id = character});
  return events;
}

}  // namespace pinhole::android
