#include "render/programs.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "glsl/instrument.h"
#include "glsl/technique_files.h"
#include "platform/errors.h"

namespace pinhole {

namespace {

/// The driver's log in the user's terms: by file and line, and with the names that the files have.
std::string explain(const gl::CompileError& error, const ShaderPair& pair, const ProgramSource& source) {
  return glsl::withoutPrefixes(
      error.stage == 0 ? fmt::format("{} and {}: {}", pair.vertex, pair.fragment, error.what())
                       : (error.stage == GL_VERTEX_SHADER ? source.vertex : source.fragment).locate(error.what()));
}

}  // namespace

CompiledProgram& Programs::compile(const ShaderPair& pair, const ShaderVariant& variant, const ShaderEdits& edits) {
  const auto [entry, fresh] = cache_[edits].try_emplace({pair, variant});
  CompiledProgram& compiled = entry->second;
  if (!fresh) return compiled;
  ++compiled_;
  glFlush();  // A software rasterizer can compile for the draws so far in the meantime.
  ProgramSource& source = compiled.source;
  try {
    ShaderVariant forGpu = variant;
    forGpu.statedLevel =
        (stateLevels || variant.statedLevel) && (variant.textured || variant.cutout || variant.alphaMap);
    source = programSource(pair, forGpu, edits, gl::isEs());
    compiled.program.emplace(source.vertex.text, source.fragment.text, variant.captures);
  } catch (const gl::CompileError& error) {
    compiled.error = explain(error, pair, source);
  } catch (const InputError& error) {
    compiled.error = error.what();
  }
  return compiled;
}

bool Programs::edit(const ShaderEdits& edits) {
  if (edits == typed_) return false;
  typed_ = edits;
  error_.clear();
  std::erase_if(cache_, [&](const auto& entry) { return !entry.first.empty() && entry.first != lastGood_; });
  std::set<std::string> tried;
  for (const auto& [pair, techniques] : editablePrograms()) {
    bool needed = false;  // A technique's program is tried only for a file that no plain one has.
    for (const std::string& file : edits.empty() ? std::vector<std::string>() : shaderFilesOf(pair, techniques)) {
      if (edits.contains(file) && (tried.insert(file).second || !techniques.any())) needed = true;
    }
    if (!needed) continue;
    if (const CompiledProgram& trial = compile(pair, {.lights = 1, .techniques = techniques}, edits); !trial.program) {
      error_ = trial.error;
      return false;
    }
  }
  lastGood_ = edits;
  return true;
}

CompiledProgram& Programs::find(const ShaderPair& pair, const ShaderVariant& variant, const ShaderEdits& edits) {
  const ShaderEdits& drawing = edits == typed_ ? lastGood_ : edits;
  CompiledProgram& compiled = compile(pair, variant, drawing);
  if (compiled.program || variant.copy != ShaderCopy::none) return compiled;
  if (!variant.variable.empty()) {
    ShaderVariant plain = variant;
    plain.variable.clear();
    return find(pair, plain, edits);
  }
  if (drawing.empty()) throw gl::Error(compiled.error);
  error_ = compiled.error;
  return find(pair, variant, {});
}

gl::Program& Programs::use(const ShaderPair& pair, const ShaderVariant& variant, const ShaderEdits& edits) {
  gl::Program& program = find(pair, variant, edits).program.value();
  program.use();
  return program;
}

}  // namespace pinhole
