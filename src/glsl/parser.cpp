// The half of the parser that reads declarations, statements and functions.

#include <algorithm>
#include <utility>

#include "glsl/expression_parser.h"

namespace pinhole::glsl {

namespace {

using Kind = Statement::Kind;

class Parser : ExpressionParser {
 public:
  explicit Parser(const Tokens& tokens) : ExpressionParser(tokens) {
    for (const auto& [name, type] : {std::pair("gl_Position", "vec4"),
                                     {"gl_PointSize", "float"},
                                     {"gl_VertexID", "int"},
                                     {"gl_FragCoord", "vec4"},
                                     {"gl_FragDepth", "float"},
                                     {"gl_FragColor", "vec4"}}) {
      scopes_.back()[name] = {name, {type}};
    }
  }

  Syntax run() {
    while (at_ < tokens_.size()) {
      if (peek()[0] == '#') {
        ++at_;
        continue;
      }
      Statement global = recovering(&Parser::readGlobal);
      if (global.kind != Kind::block) syntax_.globals.push_back(std::move(global));
    }
    return std::move(syntax_);
  }

 private:
  /// Reads one statement; or skips it, to its semicolon or the end of its block.
  Statement recovering(void (Parser::*read)(Statement&)) {
    Statement statement{.begin = at_};
    const std::size_t scopes = scopes_.size();
    const std::size_t conversions = syntax_.conversions.size();
    try {
      const Nesting nesting(depth_);
      (this->*read)(statement);
    } catch (const Unreadable&) {
      statement = {.begin = statement.begin};
      changed_.clear();
      scopes_.resize(scopes);
      syntax_.conversions.resize(conversions);
      skipFrom(statement.begin);
    }
    statement.end = at_;
    return statement;
  }

  void skipFrom(std::size_t begin) {
    for (at_ = begin; at_ < tokens_.size();) {
      const std::string_view text = peek();
      if (text == "}" && at_ > begin) return;
      if (isOneOf(text, "( [ {")) at_ = closingOf(tokens_, at_);
      at_ = std::min(at_ + 1, tokens_.size());
      if (isOneOf(text, "; { }") && peek() != "else") return;
    }
  }

  /// Returns the storage qualifier.
  std::string readQualifiers() {
    std::string storage;
    while (isQualifier(peek())) {
      const std::string qualifier = word();
      if (qualifier == "layout") at_ = std::min(closingOf(tokens_, at_) + 1, tokens_.size());
      if (isOneOf(qualifier, "const in out inout uniform attribute varying")) storage = qualifier;
    }
    return storage;
  }

  std::vector<Variable> readMembers() {
    const Nesting nesting(depth_);
    expect("{");
    scopes_.emplace_back();
    Statement members;
    while (!accept("}")) readDeclaration(members);
    scopes_.pop_back();
    return std::move(members.declared);
  }

  Type readType() {
    Type type;
    if (accept("struct")) {
      type.name = peek() == "{" ? "struct " + std::to_string(at_) : word();
      std::vector<Variable> members = readMembers();
      // Two structs of one name in different scopes cannot be told apart.
      if (!syntax_.structs.try_emplace(type.name, std::move(members)).second) syntax_.structs[type.name].clear();
    } else {
      type.name = word();
      if (!isType(type.name)) throw Unreadable();
    }
    readLength(type);
    return type;
  }

  void readDeclarators(Statement& statement, const std::string& storage, const Type& type) {
    statement.kind = Kind::declaration;
    for (bool more = peek() != ";"; more; more = accept(",")) {
      Variable variable{.type = type, .storage = storage, .at = at_};
      variable.name = word();
      readLength(variable.type);
      if (accept("=")) {
        variable.initializer = at_ - 1;
        Operand value = assignment();
        convert(value, variable.type);
        if (variable.type.length == kUnknownLength && value.type.length > 0) variable.type.length = value.type.length;
        if (storage == "const" && isOneOf(type.name, "int uint")) variable.constant = constantBetween(value.begin, at_);
      }
      variable.end = at_;
      scopes_.back()[variable.name] = variable;
      statement.declared.push_back(std::move(variable));
    }
    statement.value.changed = std::exchange(changed_, {});
    expect(";");
  }

  void readDeclaration(Statement& statement) {
    if (accept("precision")) {
      readQualifiers();
      return readDeclarators(statement, "", readType());
    }
    const std::string storage = readQualifiers();
    readDeclarators(statement, storage, readType());
  }

