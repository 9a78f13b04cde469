#include "import/text.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace pinhole {
namespace {

bool isLineEnd(char c) {
  return c == '\n' || c == '\r';
}

bool isBlank(char c) {
  return c == ' ' || c == '\t';
}

/// The value of a well-formed number, correctly rounded up to 15 digits and 22 decimal places. `strtod` follows the
/// locale, and libc++ has no `std::from_chars` for double on Android and in the browser.
double decimalValue(std::string_view number) {
  static constexpr std::array kPowers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                      1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  std::uint64_t whole = 0;
  int exponent = 0;
  bool fraction = false;
  std::size_t at = 0;
  for (; at < number.size() && number[at] <= '9'; ++at) {
    fraction = fraction || number[at] == '.';
    if (number[at] < '0') continue;
    const bool kept = whole < 1'000'000'000'000'000'000;
    if (kept) whole = whole * 10 + (number[at] - '0');
    exponent += !kept - fraction;
  }
  if (at < number.size()) {
    int stated = 0;
    std::from_chars(&number[at + 1] + (number[at + 1] == '+'), number.data() + number.size(), stated);
    exponent += stated;
  }
  const auto places = static_cast<std::size_t>(std::abs(exponent));
  const double power = places < kPowers.size() ? kPowers[places] : std::pow(10.0, places);
  const double digits = exponent < 0 ? static_cast<double>(whole) / power : static_cast<double>(whole) * power;
  return number[0] == '-' ? -digits : digits;
}

/// Whether a word of the text starts as an absolute path does: with a slash, `~` or a drive, and perhaps a quote.
bool hasAbsolutePath(std::string_view text) {
  for (std::size_t i = text.find_first_of("/\\"); i != std::string_view::npos; i = text.find_first_of("/\\", i + 1)) {
    if (i == 0 || std::string_view(" \"'=:~").find(text[i - 1]) != std::string_view::npos) return true;
  }
  return false;
}

}  // namespace

std::string validUtf8(std::string_view text) {
  // utfcpp 3 throws on a sequence that the end of the text cuts short, so something has to follow.
  std::string valid = utf8::replace_invalid(std::string(text) + ' ');
  valid.pop_back();
  return valid;
}

std::string cited(std::string_view text) {
  constexpr std::size_t kLongest = 120;
  if (hasAbsolutePath(text) || text.starts_with(".."))
    text.remove_prefix(text.find_last_of("/\\", text.size() - 2) + 1);
  std::string shown = validUtf8(text.substr(0, kLongest));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return '"' + shown + (text.size() > kLongest ? "…\"" : "\"");
}

std::string_view unquoted(std::string_view text) {
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  const bool quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return quoted ? text.substr(1, text.size() - 2) : text;
}

bool isContinuedAt(std::string_view text, std::size_t end) {
  if (end > 0 && text[end] == '\n' && text[end - 1] == '\r') --end;
  while (end > 0 && isBlank(text[end - 1])) --end;
  return end > 0 && text[end - 1] == '\\';
}

Scanner::Scanner(std::string& text) {
  if (text.empty() || !isLineEnd(text.back())) text += '\n';
  at_ = text.data();
  end_ = at_ + text.size();
}

std::size_t Scanner::separatorLength(const char* from) const {
  if (isBlank(*from) || *from == '\f' || *from == '\v' || *from == '\x1a') return 1;
  if (*from == '\xC2' && from[1] == '\xA0') return 2;  // A no-break space, as pasted from a web page.
  if (*from != '\\') return 0;
  const char* next = from + 1;
  while (isBlank(*next)) ++next;
  if (!isLineEnd(*next)) return 0;
  const char* after = next + (*next == '\r' && next[1] == '\n' ? 2 : 1);
  return (after == end_ ? next : after) - from;
}

bool Scanner::blankSeparator() {
  const std::size_t length = separatorLength(at_);
  if (length > 0 && isLineEnd(at_[length - 1])) ++line_;
  at_ = std::fill_n(at_, length, ' ');
  return length > 0;
}

bool Scanner::moreSlowPath() {
  while (blankSeparator()) {
  }
  return !isLineEnd(*at_) && *at_ != '#';
}

