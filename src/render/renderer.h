#pragma once

#include "render/camera_pass.h"

namespace pinhole {

/// Turns a list of views into pixels. Each view's picture is kept, and drawn again only when what it shows changes.
class Renderer {
 public:
  /// With the interface and the way to the screen, this keeps to 30 frames a second.
  static constexpr double kUsualBudget = 0.02;

  Gpu& gpu() { return gpu_; }

  /// Makes the next `draw` draw everything, as after a model or a shader has changed.
  void invalidate();

  /// While something is `moving` and exact pictures have been missing the budget, it draws hurried ones: without
  /// multisampling, and where the scene allows it with simplified meshes.
  void draw(const ViewList& list, const ViewStyle& look, bool moving = false);

  /// Seconds that exact pictures may take. Timing them costs a wait for the GPU; without a budget none is hurried.
  void setBudget(double seconds) { budget_ = seconds; }
  /// Whether the last `draw` drew any picture anew.
  bool drew() const { return drew_; }
  /// Whether a picture on show is a hurried one, which a `draw` at rest would replace.
  bool reducedQuality() const { return showsHurried_; }

  /// What was read back for the scene's own frame.
  const Measurements& measurements() const { return slots_[measuredSlot_].camera.measurements(); }

  /// The overlay of each view that `draw` was given.
  std::vector<Overlay> overlays(const ViewList& list, const ViewStyle& look) const;

  /// Clears a framebuffer of that size to `surround`, and puts the views on it, each under its overlay's top drawing.
  void present(const ViewList& list, const std::vector<Overlay>& overlays, GLuint framebuffer, glm::ivec2 size,
               const glm::vec4& surround);

  /// Shows the pixels around `pixel` of a camera view, enlarged, in the screen rectangle `to`.
  void magnify(std::size_t index, glm::ivec2 pixel, const Rect& to, GLuint framebuffer, glm::ivec2 size);

 private:
  /// All that a kept picture depends on, apart from its marks.
  struct CacheKey {
    Scene scene;
    glm::ivec2 size;
    ViewStyle look;
    ViewKind kind;
    bool withPicture = false;

    bool operator==(const CacheKey&) const = default;
  };

  struct CachedView {
    std::optional<CacheKey> stamp;
    bool reducedQuality = false;
    std::pair<Pick, Probe> pointing;  ///< These change the marks and the measurements, but often no pixel.
    std::string marks;
  };

  struct Slot {
    CameraPass camera;
    CachedView cameraKept;
    std::optional<gl::Target> outside;  ///< An observer's or a texture pane's picture.
    CachedView outsideKept;
  };

  const CameraPass& renderCameraView(std::size_t index, const std::shared_ptr<const Frame>& frame,
                                     const ViewStyle& look);
  void drawOutside(Slot& slot, const View& view, const CameraPass* camera, const ViewStyle& look);
  bool holds(const CachedView& kept, const CacheKey& stamp) const {
    return kept.stamp == stamp && (hurrying_ || !kept.reducedQuality);
  }

  Gpu gpu_;
  std::vector<Slot> slots_;  ///< One for each view, and a last one for a frame that no camera view shows.
  std::size_t measuredSlot_ = 0;
  std::optional<double> budget_;
  int misses_ = 0;  ///< Of the budget, by the latest exact pictures in a row.
  bool hurrying_ = false;
  bool drew_ = false;
  bool showsHurried_ = false;
};

}  // namespace pinhole
