#pragma once

#include <functional>
#include <optional>

#include "glsl/tokens.h"

// Whole-number arithmetic, for `#if` and the lengths of arrays.

namespace pinhole::glsl {

using ConstantLookup = std::function<std::optional<int>(const std::string& name)>;

/// Nothing if the tokens are not one expression of whole numbers and of names that `lookUp` knows.
std::optional<int> constantOf(std::span<const Token> tokens, const ConstantLookup& lookUp);

/// From 1 for `||` to 11 for `*`; 0 for what is no binary operator.
int precedenceOf(std::string_view sign);

}  // namespace pinhole::glsl
