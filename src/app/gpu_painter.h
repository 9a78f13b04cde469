#pragma once

#include "homework/problem.h"
#include "render/renderer.h"

// Draws what exercises need drawn, apart from the views on screen.

namespace pinhole {

/// It touches the GPU only once it is asked to draw, and from then on needs that context current.
class GpuPainter final : public Painter {
 public:
  /// `prepare` is called before that.
  GpuPainter(Assets& assets, std::function<void()> prepare = {}) : assets_(assets), prepare_(std::move(prepare)) {}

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
  std::function<void()> prepare_;
  std::unique_ptr<Graphics> graphics_;
};

}  // namespace pinhole
