#include "glsl/dialect.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "glsl/syntax.h"

namespace pinhole::glsl {

namespace {

/// No array of Pinhole's feeds this location or a later one.
constexpr int kFirstUnfedLocation = static_cast<int>(Source::world);

void replaceOldWords(const Tokens& tokens, Rewrite& rewrite, Stage stage) {
  const auto mentions = [&](std::string_view word) { return std::ranges::count(tokens, word, &Token::text) > 0; };
  const bool textureIsAName = mentions("texture2D");
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string& text = tokens[at].text;
    if (text == "lowp" || text == "mediump") rewrite.replace(at, "highp");
    if (text == "attribute") rewrite.replace(at, "in");
    if (text == "varying") rewrite.replace(at, stage == Stage::vertex ? "out" : "in");
    if (text == "texture2D" || text == "textureCube") rewrite.replace(at, "texture");
    if (text == "texture2DProj" || text == "texture2DLod") rewrite.replace(at, "texture" + text.substr(9));
    if (text == "gl_FragColor" || (text == "texture" && textureIsAName && textAt(tokens, at + 1) != "("))
      rewrite.replace(at, std::string(kRenamedPrefix) + text);
  }
  if (mentions("gl_FragColor")) rewrite.prepend(fmt::format("out vec4 {}gl_FragColor;", kRenamedPrefix));
}

/// The number in a declaration's `layout(location = N)`.
std::optional<int> locationOf(const Tokens& tokens, const Statement& declaration) {
  for (std::size_t at = declaration.begin; at + 2 < declaration.end; ++at) {
    if (tokens[at].text == "location" && tokens[at + 1].text == "=")
      return static_cast<int>(std::strtol(tokens[at + 2].text.c_str(), nullptr, 0));
  }
  return std::nullopt;
}

/// An attribute is known by its name, else by its location, and the first of neither is the position if no other is.
void placeAttributes(const Tokens& tokens, Rewrite& rewrite, const Syntax& syntax, const Dialect& dialect,
                     std::vector<ShaderInput>& attributes) {
  std::vector<std::pair<const Statement*, const Variable*>> places;
  for (const Statement& global : syntax.globals) {
    for (const Variable& variable : global.declared) {
      if (!isOneOf(variable.storage, "in attribute")) continue;
      places.emplace_back(&global, &variable);
      attributes.push_back(inputNamed(variable.name, variable.type.name, true));
    }
  }
  const auto offer = [&](ShaderInput& attribute, int location) {
    if (attribute.guess != Source::nothing || location < 0 || location >= static_cast<int>(Source::nothing)) return;
    const auto source = static_cast<Source>(location);
    if (std::ranges::count(attributes, source, &ShaderInput::guess) == 0) attribute.guess = source;
  };
  for (std::size_t i = 0; i < places.size(); ++i)
    offer(attributes[i], locationOf(tokens, *places[i].first).value_or(-1));
  for (ShaderInput& attribute : attributes) offer(attribute, 0);

  int unfed = kFirstUnfedLocation;
  for (const auto& place : places) rewrite.erase(place.first->begin, place.first->end);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const ShaderInput& attribute = attributes[i];
    const Source source = attribute.sourceIn({.bindings = dialect.bindings});
    rewrite.replace(places[i].second->at, fmt::format("layout(location = {}) in {} {};",
                                                      source == Source::nothing ? unfed : static_cast<int>(source),
                                                      attribute.type, attribute.name));
    if (source == Source::nothing) unfed += shapeOf(attribute.type).columns;
  }
}

/// Nothing unless the initializer is a number, or a vector made of numbers.
std::optional<Vec4> initialValueOf(const Tokens& tokens, const Variable& uniform) {
  std::vector<double> numbers;
  for (std::size_t at = uniform.initializer + 1; at < uniform.end; ++at) {
    const Token& token = tokens[at];
    if (token.kind == LexemeKind::number) {
      numbers.push_back(std::strtod(token.text.c_str(), nullptr) * (tokens[at - 1].text == "-" ? -1 : 1));
    } else if (token.text == "true" || token.text == "false") {
      numbers.push_back(token.text == "true" ? 1 : 0);
    } else if (token.text != uniform.type.name && !isOneOf(token.text, "( ) , -")) {
      return std::nullopt;
    }
  }
  const Shape shape = shapeOf(uniform.type.name);
  if (shape.columns > 1 || (numbers.size() != 1 && std::ssize(numbers) != shape.rows)) return std::nullopt;
  Vec4 value(0);
  for (int i = 0; i < shape.rows; ++i) value[i] = numbers[i % numbers.size()];
  return value;
}

}  // namespace

void translate(const Tokens& tokens, Rewrite& rewrite, const Dialect& dialect, Declared& declared) {
  const Syntax syntax = parse(tokens);
  if (syntax.hugeArray) throw SourceError(tokens[*syntax.hugeArray].line, "this array is too long");
  const bool vertex = dialect.stage == Stage::vertex;
  replaceOldWords(tokens, rewrite, dialect.stage);
  if (vertex) placeAttributes(tokens, rewrite, syntax, dialect, declared.attributes);
  std::vector<Conversion> conversions = dialect.desktop ? syntax.conversions : std::vector<Conversion>();
  for (const Statement& global : syntax.globals) {
    for (const Variable& variable : global.declared) {
      // ES 3.00 gives locations only to attributes and to a fragment's outputs.
      if (tokens[global.begin].text == "layout" && isOneOf(variable.storage, vertex ? "uniform out" : "uniform in"))
        rewrite.erase(global.begin, closingOf(tokens, global.begin + 1) + 1);
      const auto initial =
          variable.storage == "uniform" && variable.initializer != 0 ? initialValueOf(tokens, variable) : std::nullopt;
      if (!initial) continue;
      declared.initialValues[variable.name] = *initial;
      rewrite.erase(variable.initializer, variable.end);
      std::erase_if(conversions, [&](const Conversion& c) { return c.begin > variable.at && c.end <= variable.end; });
    }
  }
  std::ranges::reverse(conversions);  // The outermost first.
  for (const Conversion& conversion : conversions) {
    rewrite.before(conversion.begin,
                   conversion.components == 1 ? "float(" : fmt::format("vec{}(", conversion.components));
    rewrite.after(conversion.end - 1, ")");
  }
}

}  // namespace pinhole::glsl
