#include "glsl/preprocessor.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "glsl/constant_expression.h"

namespace pinhole::glsl {

namespace {

constexpr std::size_t kMostExpandedTokens = 200'000;
constexpr int kDeepestExpansion = 64;

/// Joins each line that ends in a backslash to the next. Empty lines follow, so that later ones keep their numbers.
std::string spliced(std::string_view text) {
  std::string result;
  std::size_t joined = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\\\n") || text.substr(at).starts_with("\\\r\n")) {
      at = text.find('\n', at);
      ++joined;
      continue;
    }
    result += text[at];
    if (text[at] == '\n') result.append(std::exchange(joined, 0), '\n');
  }
  return result + '\n';
}

struct Macro {
  bool takesArguments = false;
  std::vector<std::string> parameters;
  Tokens body;
  bool expanding = false;  ///< Its own name is then left as it is.
};

/// An `#if` that has not ended.
struct Conditional {
  int line;
  bool active;
  bool settled;  ///< No later branch can be taken.
};

class Preprocessor {
 public:
  Preprocessed run(std::string_view given) {
    for (const auto& [name, value] :
         {std::pair("GL_ES", "1"), {"GL_FRAGMENT_PRECISION_HIGH", "1"}, {"__VERSION__", "300"}, {"__FILE__", "0"}}) {
      macros_[name].body = {{LexemeKind::number, value}};
    }
    const std::string text = spliced(given);
    Tokens words;
    bool takesArguments = false;
    bool adjoins = false;
    int line = 1;
    for (const Lexeme& lexeme : lex(text)) {
      const bool counts = lexeme.kind <= LexemeKind::sign;
      if (counts && words.size() == 3) takesArguments = adjoins && lexeme.text == "(";  // As in `#define f(`.
      if (counts) words.push_back({lexeme.kind, std::string(lexeme.text), line});
      if (lexeme.kind == LexemeKind::newline) readLine(std::exchange(words, {}), std::exchange(takesArguments, false));
      if (lexeme.kind == LexemeKind::comment && lexeme.text.starts_with("/*") && !lexeme.text.ends_with("*/"))
        throw SourceError(line, "this comment has no end");
      adjoins = counts;
      line += static_cast<int>(std::ranges::count(lexeme.text, '\n'));
    }
    if (!conditionals_.empty()) throw SourceError(conditionals_.back().line, "this #if has no #endif");
    flush();
    return std::move(result_);
  }

 private:
  bool active() const { return conditionals_.empty() || conditionals_.back().active; }

  void readLine(const Tokens& words, bool takesArguments) {
    if (textAt(words, 0) != "#") {
      if (active()) pending_.insert(pending_.end(), words.begin(), words.end());
      return;
    }
    const std::string_view name = textAt(words, 1);
    const int line = words[0].line;
    if (name.empty()) return;
    const auto rest = std::span(words).subspan(2);
    if (isOneOf(name, "if ifdef ifndef elif else endif")) return branch(name, rest, line);
    if (!active() || isOneOf(name, "extension line")) return;
    flush();
    std::string text = fmt::format("#{}", name);
    for (const Token& token : rest) text += ' ' + token.text;
    if (name == "define") {
      define(rest, takesArguments, line);
    } else if (name == "undef") {
      macros_.erase(std::string(textAt(rest, 0)));
    } else if (name == "version" || text == "#pragma as_written") {
      result_.tokens.push_back({LexemeKind::sign, text, line});
    } else if (name != "pragma") {
      throw SourceError(line, name == "error" ? text : fmt::format("#{} is no directive", name));
    }
  }

  void branch(std::string_view name, std::span<const Token> rest, int line) {
    if (name.starts_with("if")) conditionals_.push_back({.line = line, .active = false, .settled = !active()});
    if (conditionals_.empty()) throw SourceError(line, fmt::format("this #{} has no #if", name));
    if (name == "endif") return conditionals_.pop_back();
    Conditional& conditional = conditionals_.back();
    conditional.active = !conditional.settled && holds(name, rest, line);
    conditional.settled = conditional.settled || conditional.active;
  }

  bool holds(std::string_view name, std::span<const Token> rest, int line) {
    const auto defined = [&](std::size_t at) { return macros_.contains(std::string(textAt(rest, at))); };
    if (name == "else") return true;
    if (name.ends_with("def")) return defined(0) == (name == "ifdef");
    Tokens condition;
    for (std::size_t at = 0; at < rest.size(); ++at) {
      condition.push_back(rest[at]);
      if (rest[at].text != "defined") continue;
      const bool bracketed = textAt(rest, at + 1) == "(";
      condition.back() = {LexemeKind::number, defined(at + (bracketed ? 2 : 1)) ? "1" : "0", line};
      at += bracketed ? 3 : 1;
    }
    const auto value = constantOf(expanded(condition, 0), [](const std::string&) { return 0; });
    if (!value) throw SourceError(line, fmt::format("#{} needs an expression of whole numbers", name));
    return *value != 0;
  }

