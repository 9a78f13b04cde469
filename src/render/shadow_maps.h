#pragma once

#include <list>

#include "gl/target.h"
#include "pipeline/draw_list.h"

// The pass that draws a light's depths, and the maps that it has drawn.

namespace pinhole {

class Gpu;

class ShadowMaps {
 public:
  /// Draws the list's shadow map, unless it has none or that one is kept. It may leave another target bound.
  /// The built-in vertex shader places the casters; or the list's edited ones, given the budget that their loops need.
  void prepare(Gpu& gpu, const DrawList& list, std::optional<int> loopBudget = {});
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

  std::list<Kept> kept_;  ///< Each variant of a comparison may have its own.
  const gl::Texture* current_ = nullptr;
};

/// Draws the current map's depths on a quad, from black at near to white at far. The corners are in clip space.
void showShadowMap(Gpu& gpu, const DrawList& list, const std::array<glm::vec4, 4>& corners);

}  // namespace pinhole
