#pragma once

#include "glsl/bindings.h"
#include "glsl/shader_source.h"

// What Pinhole adds around a pair of shaders, so that the files stay as a textbook has them: vertex colours, the
// texture transform, affine mapping, cut-outs, alpha maps, two sides, the calls of each technique, and depth peeling.
// docs/shaders.md says what each needs.

namespace pinhole {

/// Calls each stage's `main`, as `pinhole_main`, from a new one that does what the variant asks. Lines keep their
/// origins. `attributes` are those of an edited vertex shader. With `builtIn`, the pair that the sources are, it also
/// spares them what cannot change their colour.
void wrapShaders(ShaderSource& vertex, ShaderSource& fragment, const ShaderVariant& variant,
                 std::span<const glsl::ShaderInput> attributes, const ShaderPair* builtIn);

}  // namespace pinhole
