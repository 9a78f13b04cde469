#pragma once

#include <string_view>

#include "scene/value.h"

// A matrix as people paste it.

namespace pinhole {

/// 16 numbers, or 9 for a linear map, as plain rows, LaTeX, numpy or C writes them. They count row by row, or with
/// `columnMajor` column by column. What glm prints says so itself, and is always read by columns. Throws BadValue.
Mat4 parseMatrix(std::string_view text, bool columnMajor = false);

bool isGlmMatrix(std::string_view text);

}  // namespace pinhole
