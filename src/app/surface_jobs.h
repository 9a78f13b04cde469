#pragma once

#include "app/workspace_state.h"

// Making a large mesh's surface in the background, when its normals or its mapping change.

namespace pinhole {

class SurfaceJobs {
 public:
  explicit SurfaceJobs(WorkspaceState& state) : state_(state) {}

  /// Resolves a scene, and returns why it has no picture, if so.
  using Show = std::function<std::string(const Scene&)>;

  struct Outcome {
    std::string problem;
    bool lacksSurfaces = false;  ///< With no problem, they are being made.
  };

  /// Calls `show`, with a frame's worth of work on surfaces. A scene that has begun to wait is shown before the next,
  /// so that a slider's drag shows some of its values.
  Outcome attempt(const Scene& scene, const Show& show);

  bool waiting() const { return awaited_.has_value(); }
  /// Whether it waits only for further calls of `attempt`.
  bool wantsFrame() const { return waiting() && underWay_.expired(); }
  void forget() { awaited_.reset(); }

 private:
  /// Starts on it, unless another is under way. Returns why it could not be made, if the last try was for the same.
  std::string start(const SurfaceRequest& request);

  WorkspaceState& state_;
  std::optional<Scene> awaited_;
  std::weak_ptr<void> underWay_;
  std::weak_ptr<const Model> failedModel_;
  SurfaceOptions failedOptions_;
  std::string failure_;
};

}  // namespace pinhole
