#include "render/observer_pass.h"

#include <algorithm>

#include "overlay/motion_marks.h"
#include "pipeline/lights.h"
#include "pipeline/pose.h"
#include "pipeline/sky.h"
#include "render/camera_pass.h"

namespace pinhole {

namespace {

/// Other objects and nodes have no place in the picked one's object space, and fade on the way there. The ground fades
/// when the projection begins.
double presenceOf(const Instance& instance, const Instance* picked, double morph) {
  if (picked != nullptr && instance.object == picked->object && instance.node == picked->node) return 1;
  const double projected = instance.object == kGroundObject ? morph - static_cast<int>(Space::camera) : 0;
  return glm::clamp(std::min(morph, 1 - projected), 0.0, 1.0);
}

/// A closed mesh hides its own far side, so culling that saves half the work. Any other shows both sides.
DrawState cullingOf(const Instance& instance, const Viewpoint& viewpoint) {
  if ((instance.mesh().winding != Winding::outward && !instance.windingFlipped) || viewpoint.smallestW != 0) return {};
  const double volume = glm::determinant(viewpoint.clipFromWorld() * viewpoint.worldFromObject(instance));
  return {.cull = CullFace::back, .frontIsCw = volume > 0};  // A GL projection has a negative determinant.
}

/// The camera's draws of an instance as the observer has them. An unlit one shows its ka as it is, and the fill in kd.
std::vector<Draw> observedDrawsOf(const Frame& frame, std::size_t index, const Viewpoint& viewpoint, double presence) {
  const Instance& instance = frame.instances[index];
  const bool isObject = instance.object != kGroundObject;
  const bool fates = isObject && frame.fates;
  const bool ghost = isObject && instance.skipped && !fates;
  std::vector<Draw> draws = drawsOf(frame, index, frame.scene);
  for (Draw& draw : draws) {
    const bool lit = draw.shading != ShadingMode::unlit && draw.shading != ShadingMode::wireframe;
    if (lit) continue;
    draw.material.ambient = draw.material.diffuse;
    draw.material.diffuse = draw.material.specular = Vec3(0);
  }
  const bool weights = frame.scene.skinning.weights != ShownWeights::off && skinOf(instance) != nullptr;
  if (weights && !fates && !ghost) {
    std::erase_if(draws, [](const Draw& draw) { return draw.primitive == Primitive::triangle; });
    draws.push_back({.instance = index});
  } else if (fates || ghost) {
    std::erase_if(draws, [](const Draw& draw) { return draw.primitive == Primitive::triangle; });
    draws.push_back({.instance = index,
                     .material = fates ? ResolvedMaterial{.ambient = Vec3(0.55), .diffuse = Vec3(1)}
                                       : ResolvedMaterial{.ambient = Vec3(0.45), .diffuse = Vec3(0.9), .opacity = 0.3},
                     .unsharedVertices = fates || frame.scene.shading.mode == ShadingMode::flat});
  }
  for (Draw& draw : draws) {
    const bool triangles = draw.primitive == Primitive::triangle;
    const bool wire = draw.shading == ShadingMode::wireframe;
    draw.anyOrder = ghost || (presence < 1 && !draw.material.translucent());
    draw.material.opacity *= presence;
    draw.state = triangles && !wire ? cullingOf(instance, viewpoint) : DrawState{};
    draw.state.depthTest = triangles ? DepthTest::less : DepthTest::lessOrEqual;
    draw.state.depthWrite = !wire && !draw.material.translucent();
    draw.state.blending = draw.state.depthWrite ? Blending::off : Blending::over;
  }
  return draws;
}

std::vector<Pass> observerPassesOf(const Frame& frame, const DrawList& list, const Viewpoint& viewpoint) {
  const Scene& scene = frame.scene;
  const Instance* picked = frame.picked();
  Pass ground;
  Pass shadow;
  Pass opaque;
  Pass blended;
  Pass edges;
  for (std::size_t i = 0; i < frame.instances.size(); ++i) {
    const Instance& instance = frame.instances[i];
    const double presence = presenceOf(instance, picked, viewpoint.morph);
    if (presence == 0) continue;
    const bool wholeGround = instance.object == kGroundObject && presence == 1;
    for (Draw& draw : observedDrawsOf(frame, i, viewpoint, presence)) {
      // Only the scene's own translucent materials are worth sorting: wires and what fades are nearly of one colour.
      if (draw.material.translucent() && !draw.anyOrder && scene.blend.order == BlendOrder::sorted) {
        blended.kind = PassKind::backToFront;
      }
      (wholeGround ? ground : draw.state.depthWrite ? opaque : blended).draws.push_back(std::move(draw));
    }
    if (wholeGround && frame.shadow && viewpoint.toObserver.y > 0) {
      shadow = shadowPassOf(list, scene.shadow, DepthTest::lessOrEqual);
    }
    if (!scene.show.edges || instance.object == kGroundObject) continue;
    edges.draws.push_back({.instance = i,
                           .material = {.ambient = kEdgeColor, .opacity = presence},
                           .shading = ShadingMode::wireframe,
                           .state = {.depthTest = DepthTest::lessOrEqual,
                                     .depthWrite = false,
                                     .polygonOffset = true,
                                     .blending = Blending::over},
                           .unsharedVertices = true});
  }
  return {std::move(ground), std::move(shadow), std::move(opaque), std::move(blended), std::move(edges)};
}

std::array<glm::vec4, 4> clipCornersOf(const std::array<Vec3, 4>& quad, const DrawView& view) {
  std::array<glm::vec4, 4> corners{};
  for (int i = 0; i < 4; ++i) corners[i] = view.projection * view.view * Vec4(quad[i], 1);
  return corners;
}

class ObserverShading : public ViewShading {
 public:
  ObserverShading(Gpu& gpu, const ObserverList& observed, const DrawList& list, const Drawing& marks,
                  const ViewStyle& style, const gl::Target* picture)
      : gpu_(gpu), observed_(observed), list_(list), marks_(marks), style_(style), picture_(picture) {}

