#include "speed/lod_cache.h"

#include <algorithm>

#include "platform/executor.h"

namespace pinhole {

namespace {

constexpr std::size_t kFewestTriangles = 400;
constexpr std::size_t kLargeTriangles = 300'000;

class TaskLodJob : public LodJob {
 public:
  TaskLodJob(std::shared_ptr<const Mesh> mesh, std::shared_ptr<const Surface> surface, std::function<void()> wake)
      : task_([this, mesh = std::move(mesh), surface = std::move(surface), wake = std::move(wake)] {
          std::optional<ClusteredLods> lods;
          try {
            lods = buildClusteredLods(*mesh, *surface, cancel_);
          } catch (const std::bad_alloc&) {
            lods.reset();  // The surface is drawn without them.
          }
          done_ = true;
          wake();
          return lods;
        }) {}
  ~TaskLodJob() override { cancel_ = true; }

  bool done() const override { return done_; }
  std::optional<ClusteredLods> take() override { return task_.get(); }

 private:
  std::atomic<bool> cancel_{false};
  std::atomic<bool> done_{false};
  Task<std::optional<ClusteredLods>> task_;  ///< Last, so that it ends before the flags go.
};

}  // namespace

StartLodJob lodJobsAsTasks(std::function<void()> wake) {
  return [wake = std::move(wake)](std::shared_ptr<const Mesh> mesh, std::shared_ptr<const Surface> surface) {
    return std::make_unique<TaskLodJob>(std::move(mesh), std::move(surface), wake);
  };
}

void LodCache::takeResult() {
  results_[building_] = job_->take();
  job_.reset();
  building_.reset();
}

void LodCache::update(const ViewList& list) {
  if (job_ && job_->done()) takeResult();
  std::erase_if(results_, [](const auto& entry) { return entry.first.expired(); });

  const Instance* next = nullptr;
  for (const View& view : list.views) {
    for (const Instance& instance : view.frame->instances) {
      if (instance.surface == building_) return;
      const bool gains = instance.mesh().triangleCount() >= kFewestTriangles;
      if (next == nullptr && gains && !results_.contains(instance.surface)) next = &instance;
    }
  }
  job_.reset();
  building_ = next != nullptr ? next->surface : nullptr;
  if (next != nullptr) job_ = start_({next->model, &next->mesh()}, building_);
}

void LodCache::finish(const ViewList& list) {
  for (update(list); job_; update(list)) takeResult();
}

bool LodCache::awaitsLarge(const ViewList& list) const {
  return std::ranges::any_of(list.views, [&](const View& view) {
    return std::ranges::any_of(view.frame->instances, [&](const Instance& instance) {
      return instance.mesh().triangleCount() >= kLargeTriangles && !results_.contains(instance.surface);
    });
  });
}

const ClusteredLods* LodCache::find(const std::shared_ptr<const Surface>& surface) const {
  const auto found = results_.find(surface);
  return found != results_.end() && found->second ? &*found->second : nullptr;
}

}  // namespace pinhole
