#include "render/programs.h"

#include <algorithm>

#include <fmt/format.h>

namespace pinhole {

gl::Program& Programs::useFrom(Cache& cache, const ShaderPair& pair, const Switches& switches,
                               const ShaderEdits& edits) {
  auto found = cache.find({pair, switches});
  if (found == cache.end()) {
    const ShaderSource vertex = shaderSource(pair.vertex, switches, edits, gl::isEs());
    const ShaderSource fragment = shaderSource(pair.fragment, switches, edits, gl::isEs());
    try {
      found = cache.emplace(std::pair(pair, switches), gl::Program(vertex.text, fragment.text)).first;
    } catch (const gl::CompileError& error) {
      if (error.stage == 0) throw gl::Error(fmt::format("{} and {}: {}", pair.vertex, pair.fragment, error.what()));
      throw gl::Error((error.stage == GL_VERTEX_SHADER ? vertex : fragment).locate(error.what()));
    }
  }
  found->second.use();
  return found->second;
}

bool Programs::edit(const ShaderEdits& edits) {
  if (edits == offered_) return false;
  offered_ = edits;
  error_.clear();
  Cache trial;
  try {
    for (const ShadingMode mode :
         {ShadingMode::phong, ShadingMode::gouraud, ShadingMode::unlit, ShadingMode::wireframe}) {
      const auto isEdited = [&](const std::string& file) { return edits.contains(file); };
      if (std::ranges::any_of(shaderFilesOf(mode), isEdited)) useFrom(trial, shadersOf(mode), {.lights = 1}, edits);
    }
  } catch (const std::runtime_error& error) {
    error_ = error.what();
    return false;
  }
  accepted_ = edits;
  edited_ = std::move(trial);
  return true;
}

gl::Program& Programs::use(const ShaderPair& pair, const Switches& switches) {
  return useFrom(builtin_, pair, switches, {});
}

gl::Program& Programs::useEdited(const ShaderPair& pair, const Switches& switches) {
  if (!edited()) return use(pair, switches);
  try {
    return useFrom(edited_, pair, switches, accepted_);
  } catch (const gl::Error& error) {  // The edit compiles under some switches only.
    error_ = error.what();
    return use(pair, switches);
  }
}

}  // namespace pinhole
