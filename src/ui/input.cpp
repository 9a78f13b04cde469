#include "ui/input.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "ui/compat.h"

namespace pinhole::ui {

namespace {

using Type = Event::Type;

constexpr int kInjected = -1;  // The id of a pointer move that stands for a finger.
constexpr Vec2 kNowhere{-FLT_MAX};
constexpr Vec2 kDragging{1};  // The place of a press that begins a finger's drag.
constexpr double kRestSeconds = 0.5;
constexpr double kSpeedSeconds = 0.04;  // A finger's speed is its mean over about this long.
constexpr double kGlideSeconds = 0.3;   // In this time a glide slows by a factor of e.
constexpr double kSlowestGlide = 10;    // Slops a second.

Event moveTo(const Vec2& at) {
  return {Type::pointerMove, at, kInjected};
}

/// Whether it is a character, or the press or release of a key that only types one or shifts it.
bool isTyping(const Event& event) {
  const bool key = event.type == Type::keyDown || event.type == Type::keyUp;
  return event.type == Type::text || (key && event.key < Key::tab && (!event.modifiers.control || event.modifiers.alt));
}

bool isMove(const Event& event) {
  return event.type == Type::pointerMove || event.type == Type::touchMove;
}

}  // namespace

bool Input::pending() const {
  const bool waiting = touch_ == Touch::undecided && clock_ < heldSince_ + kRestSeconds;
  return !queue_.empty() || touch_ == Touch::gliding || waiting;
}

bool Input::resting() const {
  return touch_ == Touch::undecided && clock_ >= heldSince_ + kRestSeconds;
}

FrameInput Input::feed(const Rect& views, double slop) {
  ImGuiIO& io = ImGui::GetIO();
  clock_ += io.DeltaTime;
  slide_ = 0;
  // Two taps reach ImGui at least three frames apart, however quick they were.
  io.MouseDoubleClickTime = 0.3F + (byTouch_ ? 0.1F + std::min(3 * io.DeltaTime, 0.5F) : 0);
  FrameInput input;
  bool moved = false;
  bool typed = false;
  framesSinceTab_ = std::min(framesSinceTab_ + 1, kFramesToTab);
  while (!queue_.empty()) {
    const Event event = queue_.front();
    // A press or release gets a frame of its own, after the one in which the pointer arrives.
    if (moved && !isMove(event) && event.type != Type::wheel) break;
    // The focus takes two frames to move on after a Tab, and what is typed meanwhile belongs to the next field.
    if (event.type == Type::text && framesSinceTab_ < kFramesToTab) break;
    // Typing runs on within a frame, up to a key or a press that acts on the text.
    if (typed && !isTyping(event)) break;
    typed = io.WantTextInput && isTyping(event);
    queue_.pop_front();
    moved = moved || event.type == Type::pointerMove;
    if (event.type == Type::touchDown) {
      touchDown(event, views);
    } else if (event.type == Type::touchMove) {
      touchMove(event, input, views, slop);
    } else if (event.type == Type::touchUp) {
      touchUp(event);
    } else if (event.type == Type::touchCancel) {
      touchCancel(input);
    } else if (!apply(event, input) && !typed) {
      break;
    }
  }
  glide(input, slop);
  return input;
}

bool Input::apply(const Event& event, FrameInput& input) {
  switch (event.type) {
    case Type::pointerMove:
      if (event.id != kInjected) byTouch_ = false;
      compat::setPointer(event.at);
      return true;
    case Type::wheel: compat::addWheel(event.at); return true;
    case Type::pointerDown:
    case Type::pointerUp:
      if (event.id < 0 || event.id > 2) return true;
      if (byTouch_ && event.at == kDragging) ImGui::GetIO().MouseDoubleClickMaxDist = 0;  // No half of a double tap.
      compat::setModifiers(event.modifiers);
      compat::setButton(event.id, event.type == Type::pointerDown);
      if (event.type == Type::pointerDown) buttons_.insert(event.id);
      if (event.type == Type::pointerUp) buttons_.erase(event.id);
      return false;
    case Type::keyDown:
      input.presses.push_back(event);
      compat::setModifiers(event.modifiers);
      compat::setKey(event.key, true);
      keys_.insert(event.key);
      if (event.key == Key::tab) framesSinceTab_ = 0;
      return false;
    case Type::keyUp:
      compat::setModifiers(event.modifiers);
      compat::setKey(event.key, false);
      keys_.erase(event.key);
      return false;
    case Type::text:
      input.presses.push_back(event);
      ImGui::GetIO().AddInputCharacter(event.id);
      return false;
    default:
      for (const Key key : std::exchange(keys_, {})) compat::setKey(key, false);
      for (const int button : std::exchange(buttons_, {})) compat::setButton(button, false);
      compat::setModifiers({});
      return false;
  }
}

void Input::inject(std::initializer_list<Event> events) {
  queue_.insert(queue_.begin(), events);
}

void Input::touchDown(const Event& event, const Rect& views) {
  byTouch_ = true;
  fingers_[event.id] = event.at;
  if (fingers_.size() == 1) {
    // A finger that stops a gliding panel has not aimed at what is under it.
    touch_ = touch_ == Touch::gliding && !views.contains(event.at) ? Touch::scrolling : Touch::undecided;
    touchStart_ = event.at;
    heldSince_ = clock_;
    speed_ = 0;
    inject({moveTo(event.at)});
  } else if (views.contains(touchStart_) && !compat::popupOpen()) {
    if (touch_ == Touch::dragging) inject({{Type::pointerUp}});
    touch_ = Touch::pinching;
  } else if (touch_ == Touch::undecided) {
    touch_ = Touch::over;
  }
}

void Input::touchMove(const Event& event, FrameInput& input, const Rect& views, double slop) {
  const auto finger = fingers_.find(event.id);
  if (finger == fingers_.end()) return;
  const Vec2 before = std::exchange(finger->second, event.at);
  const Vec2 travel = glm::abs(event.at - touchStart_);
  if (touch_ == Touch::pinching && fingers_.size() == 2) {
    const Vec2 other = (finger == fingers_.begin() ? fingers_.rbegin()->second : fingers_.begin()->second);
    input.pinchAt = touchStart_;
    input.pinchStep += (event.at - before) / 2.0;
    input.pinchZoom *= std::max(glm::distance(event.at, other), slop) / std::max(glm::distance(before, other), slop);
  } else if (fingers_.size() > 1) {
    return;
  } else if (touch_ == Touch::undecided && glm::length(travel) > slop) {
    const bool onViews = views.contains(touchStart_) && !compat::popupOpen();
    const bool onGrip = ImGui::GetMouseCursor() == ImGuiMouseCursor_ResizeNS;
    touch_ = onViews || onGrip || travel.x > travel.y ? Touch::dragging : Touch::scrolling;
    // Text that is not being edited moves sideways under the finger, instead of being selected.
    const bool onText = ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput && !ImGui::GetIO().WantTextInput;
    if (touch_ == Touch::dragging && onText) touch_ = Touch::sliding;
    if (touch_ == Touch::dragging) inject({{Type::pointerDown, kDragging}, moveTo(event.at)});
    if (touch_ == Touch::scrolling) input.scroll += touchStart_.y - event.at.y;
  } else if (touch_ == Touch::dragging) {
    inject({moveTo(event.at)});
  } else if (touch_ == Touch::sliding) {
    slide_ += before.x - event.at.x;
  } else if (touch_ == Touch::scrolling) {
    input.scroll += before.y - event.at.y;
  }
}

void Input::touchUp(const Event& event) {
  if (fingers_.erase(event.id) == 0 || (touch_ == Touch::pinching && !fingers_.empty())) return;
  if (touch_ == Touch::scrolling && fingers_.empty()) {
    touch_ = Touch::gliding;
    return;
  }
  inject({moveTo(kNowhere)});
  if (touch_ == Touch::dragging) inject({{Type::pointerUp}});
  if (touch_ == Touch::undecided) {
    inject({{Type::pointerDown}, {Type::pointerUp}});
    ++taps_;
  }
  touch_ = Touch::over;
}

void Input::touchCancel(FrameInput& input) {
  if (std::exchange(fingers_, {}).empty()) return;
  // The system's Back gesture begins as a touch, and must not undo what is being typed.
  if (touch_ == Touch::dragging || touch_ == Touch::pinching) input = {.cancelled = true};
  touch_ = Touch::over;
  inject({moveTo(kNowhere), {Type::pointerUp}});
}

void Input::glide(FrameInput& input, double slop) {
  const double seconds = std::max<double>(ImGui::GetIO().DeltaTime, 1e-3);
  if (touch_ == Touch::scrolling) speed_ += (input.scroll / seconds - speed_) * -std::expm1(-seconds / kSpeedSeconds);
  if (touch_ != Touch::gliding) return;
  // Frames are drawn only while something happens, so a long one tells of a finger that had come to rest.
  speed_ = seconds > 3 * kSpeedSeconds ? 0 : speed_ * std::exp(-seconds / kGlideSeconds);
  input.scroll += speed_ * seconds;
  if (std::abs(speed_) >= kSlowestGlide * slop) return;
  touch_ = Touch::over;
  inject({moveTo(kNowhere)});
}

}  // namespace pinhole::ui
