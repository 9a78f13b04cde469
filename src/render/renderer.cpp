#include "render/renderer.h"

#include <algorithm>
#include <chrono>

#include "pipeline/techniques.h"
#include "render/camera_program.h"
#include "render/layer_reader.h"

namespace pinhole {

namespace {

constexpr int kMissesToReduce = 2;  // One may have been spent on sending a mesh.
constexpr double kGhostOpacity = 0.38;

/// False under the shading modes that are about single triangles and vertices.
bool shadesSmoothly(const Scene& scene) {
  return scene.shading.mode >= ShadingMode::phong || scene.shading.mode == ShadingMode::unlit;
}

/// Whether that kind of view teaches by what is sent, however small its triangles are.
bool needsFullMeshes(const Frame& frame, ViewKind kind) {
  const Scene& scene = frame.scene;
  if (!scene.depth.test || frame.editedShaders || scene.upload == Upload::everyFrame) return true;
  return kind == ViewKind::observer ? scene.show.fates : scene.raster.coarse;
}

/// False also where that kind of view shows or counts single triangles.
bool maySimplify(const Frame& frame, ViewKind kind) {
  const Scene& scene = frame.scene;
  if (!shadesSmoothly(scene) || scene.show.edges || needsFullMeshes(frame, kind)) return false;
  return kind == ViewKind::observer || (scene.view.picture != Picture::overdraw && !scene.show.vertices);
}

/// Whether a view that shows single triangles may leave out those that are too fine to see.
bool mayStandIn(const Frame& frame, ViewKind kind) {
  const bool recolors = kind == ViewKind::camera && (frame.picture == Picture::normals || !frame.variable.empty());
  return !maySimplify(frame, kind) && !needsFullMeshes(frame, kind) && !recolors;
}

bool sortsLayers(const DrawList& list) {
  return std::ranges::count(list.passes, PassKind::backToFront, &Pass::kind) > 0;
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
  for (Slot& slot : slots_) slot.forAllArguments([](auto& last) { last.values.reset(); });
}

Shortcuts Renderer::shortcutsOf(const Frame& frame, ViewKind kind) {
  return {.standIns = mayStandIn(frame, kind) ? gpu_.selector.lods : nullptr,
          .merger = maySimplify(frame, kind) ? &merger_ : nullptr};
}

void Renderer::drawCamera(Slot& slot, const std::shared_ptr<const Frame>& frame, const ViewStyle& style) {
  if (slot.cameraArguments.used) return;  // Another view has asked for it already.
  if (slot.cameraReduced && !reducingQuality_) slot.cameraArguments.values.reset();
  const Drawing marks = overlayOf({.frame = frame}, style, {}).tested;
  slot.cameraArguments.ifChanged(*frame, bytesOf(marks), style, [&] {
    const bool simplify = maySimplify(*frame, ViewKind::camera);
    std::optional<DrawList> draft;
    if (reducingQuality_ && !style.timed) {
      draft = cheaperListOf(*frame, shortcutsOf(*frame, ViewKind::camera),
                            [&](const Instance& instance) { return frame->clipFromObject(instance); });
    }
    const DrawList& list = draft ? *draft : frame->drawList();
    const bool gains =
        simplify || !list.standIns.empty() || sortsLayers(list) || (list.antialias && shadesSmoothly(frame->scene));
    // Where the time that a picture takes is on show, it is that of the picture which the scene asks for.
    slot.cameraReduced = reducingQuality_ && gains && !style.timed;
    slot.camera.draw(gpu_, list, marks, style,
                     {.reducedQuality = slot.cameraReduced,
                      .simplify = slot.cameraReduced && simplify,
                      .interactive = budget_.has_value()});
    slot.measurements.bytesSent = slot.camera.measurements().bytesSent;
    slot.measurements.drawMs = slot.camera.measurements().drawMs;
    slot.cameraRevision = ++revisions_;
    drew_ = true;
  });
  showsReducedQuality_ = showsReducedQuality_ || slot.cameraReduced;
}

void Renderer::drawObserver(Slot& slot, Slot& cameraSlot, const View& view, const ViewStyle& style, bool pictureHeld) {
  const ObserverList observed = observerListOf(view, style, pictureHeld);
  const bool showsPicture = !observed.imagePlanes.empty();
  if (showsPicture) drawCamera(cameraSlot, view.frame, style);
  if (slot.observerReduced && !reducingQuality_) slot.observerArguments.values.reset();
  const Drawing marks = overlayOf(view, style, {}).tested;
  slot.observerArguments.ifChanged(observed, bytesOf(marks), style, showsPicture ? cameraSlot.cameraRevision : 0, [&] {
    std::optional<DrawList> draft;
    if (reducingQuality_) {
      Shortcuts allowed = shortcutsOf(*view.frame, ViewKind::observer);
      if (view.viewpoint.morph < 1) allowed.merger = nullptr;  // Before world space, each node has a place of its own.
      draft = cheaperListOf(observed.list, allowed, [&](const Instance& instance) {
        return view.viewpoint.clipFromWorld() * view.viewpoint.worldFromObject(instance);
      });
    }
    const DrawList& list = draft ? *draft : observed.list;
    const bool gains = shadesSmoothly(view.frame->scene) || !list.standIns.empty() || sortsLayers(list);
    slot.observerReduced = reducingQuality_ && gains;
    pinhole::drawObserver(gpu_, slot.observer, observed, marks, style,
                          {.reducedQuality = slot.observerReduced,
                           .simplify = reducingQuality_ && maySimplify(*view.frame, ViewKind::observer),
                           .cheaper = draft ? &*draft : nullptr,
                           .picture = showsPicture ? &cameraSlot.camera.picture() : nullptr});
    drew_ = true;
  });
  showsReducedQuality_ = showsReducedQuality_ || slot.observerReduced;
}

void Renderer::measure(Slot& slot, const Frame& frame, const ViewStyle& style, bool probes) {
  Measurements& measured = slot.measurements;
  measured.color.reset();
  if (probes && frame.scene.probe.show) {
    DrawList list = frame;
    list.resolution = frame.windowSize;
    const ViewStyle plain{.clear = style.clear};
    slot.probeArguments.ifChanged(list, frame.probedPixel(), plain, [&] {
      measured.layerColors = gpuLayerColorsOf(gpu_, slot.probe, frame);
      slot.probe.draw(gpu_, list, {}, plain, {.interactive = budget_.has_value(), .probe = frame.probedPixel()});
    });
    measured.color = slot.probe.measurements().color;
  }

  const Scene& scene = frame.scene;
  slot.pickArguments.ifChanged(frame, scene.pick, scene.shading.mode, scene.raster.coarse, [&] {
    measured.clip.reset();
    measured.coverage.clear();
    if (const Instance* instance = frame.withPickedVertex()) {
      const PosedVertex vertex = instance->unposed(scene.pick.vertex);
      feedPoseOf(*instance, scene.pick.vertex);
      measured.clip =
          gpuClipOf(gpu_, frame, *instance, scene.shading.mode, vertex.position + instance->origin, vertex.normal);
    }
    if (const Instance* instance = frame.withPickedTriangle(); instance != nullptr && scene.raster.coarse) {
      measured.coverage = gpuCoverageOf(gpu_, frame, *instance, scene.pick.triangle);
    }
  });
}

void Renderer::readVariables(Slot& slot, const Frame& frame, bool moving) {
  const Scene& scene = frame.scene;
  Measurements& measured = slot.measurements;
  // Under an edited shader or a technique, the readouts show these in place of the CPU's figures.
  const bool shown = alwaysReadsVariables_ || scene.view.shader >= 0 || !scene.show.arrow.empty() ||
                     frame.editedShaders || onlyGpuExplains(frame);
  if (shown && scene.probe.show) {
    DrawList list = frame;
    list.resolution = frame.windowSize;
    if (slot.pixelVariablesReduced && !moving) slot.pixelVariableArguments.values.reset();
    slot.pixelVariableArguments.ifChanged(list, frame.probedPixel(), [&] {
      measured.pixelVariables = variables_.atPixel(
          gpu_, list, probeOf(frame), moving ? VariableReader::kSlotsInMotion : VariableReader::kSlotsAtRest);
      slot.pixelVariablesReduced = moving && measured.pixelVariables && measured.pixelVariables->truncated;
      drew_ = drew_ || slot.pixelVariablesReduced;
    });
    showsReducedQuality_ = showsReducedQuality_ || slot.pixelVariablesReduced;
  } else {
    measured.pixelVariables = nullptr;
  }
  if (const Instance* instance = frame.withPickedVertex(); shown && instance != nullptr) {
    slot.pointVariableArguments.ifChanged(frame, scene.pick, scene.shading.mode, [&] {
      measured.pointVariables = variables_.atVertex(gpu_, frame, vertexInputsOf(frame, *instance, scene.pick.vertex),
                                                    VariableReader::kSlotsAtRest);
    });
  } else {
    measured.pointVariables = nullptr;
  }
  measured.shaderInputs = shaderInputsOf(gpu_, frame);
}

std::string Renderer::stoppedLoop() const {
  for (const Slot& slot : slots_) {
    if (slot.cameraArguments.values && !slot.camera.stoppedLoop().empty()) return slot.camera.stoppedLoop();
  }
  return {};
}

void Renderer::sweep() {
  bool readVariables = false;
  for (Slot& slot : slots_) {
    if (!slot.cameraArguments.used) slot.camera = {};
    if (!slot.observerArguments.used) slot.observer = {};
    if (!slot.textureArguments.used) slot.texturePane.reset();
    if (!slot.probeArguments.used) slot.probe = {};
    readVariables = readVariables || slot.pixelVariableArguments.used || slot.pointVariableArguments.used;
    slot.forAllArguments([](auto& arguments) {
      if (!std::exchange(arguments.used, false)) arguments.values.reset();
    });
  }
  if (!readVariables) variables_ = {};
  if (drew_) merger_.sweep();
  gpu_.sweep();
}

void Renderer::draw(const ViewList& list, const ViewStyle& style, bool moving, bool draft) {
  const auto start = std::chrono::steady_clock::now();
  const std::size_t compiledBefore = gpu_.programs.compiled();
  reducingQuality_ = draft || (moving && misses_ >= kMissesToReduce);
  drew_ = showsReducedQuality_ = false;
  slots_.resize(list.views.size() + 1);
  const std::size_t last = list.views.size() - 1;
  ownSlot_ = list.views[last].frame == list.frame ? last : last + 1;
  if (style.timed) drawCamera(slots_[ownSlot_], list.frame, style);
  for (std::size_t i = 0; i <= last; ++i) {
    const View& view = list.views[i];
    Slot& slot = slots_[i];
    if (view.held) continue;
    if (view.kind == ViewKind::camera) {
      drawCamera(slot, view.frame, style);
      if (i != ownSlot_) measure(slot, *view.frame, style, i == last);  // The last view has the magnifier.
    } else if (view.kind == ViewKind::observer) {
      drawObserver(slot, view.frame == list.frame ? slots_[ownSlot_] : slot, view, style, list.pictureHeld);
    } else {
      const TextureLayout layout = textureLayoutOf(view, style);
      slot.textureArguments.ifChanged(layout, style, [&] {
        drawTexturePane(gpu_, gl::ensure(slot.texturePane, {.size = layout.size}), layout, style);
        drew_ = true;
      });
    }
  }
  measure(slots_[ownSlot_], *list.frame, style, true);
  readVariables(slots_[ownSlot_], *list.frame, moving);
  sweep();

  // A frame that compiled a program says nothing of the next.
  if (!budget_ || !drew_ || reducingQuality_ || gpu_.programs.compiled() != compiledBefore) return;
  gl::finish();
  const bool missed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() >= *budget_;
  misses_ = missed ? std::min(misses_ + 1, kMissesToReduce) : 0;
}

std::vector<Overlay> Renderer::overlays(const ViewList& list, const ViewStyle& style) const {
  std::vector<Overlay> all;
  all.reserve(list.views.size());
  for (std::size_t i = 0; i < list.views.size(); ++i) {
    const View& view = list.views[i];
    all.push_back(overlayOf(view, style, slots_[view.frame == list.frame ? ownSlot_ : i].measurements));
  }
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
  const auto copy = [&](const gl::Target& picture, glm::ivec2 corner, glm::ivec2 extent, bool ghost = false) {
    if (!ghost && (framebuffer != 0 || !gl::blitsSlowly())) return picture.blit(framebuffer, corner, extent);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(corner.x, corner.y, extent.x, extent.y);
    gl::apply({.blend = ghost ? std::optional(gl::Blend::over) : std::nullopt});
    gl::bindTexture(picture.color(), GL_NEAREST, GL_NEAREST);
    gl::Program& program = gpu_.programs.use({"quad.vert", "quad.frag"});
    program.set("opacity", ghost ? kGhostOpacity : 1.0);
    gpu_.fillViewport(program, {0, 0, 1, 1});
  };
  glEnable(GL_SCISSOR_TEST);
  for (std::size_t i = 0; i < list.views.size(); ++i) {
    const View& view = list.views[i];
    const Rect rect = fromBottom(view.rect, size);
    const Rect visible = fromBottom(view.visible, size);
    glScissor(visible.x, visible.y, visible.width, visible.height);
    if (view.held) {
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
      glClear(GL_COLOR_BUFFER_BIT);
      continue;
    }
    if (view.kind == ViewKind::camera) {
      const Rect& viewport = view.frame->viewport;
      copy(slots_[i].camera.picture(), rect.corner() + viewport.corner(), viewport.size(), view.ghost);
    } else {
      const bool observer = view.kind == ViewKind::observer;
      copy(observer ? slots_[i].observer.picture() : slots_[i].texturePane.value(), rect.corner(), rect.size());
    }
    glViewport(rect.x, rect.y, rect.width, rect.height);
    gpu_.drawMarks(overlays[i].top, view.size(), false);
  }
  glDisable(GL_SCISSOR_TEST);
}

void Renderer::magnify(std::size_t index, glm::ivec2 pixel, const Rect& to, GLuint framebuffer, glm::ivec2 size) {
  if (!slots_[index].probeArguments.values) return;
  const gl::Target& picture = slots_[index].probe.picture();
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