bool Scanner::endWordAt(char* next) {
  // A comma or semicolon before a blank or the line's end only sets numbers apart.
  const bool mark = *next == ',' || *next == ';';
  const char* after = next + mark;
  // Microsoft's C library writes NaN as 1.#QNAN, which is not a number and a comment.
  if (!isLineEnd(*after) && separatorLength(after) == 0 && (*after != '#' || after[-1] == '.')) return false;
  if (mark) *next = ' ';
  at_ = next;
  return true;
}

std::string_view Scanner::word() {
  const char* first = at_;
  while (isPlain(*at_) || (!isLineEnd(*at_) && separatorLength(at_) == 0)) ++at_;
  return {first, at_};
}

std::string_view Scanner::rest() {
  more();
  const char* first = at_;
  const char* last = at_;
  while (!isLineEnd(*at_)) {
    if (*at_ == '#' && (at_ == first || isBlank(at_[-1])) && (isBlank(at_[1]) || isLineEnd(at_[1]))) break;
    // A no-break space is part of a name. So is a backslash that may be a character's second byte, as in Shift-JIS.
    const bool inName = *at_ == '\xC2' || (*at_ == '\\' && at_ != first && static_cast<unsigned char>(at_[-1]) >= 0x80);
    if (!inName && blankSeparator()) continue;
    last = ++at_;
  }
  return {first, last};
}

bool Scanner::skipNumberSlowPath() {
  const bool typesetMinus = startsWith("−");
  char* digits = at_ + (typesetMinus ? 3 : *at_ == '-' || *at_ == '+');
  char* point = skipDigits(digits);
  const bool fraction = *point == '.' || (*point == ',' && isDigit(point[1]));
  char* next = fraction ? skipDigits(point + 1) : point;
  if (next - digits == fraction) return false;
  if (*next == 'e' || *next == 'E') {
    char* exponent = next + 1 + (next[1] == '-' || next[1] == '+');
    next = skipDigits(exponent);
    if (next == exponent || next - exponent > 4) return false;
  }
  char* first = at_;
  if (!endWordAt(next)) return false;
  if (fraction) *point = '.';
  if (typesetMinus) std::ranges::copy(std::string_view("-00"), first);
  return true;
}

std::string_view Scanner::numberText() {
  if (!more()) return {};
  const char* first = at_;
  skipNumber();
  return {first, at_};
}

std::optional<double> Scanner::tryNumber() {
  const std::string_view text = numberText();
  if (text.empty()) return std::nullopt;
  const double value = decimalValue(text);
  if (std::isfinite(value)) return value;
  at_ -= text.size();
  return std::nullopt;
}

std::optional<std::uint64_t> Scanner::tryWhole() {
  if (!more()) return std::nullopt;
  char* first = at_;
  const std::optional<double> value = tryNumber();
  if (value && *value >= 0 && *value < 1e15 && std::abs(*value - std::round(*value)) < 1e-6)
    return std::llround(*value);
  at_ = first;
  return std::nullopt;
}

bool Scanner::skipNonNumber() {
  if (!more()) return false;
  Scanner ahead = *this;
  const std::string spelled = lowerCase(ahead.word());
  const auto has = [&](const char* part) { return spelled.find(part) != std::string::npos; };
  if (!has("nan") && !has("inf") && !has("#ind")) return false;
  *this = ahead;
  return true;
}

double Scanner::numberOrNan(std::string_view what) {
  if (const std::optional<double> value = tryNumber()) return *value;
  if (!skipNonNumber()) expected(what);
  return std::numeric_limits<double>::quiet_NaN();
}

double Scanner::number(std::string_view what) {
  if (const std::optional<double> value = tryNumber()) return *value;
  expected(what);
}

std::uint64_t Scanner::whole(std::string_view what) {
  if (const std::optional<std::uint64_t> value = tryWhole()) return *value;
  expected(what);
}

void Scanner::expected(std::string_view what) {
  const std::string found = more() ? cited(word()) : "the end of the line";
  throw ParseError(line_, fmt::format("expected {}, but found {}", what, found));
}

}  // namespace pinhole
