#include "homework/problem.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "geometry/hashing.h"
#include "glsl/shader_source.h"
#include "homework/conditioning.h"
#include "homework/matching.h"
#include "homework/shader_trials.h"
#include "pipeline/autos.h"
#include "pipeline/techniques.h"

namespace pinhole {

namespace {

/// Part of what decides a student's numbers.
constexpr int kMostDraws = 200;

bool needsGpu(std::string_view name, const Frame& frame) {
  return glsl::variableNameOf(name) || name.find(".gpu_") != std::string_view::npos || name == "raster.covered" ||
         frame.editedShaders || onlyGpuExplains(frame);
}

void checkAsked(const std::string& ask) {
  if (ask.starts_with("upload.") || ask == "depth.plot") throw BadValue(fmt::format("{} cannot be worked out", ask));
  if (const Field* field = findField(ask); isQuantityName(ask) || (field != nullptr && field->isValue())) return;
  std::vector<std::string> names;
  for (const ReadoutInfo& readout : allReadouts()) {
    for (const std::string_view row : split(readout.rows, " "))
      names.push_back(fmt::format("{}.{}", readout.name, row));
  }
  throw BadValue(fmt::format("ask: \"{}\" is neither a readout's row nor a key; the nearest row is \"{}\"", ask,
                             nearestTo(ask, {names.begin(), names.end()})));
}

/// The problem with these numbers. Throws BadValue where they make none.
Problem problemWith(const Document& document, std::size_t index, const Patch& numbers, const Tools& tools) {
  const Step& step = document.steps[index];
  Problem problem{.exercise = step.exercise.value()};
  const Exercise& exercise = problem.exercise;
  std::set<std::string> written;
  for (const Assignment& number : numbers) {
    if (fieldOf(number.key).type != FieldType::source) written.insert(formatAssignment(number));  // Folders differ.
  }
  if (!written.empty())
    problem.fingerprint = fmt::format("{:08x}", hashOf(fmt::to_string(fmt::join(written, ";"))) >> 32U);
  Patch target;
  for (const Assignment& number : numbers) (exercise.isMatched(number.key) ? target : problem.givens).push_back(number);

  const PinCamera pin = [&](Scene& scene) { pinCamera(scene, tools.assets, scene.camera.aspect.value_or(1)); };
  Scene& scene = problem.scene;
  scene = patched(sceneOfStep(document, index, false, pin), problem.givens, pin);
  scene.animation.playing = false;
  pin(scene);
  problem.solved = patched(patched(scene, step.reveal, pin), target, pin);

  for (Assignment& change : difference(scene, problem.solved)) {
    if (exercise.isMatched(change.key)) problem.target.push_back(std::move(change));
  }
  problem.frame = std::make_shared<const Frame>(exerciseFrameOf(patched(scene, problem.target), tools.assets));
  if (exercise.kind() == Exercise::Kind::match && problem.target.empty())
    throw BadValue("its target is where the student starts");
  if (exercise.kind() != Exercise::Kind::ask) return problem;

  if (needsGpu(exercise.ask, *problem.frame)) problem.measured = tools.painter.measure(scene);
  const std::optional<Quantity> answer = askedOf(exercise.ask, *problem.frame, problem.measured);
  if (!answer) throw BadValue(fmt::format("this step's scene has no {}; see what its readout needs", exercise.ask));
  if (!std::ranges::all_of(answer->numbers(), [](double number) { return std::isfinite(number); }))
    throw BadValue(fmt::format("{} has no finite value", exercise.ask));
  problem.answer = *answer;
  return problem;
}

/// The first draw that is well conditioned; failing that, the first whose camera is sound.
Problem drawnProblem(const Document& document, std::size_t step, const Seed& seed, const Tools& tools) {
  const Exercise& exercise = document.steps[step].exercise.value();
  std::optional<Problem> passable;
  std::string cause = "the camera is close to degenerate";
  for (int draw = 0; draw < kMostDraws; ++draw) {
    try {
      Problem problem = problemWith(document, step, numbersOf(exercise, seed, draw), tools);
      if (!hasSoundCamera(problem)) continue;
      if (isWellConditioned(problem)) return problem;
      if (!passable) passable = std::move(problem);
    } catch (const BadValue& error) {
      cause = error.what();
    }
  }
  if (!passable) throw BadValue("no numbers within the ranges will do: " + cause);
  return std::move(*passable);
}

}  // namespace

Frame exerciseFrameOf(const Scene& scene, Assets& assets) {
  for (const Object& object : scene.objects) {
    if (object.visible && !assets.model(object.model, object.detail))
      throw BadValue(fmt::format("the model of {} has not been read", titleOf(object)));
  }
  return resolve(scene, assets, trialSizeOf(scene));
}

std::optional<Quantity> askedOf(std::string_view name, const Frame& frame, const Measurements& measured) {
  if (isQuantityName(name)) return quantityOf(name, frame, measured);
  const Field& field = fieldOf(name);
  Quantity quantity{.name = std::string(name)};
  Value value = getValue(frame.scene, name);
  if (field.type == FieldType::matrix) {
    value = matrixInUse(frame, name);
  } else if (value == Value() && field.type == FieldType::numbers) {
    value = autoValueOf(frame, name);
  }
  if (const auto* numbers = std::get_if<Vec4>(&value)) {
    quantity.value = *numbers;
    if (field.count == 1) quantity.value = numbers->x;
    if (field.count == 2) quantity.value = Vec2(*numbers);
    if (field.count == 3) quantity.value = Vec3(*numbers);
  } else if (const auto* matrix = std::get_if<Mat4>(&value)) {
    quantity.value = *matrix;
  } else {
    quantity.value = formatValue(field, value);
  }
  return quantity;
}

Problem problemOf(const Document& document, std::size_t step, const Seed& seed, const Tools& tools) {
  if (const std::string fault = faultOfExercise(document, step); !fault.empty()) throw BadValue(fault);
  const Exercise& exercise = document.steps[step].exercise.value();
  if (exercise.kind() == Exercise::Kind::ask) checkAsked(exercise.ask);
  try {
    Problem problem =
        exercise.vary.empty() ? problemWith(document, step, {}, tools) : drawnProblem(document, step, seed, tools);
    if (exercise.kind() == Exercise::Kind::shader) problem.trials = trialsOf(problem, tools);
    return problem;
  } catch (const std::runtime_error& error) {  // Such as the author's own shader's.
    throw BadValue(error.what());
  }
}

std::vector<std::size_t> exerciseStepsOf(const Document& document) {
  std::vector<std::size_t> steps;
  for (std::size_t i = 0; i < document.steps.size(); ++i) {
    if (document.steps[i].exercise) steps.push_back(i);
  }
  return steps;
}

std::string solutionOf(const Problem& problem) {
  const Exercise& exercise = problem.exercise;
  if (exercise.kind() == Exercise::Kind::match) return settingsOf(exercise, problem.solved);
  if (exercise.kind() == Exercise::Kind::shader)
    return exercise.pictures.empty() ? shaderTextOf(exercise, problem.solved) : "";
  const std::vector<double> numbers = problem.answer.numbers();
  if (numbers.empty()) return problem.answer.text();
  const auto side = static_cast<std::size_t>(problem.answer.side());
  std::string text;
  for (std::size_t i = 0; i < numbers.size(); ++i)
    text += (i == 0 ? "" : side > 0 && i % side == 0 ? "\n" : "; ") + shortNumber(numbers[i]);
  return text;
}

}  // namespace pinhole
