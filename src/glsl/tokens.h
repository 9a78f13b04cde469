#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "glsl/lexer.h"

// A preprocessed shader, and changes to it that leave every line where it was.

namespace pinhole::glsl {

/// The prefix of every name that Pinhole adds to a shader.
constexpr std::string_view kAddedPrefix = "pinhole_";
/// The prefix of a name of the user's that had to be changed.
constexpr std::string_view kRenamedPrefix = "pinhole_own_";

/// A word, a number or a sign; or a whole `#version` or `#pragma` line.
struct Token {
  LexemeKind kind = LexemeKind::sign;
  std::string text;
  int line = 1;  ///< In the text that was preprocessed, from 1.
};

using Tokens = std::vector<Token>;

/// A fault in a shader, at a line of the text that was given.
struct SourceError : std::runtime_error {
  SourceError(int faultyLine, const std::string& cause) : std::runtime_error(cause), line(faultyLine) {}
  int line;
};

/// The token's text; empty for a place outside the tokens.
std::string_view textAt(std::span<const Token> tokens, std::size_t at);

/// The place of the bracket that closes the one at `open`; the end if none does.
std::size_t closingOf(std::span<const Token> tokens, std::size_t open);

/// Gathers changes to tokens. No added text may hold a newline.
class Rewrite {
 public:
  explicit Rewrite(const Tokens& tokens) : tokens_(tokens), changes_(tokens.size()) {}

  /// Later text comes closer to the token, so that what is outermost is added first.
  void before(std::size_t at, const std::string& text) { changes_.at(at).before += text + ' '; }
  void after(std::size_t at, const std::string& text) { changes_.at(at).after.insert(0, ' ' + text); }
  void replace(std::size_t at, std::string text);
  void erase(std::size_t begin, std::size_t end);

  /// Adds declarations before all of the shader's own.
  void prepend(const std::string& text) { prelude_ += text + ' '; }
  /// Calls the shader's `main`, under a new name, from one that runs this code before and after it.
  void wrapMain(const std::string& name, const std::string& first, const std::string& last);
  /// Makes a fragment shader's outputs plain variables, so that another can take their place.
  void demoteOutputs();

  std::string text() const;

 private:
  struct Change {
    std::string before;
    std::string replacement;
    std::string after;
  };

  const Tokens& tokens_;
  std::vector<Change> changes_;
  std::string prelude_;
  std::string ending_;
};

}  // namespace pinhole::glsl
