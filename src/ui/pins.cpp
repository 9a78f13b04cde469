#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "ui/panel_context.h"
#include "ui/widgets.h"

// Putting a control or a readout forward in the step that is being written.

namespace pinhole::ui {

namespace {

Step& stepOf(const PanelContext& c) {
  Session& session = c.editor.session();
  return session.document.steps[session.step.value()];
}

/// What a key of the step as written is called in the scene on screen, whose lists may have changed since.
std::string shownKeyOf(const PanelContext& c, const std::string& key) {
  Step step{.controls = {key}};
  Renumbering(c.editor.session().written, c.scene()).applyToWords(step);
  return step.controls.empty() ? "" : step.controls.front();
}

/// The rows of a readout that the step names. None if it has the whole readout, or nothing of it.
std::vector<std::string_view> rowsOf(const Step& step, const ReadoutInfo& info) {
  const auto entry = std::ranges::find(step.readouts, &info, findReadout);
  if (entry == step.readouts.end() || *entry == info.name) return {};
  return split(std::string_view(*entry).substr(info.name.size() + 1), ",");
}

/// No rows stand for the whole readout.
void setRows(Step& step, const ReadoutInfo& info, const std::vector<std::string_view>& ids) {
  auto entry = std::ranges::find(step.readouts, &info, findReadout);
  if (entry == step.readouts.end()) entry = step.readouts.emplace(entry);
  *entry = fmt::format("{}{}{}", info.name, ids.empty() ? "" : ".", fmt::join(ids, ","));
}

/// Returns whether it was pressed.
bool pinButton(const PanelContext& c, const std::string& name, bool pinned, float height = ImGui::GetFrameHeight()) {
  const Vec2 size(pinWidth(c) - ImGui::GetStyle().ItemSpacing.x, height);
  const Vec2 middle = vec(ImGui::GetCursorScreenPos()) + size / 2.0;
  ImGui::PushID(name.c_str());
  const bool pressed = ImGui::InvisibleButton("pin", im(size));
  ImGui::PopID();
  spot(c, "pin " + name);
  const Palette& palette = c.theme.palette();
  const ImU32 color = packed(pinned                   ? palette.light
                             : ImGui::IsItemHovered() ? palette.text
                                                      : faded(palette.faint, 0.55));
  const auto at = [&](double x, double y) { return im(middle + Vec2(c.px(x), c.px(y))); };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (pinned)
    list.AddRectFilled(im(middle - size / 2.0), im(middle + size / 2.0), packed(faded(palette.light, 0.2)), c.px(4));
  list.AddLine(at(0, 2), at(0, 8), color, c.px(1.3));
  list.AddRectFilled(at(-3.5, -7.5), at(4, -5.5), color, c.px(1));
  list.AddRectFilled(at(-2, -6), at(2.5, -1), color);
  list.AddQuadFilled(at(-2, -1.5), at(2.5, -1.5), at(5.5, 2.5), at(-5, 2.5), color);
  tooltip(c, pinned ? "Take it off this step." : "Pin it to this step.");
  ImGui::SameLine();
  return pressed;
}

}  // namespace

float pinWidth(const PanelContext& c) {
  if (!c.state.showsPins || c.state.measuring || !c.editor.session().step) return 0;
  return ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
}

bool stepHas(const PanelContext& c, const std::string& key) {
  return c.attempt([&] {
    const Session& session = c.editor.session();
    const std::string cause = "Recapture the step first: objects or lights have been added or removed since.";
    if (shownKeyOf(c, key) != key) throw BadValue(cause);
    try {
      if (findField(key) != nullptr) getValue(sceneOfStep(session.document, *session.step, session.answered), key);
    } catch (const BadValue&) {
      throw BadValue(cause);
    }
  });
}

void pinControl(const PanelContext& c, const std::string& key) {
  if (pinWidth(c) == 0) return;
  std::vector<std::string>& controls = stepOf(c).controls;
  const auto found = std::ranges::find(controls, key, [&](const std::string& own) { return shownKeyOf(c, own); });
  const bool pressed = pinButton(c, key, found != controls.end());
  ImGui::AlignTextToFramePadding();
  if (!pressed) return;
  if (found != controls.end()) {
    controls.erase(found);
  } else if (stepHas(c, key)) {
    controls.push_back(key);
  }
}

void pinReadout(const PanelContext& c, const ReadoutInfo& info) {
  if (pinWidth(c) == 0) return;
  std::vector<std::string>& readouts = stepOf(c).readouts;
  const auto same = [&](const std::string& name) { return findReadout(name) == &info; };
  const bool pressed = pinButton(c, fmt::format("readout {}", info.name), std::ranges::any_of(readouts, same));
  ImGui::AlignTextToFramePadding();
  paragraph(info.title, c.theme.palette().faint);
  if (pressed && std::erase_if(readouts, same) == 0) readouts.emplace_back(info.name);
}

void pinRow(const PanelContext& c, const ReadoutInfo& info, const Readout& shown, const Line& row) {
  if (pinWidth(c) == 0 || row.id.empty()) return;
  Step& step = stepOf(c);
  std::vector<std::string_view> ids = rowsOf(step, info);
  if (ids.empty() && std::ranges::count(step.readouts, info.name) > 0) {
    for (const Line& line : shown) {
      if (!line.id.empty() && std::ranges::count(ids, line.id) == 0) ids.emplace_back(line.id);
    }
  }
  const bool pinned = std::ranges::count(ids, row.id) > 0;
  if (!pinButton(c, row.quantity.name, pinned, ImGui::GetTextLineHeight())) return;
  if (std::erase(ids, row.id) == 0) ids.emplace_back(row.id);
  if (!ids.empty()) return setRows(step, info, ids);
  step.readouts.erase(std::ranges::find(step.readouts, &info, findReadout));
}

void addReadout(Step& step, const std::string& name) {
  const ReadoutInfo& info = *findReadout(name);
  if (name == info.name) return setRows(step, info, {});
  std::vector<std::string_view> ids = rowsOf(step, info);
  const std::string_view row = std::string_view(name).substr(info.name.size() + 1);
  if (std::ranges::count(ids, row) == 0) ids.push_back(row);
  setRows(step, info, ids);
}

}  // namespace pinhole::ui
