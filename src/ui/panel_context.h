#pragma once

#include "overlay/readout.h"
#include "scene/editor.h"
#include "ui/links.h"
#include "ui/motion.h"
#include "ui/purpose.h"
#include "ui/widget_context.h"

// What fields, readouts and the stages' panels know: the editor and the frame, and nothing of files or the application.

namespace pinhole::ui {

/// A field that restates others, while it is being edited.
struct Restating {
  std::string key;
  Value value;
  Scene before;
};

/// When each cell of a matrix last changed.
struct Glow {
  std::vector<double> values;
  std::vector<double> changedAt;
};

/// The popup of a matrix that has been clicked.
struct MatrixEdit {
  static constexpr int kWhole = -1;

  int cell = 0;  ///< Row by row; or kWhole while a whole matrix is pasted.
  Value before;  ///< The key's value before this text.
  bool columnMajor = false;
  bool takesFocus = false;
  Mat4 matrix{1};  ///< That in which the cell is replaced.
  std::string text;
  std::string cause;  ///< Why the text is not taken.
};

struct PanelState : WidgetState {
  Motion motion;
  Links links;
  std::optional<Restating> restating;
  MatrixEdit matrixEdit;
  std::set<std::string> openFactors;  ///< The matrices whose factors show, by their quantities' names.
  std::map<std::string, Glow> glows;
  bool measuring = false;     ///< Rows are drawn out of sight to find their height, with nothing held back.
  double busyUntil = 0;       ///< Something fades until then.
  bool timesDrawing = false;  ///< The user has asked for the time that the camera's picture takes.
  bool showsPins = false;     ///< A lesson is being written.

  // What a panel asks of the application, which sees to it when the panels are drawn.
  std::optional<Purpose> wantsFile;
  std::string imageKey;  ///< The key that a wanted image is for.
  bool wantsFit = false;
};

struct PanelContext : WidgetContext {
  Editor& editor;
  PanelState& state;
  const std::shared_ptr<const Frame>& shownFrame;
  const Measurements& measured;

  const Scene& scene() const { return editor.scene(); }
  const Frame& frame() const { return *shownFrame; }

  // The editor's operations. One that is refused leaves its cause in the state.

  void edit(const Editor::Change& change) const;
  void look(const Editor::Change& change) const;
  void set(const std::string& key, const Value& value) const;
  /// Runs any other. Returns whether it was taken.
  bool attempt(const std::function<void()>& operation, const std::string& key = {}) const;
};

void togglePlaying(const PanelContext& c);

// field_widgets.cpp

/// The row of the field table for that key, in the colour of its mark; nothing if the scene has no such element.
void field(const PanelContext& c, const std::string& key);
void fields(const PanelContext& c, const std::string& prefix, std::initializer_list<const char*> keys);
/// A row's number boxes and its auto button, after its label. `set` makes the edit.
void numbersWidget(const PanelContext& c, const Field& row, const std::string& key, const Value& stored,
                   const std::function<void(const Value&)>& set);
/// Switches, as many to a line as fit.
void toggles(const PanelContext& c, std::initializer_list<const char*> keys);
/// A choice across the whole width, without its label.
void wideChoice(const PanelContext& c, const std::string& key);

// readout_widgets.cpp

enum class Detail { matrices, values, formulas };
void readout(const PanelContext& c, std::string_view name, Detail detail = Detail::formulas);

// markup_widgets.cpp

/// Draws a caption at the cursor, across the window, with its symbols in their colours and linked to their marks and
/// rows. `size` is that of the type at scale 1.
void drawMarkup(const PanelContext& c, const Markup& markup, double size = Theme::kBodySize,
                std::optional<Color> color = {});

// matrix_editor.cpp

/// Makes the cells of a matrix that has been drawn there clickable, and adds what the user has opened below it.
void editMatrix(const PanelContext& c, const Quantity& matrix, const Vec2& corner, const Vec2& size);

// pins.cpp

/// While a step is being written, these begin a line with a pin that puts the control, readout or row forward in it.
void pinControl(const PanelContext& c, const std::string& key);
void pinReadout(const PanelContext& c, const ReadoutInfo& info);
void pinRow(const PanelContext& c, const ReadoutInfo& info, const Readout& shown, const Line& row);
/// Puts a readout forward, or one row of it, which joins the rows that the step names already.
void addReadout(Step& step, const std::string& name);
/// 0 while there are no pins.
float pinWidth(const PanelContext& c);
/// Whether the step as written means by a key what the scene on screen does. If not, it leaves a refusal.
bool stepHas(const PanelContext& c, const std::string& key);

// stage_panels.cpp

void drawStage(const PanelContext& c);

}  // namespace pinhole::ui
