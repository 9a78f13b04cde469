#include "glsl/glsl_scan.h"

#include <algorithm>
#include <cctype>

#include "glsl/lexer.h"

namespace pinhole {

namespace {

bool isWordCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// `statement` is a global one without what stood in its brackets, as in `layout ( in highp vec3 a , b [`.
void addVariables(GlslOutline& outline, const std::vector<std::string_view>& statement, const char* text,
                  std::size_t endAt) {
  const auto storage =
      std::ranges::find_if(statement, [](auto word) { return word == "in" || word == "out" || word == "uniform"; });
  if (storage == statement.end()) return;
  const auto type = std::find_if(storage + 1, statement.end(),
                                 [](auto word) { return word != "lowp" && word != "mediump" && word != "highp"; });
  if (type == statement.end()) return;
  const bool plain = std::ranges::none_of(statement, [](auto word) { return word == "flat" || word == "["; });
  for (auto name = type + 1; name != statement.end(); ++name) {
    if (!isWordCharacter(name->front())) continue;
    outline.variables.push_back({std::string(*storage), std::string(*type), std::string(*name), plain,
                                 static_cast<std::size_t>(name->data() - text), endAt});
  }
}

}  // namespace

const GlslVariable* GlslOutline::find(std::string_view storage, std::string_view type, std::string_view name) const {
  const auto found = std::ranges::find_if(variables, [&](const GlslVariable& variable) {
    return variable.plain && variable.storage == storage && variable.type == type && variable.name == name;
  });
  return found == variables.end() ? nullptr : &*found;
}

bool GlslOutline::mentions(std::string_view word) const {
  return std::ranges::find(words, word) != words.end();
}

GlslOutline outlineOfGlsl(std::string_view text) {
  GlslOutline outline;
  std::vector<std::string_view> statement;
  std::string_view previous;
  bool inDirective = false;
  int conditions = 0;
  int brackets = 0;
  for (const auto& [kind, token] : glsl::lex(text)) {
    if (kind == glsl::LexemeKind::comment || kind == glsl::LexemeKind::space) continue;
    if (isWordCharacter(token[0])) outline.words.emplace_back(token);
    if (previous == "#") conditions += token.starts_with("if") ? 1 : token == "endif" ? -1 : 0;
    inDirective = token == "#" || (inDirective && token != "\n");
    previous = token;
    if (inDirective || token == "\n" || conditions > 0) continue;
    const bool opensFunction = brackets == 0 && token == "(" && statement.size() == 2 && statement[1] != "layout";
    if (opensFunction) outline.functions.emplace_back(statement[1]);
    if (brackets == 0) statement.push_back(token);
    if (token == "(" || token == "[" || token == "{") ++brackets;
    if (token == ")" || token == "]" || token == "}") --brackets;
    if (brackets != 0 || (token != ";" && token != "}")) continue;
    if (token == ";") addVariables(outline, statement, text.data(), token.data() - text.data() + 1);
    statement.clear();
  }
  return outline;
}

}  // namespace pinhole
