#pragma once

#include "app/asset_store.h"
#include "app/jobs.h"
#include "app/platform.h"

// What the parts of the workspace share.

namespace pinhole {

struct WorkspaceState {
  explicit WorkspaceState(Platform& shell) : platform(shell) {}

  const Storage& storage() const { return platform.storage(); }

  /// Leaves a message in the status.
  void say(std::string text, bool error);
  /// Runs an action, and says what it throws.
  void guarded(const std::function<void()>& action);
  /// Drops the messages about a file, which has just been read or written anew.
  void forgetMessagesAbout(const std::string& file);
  /// Puts a file first among the recent ones.
  void remember(const std::string& file);
  /// Puts another session in place of the open one, as one undo step.
  void replace(Session session);
  /// Shows the request as a job. Without `failed`, a failure is said.
  void startLoad(std::string title, LoadRequest request, std::function<void(Loaded)> then, Jobs::Failed failed = {});

  Platform& platform;
  Editor editor;
  AssetStore assets;
  ui::Preferences preferences;
  ui::Status status;
  int openings = 0;  ///< How many times another document has taken the place of the open one.
  /// Where the views of a session that has just been opened will go.
  std::function<Framing(const Session&)> framingOf;
  Jobs jobs;
};

}  // namespace pinhole
