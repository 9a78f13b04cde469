#pragma once

#include "app/workspace_state.h"

// Making a large mesh's surface in the background, when its normals or its mapping change.

namespace pinhole {

class SurfaceJobs {
 public:
  explicit SurfaceJobs(WorkspaceState& state) : state_(state) {}

  /// Starts on it, unless another is under way. Returns why it could not be made, if the last try was for the same.
  std::string start(const SurfaceRequest& request);

 private:
  WorkspaceState& state_;
  std::weak_ptr<void> underWay_;
  std::weak_ptr<const Model> failedModel_;
  SurfaceOptions failedOptions_;
  std::string failure_;
};

}  // namespace pinhole
