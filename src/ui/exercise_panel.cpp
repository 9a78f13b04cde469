#include <fmt/format.h>

#include <algorithm>
#include <utility>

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

/// What a terse step leaves unsaid: the student's numbers if it shows none, and an AT that it has left to `auto`.
void drawGivens(const Context& c, const Problem& problem) {
  const Step& step = *c.step();
  const Hold hold = c.editor.session().hold();
  std::vector<std::string> keys;
  if (step.caption.find('{') == std::string::npos && step.controls.empty() && step.readouts.empty()) {
    for (const Assignment& given : problem.givens) keys.push_back(given.key);
  }
  const auto setsAt = [](const Assignment& set) { return set.key == "camera.at"; };
  const bool statesAt = c.editor.session().document.base.camera.at || std::ranges::any_of(step.set, setsAt) ||
                        std::ranges::count(hold.givens, "camera.at") > 0;
  if (hold.asked.starts_with("view.") && !statesAt) keys.insert(keys.end(), {"camera.at", "camera.up"});
  for (const std::string& key : keys) {
    if (hold.coversKey(key)) continue;
    paragraph(titleOfKey(c.scene(), key) + ": " + withMinusSigns(valueOfKey(fieldOf(key), key, c.frame())));
  }
}

void drawPicture(const Context& c, const char* title, const std::shared_ptr<const Image>& image, float width) {
  ImGui::BeginGroup();
  ImGui::TextDisabled("%s", title);
  const float height = width * static_cast<float>(image->height) / static_cast<float>(image->width);
  ImGui::Image(compat::textureId(c.host.texture(image)), {width, height}, {0, 1}, {1, 0});
  spot(c, title);
  ImGui::EndGroup();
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
  const float width = std::min((ImGui::GetContentRegionAvail().x - c.px(6)) / 2, c.px(240));
  drawPicture(c, "Wanted", trial.wanted, width);
  if (verdict && verdict->picture && verdict->picture->trial == tutor.trial()) {
    ImGui::SameLine(0, c.px(4));
    drawPicture(c, "Difference", verdict->picture->difference, width);
  }
  if (c.scene().probe.show && !c.editor.session().answered) {
    readout(c, "probe");
    if (button(c, "Stop probing")) c.set("probe.show", false);
  }
  if (unseen > 0) {
    paragraph(fmt::format("It is also tried on {} unseen scene{}.", unseen, unseen == 1 ? "" : "s"),
              c.theme.palette().faint);
  }
}

void drawButtons(const Context& c, const Problem& problem) {
  Tutor& tutor = c.host.tutor();
  const Exercise& exercise = problem.exercise;
  bool first = true;
  const auto pressed = [&](const char* label, bool main = false) {
    return std::exchange(first, false) ? button(c, label, 0, main) : nextButton(c, label, main);
  };
  if (!c.layout.sheet && pressed("Check", true)) checkExercise(c);  // A sheet has it among the step's buttons.
  if (shownHintsOf(tutor) < std::ssize(exercise.hints) && pressed("Hint")) {
    tutor.showHint();
    c.state.exercise.scrollFrames = kFramesToSettle;
  }
  if (exercise.kind() == Kind::match && pressed(tutor.ghost ? "Wipe" : "Ghost")) tutor.ghost = !tutor.ghost;
  if (problem.answer.numbers().size() > 1) {
    if (pressed(c.state.exercise.oneBox ? "In cells" : "As text")) toggleAnswerBox(c);
    tooltip(c, "One box takes a whole answer, typed or pasted: rows, LaTeX, numpy or glm.");
  }
  if (exercise.kind() != Kind::ask && pressed("Start again")) glide(c, [&] { tutor.startAgain(); });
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

/// After a press, and again when a phone's keyboard has gone and the panel has another height.
void keepFeedbackInView(const Context& c) {
  int& frames = c.state.exercise.scrollFrames;
  const float height = ImGui::GetWindowHeight();
  const bool resized =
      std::exchange(*ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("height"), height), height) != height;
  if (resized && c.host.tutor().verdict() && !ImGui::GetIO().WantTextInput) frames = kFramesToSettle;
  if (frames == 0) return;
  --frames;
  c.state.busyUntil = std::max(c.state.busyUntil, c.now + 1e-3);
  const float end = ImGui::GetItemRectMax().y + c.px(4) - ImGui::GetWindowPos().y;
  if (end > height || end < height / 2) ImGui::SetScrollY(std::max(ImGui::GetScrollY() + end - height, 0.0F));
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
  if (kind == Kind::ask && drawAnswerBox(c)) checkExercise(c);
  if (!c.editor.session().answered) drawButtons(c, *problem);
  drawFeedback(c, *problem);
  keepFeedbackInView(c);
  if (kind == Kind::shader) drawTrials(c, *problem);
  drawFooter(c, *problem);
}

void checkExercise(const Context& c) {
  c.host.tutor().check();
  c.state.exercise.scrollFrames = kFramesToSettle;
  c.state.sheetOpen = true;
  c.state.page = Page::step;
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
