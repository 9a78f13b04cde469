#include <fmt/format.h>

#include <algorithm>

#include "homework/shader_trials.h"
#include "overlay/shader_readouts.h"
#include "pipeline/autos.h"
#include "scene/titles.h"
#include "ui/context.h"
#include "ui/number_box.h"
#include "ui/widgets.h"
#include "ui/wrapping_box.h"

// Making a step into an exercise, in the lesson editor.

namespace pinhole::ui {

namespace {

using Kind = Exercise::Kind;
using Search = Writing::Search;

Exercise exerciseNamed(const Context& c, std::string_view stem) {
  const auto isTaken = [&](const std::string& id) {
    return std::ranges::any_of(c.editor.session().document.steps,
                               [&](const Step& step) { return step.exercise && step.exercise->id == id; });
  };
  std::string id(stem);
  for (int count = 2; isTaken(id); ++count) id = fmt::format("{}{}", stem, count);
  return {.id = id};
}

/// A first range, of round numbers about the key's present value.
void addRange(const Context& c, Exercise& exercise, const std::string& key) {
  const Field& field = fieldOf(key);
  const bool numeric = field.type == FieldType::numbers || field.type == FieldType::color;
  if (!numeric || std::ranges::count(exercise.vary, key, &Range::key) > 0) return;
  const Value value = getValue(c.frame().scene, key);
  const Vec4 now = std::holds_alternative<Vec4>(value) ? std::get<Vec4>(value) : autoValueOf(c.frame(), key);
  const bool angles = key.ends_with("rotation") || key.ends_with("angles") || key.starts_with("slerp.");
  Range range{.key = key};
  for (int i = 0; i < field.count; ++i) {
    const double reach = field.max <= 1 || field.type == FieldType::color ? 0.3
                         : angles                                         ? 40
                                                                          : std::max(std::abs(now[i]) / 3, 1.0);
    const double step = roundStepOf(now[i] - reach, now[i] + reach);
    const double unit = reach >= 1 ? std::max(step, 1.0) : step;
    const auto endAt = [&](double end) {
      return std::clamp(std::stod(exactNumber(std::round(end / unit) * unit)), field.min, field.max);
    };
    range.low[i] = endAt(now[i] - reach);
    range.high[i] = endAt(now[i] + reach);
  }
  exercise.vary.push_back(range);
}

void numbersRow(const Context& c, const char* label, const std::string& name, const Field& field, double* numbers) {
  const auto count = static_cast<float>(field.count);
  const float width = (rowLabel(c, label) - ImGui::GetStyle().ItemSpacing.x * (count - 1)) / count;
  ImGui::PushID(label);
  for (int i = 0; i < field.count; ++i) {
    if (i > 0) ImGui::SameLine();
    ImGui::PushID(i);
    numberBox(c, {.key = name, .field = field, .width = width, .speed = 0.05F}, numbers[i]);
    spot(c, field.count == 1 ? name : fmt::format("{}.{}", name, i));
    ImGui::PopID();
  }
  ImGui::PopID();
  drawRefusal(c, name);
}

void amountRow(const Context& c, const char* label, const std::string& name, double& amount) {
  numbersRow(c, label, name, {{.min = 0, .max = 1e6}}, &amount);
}

/// Begins the line of one of a list's items. Returns whether it is to go.
bool removeButton(const Context& c, const std::string& name, const std::string& title) {
  const bool pressed = button(c, "✕");
  spot(c, "remove " + name);
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  paragraph(title + " ");
  return pressed;
}

/// Draws each item under an id of its own, and drops the one for which `draw` returns true.
template <class Item, class Draw>
void editList(const char* id, std::vector<Item>& items, const Draw& draw) {
  ImGui::PushID(id);
  for (int i = 0; i < std::ssize(items); ++i) {
    ImGui::PushID(i);
    if (draw(items[i], i)) items.erase(items.begin() + i);
    ImGui::PopID();
  }
  ImGui::PopID();
}

void drawRanges(const Context& c, Exercise& exercise) {
  editList("ranges", exercise.vary, [&](Range& range, int) {
    const std::string title =
        titleOfKey(c.scene(), range.key) + (exercise.isMatched(range.key) ? ", of the target" : "");
    const bool removed = removeButton(c, "range " + range.key, title);
    if (!range.oneOf.empty()) {
      paragraph(fmt::format("One of the {} values that the file lists.", range.oneOf.size()), c.theme.palette().faint);
      return removed;
    }
    numbersRow(c, "From", "from " + range.key, fieldOf(range.key), &range.low.x);
    numbersRow(c, "To", "to " + range.key, fieldOf(range.key), &range.high.x);
    amountRow(c, "Step", "step " + range.key, range.step);
    tooltip(c, "Between neighbouring values. 0 takes a round one that suits the range.");
    return removed;
  });
  if (const auto offer = searchButton(c, "Vary a number…", Search::vary); offer && stepHas(c, offer->name))
    addRange(c, exercise, offer->name);
}

void addMatched(const Context& c, Exercise& exercise, const std::string& key) {
  if (std::ranges::count(exercise.match, key) == 0) exercise.match.push_back(key);
  addRange(c, exercise, key);
}

void drawMatched(const Context& c, Exercise& exercise) {
  paragraph(
      "The student sets these until the picture matches. The target comes from their ranges; without one, press "
      "Page Down, set it, and recapture the answer.",
      c.theme.palette().faint);
  editList("matched", exercise.match, [&](const std::string& key, int) {
    return removeButton(c, "match " + key, titleOfKey(c.scene(), key)) && exercise.match.size() > 1;
  });
  if (const auto offer = searchButton(c, "Another to set…", Search::match); offer && stepHas(c, offer->name))
    addMatched(c, exercise, offer->name);
}

/// What the scene on screen changes of the step's picture.
Patch changesOnScreen(const Context& c) {
  const Session& session = c.editor.session();
  Patch changes = difference(sceneOfStep(session.document, *session.step, false, c.editor.pin), session.scene);
  std::erase_if(changes, [](const Assignment& change) {
    return isAmong(split(change.key, ".")[0], "shaders view show observer probe pick compare");
  });
  return changes;
}

void drawTestScenes(const Context& c, Exercise& exercise) {
  paragraph(fmt::format("The student completes {}. The step has what they start with, and its answer (Page Down) has "
                        "your solution. Recapture after changing either.",
                        exercise.shader),
            c.theme.palette().faint);
  editList("scenes", exercise.scenes, [&](TestScene& scene, int index) {
    const bool removed = button(c, "✕");
    ImGui::SameLine();
    ImGui::Checkbox("unseen", &scene.unseen);
    spot(c, fmt::format("unseen {}", index + 1));
    ImGui::SameLine();
    textBox("##label", scene.label, {ImGui::GetContentRegionAvail().x, 0});
    spot(c, fmt::format("scene label {}", index + 1));
    return removed;
  });
  if (button(c, "Also test on this scene")) {
    c.attempt([&] {
      const Patch changes = changesOnScreen(c);
      if (changes.empty()) throw BadValue("Change the scene first: the step's own is tested already.");
      exercise.scenes.push_back({fmt::format("scene {}", exercise.scenes.size() + 2), changes});
    });
  }
  tooltip(c, "Change the lights, the model or the camera, and press this. R restores the step.");
}

/// The shader as it is becomes the solution.
void makeShaderExercise(const Context& c, Step& step) {
  const std::vector<std::string> files = shaderFilesOf(c.frame());
  const int shown = c.scene().view.shader;
  Exercise& exercise = step.exercise.emplace(exerciseNamed(c, "shader"));
  exercise.shader = files[shown >= 0 && shown < std::ssize(files) ? shown : 1];
  overwrite(step.reveal, {{std::string(kShaderPrefix) + exercise.shader, shaderTextOf(exercise, c.scene())}});
  if (shown < 0) c.edit([](Scene& scene) { scene.view.shader = 1; });
}

void drawChoiceOfKind(const Context& c, Step& step) {
  if (const auto offer = searchButton(c, "Ask for a value…", Search::ask)) {
    step.exercise.emplace(exerciseNamed(c, offer->name.substr(0, offer->name.find('.')))).ask = offer->name;
  } else if (const auto key = searchButton(c, "Match the picture…", Search::match); key && stepHas(c, key->name)) {
    addMatched(c, step.exercise.emplace(exerciseNamed(c, "match")), key->name);
  } else if (button(c, "Write the shader")) {
    makeShaderExercise(c, step);
  }
}

void drawTrial(const Context& c) {
  Writing& writing = c.state.writing;
  checkbox(c, "Try it as student", writing.triesExercise);
  if (ImGui::IsItemEdited()) c.state.page = writing.triesExercise ? Page::step : c.state.page;
  ImGui::SameLine();
  textBox("##trial", writing.trialStudent, {ImGui::GetContentRegionAvail().x, 0});
  spot(c, "trial student");
}

}  // namespace

void drawExerciseEditor(const Context& c, Step& step) {
  heading(c, "Exercise");
  if (!step.exercise) return drawChoiceOfKind(c, step);
  Exercise& exercise = *step.exercise;
  const Session& session = c.editor.session();
  if (const std::string fault = faultOfExercise(session.document, *session.step); !fault.empty())
    paragraph("It cannot be set yet: " + fault + ".", c.theme.palette().wrong);
  textBox("##id", exercise.id, {rowLabel(c, "Id", "Names its answer in hand-ins, and its column of marks."), 0});
  spot(c, "Id");
  amountRow(c, "Points", "Points", exercise.points);

  if (exercise.kind() == Kind::ask) {
    if (!exercise.ask.empty()) paragraph("Asks for " + titleOfName(exercise.ask, c.frame(), c.measured));
    if (const auto offer = searchButton(c, "Ask for another…", Search::ask)) exercise.ask = offer->name;
    checkbox(c, "Any length is right", exercise.anyLength);
  }
  if (exercise.kind() == Kind::match) drawMatched(c, exercise);
  if (exercise.kind() == Kind::shader) drawTestScenes(c, exercise);
  if (exercise.kind() != Kind::shader) drawRanges(c, exercise);
  double tolerance = exercise.tolerance.value_or(0);
  amountRow(c, "Tolerance", "Tolerance", tolerance);
  tooltip(c, "0 takes the usual one.");
  if (tolerance != exercise.tolerance.value_or(0))
    exercise.tolerance = tolerance > 0 ? std::optional(tolerance) : std::nullopt;

  editList("hints", exercise.hints, [&](std::string& hint, int index) {
    const std::string name = fmt::format("Hint {}", index + 1);
    const bool removed = removeButton(c, name, name);
    wrappingBox(c, name.c_str(), hint, 1);
    return removed;
  });
  if (button(c, "Add a hint")) exercise.hints.emplace_back();
  const bool removed = nextButton(c, "No exercise");
  drawTrial(c);
  if (button(c, "Export a students' copy…")) chooseFile(c, Purpose::studentsCopy);
  if (removed) step.exercise.reset();
}

}  // namespace pinhole::ui
