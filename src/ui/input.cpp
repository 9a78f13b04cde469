#include "ui/input.h"

#include <cfloat>
#include <utility>

#include "ui/compat.h"

namespace pinhole::ui {

namespace {

using Type = Event::Type;

constexpr int kInjected = -1;  // The id of a pointer move that stands for a finger.
constexpr Vec2 kNowhere{-FLT_MAX};

bool isTouch(const Event& event) {
  return event.type >= Type::touchDown && event.type <= Type::touchCancel;
}

bool isMove(const Event& event) {
  return event.type == Type::pointerMove || event.type == Type::touchMove;
}

}  // namespace

FrameInput Input::feed(const Rect& views, double slop) {
  FrameInput input;
  bool moved = false;
  while (!queue_.empty()) {
    const Event event = queue_.front();
    // A press or release gets a frame of its own, after the one in which the pointer arrives.
    if (moved && !isMove(event) && event.type != Type::wheel) break;
    queue_.pop_front();
    moved = moved || event.type == Type::pointerMove;
    if (isTouch(event)) {
      touch(event, input, views, slop);
    } else if (!apply(event, input)) {
      break;
    }
  }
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
      return false;
    case Type::keyUp:
      compat::setModifiers(event.modifiers);
      compat::setKey(event.key, false);
      keys_.erase(event.key);
      return false;
    case Type::text:
      input.presses.push_back(event);
      // A number field drops what is not part of a number, which would turn 1,5 into 15.
      ImGui::GetIO().AddInputCharacter(event.id == ',' && compat::typingNumber() ? '.' : event.id);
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

void Input::touch(const Event& event, FrameInput& input, const Rect& views, double slop) {
  const auto moveTo = [](const Vec2& at) { return Event{Type::pointerMove, at, kInjected}; };
  byTouch_ = true;
  if (event.type == Type::touchCancel) {
    input.cancelled = !fingers_.empty();
    fingers_.clear();
    touch_ = Touch::over;
    inject({moveTo(kNowhere), {Type::pointerUp}});
    return;
  }
  if (event.type == Type::touchDown) {
    fingers_[event.id] = event.at;
    if (fingers_.size() == 1) {
      touch_ = Touch::undecided;
      touchStart_ = event.at;
      inject({moveTo(event.at)});
    } else if (views.contains(touchStart_) && touch_ != Touch::over) {
      if (touch_ == Touch::dragging) inject({{Type::pointerUp}});
      touch_ = Touch::pinching;
    }
    return;
  }
  const auto finger = fingers_.find(event.id);
  if (finger == fingers_.end()) return;
  if (event.type == Type::touchUp) {
    if (touch_ == Touch::undecided) inject({{Type::pointerDown}, {Type::pointerUp}, moveTo(kNowhere)});
    if (touch_ == Touch::dragging) inject({{Type::pointerUp}, moveTo(kNowhere)});
    touch_ = Touch::over;
    fingers_.erase(finger);
    return;
  }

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
    touch_ = onViews || travel.x > travel.y ? Touch::dragging : Touch::scrolling;
    if (touch_ == Touch::dragging) inject({{Type::pointerDown}, moveTo(event.at)});
  } else if (touch_ == Touch::dragging) {
    inject({moveTo(event.at)});
  } else if (touch_ == Touch::scrolling) {
    input.scroll += before.y - event.at.y;
  }
}

}  // namespace pinhole::ui
