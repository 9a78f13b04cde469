#include "render/renderer.h"

#include "render/observer_pass.h"

namespace pinhole {

namespace {

/// The scene without what only the panel or the gizmos read.
Scene asSeen(Scene scene) {
  scene.view.stage = {};
  scene.view.shader = {};
  scene.camera.form = {};
  scene.compare = {};
  return scene;
}

/// And without what only the observer reads, so that orbiting it does not draw the camera's picture again.
Scene asPhotographed(Scene scene) {
  scene.observer = {};
  setMorph(scene.view, 0);
  scene.pick.handle = {};
  return asSeen(std::move(scene));
}

Rect fromBottom(const Rect& rect, glm::ivec2 size) {
  return {rect.x, size.y - rect.y - rect.height, rect.width, rect.height};
}

}  // namespace

void Renderer::invalidate() {
  for (Slot& slot : slots_) slot.cameraStamp = slot.outsideStamp = std::nullopt;
}

const CameraPass& Renderer::photograph(std::size_t index, const std::shared_ptr<const Frame>& frame, const Look& look) {
  Slot& slot = slots_[index];
  Stamp stamp{asPhotographed(frame->scene), frame->size, look, ViewKind::camera};
  if (slot.cameraStamp != stamp) {
    slot.cameraStamp.reset();
    slot.camera.draw(gpu_, *frame, overlayOf({.frame = frame}, look, {}).tested, look);
    slot.cameraStamp = std::move(stamp);
  }
  return slot.camera;
}

void Renderer::draw(const ViewList& list, const Look& look) {
  gpu_.sweep();
  slots_.resize(list.views.size() + 1);
  const bool lastShowsIt = list.views.back().frame == list.frame;
  measuredSlot_ = list.views.size() - (lastShowsIt ? 1 : 0);
  if (look.timed || list.frame->scene.probe.show || list.frame->withPickedVertex() != nullptr) {
    photograph(measuredSlot_, list.frame, look);
  }
  for (std::size_t i = 0; i < list.views.size(); ++i) {
    const View& view = list.views[i];
    const Frame& frame = *view.frame;
    const bool onPlane = view.kind == ViewKind::observer && !imagePlanesOf(frame, view.viewpoint).empty();
    const CameraPass* camera = nullptr;
    if (view.kind == ViewKind::camera || onPlane)
      camera = &photograph(view.frame == list.frame ? measuredSlot_ : i, view.frame, look);
    if (view.kind == ViewKind::camera) continue;

    Slot& slot = slots_[i];
    Stamp stamp{asSeen(frame.scene), view.size(), look, view.kind};
    if (slot.outsideStamp == stamp) continue;
    slot.outsideStamp.reset();
    const bool observer = view.kind == ViewKind::observer;
    const gl::Target& target = gl::ensure(slot.outside, {view.size(), 24, true, observer && frame.scene.antialias});
    target.begin(backdropOf(paletteOf(view, look).backdrop, look));
    if (observer) {
      drawObserver(gpu_, view, overlayOf(view, look, {}).tested, onPlane ? &camera->picture() : nullptr, look);
    } else {
      drawTexturePane(gpu_, view, look);
    }
    target.resolve();
    slot.outsideStamp = std::move(stamp);
  }
}

std::vector<Overlay> Renderer::overlays(const ViewList& list, const Look& look) const {
  std::vector<Overlay> all;
  for (std::size_t i = 0; i < list.views.size(); ++i)
    all.push_back(overlayOf(list.views[i], look, slots_[i].camera.measurements()));
  return all;
}

void Renderer::present(const ViewList& list, const std::vector<Overlay>& overlays, GLuint framebuffer, glm::ivec2 size,
                       const glm::vec4& surround) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glDisable(GL_SCISSOR_TEST);
  glClearColor(surround.x, surround.y, surround.z, surround.w);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  for (std::size_t i = 0; i < list.views.size(); ++i) {
    const View& view = list.views[i];
    const Rect rect = fromBottom(view.rect, size);
    const Rect visible = fromBottom(view.visible, size);
    glScissor(visible.x, visible.y, visible.width, visible.height);
    glViewport(rect.x, rect.y, rect.width, rect.height);
    if (view.kind == ViewKind::camera) {
      const Rect& viewport = view.frame->viewport;
      slots_[i].camera.picture().blit(framebuffer, rect.corner() + viewport.corner(), viewport.size());
    } else {
      slots_[i].outside->blit(framebuffer, rect.corner(), rect.size());
    }
    gpu_.draw(overlays[i].top, view.size(), false);
  }
  glDisable(GL_SCISSOR_TEST);
}

void Renderer::magnify(std::size_t index, glm::ivec2 pixel, const Rect& to, GLuint framebuffer, glm::ivec2 size) {
  const gl::Target& picture = slots_[index].camera.picture();
  const Rect rect = fromBottom(to, size);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(rect.x, rect.y, rect.width, rect.height);
  gl::apply({});
  gl::bindTexture(picture.color(), GL_NEAREST, GL_NEAREST);
  gl::Program& program = gpu_.programs.use({"quad.vert", "quad.frag"});
  program.set("opacity", 1.0);
  const Vec2 centre = Vec2(pixel) + 0.5;
  const Vec2 pixels(picture.format().size);
  gpu_.fillViewport(program,
                    Vec4((centre - kMagnifiedPixels / 2.0) / pixels, (centre + kMagnifiedPixels / 2.0) / pixels));
}

}  // namespace pinhole
