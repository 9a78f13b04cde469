#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "geometry/letters.h"

namespace pinhole {

/// Bad input at a line, or at none if 0. Whoever knows the file's name makes an InputError of it.
struct Fault : std::runtime_error {
  Fault(std::size_t where, const std::string& cause) : std::runtime_error(cause), line(where) {}
  std::size_t line;
};

/// With every byte that is not UTF-8 replaced.
std::string validUtf8(std::string_view text);

/// A file's words as they may stand in a message: in quotes, printable, and shortened if long.
std::string cited(std::string_view text);

/// Without the blanks at its end, and the quotes around it if it has them.
std::string_view unquoted(std::string_view text);

/// Whether a backslash, and blanks at most, stand before the line end at `text[end]`.
bool wrapsAt(std::string_view text, std::size_t end);

/// Walks through the lines and words of a model file. Lines end in LF, CRLF or CR, and run on after a backslash; `#`
/// starts a comment. What it passes it mends in place, so that a plain parser can follow: wraps and odd blanks become
/// spaces, and decimal commas points.
class Scanner {
 public:
  /// Adds a line end to `text` if it lacks one. The text must outlive the scanner.
  explicit Scanner(std::string& text);

  /// Goes to the first word of the next line that has one.
  bool nextLine() {
    if (line_ > 0) leaveLine();
    for (; at_ != end_; leaveLine()) {
      ++line_;
      left_ = false;
      if (more()) return true;
    }
    return false;
  }

  /// Goes to the next word, if the line has one.
  bool more() {
    while (*at_ == ' ') ++at_;
    return isPlain(*at_) || (*at_ != '\n' && moreAfterOddity());
  }

  std::string_view word();

  /// The rest of the line as a name, which may hold blanks. Here a `#` needs a blank on both sides to start a comment.
  std::string_view rest();

  /// Passes the next word if it is a decimal number.
  bool skipNumber() {
    char* next = at_ + (*at_ == '-' || *at_ == '+');
    const char* first = next;
    next = skipDigits(next);
    if (*next == '.') {
      ++first;
      next = skipDigits(next + 1);
    }
    return next > first && (*next == ' ' || *next == '\n' || *next == '\r') ? (at_ = next, true) : skipOddNumber();
  }

  /// Passes the next word if it is a corner of an OBJ face, such as 7, -1/2 or 7//3.
  bool skipCorner() {
    char* next = at_;
    for (int part = 0; part < 3; ++part) {
      char* digits = next + (*next == '-' || *next == '+');
      next = skipDigits(digits);
      if (next - digits > 9 || (part == 0 && next == digits)) return false;
      if (*next != '/' || part == 2) break;
      ++next;
    }
    return *next == ' ' || *next == '\n' ? (at_ = next, true) : endWordAt(next);
  }

  /// These pass the next word of the line if it is of their kind.
  std::optional<double> tryNumber();
  std::optional<std::uint64_t> tryWhole();

  /// These throw a Fault where the others would give nothing. `what` names the thing that is expected.
  double number(std::string_view what);
  std::uint64_t whole(std::string_view what);
  [[noreturn]] void expected(std::string_view what);

  /// Puts a line end right after the last word passed, leaves the line, and returns the place behind that line end.
  char* seal() {
    char* end = at_;
    leaveLine();
    mend(*end, '\n');
    return end + 1;
  }

  /// Writes only if it has to: a processor stalls when it reads many bytes at once, one of which was just written.
  static void mend(char& place, char wanted) {
    if (place != wanted) place = wanted;
  }

  char* here() const { return at_; }
  std::size_t bytesLeft() const { return end_ - at_; }
  std::size_t line() const { return line_; }

 private:
  static bool isDigit(char c) { return c >= '0' && c <= '9'; }
  static bool isPlain(char c) { return c > '#' && c != '\\' && static_cast<unsigned char>(c) < 0x80; }
  static char* skipDigits(char* from) {
    while (isDigit(*from)) ++from;
    return from;
  }

  void leaveLine() {
    if (left_) return;
    while (*at_ != '\n' && *at_ != '\r') ++at_;
    at_ += *at_ == '\r' && at_[1] == '\n' ? 2 : 1;
    left_ = true;
  }

  /// The length of the blank or wrap at `from`; 0 if there is none.
  std::size_t gapAt(const char* from) const;
  bool blankOutGap();
  bool moreAfterOddity();
  bool skipOddNumber();

  /// Goes to `next` if a word may end there.
  bool endWordAt(char* next);

  char* at_;
  char* end_;
  std::size_t line_ = 0;
  bool left_ = false;  ///< `at_` has passed the current line's end.
};

}  // namespace pinhole
