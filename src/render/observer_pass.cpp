#include "render/observer_pass.h"

#include "pipeline/trace.h"

namespace pinhole {

namespace {

class ObserverPass {
 public:
  ObserverPass(Gpu& gpu, const View& view, const ViewStyle& look, bool reducedQuality)
      : gpu_(gpu),
        frame_(*view.frame),
        scene_(frame_.scene),
        viewpoint_(view.viewpoint),
        look_(look),
        pass_{frame_,
              viewpoint_.clipFromSpace,
              viewpoint_.spaceFromWorld,
              view.size(),
              scene_.antialias && !reducedQuality,
              reducedQuality && maySimplify(frame_, ViewKind::observer)} {}

  void drawObjects() {
    for (const bool blended : {false, true}) {
      for (std::size_t i = 0; i < frame_.instances.size(); ++i) drawInstance(i, blended);
    }
  }

  void drawImagePlanes(const gl::Target& picture) {
    gl::Program& program = gpu_.programs.use({"quad.vert", "quad.frag"});
    program.set("opacity", 0.94);
    const GLint filter = scene_.raster.coarse ? GL_NEAREST : GL_LINEAR;
    gl::bindTexture(picture.color(), filter, filter);
    gl::apply({.depthTest = GL_LESS, .depthWrite = false, .blend = gl::Blend::over});
    for (const double distance : imagePlanesOf(frame_, viewpoint_)) {
      std::array<glm::vec4, 4> corners{};
      const auto section = frame_.camera.sectionAt(distance);
      for (int i = 0; i < 4; ++i) corners[i] = viewpoint_.clipFromWorld() * Vec4(section[i], 1);
      gpu_.drawQuad(program, corners);
    }
  }

 private:
  /// `lit` false gives the paint's ka as it is, plus a fill from the observer in kd.
  gl::Program& use(const Instance& instance, const ResolvedMaterial& paint, Switches switches, bool lit) {
    switches.cut = viewpoint_.smallestW > 0;
    if (!lit) switches.lights = 0;
    gl::Program& program = gpu_.programs.use({"observer.vert", "observer.frag"}, switches);
    program.set("world", instance.worldFromObject);
    program.set("morphedWorld", viewpoint_.worldFromObject(instance));
    program.set("normalMatrix", instance.normalMatrix);
    program.set("view", viewpoint_.spaceFromWorld);
    program.set("projection", viewpoint_.clipFromSpace);
    program.set("smallestW", viewpoint_.smallestW);
    program.set("fill", Vec4(viewpoint_.toObserver, lit ? 0.4 : 1));
    program.set("wire", Vec2(0.7 * look_.scale, 1));
    program.set("pointSize", 3 * look_.scale);
    program.set("fateColors", kFateColors);
    Gpu::setLighting(program, frame_, paint);
    if (!lit) program.set("ambientProduct", paint.ambient);
    gpu_.setMaterial(program, paint, scene_.texture);
    return program;
  }

  /// A closed mesh hides its own far side, so culling that saves half the work and changes nothing.
  gl::State stateOf(const Instance& instance, bool blended) const {
    gl::State state{.depthTest = GL_LESS, .depthWrite = !blended, .blend = blended ? gl::Blend::over : gl::Blend::off};
    const double volume = glm::determinant(viewpoint_.clipFromWorld() * viewpoint_.worldFromObject(instance));
    if ((instance.mesh().winding == Winding::outward || instance.windingFlipped) && viewpoint_.smallestW == 0) {
      state.cull = GL_BACK;
      state.frontFace = volume <= 0 ? GL_CCW : GL_CW;  // A GL projection has a negative determinant.
    }
    return state;
  }

  /// Other objects have no place in the picked one's object space, and fade on the way there. The ground fades when
  /// the projection begins.
  double presenceOf(const Instance& instance) const {
    if (instance.object == scene_.pick.object) return 1;
    const double projected = instance.object == kGroundObject ? viewpoint_.morph - static_cast<int>(Space::camera) : 0;
    return glm::clamp(std::min(viewpoint_.morph, 1 - projected), 0.0, 1.0);
  }

