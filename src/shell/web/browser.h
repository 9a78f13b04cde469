#pragma once

// The application in a page. web/types.d.ts gives the page's view of these calls, and web/page.js the page's side.

#include "app/app.h"
#include "shell/web/page_storage.h"
#include "shell/web/worker_jobs.h"

namespace pinhole::web {

/// Call `update` after any other call. Times are seconds on a steady clock.
class Browser final : private Platform {
 public:
  Browser(const emscripten::val& page, const ui::Screen& screen);

  App& app() { return app_; }

  /// Opens the link. One that is empty or names only a step is of `file`, a published page's lesson, if there is one.
  void start(const std::string& fragment, const std::string& file);
  /// Whether a link says what to open, or is at fault, and so needs no document besides.
  bool opensAlone(const std::string& fragment);
  /// The session as text, for a reload. It autosaves too.
  std::string snapshot();
  /// In place of `start`. Returns false if the text cannot be read.
  bool resume(const std::string& snapshot, bool unsaved);

  /// The first context, or one that replaces a lost one, is current.
  void newContext();
  /// Returns the seconds until it is next due: 0 for a frame, and infinity if only an event can change anything.
  double update(double now);
  /// Returns why no frame could be drawn, if none could.
  std::string frame(double now);

 private:
  Browser(const emscripten::val& page, const ui::Screen& screen, std::unique_ptr<PageStorage> storage);

  std::shared_ptr<Pending<Loaded>> startLoad(LoadRequest request) override { return loadInWorker(page_, request); }
  StartLodJob lodJobs() override { return lodJobsInWorkers(page_); }
  std::vector<GlyphImage> drawGlyphs(std::string_view characters) override;
  std::string stateFolder() override { return "/state"; }
  std::shared_ptr<void> lock(const std::string& file) override;
  void wake() override { page_.call<void>("wake"); }
  void setTitle(const std::string& title) override { page_.call<void>("setTitle", title); }
  std::string clipboard() override { return page_["keyboard"]["clipboard"].as<std::string>(); }
  void setClipboard(const std::string& text) override { page_.call<void>("copy", text); }
  void setFullScreen(bool on, const std::string& /*monitor*/) override { page_.call<void>("setFullScreen", on); }
  bool pick(ui::Purpose purpose, const std::string& suggestedName) override;
  void write(const std::string& file, std::string_view bytes) override;
  bool savesPacked() override { return true; }
  std::string siteAddress() override { return page_.call<std::string>("siteAddress"); }
  std::string siteFolder() override { return std::string(kSiteFolder); }
  std::string pageTemplate() override { return page_["template"].as<std::string>(); }

  void fetchFontIfNeeded();

  emscripten::val page_;
  std::unique_ptr<PageStorage> pageStorage_;
  bool fontAsked_ = false;
  App app_;
};

}  // namespace pinhole::web
