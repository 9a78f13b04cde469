#include "glsl/constant_expression.h"

#include <array>
#include <cstdint>
#include <cstdlib>

namespace pinhole::glsl {

namespace {

constexpr int kDeepest = 100;

using Number = std::optional<int>;

/// Works in 64 bits, so that the result wraps as GLSL's does.
std::optional<std::int64_t> applied(std::string_view sign, std::int64_t a, std::int64_t b) {
  if (sign == "+") return a + b;
  if (sign == "-") return a - b;
  if (sign == "*") return a * b;
  if (sign == "/" || sign == "%") return b == 0 ? std::nullopt : std::optional(sign == "/" ? a / b : a % b);
  if (sign == "<<") return a << (b & 31);
  if (sign == ">>") return a >> (b & 31);
  if (sign == "&") return a & b;
  if (sign == "|") return a | b;
  if (sign == "^") return a ^ b;
  if (sign == "&&") return a != 0 && b != 0;
  if (sign == "||") return a != 0 || b != 0;
  if (sign == "^^") return (a != 0) != (b != 0);
  if (sign == "!=") return a != b;
  if (a == b) return sign.ends_with('=');
  return sign.starts_with(a < b ? '<' : '>');
}

class Evaluator {
 public:
  Evaluator(std::span<const Token> tokens, const ConstantLookup& lookUp) : tokens_(tokens), lookUp_(lookUp) {}

  Number whole() {
    const Number value = binary(1, 0);
    return at_ == tokens_.size() ? value : std::nullopt;
  }

 private:
  Number binary(int lowest, int depth) {
    Number left = unary(depth);
    while (left && precedenceOf(textAt(tokens_, at_)) >= lowest) {
      const std::string_view sign = textAt(tokens_, at_++);
      const Number right = binary(precedenceOf(sign) + 1, depth + 1);
      const auto result = right ? applied(sign, *left, *right) : std::nullopt;
      left = result ? Number(static_cast<int>(*result)) : std::nullopt;
    }
    return left;
  }

  Number unary(int depth) {
    if (at_ >= tokens_.size() || depth > kDeepest) return std::nullopt;
    const Token& token = tokens_[at_++];
    if (token.kind == LexemeKind::word) return lookUp_(token.text);
    if (token.kind == LexemeKind::number) {
      char* end = nullptr;
      const auto value = static_cast<int>(std::strtoull(token.text.c_str(), &end, 0));
      return *end == 0 || isOneOf(end, "u U") ? Number(value) : std::nullopt;
    }
    if (token.text == "(") {
      const Number inner = binary(1, depth + 1);
      return textAt(tokens_, at_++) == ")" ? inner : std::nullopt;
    }
    const Number operand = isOneOf(token.text, "+ - ! ~") ? unary(depth + 1) : std::nullopt;
    if (!operand || token.text == "+") return operand;
    if (token.text == "!") return *operand == 0 ? 1 : 0;
    return token.text == "~" ? ~*operand : static_cast<int>(-std::int64_t{*operand});
  }

  std::span<const Token> tokens_;
  const ConstantLookup& lookUp_;
  std::size_t at_ = 0;
};

}  // namespace

int precedenceOf(std::string_view sign) {
  constexpr std::array kLevels{"||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
  for (std::size_t i = 0; i < kLevels.size(); ++i) {
    if (isOneOf(sign, kLevels[i])) return static_cast<int>(i) + 1;
  }
  return 0;
}

std::optional<int> constantOf(std::span<const Token> tokens, const ConstantLookup& lookUp) {
  return Evaluator(tokens, lookUp).whole();
}

}  // namespace pinhole::glsl
