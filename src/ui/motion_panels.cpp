#include "ui/motion_panels.h"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/keyframes.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

void keyframeFields(const PanelContext& c, int object) {
  using Keys = std::vector<Keyframe>;
  const auto edit = [&](const std::function<void(Keys&)>& change) {
    c.edit([&](Scene& scene) { change(scene.objects[object].keyframes); });
  };
  const auto count = [&] { return static_cast<int>(c.scene().objects[object].keyframes.size()); };
  for (int i = 0; i < count(); ++i) {
    ImGui::PushID(i);
    rowLabel(c, fmt::format("Keyframe {}", i + 1));
    if (button(c, "✕")) edit([&](Keys& keys) { keys.erase(keys.begin() + i); });
    fields(c, fmt::format("objects.{}.keyframes.{}.", object, i), {"time", "position", "rotation", "scale"});
    ImGui::PopID();
  }
  if (count() < fieldOf("objects.0.keyframes").max && button(c, "+ keyframe")) {
    edit([](Keys& keys) {
      keys.push_back(keys.empty() ? Keyframe{} : keys.back());
      if (keys.size() > 1) keys.back().time += 1;
    });
  }
  if (count() == 0) return;
  fields(c, "keyframing.", {"blend", "show"});
  readout(c, "keyframe");
}

}  // namespace

void animationSections(const PanelContext& c) {
  const int object = c.scene().pick.object;
  const std::string prefix = fmt::format("objects.{}.", object);
  const auto parts = c.frame().instancesOf(object);
  const bool hasClips = !parts.empty() && !parts.front().model->clips.empty();
  if (section(c, "Animation", hasClips)) {
    if (hasClips) field(c, prefix + "clip");
    fields(c, "animation.", {"playing", "time"});
    fields(c, prefix, {"spin", "spin_axis", "slide"});
  }
  if (object < std::ssize(c.scene().objects) && section(c, "Keyframes")) keyframeFields(c, object);

  std::size_t targets = 0;
  for (const Instance& part : parts) targets = std::max(targets, part.mesh().morphTargets.size());
  if (targets > 0 && section(c, "Morph targets")) {
    const auto most = static_cast<std::size_t>(fieldOf("objects.0.morphs").max);
    for (std::size_t i = 0; i < std::min(targets, most); ++i) field(c, fmt::format("{}morphs.{}.weight", prefix, i));
    readout(c, "morph");
  }
  if (!section(c, "Skinning")) return;
  if (parts.empty() || parts.front().model->skins.empty()) {
    field(c, "skinning.skeleton");
    paragraph("This model has no skin. The built-in arm and figure have one.", c.theme.palette().faint);
    return;
  }
  fields(c, "skinning.", {"method", "weights"});
  toggles(c, {"skinning.skeleton", "skinning.inverse_bind"});
  readout(c, "skin");
}

void arcballSection(const PanelContext& c) {
  if (!section(c, "Arcball")) return;
  field(c, "arcball.show");
  if (!c.scene().arcball.show) return;
  fields(c, "arcball.", {"from", "to", "doubled"});
  readout(c, "arcball");
}

void pickingSection(const PanelContext& c) {
  if (!section(c, "Picking")) return;
  field(c, "picking.show");
  if (!c.scene().picking.show) return;
  fields(c, "", {"probe.at", "picking.volume"});
  readout(c, "picking");
}

void bezierSection(const PanelContext& c) {
  if (!section(c, "Bézier curves and patches")) return;
  field(c, "bezier.show");
  switch (c.scene().bezier.show) {
    case BezierStudy::off: return;
    case BezierStudy::curve: fields(c, "bezier.", {"p0", "p1", "p2", "p3", "t", "rounds"}); break;
    case BezierStudy::patch: fields(c, "bezier.", {"patch", "s", "t"}); break;
    case BezierStudy::net: return field(c, "bezier.patch");
  }
  readout(c, "bezier");
}

}  // namespace pinhole::ui
