#pragma once

#include "render/camera_pass.h"

namespace pinhole {

/// Turns a list of views into pixels. Each view's picture is kept, and drawn again only when what it shows changes.
class Renderer {
 public:
  Gpu& gpu() { return gpu_; }

  /// Makes the next `draw` draw everything, as after a model or a shader has changed.
  void invalidate();

  void draw(const ViewList& list, const Look& look);

  /// What was read back for the scene's own frame.
  const Measurements& measurements() const { return slots_[measuredSlot_].camera.measurements(); }

  /// The overlay of each view that `draw` was given.
  std::vector<Overlay> overlays(const ViewList& list, const Look& look) const;

  /// Clears a framebuffer of that size to `surround`, and puts the views on it, each under its overlay's top drawing.
  void present(const ViewList& list, const std::vector<Overlay>& overlays, GLuint framebuffer, glm::ivec2 size,
               const glm::vec4& surround);

  /// Shows the pixels around `pixel` of a camera view, enlarged, in the screen rectangle `to`.
  void magnify(std::size_t index, glm::ivec2 pixel, const Rect& to, GLuint framebuffer, glm::ivec2 size);

 private:
  /// All that a kept picture depends on.
  struct Stamp {
    Scene scene;
    glm::ivec2 size;
    Look look;
    ViewKind kind;

    bool operator==(const Stamp&) const = default;
  };

  struct Slot {
    CameraPass camera;
    std::optional<Stamp> cameraStamp;
    std::optional<gl::Target> outside;  ///< An observer's or a texture pane's picture.
    std::optional<Stamp> outsideStamp;
  };

  const CameraPass& photograph(std::size_t index, const std::shared_ptr<const Frame>& frame, const Look& look);

  Gpu gpu_;
  std::vector<Slot> slots_;  ///< One for each view, and a last one for a frame that no camera view shows.
  std::size_t measuredSlot_ = 0;
};

}  // namespace pinhole
