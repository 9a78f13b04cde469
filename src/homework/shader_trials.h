#pragma once

#include "homework/verdict.h"

// Write the shader: a student's shader, tried against the author's pictures.

namespace pinhole {

/// Of the pictures that are compared, whatever the screen.
glm::ivec2 trialSizeOf(const Scene& scene);

/// The exercise's file as that scene has it, edited or built in.
std::string shaderTextOf(const Exercise& exercise, const Scene& scene);
Scene withShaderText(Scene scene, const Exercise& exercise, const std::string& text);

/// With the pictures that the lesson holds, or else those that the author's shader draws now. Throws a runtime_error.
std::vector<Trial> trialsOf(const Problem& problem, const Tools& tools);

/// Nothing where the two differ no more than two drivers' pictures of one shader do. `tolerance` is from 0 to 1.
std::optional<PictureFault> faultBetween(const Image& drawn, const Image& wanted, std::optional<double> tolerance);

Verdict judgeShader(const Problem& problem, const std::string& text, Painter& painter);

/// An image's colours as text, for a students' copy. It needs no image reader, which the browser has only in a worker.
std::string packedPicture(const Image& image);
/// Throws BadValue where the text is not of a picture of that size.
Image unpackedPicture(const std::string& text, glm::ivec2 size);

}  // namespace pinhole
