#pragma once

#include "glsl/shader_source.h"

// Which shader files a draw's techniques bring into its program, and which files there are to edit.

namespace pinhole {

constexpr ShaderPair kSkyShaders{"sky.vert", "sky.frag"};

/// The files that go after a shader's own text, for the wrapper to call.
std::vector<std::string> addedFilesOf(std::string_view shader, Techniques techniques);

/// The file that an `#include` of this one gives: lights.glsl for an unedited lighting.glsl that does not suffice.
std::string includedFileOf(const std::string& named, Techniques techniques, const ShaderEdits& edits);

/// The declarations of the constants that these files read.
std::string constantsOf(const std::vector<std::string>& files, const ShaderVariant& variant);

/// Without the techniques that an edited pair does itself, or refuses: a file is not added to a shader that declares
/// one of its names, and none is under `#pragma as_written`.
Techniques applicable(Techniques techniques, const ShaderPair& pair, const ShaderEdits& edits);

/// The pair, then what it includes and what the techniques add.
std::vector<std::string> shaderFilesOf(const ShaderPair& pair, Techniques techniques = {},
                                       const ShaderEdits& edits = {});

/// Programs that together have every file which users may edit. The plain shading modes come first.
std::vector<std::pair<ShaderPair, Techniques>> editablePrograms();

/// All the files that users may edit, with their built-in text.
ShaderEdits editableShaders();

}  // namespace pinhole
