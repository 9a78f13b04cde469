#pragma once

#include <string>
#include <string_view>
#include <vector>

// Just enough reading of GLSL to find a shader's inputs, outputs and uniforms.

namespace pinhole {

/// One variable that a shader declares with `in`, `out` or `uniform`.
struct GlslVariable {
  std::string storage;
  std::string type;
  std::string name;
  bool plain = true;       ///< It is neither an array nor `flat`.
  std::size_t nameAt = 0;  ///< Offsets in the text: of its name, and past its declaration's semicolon.
  std::size_t endAt = 0;
};

struct GlslOutline {
  std::vector<GlslVariable> variables;  ///< Without those under an `#if`, which may not be compiled.
  std::vector<std::string> functions;
  std::vector<std::string> words;  ///< Every identifier outside comments.

  /// Null if there is none.
  const GlslVariable* find(std::string_view storage, std::string_view type, std::string_view name) const;
  bool mentions(std::string_view word) const;
};

/// Takes any text. What is not GLSL is left for the compiler to refuse.
GlslOutline outlineOfGlsl(std::string_view text);

}  // namespace pinhole
