#pragma once

#include <string_view>

#include "scene/value.h"

// The one reader of typed numbers, for fields, `--set` and text values in files.

namespace pinhole {

/// A number or an expression: + − * / ^, brackets, `pi`, `sqrt`, `abs` and the trigonometric functions, whose angles
/// are degrees unless the argument holds `pi`. A comma between digits is a decimal comma. Throws BadValue with the
/// cause.
double parseNumber(std::string_view text);

/// Exactly `count` of them, parted by commas or else by spaces, perhaps in brackets. Throws BadValue.
Vec4 parseNumbers(std::string_view text, int count);

/// The pieces between the separators that lie outside all brackets, without the empty ones.
std::vector<std::string> itemsOf(std::string_view text, std::string_view separators);

/// Appends those pieces, where round brackets around several only group them, as in `w, (x, y, z)`.
void addEntries(std::string_view text, std::string_view separators, std::vector<std::string>& entries);

/// The place of the bracket that closes the one at `open`; npos if none does.
std::size_t closingBracket(std::string_view text, std::size_t open);

}  // namespace pinhole
