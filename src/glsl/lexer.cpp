#include "glsl/lexer.h"

#include <algorithm>

namespace pinhole::glsl {

namespace {

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

bool isWordCharacter(char c) {
  return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

std::size_t numberLength(std::string_view text) {
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const char c = text[length];
    const bool afterExponent = !hexadecimal && (text[length - 1] == 'e' || text[length - 1] == 'E');
    if (!isWordCharacter(c) && c != '.' && !(afterExponent && (c == '+' || c == '-'))) break;
  }
  return length;
}

Lexeme firstOf(std::string_view text) {
  const auto taking = [&](LexemeKind kind, std::size_t length) { return Lexeme{kind, text.substr(0, length)}; };
  constexpr std::string_view kSpaces = " \t\r\v\f";
  const char c = text[0];
  if (c == '\n') return taking(LexemeKind::newline, 1);
  if (kSpaces.find(c) != std::string_view::npos) return taking(LexemeKind::space, text.find_first_not_of(kSpaces));
  if (text.starts_with("//")) return taking(LexemeKind::comment, text.find('\n'));
  if (text.starts_with("/*")) return taking(LexemeKind::comment, std::min(text.find("*/", 2), text.size()) + 2);
  if (isDigit(c) || (c == '.' && text.size() > 1 && isDigit(text[1])))
    return taking(LexemeKind::number, numberLength(text));
  if (isWordCharacter(c))
    return taking(LexemeKind::word, std::ranges::find_if_not(text, isWordCharacter) - text.begin());
  if (text.starts_with("<<=") || text.starts_with(">>=")) return taking(LexemeKind::sign, 3);
  if (isOneOf(text.substr(0, 2), "++ -- << >> <= >= == != && || ^^ += -= *= /= %= &= |= ^= ##"))
    return taking(LexemeKind::sign, 2);
  std::size_t length = 1;  // The bytes of one UTF-8 character stay together.
  while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xc0U) == 0x80) ++length;
  return taking(LexemeKind::sign, length);
}

}  // namespace

std::vector<Lexeme> lex(std::string_view text) {
  std::vector<Lexeme> lexemes;
  while (!text.empty()) {
    lexemes.push_back(firstOf(text));
    text.remove_prefix(lexemes.back().text.size());
  }
  return lexemes;
}

bool isOneOf(std::string_view word, std::string_view list) {
  for (std::size_t start = 0, end = 0; start < list.size(); start = end + 1) {
    end = std::min(list.find(' ', start), list.size());
    if (list.substr(start, end - start) == word) return true;
  }
  return false;
}

bool isTypeName(std::string_view word) {
  return isOneOf(word,
                 "void float int uint bool vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 mat2 "
                 "mat3 mat4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 sampler2D sampler3D "
                 "samplerCube sampler2DShadow samplerCubeShadow sampler2DArray sampler2DArrayShadow isampler2D "
                 "isampler3D isamplerCube isampler2DArray usampler2D usampler3D usamplerCube usampler2DArray");
}

bool isQualifier(std::string_view word) {
  return isOneOf(word,
                 "const in out inout uniform attribute varying layout flat smooth centroid invariant highp mediump "
                 "lowp");
}

bool isKeyword(std::string_view word) {
  return isQualifier(word) ||
         isOneOf(word,
                 "if else for while do switch case default break continue return discard struct precision true "
                 "false");
}

}  // namespace pinhole::glsl
