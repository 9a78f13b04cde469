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
};

/// One of the mesh's positions, as a corner of the picked triangle or else of the first that has it.
VertexInputs vertexInputsOf(const Frame& frame, const Instance& instance, std::uint32_t vertex);
/// Any point, in the coordinates of the instance's file.
VertexInputs vertexInputsOf(const Frame& frame, const Instance& instance, const Vec3& point, const Vec3& normal);

class VariableReader {
 public:
  using Trace = std::shared_ptr<const glsl::ShaderTrace>;

  /// Each slot of four words costs a pixel one draw call. This many keep up with a dragged probe.
  static constexpr int kSlotsInWindow = 400;

  /// Values in loops and functions are left out beyond that many slots.
  explicit VariableReader(int mostSlots = kSlotsInWindow) : mostSlots_(mostSlots) {}

  /// For the fragment that shows on the probe's pixel, or else the one that would but is discarded. Null if there is
  /// none, or if the vertex shader does not end.
  Trace atPixel(Gpu& gpu, const DrawList& list, const PixelTrace& probe);
  Trace atVertex(Gpu& gpu, const DrawList& list, const VertexInputs& vertex);

 private:
  const gl::Target& stripFor(int slots);

  int mostSlots_;
  LoopCheck loops_;
  std::optional<gl::Target> picture_;
  std::optional<gl::Target> strip_;
};

}  // namespace pinhole
