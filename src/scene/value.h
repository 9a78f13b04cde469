#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "geometry/letters.h"
#include "geometry/vectors.h"

namespace pinhole {

/// What a key holds: `auto`, a switch, one to four numbers, text, which includes the name of a choice, or a matrix.
using Value = std::variant<std::monostate, bool, Vec4, std::string, Mat4>;

/// An unknown key, or a value that its key does not take.
struct BadValue : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The fewest digits that give the number back, up to twelve.
std::string exactNumber(double number);

/// For reading: at most three decimals, and more only where that would hide a small number. Never "-0".
std::string shortNumber(double number);

/// One short number, or several in brackets, with semicolons between the rows of a matrix.
std::string listedNumbers(const std::vector<double>& numbers, int rowLength = 0);

std::string_view trimmed(std::string_view text);

/// The pieces between separators, trimmed, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// `words` are parted by spaces.
bool isAmong(std::string_view word, std::string_view words);

/// The candidate that takes the fewest edits to reach from `word`.
std::string_view nearestTo(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace pinhole
