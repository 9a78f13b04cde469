#pragma once

#include <map>
#include <string>
#include <vector>

#include "glsl/variables.h"
#include "scene/scene.h"
#include "scene/techniques.h"

// The shader files, built in or edited, as the compiler gets them.

namespace pinhole {

/// The copies of a program that report on it. None of them draws the picture.
enum class ShaderCopy { none, stuckVertices, stuckFragments, vertexVariables, fragmentVariables };

/// What a program is compiled for, so that a draw pays only for what it uses. docs/shaders.md lists the constants and
/// the added code that these become.
struct ShaderVariant {
  int lights = 0;
  bool distant = false;  ///< Every light is directional.
  bool opaque = false;   ///< The opacity is 1.
  bool matte = false;    ///< ks is 0.
  bool textured = false;
  bool cutout = false;
  bool alphaMap = false;
  bool affine = false;
  bool colored = false;  ///< The mesh has vertex colours.
  bool twoSided = false;
  bool zeroShininess = false;
  bool premultiplied = false;
  bool turnedUv = false;  ///< The texture's transform has a rotation.
  Techniques techniques;
  int shadowRadius = 0;      ///< Of the shadow map's filter, in texels.
  bool peeled = false;       ///< For depth peeling.
  bool statedLevel = false;  ///< The texture's mipmap level is worked out in the shader, and not left to the GPU.
  bool captures = false;     ///< Its `gl_Position` can be read back.
  // The observer's:
  bool wire = false;
  bool fates = false;
  bool cut = false;

  ShaderCopy copy = ShaderCopy::none;
  std::string variable;                         ///< One to draw in place of the colour, as in `show.variable`.
  std::map<std::string, std::string> bindings;  ///< The scene's, which decide the attributes' locations.

  auto operator<=>(const ShaderVariant&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct ShaderPair {
  std::string_view vertex;
  std::string_view fragment;

  auto operator<=>(const ShaderPair&) const = default;  // NOLINT(modernize-use-nullptr)
};

ShaderPair shadersOf(ShadingMode mode);

/// Whether a shader file, one that it includes, or one that a technique may add to it, is edited.
bool isEdited(std::string_view file, const ShaderEdits& edits);

std::string_view builtinShader(const std::string& file);

/// One stage as the compiler gets it.
struct ShaderSource {
  std::string text;
  std::vector<glsl::Place> origins;  ///< The file and line of each of its lines; line 0 for those that come first.
  std::vector<std::string> files;    ///< In the order in which they begin.
  bool desktop = false;              ///< Its own `#version` line names desktop GLSL.

  /// For a line of `text`, from 1.
  const glsl::Place& originOf(std::size_t line) const;

  /// A driver's log with `file:line` in place of the positions in `text`.
  std::string locate(const std::string& log) const;
};

/// Puts the version line and the variant's constants first, expands each `#include`, and adds the files of the
/// variant's techniques. Throws InputError for an `#include` that names no shader file.
ShaderSource shaderSource(std::string_view file, const ShaderVariant& variant, const ShaderEdits& edits, bool es);

}  // namespace pinhole
