#pragma once

#include <functional>
#include <future>
#include <map>

#include "geometry/clustered_lods.h"
#include "pipeline/views.h"

namespace pinhole {

/// Prepares the surfaces on show, one at a time on another thread. What it keeps outlives a GL context.
class Preparer {
 public:
  /// `wake` is called, on that thread, when `follow` has something to do.
  explicit Preparer(std::function<void()> wake = [] {}) : wake_(std::move(wake)) {}
  ~Preparer() { cancel_ = true; }
  Preparer(const Preparer&) = delete;
  Preparer& operator=(const Preparer&) = delete;

  /// Takes what is done, stops what these views do not show, and starts on the next that they do. It never waits.
  void follow(const ViewList& list);
  /// Waits until all that they show is prepared.
  void finish(const ViewList& list);

  /// Null until it is ready, and for a surface too small to gain.
  std::shared_ptr<const ClusteredLods> find(const std::shared_ptr<const Surface>& surface) const;

 private:
  using Result = std::shared_ptr<const ClusteredLods>;

  void start(const Instance& instance);

  std::function<void()> wake_;
  std::map<std::weak_ptr<const Surface>, Result, std::owner_less<>> ready_;
  std::shared_ptr<const Surface> working_;
  std::atomic<bool> cancel_{false};
  std::atomic<bool> done_{false};
  std::future<Result> job_;  ///< Last, so that it is waited for before what it uses goes.
};

}  // namespace pinhole
