#pragma once

#include "glsl/variables.h"
#include "pipeline/trace.h"

// The built-in shaders' variables as the GPU reported them for one pixel, by what they mean.

namespace pinhole {

/// A value's first three numbers, with zeros for those that it lacks.
Vec3 vectorOf(const glsl::VariableValue& value);

/// The last value that a variable had in a file, or with none named in any. Nothing if the shader did not get there.
std::optional<Vec3> lastValueOf(const glsl::ShaderTrace& trace, std::string_view name, std::string_view file = {});

/// The depth that the shadow map has at the middle of the filter.
std::optional<double> storedDepthOf(const glsl::ShaderTrace& trace);

/// The colour once the sky's reflection and emission are in it, before it is clamped and encoded.
Vec3 linearColorOf(const glsl::ShaderTrace& trace);

/// The fragment with the GPU's vectors, terms and colour in place of the CPU's. Under flat and Gouraud shading, whose
/// fragments get ambient and diffuse as one, `ambient` is zero.
Shaded withGpuTerms(Shaded shaded, const glsl::ShaderTrace& trace);

}  // namespace pinhole