  /// A function, which goes to the syntax's own list, leaves the statement of the kind `block`.
  void readGlobal(Statement& statement) {
    statement.kind = Kind::declaration;
    if (accept(";")) return;
    if (peek() == "precision") return readDeclaration(statement);
    const std::string storage = readQualifiers();
    if (accept(";")) return;
    if (storage.empty() && textAt(tokens_, statement.begin) == "invariant") return skipFrom(statement.begin);
    if (storage == "uniform" && peek(1) == "{" && peek() != "struct") throw Unreadable();
    const Type type = readType();
    if (peek(1) != "(") return readDeclarators(statement, storage, type);
    statement.kind = Kind::block;
    readFunction(type);
  }

  void readFunction(const Type& result) {
    Function function{.result = result, .at = at_};
    function.name = word();
    expect("(");
    scopes_.emplace_back();
    if (peek(1) == ")") accept("void");
    while (!accept(")")) {
      if (!function.parameters.empty()) expect(",");
      Variable parameter{.storage = readQualifiers()};
      parameter.type = readType();
      parameter.at = at_;
      if (!isOneOf(peek(), ", )")) parameter.name = word();
      readLength(parameter.type);
      scopes_.back()[parameter.name] = parameter;
      function.parameters.push_back(std::move(parameter));
    }
    result_ = result;
    if (!accept(";")) {
      if (peek() != "{") throw Unreadable();
      function.body = statement();
    }
    scopes_.pop_back();
    syntax_.functions.push_back(std::move(function));
  }

  Statement statement() {
    if (at_ >= tokens_.size() || peek() == "}") throw Unreadable();
    return recovering(&Parser::readStatement);
  }

  Statement scopedStatement() {
    scopes_.emplace_back();
    Statement inner = statement();
    scopes_.pop_back();
    return inner;
  }

  /// The expression, which may be empty, and then the sign that ends it.
  Expression expressionUpTo(std::string_view sign, const Type& wanted = {}) {
    Expression expression{.begin = at_};
    if (peek() != sign) {
      Operand value = sequence();
      convert(value, wanted);
    }
    expression.end = at_;
    expression.changed = std::exchange(changed_, {});
    expect(sign);
    return expression;
  }

  Expression condition() {
    expect("(");
    return expressionUpTo(")");
  }

  bool startsDeclaration() const {
    if (isQualifier(peek()) || isOneOf(peek(), "struct precision")) return true;
    const std::size_t after = peek(1) == "[" ? closingOf(tokens_, at_ + 1) + 1 : at_ + 1;
    return isType(peek()) && textAt(tokens_, after) != "(";
  }

  void readSimple(Statement& read) {
    if (startsDeclaration()) return readDeclaration(read);
    read.kind = Kind::expression;
    read.value = expressionUpTo(";");
  }

  void readFor(Statement& loop) {
    loop.kind = Kind::forLoop;
    expect("(");
    scopes_.emplace_back();
    Statement first{.begin = at_};
    readSimple(first);
    first.end = at_;
    loop.children.push_back(std::move(first));
    loop.value = expressionUpTo(";");
    loop.step = expressionUpTo(")");
    loop.children.push_back(statement());
    scopes_.pop_back();
  }

  void readStatement(Statement& read) {
    if (accept("{")) {
      read.kind = Kind::block;
      scopes_.emplace_back();
      while (!accept("}")) read.children.push_back(statement());
      scopes_.pop_back();
    } else if (isOneOf(peek(), "if while switch")) {
      const std::string keyword = word();
      read.kind = keyword == "if" ? Kind::branch : keyword == "while" ? Kind::whileLoop : Kind::selection;
      read.value = condition();
      read.children.push_back(scopedStatement());
      if (read.kind == Kind::branch && accept("else")) read.children.push_back(scopedStatement());
    } else if (accept("for")) {
      readFor(read);
    } else if (accept("do")) {
      read.kind = Kind::doLoop;
      read.children.push_back(scopedStatement());
      expect("while");
      read.value = condition();
      expect(";");
    } else if (accept("case") || accept("default")) {
      read.kind = Kind::label;
      expressionUpTo(":");
    } else if (accept("return")) {
      read.kind = Kind::result;
      read.value = expressionUpTo(";", result_);
    } else if (accept("break") || accept("continue") || accept("discard")) {
      read.kind = Kind::jump;
      expect(";");
    } else {
      readSimple(read);
    }
  }

  Type result_;  ///< Of the function that is being read.
};

}  // namespace

Syntax parse(const Tokens& tokens) {
  return Parser(tokens).run();
}

}  // namespace pinhole::glsl
