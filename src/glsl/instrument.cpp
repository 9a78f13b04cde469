#include "glsl/instrument.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pinhole::glsl {

namespace {

using Kind = Statement::Kind;
using Role = VariableValue::Role;

constexpr int kMostNumbersInVariable = 128;
/// The copy takes too long to compile with more.
constexpr int kMostNumbersInShader = 4000;
constexpr std::size_t kMostStatements = 2048;
constexpr int kDeepestStruct = 8;

bool isAdded(std::string_view name) {
  return name.starts_with(kAddedPrefix) && !name.starts_with(kRenamedPrefix);
}

class Instrumenter {
 public:
  /// With `kept`, it only keeps that variable.
  Instrumenter(const Tokens& tokens, Rewrite& rewrite, const std::vector<Place>& origins, const VariableName* kept)
      : tokens_(tokens), rewrite_(rewrite), kept_(kept), syntax_(parse(tokens)), recording_{.origins = origins} {}

  Recording run() {
    rewrite_.prepend("highp int pinhole_condition;");
    // The wrapper's `main` calls the user's.
    const bool wrapped = std::ranges::count(syntax_.functions, "pinhole_main", &Function::name) > 0;
    const std::string_view main = wrapped ? "pinhole_main" : "main";
    for (const Statement& global : syntax_.globals) {
      if (global.kind == Kind::unknown) noteUnknown(global);
      zeroUnset(global, true);
    }
    std::size_t addedFrom = tokens_.size();
    for (const Function& function : syntax_.functions) {
      if (!function.body) continue;
      if (function.name == main || (!isAdded(function.name) && function.name != "main")) {
        visit(function, function.name == main);
      } else {
        addedFrom = std::min(addedFrom, function.at);
      }
    }
    for (std::size_t at = 0; kept_ == nullptr && at < tokens_.size(); ++at) {
      const std::string& text = tokens_[at].text;
      if (text == "gl_InstanceID") rewrite_.replace(at, "0");
      if (text == "gl_VertexID") rewrite_.replace(at, "pinhole_vertex");
      if (text != "discard") continue;
      rewrite_.replace(at, recording_.discard({tokens_[at].line, at > addedFrom ? "discarded after main, as a cut-out"
                                                                                : "discarded here"}));
    }
    return std::move(recording_);
  }

 private:
  const Place& placeOf(std::size_t at) const {
    return recording_.origins[std::min<std::size_t>(tokens_[at].line, recording_.origins.size()) - 1];
  }

  void note(std::size_t at, std::string text) {
    if (noted_.emplace(tokens_[at].line, text).second) recording_.notes.push_back({tokens_[at].line, std::move(text)});
  }

  void noteUnknown(const Statement& statement) { note(statement.begin, "Pinhole cannot follow this; it still runs"); }

  std::string pass() const { return fmt::format("pinhole_pass{}", loops_); }

  /// The numbers in a variable; more than the most for one whose length is not known.
  int countOf(const Type& type, int depth = 0) const {
    if (type.name.empty() || type.length == kUnknownLength || depth > kDeepestStruct) return kMostNumbersInVariable + 1;
    int count = shapeOf(type.name).count();
    if (const auto members = syntax_.structs.find(type.name); members != syntax_.structs.end()) {
      count = members->second.empty() ? kMostNumbersInVariable + 1 : 0;
      for (const Variable& member : members->second) {
        if (count <= kMostNumbersInVariable) count += countOf(member.type, depth + 1);
      }
    }
    return count * std::clamp(type.length, 1, kMostNumbersInVariable + 1) > kMostNumbersInVariable
               ? kMostNumbersInVariable + 1
               : count * std::max(type.length, 1);
  }