  InUse useProgram(const DrawView& view, const Draw& draw, Purpose purpose) override {
    const Instance& instance = list_.instances[draw.instance];
    const bool lit = draw.shading != ShadingMode::unlit && draw.shading != ShadingMode::wireframe;
    ShaderVariant variant = variantOf(list_, draw);
    if (!lit) variant.lights = 0;
    variant.matte = drawsMatte(list_, view, draw);
    variant.wire = draw.shading == ShadingMode::wireframe;
    variant.fates = observed_.fates && draw.materialIndex == kNoIndex && !variant.wire;
    if (variant.fates) gpu_.meshOf(instance).sendFates(instance, (*observed_.fates)[draw.instance]);
    variant.cut = view.smallestW > 0;
    variant.peeled = purpose == Purpose::shadeLayer;
    const bool weights = observed_.weights != ShownWeights::off && skinOf(instance) != nullptr &&
                         draw.materialIndex == kNoIndex && !variant.wire && !variant.fates;
    const ShaderPair pair =
        weights ? ShaderPair{"weights.vert", "weights.frag"}
                : ShaderPair{"observer.vert", draw.shading == ShadingMode::pbr ? "pbr.frag" : "observer.frag"};
    gl::Program& program = purpose == Purpose::count ? gpu_.programs.use({"observer.vert", "count.frag"},
                                                                         {.techniques = variant.techniques & kPosing})
                                                     : gpu_.programs.use(pair, variant);
    const Mat4 spaceFromObject = view.view * observed_.viewpoint.worldFromObject(instance);
    const Mat4 clipFromObject = view.projection * spaceFromObject;
    program.set("clipFromObject", clipFromObject);
    program.set("wRow", glm::transpose(spaceFromObject)[3]);
    program.set("world", translation(-instance.shaderOrigin) * instance.worldFromObject);
    program.set("normalMatrix", instance.normalMatrix);
    program.set("smallestW", view.smallestW);
    program.set("fill", Vec4(observed_.viewpoint.toObserver, lit ? observed_.fill : 1));
    program.set("wire", Vec2(0.7 * style_.scale, 1));
    program.set("pointSize", 3 * style_.scale);
    program.set("fateColors", kFateColors);
    if (weights) setJointColors(program, *skinOf(instance));
    Gpu::setLights(program, list_, draw);
    if (!lit) program.set("ambientLight", Vec3(1));
    gpu_.setMaterial(program, list_, draw);
    return {program, {.world = clipFromObject}};
  }

