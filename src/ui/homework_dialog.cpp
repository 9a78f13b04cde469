#include <fmt/format.h>

#include <algorithm>

#include "homework/tutor.h"
#include "ui/compat.h"
#include "ui/context.h"
#include "ui/widgets.h"

// The student's id, how the open sheet stands, handing it in, and the built-in sheets.

namespace pinhole::ui {

namespace {

using Result = Verdict::Result;

constexpr std::size_t kLongestId = 100;

void drawStandings(const Context& c) {
  constexpr std::array kWords{"not answered", "unreadable", "not yet right", "right"};
  const Document& document = c.editor.session().document;
  const Palette& palette = c.theme.palette();
  const std::vector<Standing>& standings = c.host.tutor().standings();
  if (standings.empty()) c.state.busyUntil = std::max(c.state.busyUntil, c.now + 1e-3);
  double earned = 0;
  double possible = 0;
  for (const auto& [index, result] : standings) {
    if (index >= document.steps.size() || !document.steps[index].exercise) continue;
    const Step& step = document.steps[index];
    possible += step.exercise->points;
    earned += result == Result::right ? step.exercise->points : 0;
    const char* word = kWords[static_cast<std::size_t>(result)];
    const float width = ImGui::CalcTextSize(word).x + c.px(6);
    const std::string title = fmt::format("{}. {}", index + 1, step.title.empty() ? step.exercise->id : step.title);
    if (item(c, static_cast<int>(index), title, false, width + c.px(6))) {
      c.state.dialog = Dialog::none;
      glide(c, [&, chosen = index] { c.editor.goTo(chosen); });
      return;
    }
    const Vec2 at(ImGui::GetItemRectMax().x - width,
                  ImGui::GetItemRectMin().y + (ImGui::GetItemRectSize().y - ImGui::GetFontSize()) / 2);
    const Color& color = result == Result::right        ? palette.good
                         : result == Result::unanswered ? palette.faint
                                                        : palette.wrong;
    ImGui::GetWindowDrawList()->AddText(im(at), packed(color), word);
  }
  paragraph(fmt::format("{} of {} points so far.", shortNumber(earned), shortNumber(possible)));
}

void drawOpenSheet(const Context& c) {
  const Sitter& sitter = c.host.tutor().sitter();
  const std::string& title = c.editor.session().document.title;
  heading(c, title.empty() ? "Homework" : title);
  if (sitter.role == Sitter::Role::author) {
    paragraph("Close the lesson editor to do this sheet as a student.");
    return;
  }
  if (sitter.role == Sitter::Role::student) drawStudentId(c);
  drawStandings(c);
  if (sitter.student.empty()) return;
  paragraph(
      "The file holds your id, your answers, your earlier tries and how many hints you took. Upload it where your "
      "course asks for it.",
      c.theme.palette().faint);
  if (button(c, "Save the hand-in…", 0, true)) chooseFile(c, Purpose::handIn);
}

}  // namespace

void drawStudentId(const Context& c) {
  std::optional<std::string>& typed = c.state.exercise.typedId;
  std::string& student = c.preferences.student;
  if (student.empty()) paragraph("Type your student id first: it decides your numbers.", c.theme.palette().light);
  std::string text = typed.value_or(student);
  const float room = rowLabel(c, "Student id");
  const float buttonWidth = c.px(56);
  const bool entered = textBox("##student", text, {room - buttonWidth - ImGui::GetStyle().ItemSpacing.x - c.px(2), 0},
                               false, ImGuiInputTextFlags_EnterReturnsTrue);
  spot(c, "Student id");
  typed = text != student ? std::optional(text) : std::nullopt;
  ImGui::SameLine();
  const bool fits = text.size() <= kLongestId;
  if ((button(c, "Use", buttonWidth, typed.has_value()) || entered) && fits) {
    student = trimmed(text);
    typed.reset();
  }
  if (!fits) paragraph("That is too long for an id.", c.theme.palette().wrong);
  if (typed && !student.empty())
    paragraph("Another id has other numbers and its own answers. Yours stay under the old one.",
              c.theme.palette().light);
}

void drawHomework(const Context& c) {
  const bool open = !exerciseStepsOf(c.editor.session().document).empty();
  if (open) drawOpenSheet(c);
  if (!open) heading(c, "Homework sheets");
  if (!open || section(c, "Built-in sheets")) {
    ImGui::PushID("sheets");
    int id = 0;
    for (const LessonEntry& sheet : c.host.sheets()) {
      if (!item(c, ++id, sheet.title)) continue;
      c.state.dialog = Dialog::none;
      openLesson(c, sheet.name);
    }
    ImGui::PopID();
  }
  if (button(c, "Close")) closeUppermost(c);
}

}  // namespace pinhole::ui
