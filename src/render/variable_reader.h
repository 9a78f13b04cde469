#pragma once

#include "gl/target.h"
#include "pipeline/trace.h"
#include "render/loop_check.h"

// Runs the instrumented copies of the camera's shaders for one pixel or one vertex, and reads their variables back.

namespace pinhole {

/// A vertex as the vertex shader is fed it, and the draw that it belongs to.
struct VertexInputs {
  Draw draw;
  int index = 0;  ///< Its `gl_VertexID`.
  Vec3 position{0};
  Vec3 normal{0};
  Vec2 uv{0};
  Vec3 color{1};
  Vec3 polygonCentre{0};
  Vec4 tangent{1, 0, 0, 1};
};

/// One of the mesh's positions, as a corner of the picked triangle or else of the first that has it.
VertexInputs vertexInputsOf(const Frame& frame, const Instance& instance, std::uint32_t vertex);
/// Any point, in the coordinates of the instance's file.
VertexInputs vertexInputsOf(const Frame& frame, const Instance& instance, const Vec3& point, const Vec3& normal);

class VariableReader {
 public:
  using Trace = std::shared_ptr<const glsl::ShaderTrace>;

  /// Values in loops and functions are left out beyond so many slots of four words, each of which costs a pixel one
  /// draw call. The first keeps up with a dragged probe.
  static constexpr int kSlotsInMotion = 200;
  static constexpr int kSlotsAtRest = 2000;
  static constexpr int kSlotsInReport = 8000;

  /// For the fragment that shows on the probe's pixel, or else the one that would but is discarded. Null if there is
  /// none, or if the vertex shader does not end.
  Trace atPixel(Gpu& gpu, const DrawList& list, const PixelTrace& probe, int mostSlots);
  Trace atVertex(Gpu& gpu, const DrawList& list, const VertexInputs& vertex, int mostSlots);

 private:
  const gl::Target& stripFor(int slots);

  LoopCheck loops_;
  std::optional<gl::Target> picture_;
  std::optional<gl::Target> strip_;
};

}  // namespace pinhole
