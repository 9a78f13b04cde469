#pragma once

#include <list>

#include "gl/target.h"
#include "pipeline/draw_list.h"

// The pass that draws a light's depths, and the maps that it has drawn.

namespace pinhole {

class Gpu;
class LoopCheck;
struct DrawView;
struct LoopVerdict;

class ShadowMaps {
 public:
  /// Draws the list's shadow map, unless it has none or that one is kept. It may leave another target bound.
  /// The built-in vertex shader places the casters.
  void prepare(Gpu& gpu, const DrawList& list) { makeCurrent(gpu, list, std::nullopt); }
  /// The same with the list's edited vertex shaders, if their loops end. Returns the verdict on those.
  LoopVerdict prepareForCamera(Gpu& gpu, const DrawList& list, const DrawView& view, LoopCheck& loops,
                               bool interactive);
  /// The map of the list that was prepared last, or null.
  const gl::Texture* current() const { return current_; }
  /// Frees the maps that nothing has prepared since the last call.
  void sweep();

 private:
  struct Kept {
    std::optional<gl::Target> target;
    std::optional<DrawList> list;  ///< What it was drawn from.
    bool edited = false;
    bool used = false;
  };

  /// With a budget for their loops, the edited vertex shaders cast it.
  void makeCurrent(Gpu& gpu, const DrawList& list, std::optional<int> loopBudget);

  std::list<Kept> kept_;  ///< Each variant of a comparison may have its own.
  const gl::Texture* current_ = nullptr;
};

/// Draws the current map's depths on a quad, from black at near to white at far. The corners are in clip space.
void showShadowMap(Gpu& gpu, const DrawList& list, const std::array<glm::vec4, 4>& corners);

}  // namespace pinhole
