#include <algorithm>

#include "overlay/markup.h"

// The LaTeX of captions and of symbolic matrices.

namespace pinhole {

namespace {

using Kind = MarkupNode::Kind;
constexpr auto kNone = std::string_view::npos;
constexpr int kDeepestGroups = 12;

// Each is a list of commands, with the text that each stands for after it.
constexpr std::string_view kLetters =
    " alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν xi ξ"
    " pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω ";
constexpr std::string_view kWords =
    " Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω infty ∞ sum Σ partial ∂ nabla ∇ top T"
    " dots … ldots … sin sin cos cos tan tan cot cot arcsin arcsin arccos arccos arctan arctan det det log log ln ln"
    " exp exp min min max max ";
constexpr std::string_view kSigns =
    " cdot · times × otimes ⊗ pm ± le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ propto ∝ in ∈ to → rightarrow →"
    " leftarrow ← parallel ∥ perp ⊥ mid | | ‖ circ ° degree ° prime ′ { { } } $ $ % % _ _ ";
constexpr std::string_view kAccents = " hat ^ vec → bar ¯ ";

constexpr std::string_view kOperators = " + − ± · × ⊗ ";
constexpr std::string_view kRelations = " = < > ≤ ≥ ≠ ≈ ∝ ∈ → ← ∥ ⊥ ";
constexpr std::string_view kOpeners = " ( [ { / , ; | ";

bool lists(std::string_view list, std::string_view word) {
  return list.find(' ' + std::string(word) + ' ') != kNone;
}

std::optional<std::string> lookUp(std::string_view table, std::string_view command) {
  for (table.remove_prefix(1); !table.empty();) {
    const std::size_t middle = table.find(' ');
    const std::size_t end = table.find(' ', middle + 1);
    if (table.substr(0, middle) == command) return std::string(table.substr(middle + 1, end - middle - 1));
    table.remove_prefix(end + 1);
  }
  return std::nullopt;
}

bool isCapital(char c) {
  return c >= 'A' && c <= 'Z';
}

bool isLetter(char c) {
  return isCapital(c) || (c >= 'a' && c <= 'z');
}

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

MarkupNode leaf(Kind kind, std::string_view text) {
  const bool names = kind == Kind::variable || kind == Kind::word;
  return {.kind = kind, .text = std::string(text), .symbol = std::string(names ? text : "")};
}

/// Its characters in a row, as a label in the figure would have them: `p∥` for `p_\parallel`.
std::string spellingOf(const MarkupNode& node) {
  std::string text = node.text;
  for (const MarkupNode& child : node.children) text += spellingOf(child);
  return text;
}

class FormulaParser {
 public:
  FormulaParser(std::string_view latex, const LiveValues& values) : rest_(latex), values_(values) {}