  void drawInstance(std::size_t index, bool blended) {
    const Instance& instance = frame_.instances[index];
    const double presence = presenceOf(instance);
    if (presence == 0) return;
    const bool ground = instance.object == kGroundObject;
    const bool fates = scene_.show.fates && !ground;
    const bool ghost = instance.skipped && !ground && !fates;
    const ShadingMode mode = scene_.shading.mode;
    const bool wire = mode == ShadingMode::wireframe && !fates && !ghost;
    const bool unlit = wire || mode == ShadingMode::unlit;
    GpuMesh& mesh = gpu_.meshOf(instance);
    if (fates && blended == (presence < 1)) mesh.sendFates(instance, fatesOf(frame_)[index]);

    gl::State state = stateOf(instance, blended);
    if (wire) state.cull = GL_NONE;
    gl::apply(state);
    bool drew = false;
    for (const std::uint32_t material : mesh.materials()) {
      ResolvedMaterial paint = withTerms(instance.materials[material], scene_.shading);
      if (unlit) paint.ambient = std::exchange(paint.diffuse, Vec3(0));
      if (fates) paint = {.ambient = Vec3(0.55), .diffuse = Vec3(1)};
      if (ghost) paint = {.ambient = Vec3(0.45), .diffuse = Vec3(0.9), .opacity = 0.3};
      paint.opacity *= presence;
      if ((paint.blended() || wire) != blended) continue;
      Switches switches = switchesOf(frame_, instance, paint);
      switches.wire = wire;
      switches.fates = fates;
      switches.colored = fates || (switches.colored && !ghost);
      use(instance, paint, switches, !unlit && !fates && !ghost);
      gpu_.drawTriangles(pass_, {instance, viewpoint_.worldFromObject(instance), state, material,
                                 wire || fates || mode == ShadingMode::flat, ghost || presence < 1});
      drew = true;
    }

    if (ground && drew && frame_.shadow && presence == 1 && viewpoint_.toObserver.y > 0) {
      gpu_.drawShadow(pass_, viewpoint_.smallestW, true);
    }
    if (blended && !ground) drawDetails(instance, mesh, presence);
  }

  void drawDetails(const Instance& instance, GpuMesh& mesh, double presence) {
    const Mesh& source = instance.mesh();
    if (source.lines.empty() && source.points.empty() && !scene_.show.edges) return;
    const gl::State state{.depthTest = GL_LEQUAL, .depthWrite = false, .pullForward = true, .blend = gl::Blend::over};
    gl::apply(state);
    if (!source.lines.empty() || !source.points.empty()) {
      const ResolvedMaterial paint{.ambient = linePaintOf(instance).diffuse, .opacity = presence};
      use(instance, paint, switchesOf(frame_, instance, paint), false);
      mesh.drawLinesAndPoints(instance);
    }
    if (scene_.show.edges) {
      use(instance, {.ambient = kEdgeColor, .opacity = presence}, {.wire = true}, false);
      gpu_.drawTriangles(pass_, {instance, viewpoint_.worldFromObject(instance), state, kNoIndex, true});
    }
  }

  Gpu& gpu_;
  const Frame& frame_;
  const Scene& scene_;
  const Viewpoint& viewpoint_;
  const ViewStyle& look_;
  Pass pass_;
};

}  // namespace

void drawObserver(Gpu& gpu, const View& view, const Drawing& marks, const gl::Target* picture, const ViewStyle& look,
                  bool reducedQuality) {
  ObserverPass pass(gpu, view, look, reducedQuality);
  pass.drawObjects();
  gpu.draw(marks, view.size(), true);
  if (picture != nullptr) pass.drawImagePlanes(*picture);
}

void drawTexturePane(Gpu& gpu, const View& view, const ViewStyle& look) {
  const auto pane = texturePaneOf(view);
  if (!pane) return;
  const ResolvedMaterial& paint = pane->instance->materials[pane->material];
  gl::apply({.blend = gl::Blend::over});
  gl::Program& image = gpu.programs.use({"quad.vert", "quad.frag"});
  gpu.bindTexture(paint.texture, view.frame->scene.texture);
  image.set("opacity", 0.3);  // Outside 0 to 1, where the wrap mode decides.
  gpu.fillViewport(image, Vec4(pane->low, pane->high));
  image.set("opacity", 1.0);
  const auto corner = [&](double s, double t) { return glm::vec4(pane->clipFromUv() * Vec4(s, t, 0, 1)); };
  gpu.drawQuad(image, {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});

  gl::Program& edges = gpu.programs.use({"uv_mesh.vert", "wireframe.frag"});
  edges.set("projection", pane->clipFromUv());
  GpuMesh& mesh = gpu.meshOf(*pane->instance);
  for (const auto& [color, halfWidth] : {std::pair(kEdgeColor, 1.8), std::pair(Vec3(1), 0.6)}) {
    gpu.setMaterial(edges, {.diffuse = color, .uvScale = paint.uvScale, .uvOffset = paint.uvOffset}, {});
    edges.set("wire", Vec2(halfWidth * look.scale, 1));
    mesh.draw({*pane->instance, Mat4(1), {}, pane->material, true});
  }
}

}  // namespace pinhole
