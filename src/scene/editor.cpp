#include "scene/editor.h"

#include <fmt/format.h>

namespace pinhole {

namespace {

constexpr std::size_t kMostUndoSteps = 500;

/// Drops what a step says of list elements that are gone, since a lesson with such a step could not be opened again.
void prune(Step& step, Scene scene) {
  for (Patch* patch : {&step.set, &step.reveal}) {
    Patch kept;
    for (const Assignment& assignment : *patch) {
      try {
        setValue(scene, assignment.key, assignment.value);
        kept.push_back(assignment);
      } catch (const BadValue&) {
        continue;
      }
    }
    *patch = std::move(kept);
  }
}

/// Keeps a step speaking of the same objects when one of the base scene's goes. Its children pass to `heir`.
void renumber(Step& step, int gone, int heir) {
  const auto shifted = [gone](double index) { return index > gone ? index - 1 : index; };
  bool ownList = false;
  for (Patch* patch : {&step.set, &step.reveal}) {
    Patch kept;
    for (auto [key, value] : *patch) {
      ownList = ownList || key == "objects";
      if (!ownList && key.starts_with("objects.")) {
        const std::string_view digits = split(key, ".")[1];
        const double index = parseNumbers(digits, 1).x;
        if (index == gone) continue;
        key.replace(key.find('.') + 1, digits.size(), exactNumber(shifted(index)));
      }
      if (!ownList && (key == "pick.object" || key.ends_with(".parent"))) {
        double& named = std::get<Vec4>(value).x;
        named = shifted(named != gone ? named : key == "pick.object" ? 0 : heir);
      }
      kept.push_back({key, value});
    }
    *patch = std::move(kept);
  }
}

}  // namespace

Document Session::saved() const {
  Document result = document;
  if (step || result.base == scene) return result;
  result.base = scene;
  for (Step& each : result.steps) prune(each, scene);
  return result;
}

Editor::Editor(Session session) : now_(std::move(session)), history_{now_}, onDisk_(now_.saved()) {}

bool Editor::commit() {
  if (now_ == history_[position_]) return false;
  history_.resize(position_ + 1);
  history_.push_back(now_);
  // The oldest steps merge, so that undoing everything still reaches the first scene.
  if (history_.size() > kMostUndoSteps) history_.erase(history_.begin() + 1);
  position_ = history_.size() - 1;
  return true;
}

void Editor::forgetHistory() {
  history_ = {now_};
  position_ = 0;
}

void Editor::undo() {
  commit();
  if (position_ > 0) now_ = history_[--position_];
}

void Editor::redo() {
  if (canRedo()) now_ = history_[++position_];
}

void Editor::savedAs(const std::string& file) {
  commit();
  // Undoing past the save keeps the new name, but a document that was open before keeps its own.
  const std::string old = now_.file;
  for (Session& session : history_) {
    if (session.opening == now_.opening && session.file == old) session.file = file;
  }
  now_.file = file;
  markSaved();
}

void Editor::goTo(std::optional<std::size_t> step, bool answered) {
  Document document = now_.saved();
  now_.scene = step ? sceneOfStep(document, *step, answered, pin) : document.base;
  now_.document = std::move(document);
  now_.step = step;
  now_.answered = answered;
}

void Editor::next() {
  const auto& steps = now_.document.steps;
  if (now_.step && steps[*now_.step].isQuestion() && !now_.answered) {
    goTo(now_.step, true);
  } else if (const std::size_t following = now_.step ? *now_.step + 1 : 0; following < steps.size()) {
    goTo(following);
  }
}

void Editor::previous() {
  if (now_.answered) {
    goTo(now_.step);
  } else if (now_.step.value_or(0) > 0) {
    goTo(*now_.step - 1, now_.document.steps[*now_.step - 1].isQuestion());
  }
}

void Editor::removeObject(std::size_t index) {
  if (!now_.step) {
    for (Step& step : now_.document.steps) renumber(step, static_cast<int>(index), now_.scene.objects[index].parent);
  }
  pinhole::removeObject(now_.scene, index);
}

void Editor::captureStep() {
  now_.document = now_.saved();
  auto& steps = now_.document.steps;
  const std::size_t index = now_.step ? *now_.step + 1 : steps.size();
  steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(index), Step{.title = fmt::format("Step {}", index + 1)});
  now_.step = index;
  now_.answered = false;
  recaptureStep();
}

void Editor::recaptureStep() {
  Step& step = now_.document.steps.at(now_.step.value());
  if (now_.answered) {
    step.reveal = difference(sceneOfStep(now_.document, *now_.step, false, pin), now_.scene);
  } else {
    step.set = difference(now_.document.base, now_.scene);
    prune(step, now_.document.base);
  }
}

void Editor::moveStep(std::size_t to) {
  auto& steps = now_.document.steps;
  if (!now_.step || to >= steps.size()) return;
  Step moved = std::move(steps[*now_.step]);
  steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(*now_.step));
  steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(to), std::move(moved));
  now_.step = to;
}

void Editor::deleteStep() {
  auto& steps = now_.document.steps;
  if (!now_.step) return;
  steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(*now_.step));
  goTo(steps.empty() ? std::nullopt : std::optional(std::min(*now_.step, steps.size() - 1)));
}

}  // namespace pinhole