  /// Adds to `text` an expression for each part of a variable that has a plain type.
  void addParts(std::string& text, const Variable& part, const std::string& shownName, Role role,
                const std::string& inPass) {
    if (const auto members = syntax_.structs.find(part.type.name); members != syntax_.structs.end()) {
      for (int i = 0; i < std::max(part.type.length, 1); ++i) {
        for (const Variable& member : members->second) {
          const std::string path = (part.type.length > 0 ? fmt::format("[{}].", i) : ".") + member.name;
          addParts(text, {.name = part.name + path, .type = member.type, .at = part.at}, shownName + path, role,
                   inPass);
        }
      }
      return;
    }
    const Shape shape = shapeOf(part.type.name);
    if (shape.base == 0) return;
    if (kept_ == nullptr) {
      text += recording_.value({tokens_[part.at].line, shownName, part.type, role}, part.name, inPass,
                               repeats_ || loops_ > 0) +
              ", ";
    } else if (shownName == kept_->name && (kept_->line == 0 || kept_->line == placeOf(part.at).line) &&
               shape.columns == 1 && part.type.length == 0) {
      text +=
          fmt::format("pinhole_shown = vec4(vec3({}{}), {}), ", part.name, shape.rows == 2 ? ", 0" : "", shape.rows);
    }
  }

  /// One expression that reports the variables; empty if there is nothing to report.
  std::string report(const std::vector<Variable>& variables, Role role, const std::string& inPass) {
    std::string text;
    for (const Variable& variable : variables) {
      if (role != Role::result && isAdded(variable.name)) continue;
      const std::string name = role == Role::result ? "return" : withoutPrefixes(variable.name);
      const int count = countOf(variable.type);
      if (count > kMostNumbersInVariable) {
        note(variable.at, fmt::format("{} is not shown: it is too large, or its size is not plain", name));
      } else if (kept_ == nullptr && (numbers_ += count) > kMostNumbersInShader) {
        note(variable.at, "not shown: the shader has too many values");
      } else {
        addParts(text, variable, name, role, inPass);
      }
    }
    return text.empty() ? text : '(' + text + "true)";
  }

  std::string reportStatement(const std::vector<Variable>& variables, Role role, const std::string& inPass) {
    const std::string text = report(variables, role, inPass);
    return text.empty() ? text : text + ';';
  }

  /// What a statement leaves unset is zero, as in WebGL, so that all runs of the copy agree.
  void zeroUnset(const Statement& statement, bool global) {
    for (const Variable& variable : statement.declared) {
      const bool plain = variable.type.length == 0 && shapeOf(variable.type.name).base != 0;
      if (plain && variable.initializer == 0 && variable.storage.empty() && (!global || !isAdded(variable.name)))
        rewrite_.after(variable.at, fmt::format("= {}(0)", variable.type.name));
    }
  }

  /// The inputs, uniforms and initialised globals that `main` starts with.
  std::string reportGlobals(const Function& main) {
    std::set<std::string> redirected;  // The wrapper fills these from inputs of its own.
    std::string text;
    for (const Statement& global : syntax_.globals) {
      for (const Variable& variable : global.declared) {
        if (variable.at > main.at || placeOf(variable.at).line == 0) continue;
        const bool input = variable.storage == "in" || redirected.contains(variable.name);
        if (input && isAdded(variable.name)) redirected.insert(variable.name.substr(kAddedPrefix.size()));
        if (input || variable.storage == "uniform" || variable.initializer != 0)
          text += reportStatement({variable},
                                  input                           ? Role::input
                                  : variable.storage == "uniform" ? Role::uniform
                                                                  : Role::variable,
                                  "0");
      }
    }
    for (const auto& [name, type] :
         {std::pair("gl_FragCoord", "vec4"), {"gl_FrontFacing", "bool"}, {"gl_PointCoord", "vec2"}}) {
      const auto own = std::span(tokens_).first(main.body->end);
      const auto first = std::ranges::find(own, name, &Token::text);
      if (first == own.end()) continue;
      text += reportStatement({{.name = name, .type = {type}, .at = static_cast<std::size_t>(first - own.begin())}},
                              Role::input, "0");
    }
    return text;
  }

