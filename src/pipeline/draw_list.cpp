#include "pipeline/draw_list.h"

#include <algorithm>

#include "pipeline/blending.h"

namespace pinhole {

namespace {

const std::vector<std::uint32_t>& materialsInUse(const Instance& instance, Primitive primitive) {
  return instance.surface->materialsInUse[static_cast<std::size_t>(primitive)];
}

Draw triangleDraw(const Instance& instance, ResolvedMaterial material, const Scene& scene) {
  const Shading& shading = scene.shading;
  ShadingMode mode = material.unlit && shading.mode != ShadingMode::wireframe ? ShadingMode::unlit : shading.mode;
  const bool atVertices = mode == ShadingMode::flat || mode == ShadingMode::gouraud;
  const bool showsMap =
      instance.object == kGroundObject && scene.shadow.show && scene.shadow.method == ShadowMethod::map;
  if (atVertices && showsMap) mode = ShadingMode::phong;  // It has too few vertices to show a shadow.
  const bool hasKs = atVertices || mode == ShadingMode::phong;
  if (hasKs && !shading.diffuse) material.diffuse = Vec3(0);
  if (hasKs && !shading.specular) material.specular = Vec3(0);
  const CullFace cull = !material.twoSided ? instance.cull : *material.twoSided ? CullFace::none : CullFace::back;
  return {.material = material,
          .shading = mode,
          .alphaCutoff = material.cutout() ? material.alphaCutoff : 0,
          .state = {.cull = cull, .frontIsCw = instance.frontIsCw, .depthTest = DepthTest::less},
          .unsharedVertices = mode == ShadingMode::flat || mode == ShadingMode::wireframe};
}

/// Lines and points have no normals or texture coordinates, and win ties with the triangles that they lie on.
Draw lineOrPointDraw(const ResolvedMaterial& material) {
  return {.material = {.diffuse = material.diffuse, .opacity = material.opacity},
          .state = {.depthTest = DepthTest::lessOrEqual}};
}

/// The least share of a full shadow that a fragment of a shadow draw gives.
double leastOpacityOf(const Draw& draw) {
  return draw.material.opacity * (draw.material.hasAlphaMap() ? draw.alphaCutoff : 1);
}

}  // namespace

std::vector<Draw> drawsOf(const DrawList& list, std::size_t instance, const Scene& scene) {
  const Instance& drawn = list.instances[instance];
  std::vector<Draw> draws;
  for (const Primitive primitive : kPrimitives) {
    for (const std::uint32_t index : materialsInUse(drawn, primitive)) {
      const ResolvedMaterial& material = drawn.materials[index];
      Draw draw = primitive == Primitive::triangle ? triangleDraw(drawn, material, scene) : lineOrPointDraw(material);
      draw.instance = instance;
      draw.primitive = primitive;
      draw.materialIndex = index;
      const bool softWires = draw.shading == ShadingMode::wireframe && list.antialias;
      if (draw.material.translucent() || softWires) draw.state.blending = Blending::over;
      draw.state.depthWrite = !draw.material.translucent();
      if (!scene.depth.test) draw.state.depthTest = DepthTest::off;
      draws.push_back(std::move(draw));
    }
  }
  return draws;
}

Pass shadowPassOf(const DrawList& list, const Shadow& settings, DepthTest depthTest) {
  const bool masked = settings.mask && list.depthBits != DepthBits::fixed16;  // That buffer has no stencil.
  Pass pass{.kind = PassKind::shadow};
  for (std::size_t i = 0; i < list.instances.size(); ++i) {  // One outside the frustum may still cast a shadow into it.
    const Instance& instance = list.instances[i];
    if (instance.object == kGroundObject || instance.mesh().triangleCount() == 0) continue;
    Draw draw{.instance = i,
              .state = {.depthTest = depthTest,
                        .depthWrite = false,
                        .polygonOffset = settings.offset,
                        .oncePerPixel = masked,
                        .blending = Blending::over},
              .anyOrder = true};
    const auto letsLightThrough = [&](std::uint32_t index) {
      return instance.materials[index].translucent() || instance.materials[index].cutout();
    };
    if (std::ranges::none_of(materialsInUse(instance, Primitive::triangle), letsLightThrough)) {
      pass.draws.push_back(draw);
      continue;
    }
    for (const std::uint32_t index : materialsInUse(instance, Primitive::triangle)) {
      draw.materialIndex = index;
      draw.material = instance.materials[index];
      if (draw.material.opacity == 0) continue;
      draw.anyOrder = !draw.material.hasAlphaMap();
      if (draw.anyOrder) {
        draw.alphaCutoff = draw.material.cutout() ? draw.material.alphaCutoff : 0;
        if (!draw.material.cutout()) draw.material.texture = nullptr;
        pass.draws.push_back(draw);
        continue;
      }
      // An alpha map casts in bands, densest first, so that a faint texel cannot mask a dense one.
      for (const double cutoff : {0.75, 0.5, 0.25, 0.002}) {
        draw.alphaCutoff = cutoff;
        if (masked || cutoff < 0.25) pass.draws.push_back(draw);
      }
    }
  }
  std::ranges::stable_sort(pass.draws, std::greater(), leastOpacityOf);  // Under the mask, the first fragment wins.
  return pass;
}

std::vector<Pass> cameraPassesOf(const DrawList& list, const Scene& scene) {
  const bool sorted = scene.blend.order == BlendOrder::sorted;
  Pass ground;
  Pass shadow;
  Pass opaque;
  Pass translucent{.kind = sorted ? PassKind::backToFront : PassKind::asListed};
  for (std::size_t i = 0; i < list.instances.size(); ++i) {
    const bool isGround = list.instances[i].object == kGroundObject;
    for (Draw& draw : drawsOf(list, i, scene)) {
      draw.skipped = list.instances[i].skipped;
      if (draw.material.translucent()) {
        draw.premultiplied = scene.blend.premultiply;
        draw.state.blending = blendingOf(scene.blend);
        draw.state.depthWrite = scene.blend.depthWrite;
      }
      Pass& pass = isGround ? ground : draw.material.translucent() ? translucent : opaque;
      pass.draws.push_back(std::move(draw));
    }
  }
  if (list.shadow && list.camera.toViewer(list.instances.front().bounds.center()).y > 0) {
    shadow = shadowPassOf(list, scene.shadow, scene.depth.test ? DepthTest::lessOrEqual : DepthTest::off);
  }
  if (sorted) {  // This is the order of what the GPU leaves unsorted, beyond its most layers.
    std::ranges::stable_sort(translucent.draws, std::greater(), [&](const Draw& draw) {
      return list.camera.distanceTo(list.instances[draw.instance].bounds.center());
    });
  }
  std::vector<Pass> passes;
  for (Pass* pass : {&ground, &shadow, &opaque, &translucent}) {
    if (!pass->draws.empty()) passes.push_back(std::move(*pass));
  }
  return passes;
}

double wireHalfWidth(glm::ivec2 size) {
  return std::max(0.8, size.y / 900.0);
}

double pointSizeOf(const Mesh& mesh, glm::ivec2 size) {
  return std::max(1.0, size.y / (mesh.points.size() > 10000 ? 360.0 : 140.0));
}

}  // namespace pinhole
