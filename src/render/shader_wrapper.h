#pragma once

#include "render/shader_source.h"

// What Pinhole adds around a pair of shaders, so that the files stay as a textbook has them: vertex colours, the
// texture transform, affine mapping, cut-outs, alpha maps, two sides and depth peeling. docs/shaders.md says what each
// needs.

namespace pinhole {

/// The prefix of every name that is added.
constexpr std::string_view kWrapperPrefix = "pinhole_";

struct ProgramSource {
  ShaderSource vertex;
  ShaderSource fragment;
};

/// Both stages, each with its `main` called from a new one that does what the variant asks. Lines keep their origins.
/// Throws as `shaderSource` does.
ProgramSource programSource(const ShaderPair& pair, const ShaderVariant& variant, const ShaderEdits& edits, bool es);

}  // namespace pinhole
