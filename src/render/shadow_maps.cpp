#include "render/shadow_maps.h"

#include <algorithm>
#include <utility>

#include "pipeline/techniques.h"
#include "render/camera_program.h"

namespace pinhole {

namespace {

/// The casters as the light sees them. Only their depths are kept, so any plain pair of shaders will do.
void drawDepths(Gpu& gpu, const DrawList& list, const ShadowMap& map, const gl::Target& target) {
  const DrawView view{.projection = map.clipFromLight, .view = map.lightFromWorld, .size = target.format().size};
  target.begin({});
  for (const Draw& draw : map.casters) {
    const ShaderVariant variant{.cutout = draw.alphaCutoff > 0,
                                .turnedUv = draw.material.uvRotation != 0,
                                .techniques = poseTechniquesOf(list.instances[draw.instance])};
    CompiledProgram& program = gpu.programs.find({"unlit.vert", "count.frag"}, variant, {});
    gpu.draw(list, view, draw, useCameraProgram(gpu, program, list, view, draw).transforms);
  }
}

}  // namespace

void ShadowMaps::prepare(Gpu& gpu, const DrawList& list) {
  current_ = nullptr;
  if (!list.shadowMap) return;
  const ShadowMap& map = *list.shadowMap;
  auto kept = std::ranges::find_if(kept_, [&](const Kept& k) {
    return k.map == map && k.instances == list.instances && k.texturing == list.texturing;
  });
  if (kept == kept_.end()) {
    kept = std::ranges::find(kept_, false, &Kept::used);
    if (kept == kept_.end()) kept = kept_.emplace(kept);
    kept->instances.clear();  // It matches nothing until it is drawn.
    drawDepths(gpu, list, map,
               gl::ensure(kept->target, {.size = glm::ivec2(map.resolution), .depthBits = 32, .depthOnly = true}));
    kept->map = map;
    kept->instances = list.instances;
    kept->texturing = list.texturing;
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
