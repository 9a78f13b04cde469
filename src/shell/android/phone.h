#pragma once

#include "app/app.h"
#include "shell/android/import_cache.h"

namespace pinhole::android {

/// The application on Android, short of JNI. No two calls may overlap, and only `newContext` and `frame` need a
/// context. Call `update` after any other.
class Phone final : private ThreadedPlatform {
 public:
  /// `folder` is the application's own. Goes on where a paused run has left off.
  Phone(std::unique_ptr<System> system, const std::string& folder);

  App& app() { return app_; }
  System& system() { return *system_; }

  /// The first context, or one that replaces a lost one, is current and loaded.
  void newContext() { app_.dropGraphics(); }
  void resize(const glm::ivec2& size);
  /// `insets` are the left, top, right and bottom pixels under bars, cutouts and the keyboard.
  void setDisplay(double density, const glm::ivec4& insets);

  void handle(const std::vector<ui::Event>& events);
  /// What the picker has given for that purpose, or another app has sent. None if the picker was cancelled.
  void picked(ui::Purpose purpose, std::vector<std::string> uris);

  /// After this the process may be killed without notice.
  void pause();
  void resume();

  /// Does what is due, and asks the system for a frame or a later call. Times are seconds on a steady clock.
  void update(double now);
  void frame(double now, GLuint framebuffer);

 private:
  std::string stateFolder() override { return folder_; }
  void wake() override { system_->wake(); }
  void quit() override;
  std::string clipboard() override { return system_->clipboard(); }
  void setClipboard(const std::string& text) override { system_->setClipboard(text); }
  void setFullScreen(bool on, const std::string& /*monitor*/) override { fullScreen_ = on; }
  bool pick(ui::Purpose purpose, const std::string& suggestedName) override;
  void write(const std::string& file, std::string_view bytes) override;
  bool savesPacked() override { return true; }

  void restore();
  void keep();
  void use(ui::Purpose purpose, const std::vector<std::string>& uris);
  void followTyping();

  std::unique_ptr<System> system_;
  std::string folder_;
  ImportCache imports_;
  ui::Screen screen_{.touch = true};
  std::vector<std::pair<ui::Purpose, std::vector<std::string>>> picks_;  ///< They wait for the first frame.
  std::optional<Session> kept_;                                          ///< Set while paused.
  std::optional<std::pair<bool, bool>> bars_;
  Keyboard keyboard_ = Keyboard::none;
  int taps_ = 0;
  int openings_ = 0;
  bool fullScreen_ = false;
  bool drawn_ = false;
  bool quitting_ = false;
  App app_;  ///< Last, so that its workers end before what they use.
};

}  // namespace pinhole::android
