#pragma once

#include "ui/context.h"

namespace pinhole::ui {

/// Where the probed pixel is shown enlarged.
struct Magnifier {
  std::size_t view;
  Rect rect;
};

/// The whole interface. It edits the session and never calls GL. A frame is `begin`, then the application resolves and
/// draws `shown()`, then `finish`.
class Ui {
 public:
  Ui(Editor& editor, Host& host, Preferences& preferences, Status& status);

  Theme& theme() { return theme_; }
  double scale() const { return theme_.scale(); }
  State& state() { return state_; }
  const State& state() const { return state_; }
  const LayoutRects& layout() const { return layout_; }

  void push(const Event& event) { input_.push(event); }
  /// Without further fonts.
  ThemeSettings themeFor(const Screen& screen) const;

  /// Takes input, lays the screen out and applies gestures to the views of the frame before.
  void begin(const Screen& screen, double now, const ViewList& views);
  /// Another document has been opened.
  void startOver();
  const Scene& shown() { return state_.motion.advance(editor_.session(), now_); }
  /// Adds the grips to the overlays, and draws labels and panels.
  void finish(const ViewList& views, std::vector<Overlay>& overlays, const Measurements& measured,
              const ViewStyle& look);

  std::optional<Magnifier> magnifier() const { return magnifier_; }

  /// Something is being dragged, or moves by itself.
  bool moving() const;
  bool wantsFrame() const;
  /// Events are waiting for a frame.
  bool pending() const { return input_.pending(); }
  bool typing() const;
  /// Whether the step or the user asks for the time that drawing takes, which costs a wait for the GPU.
  bool timesDrawing() const;

  /// Runs an action such as `unlessUnsaved` from outside a frame.
  Context context(const ViewList& views);

 private:
  void arrange(const ViewList& views);
  /// Makes the edits one undo step, once nothing is dragged or typed any more.
  void endGesture();
  void drawOverViews(const Context& c, std::vector<Overlay>& overlays, const ViewStyle& look);

  Editor& editor_;
  Host& host_;
  Preferences& preferences_;
  Status& status_;
  Theme theme_;
  Input input_;
  State state_;
  Screen screen_;
  LayoutRects layout_;
  Measurements measured_;
  std::optional<Magnifier> magnifier_;
  bool viewsHovered_ = false;
  double now_ = 0;
};

/// The characters beyond ASCII in a document's own words, each once.
std::string unusualCharactersOf(const Document& document, const Scene& scene, std::string_view more = {});

}  // namespace pinhole::ui
