#pragma once

#include "homework/problem.h"
#include "render/renderer.h"

// Draws what exercises need drawn, apart from the views on screen.

namespace pinhole {

/// It touches the GPU only once it is asked to draw, and from then on needs that context current.
class GpuPainter final : public Painter {
 public:
  /// `prepare` is called before that. With `interactive`, loops that would hold up a window for long count as endless.
  GpuPainter(Assets& assets, bool interactive, std::function<void()> prepare = {})
      : assets_(assets), interactive_(interactive), prepare_(std::move(prepare)) {}

  Image paint(const Scene& scene, glm::ivec2 size) override;
  Measurements measure(const Scene& scene) override;

  /// Forgets all that is on the GPU.
  void drop() { graphics_.reset(); }

 private:
  struct Graphics {
    Renderer renderer;
    std::optional<gl::Target> target;
  };

  ViewList draw(const Scene& scene, glm::ivec2 size, bool readsVariables);

  Assets& assets_;
  bool interactive_;
  std::function<void()> prepare_;
  std::unique_ptr<Graphics> graphics_;
};

}  // namespace pinhole
