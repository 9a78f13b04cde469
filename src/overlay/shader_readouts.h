#pragma once

#include "overlay/readout.h"
#include "scene/document.h"

// The shaders' own variables as quantities, and what becomes of the CPU's figures under an edited shader.

namespace pinhole {

/// Which shaders of the scene's shading mode are edited.
struct EditedStages {
  bool vertex = false;
  bool fragment = false;

  bool any() const { return vertex || fragment; }
};

EditedStages editedStagesOf(const Scene& scene);

/// The files that draw the camera's picture: the shading mode's pair, what that includes and is given, and the sky
/// box's.
std::vector<std::string> shaderFilesOf(const Frame& frame);

/// Takes out of a readout the figures that hold only for a plain built-in shader that is not running, and puts the
/// GPU's own in their place where it has any.
void dropBuiltinFigures(std::string_view readout, Readout& lines, const Frame& frame, const Measurements& measured);

/// The run that a name such as `pixel.N` speaks of; null if there is none.
const glsl::ShaderTrace* traceOf(glsl::Stage stage, const Measurements& measured);

/// The value with such a name. Nothing for any other name, or where the run gave none.
std::optional<Quantity> shaderQuantityOf(std::string_view name, const Measurements& measured);

/// What the user should know of an edited shader's inputs, such as a matrix that is bound to nothing.
std::vector<std::string> shaderNoticesOf(const Frame& frame, const Measurements& measured);

/// Whether a step shows or quotes a shader's variable.
bool usesShaderVariables(const Document& document);

}  // namespace pinhole
