#include "scene/editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace pinhole {

namespace {

constexpr std::size_t kMostUndoSteps = 500;

/// Gives a scene another's way of being looked at.
void adoptViewing(Scene& scene, const Scene& other) {
  std::tie(scene.view, scene.observer, scene.show, scene.pick, scene.probe, scene.animation) =
      std::tie(other.view, other.observer, other.show, other.pick, other.probe, other.animation);
}

bool haveSameElements(const Scene& a, const Scene& b) {
  const auto id = [](const auto& element) { return element.id.number; };
  const auto same = [&](const Object& x, const Object& y) {
    return id(x) == id(y) && std::ranges::equal(x.steps, y.steps, {}, id, id);
  };
  return std::ranges::equal(a.objects, b.objects, same) && std::ranges::equal(a.lights, b.lights, {}, id, id);
}

/// `before` with those changes of `after` that an exercise allows.
Scene withAllowedChanges(Scene before, const Scene& after, const Exercise& exercise) {
  if (!haveSameElements(before, after)) return before;
  for (const Assignment& change : difference(before, after)) {
    if (exercise.allows(change) && fieldOf(change.key).isValue()) setValue(before, change.key, change.value);
  }
  return before;
}

}  // namespace

Editor::Editor(Session session) : now_(std::move(session)), history_{now_} {
  markSaved();
}

void Editor::edit(const Change& change) {
  Scene scene = now_.scene;
  change(scene);
  checkChanges(now_.scene, scene);
  const Scene& before = now_.scene;
  if (const Exercise* exercise = now_.openExercise(); exercise != nullptr && scene != before) {
    scene = withAllowedChanges(before, scene, *exercise);
    if (scene == before) throw BadValue("The exercise gives this, so it stays as it is");
  }
  if (scene.camera.eye != before.camera.eye || scene.camera.at != before.camera.at || scene.objects != before.objects)
    releaseAutos(scene);
  if (!haveSameElements(now_.scene, scene)) {
    const Renumbering renumbering(ElementIds(now_.scene), scene);
    renumbering.apply(scene);
    if (!now_.step) {
      for (Step& step : now_.document.steps) renumbering.applyToStep(step);
      renumbering.apply(now_.document.unknown);
    }
  }
  if (scene.camera != now_.scene.camera) now_.cameraAsEdited.reset();
  now_.scene = std::move(scene);
}

void Editor::releaseAutos(Scene& scene) const {
  if (fixedIn_ != now_.opening) return;
  for (const auto& [key, value] : fixed_) {
    try {
      if (getValue(scene, key) == value) setValue(scene, key, Value());
    } catch (const BadValue&) {  // That light is gone.
    }
  }
}

void Editor::look(const Change& change) {
  const Camera asEdited = now_.cameraAsEdited.value_or(now_.scene.camera);
  edit([&](Scene& scene) {
    change(scene);
    if (const Exercise* exercise = now_.openExercise()) scene = withAllowedChanges(now_.scene, scene, *exercise);
  });
  now_.cameraAsEdited = asEdited;
}

void Editor::set(const std::string& key, const Value& value) {
  edit([&](Scene& scene) { scene = patched(std::move(scene), {{key, value}}, pin); });
}

void Editor::addObject(Object object) {
  object.id = {};
  edit([&](Scene& scene) { scene.objects.push_back(std::move(object)); });
  Pick& pick = now_.scene.pick;
  pick.object = static_cast<int>(now_.scene.objects.size()) - 1;
  pick.node = pick.vertex = pick.triangle = -1;
  pick.handle = Handle::object;
}

void Editor::removeObject(std::size_t index) {
  const int gone = static_cast<int>(index);
  const int heir = now_.scene.objects.at(index).parent;
  edit([&](Scene& scene) {
    for (Object& object : scene.objects) {
      if (object.parent == gone) object.parent = heir;
    }
    scene.objects.erase(scene.objects.begin() + gone);
  });
}

bool Editor::commit() {
  if (now_ == history_[position_]) return false;
  history_.resize(position_ + 1);
  history_.push_back(now_);
  // The oldest steps merge, so that undoing everything still reaches the first scene.
  if (history_.size() > kMostUndoSteps) history_.erase(history_.begin() + 1);
  position_ = history_.size() - 1;
  return true;
}

