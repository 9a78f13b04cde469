#pragma once

#include "gl/context.h"
#include "gl/program.h"
#include "glsl/program_source.h"

// The compiled programs, and the fate of the user's edits.

namespace pinhole {

/// A program, with what is known of its source.
struct CompiledProgram {
  std::optional<gl::Program> program;
  std::string error;  ///< Why there is none.
  ProgramSource source;
  /// An edited program's uniforms, once it has been set up for a draw. The first ones of `inputs` are these; its
  /// attributes follow.
  std::vector<gl::Uniform> uniforms;
  std::vector<glsl::ShaderInput> inputs;
};

/// Compiles programs as they are first asked for.
class Programs {
 public:
  /// Whether textured programs work out their mipmap level. A software rasterizer keeps to the textbook's by itself.
  bool stateLevels = !gl::isSoftware();

  /// Tells of the edits that the user is typing. While they do not compile, the last ones that did draw in their place.
  /// Returns whether drawing changes.
  bool edit(const ShaderEdits& edits);

  /// Why an edit is not drawing, as `file:line: cause`; empty if all are.
  const std::string& error() const { return error_; }

  /// How many programs it has compiled.
  std::size_t compiled() const { return compiled_; }

  /// Puts a program in use: the built-in one where `edits` is empty, or does not compile for this variant.
  gl::Program& use(const ShaderPair& pair, const ShaderVariant& variant = {}, const ShaderEdits& edits = {});

  /// The program that `use` would put in use. Where a copy that reports does not compile, it has only an error.
  CompiledProgram& find(const ShaderPair& pair, const ShaderVariant& variant, const ShaderEdits& edits);

 private:
  CompiledProgram& compile(const ShaderPair& pair, const ShaderVariant& variant, const ShaderEdits& edits);

  std::map<ShaderEdits, std::map<std::pair<ShaderPair, ShaderVariant>, CompiledProgram>> cache_;
  ShaderEdits typed_;
  ShaderEdits lastGood_;
  std::string error_;
  std::size_t compiled_ = 0;
};

}  // namespace pinhole
