#include "render/shadow_maps.h"

#include <algorithm>
#include <set>
#include <utility>

#include "pipeline/techniques.h"
#include "render/camera_program.h"
#include "render/loop_check.h"

namespace pinhole {

namespace {

/// The casters as the light sees them. Only their depths are kept, so any fragment shader will do.
void drawDepths(Gpu& gpu, const DrawList& list, const gl::Target& target, std::optional<int> loopBudget) {
  const ShadowMap& map = list.shadowMap.value();
  const DrawView view{.projection = map.clipFromLight, .view = map.lightFromWorld, .size = target.format().size};
  target.begin({});
  for (const Draw& draw : map.casters) {
    const ShaderVariant variant{.cutout = draw.alphaCutoff > 0,
                                .turnedUv = draw.material.uvRotation != 0,
                                .techniques = poseTechniquesOf(list.instances[draw.instance])};
    CompiledProgram& program =
        loopBudget ? coverageProgramOf(gpu, list, draw) : gpu.programs.find({"unlit.vert", "count.frag"}, variant, {});
    gpu.draw(list, view, draw, useCameraProgram(gpu, program, list, view, draw, loopBudget.value_or(0)).transforms);
  }
}

/// An edited shader may read anything in a list, and the built-in one reads only these.
bool castsTheSame(const DrawList& a, const DrawList& b) {
  return a.shadowMap == b.shadowMap && a.instances == b.instances && a.texturing == b.texturing;
}

bool castsByEditedShaders(const DrawList& list) {
  if (!list.shadowMap) return false;
  std::set<ShadingMode> modes;
  for (const Draw& draw : list.shadowMap->casters) modes.insert(draw.shading);
  return std::ranges::any_of(modes, [&](ShadingMode mode) { return isEdited(shadersOf(mode).vertex, list.shaders); });
}

}  // namespace

LoopVerdict ShadowMaps::prepareForCamera(Gpu& gpu, const DrawList& list, const DrawView& view, LoopCheck& loops,
                                         bool interactive) {
  prepare(gpu, list);  // The vertex shaders may read one, and cannot cast it before they are checked.
  LoopVerdict vertices = loops.ofVertices(gpu, list, view, interactive);
  if (vertices.error.empty() && castsByEditedShaders(list)) makeCurrent(gpu, list, vertices.budget);
  return vertices;
}

void ShadowMaps::makeCurrent(Gpu& gpu, const DrawList& list, std::optional<int> loopBudget) {
  current_ = nullptr;
  if (!list.shadowMap) return;
  const bool edited = loopBudget.has_value();
  auto kept = std::ranges::find_if(kept_, [&](const Kept& k) {
    return k.list && k.edited == edited && (edited ? *k.list == list : castsTheSame(*k.list, list));
  });
  if (kept == kept_.end()) {
    kept = std::ranges::find_if(kept_, [&](const Kept& k) { return !k.used && k.edited == edited; });
    if (kept == kept_.end()) kept = kept_.insert(kept, {.edited = edited});
    kept->list.reset();  // It matches nothing until it is drawn.
    const gl::TargetFormat format{.size = glm::ivec2(list.shadowMap->resolution), .depthBits = 32, .depthOnly = true};
    drawDepths(gpu, list, gl::ensure(kept->target, format), loopBudget);
    kept->list = list;
  }
  kept->used = true;
  current_ = &kept->target.value().depth();
}

void ShadowMaps::sweep() {
  current_ = nullptr;
  kept_.remove_if([](Kept& kept) { return !std::exchange(kept.used, false); });
}

void showShadowMap(Gpu& gpu, const DrawList& list, const std::array<glm::vec4, 4>& corners) {
  if (!list.shadowMap || gpu.shadowMaps.current() == nullptr) return;
  gl::bindTexture(*gpu.shadowMaps.current(), GL_NEAREST, GL_NEAREST);
  gl::Program& program = gpu.programs.use({"quad.vert", "depth.frag"});
  program.set("planes", list.lights[list.shadowMap->light].position.w == 0 ? Vec2(1) : list.shadowMap->planes);
  program.set("style", 1);
  gpu.drawQuad(program, corners);
}

}  // namespace pinhole
