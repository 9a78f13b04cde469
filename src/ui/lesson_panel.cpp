#include <algorithm>

#include <fmt/format.h>

#include "ui/compat.h"
#include "ui/widgets.h"

// Playing a lesson, and writing one.

namespace pinhole::ui {

namespace {

constexpr const char* kPrompt = "Think first; the next press answers.";

/// What a control's label alone does not say: whose it is.
std::string ownerOf(const Scene& scene, const std::string& key) {
  const auto parts = split(key, ".");
  if (parts.size() < 3 || (parts[0] != "objects" && parts[0] != "lights")) return {};
  const std::size_t index = std::strtoul(std::string(parts[1]).c_str(), nullptr, 10);
  if (parts[0] == "lights") return scene.lights.size() > 1 ? fmt::format("Light {}", index) : "Light";
  if (index >= scene.objects.size()) return {};
  const bool inStep = parts.size() > 4 && parts[2] == "steps";
  const std::string step =
      inStep ? fmt::format(", step {}", std::strtoul(std::string(parts[3]).c_str(), nullptr, 10) + 1) : "";
  return titleOf(scene.objects[index]) + step;
}

void textRow(const Context& c, const char* label, std::string& text) {
  ImGui::PushID(label);
  textBox("##text", text, {rowLabel(c, label), 0});
  spot(c, label);
  ImGui::PopID();
}

/// Lists the names with a button to take each away, and a menu to add one from `offered`.
void nameList(const Context& c, const char* id, const char* prompt, std::vector<std::string>& names,
              const std::function<std::vector<std::string>()>& offered) {
  ImGui::PushID(id);
  for (int i = 0; i < std::ssize(names); ++i) {
    ImGui::PushID(i);
    const bool removed = button(c, "✕");
    ImGui::SameLine();
    paragraph(names[i] + " ");
    ImGui::PopID();
    if (removed) names.erase(names.begin() + i);
  }
  if (beginCombo(c, id, prompt, ImGui::GetContentRegionAvail().x)) {
    int index = 0;
    for (const std::string& name : offered()) {
      if (std::ranges::find(names, name) == names.end() && item(c, ++index, name)) names.push_back(name);
    }
    ImGui::EndCombo();
  }
  ImGui::PopID();
}

/// The keys that the step changes, and then all others for the picked object and light.
std::vector<std::string> offeredControls(const Context& c) {
  std::vector<std::string> keys;
  for (const Assignment& set : c.step()->set) {
    if (fieldOf(set.key).isValue() && keys.size() < 12) keys.push_back(set.key);
  }
  const std::function<void(const std::vector<Field>&, const std::string&)> add = [&](const auto& rows,
                                                                                     const auto& prefix) {
    for (const Field& row : rows) {
      const std::string key = prefix + std::string(row.key);
      if (row.isValue()) keys.push_back(key);
      if (row.type == FieldType::group) add(*row.children, key + ".");
      if (key == "objects") add(*row.children, fmt::format("objects.{}.", c.scene().pick.object));
      if (key == "lights") add(*row.children, fmt::format("lights.{}.", c.scene().pick.light));
    }
  };
  add(sceneFields(), "");
  return keys;
}

bool showsOtherThanStep(const Context& c) {
  const Session& session = c.editor.session();
  try {
    return session.scene != sceneOfStep(session.document, *session.step, session.answered, c.editor.pin);
  } catch (const BadValue&) {
    return true;
  }
}

void editStep(const Context& c) {
  Editor& editor = c.editor;
  Session& session = editor.session();
  Step& step = session.document.steps[*session.step];
  ImGui::PushID(static_cast<int>(*session.step));
  textRow(c, "Title", step.title);
  paragraph("Caption. {camera.fovy} quotes a live value.", c.theme.palette().faint);
  textBox("##caption", step.caption, {-1, ImGui::GetTextLineHeight() * 4 + 2 * ImGui::GetStyle().FramePadding.y}, true);
  spot(c, "Caption");
  textRow(c, "Answer", step.answer);
  rowLabel(c, "Hold back");
  constexpr std::array kHolds{"nothing", "numbers", "picture"};
  for (int i = 0; i < 3; ++i) {
    if (i > 0) ImGui::SameLine();
    if (button(c, kHolds[i], 0, static_cast<int>(step.hold) == i)) step.hold = static_cast<Hold>(i);
  }
  nameList(c, "controls", "Add a control", step.controls, [&] { return offeredControls(c); });
  nameList(c, "readouts", "Add a readout", step.readouts, [] {
    std::vector<std::string> names;
    for (const ReadoutInfo& info : allReadouts()) names.emplace_back(info.name);
    return names;
  });
  ImGui::PopID();
}

}  // namespace

int captionHeightOf(const Context& c, int width) {
  if (c.step() == nullptr) return 0;
  // The tallest of the lesson, so that the views keep their size from step to step.
  const ImGuiStyle& style = ImGui::GetStyle();
  const float wrap = static_cast<float>(width) - 2 * style.WindowPadding.x;
  const float row = ImGui::GetFrameHeight();
  compat::pushFont(c.theme.large);
  const auto heightOf = [&](const std::string& text) {
    return ImGui::CalcTextSize(wrapped(text, wrap - c.px(12)).c_str(), nullptr, false, wrap).y;
  };
  float tallest = 0;
  for (const Step& step : c.editor.session().document.steps) {
    tallest = std::max(tallest,
                       heightOf(step.caption) + (step.isQuestion() ? heightOf(step.answer) + style.ItemSpacing.y : 0));
  }
  ImGui::PopFont();
  return static_cast<int>(tallest + row + 2 * style.WindowPadding.y + 2 * style.ItemSpacing.y);
}

void drawStepButtons(const Context& c) {
  const Session& session = c.editor.session();
  const float side = std::max(ImGui::GetFrameHeight(), c.px(36));
  const std::string count = fmt::format("{} / {}", *session.step + 1, session.document.steps.size());
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 3 * side -
                       ImGui::CalcTextSize(count.c_str()).x - 3 * ImGui::GetStyle().ItemSpacing.x - c.px(8));
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", count.c_str());
  ImGui::SameLine(0, ImGui::GetStyle().ItemSpacing.x + c.px(8));
  if (button(c, "↺", side)) restoreStep(c);
  tooltip(c, "Restore this step (R)");
  ImGui::SameLine();
  if (button(c, "◀", side)) previousStep(c);
  ImGui::SameLine();
  if (button(c, "▶", side, true)) nextStep(c);
}

