#pragma once

#include "gl/program.h"
#include "render/shader_source.h"

namespace pinhole {

/// Compiles programs as they are first asked for.
class Programs {
 public:
  /// Takes the user's text if it compiles, and otherwise keeps the last that did. Returns whether drawing changes.
  bool edit(const ShaderEdits& edits);

  /// Why the latest edit is not drawing, as `file:line: cause`; empty if it is.
  const std::string& error() const { return error_; }
  bool edited() const { return !accepted_.empty(); }

  /// Puts a built-in program in use.
  gl::Program& use(const ShaderPair& pair, const Switches& switches = {});
  /// The same with the user's edits.
  gl::Program& useEdited(const ShaderPair& pair, const Switches& switches);

 private:
  using Cache = std::map<std::pair<ShaderPair, Switches>, gl::Program>;

  static gl::Program& useFrom(Cache& cache, const ShaderPair& pair, const Switches& switches, const ShaderEdits& edits);

  Cache builtin_;
  Cache edited_;
  ShaderEdits offered_;
  ShaderEdits accepted_;
  std::string error_;
};

}  // namespace pinhole