  void visit(const Function& function, bool isMain) {
    const Statement& body = *function.body;
    if (body.kind != Kind::block) return noteUnknown(body);
    result_ = function.result;
    repeats_ = !isMain;
    std::string start = kept_ != nullptr ? "" : isMain ? "int pinhole_pass0 = 0;" : "int pinhole_pass0 = pinhole_pass;";
    if (isMain) start += reportGlobals(function);
    std::vector<Variable> given;
    for (const Variable& parameter : function.parameters) {
      const bool plain = parameter.type.length == 0 && shapeOf(parameter.type.name).base != 0;
      if (parameter.name.empty()) continue;
      if (parameter.storage != "out") given.push_back(parameter);
      if (parameter.storage == "out" && plain) start += fmt::format("{} = {}(0);", parameter.name, parameter.type.name);
    }
    rewrite_.after(body.begin, start + reportStatement(given, Role::argument, pass()));
    visit(body);
  }

  /// Notes that the statement, as far as the token `last`, runs, and tells the functions that it calls of the pass.
  std::string mark(const Statement& statement, std::size_t last) {
    if (kept_ != nullptr || recording_.statements.size() >= kMostStatements) return "";
    return recording_.ran({tokens_[statement.begin].line, tokens_[last].line}) +
           fmt::format("pinhole_pass = {};", pass());
  }

  /// Reports what a condition changes, and leaves its value as it is. Returns whether it has become a `type`.
  /// Only the comma keeps an order: NVIDIA's compiler works a call's arguments out from right to left.
  bool visitCondition(const Expression& condition, const std::string& inPass, std::string_view type = "bool") {
    const std::string text = report(condition.changed, Role::variable, inPass);
    if (text.empty()) return false;
    rewrite_.before(condition.begin, "(pinhole_condition = int((");
    rewrite_.after(condition.end - 1, fmt::format(")), {}, {}(pinhole_condition))", text, type));
    return true;
  }

  void visitSwitch(const Statement& statement) {
    const Statement& body = statement.children.front();
    if (visitCondition(statement.value, pass(), "int")) {
      for (const Statement& child : body.children) {
        if (child.kind != Kind::label || tokens_[child.begin].text != "case") continue;
        rewrite_.after(child.begin, "int(");
        rewrite_.before(child.end - 1, ")");
      }
    }
    visit(body);
  }

  /// The body of an `if` or a loop gets braces, so that it can take more statements.
  void visitBody(const Statement& body, const std::string& start = "") {
    rewrite_.before(body.begin, '{' + start);
    rewrite_.after(body.end - 1, "}");
    visit(body);
  }

  std::string reportSimple(const Statement& statement, const std::string& inPass) {
    std::vector<Variable> variables = statement.value.changed;
    for (const Variable& variable : statement.declared) {
      if (variable.initializer != 0) variables.push_back(variable);
    }
    zeroUnset(statement, false);
    return reportStatement(variables, Role::variable, inPass);
  }

  void visitLoop(const Statement& loop) {
    const bool isDo = loop.kind == Kind::doLoop;
    const Statement& body = loop.children.back();
    const std::string marking = mark(loop, isDo ? loop.begin : body.begin - 1);
    ++loops_;
    const std::string next = pass() + " + 1";
    rewrite_.before(loop.begin, fmt::format("{} {{ int {} = 0;", marking, pass()));
    rewrite_.after(loop.end - 1, "}");
    if (loop.kind == Kind::forLoop) {  // `for (first; …` becomes `first; report; for (; …`.
      const Statement& first = loop.children.front();
      rewrite_.erase(loop.begin, first.begin);
      rewrite_.after(first.end - 1, reportSimple(first, next) + " for (;");
      if (const std::string step = report(loop.step.changed, Role::variable, next); !step.empty())
        rewrite_.after(loop.step.end - 1, ", " + step);
    }
    visitCondition(loop.value, isDo ? pass() : next);
    visitBody(body, fmt::format("++{};", pass()));
    --loops_;
  }

  void visitReturn(const Statement& statement) {
    if (statement.value.begin == statement.value.end) return;
    const bool nameable =
        result_.name != "void" && result_.length != kUnknownLength && !result_.name.starts_with("struct ");
    if (!nameable) return;
    const std::string changes = reportStatement(statement.value.changed, Role::variable, pass());
    const std::string result =
        reportStatement({{.name = "pinhole_result", .type = result_, .at = statement.begin}}, Role::result, pass());
    rewrite_.replace(statement.begin, fmt::format("{{ {} pinhole_result{} = (", result_.name,
                                                  result_.length > 0 ? fmt::format("[{}]", result_.length) : ""));
    rewrite_.replace(statement.end - 1, fmt::format("); {} {} return pinhole_result; }}", changes, result));
  }

