#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "app/asset_store.h"
#include "app/gpu_painter.h"
#include "gl/context.h"
#include "homework/shader_trials.h"
#include "scene/document_json.h"
#include "shell/native/native.h"

// Doing a sheet as a student would: read the givens as the screen shows them, and type three decimals.

namespace pinhole::test {

class Sheet {
 public:
  explicit Sheet(Document sheet) : document(std::move(sheet)) {}
  Sheet(Document sheet, std::string_view id) : Sheet(std::move(sheet)) { open(id); }
  /// A built-in one, by its lesson's name.
  explicit Sheet(const std::string& lesson) : Sheet(builtinLesson(lesson + "-homework")) {}

  Tools tools() { return {assets_, painter_}; }

  /// Throws for an id that the sheet lacks.
  void open(std::string_view id, const std::string& student = "ada") {
    const auto hasId = [&](const Step& step) { return step.exercise && step.exercise->id == id; };
    step_ = std::ranges::find_if(document.steps, hasId) - document.steps.begin();
    problem = problemOf(document, step_, {student}, tools());
  }

  /// Opens the exercise for one student after another, and calls `work` each time.
  void forStudents(std::string_view id, const std::function<void()>& work, int students = 12) {
    for (int i = 0; i < students; ++i) {
      SCOPED_TRACE(fmt::format("exercise {}, student s{}", id, i));
      open(id, fmt::format("s{}", i));
      work();
    }
  }

  /// A key's or a row's numbers, rounded as on screen. Throws for what the step does not give.
  std::vector<double> given(const std::string& name) const {
    const Hold hold = holdOf(document.steps[step_]);
    const bool shown = isQuantityName(name) ? !hold.coversQuantity(name)
                                            : !hold.coversKey(name) && std::ranges::count(hold.givens, name) > 0;
    if (!shown) throw std::runtime_error("the step does not give " + name);
    std::vector<double> numbers = askedOf(name, *problem.frame, problem.measured).value().numbers();
    for (double& number : numbers) number = std::stod(shortNumber(number));
    return numbers;
  }
  double number(const std::string& name) const { return given(name).at(0); }
  Vec3 vec3(const std::string& name) const { return vec4(name); }
  /// Zeros follow the numbers that it has.
  Vec4 vec4(const std::string& name) const {
    std::vector<double> numbers = given(name);
    numbers.resize(4);
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
  }
  Mat4 mat4(const std::string& name) const {
    const std::vector<double> numbers = given(name);
    Mat4 matrix(1);
    for (int i = 0; i < 16; ++i) matrix[i % 4][i / 4] = numbers.at(i);
    return matrix;
  }
  /// A key of a match's target.
  Vec4 target(const std::string& key) const { return std::get<Vec4>(getValue(problem.solved, key)); }

  // Each gives "right", the name of a mistake, "wrong" or "unreadable".

  std::string type(const std::string& text) { return judge(problem, text, tools()).summary(); }
  /// A number, a vector or a matrix, typed to three decimals.
  template <class Answer>
  std::string answer(const Answer& value) {
    return type(fmt::format("{:.3f}", fmt::join(Quantity{.value = value}.numbers(), ", ")));
  }
  /// The shader that the student starts with, with each first text replaced by the second.
  std::string complete(const std::vector<std::pair<std::string, std::string>>& edits) {
    std::string text = shaderTextOf(problem.exercise, problem.scene);
    for (const auto& [from, to] : edits) text.replace(text.find(from), from.size(), to);
    return type(text);
  }

  Document document;
  Problem problem;

 private:
  std::optional<gl::SurfacelessContext> context_;
  AssetStore assets_{diskStorage()};
  GpuPainter painter_{assets_, [this] { context_.emplace(); }};
  std::size_t step_ = 0;
};

}  // namespace pinhole::test
