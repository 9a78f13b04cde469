#pragma once

#include "scene/fields.h"

// The keys that end in a name of the user's own: `shaders.FILE`, `uniforms.NAME`, `samplers.NAME` and `bindings.NAME`.
// Each is `auto` until it is set.

namespace pinhole {

constexpr std::string_view kUniformPrefix = "uniforms.";
constexpr std::string_view kSamplerPrefix = "samplers.";
constexpr std::string_view kBindingPrefix = "bindings.";

/// One row for each of the four prefixes, whose `key` is the prefix.
const std::vector<Field>& namedFields();

/// Null for any other key.
const Field* namedFieldOf(std::string_view key);

Value getNamedValue(const Scene& scene, std::string_view key);
/// The value has been checked.
void setNamedValue(Scene& scene, std::string_view key, const Value& value);

/// The keys that are not `auto`.
std::vector<std::string> namedKeysOf(const Scene& scene);

}  // namespace pinhole
