#pragma once

#include "app/gpu_painter.h"
#include "app/thumbnails.h"
#include "app/workspace.h"
#include "homework/tutor.h"
#include "ui/compat.h"
#include "ui/ui.h"

namespace pinhole {

/// The whole application behind a shell. The shell feeds it events, calls `update` whenever it wakes, and `frame` when
/// that asks for one. All calls come from one thread, with the context current for `frame`, `choose` and the
/// destructor.
class App final : private ui::Host, private ui::compat::Clipboard {
 public:
  App(Platform& platform, const ui::Screen& screen);

  Workspace& workspace() { return workspace_; }
  ui::Ui& ui() { return ui_; }
  Tutor& tutor() override { return tutor_; }
  /// As last drawn.
  const ViewList& views() const { return views_; }

  void setScreen(const ui::Screen& screen);
  void handle(const ui::Event& event);
  /// Files that were dropped, or that the system's picker has given for that purpose.
  void choose(ui::Purpose purpose, const std::vector<std::string>& files);
  /// The state as the part of a link after its `#`. Where it does not fit in one: the step alone, or nothing.
  std::string fragment();
  /// Opens such a part, once the user has dealt with unsaved work. With `first` it takes the place of `Loader::start`.
  void openLink(const std::string& fragment, bool first = false);
  /// Quits, once the user has dealt with unsaved work.
  void requestQuit();
  /// The system's Back. Returns false if there was nothing left to close.
  bool back();
  /// Something outside has spoiled the picture on screen.
  void redraw() { framesOwed_ = std::max(framesOwed_, 1); }

  /// Forgets all that is on the GPU. Call it while the old context is current, or first thing under a new one.
  void dropGraphics();

  /// Does what is due apart from drawing. Times are seconds on a steady clock. Returns whether to draw a frame.
  bool update(double now);
  /// When `update` is next due if no event comes first.
  std::optional<double> nextUpdate() const;
  void frame(double now, GLuint framebuffer);

  /// Waits until the meshes last drawn are prepared, which otherwise happens in the background from `update` on.
  void finishPreparing() { lods_.finish(views_); }
  /// For a screenshot, which would be over before that is of use.
  void neverPrepare() { prepares_ = false; }
  /// For a screenshot of an answer: exercises are steps like any other, unless the lesson is a students' copy.
  void showAsWritten() { asWritten_ = true; }
  /// Seconds that the views may take in a frame before a moving picture is hurried.
  void setBudget(double seconds) { budget_ = seconds; }
  /// Whether the views are still those of an earlier scene, since large meshes are getting new normals or coordinates.
  bool awaitsSurfaces() const { return workspace_.surfaces.waiting(); }
  /// Whether what is on screen is simplified or lacks its antialiasing.
  bool reducedQuality() const { return renderer_ && renderer_->reducedQuality(); }

 private:
  /// The copy of an image that a panel shows.
  struct PanelTexture {
    gl::Texture texture;
    bool used = false;  ///< In this frame.
  };

  bool pick(ui::Purpose purpose, const std::string& suggestedName) override;
  void use(ui::Purpose purpose, const std::vector<std::string>& files) override;
  bool changedOnDisk() override;
  void consent(std::optional<bool> pack) override {
    workspace_.saver.consent(!pack ? OutsideFiles::ask : *pack ? OutsideFiles::pack : OutsideFiles::omit);
  }
  void cancelLoading() override { workspace_.loader.cancel(); }
  void resumeLoading() override { workspace_.loader.resume(); }
  void recover(bool restore) override { workspace_.autosave.recover(restore); }
  const Storage& storage() override { return platform_.storage(); }
  void quit() override;
  void fit() override;
  void setFullScreen(bool on) override { platform_.setFullScreen(on, workspace_.preferences.monitor); }
  std::vector<std::string> monitors() override { return platform_.monitors(); }
  std::string commandLine() override;
  ui::Share share() override;
  const std::vector<ui::LessonEntry>& lessons() override;
  const std::vector<ui::LessonEntry>& sheets() override;
  unsigned texture(const std::shared_ptr<const Image>& image) override;
  unsigned thumbnail(std::size_t step, glm::ivec2 size) override;
  std::vector<ui::ShaderFile> shaderFiles(const Frame& frame) override;
  bool suits(ui::Purpose purpose, std::string_view name) override;
  std::string clipboardText() override { return platform_.clipboard(); }
  void setClipboardText(const std::string& text) override { platform_.setClipboard(text); }

  Framing framing() const;
  Framing framingOf(const Session& session);
  void followExercise();
  void serveSaver();
  /// Returns why the scene has no picture, if so.
  std::string tryViews(const Scene& scene);
  void resolveViews();
  /// Whether an exact picture had better wait for a large mesh's clusters, which make it many times cheaper.
  bool drafting() const;
  void updateTitle();

  Platform& platform_;
  ui::Screen screen_;
  Workspace workspace_;
  ui::Ui ui_;
  ImGuiRenderer imguiRenderer_;
  LodCache lods_;
  std::optional<Renderer> renderer_;
  std::optional<Thumbnails> thumbnails_;  ///< While the overview is open.
  GpuPainter painter_{workspace_.assets};
  Tutor tutor_;
  std::map<std::shared_ptr<const Image>, PanelTexture> textures_;
  double budget_ = Renderer::kUsualBudget;
  double restAt_ = 0;  ///< From when a drag that has paused counts as over.
  ViewList views_;
  std::optional<Scene> lastGood_;  ///< It is drawn while the scene has no picture, or waits for surfaces.
  std::tuple<int, std::optional<std::size_t>, bool> shadersPlace_;
  bool saving_ = false;
  std::vector<ui::LessonEntry> lessons_;
  std::vector<ui::LessonEntry> sheets_;
  std::vector<std::string> textureNotices_;
  std::string title_;
  bool prepares_ = true;
  bool asWritten_ = false;
  int opening_ = 0;
  int framesOwed_ = 1;
  double lastFrame_ = 0;
};

}  // namespace pinhole