  void visit(const Statement& statement) {
    switch (statement.kind) {
      case Kind::label: return;
      case Kind::block:
        for (const Statement& child : statement.children) visit(child);
        return;
      case Kind::forLoop:
      case Kind::whileLoop:
      case Kind::doLoop: return visitLoop(statement);
      case Kind::branch:
        rewrite_.before(statement.begin, mark(statement, statement.value.end));
        visitCondition(statement.value, pass());
        for (const Statement& child : statement.children) visitBody(child);
        return;
      case Kind::selection:
        rewrite_.before(statement.begin, mark(statement, statement.value.end));
        return visitSwitch(statement);
      case Kind::unknown: return noteUnknown(statement);
      default: break;
    }
    rewrite_.before(statement.begin, mark(statement, statement.end - 1));
    if (statement.kind == Kind::result) return visitReturn(statement);
    rewrite_.after(statement.end - 1, reportSimple(statement, pass()));
  }

  const Tokens& tokens_;
  Rewrite& rewrite_;
  const VariableName* kept_;
  Syntax syntax_;
  Recording recording_;
  std::set<std::pair<int, std::string>> noted_;
  int numbers_ = 0;
  // Of the function that is being visited:
  Type result_;
  bool repeats_ = false;
  int loops_ = 0;  ///< How many are around the statement.
};

}  // namespace

Recording recordVariables(const Tokens& tokens, Rewrite& rewrite, Stage stage, const std::vector<Place>& origins) {
  static_assert(kMostNumbersInShader <= Recording::kMostSites);
  Recording recording = Instrumenter(tokens, rewrite, origins, nullptr).run();
  recording.finish(rewrite, stage);
  return recording;
}

void keepVariable(const Tokens& tokens, Rewrite& rewrite, const VariableName& variable,
                  const std::vector<Place>& origins) {
  Instrumenter(tokens, rewrite, origins, &variable).run();
  // Its w is the number of components, or 0 while it has no value.
  rewrite.prepend("vec4 pinhole_shown = vec4(0.0);");
  if (variable.stage == Stage::fragment) return;
  rewrite.prepend("out vec4 pinhole_handedOn;");
  rewrite.wrapMain("pinhole_kept", "", "pinhole_handedOn = pinhole_shown;");
}

void paintVariable(Rewrite& rewrite, Stage keptBy) {
  rewrite.demoteOutputs();
  if (keptBy == Stage::vertex) rewrite.prepend("in vec4 pinhole_handedOn;");
  rewrite.prepend(
      "layout(location = 0) out vec4 pinhole_color; uniform vec2 pinhole_range;"
      "vec3 pinhole_paint(vec4 shown) {"
      "  if (shown.w < 0.5) return vec3(mod(gl_FragCoord.x + gl_FragCoord.y, 12.0) < 6.0 ? 0.3 : 0.4);"
      "  if (any(greaterThan(floatBitsToUint(shown.xyz) & 0x7fffffffu, uvec3(0x7f800000u)))) return vec3(1.0, 0.0, "
      "1.0);"
      "  vec3 color = (shown.xyz - pinhole_range.x) / (pinhole_range.y - pinhole_range.x);"
      "  return abs(shown.w - 2.0) < 0.5 ? vec3(color.xy, 0.0) : color;"
      "}");
  rewrite.wrapMain("pinhole_painted", "",
                   fmt::format("pinhole_color = vec4(pinhole_paint({}), 1.0);",
                               keptBy == Stage::vertex ? "pinhole_handedOn" : "pinhole_shown"));
}

std::string withoutPrefixes(std::string text) {
  for (const std::string_view prefix : {kRenamedPrefix, kAddedPrefix}) {
    for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) text.erase(at, prefix.size());
  }
  return text;
}

}  // namespace pinhole::glsl
