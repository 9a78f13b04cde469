#include "app/surface_jobs.h"

namespace pinhole {

SurfaceJobs::Outcome SurfaceJobs::attempt(const Scene& scene, const Show& show) {
  Outcome outcome;
  try {
    state_.assets.deferring([&] {
      if (awaited_) show(*awaited_);
      awaited_.reset();
      outcome.problem = show(scene);
    });
  } catch (const AssetStore::Deferred& work) {
    outcome = {.problem = work.large ? start(*work.large) : "", .lacksSurfaces = true};
    if (!outcome.problem.empty()) awaited_.reset();
    if (awaited_) return outcome;  // No frame holds the surfaces made for it so far, so none may be trimmed.
    if (outcome.problem.empty()) awaited_ = scene;
  }
  state_.assets.trim();
  return outcome;
}

std::string SurfaceJobs::start(const SurfaceRequest& request) {
  if (failedModel_.lock() == request.model && failedOptions_ == request.options) return failure_;
  if (!underWay_.expired()) return {};
  const auto wanted = std::make_shared<int>();
  underWay_ = wanted;
  const auto arrived = [this, wanted, request](const Loaded& loaded) { state_.assets.adopt(request, loaded.surface); };
  const auto failed = [this, request](const std::string& message) {
    failedModel_ = request.model;
    failedOptions_ = request.options;
    failure_ = message.substr(0, message.find_last_not_of('.') + 1);
  };
  state_.startLoad({}, {.surface = request}, arrived, failed);  // Without a title it shows no progress bar.
  return {};
}

}  // namespace pinhole
