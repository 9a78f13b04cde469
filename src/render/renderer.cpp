#include "render/renderer.h"

#include <chrono>

#include "render/observer_pass.h"

namespace pinhole {

namespace {

constexpr int kMissesToHurry = 2;  // One may have been spent on compiling a shader or sending a mesh.

/// The scene without what only the panel, the gizmos or the marks read.
Scene asSeen(Scene scene) {
  scene.view.stage = {};
  scene.view.shader = {};
  scene.camera.form = {};
  scene.compare = {};
  scene.pick = {.object = scene.pick.object};
  scene.probe.at = {};
  return scene;
}

/// And without what only the observer reads, so that orbiting it does not draw the camera's picture again.
Scene asPhotographed(Scene scene) {
  scene.observer = {};
  setMorph(scene.view, 0);
  if (!scene.slerp.show) scene.pick.object = 0;
  return asSeen(std::move(scene));
}

std::string bytesOf(const Drawing& marks) {
  const auto bytes = [](const auto& all) {
    return std::string(reinterpret_cast<const char*>(all.data()), std::span(all).size_bytes());
  };
  return bytes(marks.fills) + bytes(marks.strokes);
}

Rect fromBottom(const Rect& rect, glm::ivec2 size) {
  return {rect.x, size.y - rect.y - rect.height, rect.width, rect.height};
}

}  // namespace

void Renderer::invalidate() {
  for (Slot& slot : slots_) slot.cameraKept = slot.outsideKept = {};
}

const CameraPass& Renderer::renderCameraView(std::size_t index, const std::shared_ptr<const Frame>& frame,
                                             const ViewStyle& look) {
  Slot& slot = slots_[index];
  CachedView& kept = slot.cameraKept;
  CacheKey stamp{asPhotographed(frame->scene), frame->size, look, ViewKind::camera};
  const std::pair pointing(frame->scene.pick, frame->scene.probe);
  if (const bool held = holds(kept, stamp); !held || kept.pointing != pointing) {
    const Drawing marks = overlayOf({.frame = frame}, look, {}).tested;
    if (!held || kept.marks != bytesOf(marks) || !slot.camera.measureAgain(gpu_, *frame)) {
      // Where the time that a picture takes is on show, it is that of the picture which the scene asks for.
      const bool reducedQuality =
          hurrying_ && mayHurry(*frame) && !look.timed && (frame->antialias || maySimplify(*frame, ViewKind::camera));
      kept = {};
      slot.camera.draw(gpu_, *frame, marks, look, reducedQuality);
      kept = {std::move(stamp), reducedQuality, {}, bytesOf(marks)};
      drew_ = true;
    }
    kept.pointing = pointing;
  }
  showsHurried_ = showsHurried_ || kept.reducedQuality;
  return slot.camera;
}

void Renderer::drawOutside(Slot& slot, const View& view, const CameraPass* camera, const ViewStyle& look) {
  const Scene& scene = view.frame->scene;
  CachedView& kept = slot.outsideKept;
  CacheKey stamp{asSeen(scene), view.size(), look, view.kind, camera != nullptr};
  const std::pair pointing(scene.pick, scene.probe);
  const bool observer = view.kind == ViewKind::observer;
  if (const bool held = holds(kept, stamp); !held || kept.pointing != pointing) {
    const Drawing marks = observer ? overlayOf(view, look, {}).tested : Drawing();
    // The pick may choose the texture pane's material, and may have changed the marks in the camera's picture.
    if (!held || kept.marks != bytesOf(marks) || !observer || (camera != nullptr && drew_)) {
      const bool reducedQuality = hurrying_ && observer && mayHurry(*view.frame);
      kept = {};
      const gl::Target& target =
          gl::ensure(slot.outside, {view.size(), 24, true, observer && scene.antialias && !reducedQuality});
      target.begin(backdropOf(paletteOf(view, look).backdrop, look));
      if (observer) {
        drawObserver(gpu_, view, marks, camera != nullptr ? &camera->picture() : nullptr, look, reducedQuality);
      } else {
        drawTexturePane(gpu_, view, look);
      }
      target.resolve();
      kept = {std::move(stamp), reducedQuality, {}, bytesOf(marks)};
      drew_ = true;
    }
    kept.pointing = pointing;
  }
  showsHurried_ = showsHurried_ || kept.reducedQuality;
}

void Renderer::draw(const ViewList& list, const ViewStyle& look, bool moving) {
  const auto start = std::chrono::steady_clock::now();
  hurrying_ = moving && misses_ >= kMissesToHurry;
  drew_ = showsHurried_ = false;
  gpu_.sweep();
  slots_.resize(list.views.size() + 1);
  const bool lastShowsIt = list.views.back().frame == list.frame;
  measuredSlot_ = list.views.size() - (lastShowsIt ? 1 : 0);
  if (look.timed || list.frame->scene.probe.show || list.frame->withPickedVertex() != nullptr) {
    renderCameraView(measuredSlot_, list.frame, look);
  }
  for (std::size_t i = 0; i < list.views.size(); ++i) {
    const View& view = list.views[i];
    if (view.held) continue;
    const bool onPlane =
        view.kind == ViewKind::observer && !list.pictureHeld && !imagePlanesOf(*view.frame, view.viewpoint).empty();
    const CameraPass* camera = nullptr;
    if (view.kind == ViewKind::camera || onPlane)
      camera = &renderCameraView(view.frame == list.frame ? measuredSlot_ : i, view.frame, look);
    if (view.kind != ViewKind::camera) drawOutside(slots_[i], view, camera, look);
  }
  if (!budget_ || !drew_ || hurrying_) return;
  gl::finish();
  const bool missed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() >= *budget_;
  misses_ = missed ? std::min(misses_ + 1, kMissesToHurry) : 0;
}

std::vector<Overlay> Renderer::overlays(const ViewList& list, const ViewStyle& look) const {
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
  const View& first = list.views.front();
  const Rect all{0, 0, size.x, size.y};
  if (first.visible != all || (first.kind == ViewKind::camera && first.frame->viewport != all))
    glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  for (std::size_t i = 0; i < list.views.size(); ++i) {
    const View& view = list.views[i];
    const Rect rect = fromBottom(view.rect, size);
    const Rect visible = fromBottom(view.visible, size);
    glScissor(visible.x, visible.y, visible.width, visible.height);
    glViewport(rect.x, rect.y, rect.width, rect.height);
    if (view.held) {
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
      glClear(GL_COLOR_BUFFER_BIT);
      continue;
    }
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
