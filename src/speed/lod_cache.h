#pragma once

#include <functional>
#include <map>

#include "pipeline/views.h"
#include "speed/clustered_lods.h"

// Has the clusters and levels of detail of the surfaces on show built in the background, and keeps them.

namespace pinhole {

/// One call of `buildClusteredLods` that runs somewhere else. Destroying it cancels the call.
class LodJob {
 public:
  virtual ~LodJob() = default;

  virtual bool done() const = 0;
  /// The result, or nothing if the call failed. Before the job is done it waits, where the platform can.
  virtual std::optional<ClusteredLods> take() = 0;
};

using StartLodJob = std::function<std::unique_ptr<LodJob>(std::shared_ptr<const Mesh>, std::shared_ptr<const Surface>)>;

/// Runs each job as a Task. `wake` is called, on the task's thread, when one is done.
StartLodJob lodJobsAsTasks(std::function<void()> wake = [] {});

/// It runs one job at a time. What it keeps outlives a GL context.
class LodCache {
 public:
  explicit LodCache(StartLodJob start = lodJobsAsTasks()) : start_(std::move(start)) {}

  /// Takes a finished job's result, cancels one that these views do not need, and starts the next that they do.
  void update(const ViewList& list);
  /// Waits until every surface in these views is done.
  void finish(const ViewList& list);

  /// Whether these views have a surface that is slow to draw without them, and is not done yet.
  bool awaitsLarge(const ViewList& list) const;

  /// Null until they are built, and for a surface too small to gain.
  const ClusteredLods* find(const std::shared_ptr<const Surface>& surface) const;

 private:
  void takeResult();

  StartLodJob start_;
  std::map<std::weak_ptr<const Surface>, std::optional<ClusteredLods>, std::owner_less<>> results_;
  std::shared_ptr<const Surface> building_;
  std::unique_ptr<LodJob> job_;
};

}  // namespace pinhole
