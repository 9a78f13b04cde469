#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "homework/tutor.h"
#include "homework/typed_answer.h"
#include "ui/context.h"
#include "ui/widgets.h"

// Where the answer to an exercise is typed: a cell for each number, or one box for all.

namespace pinhole::ui {

namespace {

constexpr std::size_t kMostCells = 16;

/// Returns whether Enter was pressed in the last cell.
bool drawCells(const Context& c, std::vector<std::string>& cells, int columns, const std::vector<bool>& isOff,
               ImGuiInputTextFlags flags) {
  const float gap = c.px(3);
  const float room = ImGui::GetContentRegionAvail().x - c.px(2);
  const float width = (room - gap * static_cast<float>(columns - 1)) / static_cast<float>(columns);
  bool finished = false;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(gap, gap));
  for (int i = 0; i < std::ssize(cells); ++i) {
    if (i % columns != 0) ImGui::SameLine();
    ImGui::PushID(i);
    const bool entered = textBox("##cell", cells[i], {width, 0}, false, flags | ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::PopID();
    spot(c, fmt::format("answer {}", i + 1));
    if (i < std::ssize(isOff) && isOff[i]) {
      ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                          packed(c.theme.palette().wrong), c.px(4), 0, c.px(1.5));
    }
    finished = entered && i + 1 == std::ssize(cells);
    if (entered && !finished) ImGui::SetKeyboardFocusHere();
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
  return finished;
}

std::string shapeOf(const Problem& problem) {
  const std::size_t count = problem.answer.numbers().size();
  if (problem.answer.side() > 0) return "Your matrix, row by row";
  if (isRotationQuaternion(problem.exercise.ask)) return "Your quaternion: w, x, y, z";
  if (count > 1 && problem.exercise.anyLength) return "Your answer, at any length";
  return count == 0 ? "Your answer, in words" : isAngle(problem.answer) ? "Your answer, in degrees" : "Your answer";
}

}  // namespace

bool drawAnswerBox(const Context& c) {
  Tutor& tutor = c.host.tutor();
  const Problem& problem = *tutor.problem();
  const bool closed = c.editor.session().answered;
  const ImGuiInputTextFlags flags = closed ? ImGuiInputTextFlags_ReadOnly : ImGuiInputTextFlags_None;
  const std::size_t count = std::max<std::size_t>(problem.answer.numbers().size(), 1);
  const int columns = problem.answer.side() > 0 ? problem.answer.side() : std::min(static_cast<int>(count), 4);
  std::string text = tutor.showsAnswer() ? solutionOf(problem) : tutor.work().answer;
  std::vector<std::string> cells = text.empty() ? std::vector<std::string>(count) : cellsOf(text);
  if (count == 1) cells = {text};
  const bool fitsCells = cells.size() == count && count <= kMostCells;
  bool& oneBox = c.state.exercise.oneBox;
  oneBox = count > 1 && (oneBox || !fitsCells);

  paragraph(tutor.showsAnswer() ? "The answer" : shapeOf(problem), c.theme.palette().faint);
  ImGui::PushID(c.editor.session().attempt.c_str());
  bool finished = false;
  if (oneBox) {
    const auto lines = static_cast<float>(std::max(problem.answer.side(), 1) + 1);
    const ImVec2 size(ImGui::GetContentRegionAvail().x - c.px(2),
                      lines * ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().FramePadding.y);
    if (textBox("##whole", text, size, true, flags)) tutor.type(text);
    spot(c, "answer");
  } else {
    const std::vector<std::string> before = cells;
    const bool marksCells = tutor.verdict() && tutor.verdict()->mistake.empty() && count > 1;
    finished = drawCells(c, cells, columns, marksCells ? tutor.verdict()->isOff : std::vector<bool>(), flags);
    if (cells != before) {
      for (std::string& cell : cells) std::ranges::replace(cell, ';', ',');
      tutor.type(textOfCells(cells, columns));
    }
  }
  ImGui::PopID();
  return finished;
}

void toggleAnswerBox(const Context& c) {
  Tutor& tutor = c.host.tutor();
  const Quantity& like = tutor.problem()->answer;
  const std::string text = tutor.work().answer;
  const bool blank = text.find_first_not_of(" ;\n") == std::string::npos;
  if (blank) tutor.type({});
  if (!std::exchange(c.state.exercise.oneBox, !c.state.exercise.oneBox) || blank) return;
  if (cellsOf(text).size() == like.numbers().size()) return;
  try {
    std::vector<std::string> cells;
    for (const double number : readNumbers(text, like)) cells.push_back(fmt::format("{:.6g}", number));
    tutor.type(textOfCells(cells, like.side() > 0 ? like.side() : 4));
  } catch (const BadValue&) {  // The check says why it makes no cells.
    tutor.check();
  }
}

}  // namespace pinhole::ui
