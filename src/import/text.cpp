#include "import/text.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>

#include "import/tinyobj.h"

namespace pinhole {
namespace {

bool isLineEnd(char c) {
  return c == '\n' || c == '\r';
}

bool isBlank(char c) {
  return c == ' ' || c == '\t';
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

bool wrapsAt(std::string_view text, std::size_t end) {
  if (end > 0 && text[end] == '\n' && text[end - 1] == '\r') --end;
  while (end > 0 && isBlank(text[end - 1])) --end;
  return end > 0 && text[end - 1] == '\\';
}

Scanner::Scanner(std::string& text) {
  if (text.empty() || !isLineEnd(text.back())) text += '\n';
  at_ = text.data();
  end_ = at_ + text.size();
}

std::size_t Scanner::gapAt(const char* from) const {
  if (isBlank(*from) || *from == '\f' || *from == '\v' || *from == '\x1a') return 1;
  if (*from == '\xC2' && from[1] == '\xA0') return 2;  // A no-break space, as pasted from a web page.
  if (*from != '\\') return 0;
  const char* next = from + 1;
  while (isBlank(*next)) ++next;
  if (!isLineEnd(*next)) return 0;
  const char* after = next + (*next == '\r' && next[1] == '\n' ? 2 : 1);
  return (after == end_ ? next : after) - from;
}

bool Scanner::blankOutGap() {
  const std::size_t length = gapAt(at_);
  if (length > 0 && isLineEnd(at_[length - 1])) ++line_;
  at_ = std::fill_n(at_, length, ' ');
  return length > 0;
}

bool Scanner::moreAfterOddity() {
  while (blankOutGap()) {
  }
  return !isLineEnd(*at_) && *at_ != '#';
}

bool Scanner::endWordAt(char* next) {
  // A comma or semicolon before a blank or the line's end only sets numbers apart.
  const bool mark = *next == ',' || *next == ';';
  const char* after = next + mark;
  // Microsoft's C library writes NaN as 1.#QNAN, which is not a number and a comment.
  if (!isLineEnd(*after) && gapAt(after) == 0 && (*after != '#' || after[-1] == '.')) return false;
  if (mark) *next = ' ';
  at_ = next;
  return true;
}

std::string_view Scanner::word() {
  const char* first = at_;
  while (isPlain(*at_) || (!isLineEnd(*at_) && gapAt(at_) == 0)) ++at_;
  return {first, at_};
}

std::string_view Scanner::rest() {
  more();
  const char* first = at_;
  const char* last = at_;
  while (!isLineEnd(*at_)) {
    if (*at_ == '#' && (at_ == first || isBlank(at_[-1])) && (isBlank(at_[1]) || isLineEnd(at_[1]))) break;
    if (*at_ != '\xC2' && blankOutGap()) continue;
    last = ++at_;
  }
  return {first, last};
}

bool Scanner::skipOddNumber() {
  const bool typesetMinus = std::string_view(at_, end_).starts_with("−");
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

std::optional<double> Scanner::tryNumber() {
  if (!more()) return std::nullopt;
  char* first = at_;
  if (!skipNumber()) return std::nullopt;
  const double value = decimalValue({first, at_});
  if (std::isfinite(value)) return value;
  at_ = first;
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
  throw Fault(line_, fmt::format("expected {}, but found {}", what, found));
}

}  // namespace pinhole
