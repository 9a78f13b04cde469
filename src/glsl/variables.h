#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What one run of a shader did, as the GPU reported it.

namespace pinhole::glsl {

/// A line of one of the user's files, from 1.
struct Place {
  std::string file;
  int line = 0;

  auto operator<=>(const Place&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// One value that the shader gave to a variable, or was given for it.
struct VariableValue {
  enum class Role { input, uniform, variable, argument, result };

  Place place;
  std::string name;  ///< As in `N`, `light.color` or `lights[1].color`; `return` for a function's result.
  std::string type;  ///< As in `vec3` or `float[4]`.
  Role role = Role::variable;
  int pass = 0;                 ///< Of the innermost loop that was running, from 1; else 0.
  std::vector<double> numbers;  ///< Exactly the GPU's. A matrix's come row by row.

  bool hasNan() const;
  /// With few digits, or with the nine that tell every float from the next.
  std::string text(bool exact = false) const;
};

struct Note {
  Place place;
  std::string text;
};

struct ShaderTrace {
  std::vector<VariableValue> values;  ///< In the order of execution.
  std::vector<Place> idleLines;       ///< Those with statements, none of which ran.
  std::vector<Note> notes;            ///< On code that could not be followed, a discard, or a loop that was stopped.
  std::optional<Place> discard;
  bool stopped = false;    ///< The loop guard ended it.
  bool truncated = false;  ///< There were so many values that later ones in loops and functions are left out.
  double depth = 0;        ///< A fragment's window z.

  /// Null if there is none.
  const VariableValue* firstNan() const;
};

enum class Stage { vertex, fragment };

/// Names a value: `pixel.N` is the last that the fragment shader gave to N, and `point.N` the vertex shader's.
/// `pixel.N@12` is the last on line 12, and `pixel.N#2` the second.
struct VariableName {
  Stage stage = Stage::fragment;
  std::string name;
  int line = 0;
  int count = 0;

  std::string text() const;
  /// Null if the run has no such value.
  const VariableValue* in(const ShaderTrace& trace) const;
};

/// Nothing for text that starts with neither `pixel.` nor `point.`.
std::optional<VariableName> variableNameOf(std::string_view text);

}  // namespace pinhole::glsl
