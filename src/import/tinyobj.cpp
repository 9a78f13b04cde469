#include <cstddef>
#include <cstdint>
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

}  // namespace
}  // namespace tinyobj

#define TINYOBJLOADER_IMPLEMENTATION
#include "import/tinyobj.h"

namespace pinhole {

double decimalValue(std::string_view number) {
  double value = 0;
  tinyobj::tryParseDouble(number.data(), number.data() + number.size(), &value);
  return value;
}

}  // namespace pinhole
