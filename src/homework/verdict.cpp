#include "homework/verdict.h"

#include <fmt/format.h>

#include <algorithm>

#include "homework/matching.h"
#include "homework/mistakes.h"
#include "homework/shader_trials.h"
#include "homework/typed_answer.h"

namespace pinhole {

namespace {

using Result = Verdict::Result;

/// In lower case, without spaces and punctuation.
std::string lettersOf(std::string_view text) {
  std::string letters = lowerCase(text);
  std::erase_if(letters, [](char c) { return std::string_view(" \t\r\n,.;-_").find(c) != std::string_view::npos; });
  return letters;
}

Verdict judgeTyped(const Problem& problem, const std::string& answer, Assets& assets) {
  const Numbers right = problem.answer.numbers();
  if (right.empty())
    return {.result = lettersOf(answer) == lettersOf(problem.answer.text()) ? Result::right : Result::wrong};
  const Numbers typed = readNumbers(answer, problem.answer);
  Verdict verdict{.result = Result::wrong, .isOff = entriesOff(typed, right, problem, problem.exercise.anyLength)};
  const auto off = std::ranges::count(verdict.isOff, true);
  if (off == 0) return {.result = Result::right};

  if (const int side = problem.answer.side(); side > 0) {
    Mat4& matrix = verdict.typed.emplace(1);
    for (int i = 0; i < side * side; ++i) matrix[i % side][i / side] = typed[i];
  }
  if (const Mistake* mistake = mistakeBehind(typed, problem, assets)) {
    verdict.mistake = mistake->name;
    verdict.explanation = mistake->explanation;
  } else if (right.size() > 1) {
    verdict.explanation = fmt::format("{} of the {} numbers {} off.", off, right.size(), off == 1 ? "is" : "are");
  }
  return verdict;
}

}  // namespace

std::string Verdict::summary() const {
  constexpr std::array kResults{"not answered", "unreadable", "wrong", "right"};
  return mistake.empty() ? kResults[static_cast<std::size_t>(result)] : mistake;
}

Verdict judge(const Problem& problem, const std::string& answer, const Tools& tools) {
  if (answer.find_first_not_of(" \t\r\n;") == std::string::npos) return {};
  try {
    switch (problem.exercise.kind()) {
      case Exercise::Kind::ask: return judgeTyped(problem, answer, tools.assets);
      case Exercise::Kind::match: return judgeMatch(problem, answer, tools.assets);
      case Exercise::Kind::shader: break;
    }
    return judgeShader(problem, answer, tools.painter);
  } catch (const BadValue& error) {
    return {.result = Result::unreadable, .explanation = error.what()};
  }
}

}  // namespace pinhole
