#pragma once

#include "overlay/gizmo.h"
#include "ui/host.h"
#include "ui/input.h"
#include "ui/layout.h"
#include "ui/motion.h"
#include "ui/theme.h"

// What the parts of the interface share, and the parts themselves.

namespace pinhole::ui {

enum class Dialog { none, file, unsaved, picture, keys };
enum class Page { step, stage, author };

struct FileDialog {
  struct Entry {
    std::string name;
    bool folder;
  };

  Purpose purpose = Purpose::open;
  std::string folder;
  std::string name;
  std::vector<Entry> entries;
  bool confirmingOverwrite = false;
};

/// A press that began on a view.
struct Drag {
  View view;  ///< As it was then, like `scene`.
  Scene scene;
  Vec2 from{0};
  std::optional<Grip> grip;
  int wipe = -1;
  bool probe = false;
  bool moved = false;
};

/// A field that restates others, while it is being edited.
struct Restating {
  std::string key;
  Value value;
  Scene before;
};

struct Glow {
  std::vector<double> values;
  std::vector<double> changedAt;
};

/// What is neither the document's nor a preference.
struct State {
  Dialog dialog = Dialog::none;
  FileDialog file;
  std::function<void()> afterSaving;  ///< What the question about unsaved work holds back.
  PictureOptions picture;
  Page page = Page::step;
  bool presenting = false;
  bool wholePanel = false;  ///< While presenting.
  bool sheetOpen = true;
  Motion motion;
  std::optional<Drag> drag;
  std::optional<Restating> restating;
  std::optional<Grip> hot;
  std::pair<Pick, Probe> beforeClick;
  std::map<std::string, Glow> glows;
  double busyUntil = 0;   ///< Something fades until then.
  double wheelUntil = 0;  ///< Turns of the wheel are one gesture until then.
  bool walking = false;
  bool showsTraffic = false;
  std::map<std::string, Rect, std::less<>> spots;  ///< Where each control is, by key or label.
};

struct Context {
  Editor& editor;
  Host& host;
  Preferences& preferences;
  Status& status;
  State& state;
  const Theme& theme;
  const Input& input;
  const LayoutRects& layout;
  const ViewList& views;
  const Measurements& measured;
  double now;

  Scene& scene() const { return editor.scene(); }
  const Frame& frame() const { return *views.frame; }
  float px(double units) const { return static_cast<float>(units) * theme.scale(); }

  /// The lesson step on screen, or null.
  const Step* step() const;
  /// Whether its question is still holding that back.
  bool holds(Hold what) const;
};

// actions.cpp: what menus, buttons and keys all do.
void chooseFile(const Context& c, Purpose purpose);
/// Runs the action now, or once the user has dealt with unsaved work.
void unlessUnsaved(const Context& c, std::function<void()> action);
void openFiles(const Context& c, std::vector<std::string> files);
void openLesson(const Context& c, const std::string& name);
void save(const Context& c);
void present(const Context& c, bool on);
void togglePlaying(const Context& c);
void changeScale(const Context& c, int notches);
/// Runs a change to the session and tweens to its result.
void glide(const Context& c, const std::function<void()>& change);
void nextStep(const Context& c);
void previousStep(const Context& c);
void restoreStep(const Context& c);
void fit(const Context& c);
void fitObserver(const Context& c);
/// Closes the dialog, popup, field, sheet or presentation that is uppermost. Returns whether there was one.
bool closeUppermost(const Context& c);
void runShortcut(const Context& c, const Event& event);

// gestures.cpp
void handleViews(const Context& c, const FrameInput& input);

// labels.cpp
/// Draws a view's labels, title and legend.
void drawLabels(ImDrawList& list, const Theme& theme, const View& view, const Overlay& overlay, const ViewStyle& look);

void drawMenuBar(const Context& c);
void drawMenuButton(const Context& c);
void drawStrip(const Context& c);
void drawPanel(const Context& c);
void drawStage(const Context& c);
void drawStageChooser(const Context& c, float width);
void drawShaderPane(const Context& c);
void drawDialogs(const Context& c);
void drawFileDialog(const Context& c);
void listFolder(const Context& c, const std::string& folder);

// lesson_panel.cpp
int captionHeightOf(const Context& c, int width);
void drawCaption(const Context& c);
void drawStepButtons(const Context& c);
void drawStepText(const Context& c);
void drawStepControls(const Context& c);
void drawAuthoring(const Context& c);

}  // namespace pinhole::ui