void Editor::amend(const std::function<void(Session&)>& change) {
  const bool committed = now_ == history_[position_];
  change(now_);
  if (committed) history_[position_] = now_;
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

bool Editor::unsaved() const {
  const auto onDisk = onDisk_.find(now_.opening);
  if (onDisk == onDisk_.end()) return true;
  Document document = now_.saved();
  if (document.steps.empty()) {
    adoptViewing(document.base, onDisk->second.base);
    if (now_.cameraAsEdited == onDisk->second.base.camera) document.base.camera = *now_.cameraAsEdited;
  }
  return document != onDisk->second;
}

void Editor::markSaved() {
  now_.cameraAsEdited.reset();
  std::erase_if(onDisk_,
                [&](const auto& entry) { return std::ranges::count(history_, entry.first, &Session::opening) == 0; });
  onDisk_[now_.opening] = now_.saved();
}

void Editor::savedAs(const std::string& file, std::uint64_t fingerprint) {
  now_.document = now_.saved();
  commit();
  // Undoing past the save keeps the new name, but a document that was open before keeps its own.
  for (Session& session : history_) {
    if (session.opening == now_.opening && session.file == now_.file)
      std::tie(session.file, session.fingerprint) = std::tie(file, fingerprint);
  }
  now_.file = file;
  now_.fingerprint = fingerprint;
  markSaved();
}

void Editor::goTo(std::optional<std::size_t> step, bool answered) {
  Session session = now_;
  if (!session.step) session.document = session.saved();
  enterStep(session, step, answered, pin);
  now_ = std::move(session);
  fixed_.clear();
}

void Editor::next() {
  const auto& steps = now_.document.steps;
  if (now_.step && steps[*now_.step].isQuestion() && !now_.answered && now_.attempt.empty()) {
    goTo(now_.step, true);
  } else if (const std::size_t following = now_.step ? *now_.step + 1 : 0; following < steps.size()) {
    goTo(following);
  }
}

void Editor::previous() {
  if (now_.answered && now_.attempt.empty()) {
    goTo(now_.step);
  } else if (now_.step.value_or(0) > 0) {
    const Step& before = now_.document.steps[*now_.step - 1];
    goTo(*now_.step - 1, before.isQuestion() && !before.exercise);
  }
}

void Editor::captureStep(bool fixAutos) {
  if (!now_.step) now_.document = now_.saved();
  auto& steps = now_.document.steps;
  const std::size_t index = now_.step ? *now_.step + 1 : steps.size();
  steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(index), Step{.title = fmt::format("Step {}", index + 1)});
  now_.step = index;
  now_.answered = false;
  now_.written = {};
  now_.attempt.clear();
  recaptureStep(fixAutos);
}

void Editor::recaptureStep(bool fixAutos) {
  Step& step = now_.document.steps.at(now_.step.value());
  if (aspectOnScreen && showsNumbers(step, now_.scene)) {
    pin(now_.scene);
    now_.scene.camera.aspect = now_.scene.camera.aspect.value_or(std::round(aspectOnScreen() * 1000) / 1000);
  }
  if (fixAutos && fixedAutos && !now_.answered) {
    pin(now_.scene);
    const Patch fixed = fixedAutos(now_.scene);
    now_.scene = patched(now_.scene, fixed);
    if (std::exchange(fixedIn_, now_.opening) != now_.opening) fixed_.clear();
    fixed_.insert(fixed_.end(), fixed.begin(), fixed.end());
  }
  const Renumbering renumbering(now_.written, now_.scene);
  if (now_.answered) {
    step.answer = now_.shownStep()->answer;
    step.reveal = difference(sceneOfStep(now_.document, *now_.step, false, pin), now_.scene);
  } else {
    renumbering.applyToWords(step);
    renumbering.applyToReveal(step);
    step.set = difference(now_.document.base, now_.scene);
    prune(step, now_.document.base);
  }
  now_.written = ElementIds(now_.scene);
}

void Editor::moveStep(std::size_t from, std::size_t to) {
  auto& steps = now_.document.steps;
  if (std::max(from, to) >= steps.size()) return;
  Step moved = std::move(steps[from]);
  steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(from));
  steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(to), std::move(moved));
  if (!now_.step) return;
  const std::size_t without = *now_.step - (*now_.step > from ? 1 : 0);
  now_.step = now_.step == from ? to : without + (without >= to ? 1 : 0);
}

void Editor::deleteStep() {
  auto& steps = now_.document.steps;
  if (!now_.step) return;
  steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(*now_.step));
  goTo(steps.empty() ? std::nullopt : std::optional(std::min(*now_.step, steps.size() - 1)));
}

}  // namespace pinhole
