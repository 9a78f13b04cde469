#pragma once

#include "overlay/gizmo.h"
#include "ui/host.h"
#include "ui/labels.h"
#include "ui/panel_context.h"
#include "ui/shader_pane.h"
#include "ui/writing.h"

// What the parts of the interface share, and the parts themselves.

namespace pinhole::ui {

/// The display as a shell describes it.
struct Screen {
  glm::ivec2 size{1280, 720};  ///< Of the framebuffer.
  double density = 1;          ///< 1 at 96 dpi on a desktop, or at 160 dpi on a phone.
  glm::ivec4 insets{0};        ///< Left, top, right and bottom pixels that the system covers.
  bool touch = false;
  bool guest = false;  ///< A browser owns the window, and keeps its own keys.
  bool bare = false;   ///< A figure within a page: the views, and a step's caption and controls.

  bool operator==(const Screen&) const = default;
};

enum class Dialog { none, file, unsaved, changedOnDisk, outside, share, picture, handout, overview, keys, homework };
enum class Page { step, stage, author };

struct FileDialog {
  struct Entry {
    std::string name;
    bool folder;
  };

  Purpose purpose = Purpose::open;
  std::string imageKey;  ///< The key that takes a chosen image, if that is not the picked object's texture.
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

struct Overview {
  std::size_t chosen = 0;
  int columns = 1;
  bool scrollsToChosen = true;
};

/// What the panel of an exercise remembers between frames.
struct ExercisePanel {
  std::optional<std::string> typedId;  ///< While the student's id is being changed.
  bool oneBox = false;                 ///< The answer is typed as one text, not cell by cell.
  int scrollFrames = 0;                ///< For so many frames the feedback is kept in view.
};

/// What is neither the document's nor a preference.
struct State : PanelState {
  Dialog dialog = Dialog::none;
  FileDialog file;
  std::function<void()> afterSaving;  ///< What the question about unsaved work holds back.
  ExportOptions exporting;
  Overview overview;
  Writing writing;
  ExercisePanel exercise;
  Layout layoutBeforeModel = Layout::split;
  bool fitsOnceArranged = false;
  ShaderPaneState shaderPane;
  Share share;
  Image qrCode;
  bool linkCopied = false;
  bool asksForSite = false;

  Page page = Page::step;
  bool wholePanel = false;  ///< While presenting.
  bool sheetOpen = true;

  std::optional<Drag> drag;
  std::optional<Grip> hot;
  std::pair<Pick, Probe> beforeClick;
  double wheelUntil = 0;  ///< Turns of the wheel are one gesture until then.
  bool walking = false;
};

/// For menus, dialogs, gestures and the frame around the panels.
struct Context : PanelContext {
  Host& host;
  Preferences& preferences;
  Status& status;
  State& state;
  const Screen& screen;
  const ViewList& views;

  /// The lesson step on screen, as written; or null.
  const Step* step() const;
};

// actions.cpp: what menus, buttons and keys all do.
void chooseFile(const Context& c, Purpose purpose, const std::string& imageKey = {});
/// Runs the action now, or once the user has dealt with unsaved work.
void unlessUnsaved(const Context& c, std::function<void()> action);
void openFiles(const Context& c, std::vector<std::string> files);
void openLesson(const Context& c, const std::string& name);
void save(const Context& c);
void present(const Context& c, bool on);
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

// share.cpp
void showShare(const Context& c, bool copy);
float shareDialogWidth(const Context& c);
void drawShare(const Context& c);

// gestures.cpp
void handleViews(const Context& c, const FrameInput& input);

void drawMenuBar(const Context& c);
void drawMenuButton(const Context& c);
void drawStrip(const Context& c);
/// The strip's spaces alone, as a control that a step puts forward.
void drawSpaceSlider(const Context& c);
void drawPanel(const Context& c);
/// What is being read, with its progress and a button to cancel.
void drawLoading(const Context& c);
/// What the panel has for a step, apart from its caption and its buttons.
void drawStepPage(const Context& c);
void drawStageChooser(const Context& c, float width);
void drawShaderPane(const Context& c);
void drawDialogs(const Context& c);
void drawFileDialog(const Context& c);
void listFolder(const Context& c, const std::string& folder);

// lesson_panel.cpp
/// A step's words as they stand on screen. The answer is empty until it is shown.
struct StepText {
  std::string title;
  std::string caption;
  std::string answer;
};
StepText stepTextOf(const Context& c);
void drawCaption(const Context& c);
void drawStepButtons(const Context& c);
void drawStepText(const Context& c);
void drawStepControls(const Context& c);

// exercise_panel.cpp
/// `drawControls` draws what the step puts forward, among the exercise's own parts.
void drawExercise(const Context& c, void (*drawControls)(const Context&));
/// Has the answer judged, and brings the verdict into view.
void checkExercise(const Context& c);
/// The verdict and the hints on screen, for a screen reader.
std::string exerciseTextOf(const Context& c);

// answer_box.cpp
/// Returns whether the student has asked for the answer to be checked.
bool drawAnswerBox(const Context& c);
/// From cells to one box, or back.
void toggleAnswerBox(const Context& c);

// homework_dialog.cpp
void drawStudentId(const Context& c);
void drawHomework(const Context& c);

// exercise_editor.cpp
void drawExerciseEditor(const Context& c, Step& step);

// step_layout.cpp
/// Puts the caption and the controls of the step on screen wherever they fit and leave the figure largest.
LayoutRects arrangeStep(const Context& c, const Rect& screen, LayoutRequest request);

// lesson_editor.cpp
void showEditor(const Context& c, bool on);
/// Gives the editor a column of its own, except on a phone, where it is a page of the panel.
void placeEditor(const Context& c, bool compact);
void drawEditor(const Context& c);
void drawAuthoring(const Context& c);
/// A button that opens a search box below it. Returns what the user has picked from what it finds.
std::optional<Offer> searchButton(const Context& c, const char* label, Writing::Search search);

// step_list.cpp
void drawStepList(const Context& c);

// overview.cpp
void showOverview(const Context& c);
/// O, and what a clicker's button for a blank screen sends.
bool isOverviewKey(Key key);
void runOverviewKey(const Context& c, Key key);
void drawOverview(const Context& c);

// model_layout.cpp
/// Whether the menu, the strip and the panel have given way to the model.
bool isAllPicture(const Context& c);
void toggleModelLayout(const Context& c);
void drawOverModel(const Context& c);
/// Where the buttons that float at the top of the model end; 0 without them.
double bottomOfTools(const Context& c);

}  // namespace pinhole::ui
