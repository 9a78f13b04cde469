#pragma once

#include "glsl/shader_source.h"
#include "platform/storage.h"

namespace pinhole {

/// Writes the built-in shaders into a folder that is empty or not there yet. Returns the paths of all the editable
/// shaders in it, whether they exist or not. Throws InputError.
std::vector<std::string> prepareShaderFolder(const Storage& storage, const std::string& folder);

/// Takes the file's text as that shader's, if the file exists. Throws InputError.
void readShaderFile(const Storage& storage, const std::string& file, ShaderEdits& edits);

}  // namespace pinhole
