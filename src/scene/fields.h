#pragma once

#include <functional>

#include "scene/numbers.h"
#include "scene/scene.h"

namespace pinhole {

enum class FieldType { toggle, numbers, matrix, color, choice, text, source, group, list };

/// No number in a scene is larger, so that products of a few of them fit the GPU's floats.
constexpr double kLargestNumber = 1e12;

/// What a row of the table says beyond key, label and help.
struct FieldOptions {
  double min = -kLargestNumber;
  double max = kLargestNumber;  ///< For a list, the most elements it may have.
  double speed = 0;             ///< Change per pixel dragged; 0 suits a length in the scene.
  bool logarithmic = false;     ///< Drags and tweens by ratios.
  FieldType type = FieldType::numbers;
  std::string_view choices;  ///< The names of an enum's values in order, parted by spaces.
};

/// One row of the field table. Files, `--set`, validation, widgets, tweens and the key reference all read it.
struct Field : FieldOptions {
  std::string_view key;
  std::string_view label;
  std::string_view help;
  int count = 1;  ///< How many numbers.
  bool integer = false;
  bool takesAuto = false;
  bool takesFewer = false;  ///< Zeros at the end may be left out.
  bool derived = false;     ///< Another way to state other fields: it can be set, and is never saved.

  /// A value's accessors, given the part that holds it. A choice passes as its index; a list as its length.
  Value (*get)(const void* part) = nullptr;
  void (*set)(void* part, const Value& value) = nullptr;

  /// A group's or list's own rows, and the way to the group or to one element.
  const std::vector<Field>* children = nullptr;
  void* (*child)(void* part, std::size_t index) = nullptr;

  std::vector<std::string_view> choiceNames() const { return split(choices, " "); }
  bool isValue() const { return children == nullptr; }
};

const std::vector<Field>& sceneFields();

/// The row for a key such as `objects.2.material.diffuse`; for `objects.2`, the list's. Throws BadValue, naming the
/// nearest known key.
const Field& fieldOf(std::string_view key);
/// The same, but null for an unknown key.
const Field* findField(std::string_view key);

/// `shaders.FILE` is the text of an edited shader, or `auto` for the built-in one.
constexpr std::string_view kShaderPrefix = "shaders.";

/// A list's value is its length. Throws BadValue where the key names an element that the scene does not have.
Value getValue(const Scene& scene, std::string_view key);

/// Setting a list to n makes it n fresh elements. Naming the element just past a list's end adds it; for objects only
/// their `model` key does. Throws BadValue and changes nothing where the value does not suit the key.
void setValue(Scene& scene, std::string_view key, const Value& value);

/// Throws BadValue where one number of a value is outside the field's limits.
void checkNumber(const Field& field, double number);
/// Throws BadValue, naming the key, for a value of `after` that is outside its limits. `before` is known to be within
/// them.
void checkChanges(const Scene& before, const Scene& after);

/// From the form typed after `--set KEY=`. Throws BadValue.
Value parseValue(std::string_view key, std::string_view text);

/// To that form, with numbers written by `number`.
std::string formatValue(const Field& field, const Value& value, std::string (*number)(double) = exactNumber);

/// Calls `visit(key, field, value)` for each stored value and list, a list before its elements.
void forEachValue(const Scene& scene, const std::function<void(const std::string&, const Field&, const Value&)>& visit);

}  // namespace pinhole
