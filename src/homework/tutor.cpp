#include "homework/tutor.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "homework/matching.h"
#include "homework/shader_trials.h"
#include "overlay/shader_readouts.h"

namespace pinhole {

namespace {

using Kind = Exercise::Kind;
using Role = Sitter::Role;

/// Draws of practice numbers in search of another answer than the student's own.
constexpr int kMostRoundsTried = 30;

/// Whether the pictures differ in their colours rather than their outlines, which a wipe shows better than a ghost.
bool isAboutColor(const std::string& key) {
  return key.starts_with("lights.") || key.find(".material.") != std::string::npos;
}

/// With the parts of the screen that the exercise is done in.
Scene readyForWork(Scene scene, const Problem& problem) {
  const Exercise& exercise = problem.exercise;
  Layout& layout = scene.view.layout;
  if (layout == Layout::model) layout = Layout::camera;
  if (exercise.kind() != Kind::ask && layout == Layout::observer) layout = Layout::split;
  if (exercise.kind() == Kind::match) scene.compare.mode = CompareMode::off;
  if (exercise.kind() == Kind::shader) {
    const std::vector<std::string> files = shaderFilesOf(*problem.frame);
    scene.view.shader = static_cast<int>(std::ranges::find(files, exercise.shader) - files.begin());
  }
  return scene;
}

}  // namespace

const Problem* Tutor::problem() const {
  const Session& session = editor_.session();
  return problem_ && session.step == origin_->index && session.attempt == attempt() ? &*problem_ : nullptr;
}

std::string Tutor::attempt() const {
  return fmt::format("{} {} {}", origin_->index, origin_->round, origin_->sitter.student);
}

const Work& Tutor::work() const {
  static const Work kNone;
  if (!problem_) return kNone;
  if (origin_->round > 0) return practice_;
  const auto found = progress_.work.find(problem_->exercise.id);
  return found != progress_.work.end() ? found->second : kNone;
}

Work& Tutor::workToChange() {
  if (origin_->round > 0) return practice_;
  unstored_.insert(problem_->exercise.id);
  triedStoring_ = false;
  return progress_.work[problem_->exercise.id];
}

void Tutor::type(const std::string& answer) {
  if (!problem_ || isClosed() || work().answer == answer) return;
  Work& own = workToChange();
  own.answer = answer;
  own.numbers = answer.empty() ? "" : problem_->fingerprint;
  own.checked = false;
  if (verdict_ && verdict_->result == Verdict::Result::unanswered) verdict_.reset();
}

void Tutor::showHint() {
  if (problem_ && work().hints < std::ssize(problem_->exercise.hints)) ++workToChange().hints;
}

void Tutor::startAgain() {
  if (problem() == nullptr || isClosed()) return;
  type({});
  verdict_.reset();
  trial_ = 0;
  editor_.session().scene = sceneOfWork();  // An undo step of its own.
}

void Tutor::showAnswer() {
  if (problem() == nullptr || !canShowAnswer()) return;
  showsAnswer_ = true;
  verdict_.reset();
  putOnScreen();
}

void Tutor::showTrial(std::size_t index) {
  if (problem() == nullptr || index >= problem_->trials.size() || problem_->trials[index].unseen) return;
  trial_ = index;
  putOnScreen();
}

Scene Tutor::sceneOfWork() const {
  const Exercise& exercise = problem_->exercise;
  const std::string& answer = work().answer;
  Scene scene = showsAnswer_ || (isClosed() && exercise.kind() == Kind::ask) ? problem_->solved : problem_->scene;
  if (exercise.kind() == Kind::shader) {
    const std::string text = showsAnswer_ || answer.empty() ? shaderTextOf(exercise, scene) : answer;
    scene = withShaderText(problem_->trials[trial_].scene, exercise, text);
    if (verdict_ && verdict_->picture && verdict_->picture->trial == trial_)
      scene.probe = {.show = true, .at = verdict_->picture->worst};
  } else if (exercise.kind() == Kind::match && !showsAnswer_) {
    try {
      scene = withSettings(*problem_, answer);
    } catch (const BadValue&) {  // The sheet has changed since, and the student starts afresh.
    }
  }
  return readyForWork(std::move(scene), *problem_);
}

void Tutor::putOnScreen() {
  editor_.amend([&](Session& session) {
    if (problem_) {
      session.scene = sceneOfWork();
      session.written = ElementIds(session.scene);
    }
    session.answered = problem_ && isClosed();
    session.attempt = attempt();
  });
}

void Tutor::openSheet(const Sitter& sitter) {
  const Document& document = editor_.session().document;
  if (sheet_ && sitter == sitter_ && sheetNameOf(document) == sheetNameOf(*sheet_)) return;
  const bool givesId =
      sheet_ && sheetNameOf(document) == sheetNameOf(*sheet_) && sitter_ == Sitter() && sitter.role == Role::student;
  const HandIn before = std::exchange(progress_, {sitter.student, document.title});
  sheet_ = Document{.title = document.title, .steps = document.steps};
  sitter_ = sitter;
  unstored_.clear();
  triedStoring_ = false;
  origin_.reset();
  problem_.reset();
  standings_.clear();
  round_ = 0;
  if (sitter.role == Role::student) progress_ = files_.read(document, sitter.student);
  // What varies nothing is as right under the new id as it was without one.
  for (const Step& step : document.steps) {
    if (!givesId || !step.exercise || !step.exercise->vary.empty() || !before.work.contains(step.exercise->id))
      continue;
    if (progress_.work.insert(*before.work.find(step.exercise->id)).second) unstored_.insert(step.exercise->id);
  }
}

void Tutor::setProblem(const Origin& origin, const Tools& tools) {
  if (!origin_ || origin_->step != origin.step) alwaysSame_ = false;
  if (!origin_ || origin_->round != origin.round) practice_ = {};
  origin_ = origin;
  problem_.reset();
  verdict_.reset();
  fault_.clear();
  trial_ = 0;
  showsAnswer_ = false;
  try {
    problem_ = problemOf(editor_.session().document, origin.index, {origin.sitter.student, origin.round}, tools);
  } catch (const BadValue& error) {
    fault_ = error.what();
    return;
  }
  ghost = problem_->scene.shadow.show || std::ranges::none_of(problem_->exercise.match, isAboutColor);
  showsMatrix = false;
  if (work().checked) verdict_ = judge(*problem_, work().answer, tools);
  if (verdict_ && verdict_->picture && !problem_->trials[verdict_->picture->trial].unseen)
    trial_ = verdict_->picture->trial;
}

void Tutor::nextRound(const Tools& tools) {
  const auto solutionIn = [&](int round) {
    return solutionOf(problemOf(editor_.session().document, origin_->index, {sitter_.student, round}, tools));
  };
  try {
    const std::string own = solutionIn(0);
    const std::string present = solutionIn(round_);
    for (int tried = 0; tried < kMostRoundsTried; ++tried) {
      const std::string next = solutionIn(++lastRound_);
      if (next == own) continue;
      round_ = lastRound_;
      if (next != present) return;
    }
  } catch (const BadValue&) {  // Its ranges give no other problem.
  }
  alwaysSame_ = round_ == 0;
}

void Tutor::runCheck(const Tools& tools) {
  Work& own = workToChange();
  verdict_ = judge(*problem_, own.answer, tools);
  own.checked = verdict_->result != Verdict::Result::unanswered;
  showsMatrix = true;
  const Kind kind = problem_->exercise.kind();
  if (verdict_->result == Verdict::Result::wrong && kind != Kind::shader && own.tries.size() < kMostTries &&
      std::ranges::count(own.tries, own.answer) == 0) {
    own.tries.push_back(own.answer);
  }
  const bool showsFault = verdict_->picture && !problem_->trials[verdict_->picture->trial].unseen;
  if (showsFault) trial_ = verdict_->picture->trial;
  if (showsFault || verdict_->right()) putOnScreen();
}

void Tutor::findStandings(const Tools& tools) {
  const Document& document = editor_.session().document;
  for (const std::size_t step : exerciseStepsOf(document)) {
    Standing& standing = standings_.emplace_back(Standing{.step = step});
    const auto work = progress_.work.find(document.steps[step].exercise->id);
    if (work == progress_.work.end() || work->second.answer.empty()) continue;
    try {
      standing.result = judge(problemOf(document, step, {sitter_.student}, tools), work->second.answer, tools).result;
    } catch (const BadValue&) {  // Its step says why.
      standing.result = Verdict::Result::unreadable;
    }
  }
}

const std::vector<Standing>& Tutor::standings() {
  wantsStandings_ = true;
  return standings_;
}

bool Tutor::follow(const Sitter& sitter, const Tools& tools, std::size_t assets) {
  const Session& session = editor_.session();
  const bool wantsCheck = std::exchange(wantsCheck_, false) && problem() != nullptr;
  if (std::exchange(wantsPractice_, false) && canPractise()) nextRound(tools);
  const bool leftOpen = std::exchange(wasOpen_, false) && session.attempt.empty();
  if (origin_ && session.step != origin_->index) round_ = 0;
  if (!exerciseStepsOf(session.document).empty()) {
    if (sitter != sitter_ || session.attempt.empty()) keep(true);
    openSheet(sitter);
  }
  if (!std::exchange(wantsStandings_, false)) {
    standings_.clear();
  } else if (standings_.empty()) {
    findStandings(tools);
  }

  if (!session.step || !session.document.steps[*session.step].exercise || sitter.role == Role::author) {
    if (!session.attempt.empty()) editor_.amend([&](Session& own) { enterStep(own, own.step, false, editor_.pin); });
    origin_.reset();
    problem_.reset();
    fault_.clear();
    return leftOpen;
  }
  const Origin origin{*session.step, session.document.steps[*session.step], session.document.base, sitter, round_,
                      assets};
  const bool isNew = origin_ != origin;
  if (isNew) setProblem(origin, tools);
  // Undo may bring back a scene from before the exercise was closed.
  if (isNew || session.attempt != attempt() || session.answered != (problem_ && isClosed())) putOnScreen();
  if (wantsCheck && !isNew && !isClosed()) runCheck(tools);
  wasOpen_ = !session.answered;
  return leftOpen && session.answered;
}

void Tutor::keep(bool store) {
  if (const Problem* own = problem();
      own != nullptr && own->exercise.kind() != Kind::ask && !editor_.session().answered) {
    const auto textOf = own->exercise.kind() == Kind::match ? settingsOf : shaderTextOf;
    const std::string text = textOf(own->exercise, editor_.scene());
    type(text == textOf(own->exercise, own->scene) ? "" : text);
  }
  if (!store || unstored_.empty() || std::exchange(triedStoring_, true)) return;
  if (sitter_.role == Role::student) files_.write(sheet_.value(), progress_, unstored_);
  unstored_.clear();
}

std::string Tutor::handIn() {
  const Document& document = editor_.session().document;
  HandIn handIn{sitter_.student, document.title};
  const HandIn stored = sitter_.role == Role::student ? files_.read(document, sitter_.student) : HandIn();
  for (const std::size_t step : exerciseStepsOf(document)) {
    const std::string& id = document.steps[step].exercise->id;
    const auto own = progress_.work.find(id);
    if (own != progress_.work.end() && !own->second.answer.empty()) {
      handIn.work.insert(*own);
    } else if (stored.work.contains(id)) {
      handIn.work.insert(*stored.work.find(id));
    }
  }
  return formatHandIn(handIn);
}

}  // namespace pinhole
