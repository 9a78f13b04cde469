#pragma once

#include "glsl/bindings.h"
#include "glsl/tokens.h"
#include "glsl/variables.h"

// Turns a shader as textbooks print it, for WebGL 1 or desktop GL, into GLSL ES 3.00 with Pinhole's attribute
// locations.

namespace pinhole::glsl {

struct Dialect {
  Stage stage;
  bool desktop = false;  ///< Whole numbers are converted to floats where those are needed.
  std::map<std::string, std::string> bindings;
};

/// What the translation takes out of the text.
struct Declared {
  std::vector<ShaderInput> attributes;
  std::map<std::string, Vec4> initialValues;  ///< Of uniforms.
};

/// Throws SourceError for an array of many thousand elements.
void translate(const Tokens& tokens, Rewrite& rewrite, const Dialect& dialect, Declared& declared);

}  // namespace pinhole::glsl
