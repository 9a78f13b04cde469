#pragma once

#include <set>

#include "glsl/tokens.h"

// The preprocessor of GLSL ES 3.00. The driver gets only what comes out of it, so no macro can hide a loop or a
// variable.

namespace pinhole::glsl {

struct Preprocessed {
  Tokens tokens;                ///< Each has the line on which it, or the macro that gave it, stands.
  std::set<int> expandedLines;  ///< Where a macro was used.
};

/// Keeps `#version` and `#pragma` lines, and drops `#extension` and `#line`. Throws SourceError, also for macros that
/// grow without bounds.
Preprocessed preprocess(std::string_view text);

}  // namespace pinhole::glsl
