#include "glsl/program_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "glsl/instrument.h"
#include "glsl/loop_guard.h"
#include "glsl/preprocessor.h"
#include "glsl/shader_wrapper.h"
#include "glsl/technique_files.h"
#include "platform/errors.h"

namespace pinhole {

namespace {

using namespace glsl;

constexpr std::size_t kLongestShader = 200'000;
constexpr std::size_t kDeepestBrackets = 100;

/// Preprocesses the source, and gives it the text that `change(preprocessed, rewrite)` leaves.
template <class Change>
void rewriteSource(ShaderSource& source, const Change& change) {
  try {
    const Preprocessed preprocessed = preprocess(source.text);
    Rewrite rewrite(preprocessed.tokens);
    change(preprocessed, rewrite);
    source.text = rewrite.text();
    source.origins.resize(std::ranges::count(source.text, '\n'), Place(source.origins.back()));
  } catch (const SourceError& error) {
    const Place& place = source.originOf(error.line);
    throw InputError(place.file, std::max(place.line, 1), error.what());
  }
}

/// Later steps search for closing brackets, which is quick only if those are there and not nested without end.
void checkBrackets(const Tokens& tokens) {
  std::vector<const Token*> open;
  for (const Token& token : tokens) {
    if (isOneOf(token.text, "( [ {")) open.push_back(&token);
    if (open.size() > kDeepestBrackets) throw SourceError(token.line, "the brackets are nested too deeply here");
    if (!isOneOf(token.text, ") ] }")) continue;
    if (open.empty()) throw SourceError(token.line, fmt::format("this {} closes nothing", token.text));
    const Token& opening = *open.back();
    if (!isOneOf(opening.text + token.text, "() [] {}")) {
      const Token& faulty = opening.text == "{" ? token : opening;
      throw SourceError(faulty.line, fmt::format("this {} has no partner", faulty.text));
    }
    open.pop_back();
  }
  if (!open.empty()) throw SourceError(open.back()->line, fmt::format("this {} is not closed", open.back()->text));
}

/// Returns the files whose loops need a guard: the edited ones, and any in which a macro has been used.
std::set<std::string> translateEdits(ShaderSource& source, glsl::Stage stage, const ShaderVariant& variant,
                                     const ShaderEdits& edits, Declared& declared) {
  std::set<std::string> changed;
  for (const Place& origin : source.origins) {
    if (edits.contains(origin.file)) changed.insert(origin.file);
  }
  if (changed.empty()) return changed;
  if (source.text.size() > kLongestShader) throw InputError(*changed.begin(), 1, "this shader is too long");
  rewriteSource(source, [&](const Preprocessed& preprocessed, Rewrite& rewrite) {
    for (const int line : preprocessed.expandedLines) changed.insert(source.originOf(line).file);
    for (const Token& token : preprocessed.tokens) {
      if (token.text.starts_with(kAddedPrefix))
        throw SourceError(token.line, fmt::format("names that start with {} are Pinhole's", kAddedPrefix));
    }
    checkBrackets(preprocessed.tokens);
    checkInlinedSize(preprocessed.tokens);
    translate(preprocessed.tokens, rewrite, {stage, source.desktop, variant.bindings}, declared);
  });
  return changed;
}

/// Returns whether there were loops to guard.
bool guard(ShaderSource& source, const std::set<std::string>& files, bool alwaysDeclared) {
  bool any = false;
  if (files.empty() && !alwaysDeclared) return any;
  rewriteSource(source, [&](const Preprocessed& preprocessed, Rewrite& rewrite) {
    any =
        guardLoops(preprocessed.tokens, rewrite, [&](int line) { return files.contains(source.originOf(line).file); });
    if (any || alwaysDeclared) declareLoopGuard(rewrite);
  });
  return any;
}

void showVariable(ProgramSource& program, const VariableName& variable) {
  ShaderSource& keeper = variable.stage == glsl::Stage::vertex ? program.vertex : program.fragment;
  rewriteSource(keeper, [&](const Preprocessed& preprocessed, Rewrite& rewrite) {
    keepVariable(preprocessed.tokens, rewrite, variable, keeper.origins);
  });
  rewriteSource(program.fragment,
                [&](const Preprocessed&, Rewrite& rewrite) { paintVariable(rewrite, variable.stage); });
}

}  // namespace

ProgramSource programSource(const ShaderPair& pair, ShaderVariant variant, const ShaderEdits& edits, bool es) {
  variant.techniques = applicable(variant.techniques, pair, edits);
  ProgramSource program{shaderSource(pair.vertex, variant, edits, es), shaderSource(pair.fragment, variant, edits, es)};
  const auto vertexFiles = translateEdits(program.vertex, glsl::Stage::vertex, variant, edits, program.declared);
  const auto fragmentFiles = translateEdits(program.fragment, glsl::Stage::fragment, variant, edits, program.declared);
  program.edited = !vertexFiles.empty() || !fragmentFiles.empty();
  const ShaderCopy copy = variant.copy;
  const bool onlyColorCounts = edits.empty() && copy == ShaderCopy::none && variant.variable.empty();
  wrapShaders(program.vertex, program.fragment, variant, program.declared.attributes,
              onlyColorCounts ? &pair : nullptr);

  if (const auto variable = variableNameOf(variant.variable)) showVariable(program, *variable);
  if (copy == ShaderCopy::vertexVariables || copy == ShaderCopy::fragmentVariables) {
    const glsl::Stage stage = copy == ShaderCopy::vertexVariables ? glsl::Stage::vertex : glsl::Stage::fragment;
    ShaderSource& source = stage == glsl::Stage::vertex ? program.vertex : program.fragment;
    rewriteSource(source, [&](const Preprocessed& preprocessed, Rewrite& rewrite) {
      program.recording = recordVariables(preprocessed.tokens, rewrite, stage, source.origins);
    });
  }
  const bool reportsVertices = copy == ShaderCopy::vertexVariables || copy == ShaderCopy::stuckVertices;
  program.vertexLoops = guard(program.vertex, vertexFiles, reportsVertices);
  program.fragmentLoops = guard(program.fragment, fragmentFiles, copy != ShaderCopy::none && !reportsVertices);

  if (copy == ShaderCopy::stuckVertices) {
    rewriteSource(program.vertex, [](const Preprocessed&, Rewrite& rewrite) { reportStuckVertices(rewrite); });
    program.fragment = shaderSource("stuck_vertex.frag", {}, {}, es);
  } else if (copy == ShaderCopy::stuckFragments) {
    rewriteSource(program.fragment, [](const Preprocessed& preprocessed, Rewrite& rewrite) {
      reportStuckFragments(preprocessed.tokens, rewrite);
    });
  } else if (copy == ShaderCopy::vertexVariables) {
    program.fragment = shaderSource("vertex_slot.frag", {}, {}, es);
  }
  return program;
}

}  // namespace pinhole
