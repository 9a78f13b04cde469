#pragma once

#include "app/glyph_font.h"
#include "app/load.h"
#include "app/pending.h"
#include "speed/lod_cache.h"
#include "ui/host.h"

// What the application asks of a shell.

namespace pinhole {

/// The defaults suit a run with no window, which remembers nothing.
class Platform {
 public:
  explicit Platform(const Storage& storage) : storage_(storage) {}
  virtual ~Platform() = default;

  const Storage& storage() const { return storage_; }

  /// Has `load` run somewhere else than on the UI thread, and calls `wake` when it is done.
  virtual std::shared_ptr<Pending<Loaded>> startLoad(LoadRequest request) = 0;
  /// How clusters and levels of detail get built beside the UI thread. A job that is done calls `wake`.
  virtual StartLodJob lodJobs() = 0;

  /// Where preferences and autosaves are kept; empty to keep none.
  virtual std::string stateFolder() { return {}; }
  /// Holds a file against other processes until the result is destroyed or this one dies. Null if another holds it.
  virtual std::shared_ptr<void> lock(const std::string& /*file*/) { return std::make_shared<int>(); }

  /// Asks for `App::update` to be called soon. Any thread may call it.
  virtual void wake() {}
  virtual void quit() {}
  virtual void setTitle(const std::string& /*title*/) {}
  virtual void report(const ui::Message& /*message*/) {}

  virtual std::string clipboard() { return {}; }
  virtual void setClipboard(const std::string& /*text*/) {}

  /// Draws these Korean, Chinese or Japanese characters, in a shell that cannot read the system's font files.
  virtual std::vector<GlyphImage> drawGlyphs(std::string_view /*characters*/) { return {}; }

  virtual std::vector<std::string> monitors() { return {}; }
  /// On the named monitor, or else on the one that the window is on.
  virtual void setFullScreen(bool /*on*/, const std::string& /*monitor*/) {}

  /// Shows the system's file picker, which later calls `App::choose`. Returns false if there is none.
  virtual bool pick(ui::Purpose /*purpose*/, const std::string& /*suggestedName*/) { return false; }
  /// Replaces a file with these bytes, or leaves it whole and throws InputError.
  virtual void write(const std::string& file, std::string_view bytes) { storage_.write(file, bytes); }
  /// Whether a saved file has no neighbours for relative paths to reach, so that a scene takes its models along.
  virtual bool savesPacked() { return false; }

  /// The address of the page that this is running in; empty if there is none that others could open.
  virtual std::string siteAddress() { return {}; }
  /// The folder under which the storage has the files that are hosted beside that page; empty if there is none.
  virtual std::string siteFolder() { return {}; }
  /// The browser build as one page, with a place for a lesson. Throws InputError where there is none.
  virtual std::string pageTemplate();

 private:
  const Storage& storage_;
};

/// A platform that has an executor to load on.
class ThreadedPlatform : public Platform {
 public:
  using Platform::Platform;

  std::shared_ptr<Pending<Loaded>> startLoad(LoadRequest request) override {
    const auto work = [&files = storage(), request = std::move(request)](Progress& progress) {
      return load(files, request, progress);
    };
    return std::make_shared<PendingTask<Loaded>>(work, [this] { wake(); });
  }
  StartLodJob lodJobs() override {
    return lodJobsAsTasks([this] { wake(); });
  }
};

}  // namespace pinhole
