#include <algorithm>

#include <fmt/format.h>

#include "geometry/patterns.h"
#include "geometry/shapes.h"
#include "pipeline/autos.h"
#include "scene/named_keys.h"
#include "scene/titles.h"
#include "ui/motion_panels.h"
#include "ui/number_box.h"
#include "ui/shader_inputs.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

bool isSwungByClock(const std::string& key) {
  return key == "slerp.t" || key == "bezier.t";
}

void assign(const PanelContext& c, const std::string& key, const Value& value) {
  // A field that restates others starts from where its edit began, so that half-typed values leave no trace.
  const bool restated = c.state.restating && c.state.restating->key == key;
  const auto change = [&](Scene& scene) {
    scene = patched(restated ? c.state.restating->before : scene, {{key, value}}, c.editor.pin);
    if (isSwungByClock(key)) scene.animation = {};  // So that t is what has been set.
  };
  std::optional<Refusal>& refusal = c.state.refusal;
  if (refusal && refusal->key == key && refusal->box == 0) refusal.reset();
  if (c.attempt([&] { c.editor.edit(change); }, key)) c.state.motion.endTween();
}

bool isCoordinate(const Field& row, const std::string& key) {
  return row.type == FieldType::numbers && (row.count == 3 || key.ends_with("axis_angle"));
}

/// How far through its range a number is, where it has a range that one slides along.
std::optional<float> shareOf(const PanelContext& c, const Field& row, const std::string& key, double value) {
  const double most = key == "raster.step" ? autoValueOf(c.frame(), key).x : row.max;
  const bool slides = row.count == 1 && row.min >= 0 && !row.logarithmic && (most <= 180 || key == "raster.step");
  if (!slides || most <= row.min) return std::nullopt;
  return static_cast<float>(std::clamp((value - row.min) / (most - row.min), 0.0, 1.0));
}

/// Change per pixel dragged.
float speedOf(const PanelContext& c, const Field& row, const std::string& key, double value, int component) {
  const double length = 0.002 * glm::distance(c.frame().camera.eye, c.frame().camera.at);
  if (row.logarithmic) return static_cast<float>(std::max(0.008 * std::abs(value), row.min >= 0 ? 1e-6 : length / 50));
  if (component == 3 && key.ends_with("axis_angle")) return 0.4F;
  return static_cast<float>(row.speed > 0 ? row.speed : length);
}

void choose(const PanelContext& c, const std::string& key, std::string_view name) {
  assign(c, key, std::string(name));
  if (key == "camera.preset" || key == "view.space") c.state.motion.beginTween(c.now);
}

void choiceWidget(const PanelContext& c, const Field& row, const std::string& key, const std::string& chosen) {
  const auto names = row.choiceNames();
  const float room = ImGui::GetContentRegionAvail().x;
  const float gap = c.px(2);
  const auto widthOf = [&](std::string_view name) {
    return std::max(ImGui::CalcTextSize(choiceLabel(row, name).c_str()).x + c.px(6), ImGui::GetFrameHeight());
  };
  float spare = room + gap;
  for (const std::string_view name : names) spare -= widthOf(name) + gap;
  if (spare < 0) {
    if (!beginCombo(c, key.c_str(), choiceLabel(row, chosen), room)) return;
    for (int i = 0; i < std::ssize(names); ++i) {
      if (item(c, i, choiceLabel(row, names[i]), names[i] == chosen)) choose(c, key, names[i]);
      spot(c, fmt::format("{}={}", key, names[i]));
    }
    ImGui::EndCombo();
    return;
  }
  for (const std::string_view name : names) {
    if (name != names.front()) ImGui::SameLine(0, gap);
    if (button(c, choiceLabel(row, name), widthOf(name) + spare / static_cast<float>(names.size()), name == chosen)) {
      choose(c, key, name);
    }
    spot(c, fmt::format("{}={}", key, name));
  }
}

void sourceWidget(const PanelContext& c, const std::string& key, const std::string& source) {
  const bool isModel = key.ends_with("model");
  if (!beginCombo(c, key.c_str(), source.substr(source.find_last_of("/:") + 1), ImGui::GetContentRegionAvail().x))
    return;
  std::vector<std::string> offered{"auto", "none"};
  if (isModel) offered.clear();
  for (const std::string_view name : isModel ? shapeNames() : patternNames())
    offered.push_back(fmt::format("builtin:{}", name));
  for (int i = 0; i < std::ssize(offered); ++i) {
    if (item(c, i, offered[i].substr(offered[i].find(':') + 1), offered[i] == source)) assign(c, key, offered[i]);
  }
  if (!isModel && item(c, -1, "An image file…")) {
    c.set("pick.object", parseNumbers(split(key, ".")[1], 1));
    c.state.wantsFile = Purpose::texture;
    c.state.imageKey = key;
  }
  ImGui::EndCombo();
}

