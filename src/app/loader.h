#pragma once

#include "app/watcher.h"
#include "app/workspace_state.h"

// Reading documents and their files in the background, and again when they change on disk.

namespace pinhole {

/// A request that fails leaves a message in the status and the scene as it was.
class Loader {
 public:
  explicit Loader(WorkspaceState& state) : state_(state), watcher_(state.storage()) {}

  /// The first files of a run: nothing comes before them in the undo history.
  void start(const OpenRequest& request, const Start& start, const std::string& shaderFolder);
  void open(const OpenRequest& request, const Start& start);
  /// Adds models as objects, or makes an image the picked object's texture or a font the lesson's.
  /// With `imageKey`, an image becomes the value of that key.
  void attach(Source::Kind kind, const std::vector<std::string>& files, const std::string& imageKey = {});

  /// Starts reading those that are neither there nor on their way.
  void fetch(const std::set<Source>& sources);
  /// The same for what the last frame lacked, unless the user has cancelled it.
  void fetchMissing();
  /// The user's Cancel. What the scene then lacks is not read until `resume`, or until another document is opened.
  void cancel();
  void resume() { declined_.clear(); }

  /// Looks at the watched files if that is due. Returns whether one has changed.
  bool watch(double now, bool justLoaded);
  std::optional<double> nextWatch() const { return watcher_.empty() ? std::nullopt : std::optional(watchAt_); }

  /// The shader folder's files, and all that was opened for the scene's models, images and font.
  std::set<std::string> inputs() const;

 private:
  void read(const OpenRequest& request, const std::function<void(Opened)>& then, const Jobs::Failed& failed = {});
  void show(Opened opened, const Start& start);
  void readAssets(std::vector<Source> sources, const std::function<void(const Asset&)>& then = {});
  void adopt(const Asset& asset);
  void use(const Asset& asset, const std::string& imageKey);
  void reload(const std::string& file);
  void reloadDocument();

  WorkspaceState& state_;
  Watcher watcher_;
  double watchAt_ = 0;
  std::vector<std::string> shaderFiles_;
  std::map<Source, std::weak_ptr<void>> underWay_;  ///< Each for as long as its job is wanted.
  std::set<Source> declined_;
  bool declining_ = false;
};

/// Whether the session's file is no longer what was read or written here.
bool changedOnDisk(const Storage& storage, const Session& session);

}  // namespace pinhole
