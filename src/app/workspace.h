#pragma once

#include "app/autosave.h"
#include "app/saver.h"
#include "app/surface_jobs.h"

// The open document and its files.

namespace pinhole {

class Workspace : public WorkspaceState {
 public:
  explicit Workspace(Platform& shell);

  /// Applies what workers have finished, looks at files and autosaves. Returns whether the picture may have changed.
  bool update(double now);
  /// When `update` next has something to do.
  std::optional<double> nextUpdate() const;
  /// Waits until nothing is being read.
  void settle() { arrived_ = jobs.collect(true) || arrived_; }
  /// The user has dealt with unsaved work, and the run ends.
  void close();

  Loader loader{*this};
  SurfaceJobs surfaces{*this};
  Saver saver{*this, loader, surfaces};
  Autosave autosave{*this};

 private:
  ui::Preferences remembered_;
  double now_ = 0;
  bool arrived_ = false;
};

}  // namespace pinhole
