#include "glsl/expression_parser.h"

#include <algorithm>

#include "glsl/constant_expression.h"

namespace pinhole::glsl {

namespace {

constexpr int kDeepestNesting = 120;
constexpr int kLongestArray = 4096;

bool isFloat(const Type& type) {
  return shapeOf(type.name).base == 'f';
}

Type vectorOf(char base, std::size_t components) {
  if (base == 0) return {};
  if (components == 1) return {base == 'f' ? "float" : base == 'i' ? "int" : base == 'u' ? "uint" : "bool"};
  return {(base == 'f' ? "vec" : base + std::string("vec")) + std::to_string(components)};
}

Type typeOfNumber(std::string_view text) {
  if (text.ends_with('u') || text.ends_with('U')) return {"uint"};
  const bool hexadecimal = text.find_first_of("xX") != std::string_view::npos;
  return {!hexadecimal && text.find_first_of(".eEfF") != std::string_view::npos ? "float" : "int"};
}

}  // namespace

Shape shapeOf(std::string_view typeName) {
  if (!isTypeName(typeName) || typeName == "void" || typeName.find("sampler") != std::string_view::npos) return {};
  const int last = typeName.back() - '0';
  if (typeName.starts_with("mat")) return {'f', last, typeName[3] - '0'};
  return {typeName[0] == 'v' ? 'f' : typeName[0], typeName.find("vec") == std::string_view::npos ? 1 : last};
}

ExpressionParser::Nesting::Nesting(int& depth) : depth_(depth) {
  if (depth_ >= kDeepestNesting) throw Unreadable();
  ++depth_;
}

bool ExpressionParser::accept(std::string_view text) {
  if (peek() != text) return false;
  ++at_;
  return true;
}

void ExpressionParser::expect(std::string_view text) {
  if (!accept(text)) throw Unreadable();
}

std::string ExpressionParser::word() {
  if (at_ >= tokens_.size() || tokens_[at_].kind != LexemeKind::word) throw Unreadable();
  return tokens_[at_++].text;
}

const Variable* ExpressionParser::lookUp(std::string_view name) const {
  for (std::size_t i = scopes_.size(); i > 0; --i) {
    if (const auto found = scopes_[i - 1].find(name); found != scopes_[i - 1].end()) return &found->second;
  }
  return nullptr;
}

bool ExpressionParser::isType(std::string_view name) const {
  return isTypeName(name) || (syntax_.structs.contains(std::string(name)) && lookUp(name) == nullptr);
}

std::optional<int> ExpressionParser::constantBetween(std::size_t begin, std::size_t end) const {
  return constantOf(std::span(tokens_).subspan(begin, end - begin), [&](const std::string& name) {
    const Variable* variable = lookUp(name);
    return variable != nullptr ? variable->constant : std::nullopt;
  });
}

void ExpressionParser::readLength(Type& type) {
  if (peek() != "[") return;
  const std::size_t close = closingOf(tokens_, at_);
  const int length = constantBetween(at_ + 1, close).value_or(0);
  type.length = length > 0 ? length : kUnknownLength;
  if (length > kLongestArray) syntax_.hugeArray = at_;
  at_ = close;
  expect("]");
}

void ExpressionParser::convert(Operand& operand, const Type& wanted) {
  const Shape shape = shapeOf(operand.type.name);
  if (!isFloat(wanted) || (shape.base != 'i' && shape.base != 'u') || operand.type.length != 0) return;
  syntax_.conversions.push_back({operand.begin, operand.end, shape.rows});
  operand.type = vectorOf('f', shape.rows);
}

void ExpressionParser::change(const Operand& operand) {
  if (!operand.target) return;
  std::erase_if(changed_, [&](const Variable& earlier) { return earlier.name == operand.target->name; });
  changed_.push_back(*operand.target);
}

ExpressionParser::Operand ExpressionParser::sequence() {
  Operand operand = assignment();
  while (accept(",")) operand = {.type = assignment().type, .begin = operand.begin, .end = at_};
  return operand;
}

ExpressionParser::Operand ExpressionParser::assignment() {
  const Nesting nesting(depth_);
  Operand left = binary(1);
  if (accept("?")) {
    Operand first = sequence();
    expect(":");
    Operand second = assignment();
    convert(first, second.type);
    convert(second, first.type);
    return {.type = first.type, .begin = left.begin, .end = at_};
  }
  if (!isOneOf(peek(), "= += -= *= /= %= &= |= ^= <<= >>=")) return left;
  ++at_;
  Operand right = assignment();
  convert(right, left.type);
  change(left);
  return {.type = left.type, .begin = left.begin, .end = at_};
}

ExpressionParser::Operand ExpressionParser::binary(int lowest) {
  Operand left = unary();
  while (precedenceOf(peek()) >= lowest) {
    const std::string_view sign = tokens_[at_++].text;
    Operand right = binary(precedenceOf(sign) + 1);
    convert(left, right.type);
    convert(right, left.type);
    Type type = shapeOf(right.type.name).count() > 1 || right.type.name.empty() ? right.type : left.type;
    if (isOneOf(sign, "|| ^^ && == != < > <= >=")) type = {"bool"};
    left = {.type = type, .begin = left.begin, .end = at_};
  }
  return left;
}

ExpressionParser::Operand ExpressionParser::unary() {
  const Nesting nesting(depth_);
  const std::size_t begin = at_;
  if (isOneOf(peek(), "+ - ! ~ ++ --")) {
    const bool counts = tokens_[at_++].text.size() == 2;
    const Operand operand = unary();
    if (counts) change(operand);
    return {.type = operand.type, .begin = begin, .end = at_};
  }
  Operand operand = primary();
  while (isOneOf(peek(), "[ . ++ --")) select(operand);
  operand.begin = begin;
  operand.end = at_;
  return operand;
}

void ExpressionParser::select(Operand& operand) {
  const Shape shape = shapeOf(operand.type.name);
  if (accept("++") || accept("--")) return change(operand);
  if (accept("[")) {
    sequence();
    expect("]");
    operand.type =
        operand.type.length != 0 ? Type{operand.type.name} : vectorOf(shape.base, shape.columns > 1 ? shape.rows : 1);
    operand.isPart = true;
    return;
  }
  expect(".");
  const std::string name = word();
  if (accept("(")) {  // The one method is `length`.
    expect(")");
    operand = {.type = {"int"}};
    return;
  }
  const auto members = syntax_.structs.find(operand.type.name);
  if (members == syntax_.structs.end()) {
    operand.type = vectorOf(shape.base, name.size());
    operand.isPart = true;
    return;
  }
  const auto member = std::ranges::find(members->second, name, &Variable::name);
  if (member == members->second.end()) throw Unreadable();
  operand.type = member->type;
  if (!operand.target || operand.isPart) return;
  operand.target->name += '.' + name;
  operand.target->type = member->type;
}

ExpressionParser::Operand ExpressionParser::primary() {
  if (accept("(")) {
    Operand inner = sequence();
    expect(")");
    return inner;
  }
  if (at_ < tokens_.size() && tokens_[at_].kind == LexemeKind::number) return {typeOfNumber(tokens_[at_++].text)};
  if (accept("true") || accept("false")) return {{"bool"}};
  const std::size_t place = at_;
  const std::string name = word();
  if (isKeyword(name)) throw Unreadable();
  Type made{name};
  if (isType(name)) readLength(made);
  if (!accept("(")) {
    const Variable* variable = lookUp(name);
    const Type type = variable != nullptr ? variable->type : Type();
    return {.type = type, .target = Variable{.name = name, .type = type, .at = place}};
  }
  std::vector<Operand> arguments;
  accept("void");
  while (!accept(")")) {
    if (!arguments.empty()) expect(",");
    arguments.push_back(assignment());
  }
  if (!isType(name)) return {call(name, arguments)};
  if (made.length == 0) return {made};
  for (Operand& argument : arguments) convert(argument, made);
  return {{name, static_cast<int>(arguments.size())}};
}

Type ExpressionParser::call(const std::string& name, std::vector<Operand>& arguments) {
  const Function* best = nullptr;
  int bestScore = -1;
  for (const Function& function : syntax_.functions) {
    if (function.name != name || function.parameters.size() != arguments.size()) continue;
    int score = 0;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const std::string& wanted = function.parameters[i].type.name;
      const std::string& given = arguments[i].type.name;
      score += wanted == given ? 2 : shapeOf(wanted).base == shapeOf(given).base ? 1 : 0;
    }
    if (score > bestScore) std::tie(best, bestScore) = std::pair(&function, score);
  }
  if (best == nullptr) return callBuiltin(name, arguments);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (best->parameters[i].storage.ends_with("out")) {
      change(arguments[i]);
    } else {
      convert(arguments[i], best->parameters[i].type);
    }
  }
  return best->result;
}

Type ExpressionParser::callBuiltin(std::string_view name, std::vector<Operand>& arguments) {
  if (arguments.empty()) return {};
  if (name == "modf") change(arguments.back());
  if (name == "textureSize") return {"ivec2"};
  if (name.starts_with("texture") || name == "texelFetch") return {"vec4"};
  const bool takesAny = isOneOf(name, "abs sign min max clamp");
  if (takesAny && std::ranges::none_of(arguments, isFloat, &Operand::type)) return arguments.front().type;
  const bool givesScalar = isOneOf(name, "length distance dot determinant");
  const bool takesFloats = isOneOf(
      name,
      "radians degrees sin cos tan asin acos atan sinh cosh tanh pow exp log exp2 log2 sqrt inversesqrt floor trunc "
      "round "
      "ceil fract mod modf mix step smoothstep cross normalize faceforward reflect refract transpose inverse dFdx dFdy "
      "fwidth");
  if (!takesAny && !givesScalar && !takesFloats) return {};
  Type result{"float"};
  for (Operand& argument : arguments) {
    convert(argument, {"float"});
    if (!givesScalar && isFloat(argument.type) && argument.type.name != "float") result = argument.type;
  }
  return result;
}

}  // namespace pinhole::glsl
