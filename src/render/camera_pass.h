#pragma once

#include "overlay/overlay.h"
#include "render/loop_check.h"
#include "render/pass_renderer.h"

// The pipeline itself: what the scene's camera sees, and the numbers that are read back from it.

namespace pinhole {

class CameraPass {
 public:
  struct Options {
    bool reducedQuality = false;  ///< Without antialiasing, and with fewer translucent layers sorted.
    bool simplify = false;        ///< With levels of detail.
    bool interactive = false;     ///< A window waits for it, so loops that are merely too slow are stopped too.
    /// Only the pixels that the magnifier shows around this one are drawn, and its colour is read back.
    std::optional<glm::ivec2> probe;
  };

  void draw(Gpu& gpu, const DrawList& list, const Drawing& marks, const ViewStyle& style, const Options& options);

  /// The finished picture, in its own pixels.
  const gl::Target& picture() const { return recolored_ ? *recolored_ : passes_.picture(); }
  /// The bytes sent, the time taken and the probed colour of the last `draw`.
  const Measurements& measurements() const { return measurements_; }
  /// Why the last `draw` used the built-in shaders in place of edited ones, as `file:line: cause`; else empty.
  const std::string& stoppedLoop() const { return stoppedLoop_; }

 private:
  void drawPicture(Gpu& gpu, const DrawList& list, const Drawing& marks, const ViewStyle& style, const Options& options,
                   int loopBudget);

  LoopCheck loops_;
  std::string stoppedLoop_;
  PassRenderer passes_;
  std::optional<gl::Target> recolored_;  ///< The depths or the overdraw, as colours.
  Measurements measurements_;
};

/// The clip coordinates that the vertex shader of a shading mode gives a point, in the coordinates of an instance's
/// file.
Vec4 gpuClipOf(Gpu& gpu, const DrawList& list, const Instance& instance, ShadingMode mode, const Vec3& point,
               const Vec3& normal);

/// The pixels that the GPU covers for one triangle, whichever way it faces.
std::vector<glm::ivec2> gpuCoverageOf(Gpu& gpu, const DrawList& list, const Instance& instance, std::size_t triangle);

/// The colour that a target is cleared to.
glm::vec4 backdropOf(const Vec3& color, const ViewStyle& style);

}  // namespace pinhole
