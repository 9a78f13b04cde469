#include "app/thumbnails.h"

#include <chrono>

namespace pinhole {

unsigned Thumbnails::textureOf(std::size_t step, glm::ivec2 size) {
  size = glm::max(size, 16);
  if (std::exchange(size_, size) != size) {
    drawn_.clear();
    figure_.reset();
  }
  const auto found = drawn_.find(step);
  if (found == drawn_.end()) wanted_.insert(step);
  return found != drawn_.end() && found->second ? found->second->color().name() : 0;
}

void Thumbnails::drawSome(const Document& document, AssetStore& assets, bool light) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  while (pending() && std::chrono::steady_clock::now() < end) drawNext(document, assets, light);
}

void Thumbnails::drawNext(const Document& document, AssetStore& assets, bool light) {
  const std::size_t step = wanted_.extract(wanted_.begin()).value();
  std::optional<gl::Target>& target = drawn_[step];
  if (step >= document.steps.size()) return;
  const FigureOptions options{.size = size_, .scale = std::max(size_.x / 800.0, 0.45), .light = light};
  if (!figure_) figure_.emplace(assets, options);
  try {
    const Scene scene = sceneOfStep(document, step, false, pinFor(assets, options.framing()));
    const gl::Target& drawn = figure_->drawWithoutWords(scene, holdOf(document.steps[step]));
    drawn.blit(gl::ensure(target, {.size = size_}).framebuffer(), {0, 0}, size_);
    gl::bindTexture(target->color(), GL_NEAREST, GL_NEAREST);
  } catch (const std::runtime_error&) {  // The step itself will say what is wrong with it.
    target.reset();
  }
}

}  // namespace pinhole
