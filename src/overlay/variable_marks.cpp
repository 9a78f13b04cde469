// A shader's variable as an arrow in the observer, and the legend of one that is drawn as a picture.

#include <fmt/format.h>

#include "overlay/marks.h"
#include "overlay/shader_readouts.h"
#include "pipeline/trace.h"
#include "scene/value.h"

namespace pinhole {

void markVariableArrow(const Canvas& c, const Measurements& measured) {
  const auto variable = glsl::variableNameOf(c.scene.show.arrow);
  const glsl::ShaderTrace* trace = variable ? traceOf(variable->stage, measured) : nullptr;
  const glsl::VariableValue* value = trace != nullptr ? variable->in(*trace) : nullptr;
  if (value == nullptr || value->numbers.size() < 3) return;
  const ResolvedCamera& camera = c.frame.camera;
  const Instance* instance = c.frame.picked();
  Vec3 from(0);
  if (variable->stage == glsl::Stage::vertex) {
    if (c.frame.withPickedVertex() == nullptr) return;
    from = traceVertex(c.frame, *instance, c.scene.pick.vertex).world;
  } else {
    if (!c.frame.probe) return;
    const PixelTrace& probe = probeOf(c.frame);
    from = camera.pointAt(probe.ndc, camera.distanceAt(trace->depth));
    if (probe.front) instance = &c.frame.instances[probe.fragments[*probe.front].instance];
  }
  Vec3 along(value->numbers[0], value->numbers[1], value->numbers[2]);
  const double length = glm::length(along);
  if (c.scene.show.arrowSpace == ArrowSpace::camera) along = glm::inverse(Mat3(camera.cameraFromWorld)) * along;
  if (c.scene.show.arrowSpace == ArrowSpace::object && instance != nullptr)
    along = Mat3(instance->worldFromObject) * along;
  const Vec3 to = from + unitOr(along, Vec3(0)) * (std::min(length, 2.0) * kUnitArrow * c.unit);
  const bool drawable = std::isfinite(glm::length(to)) && to != from;
  if (drawable) c.top.arrow(from, to, {c.palette.wrong, 3.5});
  c.top.valueLabel(
      c.scene.show.arrow, drawable ? to : from,
      drawable ? fmt::format("{}, length {}", value->name, shortNumber(length)) : value->name + " = " + value->text(),
      c.palette.wrong);
}

void addVariableLegend(const Frame& frame, Overlay& overlay) {
  const auto variable = glsl::variableNameOf(frame.variable);
  if (!variable || frame.picture != Picture::color) return;
  overlay.legend = {{fmt::format("{} = {}", variable->name, shortNumber(frame.variableRange.x)), Color(0, 0, 0, 1)},
                    {shortNumber(frame.variableRange.y), Color(1)},
                    {"NaN", Color(1, 0, 1, 1)}};
}

}  // namespace pinhole
