#include "scene/numbers.h"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace pinhole {

namespace {

constexpr std::size_t kLongestExpression = 1000;
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz_";

/// The signs that slides, phones and this program's own panels write, as a keyboard has them.
std::string inKeyboardSigns(std::string_view text) {
  constexpr std::array<std::array<std::string_view, 2>, 11> kSigns{{{"−", "-"},
                                                                    {"–", "-"},
                                                                    {"×", "*"},
                                                                    {"·", "*"},
                                                                    {"÷", "/"},
                                                                    {"π", "pi"},
                                                                    {"√", "sqrt"},
                                                                    {"°", ""},
                                                                    {"\u00A0", " "},
                                                                    {"\u202F", " "},
                                                                    {"\t", " "}}};
  std::string plain = lowerCase(trimmed(text));
  for (const auto& [from, to] : kSigns) {
    for (std::size_t at = 0; (at = plain.find(from, at)) != std::string::npos;) plain.replace(at, from.size(), to);
  }
  return plain;
}

bool isDigit(std::string_view text, std::size_t at) {
  return at < text.size() && kDigits.find(text[at]) != std::string_view::npos;
}

std::string withDecimalPoints(std::string text) {
  for (std::size_t at = 1; (at = text.find(',', at)) != std::string::npos; ++at) {
    if (!isDigit(text, at - 1) || !isDigit(text, at + 1)) continue;
    const std::size_t first = text.find_last_not_of(kDigits, at - 1) + 1;
    const std::size_t end = std::min(text.find_first_not_of(kDigits, at + 1), text.size());
    if (end - at == 4 && at - first <= 3 && text[first] != '0') {
      throw BadValue(fmt::format("it could be {0}{1} or {0}.{1}; write one of those", text.substr(first, at - first),
                                 text.substr(at + 1, 3)));
    }
    text[at] = '.';
  }
  return text;
}

/// Gives each trigonometric function the ending `_rad` where its angles are radians. Sets `holdsPi` if `pi` stands in
/// the text outside such a function.
std::string withAngleUnits(std::string_view text, bool radians, bool& holdsPi) {
  std::string result;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, std::max<std::size_t>(text.find_first_not_of(kLetters), 1));
    text.remove_prefix(word.size());
    result += word;
    holdsPi = holdsPi || word == "pi";
    if (word.find_first_of(kLetters) == 0 && trimmed(text).starts_with('(')) text.remove_prefix(text.find('('));
    if (radians && (word == "asin" || word == "acos" || word == "atan")) result += "_rad";
    const bool takesAngle = word == "sin" || word == "cos" || word == "tan" || word == "cot";
    const std::size_t close = takesAngle && text.starts_with('(') ? closingBracket(text, 0) : std::string_view::npos;
    if (close == std::string_view::npos) continue;
    bool inRadians = false;
    std::string argument = withAngleUnits(text.substr(0, close + 1), false, inRadians);
    if (inRadians && argument.find('a') != std::string::npos)
      argument = withAngleUnits(text.substr(0, close + 1), true, inRadians);
    result += (inRadians ? "_rad" : "") + argument;
    text.remove_prefix(close + 1);
  }
  return result;
}

/// Without what rounding π leaves, so that sin(180) is 0 and tan(90) has no value.
double exactAtZero(double ratio, double angle) {
  return std::abs(ratio) < 1e-15 * std::abs(angle) ? 0 : ratio;
}

template <bool Degrees>
void defineTrigonometry(mu::Parser& parser, const std::string& ending) {
  static constexpr double kUnit = Degrees ? std::numbers::pi / 180 : 1;
  static constexpr auto kSin = [](double a) { return exactAtZero(std::sin(a * kUnit), a * kUnit); };
  static constexpr auto kCos = [](double a) { return exactAtZero(std::cos(a * kUnit), a * kUnit); };
  parser.DefineFun("sin" + ending, +kSin);
  parser.DefineFun("cos" + ending, +kCos);
  parser.DefineFun(
      "tan" + ending, +[](double a) { return kSin(a) / kCos(a); });
  parser.DefineFun(
      "cot" + ending, +[](double a) { return kCos(a) / kSin(a); });
  parser.DefineFun(
      "asin" + ending, +[](double x) { return std::asin(x) / kUnit; });
  parser.DefineFun(
      "acos" + ending, +[](double x) { return std::acos(x) / kUnit; });
  parser.DefineFun(
      "atan" + ending, +[](double x) { return std::atan(x) / kUnit; });
}