  /// Up to the end, or within a group up to its closing brace.
  std::vector<MarkupNode> row(int depth) {
    std::vector<MarkupNode> nodes;
    for (skipSpaces(); !rest_.empty(); skipSpaces()) {
      if (depth > 0 && eat("}")) break;
      if (depth < kDeepestGroups && (rest_[0] == '_' || rest_[0] == '^')) {
        attachScript(nodes, depth);
      } else {
        nodes.push_back(atom(depth, false));
      }
    }
    return nodes;
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool eat(std::string_view start) { return rest_.starts_with(start) && !take(start.size()).empty(); }
  void skipSpaces() { take(rest_.find_first_not_of(' ')); }
  std::size_t runOf(bool (*test)(char)) const { return std::ranges::find_if_not(rest_, test) - rest_.begin(); }

  void attachScript(std::vector<MarkupNode>& nodes, int depth) {
    const std::size_t place = take(1) == "_" ? 1 : 2;
    MarkupNode script = argument(depth);
    if (script.text == "°") {  // LaTeX raises a ring to make this sign.
      nodes.push_back(std::move(script));
      return;
    }
    const MarkupNode empty{.kind = Kind::group};
    if (nodes.empty() || (nodes.back().kind == Kind::scripts && nodes.back().children[place] != empty)) {
      nodes.push_back(empty);
    }
    MarkupNode& last = nodes.back();
    if (last.kind != Kind::scripts) last = MarkupNode{.kind = Kind::scripts, .children = {last, empty, empty}};
    last.children[place] = std::move(script);
    last.symbol = spellingOf(last);
  }

  MarkupNode argument(int depth) {
    skipSpaces();
    return rest_.empty() || rest_[0] == '}' ? MarkupNode{.kind = Kind::group} : atom(depth + 1, true);
  }

  /// With `single`, a run of letters or digits gives only its first, as in `\frac12`.
  MarkupNode atom(int depth, bool single) {
    if (depth >= kDeepestGroups) return leaf(Kind::sign, take(firstCharacterOf(rest_).size()));
    if (eat("{")) return braced(depth);
    if (eat("\\")) return command(depth);
    if (isDigit(rest_[0])) {
      std::string digits(take(single ? 1 : runOf(isDigit)));
      if (!single && rest_.size() > 1 && isDigit(rest_[1]) && eat(".")) digits.append(".").append(take(runOf(isDigit)));
      return leaf(Kind::number, digits);
    }
    const std::size_t letters = single ? 0 : runOf(isLetter);
    const bool isWord = letters > 2 || (letters == 2 && isCapital(rest_[0]) && isCapital(rest_[1]));
    if (isWord) return leaf(Kind::word, take(letters));
    const std::string_view character = take(firstCharacterOf(rest_).size());
    if (isLetter(character[0]) || (character >= "α" && character <= "ω")) {
      return single ? leaf(Kind::variable, character) : primed(std::string(character));
    }
    return leaf(Kind::sign, character == "-" ? "−" : character == "'" ? "′" : character);
  }

  MarkupNode primed(std::string letter) {
    while (eat("'") || eat("′")) letter += "′";
    return leaf(Kind::variable, letter);
  }

  /// Only a name with a dot is a live value here, so that `k_{ambient}` is a subscript.
  MarkupNode braced(int depth) {
    const std::string_view name = rest_.substr(0, rest_.find_first_of("{}"));
    if (values_ && name.find('.') != kNone && rest_.substr(name.size()).starts_with('}')) {
      if (const auto value = values_(name)) {
        take(name.size() + 1);
        return {.kind = Kind::value, .text = *value, .symbol = std::string(name)};
      }
    }
    MarkupNode group{.kind = Kind::group, .children = row(depth + 1)};
    if (group.children.size() > 1) group.symbol = spellingOf(group);
    return group;
  }

  MarkupNode command(int depth) {
    const std::string_view name = take(std::max(runOf(isLetter), firstCharacterOf(rest_).size()));
    if (const auto letter = lookUp(kLetters, name)) return primed(*letter);
    if (const auto word = lookUp(kWords, name)) return leaf(Kind::word, *word);
    if (const auto sign = lookUp(kSigns, name)) return leaf(Kind::sign, *sign);
    if (const auto accent = lookUp(kAccents, name)) {
      return {.kind = Kind::accent, .text = *accent, .children = {argument(depth)}};
    }
    if (name == " " || lists(" , ; quad ", name)) return {.kind = Kind::space};
    if (name == "left" || name == "right") return argument(depth);
    if (name == "sqrt") return {.kind = Kind::root, .children = {argument(depth)}};
    if (name == "mathbf") return {.kind = Kind::strong, .children = {argument(depth)}};
    if (lists(" frac tfrac dfrac ", name)) {
      return {.kind = Kind::fraction, .children = {argument(depth), argument(depth)}};
    }
    if (lists(" text mathrm operatorname ", name)) {
      if (!eat("{")) return leaf(Kind::word, spellingOf(argument(depth)));
      const std::string_view words = take(rest_.find('}'));
      eat("}");
      return leaf(Kind::word, words);
    }
    return leaf(Kind::word, '\\' + std::string(name));
  }

  std::string_view rest_;
  const LiveValues& values_;
};

bool isSignOf(std::string_view list, const MarkupNode& node) {
  return node.kind == Kind::sign && lists(list, node.text);
}

/// An operator with nothing to its left, as in −z, is the sign of what follows it.
bool isBinary(const std::vector<MarkupNode>& row, std::size_t index) {
  const auto endsOperand = [](const MarkupNode& node) {
    return node.text == "|" || !(isSignOf(kOperators, node) || isSignOf(kRelations, node) || isSignOf(kOpeners, node));
  };
  return isSignOf(kOperators, row[index]) && index > 0 && endsOperand(row[index - 1]);
}

bool isWord(const MarkupNode& node) {
  return node.kind == Kind::word || (node.kind == Kind::scripts && isWord(node.children[0]));
}

}  // namespace

MarkupNode parseFormula(std::string_view latex, const LiveValues& values) {
  MarkupNode formula{.kind = Kind::formula, .children = FormulaParser(latex, values).row(0)};
  formula.symbol = spellingOf(formula);
  return formula;
}

int spaceBefore(const std::vector<MarkupNode>& row, std::size_t index) {
  if (index == 0) return 0;
  const MarkupNode& left = row[index - 1];
  const MarkupNode& right = row[index];
  if (isSignOf(kRelations, left) || isSignOf(kRelations, right)) return 3;
  if (isBinary(row, index - 1) || isBinary(row, index)) return 2;
  if (isSignOf(" , ; ", left)) return 2;
  const bool afterOperand = left.kind != Kind::sign || left.text == ")";
  return (isWord(left) && right.kind != Kind::sign) || (isWord(right) && afterOperand) ? 1 : 0;
}

}  // namespace pinhole
