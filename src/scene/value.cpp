#include "scene/value.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include <fmt/format.h>

namespace pinhole {

namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace

std::string exactNumber(double number) {
  return fmt::format("{:.12g}", number + 0.0);
}

std::string shortNumber(double number) {
  const double size = std::abs(number);
  if (size < 1e-11) return "0";  // What rounding leaves of an exact zero.
  if (size < 0.01 || size >= 1e9) return fmt::format("{:.3g}", number);
  std::string text = fmt::format("{:.3f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string listedNumbers(const std::vector<double>& numbers, int rowLength) {
  if (numbers.size() == 1) return shortNumber(numbers[0]);
  std::string text = "(";
  for (int i = 0; i < std::ssize(numbers); ++i) {
    if (i > 0) text += rowLength > 0 && i % rowLength == 0 ? "; " : ", ";
    text += shortNumber(numbers[i]);
  }
  return text + ")";
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    if (const auto piece = trimmed(text.substr(start, end - start)); !piece.empty()) pieces.push_back(piece);
    start = end + 1;
  }
  return pieces;
}

bool isAmong(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, " "), word) > 0;
}

std::string_view nearestTo(std::string_view word, const std::vector<std::string_view>& candidates) {
  const std::string lower = lowerCase(word.substr(0, 80));
  return *std::ranges::min_element(candidates, {}, [&](std::string_view name) { return editDistance(lower, name); });
}

}  // namespace pinhole
