#include "ui/shader_inputs.h"
#include "geometry/patterns.h"

#include <fmt/format.h>

#include <algorithm>

#include "glsl/syntax.h"
#include "scene/named_keys.h"
#include "ui/number_box.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

using glsl::ShaderInput;

void bindingWidget(const PanelContext& c, const ShaderInput& input) {
  const std::string key = std::string(kBindingPrefix) + input.name;
  const glsl::Source bound = input.sourceIn(c.scene().shaderInputs);
  if (!beginCombo(c, key.c_str(), glsl::bindingOf(bound).meaning, ImGui::GetContentRegionAvail().x)) return;
  for (const glsl::Source source : input.choices()) {
    const glsl::Binding& binding = glsl::bindingOf(source);
    if (item(c, static_cast<int>(source), binding.meaning, source == bound)) c.set(key, std::string(binding.name));
  }
  ImGui::EndCombo();
}

/// Returns whether the user wants to choose a file.
bool slotWidget(const PanelContext& c, const std::string& key, bool offersFiles) {
  const Value value = getValue(c.scene(), key);
  const std::string source = value == Value() ? "none" : std::get<std::string>(value);
  const auto titleOf = [](const std::string& name) {
    return name == "none" ? "white" : name.substr(name.find_last_of("/:") + 1);
  };
  if (!beginCombo(c, key.c_str(), titleOf(source), ImGui::GetContentRegionAvail().x)) return false;
  int id = 0;
  std::vector<std::string> sources{"none"};
  for (const std::string_view name : patternNames()) sources.push_back(fmt::format("{}{}", kBuiltinPrefix, name));
  for (const std::string& offered : sources) {
    if (item(c, ++id, titleOf(offered), offered == source)) c.set(key, offered);
  }
  const bool wantsFile = offersFiles && item(c, 0, "An image file…");
  ImGui::EndCombo();
  return wantsFile;
}

void numbersWidget(const PanelContext& c, const ShaderInput& input, const std::string& key) {
  const Value stored = getValue(c.scene(), key);
  Vec4 numbers = stored == Value() ? input.initial : std::get<Vec4>(stored);
  const glsl::Shape shape = glsl::shapeOf(input.type);
  Field limits = fieldOf(key);
  limits.integer = shape.base != 'f';
  if (shape.base == 'u' || shape.base == 'b') limits.min = 0;
  bool changed = input.isColor() && colorPicker(c, numbers);
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(shape.rows) - gap;
  for (int i = 0; i < shape.rows; ++i) {
    if (i > 0) ImGui::SameLine();
    ImGui::PushID(i);
    if (bool on = numbers[i] != 0; shape.base == 'b') {
      changed = ImGui::Checkbox("##on", &on) || changed;
      numbers[i] = on ? 1 : 0;
    } else {
      const auto speed = static_cast<float>(limits.integer ? 0.05 : 0.004 * std::max(std::abs(numbers[i]), 1.0));
      changed = numberBox(c, {key, limits, width, speed}, numbers[i]) == NumberEdit::changed || changed;
    }
    ImGui::PopID();
    spot(c, shape.rows == 1 ? key : fmt::format("{}.{}", key, i));
    if (input.type == "float" && numbers.x >= 0 && numbers.x <= 1) {
      const Vec2 corner(ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y - c.px(3));
      ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + Vec2(width * numbers.x, c.px(3))),
                                                packed(c.theme.palette().good), c.px(1.5));
    }
  }
  if (changed) c.set(key, numbers);
  drawRefusal(c, key);
}

/// Returns whether the user wants to choose a file.
bool valueWidget(const PanelContext& c, const ShaderInput& input, bool offersFiles) {
  if (input.type == "sampler2D") return slotWidget(c, std::string(kSamplerPrefix) + input.name, offersFiles);
  if (input.kind() == glsl::InputKind::vector || input.kind() == glsl::InputKind::scalar)
    numbersWidget(c, input, std::string(kUniformPrefix) + input.name);
  return false;
}

}  // namespace

std::string valueKeyOf(const ShaderInput& input) {
  return std::string(input.type == "sampler2D" ? kSamplerPrefix : kUniformPrefix) + input.name;
}

std::optional<std::string> drawShaderInputs(const PanelContext& c) {
  const Palette& palette = c.theme.palette();
  const ShaderInputs stated = c.scene().shaderInputs;
  std::vector<ShaderInput> inputs = c.measured.shaderInputs;
  if (inputs.empty()) paragraph("Once a shader is edited, its uniforms and attributes are listed here.", palette.faint);
  // What needs the user comes first.
  std::stable_partition(inputs.begin(), inputs.end(), [](const ShaderInput& input) {
    return input.guess == glsl::Source::own || input.guess == glsl::Source::identity ||
           input.guess == glsl::Source::nothing;
  });
  const float column = std::min(c.px(230), 0.48F * ImGui::GetContentRegionAvail().x);
  std::optional<std::string> wantsFile;
  int id = 0;
  for (const ShaderInput& input : inputs) {
    ImGui::PushID(++id);
    const std::string title = fmt::format("{}{} {}", input.attribute ? "in " : "", input.type, input.name);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(title.c_str());
    if (ImGui::GetItemRectSize().x + c.px(6) < column) ImGui::SameLine();
    ImGui::SetCursorPosX(column);
    bindingWidget(c, input);
    const glsl::Source source = input.sourceIn(stated);
    if (source == glsl::Source::own && !c.layout.compact) ImGui::SetCursorPosX(column);
    if (source == glsl::Source::own) pinControl(c, valueKeyOf(input));
    if (source == glsl::Source::own && valueWidget(c, input, true))
      wantsFile = std::string(kSamplerPrefix) + input.name;
    if (source == glsl::Source::time) fields(c, "animation.", {"playing", "time"});
    paragraph(input.warningIn(stated), palette.wrong);
    ImGui::PopID();
  }
  return wantsFile;
}

void shaderInputField(const PanelContext& c, const std::string& key) {
  const std::string name = key.substr(key.find('.') + 1);
  const auto input = std::ranges::find(c.measured.shaderInputs, name, &ShaderInput::name);
  if (key.starts_with(kShaderPrefix) || input == c.measured.shaderInputs.end()) return;
  ImGui::PushID(static_cast<int>(input - c.measured.shaderInputs.begin()));
  rowLabel(c, name, key);
  if (c.editor.session().hold().coversKey(key)) {
    ImGui::TextUnformatted("?");
  } else if (key.starts_with(kBindingPrefix) || input->attribute || input->kind() == glsl::InputKind::matrix) {
    bindingWidget(c, *input);
  } else {
    valueWidget(c, *input, false);
  }
  ImGui::PopID();
}

}  // namespace pinhole::ui