void drawStepText(const Context& c) {
  const Step& step = *c.step();
  const Palette& palette = c.theme.palette();
  if (c.layout.compact) heading(c, step.title);
  paragraph(withLiveValues(step.caption, c.frame(), c.measured, c.holds(Hold::numbers)));
  if (!step.isQuestion()) return;
  const bool answered = c.editor.session().answered;
  paragraph(answered ? withLiveValues(step.answer, c.frame(), c.measured) : kPrompt,
            answered ? palette.light : palette.faint);
}

void drawCaption(const Context& c) {
  if (c.layout.caption.empty() || c.step() == nullptr) return;
  beginArea("caption", c.layout.caption);
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const std::string title = c.step()->title;
  const float room = ImGui::GetContentRegionAvail().x - c.px(190);
  drawStepButtons(c);
  compat::pushFont(c.theme.large);
  if (ImGui::CalcTextSize(title.c_str()).x > room) {
    ImGui::PopFont();
    compat::pushFont(c.theme.body);
  }
  const ImVec4 clip(im(corner).x, im(corner).y, im(corner).x + room, im(corner).y + c.px(60));
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, im(corner + Vec2(0, c.px(2))), packed(c.theme.palette().good),
                                      title.c_str(), nullptr, 0, &clip);
  ImGui::PopFont();
  compat::pushFont(c.theme.large);
  drawStepText(c);
  ImGui::PopFont();
  ImGui::End();
}

void drawStepControls(const Context& c) {
  const Step step = *c.step();
  std::string owner;
  for (const std::string& key : step.controls) {
    if (std::string next = ownerOf(c.scene(), key); next != owner) {
      owner = std::move(next);
      owner.empty() ? ImGui::Separator() : heading(c, owner);
    }
    key == "shading.mode" || key == "camera.projection" || key == "camera.form" ? wideChoice(c, key) : field(c, key);
  }
  for (const std::string& name : step.readouts) {
    const ReadoutInfo* info = findReadout(name);
    if (info == nullptr) continue;
    heading(c, info->title);
    readout(c, name, step.readouts.size() > 2 ? Detail::values : Detail::formulas);
  }
}

void drawAuthoring(const Context& c) {
  Editor& editor = c.editor;
  Session& session = editor.session();
  textRow(c, "Lesson", session.document.title);
  if (item(c, -1, "The base scene, which steps change", !session.step)) glide(c, [&] { editor.goTo(std::nullopt); });
  for (std::size_t i = 0; i < session.document.steps.size(); ++i) {
    if (item(c, static_cast<int>(i), fmt::format("{}. {}", i + 1, session.document.steps[i].title),
             session.step == i)) {
      glide(c, [&] { editor.goTo(i); });
    }
  }
  if (button(c, "Capture as a new step", 0, true)) editor.captureStep();
  if (session.step) {
    if (nextButton(c, session.answered ? "Recapture the answer" : "Recapture"))
      glide(c, [&] { editor.recaptureStep(); });
    tooltip(c, "Make this step show the scene as it is now.");
    if (session.step && showsOtherThanStep(c)) {
      paragraph("The scene is not as this step has it. Capture or recapture it to keep it.", c.theme.palette().light);
    }
    if (button(c, "Earlier") && *session.step > 0) editor.moveStep(*session.step - 1);
    if (nextButton(c, "Later")) editor.moveStep(*session.step + 1);
    if (nextButton(c, "Delete")) glide(c, [&] { editor.deleteStep(); });
  }
  if (session.step) {
    ImGui::Separator();
    editStep(c);
  }
  ImGui::Separator();
  if (button(c, "Save")) save(c);
  if (nextButton(c, "Font for other scripts…")) chooseFile(c, Purpose::font);
  if (!session.document.font.empty() && nextButton(c, "No extra font")) session.document.font.clear();
}

}  // namespace pinhole::ui
