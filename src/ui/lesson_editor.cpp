#include <fmt/format.h>

#include "ui/context.h"
#include "ui/widgets.h"

// Writing a lesson in the window.

namespace pinhole::ui {

namespace {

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
    if (fieldOf(set.key).isValue() && !set.key.starts_with(kShaderPrefix) && keys.size() < 12) keys.push_back(set.key);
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

/// The rows of the step's readouts, and then the keys.
std::vector<std::string> offeredResults(const Context& c) {
  std::vector<std::string> names;
  for (const std::string& readout : c.step()->readouts) {
    for (const Line& line : linesOf(readout, c.frame(), c.measured)) {
      if (!line.id.empty()) names.push_back(line.quantity.name);
    }
  }
  for (std::string& key : offeredControls(c)) names.push_back(std::move(key));
  return names;
}

bool showsOtherThanStep(const Context& c) {
  const Session& session = c.editor.session();
  try {
    Scene written = sceneOfStep(session.document, *session.step, session.answered, c.editor.pin);
    if (!session.scene.camera.aspect && showsNumbers(*c.step(), written)) written.camera.aspect.reset();
    return session.scene != written;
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
  if (button(c, "picture", 0, step.hold.picture)) step.hold.picture = !step.hold.picture;
  if (nextButton(c, "all numbers", step.hold.numbers)) step.hold.numbers = !step.hold.numbers;
  nameList(c, "held", "Hold back one result", step.hold.names, [&] { return offeredResults(c); });
  nameList(c, "controls", "Add a control", step.controls, [&] { return offeredControls(c); });
  nameList(c, "readouts", "Add a readout", step.readouts, [] {
    std::vector<std::string> names;
    for (const ReadoutInfo& info : allReadouts()) names.emplace_back(info.name);
    return names;
  });
  ImGui::PopID();
}

}  // namespace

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
  if (button(c, "Capture as a new step", 0, true)) c.attempt([&] { editor.captureStep(); });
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