void textWidget(const PanelContext& c, const Field& row, const std::string& key, std::string text) {
  if (row.key == "clip") return clipWidget(c, key);
  if (!row.derived) {
    if (textBox("##text", text, {ImGui::GetContentRegionAvail().x, 0})) assign(c, key, text);
    spot(c, key);
    return;
  }
  // Typed steps are taken when the typing ends; until then they are seldom well formed.
  const bool restated = c.state.restating && c.state.restating->key == key;
  if (restated) text = std::get<std::string>(c.state.restating->value);
  textBox("##text", text, {ImGui::GetContentRegionAvail().x, 0});
  spot(c, key);
  if (ImGui::IsItemActive()) {
    c.state.restating = {key, text, c.scene()};
  } else if (restated) {
    c.state.restating.reset();
    if (Value(text) != getValue(c.scene(), key)) assign(c, key, text);
  }
  if (ImGui::CalcTextSize(text.c_str()).x > ImGui::GetItemRectSize().x - c.px(12))
    paragraph(text, c.theme.palette().faint);
}

void toggleWidget(const PanelContext& c, const Field& row, const std::string& key, bool on) {
  if (key == "animation.playing") {
    if (button(c, on ? "■ Pause" : "▶ Play")) togglePlaying(c);
  } else if (ImGui::Checkbox(std::string(row.label).c_str(), &on)) {
    assign(c, key, on);
  }
  spot(c, key);
  tooltip(c, fmt::format("{}\n{}", row.help, key));
}

void parentWidget(const PanelContext& c, const std::string& key, int parent) {
  const auto& objects = c.scene().objects;
  const bool known = parent >= 0 && parent < std::ssize(objects);
  if (!beginCombo(c, key.c_str(), known ? titleOf(objects[parent]) : "the world", ImGui::GetContentRegionAvail().x))
    return;
  for (int i = -1; i < std::ssize(objects); ++i) {
    if (key == fmt::format("objects.{}.parent", i)) continue;
    if (item(c, i, i < 0 ? "the world" : titleOf(objects[i]), i == parent)) {
      assign(c, key, Vec4(i, 0, 0, 0));
      break;  // The list that `objects` names has been replaced.
    }
  }
  ImGui::EndCombo();
}

void objectWidget(const PanelContext& c, const std::string& key, int picked) {
  const auto& objects = c.scene().objects;
  const std::string shown = picked < std::ssize(objects) ? titleOf(objects[picked]) : "none";
  if (!beginCombo(c, key.c_str(), shown, ImGui::GetContentRegionAvail().x)) return;
  for (int i = 0; i < std::ssize(c.scene().objects); ++i) {
    if (!item(c, i, titleOf(c.scene().objects[i]), i == picked)) continue;
    c.edit([&](Scene& scene) {
      scene.pick.object = i;
      scene.pick.node = scene.pick.vertex = scene.pick.triangle = -1;
      scene.pick.handle = Handle::object;
    });
  }
  ImGui::EndCombo();
}

}  // namespace

void numbersWidget(const PanelContext& c, const Field& row, const std::string& key, const Value& stored,
                   const std::function<void(const Value&)>& set) {
  const bool automatic = std::holds_alternative<std::monostate>(stored);
  const bool restated = c.state.restating && c.state.restating->key == key;
  Vec4 numbers = automatic ? autoValueOf(c.frame(), key) : std::get<Vec4>(restated ? c.state.restating->value : stored);
  if (key == "animation.time") numbers.x = std::round(c.frame().scene.animation.time * 1000) / 1000;
  if (isSwungByClock(key) && c.frame().scene.animation.time != 0)
    numbers.x = std::round(swungByClock(numbers.x, c.frame().scene) * 1000) / 1000;
  const ImGuiStyle& style = ImGui::GetStyle();
  const bool autoButton = row.takesAuto && key != "camera.eye" && key != "camera.at";
  const float autoWidth = std::max(ImGui::CalcTextSize("auto").x + c.px(8), ImGui::GetFrameHeight());

  bool changed = row.type == FieldType::color && colorPicker(c, numbers);
  if (changed) numbers = glm::clamp(numbers, 0.0, 1.0);
  const auto count = static_cast<float>(row.count);
  const float reserved = autoButton ? autoWidth + style.ItemSpacing.x : 0;
  if ((ImGui::GetContentRegionAvail().x - reserved) / count <
      std::max(c.px(44), ImGui::GetFrameHeight() + style.ItemSpacing.x)) {
    ImGui::NewLine();
  }
  const float width = (ImGui::GetContentRegionAvail().x - reserved - style.ItemSpacing.x * (count - 1)) / count;
  bool active = false;
  for (int i = 0; i < row.count; ++i) {
    if (i > 0) ImGui::SameLine();
    ImGui::PushID(i);
    const bool none = meansNone(row, stored) && !isTypedIn();
    ImGui::PushStyleColor(ImGuiCol_Text,
                          none ? ImVec4() : style.Colors[automatic ? ImGuiCol_TextDisabled : ImGuiCol_Text]);
    const NumberEdit edit = numberBox(c, {key, row, width, speedOf(c, row, key, numbers[i], i), automatic}, numbers[i]);
    changed = changed || edit == NumberEdit::changed;
    if (edit == NumberEdit::backToAuto) set(Value());
    ImGui::PopStyleColor();
    ImGui::PopID();
    active = active || ImGui::IsItemActive();
    spot(c, row.count == 1 ? key : fmt::format("{}.{}", key, i));
    if (none) {
      const Vec2 margin = (vec(ImGui::GetItemRectSize()) - vec(ImGui::CalcTextSize("none"))) / 2.0;
      ImGui::GetWindowDrawList()->AddText(im(vec(ImGui::GetItemRectMin()) + margin), packed(c.theme.palette().faint),
                                          "none");
    }
    if (const auto share = shareOf(c, row, key, numbers[i])) {
      const ImVec2 high = ImGui::GetItemRectMax();
      const float left = ImGui::GetItemRectMin().x;
      ImGui::GetWindowDrawList()->AddRectFilled({left, high.y - c.px(3)}, {left + width * *share, high.y},
                                                packed(c.theme.palette().good), c.px(1.5));
    }
    if (i < 3 && isCoordinate(row, key)) {
      const ImVec2 low = ImGui::GetItemRectMin();
      ImGui::GetWindowDrawList()->AddRectFilled(low, {low.x + c.px(3), ImGui::GetItemRectMax().y},
                                                packed(c.theme.palette().axes[i]), c.px(1.5));
    }
  }
  if (row.derived && active) c.state.restating = {key, numbers, restated ? c.state.restating->before : c.scene()};
  if (changed) set(numbers);
  if (restated && !active) c.state.restating.reset();
  if (!autoButton) return;
  ImGui::SameLine();
  if (button(c, "auto", autoWidth, automatic)) set(automatic ? Value(numbers) : Value());
  spot(c, key + ".auto");
}

