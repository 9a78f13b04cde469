#pragma once

#include "glsl/variables.h"

// What the shader pane remembers between frames.

namespace pinhole::ui {

struct ShaderPaneState {
  enum class Tab { values, edit, inputs };

  std::optional<Tab> tab;  ///< Until the user chooses, the one that suits.
  std::optional<glsl::VariableName> chosen;
  int pass = 0;      ///< The one pass of the loops whose values show, or 0 for all.
  int scrollTo = 0;  ///< A line to bring into view in the next frame.
};

}  // namespace pinhole::ui
