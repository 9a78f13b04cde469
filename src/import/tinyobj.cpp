#include "import/tinyobj.h"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <string>
#include <utility>

// tinyobjloader calls these three C functions, unqualified, several times for every number in a file. The C library's
// are built for long strings and locales; the namesakes below are found first, and get inlined.
namespace tinyobj {
namespace {

template <std::size_t Size>
bool isAmong(char c, const char (&set)[Size]) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return ((c == set[I]) || ...);
  }
  (std::make_index_sequence<Size - 1>());
}

template <std::size_t Size>
inline std::size_t strspn(const char* text, const char (&set)[Size]) {
  std::size_t length = 0;
  while (isAmong(text[length], set)) ++length;
  return length;
}

template <std::size_t Size>
inline std::size_t strcspn(const char* text, const char (&set)[Size]) {
  std::size_t length = 0;
  while (text[length] != 0 && !isAmong(text[length], set)) ++length;
  return length;
}

inline int atoi(const char* text) {
  const bool negative = *text == '-';
  if (negative || *text == '+') ++text;
  std::uint32_t value = 0;
  for (; *text >= '0' && *text <= '9'; ++text) value = value * 10 + (*text - '0');
  return static_cast<int>(negative ? 0 - value : value);
}

/// The library calls std::pow for every decimal after the seventh, and for every exponent. This remembers the answers.
template <int Base>
double power(int exponent) {
  constexpr int kReach = 32;
  static const auto kKnown = [] {
    std::array<double, 2 * kReach> known{};
    for (int i = 0; i < 2 * kReach; ++i) known[i] = std::pow(Base, i - kReach);
    return known;
  }();
  return exponent >= -kReach && exponent < kReach ? kKnown[exponent + kReach] : std::pow(Base, exponent);
}

struct WholeLine {};

/// Takes the place of the library's own, which copies a line byte by byte in a third of all its time.
inline void safeGetline(std::istream& stream, std::string& line, WholeLine) {
  const std::string_view taken = static_cast<pinhole::LineBuffer*>(stream.rdbuf())->takeLine();
  line.clear();
  line.append(taken);
}

}  // namespace
}  // namespace tinyobj

#define pow(base, exponent) invoke(power<static_cast<int>(base)>, exponent)  // NOLINT(readability-identifier-naming)
// In a call the third argument is a value, which chooses the function above. In the library's definition the same words
// declare a parameter of function type, so that one stays as an overload.
#define safeGetline(stream, line) safeGetline(stream, line, WholeLine())  // NOLINT(readability-identifier-naming)
#pragma GCC diagnostic ignored "-Wunused-function"
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

namespace pinhole {

double decimalValue(std::string_view number) {
  double value = 0;
  tinyobj::tryParseDouble(number.data(), number.data() + number.size(), &value);
  return value;
}

}  // namespace pinhole
