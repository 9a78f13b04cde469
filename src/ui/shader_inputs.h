#pragma once

#include "ui/panel_context.h"

// The controls for an edited shader's uniforms and attributes.

namespace pinhole::ui {

/// The table of what each is bound to, with a slider, a colour or a texture slot for those with values of their own.
/// Returns the key of a slot whose image the user wants to take from a file.
std::optional<std::string> drawShaderInputs(const PanelContext& c);

/// The control for one `uniforms.NAME`, `samplers.NAME` or `bindings.NAME`; nothing if the program has no such input.
void shaderInputField(const PanelContext& c, const std::string& key);

/// The key that holds the value of a uniform of the user's own.
std::string valueKeyOf(const glsl::ShaderInput& input);

}  // namespace pinhole::ui
