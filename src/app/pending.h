#pragma once

#include "import/import.h"
#include "platform/executor.h"

// Work that goes on elsewhere, and that the UI thread looks in on.

namespace pinhole {

class PendingWork {
 public:
  virtual ~PendingWork() = default;

  virtual bool done() = 0;
  /// From 0 to 1.
  virtual float progress() = 0;
  /// Asks it to stop. It is done soon after, and its result is not taken.
  virtual void cancel() = 0;
  /// Returns once it is done, where the platform can wait. Only tests and the command line do.
  virtual void wait() {}
};

template <class Result>
class Pending : public PendingWork {
 public:
  /// Once it is done: the result, or what the work threw.
  virtual Result take() = 0;
};

/// Runs on the executor, and calls `wake` there when it is done.
template <class Result>
class PendingTask final : public Pending<Result> {
 public:
  PendingTask(std::function<Result(Progress&)> work, std::function<void()> wake)
      : task_([this, work = std::move(work), wake = std::move(wake)] {
          const std::shared_ptr<void> atEnd(nullptr, [&](void*) {
            done_ = true;
            wake();
          });
          return work(progress_);
        }) {}
  ~PendingTask() override { progress_.cancel = true; }

  bool done() override { return done_; }
  float progress() override { return progress_.fraction; }
  void cancel() override { progress_.cancel = true; }
  void wait() override { task_.wait(); }
  Result take() override { return task_.get(); }

 private:
  Progress progress_;
  std::atomic<bool> done_{false};
  Task<Result> task_;  ///< Last, so that it starts after the rest is made and ends before it goes.
};

}  // namespace pinhole
