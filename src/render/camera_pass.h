#pragma once

#include "gl/target.h"
#include "overlay/overlay.h"
#include "render/gpu.h"

namespace pinhole {

/// The pipeline itself: draws what the scene's camera sees.
class CameraPass {
 public:
  void draw(Gpu& gpu, const Frame& frame, const Drawing& marks, const ViewStyle& look, bool reducedQuality = false);

  /// Takes the measurements for another pick or probe in the same picture. Returns false where it has to be drawn again
  /// for that, since it is simplified or marks lie over it.
  bool measureAgain(Gpu& gpu, const Frame& frame);

  /// The finished picture, in its own pixels.
  const gl::Target& picture() const { return recoloured_ ? *recolouring_ : *target_; }
  const Measurements& measurements() const { return measurements_; }

 private:
  void readProbe(const Frame& frame);
  void recolour(Gpu& gpu, const Pass& pass);
  void measurePick(Gpu& gpu, const Frame& frame);
  void measureCoverage(Gpu& gpu, const Frame& frame);

  std::optional<gl::Target> target_;
  std::optional<gl::Target> scratch_;
  std::optional<gl::Target> recolouring_;
  bool recoloured_ = false;
  bool probePixelInvalid_ = false;  ///< Not every pixel is as the pipeline left it.
  Measurements measurements_;
};

/// The clip coordinates that the vertex shader now drawing gives a point of the instance.
Vec4 gpuClipOf(Gpu& gpu, const Frame& frame, const Instance& instance, const Vec3& point, const Vec3& normal);

/// The colour that a target is cleared to.
glm::vec4 backdropOf(const Vec3& color, const ViewStyle& look);

}  // namespace pinhole
