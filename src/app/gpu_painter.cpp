#include "app/gpu_painter.h"

#include <limits>

#include "homework/shader_trials.h"

namespace pinhole {

ViewList GpuPainter::draw(const Scene& scene, glm::ivec2 size, bool readsVariables) {
  if (!graphics_) {
    if (prepare_) prepare_();
    graphics_ = std::make_unique<Graphics>();
    // Under a budget, loops that would take minutes are stopped as endless ones are. This one is never missed.
    graphics_->renderer.setBudget(std::numeric_limits<double>::infinity());
  }
  Renderer& renderer = graphics_->renderer;
  Programs& programs = renderer.gpu().programs;
  if (!programs.error().empty()) programs.edit({});  // It may be about another scene.
  programs.edit(scene.shaders);
  if (!programs.error().empty()) throw ShaderFailure(programs.error(), false);
  ViewList views = makeViews(scene, assets_, {0, 0, size.x, size.y}, 0);
  renderer.invalidate();
  renderer.alwaysReadVariables(readsVariables);
  renderer.draw(views, {});
  // In either case the built-in shaders have drawn, and their picture must earn nothing.
  if (!programs.error().empty()) throw ShaderFailure(programs.error(), false);
  if (const std::string loop = renderer.stoppedLoop(); !loop.empty()) throw ShaderFailure(loop, true);
  return views;
}

Image GpuPainter::paint(const Scene& scene, glm::ivec2 size) {
  const ViewList views = draw(scene, size, false);
  const gl::Target& target = gl::ensure(graphics_->target, {.size = size});
  graphics_->renderer.present(views, std::vector<Overlay>(views.views.size()), target.framebuffer(), size,
                              Color(scene.background, 1));
  Image image{size.x, size.y, target.read({0, 0}, size)};
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) image.rgba[alpha] = 255;
  return image;
}

Measurements GpuPainter::measure(const Scene& scene) {
  draw(scene, trialSizeOf(scene), true);
  return graphics_->renderer.measurements();
}

}  // namespace pinhole
