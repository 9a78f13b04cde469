#include "glsl/tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace pinhole::glsl {

std::string_view textAt(std::span<const Token> tokens, std::size_t at) {
  return at < tokens.size() ? std::string_view(tokens[at].text) : std::string_view();
}

std::size_t closingOf(std::span<const Token> tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    if (tokens[at].kind != LexemeKind::sign) continue;
    if (isOneOf(tokens[at].text, "( [ {")) ++depth;
    if (isOneOf(tokens[at].text, ") ] }") && --depth <= 0) return at;
  }
  return tokens.size();
}

void Rewrite::replace(std::size_t at, std::string text) {
  changes_.at(at).replacement = std::move(text) + ' ';
}

void Rewrite::erase(std::size_t begin, std::size_t end) {
  for (std::size_t at = begin; at < std::min(end, tokens_.size()); ++at) replace(at, "");
}

void Rewrite::wrapMain(const std::string& name, const std::string& first, const std::string& last) {
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    if (tokens_[at].text == "main") replace(at, name);
  }
  ending_ = fmt::format(" void main() {{ {} {}(); {} }}", first, name, last);
}

void Rewrite::demoteOutputs() {
  std::size_t start = 0;
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    const std::string& text = tokens_[at].text;
    if (text == "out") erase(start, at + 1);
    const bool ends = text == ";" || text == "{" || text[0] == '#';
    if (text == "(" || text == "{") at = closingOf(tokens_, at);
    if (ends) start = at + 1;
  }
}

std::string Rewrite::text() const {
  std::string text;
  int line = 1;
  bool preluded = prelude_.empty();
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    const Token& token = tokens_[at];
    for (; line < token.line; ++line) text += '\n';
    if (token.text[0] != '#' && !std::exchange(preluded, true))
      text += "precision highp float; precision highp int; " + prelude_;
    const Change& change = changes_[at];
    text.append(change.before).append(change.replacement.empty() ? token.text : change.replacement);
    text.append(change.after).append(" ");
  }
  return text + '\n' + ending_ + '\n';
}

}  // namespace pinhole::glsl
