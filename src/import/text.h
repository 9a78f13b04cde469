#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "geometry/letters.h"

// Scans the text of model files, and quotes it in messages.

namespace pinhole {

/// Bad input at a line, or at none if 0. Whoever knows the file's name makes an InputError of it.
struct ParseError : std::runtime_error {
  ParseError(std::size_t where, const std::string& cause) : std::runtime_error(cause), line(where) {}
  std::size_t line;
};

/// The text with every byte that is not UTF-8 replaced.
std::string validUtf8(std::string_view text);

/// A file's words as they may stand in a message: in quotes, printable, shortened if long, and without the folders of
/// an absolute path.
std::string cited(std::string_view text);

/// The text without the blanks at its end, and the quotes around it if it has them.
std::string_view unquoted(std::string_view text);

/// Whether a backslash, and blanks at most, stand before the line end at `text[end]`.
bool isContinuedAt(std::string_view text, std::size_t end);

/// Walks through the lines and words of a model file. Lines end in LF, CRLF or CR, and run on after a backslash; `#`
/// starts a comment. The text that it passes is normalised in place, so that a plain parser can read it: continuations
/// and all kinds of blank become spaces, and decimal commas become points.
class Scanner {
 public:
  /// Adds a line end to `text` if it lacks one. The text must outlive the scanner.
  explicit Scanner(std::string& text);

  /// Goes to the first word of the next line that has one.
  bool nextLine() {
    if (line_ > 0) leaveLine();
    for (; at_ != end_; leaveLine()) {
      ++line_;
      pastLineEnd_ = false;
      if (more()) return true;
    }
    return false;
  }

  /// Goes to the next word, if the line has one.
  bool more() {
    while (*at_ == ' ') ++at_;
    return isPlain(*at_) || (*at_ != '\n' && moreSlowPath());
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
    if (next == first || (*next != ' ' && *next != '\n' && *next != '\r')) return skipNumberSlowPath();
    at_ = next;
    return true;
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
    if (*next != ' ' && *next != '\n' && !endWordAt(next)) return false;
    at_ = next;
    while (*--next == '/') *next = ' ';  // After `1//`, tinyobjloader would take the next corner for the normal.
    return true;
  }

  /// Passes the next word and returns it if it is a decimal number; else returns empty text.
  std::string_view numberText();
  /// Pass the next word and return its value if it is a finite number, or a whole one that is not negative.
  std::optional<double> tryNumber();
  std::optional<std::uint64_t> tryWhole();

  /// Passes the next word if it is one of the ways in which programs print NaN or an infinity.
  bool skipNonNumber();

  /// As `tryNumber` and `tryWhole`, but throwing ParseError. `what` names the thing that is expected.
  double number(std::string_view what);
  std::uint64_t whole(std::string_view what);
  /// As `number`, but NaN for what `skipNonNumber` passes.
  double numberOrNan(std::string_view what);
  [[noreturn]] void expected(std::string_view what);

  char* here() const { return at_; }
  bool startsWith(std::string_view text) const { return std::string_view(at_, end_).starts_with(text); }
  std::size_t bytesLeft() const { return end_ - at_; }
  std::size_t line() const { return line_; }

 private:
  static bool isDigit(char c) { return c >= '0' && c <= '9'; }
  /// Whether the byte can only be part of a word.
  static bool isPlain(char c) { return c > '#' && c != '\\' && static_cast<unsigned char>(c) < 0x80; }
  static char* skipDigits(char* from) {
    while (isDigit(*from)) ++from;
    return from;
  }

  void leaveLine() {
    if (pastLineEnd_) return;
    while (*at_ != '\n' && *at_ != '\r') ++at_;
    at_ += *at_ == '\r' && at_[1] == '\n' ? 2 : 1;
    pastLineEnd_ = true;
  }

  /// The length of the blank or continuation at `from`; 0 if there is none.
  std::size_t separatorLength(const char* from) const;
  /// Passes the separator here, if there is one, and overwrites it with spaces.
  bool blankSeparator();
  bool moreSlowPath();
  bool skipNumberSlowPath();

  /// Goes to `next` if a word may end there.
  bool endWordAt(char* next);

  char* at_;
  char* end_;
  std::size_t line_ = 0;
  bool pastLineEnd_ = false;
};

}  // namespace pinhole
