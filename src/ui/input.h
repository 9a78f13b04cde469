#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "pipeline/matrices.h"
#include "ui/events.h"

namespace pinhole::ui {

/// What one frame's events come to, beyond the pointer and keys that ImGui is given.
struct FrameInput {
  std::vector<Event> presses;  ///< Keys and typed characters, for shortcuts.
  double scroll = 0;           ///< Pixels, by a finger on a panel.
  Vec2 pinchAt{0};             ///< Two fingers on the views: their middle, its step, and their spread's factor.
  Vec2 pinchStep{0};
  double pinchZoom = 1;
  bool cancelled = false;  ///< The system took the touch away.
};

/// Queues events and hands them to ImGui no faster than it can tell them apart, so that none is lost at a low frame
/// rate. One finger becomes the left button once it is clear that it is not scrolling a panel.
class Input {
 public:
  void push(const Event& event) { queue_.push_back(event); }
  bool pending() const;

  /// Call before ImGui::NewFrame. A finger drags freely within `views`, and after `slop` pixels.
  FrameInput feed(const Rect& views, double slop);

  bool held(Key key) const { return keys_.contains(key); }
  /// Tab was pressed in this frame.
  bool justTabbed() const { return framesSinceTab_ == 0; }
  bool anyKeyHeld() const { return !keys_.empty(); }
  bool byTouch() const { return byTouch_; }
  /// A button or a finger is down.
  bool busy() const { return !fingers_.empty() || !buttons_.empty(); }
  /// A finger has been held still for long enough to stand for a hovering pointer.
  bool resting() const;
  /// The pixels by which a finger has scrolled the text under it sideways in this frame.
  double slide() const { return slide_; }
  /// How many there have been.
  int taps() const { return taps_; }

 private:
  static constexpr int kFramesToTab = 4;

  enum class Touch { undecided, dragging, sliding, scrolling, gliding, pinching, over };

  /// Returns whether the frame can take another event after it.
  bool apply(const Event& event, FrameInput& input);
  void touchDown(const Event& event, const Rect& views);
  void touchMove(const Event& event, FrameInput& input, const Rect& views, double slop);
  void touchUp(const Event& event);
  void touchCancel(FrameInput& input);
  /// A panel that is let go in motion scrolls on, and slows down.
  void glide(FrameInput& input, double slop);
  void inject(std::initializer_list<Event> events);

  std::deque<Event> queue_;
  std::set<Key> keys_;
  std::set<int> buttons_;
  std::map<int, Vec2> fingers_;
  Touch touch_ = Touch::over;
  Vec2 touchStart_{0};
  double speed_ = 0;  ///< Of scrolling, in pixels a second.
  double slide_ = 0;
  double heldSince_ = 0;
  double clock_ = 0;
  int framesSinceTab_ = kFramesToTab;
  int taps_ = 0;
  bool byTouch_ = false;
};

}  // namespace pinhole::ui
