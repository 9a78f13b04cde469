#include <fmt/format.h>

#include <algorithm>

#include "homework/tutor.h"
#include "overlay/caption.h"
#include "scene/titles.h"
#include "ui/compat.h"
#include "ui/context.h"
#include "ui/widgets.h"

// Doing an exercise: its givens, its buttons, the feedback and the hints.

namespace pinhole::ui {

namespace {

using Kind = Exercise::Kind;
using Result = Verdict::Result;

/// A request is carried out in the next frame, and the panel has its new length in the one after.
constexpr int kFramesToSettle = 3;

std::string sentenceOf(const Tutor& tutor) {
  const Verdict& verdict = tutor.verdict().value();
  if (verdict.result == Result::unanswered) return "There is nothing to check yet.";
  if (verdict.right()) return tutor.practising() ? "Right. That was practice." : "Right.";
  const std::string stale = tutor.work().checked ? "" : "At the last check: ";
  if (verdict.result == Result::unreadable) return stale + "That cannot be read: " + verdict.explanation + ".";
  return stale + "Not yet. " + verdict.explanation;
}

/// A hint may quote any value but the one that is asked for.
Markup hintOf(const Context& c, const Exercise& exercise, int index) {
  return captionOf(exercise.hints[index], c.frame(), c.measured, {.names = {exercise.ask}});
}

int shownHintsOf(const Tutor& tutor) {
  return std::min(tutor.work().hints, static_cast<int>(tutor.problem()->exercise.hints.size()));
}

/// The student's own numbers that neither the caption nor a control shows.
void drawGivens(const Context& c, const Problem& problem) {
  const Step& step = *c.step();
  for (const auto& [key, value] : problem.givens) {
    const bool shown =
        step.caption.find('{' + key + '}') != std::string::npos || std::ranges::count(step.controls, key) > 0;
    if (shown || c.editor.session().hold().coversKey(key)) continue;
    paragraph(titleOfKey(c.scene(), key) + ": " + withMinusSigns(valueOfKey(fieldOf(key), key, c.frame())));
  }
}

void drawPictures(const Context& c, const std::vector<std::pair<const char*, std::shared_ptr<const Image>>>& pictures) {
  const float gap = c.px(4);
  const auto count = static_cast<float>(pictures.size());
  const float width = std::min((ImGui::GetContentRegionAvail().x - gap * (count - 1)) / count, c.px(200));
  for (const auto& [title, image] : pictures) {
    if (title != pictures.front().first) ImGui::SameLine(0, gap);
    ImGui::BeginGroup();
    ImGui::TextDisabled("%s", title);
    const float height = width * static_cast<float>(image->height) / static_cast<float>(image->width);
    ImGui::Image(compat::textureId(c.host.texture(image)), {width, height}, {0, 1}, {1, 0});
    spot(c, title);
    ImGui::EndGroup();
  }
}

void drawTrials(const Context& c, const Problem& problem) {
  Tutor& tutor = c.host.tutor();
  const auto unseen = std::ranges::count(problem.trials, true, &Trial::unseen);
  if (std::ssize(problem.trials) - unseen > 1 &&
      beginCombo(c, "trial", problem.trials[tutor.trial()].label, rowLabel(c, "Tried on"))) {
    for (std::size_t i = 0; i < problem.trials.size(); ++i) {
      const Trial& trial = problem.trials[i];
      if (!trial.unseen && item(c, static_cast<int>(i), trial.label, i == tutor.trial())) tutor.showTrial(i);
    }
    ImGui::EndCombo();
  }
  const Trial& trial = problem.trials[tutor.trial()];
  const std::optional<Verdict>& verdict = tutor.verdict();
  if (verdict && verdict->picture && verdict->picture->trial == tutor.trial()) {
    drawPictures(
        c,
        {{"Yours", verdict->picture->drawn}, {"Wanted", trial.wanted}, {"Difference", verdict->picture->difference}});
  } else {
    drawPictures(c, {{"Wanted", trial.wanted}});
  }
  if (unseen > 0) {
    paragraph(fmt::format("It is also tried on {} unseen scene{}.", unseen, unseen == 1 ? "" : "s"),
              c.theme.palette().faint);
  }
}

/// Returns whether one was pressed that adds something below.
bool drawButtons(const Context& c, const Problem& problem, bool entered) {
  Tutor& tutor = c.host.tutor();
  const Exercise& exercise = problem.exercise;
  const bool checks = button(c, "Check", c.px(84), true) || entered;
  if (checks) tutor.check();
  const bool hints = shownHintsOf(tutor) < std::ssize(exercise.hints) && nextButton(c, "Hint");
  if (hints) tutor.showHint();
  if (exercise.kind() == Kind::match && nextButton(c, tutor.ghost ? "Use a wipe" : "Use a ghost"))
    tutor.ghost = !tutor.ghost;
  if (problem.answer.numbers().size() > 1) {
    if (nextButton(c, c.state.exercise.oneBox ? "In cells" : "As text")) toggleAnswerBox(c);
    tooltip(c, "One box takes a whole answer, typed or pasted: rows, LaTeX, numpy or glm.");
  }
  if (exercise.kind() != Kind::ask && nextButton(c, "Start again")) glide(c, [&] { tutor.startAgain(); });
  return checks || hints;
}

void drawFeedback(const Context& c, const Problem& problem) {
  Tutor& tutor = c.host.tutor();
  const Palette& palette = c.theme.palette();
  for (int i = 0; !c.editor.session().answered && i < shownHintsOf(tutor); ++i) {
    paragraph(fmt::format("Hint {} of {}", i + 1, problem.exercise.hints.size()), palette.light);
    drawMarkup(c, hintOf(c, problem.exercise, i));
  }
  if (tutor.verdict()) {
    paragraph(sentenceOf(tutor), tutor.verdict()->right() ? palette.good : palette.wrong);
    spot(c, "verdict");
  }
  if (const Session& session = c.editor.session(); session.answered)
    drawMarkup(c, captionOf(session.shownStep()->answer, c.frame(), c.measured));
  if (tutor.verdict() && tutor.verdict()->typed &&
      button(c, tutor.showsMatrix ? "Back to the figure" : "See what it does"))
    tutor.showsMatrix = !tutor.showsMatrix;
}

void drawFooter(const Context& c, const Problem& problem) {
  Tutor& tutor = c.host.tutor();
  const double points = problem.exercise.points;
  ImGui::Spacing();
  ImGui::Separator();
  if (tutor.practising()) {
    paragraph("Practice numbers, which are not marked.", c.theme.palette().light);
  } else {
    const std::string& student = tutor.sitter().student;
    paragraph(fmt::format("{} point{}{}{}", shortNumber(points), points == 1 ? "" : "s",
                          student.empty() ? "" : ", for ", student),
              c.theme.palette().faint);
  }
  if (button(c, "Hand in…")) c.state.dialog = Dialog::homework;
  if (tutor.canPractise() && nextButton(c, tutor.practising() ? "New numbers" : "Practise")) tutor.practise();
  if (tutor.practising() && nextButton(c, "My own numbers")) tutor.stopPractising();
  if (tutor.canShowAnswer() && !c.editor.session().answered && nextButton(c, "Show the answer")) tutor.showAnswer();
}

}  // namespace

void drawExercise(const Context& c, void (*drawControls)(const Context&)) {
  Tutor& tutor = c.host.tutor();
  const Problem* problem = tutor.problem();
  if (!tutor.fault().empty()) paragraph("This exercise cannot be set: " + tutor.fault() + ".", c.theme.palette().wrong);
  if (problem == nullptr) return drawControls(c);

  if (tutor.sitter() == Sitter() && !tutor.practising()) drawStudentId(c);
  drawGivens(c, *problem);
  drawControls(c);
  const Kind kind = problem->exercise.kind();
  if (kind == Kind::shader) drawTrials(c, *problem);
  const bool entered = kind == Kind::ask && drawAnswerBox(c);
  int& scrollFrames = c.state.exercise.scrollFrames;
  if (!c.editor.session().answered && drawButtons(c, *problem, entered)) scrollFrames = kFramesToSettle;
  drawFeedback(c, *problem);
  if (scrollFrames > 0) {
    --scrollFrames;
    c.state.busyUntil = std::max(c.state.busyUntil, c.now + 1e-3);
    const float below = ImGui::GetItemRectMax().y + c.px(4) - ImGui::GetWindowPos().y - ImGui::GetWindowHeight();
    if (below > 0) ImGui::SetScrollY(ImGui::GetScrollY() + below);
  }
  drawFooter(c, *problem);
}

std::string exerciseTextOf(const Context& c) {
  const Tutor& tutor = c.host.tutor();
  if (tutor.problem() == nullptr) return {};
  std::string text = tutor.verdict() ? sentenceOf(tutor) : "";
  for (int i = 0; !c.editor.session().answered && i < shownHintsOf(tutor); ++i)
    text += fmt::format(" Hint {}: {}", i + 1, plainTextOf(hintOf(c, tutor.problem()->exercise, i)));
  return std::string(trimmed(text));
}

}  // namespace pinhole::ui