  void drawUnder(const DrawView& view) override {
    if (observed_.skyCube)
      gpu_.skyBox.draw(gpu_, list_, view.projection, view.view * translation(*observed_.skyCube), false, {});
  }

  void drawOver(const DrawView& view) override {
    if (observed_.showsShadowMap) {
      gl::apply({.depthTest = GL_LESS});
      showShadowMap(gpu_, list_, clipCornersOf(sectionOf(*list_.shadowMap, 0), view));
    }
    gpu_.drawMarks(marks_, view.size, true);
    for (const double distance : observed_.imagePlanes) {
      gl::Program& program = gpu_.programs.use({"quad.vert", "quad.frag"});
      program.set("opacity", 0.94);
      const GLint filter = observed_.coarsePicture ? GL_NEAREST : GL_LINEAR;
      gl::bindTexture(picture_->color(), filter, filter);
      gl::apply({.depthTest = GL_LESS, .depthWrite = false, .blend = gl::Blend::over});
      program.set("paper", style_.clear ? 1.0 : 0.0);
      gpu_.drawQuad(program, clipCornersOf(list_.camera.sectionAt(distance), view));
      program.set("paper", 0.0);  // Others draw with this program too.
    }
  }

 private:
  void setJointColors(gl::Program& program, const Skin& skin) const {
    // A joint that this skin does not have gets a number that no vertex has.
    const auto joint = std::ranges::find(skin.joints, observed_.weighedJoint.value_or(kNoIndex)) - skin.joints.begin();
    program.set("shownJoint", observed_.weights == ShownWeights::all ? -1 : static_cast<int>(joint));
    program.set("jointColors", kJointColors);
    program.set("noWeightColor", Vec3(kNoWeightColor));
  }

  Gpu& gpu_;
  const ObserverList& observed_;
  const DrawList& list_;
  const Drawing& marks_;
  const ViewStyle& style_;
  const gl::Target* picture_;
};

}  // namespace

ObserverList observerListOf(const View& view, const ViewStyle& style, bool pictureHeld) {
  const Frame& frame = *view.frame;
  ObserverList observed{
      .list = frame, .viewpoint = view.viewpoint, .fates = frame.fates, .coarsePicture = frame.scene.raster.coarse};
  // Where light is the subject, a side that it does not reach must look so.
  const Scene& scene = frame.scene;
  observed.fill = scene.probe.show || scene.view.stage == Stage::fragment || scene.shadow.show ? 0 : 0.3;
  if (view.viewpoint.morph >= 1 && view.viewpoint.morph <= static_cast<int>(Space::camera)) {
    observed.showsShadowMap = frame.shadowMap && scene.show.lightFrustum;
    observed.skyCube = skyCubeCentreOf(frame);
  }
  observed.weights = scene.skinning.weights;
  if (observed.weights == ShownWeights::joint) observed.weighedJoint = weighedJointOf(frame);
  DrawList& list = observed.list;
  list.resolution = view.size();
  list.background = paletteOf(view, style).backdrop;
  list.depthBits = DepthBits::fixed24;
  list.antialias = frame.scene.antialias;
  list.sampling = Sampling::centre;
  list.passes = observerPassesOf(frame, list, view.viewpoint);
  std::erase_if(list.passes, [](const Pass& pass) { return pass.draws.empty(); });
  if (!pictureHeld) observed.imagePlanes = imagePlanesOf(frame, view.viewpoint);
  return observed;
}

void drawObserver(Gpu& gpu, PassRenderer& renderer, const ObserverList& observed, const Drawing& marks,
                  const ViewStyle& style, const ObserverOptions& options) {
  const DrawList& list = options.cheaper != nullptr ? *options.cheaper : observed.list;
  const DrawView view{.projection = observed.viewpoint.clipFromSpace,
                      .view = observed.viewpoint.spaceFromWorld,
                      .size = list.resolution,
                      .multisampled = list.antialias && !options.reducedQuality,
                      .reducedQuality = options.reducedQuality,
                      .simplify = options.simplify,
                      .smallestW = observed.viewpoint.smallestW};
  gpu.shadowMaps.prepare(gpu, list);
  ObserverShading shading(gpu, observed, list, marks, style, options.picture);
  renderer.draw(gpu, list, view, shading, backdropOf(list.background, style));
}

}  // namespace pinhole
