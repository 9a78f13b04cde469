#include "scene/matrix_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scene/numbers.h"

namespace pinhole {

namespace {

constexpr std::size_t kLongestText = 8000;

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
}

/// Takes out each `start`, and what follows it up to and with the next of the `ends`.
void eraseThrough(std::string& text, std::string_view start, std::string_view ends) {
  for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos;) {
    text.replace(at, std::min(text.find_first_of(ends, at + start.size()), text.size() - 1) + 1 - at, " ");
  }
}

/// LaTeX's entries as expressions, with commas between.
std::string fromLatex(std::string text) {
  text.erase(0, text.find("\\begin"));
  text.erase(std::min(text.find("\\end"), text.size()));
  eraseThrough(text, "\\begin{array}{", "}");
  eraseThrough(text, "\\begin", "}");
  constexpr std::array<std::array<std::string_view, 2>, 18> kSigns{{{"\\\\", ","},
                                                                    {"&", ","},
                                                                    {"{,}", "."},
                                                                    {"\\,", ""},
                                                                    {"\\;", ""},
                                                                    {"\\left", ""},
                                                                    {"\\right", ""},
                                                                    {"\\dfrac", "\\frac"},
                                                                    {"\\tfrac", "\\frac"},
                                                                    {"\\times", "*"},
                                                                    {"\\cdot", "*"},
                                                                    {"^\\circ", ""},
                                                                    {"^{\\circ}", ""},
                                                                    {"\\hline", ""},
                                                                    {"{", "("},
                                                                    {"}", ")"},
                                                                    {"\n", " "},
                                                                    {"\r", " "}}};
  for (const auto& [from, to] : kSigns) replaceAll(text, from, to);
  for (std::size_t at = 0; (at = text.find("\\frac(", at)) != std::string::npos;) {
    const std::size_t over = closingBracket(text, at);
    const std::size_t under = over == std::string::npos ? over : closingBracket(text, over + 1);
    if (under == std::string::npos) throw BadValue("\\frac needs two parts in braces");
    text.insert(under + 1, ")").insert(over + 1, "/").replace(at, 5, "(");
  }
  std::erase(text, '\\');
  return text;
}

/// Without the names, types and endings that programs print around the numbers.
std::string fromCode(std::string text) {
  if (const std::size_t type = text.find("dtype"); type != std::string::npos)
    text.replace(type, text.find(')', type) - type, "");
  if (const std::size_t equals = text.find('='); equals != std::string::npos) text.erase(0, equals + 1);
  for (const std::string_view name : {"np.", "numpy.", "glm::", "array", "matrix", "dmat4x4", "dmat3x3", "mat4x4",
                                      "mat3x3", "dmat4", "mat4", "mat3", "vec4", "vec3"}) {
    replaceAll(text, name, "");
  }
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == 'f' && std::string_view("0123456789.").find(text[i - 1]) != std::string_view::npos) text[i] = ' ';
    if (text[i] == '\r') text[i] = '\n';
  }
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("[]{}|").find(c) != std::string_view::npos; }, '\n');
  return text;
}

std::vector<std::string> entriesOf(const std::string& text) {
  // Commas part the entries unless only spaces make a matrix of them; then they are decimal commas.
  constexpr std::array<std::string_view, 3> kSeparators{",;\n", ",;\n \t", ";\n \t"};
  std::array<std::vector<std::string>, 3> readings;
  for (std::size_t i = 0; i < readings.size(); ++i) addEntries(text, kSeparators[i], readings[i]);
  const auto isDecimal = [](const std::string& entry) {
    return std::ranges::count(entry, ',') <= 1 && !entry.starts_with(',') && !entry.ends_with(',');
  };
  if (!std::ranges::all_of(readings[2], isDecimal)) readings[2].clear();
  for (const std::size_t reading : {2, 0, 1}) {
    if (readings[reading].size() == 16 || readings[reading].size() == 9) return readings[reading];
  }
  throw BadValue(
      fmt::format("expected a matrix of 16 numbers, row by row, or one of 9; this has {}", readings[1].size()));
}

}  // namespace

bool isGlmMatrix(std::string_view text) {
  return text.find("mat4") != std::string_view::npos || text.find("mat3") != std::string_view::npos;
}

Mat4 parseMatrix(std::string_view text, bool columnMajor) {
  if (text.size() > kLongestText) throw BadValue("expected a matrix; this is too long");
  const bool latex = text.find("\\begin") != std::string_view::npos;
  const std::vector<std::string> entries =
      entriesOf(latex ? fromLatex(std::string(text)) : fromCode(std::string(text)));
  const int side = entries.size() == 16 ? 4 : 3;
  Mat4 matrix(1);
  for (int i = 0; i < side * side; ++i) matrix[i % side][i / side] = parseNumber(entries[i]);
  return columnMajor || isGlmMatrix(text) ? glm::transpose(matrix) : matrix;
}

}  // namespace pinhole
