#pragma once

#include "gl/target.h"
#include "render/gpu.h"

// Draws a list's passes into a picture, for the camera and the observer alike.

namespace pinhole {

/// What differs between the camera and the observer: the programs, and what lies over the passes.
class ViewShading {
 public:
  enum class Purpose {
    shade,
    shadeLayer,  ///< With a program that has peel.glsl.
    count,       ///< With count.frag.
  };

  struct InUse {
    gl::Program& program;
    Transforms transforms;
  };

  virtual ~ViewShading() = default;

  /// Puts the draw's program in use, with its uniforms set.
  virtual InUse useProgram(const DrawView& view, const Draw& draw, Purpose purpose) = 0;
  /// Draws over the backdrop, before the passes.
  virtual void drawUnder(const DrawView& view) = 0;
  /// Draws over the finished passes, against their depths.
  virtual void drawOver(const DrawView& view) = 0;
};

/// How many translucent layers of a pixel are sorted, from the nearest on, at rest and with reduced quality.
constexpr int kMostLayers = 16;
constexpr int kMostLayersInMotion = 4;

/// Owns one picture, and the targets that it takes to draw it.
class PassRenderer {
 public:
  void draw(Gpu& gpu, const DrawList& list, const DrawView& view, ViewShading& shading, const glm::vec4& backdrop);

  /// Draws how many fragments of those passes each pixel gets, up to 255, shadows aside.
  const gl::Target& count(Gpu& gpu, const DrawList& list, std::span<const Pass> passes, DrawView view,
                          ViewShading& shading);

  /// What `draw` drew.
  const gl::Target& picture() const { return picture_.value(); }

 private:
  struct Job;

  int layersOf(const Job& job, const DrawView& view);
  void drawPasses(const Job& job, const DrawView& view, const gl::Target& target);
  void drawBackToFront(const Job& job, const DrawView& view, const Pass& pass, const gl::Target& target);
  static void drawShadow(const Job& job, const DrawView& view, const Pass& pass);

  std::optional<gl::Target> picture_;
  std::optional<gl::Target> sample_;
  std::optional<gl::Target> counts_;
  std::array<std::optional<gl::Target>, 2> layerDepths_;
};

}  // namespace pinhole
