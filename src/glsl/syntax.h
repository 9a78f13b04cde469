#pragma once

#include <map>
#include <optional>

#include "glsl/tokens.h"

// What the parser finds in a shader: its statements, and the variables that each declares or changes. Places are
// indices of tokens, and an `end` is one past the last.

namespace pinhole::glsl {

/// The numbers that one of the language's own types holds.
struct Shape {
  char base = 0;  ///< 'f', 'i', 'u' or 'b'; 0 for a struct or a sampler.
  int rows = 1;
  int columns = 1;

  int count() const { return rows * columns; }
};

Shape shapeOf(std::string_view typeName);

constexpr int kUnknownLength = -1;

struct Type {
  std::string name;  ///< Empty where the parser cannot tell.
  int length = 0;    ///< Of an array, or kUnknownLength; 0 for what is no array.
};

struct Variable {
  std::string name;  ///< For what an expression changes, with the members that lead to it: `light.color`.
  Type type;
  std::string storage;  ///< `in`, `out`, `inout`, `uniform`, `const`, `attribute`, `varying`, or empty.
  std::size_t at = 0;
  std::size_t initializer = 0;  ///< The place of its `=`, or 0.
  std::size_t end = 0;
  std::optional<int> constant;
};

struct Expression {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<Variable>
      changed;  ///< By assignments, by `++` and `--`, and as `out` arguments, in that order of execution.
};

struct Statement {
  enum class Kind {
    block,
    declaration,
    expression,
    branch,
    selection,
    label,
    forLoop,
    whileLoop,
    doLoop,
    result,
    jump,
    unknown
  };

  Kind kind = Kind::unknown;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<Variable> declared;
  Expression value;  ///< The expression, the initializers, the condition, or what is returned.
  Expression step;   ///< A `for`'s third part.
  /// A block's statements; an `if`'s one or two; a loop's or a `switch`'s body, which in a `for` follows its first
  /// part.
  std::vector<Statement> children;
};

struct Function {
  std::string name;
  Type result;
  std::size_t at = 0;
  std::vector<Variable> parameters;
  std::optional<Statement> body;
};

/// A whole number, or a vector of them, that desktop GLSL would convert to floats unasked.
struct Conversion {
  std::size_t begin;
  std::size_t end;
  int components;
};

struct Syntax {
  std::map<std::string, std::vector<Variable>> structs;
  std::vector<Statement> globals;  ///< Declarations, and what could not be read.
  std::vector<Function> functions;
  std::vector<Conversion> conversions;
  std::optional<std::size_t> hugeArray;  ///< The place of a length that a compiler would choke on.
};

/// Takes any tokens. A statement that it cannot read is of the kind `unknown`.
Syntax parse(const Tokens& tokens);

}  // namespace pinhole::glsl
