#pragma once

#include "glsl/syntax.h"

// The half of the parser that reads expressions. It works out only as much of their types as tells floats from whole
// numbers.

namespace pinhole::glsl {

/// Thrown within the parser, up to the statement that is being read.
struct Unreadable : std::exception {};

class ExpressionParser {
 protected:
  explicit ExpressionParser(const Tokens& tokens) : tokens_(tokens) {}

  struct Operand {
    Type type;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::optional<Variable> target;  ///< The variable that an assignment to it would change.
    bool isPart = false;             ///< It is only an element or some components of `target`.
  };

  /// Counts one level of nesting for as long as it lives. Throws Unreadable for too many.
  class Nesting {
   public:
    explicit Nesting(int& depth);
    ~Nesting() { --depth_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    int& depth_;
  };

  std::string_view peek(std::size_t ahead = 0) const { return textAt(tokens_, at_ + ahead); }
  bool accept(std::string_view text);
  void expect(std::string_view text);
  std::string word();

  const Variable* lookUp(std::string_view name) const;
  bool isType(std::string_view name) const;
  /// Reads `[N]` if that comes next.
  void readLength(Type& type);
  std::optional<int> constantBetween(std::size_t begin, std::size_t end) const;

  /// With commas, and without. Both add to `changed_`.
  Operand sequence();
  Operand assignment();
  /// Notes a conversion if the operand is whole and `wanted` is not.
  void convert(Operand& operand, const Type& wanted);

  const Tokens& tokens_;
  std::size_t at_ = 0;
  int depth_ = 0;
  Syntax syntax_;
  std::vector<std::map<std::string, Variable, std::less<>>> scopes_{1};
  std::vector<Variable> changed_;

 private:
  Operand binary(int lowest);
  Operand unary();
  Operand primary();
  void select(Operand& operand);
  Type call(const std::string& name, std::vector<Operand>& arguments);
  Type callBuiltin(std::string_view name, std::vector<Operand>& arguments);
  void change(const Operand& operand);
};

}  // namespace pinhole::glsl
