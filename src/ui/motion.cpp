#include "ui/motion.h"

namespace pinhole::ui {

void Motion::beginTween(double now, double seconds) {
  from_ = shown_;
  tweenStart_ = now;
  tweenSeconds_ = seconds;
}

const Scene& Motion::advance(const Session& session, double now) {
  if (session.scene.animation != clock_ || session.step != clockStep_) {
    clock_ = session.scene.animation;
    clockStep_ = session.step;
    clockStart_ = now;
  }
  shown_ = session.scene;
  if (from_) {
    // Each further stop of the morph takes longer, so that none flashes by.
    const double stops = std::abs(morphOf(shown_.view) - morphOf(from_->view));
    const double t = (now - tweenStart_) / (tweenSeconds_ + 0.45 * stops);
    shown_ = tween(*from_, shown_, glm::smoothstep(0.0, 1.0, t));
    if (t >= 1) from_.reset();
  }
  if (clock_.playing) shown_.animation.time += now - clockStart_;
  return shown_;
}

}  // namespace pinhole::ui
