#include "render/layer_reader.h"

#include <algorithm>

#include "pipeline/techniques.h"
#include "pipeline/trace.h"

namespace pinhole {

namespace {

/// Moves the near plane to halfway between the fragment and the one in front of it, and keeps the picture as it is.
Mat4 clippingBefore(const PixelTrace& trace, std::size_t fragment) {
  const double own = trace.fragments[fragment].depth;
  double before = -own;
  for (const Fragment& other : trace.fragments) {
    if (other.depth < own) before = std::max(before, other.depth);
  }
  return translation({0, 0, -std::max(own + before, 0.0)});  // NDC z is twice window z.
}

/// The draw that a fragment comes from, set to write its colour as it is.
Pass passOf(const Pass& translucent, const DrawList& list, const Fragment& fragment) {
  const std::vector<std::uint32_t>& materials =
      materialsOf(list.instances[fragment.instance].mesh(), fragment.primitive);
  Pass alone;
  for (Draw draw : translucent.draws) {
    if (draw.instance != fragment.instance || draw.primitive != fragment.primitive) continue;
    if (!materials.empty() && draw.materialIndex != materials[fragment.element]) continue;
    draw.premultiplied = false;
    draw.state = {.cull = draw.state.cull, .frontIsCw = draw.state.frontIsCw, .depthTest = DepthTest::less};
    alone.draws.push_back(std::move(draw));
  }
  return alone;
}

}  // namespace

std::vector<Vec3> gpuLayerColorsOf(Gpu& gpu, CameraPass& pass, const Frame& frame) {
  const PixelTrace& trace = probeOf(frame);
  if (trace.layers.size() < 2 || trace.layers.size() > kMostLayers + 1 || frame.editedShaders ||
      !onlyGpuExplains(frame))
    return {};
  DrawList list = frame;
  list.resolution = frame.windowSize;
  list.sampling = Sampling::centre;
  const auto read = [&] {
    pass.draw(gpu, list, {}, {}, {.probe = trace.pixel});
    return pass.measurements().color.value();
  };

  // The translucent pass is the last, and has all layers but the lowest. That is one of its own only if it replaces.
  const Pass translucent = std::move(list.passes.back());
  list.passes.pop_back();
  std::vector<Vec3> colors(trace.layers.size(), read());
  const Mat4 projection = list.camera.clipFromCamera;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const Layer& layer = trace.layers[i];
    if (!layer.fragment || !layer.shaded.material.translucent()) continue;
    list.passes = {passOf(translucent, list, trace.fragments[*layer.fragment])};
    list.camera.clipFromCamera = clippingBefore(trace, *layer.fragment) * projection;
    colors[i] = read();
  }
  return colors;
}

}  // namespace pinhole
