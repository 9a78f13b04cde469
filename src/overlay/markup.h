#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

// The Markdown and LaTeX of captions, parsed into a tree. docs/captions.md gives the syntax.

namespace pinhole {

struct MarkupNode {
  enum class Kind {
    // Blocks: one for each line of the source.
    paragraph,  ///< Without children it is a blank line.
    item,       ///< Of a list. `text` is its marker: "•", or a number and a full stop.

    // Spans.
    text,
    code,      ///< `text`.
    value,     ///< A live value, in prose or in a formula. `text` is how it reads now.
    emphasis,  ///< Of the children.
    strong,    ///< Of the children, in prose or in a formula.
    link,      ///< The children name `symbol`.
    formula,   ///< The children are maths.

    // Maths.
    variable,  ///< One letter, in italics, with its primes.
    word,      ///< Upright letters: EYE, cos.
    number,
    sign,  ///< An operator, a relation, a bracket or punctuation.
    space,
    group,
    scripts,   ///< Base, subscript and superscript. One that is absent is an empty group.
    fraction,  ///< Numerator and denominator.
    root,      ///< The square root of the one child.
    accent,    ///< `text` is "^", "→" or "¯", over the one child.
  };

  Kind kind = Kind::text;
  std::string text;
  /// What it may stand for in the figure and the panel; see symbols.h. The outermost one that is on show holds.
  std::string symbol;
  std::vector<MarkupNode> children;

  bool operator==(const MarkupNode&) const = default;
};

/// A list of blocks.
using Markup = std::vector<MarkupNode>;

/// The text for `{name}`; nothing if the name is not that of a live value.
using LiveValues = std::function<std::optional<std::string>(std::string_view name)>;

/// Any text parses: what is not well formed shows as typed. The text of a live value is never read as markup.
Markup parseMarkup(std::string_view text, const LiveValues& values = {});

/// What stands between two dollar signs, as a `formula`.
MarkupNode parseFormula(std::string_view latex, const LiveValues& values = {});

/// For a screen reader or the clipboard: `a_x`, `L^(−T)`, `(f + n)/(f − n)`.
std::string plainTextOf(const MarkupNode& node);
std::string plainTextOf(const Markup& markup);

/// The space before the node at `index` of a row of maths: 0 is none, 1 thin, 2 an operator's and 3 a relation's.
int spaceBefore(const std::vector<MarkupNode>& row, std::size_t index);

/// With a minus sign for each hyphen that is the sign of a number or of its exponent.
std::string withMinusSigns(std::string_view text);

/// The UTF-8 character with which the text begins.
std::string_view firstCharacterOf(std::string_view text);

}  // namespace pinhole
