#pragma once

#include "render/camera_pass.h"
#include "render/observer_pass.h"
#include "render/texture_pane.h"
#include "render/variable_reader.h"
#include "speed/cheaper_list.h"

// Turns a list of views into pixels.

namespace pinhole {

/// Each view's picture is kept, and drawn again only when the values that it was drawn from change.
class Renderer {
 public:
  /// With the interface and the way to the screen, this keeps to 30 frames a second.
  static constexpr double kUsualBudget = 0.02;

  Gpu& gpu() { return gpu_; }

  /// Makes the next `draw` draw everything, as after another edit has taken over from one that does not compile.
  void invalidate();

  /// While something is `moving` and exact pictures have been missing the budget, it draws with reduced quality:
  /// without antialiasing, with fewer translucent layers sorted, and where the scene allows it with simplified meshes.
  /// A `draft` is drawn so in any case.
  void draw(const ViewList& list, const ViewStyle& style, bool moving = false, bool draft = false);
  bool onSoftware() const { return gpu_.selector.rasterizer.software; }

  /// Seconds that exact pictures may take. Timing them costs a wait for the GPU; without a budget all are exact.
  void setBudget(double seconds) { budget_ = seconds; }
  /// Whether the last `draw` drew any picture anew.
  bool drew() const { return drew_; }
  /// Whether a picture on show has reduced quality, so that a `draw` at rest would replace it.
  bool reducedQuality() const { return showsReducedQuality_; }

  /// The loop that the last `draw` had to stop, as `file:line: cause`; empty if there was none.
  std::string stoppedLoop() const;
  /// Why an edited shader is not drawing; empty if all are.
  std::string shaderError() const { return gpu_.programs.error().empty() ? stoppedLoop() : gpu_.programs.error(); }

  /// Has the shaders' variables read also where the scene itself shows none, as for a caption that quotes one.
  void alwaysReadVariables(bool always) { alwaysReadsVariables_ = always; }

  /// What was read back for the scene's own frame.
  const Measurements& measurements() const { return slots_[ownSlot_].measurements; }

  /// The overlay of each view that `draw` was given.
  std::vector<Overlay> overlays(const ViewList& list, const ViewStyle& style) const;

  /// Clears a framebuffer of that size to `surround`, and puts the views on it, each under its overlay's top drawing.
  void present(const ViewList& list, const std::vector<Overlay>& overlays, GLuint framebuffer, glm::ivec2 size,
               const glm::vec4& surround);

  /// Shows the pixels around `pixel`, which a camera view probes, enlarged in the screen rectangle `to`.
  void magnify(std::size_t index, glm::ivec2 pixel, const Rect& to, GLuint framebuffer, glm::ivec2 size);

 private:
  /// The arguments from which a result was last made. They keep their models alive, so they last only while used.
  template <class... Arguments>
  struct LastArguments {
    std::optional<std::tuple<Arguments...>> values;
    bool used = false;

    /// Calls `make` unless these arguments are the last ones.
    template <class Make>
    void ifChanged(const Arguments&... arguments, const Make& make) {
      used = true;
      if (values && *values == std::tie(arguments...)) return;
      values.reset();
      make();
      values.emplace(arguments...);
    }
  };

  /// The marks of a picture, as bytes.
  using MarkBytes = std::string;

  /// What is kept for one view.
  struct Slot {
    CameraPass camera;
    LastArguments<DrawList, MarkBytes, ViewStyle> cameraArguments;
    bool cameraReduced = false;

    PassRenderer observer;
    LastArguments<ObserverList, MarkBytes, ViewStyle, std::size_t> observerArguments;
    bool observerReduced = false;

    std::optional<gl::Target> texturePane;
    LastArguments<TextureLayout, ViewStyle> textureArguments;

    CameraPass probe;  ///< The pixels around the probed one, in the frame's `windowSize`.
    LastArguments<DrawList, glm::ivec2, ViewStyle> probeArguments;
    LastArguments<DrawList, Pick, ShadingMode, bool> pickArguments;
    LastArguments<DrawList, glm::ivec2> pixelVariableArguments;
    LastArguments<DrawList, Pick, ShadingMode> pointVariableArguments;
    bool pixelVariablesReduced = false;
    Measurements measurements;
    std::size_t cameraRevision = 0;  ///< Tells one of the camera's pictures from the next.

    template <class Visit>
    void forAllArguments(const Visit& visit) {
      std::apply([&](auto&... each) { (visit(each), ...); },
                 std::tie(cameraArguments, observerArguments, textureArguments, probeArguments, pickArguments,
                          pixelVariableArguments, pointVariableArguments));
    }
  };

  Shortcuts shortcutsOf(const Frame& frame, ViewKind kind);
  void drawCamera(Slot& slot, const std::shared_ptr<const Frame>& frame, const ViewStyle& style);
  void drawObserver(Slot& slot, Slot& cameraSlot, const View& view, const ViewStyle& style, bool pictureHeld);
  void measure(Slot& slot, const Frame& frame, const ViewStyle& style, bool probes);
  void readVariables(Slot& slot, const Frame& frame, bool moving);
  /// Frees what this frame did not use.
  void sweep();

  Gpu gpu_;
  VariableReader variables_;
  NodeMerger merger_;
  bool alwaysReadsVariables_ = false;
  std::vector<Slot> slots_;  ///< One for each view, and a last one for the scene's own frame where no view shows it.
  std::size_t ownSlot_ = 0;
  std::size_t revisions_ = 0;
  std::optional<double> budget_;
  int misses_ = 0;  ///< Of the budget, by the latest exact pictures in a row.
  bool reducingQuality_ = false;
  bool drew_ = false;
  bool showsReducedQuality_ = false;
};

}  // namespace pinhole
