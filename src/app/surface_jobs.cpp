#include "app/surface_jobs.h"

namespace pinhole {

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
