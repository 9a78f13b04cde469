#pragma once

#include "app/workspace_state.h"

// Keeping unsaved work across a crash.

namespace pinhole {

/// Each window locks a name of its own, so an autosave whose lock can be taken belongs to a run that has ended without
/// clearing it. It does nothing where the platform keeps no state.
class Autosave {
 public:
  /// Offers the newest that an earlier run left, in the status.
  explicit Autosave(WorkspaceState& state);

  /// Autosaves a moment after each change.
  void update(double now);
  std::optional<double> nextUpdate() const { return dueAt_; }
  /// Autosaves now, if there is unsaved work or `always`.
  void flush(bool always);
  /// The user has dealt with unsaved work, and the run ends.
  void close();

  /// Restores what is on offer, or throws it away.
  void recover(bool restore);

 private:
  struct File {
    std::string stem;
    std::shared_ptr<void> lock;
  };

  void write(const Session& session);
  void remove(File& file);
  Session readOrphan() const;
  void offerOrphan();

  WorkspaceState& state_;
  File own_;
  std::vector<File> orphans_;  ///< Oldest first.
  Session flushed_;
  bool flushedUnsaved_ = false;
  std::optional<double> dueAt_;
};

}  // namespace pinhole
