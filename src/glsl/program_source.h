#pragma once

#include "glsl/dialect.h"
#include "glsl/recording.h"
#include "glsl/shader_source.h"

// A pair of shader files as the driver gets them: includes, then for edited files the preprocessor and the textbook
// dialects, then the wrapper, any instruments, and last the loop guard. Built-in files that draw the picture pass
// through the wrapper alone.

namespace pinhole {

struct ProgramSource {
  ShaderSource vertex;
  ShaderSource fragment;
  bool edited = false;
  bool vertexLoops = false;  ///< That stage has guarded loops.
  bool fragmentLoops = false;
  glsl::Declared declared;
  glsl::Recording recording;  ///< Of a copy that reports its variables.
};

/// Lines keep their origins. Throws InputError for a fault that the driver is not to see.
ProgramSource programSource(const ShaderPair& pair, ShaderVariant variant, const ShaderEdits& edits, bool es);

}  // namespace pinhole