std::string causeOf(const mu::ParserError& error) {
  switch (error.GetCode()) {
    case mu::ecUNASSIGNABLE_TOKEN: {
      const std::string& token = error.GetToken();
      return fmt::format(
          "\"{}\" is not known; there are pi, sqrt(), abs(), sin(), cos(), tan(), cot(), asin(), acos() and atan()",
          token.substr(0, token.find(' ')));
    }
    case mu::ecMISSING_PARENS: return "a bracket is not closed";
    case mu::ecUNEXPECTED_PARENS: return "a bracket is out of place, or * is missing before it";
    case mu::ecUNEXPECTED_VAL:
    case mu::ecUNEXPECTED_FUN: return "a sign such as * is missing between two values";
    default: return "a value is missing beside a sign or in brackets";
  }
}

/// `text` is in keyboard signs.
double evaluate(const std::string& text) {
  if (text.empty()) throw BadValue("it is empty");
  if (text.size() > kLongestExpression) throw BadValue("it is too long");
  // muparser would also take comparisons, conditions and lists.
  if (text.find(',') != std::string::npos) throw BadValue("a comma has no place there");
  if (text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.+-*/^() ") != std::string::npos) {
    throw BadValue("the signs that can be used are + − * / ^ and brackets");
  }
  char* end = nullptr;
  double number = std::strtod(text.c_str(), &end);
  if (*end != 0 || text.find_first_of("xn") != std::string::npos) {  // Not a plain decimal number.
    try {
      mu::Parser parser;
      parser.ClearFun();
      parser.ClearConst();
      parser.DefineConst("pi", std::numbers::pi);
      parser.DefineFun(
          "sqrt", +[](double x) { return std::sqrt(x); });
      parser.DefineFun(
          "abs", +[](double x) { return std::abs(x); });
      defineTrigonometry<true>(parser, "");
      defineTrigonometry<false>(parser, "_rad");
      bool holdsPi = false;
      parser.SetExpr(withAngleUnits(text, false, holdsPi));
      number = parser.Eval();
    } catch (const mu::ParserError& error) {
      throw BadValue(causeOf(error));
    }
  }
  if (!std::isfinite(number)) throw BadValue("it has no finite value");
  return number;
}

template <class Action>
auto quoting(std::string_view text, int count, const Action& action) {
  try {
    return action();
  } catch (const BadValue& error) {
    throw BadValue(fmt::format("expected {}, not \"{:.80}\": {}",
                               count == 1 ? "a number" : fmt::format("{} numbers with commas between", count), text,
                               error.what()));
  }
}

}  // namespace

std::size_t closingBracket(std::string_view text, std::size_t open) {
  int depth = 0;
  for (std::size_t i = open; i < text.size(); ++i) {
    if (text[i] == '(') ++depth;
    if (text[i] == ')' && --depth == 0) return i;
  }
  return std::string_view::npos;
}

std::vector<std::string> itemsOf(std::string_view text, std::string_view separators) {
  std::vector<std::string> items;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    if (i < text.size() && text[i] == '(') i = std::min(closingBracket(text, i), text.size());
    if (i < text.size() && separators.find(text[i]) == std::string_view::npos) continue;
    if (const auto item = trimmed(text.substr(start, i - start)); !item.empty()) items.emplace_back(item);
    start = i + 1;
  }
  return items;
}

void addEntries(std::string_view text, std::string_view separators, std::vector<std::string>& entries) {
  for (const std::string& item : itemsOf(text, separators)) {
    if (item.starts_with('(') && closingBracket(item, 0) == item.size() - 1) {
      addEntries(std::string_view(item).substr(1, item.size() - 2), separators, entries);
    } else {
      entries.push_back(item);
    }
  }
}

double parseNumber(std::string_view text) {
  return quoting(text, 1, [&] { return evaluate(withDecimalPoints(inKeyboardSigns(text))); });
}

Vec4 parseNumbers(std::string_view text, int count) {
  std::string plain = inKeyboardSigns(text);
  std::ranges::replace(plain, '[', '(');
  std::ranges::replace(plain, ']', ')');
  const bool bracketed = plain.starts_with('(') && closingBracket(plain, 0) == plain.size() - 1;
  if (count == 1 && !bracketed) return {parseNumber(text), 0, 0, 0};
  if (bracketed) plain = plain.substr(1, plain.size() - 2);
  return quoting(text, count, [&] {
    std::vector<std::string> items = itemsOf(plain, ",");
    if (std::ssize(items) != count) items = itemsOf(plain, ", ");
    if (std::ssize(items) != count) throw BadValue(fmt::format("it has {}", items.size()));
    Vec4 numbers(0);
    for (int i = 0; i < count; ++i) numbers[i] = evaluate(items[i]);
    return numbers;
  });
}

}  // namespace pinhole
