#pragma once

#include <span>

#include "scene/scene.h"

// What Pinhole can give to a shader's uniforms and attributes, and the names by which textbooks ask for each.

namespace pinhole::glsl {

/// Attributes come first, in the order of their locations.
enum class Source {
  position,
  normal,
  uv,
  color,
  polygonCentre,
  corner,
  nothing,
  tangent,
  joints,
  weights,
  vertexIndex,
  world,
  view,
  projection,
  modelView,
  viewProjection,
  modelViewProjection,
  normalMatrix,
  normalMatrixInCamera,
  inverseView,
  identity,
  eye,
  eyeInCamera,
  lightPosition,
  lightPositionInCamera,
  toLight,
  toLightInCamera,
  fromLight,
  lightColor,
  ambientLight,
  ka,
  kd,
  ks,
  ambientProduct,
  diffuseProduct,
  specularProduct,
  resolution,
  shininess,
  opacity,
  time,
  texture,
  own,      ///< The scene's `uniforms.NAME` or `samplers.NAME`.
  builtin,  ///< What the built-in shaders get under that name.
};

enum class InputKind { attribute, matrix, vector, scalar, sampler };

struct Binding {
  std::string_view name;  ///< The value of `bindings.NAME`.
  std::string_view meaning;
  InputKind kind;
  std::string_view usualNames;  ///< In lower case, without underscores, dots, and prefixes such as the u of `uModel`.
};

const Binding& bindingOf(Source source);

/// One attribute or uniform that a program uses. An array's elements and a struct's members are one each.
struct ShaderInput {
  std::string name;
  std::string type;
  bool attribute = false;
  Source guess = Source::own;  ///< What its name suggests.
  Vec4 initial{0};             ///< Its own value until the scene sets one.

  InputKind kind() const;
  bool isColor() const;
  /// The light that it speaks of: the index in its name, or 0.
  std::size_t light() const;
  /// What it can be bound to.
  std::vector<Source> choices() const;
  /// `bindings.NAME` if that suits it; else its own value if the scene sets one; else the guess.
  Source sourceIn(const ShaderInputs& inputs) const;
  /// What the user should know if it gets nothing of use, or the scene's binding does not suit it; else empty.
  std::string warningIn(const ShaderInputs& inputs) const;
};

/// The guess and the initial value come from the name and the type.
ShaderInput inputNamed(const std::string& name, const std::string& type, bool attribute);

/// A program that has a model-view matrix and no world matrix lights in camera space, and so gets its vectors in that.
void guessSpace(std::span<ShaderInput> inputs);

}  // namespace pinhole::glsl
