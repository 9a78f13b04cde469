#pragma once

#include "scene/fields.h"

// The names by which keys and their values are shown to people.

namespace pinhole {

/// What parts a title from its owner's.
constexpr std::string_view kTitleSeparator = " › ";

/// A key's label after those of its owners, as in "teapot › Material › kd". An unknown key is its own title.
std::string titleOfKey(const Scene& scene, std::string_view key);

/// What a control's label alone does not say: whose it is. Empty for a key that belongs to no object or light.
std::string ownerOf(const Scene& scene, std::string_view key);

/// A message with each dotted key replaced by its control's label: "Scale (teapot)" for `objects.0.scale`.
std::string withLabels(const Scene& scene, std::string_view message);

/// The quantity that a matrix key takes the place of, and that is shown as its control.
std::string quantityOfMatrixKey(std::string_view key);
/// The key that takes the place of a quantity, where `object` is the picked one; empty if none does.
std::string matrixKeyOf(std::string_view quantity, int object);

/// Whether the value is the −1 by which a key that picks something picks nothing.
bool meansNone(const Field& field, const Value& value);

/// One of a key's choices, as in "scan line".
std::string choiceLabel(const Field& field, std::string_view name);

}  // namespace pinhole
