#pragma once

#include <string_view>
#include <vector>

// Cuts GLSL into words, numbers, signs, comments and spaces.

namespace pinhole::glsl {

enum class LexemeKind { word, number, sign, comment, space, newline };

struct Lexeme {
  LexemeKind kind;
  std::string_view text;
};

/// Takes any text. The lexemes are views into it, and together are all of it.
std::vector<Lexeme> lex(std::string_view text);

/// Whether the word names one of the language's own types.
bool isTypeName(std::string_view word);
/// Whether it can stand before a type in a declaration.
bool isQualifier(std::string_view word);
/// Whether it is a qualifier or another reserved word that is no type.
bool isKeyword(std::string_view word);

/// Whether the word is in a list that is parted by single spaces.
bool isOneOf(std::string_view word, std::string_view list);

}  // namespace pinhole::glsl