void field(const PanelContext& c, const std::string& key) {
  const Field* row = nullptr;
  Value value;
  try {
    row = &fieldOf(key);
    if (namedFieldOf(key) != nullptr) return shaderInputField(c, key);
    if (row->key == "weight" && !c.editor.session().hold().coversKey(key)) return morphField(c, key);
    // A camera that is still `auto` has its numbers only in the frame.
    const bool floating = key.starts_with("camera.") && row->derived && (!c.scene().camera.eye || !c.scene().camera.at);
    value = getValue(floating ? c.frame().scene : c.scene(), key);
  } catch (const BadValue&) {
    return;
  }
  pinControl(c, key);
  if (c.editor.session().hold().coversKey(key)) {
    rowLabel(c, row->label);
    ImGui::TextUnformatted("?");
    return;
  }
  if (row->type == FieldType::matrix) {
    readout(c, quantityOfMatrixKey(key), Detail::values);
    return;
  }
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  linkRect(c.state.links, key, corner - Vec2(c.px(4), 0),
           corner + Vec2(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()));
  ImGui::PushStyleColor(ImGuiCol_Text, im(colorOf(c.state.links.colors, key).value_or(c.theme.palette().text)));
  ImGui::PushID(key.c_str());
  if (row->type != FieldType::toggle) rowLabel(c, labelOf(c, *row, key), fmt::format("{}\n{}", row->help, key));
  switch (row->type) {
    case FieldType::toggle: toggleWidget(c, *row, key, std::get<bool>(value)); break;
    case FieldType::choice: choiceWidget(c, *row, key, std::get<std::string>(value)); break;
    case FieldType::source: sourceWidget(c, key, std::get<std::string>(value)); break;
    case FieldType::text: textWidget(c, *row, key, std::get<std::string>(value)); break;
    case FieldType::list: ImGui::TextUnformatted(formatValue(*row, value).c_str()); break;
    default:
      if (row->key == "parent") {
        parentWidget(c, key, static_cast<int>(std::get<Vec4>(value).x));
      } else if (key == "pick.object") {
        objectWidget(c, key, c.scene().pick.object);
      } else if (key != "pick.node" || !nodeWidget(c)) {
        numbersWidget(c, *row, key, value, [&](const Value& edited) { assign(c, key, edited); });
        if (key == "animation.time") timeSlider(c);
      }
  }
  ImGui::PopID();
  ImGui::PopStyleColor();
  drawRefusal(c, key);
}

void fields(const PanelContext& c, const std::string& prefix, std::initializer_list<const char*> keys) {
  for (const char* key : keys) field(c, prefix + key);
}

void toggles(const PanelContext& c, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    const std::string label(fieldOf(key).label);
    if (key != *keys.begin()) {
      sameLineIfRoom(ImGui::CalcTextSize(label.c_str()).x + ImGui::GetFrameHeight() + c.px(6) + pinWidth(c));
    }
    field(c, key);
  }
}

void wideChoice(const PanelContext& c, const std::string& key) {
  if (c.editor.session().hold().coversKey(key)) return field(c, key);
  pinControl(c, key);
  ImGui::PushID(key.c_str());
  choiceWidget(c, fieldOf(key), key, std::get<std::string>(getValue(c.scene(), key)));
  ImGui::PopID();
}

}  // namespace pinhole::ui
