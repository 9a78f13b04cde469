#include <algorithm>

#include <fmt/format.h>

#include "pipeline/keyframes.h"
#include "pipeline/pose.h"
#include "ui/motion_panels.h"
#include "ui/number_box.h"
#include "ui/widgets.h"

// The widgets of the keys that name parts of a model, and the time slider.

namespace pinhole::ui {

namespace {

int numberIn(const std::string& key, std::size_t part) {
  return static_cast<int>(parseNumber(split(key, ".").at(part)));
}

}  // namespace

std::string labelOf(const PanelContext& c, const Field& row, const std::string& key) {
  const bool inStep = c.editor.session().step.has_value();  // The stages' panels have the name above it.
  if (!inStep || row.key != "rotation" || key.find(".pose.") == std::string::npos) return std::string(row.label);
  const Instance* instance = c.frame().instanceOf(numberIn(key, 1));
  const int node = c.scene().objects[numberIn(key, 1)].pose[numberIn(key, 3)].node;
  const bool known = instance != nullptr && node < std::ssize(instance->model->nodes);
  return known ? titleOfNode(*instance->model, node) : std::string(row.label);
}

void clipWidget(const PanelContext& c, const std::string& key) {
  const int index = numberIn(key, 1);
  const Instance* instance = c.frame().instanceOf(index);
  const Clip* playing = instance != nullptr ? clipOf(c.scene().objects[index], *instance->model) : nullptr;
  const auto labelOf = [&](const Clip& clip) {
    return (clip.name.empty() ? "clip " : "") + titleOf(*instance->model, clip);
  };
  const std::string shown = playing != nullptr ? labelOf(*playing) : "none";
  if (!beginCombo(c, key.c_str(), shown, ImGui::GetContentRegionAvail().x)) return;
  if (item(c, -1, "none", playing == nullptr)) c.set(key, std::string("none"));
  for (int i = 0; instance != nullptr && i < std::ssize(instance->model->clips); ++i) {
    const Clip& clip = instance->model->clips[i];
    const std::string title = labelOf(clip);
    if (!item(c, i, title, &clip == playing)) continue;
    // A name may be used twice, or be one of the key's own words.
    c.set(key, clipOf({.clip = title}, *instance->model) == &clip ? title : std::to_string(i));
  }
  ImGui::EndCombo();
}

void morphField(const PanelContext& c, const std::string& key) {
  const int object = numberIn(key, 1);
  const auto target = static_cast<std::size_t>(numberIn(key, 3));
  const auto parts = c.frame().instancesOf(object);
  const auto owner =
      std::ranges::find_if(parts, [&](const Instance& part) { return target < part.mesh().morphTargets.size(); });
  if (owner == parts.end() || object >= std::ssize(c.scene().objects)) return;
  const std::vector<MorphWeight>& morphs = c.scene().objects[object].morphs;
  const Value stored = target < morphs.size() ? getValue(c.scene(), key) : Value();
  const Field& row = fieldOf(key);
  pinControl(c, key);
  ImGui::PushID(key.c_str());
  rowLabel(c, titleOfTarget(owner->mesh(), target), fmt::format("{}\n{}", row.help, key));
  numbersWidget(c, row, key, stored, [&](const Value& weight) {
    c.edit([&](Scene& scene) {
      std::vector<MorphWeight>& edited = scene.objects[object].morphs;
      edited.resize(std::max(edited.size(), target + 1));
      setValue(scene, key, weight);
    });
    c.state.motion.endTween();
  });
  ImGui::PopID();
  drawRefusal(c, key);
}

double durationOf(const Frame& frame) {
  const Instance* instance = frame.instanceOf(frame.scene.pick.object);
  if (instance == nullptr) return 0;
  const Object& object = frame.scene.objects[instance->object];
  const Clip* clip = clipOf(object, *instance->model);
  return std::max(clip != nullptr ? clip->duration : 0, keyframesDurationOf(object));
}

void timeSlider(const PanelContext& c) {
  const double duration = std::min(durationOf(c.frame()), 1e6);
  if (duration <= 0) return;
  auto time = static_cast<float>(loopedTime(c.frame().scene.animation.time, duration));
  const std::string text = fmt::format("{:.2f} of {:.2f} s", time, duration);  // It has no %, so it is its own format.
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  if (ImGui::SliderFloat("##time", &time, 0, static_cast<float>(duration), text.c_str(),
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    c.look([&](Scene& scene) {
      scene.animation = {.playing = false, .time = std::min(std::round(time * 1000.0) / 1000, duration)};
    });
  }
  spot(c, "time slider");
}

}  // namespace pinhole::ui
