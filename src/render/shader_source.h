#pragma once

#include <map>
#include <string>
#include <vector>

#include "scene/scene.h"

// The shader files, built in or edited, as the compiler gets them.

namespace pinhole {

/// What a program is compiled for, so that a draw pays only for what it uses. docs/shaders.md lists the constants and
/// the added code that these become.
struct ShaderVariant {
  int lights = 0;
  bool distant = false;  ///< Every light is directional.
  bool opaque = false;  ///< The opacity is 1.
  bool textured = false;
  bool cutout = false;
  bool alphaMap = false;
  bool affine = false;
  bool colored = false;  ///< The mesh has vertex colours.
  bool twoSided = false;
  bool zeroShininess = false;
  bool peeled = false;  ///< For depth peeling.
  // The observer's:
  bool wire = false;
  bool fates = false;
  bool cut = false;

  auto operator<=>(const ShaderVariant&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct ShaderPair {
  std::string_view vertex;
  std::string_view fragment;

  auto operator<=>(const ShaderPair&) const = default;  // NOLINT(modernize-use-nullptr)
};

ShaderPair shadersOf(ShadingMode mode);

/// The files that draw a shading mode: its pair, then what they include.
std::vector<std::string> shaderFilesOf(ShadingMode mode);

std::string_view builtinShader(const std::string& file);

/// All the files that users may edit, with their built-in text.
ShaderEdits editableShaders();

/// One stage as the compiler gets it.
struct ShaderSource {
  std::string text;
  std::vector<std::pair<std::string, int>> origins;  ///< The file and line of each of its lines.

  /// A driver's log with `file:line` in place of the positions in `text`.
  std::string locate(const std::string& log) const;
};

/// Puts the version line and the variant's constants first, and expands each `#include`. Throws InputError for one that
/// names no shader file.
ShaderSource shaderSource(std::string_view file, const ShaderVariant& variant, const ShaderEdits& edits, bool es);

}  // namespace pinhole
