#pragma once

#include "glsl/loop_guard.h"
#include "pipeline/frame.h"
#include "render/pass_renderer.h"

// Gives the camera's shaders their uniforms: the built-in ones by name, and an edited shader's by its bindings.

namespace pinhole {

DrawView cameraViewOf(const DrawList& list);

ShaderVariant cameraVariantOf(const DrawList& list, const Draw& draw);

/// The program that draws this in the camera's picture, or one of its copies.
CompiledProgram& cameraProgramOf(Gpu& gpu, const DrawList& list, const Draw& draw, ShaderCopy copy = ShaderCopy::none);

/// The draw's vertex shader, edited or not, with a fragment shader that only marks what it covers.
CompiledProgram& coverageProgramOf(Gpu& gpu, const DrawList& list, const Draw& draw);

/// Puts the program in use, with all its uniforms set. The instance's shader origin is taken out of `world` and put
/// into `view`, which leaves their product as it is.
ViewShading::InUse useCameraProgram(Gpu& gpu, CompiledProgram& compiled, const DrawList& list, const DrawView& view,
                                    const Draw& draw, int loopBudget = glsl::kMostLoopPasses);

/// The attributes and uniforms of the program that draws the picked object, if that is edited.
std::vector<glsl::ShaderInput> shaderInputsOf(Gpu& gpu, const Frame& frame);

}  // namespace pinhole
