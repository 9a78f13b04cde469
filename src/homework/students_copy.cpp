#include "homework/students_copy.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "homework/matching.h"
#include "homework/shader_trials.h"

namespace pinhole {

namespace {

std::string nameOfExercise(const Document& document, std::size_t step) {
  return fmt::format("step {}, exercise \"{}\"", step + 1, document.steps[step].exercise.value().id);
}

}  // namespace

Problem namedProblemOf(const Document& document, std::size_t step, const Seed& seed, const Tools& tools) {
  try {
    return problemOf(document, step, seed, tools);
  } catch (const BadValue& error) {
    throw BadValue(fmt::format("{}: {}", nameOfExercise(document, step), error.what()));
  }
}

void checkSheet(const Document& document, const Tools& tools) {
  if (exerciseStepsOf(document).empty()) throw BadValue("this lesson has no exercises");
  for (const std::size_t step : exerciseStepsOf(document)) {
    const auto startsRight = [&](const char* student) {
      const Problem problem = namedProblemOf(document, step, {student}, tools);
      const Exercise& exercise = problem.exercise;
      if (exercise.kind() == Exercise::Kind::ask) return false;
      const auto textOf = exercise.kind() == Exercise::Kind::shader ? shaderTextOf : settingsOf;
      return judge(problem, textOf(exercise, problem.scene), tools).right();
    };
    // One student's target may happen to lie near the start.
    if (std::ranges::all_of(std::array{"1", "2", "3", "4"}, startsRight))
      throw BadValue(nameOfExercise(document, step) + ": what the student starts with is already right");
  }
}

Document studentsCopyOf(Document document, const Tools& tools) {
  checkSheet(document, tools);
  for (const std::size_t index : exerciseStepsOf(document)) {
    const Problem problem = problemOf(document, index, {}, tools);
    Step& step = document.steps[index];
    Exercise& exercise = step.exercise.value();
    exercise.pictures.clear();
    for (const Trial& trial : problem.trials) exercise.pictures.push_back(packedPicture(*trial.wanted));
    step.answer.clear();
    step.unknown.clear();  // Such as the author's notes.
    step.unknownInReveal.clear();
    std::erase_if(step.reveal, [&](const Assignment& change) {
      return exercise.kind() != Exercise::Kind::match || change.key.starts_with(kShaderPrefix);
    });
  }
  document.studentsCopy = true;
  return document;
}

}  // namespace pinhole
