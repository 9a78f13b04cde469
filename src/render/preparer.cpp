#include "render/preparer.h"

namespace pinhole {

namespace {

constexpr std::size_t kFewestTriangles = 400;

}  // namespace

void Preparer::follow(const ViewList& list) {
  if (job_.valid() && done_) {
    const Result result = job_.get();
    if (result || !cancel_) ready_[working_] = result;
    working_.reset();
  }
  std::erase_if(ready_, [](const auto& entry) { return entry.first.expired(); });

  const Instance* next = nullptr;
  bool wanted = false;
  for (const View& view : list.views) {
    for (const Instance& instance : view.frame->instances) {
      wanted = wanted || instance.surface == working_;
      const bool gains = instance.mesh().triangleCount() >= kFewestTriangles;
      if (next == nullptr && gains && !ready_.contains(instance.surface)) next = &instance;
    }
  }
  if (job_.valid() && !wanted) cancel_ = true;
  if (!job_.valid() && next != nullptr) start(*next);
}

void Preparer::start(const Instance& instance) {
  working_ = instance.surface;
  cancel_ = done_ = false;
  job_ = std::async(std::launch::async, [this, model = instance.model, surface = working_] {
    Result result;
    try {
      if (auto lods = prepare(*model, *surface, cancel_)) result = std::make_shared<ClusteredLods>(std::move(*lods));
    } catch (const std::bad_alloc&) {
      result = nullptr;  // It is drawn plainly.
    }
    done_ = true;
    wake_();
    return result;
  });
}

void Preparer::finish(const ViewList& list) {
  for (follow(list); job_.valid(); follow(list)) job_.wait();
}

std::shared_ptr<const ClusteredLods> Preparer::find(const std::shared_ptr<const Surface>& surface) const {
  const auto found = ready_.find(surface);
  return found == ready_.end() ? nullptr : found->second;
}

}  // namespace pinhole
