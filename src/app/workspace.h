#pragma once

#include "app/disk.h"
#include "app/figure.h"
#include "app/jobs.h"
#include "app/persistence.h"

namespace pinhole {

/// The open document and its files: reading them in the background, following them on disk, writing and autosaving.
/// A request that fails leaves a message in the status and the scene as it was.
class Workspace {
 public:
  explicit Workspace(Platform& platform);

  Editor editor;
  AssetStore assets;
  ui::Preferences preferences;
  ui::Status status;
  int openings = 0;  ///< How many times another document has taken the place of the open one.
  /// Where the views of a session that has just been opened will go.
  std::function<Framing(const Session&)> framingOf;

  /// The first files of a run: nothing comes before them in the undo history.
  void start(const std::vector<std::string>& files, const Start& start, const std::string& shaderFolder);
  void open(const std::vector<std::string>& files);
  /// Adds models as objects, or makes an image the picked object's texture or a font the lesson's.
  void attach(Source::Kind kind, const std::vector<std::string>& files);
  void cancelLoading();
  void recover(bool restore);

  /// For `Purpose::save` and after. Pictures need a current context.
  void write(ui::Purpose purpose, const std::string& file, const Scene& shown, const ui::PictureOptions& picture);

  /// Applies what workers have finished, looks at files and autosaves. Returns whether the picture may have changed.
  bool update(double now);
  /// When `update` next has something to do.
  std::optional<double> nextUpdate() const;
  /// Starts reading what the last frame lacked.
  void fetchWanted();
  /// Waits until nothing is being read.
  void settle() { arrived_ = jobs_.collect(true) || arrived_; }

  /// Autosaves now, if there is unsaved work or `always`.
  void flush(bool always = false);
  /// The user has dealt with unsaved work, and the run ends.
  void close();

  void say(std::string text, bool error);

  /// For a shell's own reading, which then shows and is cancelled like any other.
  Jobs& jobs() { return jobs_; }

 private:
  void read(const std::vector<std::string>& files, const std::function<void(Opened)>& opened,
            const std::function<void()>& failed = {});
  void replace(Session session);
  void show(Opened opened, const Start& start);
  void reload(const std::string& file);
  void fetch(std::vector<Source> sources, const std::function<void(const Asset&)>& then = {});
  void take(const Asset& asset);
  void remember(const std::string& file);
  void guarded(const std::function<void()>& action);

  Platform& platform_;
  Autosave autosave_;
  Watcher watcher_;
  ui::Preferences remembered_;
  std::vector<std::string> shaderFiles_;
  Session autosaved_;
  std::optional<double> autosaveAt_;

  double pollAt_ = 0;
  double now_ = 0;
  bool arrived_ = false;
  bool closed_ = false;
  Jobs jobs_;  ///< Last, so that workers end before what they use.
};

}  // namespace pinhole
