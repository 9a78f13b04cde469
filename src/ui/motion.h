#pragma once

#include "scene/editor.h"

namespace pinhole::ui {

/// What moves by itself: the animation clock, and the tween to a new step or space. Neither is saved or undone.
class Motion {
 public:
  /// Eases from what is on screen to whatever the session's scene becomes.
  void beginTween(double now, double seconds = 0.7);
  void endTween() { from_.reset(); }

  /// The scene to draw at that time.
  const Scene& advance(const Session& session, double now);

  bool tweening() const { return from_.has_value(); }
  bool moving() const { return from_ || shown_.animation.playing; }

 private:
  Scene shown_;
  std::optional<Scene> from_;
  double tweenStart_ = 0;
  double tweenSeconds_ = 0;
  Animation clock_;
  std::optional<std::size_t> clockStep_;
  double clockStart_ = 0;
};

}  // namespace pinhole::ui
