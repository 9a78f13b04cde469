#include "scene/session.h"

#include <algorithm>
#include <tuple>

#include "platform/paths.h"

namespace pinhole {

namespace {

/// The shaders of a step as written.
ShaderEdits shadersOfStep(const Document& document, const Step& step, bool answered) {
  Scene scene{.shaders = document.base.shaders};
  for (const Patch* patch : {&step.set, &step.reveal}) {
    for (const auto& [key, value] : *patch) {
      if (key.starts_with(kShaderPrefix) && (answered || patch == &step.set)) setValue(scene, key, value);
    }
  }
  return scene.shaders;
}

}  // namespace

void prune(Step& step, Scene base) {
  for (Patch* patch : {&step.set, &step.reveal}) {
    std::erase_if(*patch, [&](const Assignment& assignment) {
      try {
        setValue(base, assignment.key, assignment.value);
        return false;
      } catch (const BadValue&) {
        return true;
      }
    });
  }
}

Document Session::saved() const {
  Document result = document;
  if (!attempt.empty()) return result;
  if (step) {
    Step& own = result.steps[*step];
    const Patch typed = difference({.shaders = shadersOfStep(document, own, answered)}, {.shaders = scene.shaders});
    overwrite(answered && own.isQuestion() ? own.reveal : own.set, typed);
    return result;
  }
  const bool changed = result.base != scene;
  result.base = scene;
  for (std::size_t i = 0; changed && i < result.steps.size(); ++i) prune(result.steps[i], scene);
  return result;
}

std::optional<Step> Session::shownStep() const {
  if (!step) return std::nullopt;
  Step shown = document.steps[*step];
  if (const Renumbering renumbering(written, scene); !renumbering.empty()) renumbering.applyToWords(shown);
  return shown;
}

Hold Session::hold() const {
  if (!step || answered) return {};
  const Step& own = document.steps[*step];
  return own.hold != Hold() || own.exercise ? holdOf(*shownStep()) : Hold();
}

const Exercise* Session::openExercise() const {
  if (!step || attempt.empty() || answered) return nullptr;
  const std::optional<Exercise>& exercise = document.steps[*step].exercise;
  return exercise ? &*exercise : nullptr;
}

Session Session::asWritten() const {
  Session session = *this;
  enterStep(session, step, false, {});
  return session;
}

bool Session::operator==(const Session& other) const {
  const auto parts = [](const Session& s) {
    return std::tie(s.step, s.answered, s.opening, s.file, s.scene, s.document);
  };
  return parts(*this) == parts(other);
}

std::string titleOf(const Session& session) {
  if (!session.file.empty()) return lastPart(session.file);
  const auto& objects = session.scene.objects;
  const bool byModel = session.document.title.empty() && !objects.empty() && isFileSource(objects.front().model);
  return byModel ? titleOf(objects.front()) : session.document.title;
}

void enterStep(Session& session, std::optional<std::size_t> step, bool answered, const PinCamera& pin) {
  session.scene = step ? sceneOfStep(session.document, *step, answered, pin) : session.document.base;
  session.step = step;
  session.answered = answered;
  session.written = step ? ElementIds(session.scene) : ElementIds();
  session.cameraAsEdited.reset();
  session.attempt.clear();
}

}  // namespace pinhole