  void define(std::span<const Token> rest, bool takesArguments, int line) {
    const std::size_t close = takesArguments ? closingOf(rest, 1) : 0;
    if (close >= rest.size() || rest[0].kind != LexemeKind::word) throw SourceError(line, "this #define is incomplete");
    Macro macro{.takesArguments = takesArguments};
    for (std::size_t at = 2; at < close; at += 2) macro.parameters.push_back(rest[at].text);
    macro.body.assign(rest.begin() + static_cast<std::ptrdiff_t>(close) + 1, rest.end());
    macros_[rest[0].text] = std::move(macro);
  }

  /// Expands the lines since the last directive, over which a macro's arguments may run.
  void flush() {
    for (Token& token : expanded(std::exchange(pending_, {}), 0)) {
      if (token.text[0] == '#' || token.text[0] == '\\')
        throw SourceError(token.line, fmt::format("a stray {}", token.text));
      result_.tokens.push_back(std::move(token));
    }
  }

  Tokens expanded(const Tokens& tokens, int depth) {
    Tokens out;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      out.push_back(tokens[at]);
      if (out.back().text == "__LINE__")
        out.back() = {LexemeKind::number, std::to_string(tokens[at].line), tokens[at].line};
      // What a macro gives may end in the name of another, whose arguments follow.
      for (bool again = true; again;) {
        const auto found = macros_.find(out.back().text);
        if (found == macros_.end() || found->second.expanding) break;
        Macro& macro = found->second;
        if (macro.takesArguments && textAt(tokens, at + 1) != "(") break;
        const int line = out.back().line;
        out.pop_back();
        const Tokens body =
            substituted(macro, macro.takesArguments ? argumentsOf(tokens, at) : std::vector<Tokens>(), line, depth);
        macro.expanding = true;
        const Tokens result = expanded(body, depth + 1);
        macro.expanding = false;
        out.insert(out.end(), result.begin(), result.end());
        const auto next = result.empty() ? macros_.end() : macros_.find(result.back().text);
        again = next != macros_.end() && next->second.takesArguments;
      }
    }
    return out;
  }

  /// `at` is before the opening bracket, and is left on the closing one.
  static std::vector<Tokens> argumentsOf(const Tokens& tokens, std::size_t& at) {
    const int line = tokens[at].line;
    std::vector<Tokens> arguments(1);
    int depth = 0;
    for (at += 2; at < tokens.size(); ++at) {
      const std::string& text = tokens[at].text;
      depth += text == "(" ? 1 : text == ")" ? -1 : 0;
      if (depth < 0) return arguments;
      if (depth == 0 && text == ",") {
        arguments.emplace_back();
      } else {
        arguments.back().push_back(tokens[at]);
      }
    }
    throw SourceError(line, "this macro's arguments have no end");
  }

  Tokens substituted(const Macro& macro, const std::vector<Tokens>& arguments, int line, int depth) {
    if (macro.takesArguments && arguments.size() != std::max<std::size_t>(macro.parameters.size(), 1))
      throw SourceError(line, fmt::format("this macro takes {} arguments", macro.parameters.size()));
    const auto spend = [&](const Tokens& tokens) {
      for (const Token& token : tokens) spent_ += 1 + token.text.size() / 8;
      if (++spent_ > kMostExpandedTokens || depth > kDeepestExpansion)
        throw SourceError(line, "the macros on this line grow too large");
    };
    spend({});
    for (const Tokens& argument : arguments) spend(argument);
    result_.expandedLines.insert(line);
    Tokens body;
    for (std::size_t at = 0; at < macro.body.size(); ++at) {
      if (macro.body[at].text == "##") continue;
      const bool pasted = textAt(macro.body, at - 1) == "##";
      const auto parameter = std::ranges::find(macro.parameters, macro.body[at].text);
      Tokens piece{macro.body[at]};
      if (parameter != macro.parameters.end()) {
        piece = arguments[parameter - macro.parameters.begin()];
        if (!pasted && textAt(macro.body, at + 1) != "##") piece = expanded(piece, depth + 1);
      }
      spend(piece);
      for (Token& token : piece) token.line = line;
      const bool joins = pasted && !body.empty() && !piece.empty();
      if (joins) paste(body.back(), piece.front());
      body.insert(body.end(), piece.begin() + (joins ? 1 : 0), piece.end());
    }
    return body;
  }

  static void paste(Token& left, const Token& right) {
    left.text += right.text;
    const std::vector<Lexeme> lexemes = lex(left.text);
    left.kind = lexemes.front().kind;
    if (lexemes.size() != 1 || left.kind > LexemeKind::sign)
      throw SourceError(left.line, fmt::format("## does not make one token of {}", left.text));
  }

  std::map<std::string, Macro> macros_;
  std::vector<Conditional> conditionals_;
  Tokens pending_;
  Preprocessed result_;
  std::size_t spent_ = 0;
};

}  // namespace

Preprocessed preprocess(std::string_view text) {
  return Preprocessor().run(text);
}

}  // namespace pinhole::glsl
