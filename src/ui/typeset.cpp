#include "ui/typeset.h"

#include <algorithm>
#include <cfloat>
#include <utility>

namespace pinhole::ui {

namespace {

using Kind = MarkupNode::Kind;

// Lengths are shares of the font's size, which is the height of its line.
constexpr double kBaseline = 0.8;
constexpr double kCapHeight = 0.68;
constexpr double kDescender = 0.18;
constexpr double kAxis = 0.27;  // Where a minus sign and the bar of a fraction lie.
constexpr double kLineAbove = 0.92;
constexpr double kLineBelow = 0.33;
constexpr double kSlant = 0.2;
constexpr double kScriptSize = 0.74;
constexpr double kFractionSize = 0.86;
constexpr std::array kSpaces{0.0, 0.15, 0.19, 0.25};

ImFont* fontOf(const Theme& theme, const Run& run) {
  ImFont* sans = theme.sansFor(run.size);
  if (!run.code) return sans;
  const bool ascii = std::ranges::all_of(run.text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
  return sans == theme.large && ascii ? theme.largeMono : theme.mono;
}

/// Puts `part` into `box` with its origin at `at`.
void place(TypeBox& box, TypeBox part, const Vec2& at) {
  for (Run& run : part.runs) {
    run.at += at;
    box.runs.push_back(std::move(run));
  }
  for (const Rule& rule : part.rules) box.rules.push_back({rule.from + at, rule.to + at, rule.width, rule.symbol});
  box.width = std::max(box.width, at.x + part.width);
  box.ascent = std::max(box.ascent, part.ascent - at.y);
  box.descent = std::max(box.descent, part.descent + at.y);
}

void append(TypeBox& box, TypeBox part, double gap = 0) {
  place(box, std::move(part), {box.width + gap, 0});
}

/// Korean is written with spaces, but Chinese and Japanese may break between any two characters.
bool isIdeographic(std::string_view character) {
  return (character >= "\u2e80" && character < "\u3130") || (character >= "\u3190" && character < "\ua000") ||
         (character >= "\uf900" && character <= "\uffef");
}

bool mayBreakBetween(std::string_view before, std::string_view after) {
  constexpr std::string_view kNeverFirst = ",.;:!?)]、。，．：；！？）」』】》ー々ゃゅょっャュョッ";
  constexpr std::string_view kNeverLast = "([（「『【《";
  return (isIdeographic(before) || isIdeographic(after)) && kNeverFirst.find(after) == std::string_view::npos &&
         kNeverLast.find(before) == std::string_view::npos;
}

/// A style is a run without text.
class Setter {
 public:
  Setter(const Theme& theme, const SymbolColors& symbols) : theme_(theme), symbols_(symbols) {}

  Run styleOf(const MarkupNode& node, Run style) const {
    if (style.symbol.empty() && colorOf(symbols_, node.symbol)) style.symbol = node.symbol;
    style.bold = style.bold || node.kind == Kind::strong;
    style.italic = style.italic || node.kind == Kind::emphasis;
    style.code = node.kind == Kind::code;
    return style;
  }

  TypeBox text(std::string_view characters, Run run) const {
    run.text = characters;
    run.width = fontOf(theme_, run)->CalcTextSizeA(static_cast<float>(run.size), FLT_MAX, 0, run.text.c_str()).x;
    return {.runs = {run},
            .width = run.width + (run.bold ? 0.05 * run.size : 0),
            .ascent = kCapHeight * run.size,
            .descent = kDescender * run.size};
  }

  TypeBox maths(const MarkupNode& node, Run style, bool tight = false) const {
    style = styleOf(node, std::move(style));
    style.italic = node.kind == Kind::variable;
    switch (node.kind) {
      case Kind::variable: {
        TypeBox box = text(node.text, style);
        box.width += 0.05 * style.size;  // The slant overhangs.
        return box;
      }
      case Kind::space: return {.width = kSpaces.back() * style.size};
      case Kind::scripts: return scripts(node, style);
      case Kind::fraction: return fraction(node, style);
      case Kind::root: return root(maths(node.children[0], style), style);
      case Kind::accent: return accented(maths(node.children[0], style), node.text, style);
      default: break;
    }
    TypeBox box = node.text.empty() ? TypeBox() : text(node.text, style);
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      append(box, maths(node.children[i], style, tight),
             kSpaces[spaceBefore(node.children, i)] * style.size * (tight ? 0.4 : 1));
    }
    return box;
  }

 private:
  static Run smaller(Run style, double share) {
    style.size = std::round(std::max(style.size * share, std::min(style.size, 9.0)));
    return style;
  }

  static void stroke(TypeBox& box, std::initializer_list<Vec2> points, const Run& style) {
    for (const Vec2* p = points.begin(); p + 1 != points.end(); ++p) {
      box.rules.push_back({p[0], p[1], std::max(1.0, 0.06 * style.size), style.symbol});
    }
  }

  TypeBox scripts(const MarkupNode& node, const Run& style) const {
    TypeBox box = maths(node.children[0], style);
    const double x = box.width;
    const double rise = std::max(0.36 * style.size, box.ascent - 0.36 * style.size);
    // A script says which one is meant, so it has the colour of its base.
    Run script = smaller(style, kScriptSize);
    script.symbol = box.runs.empty() ? style.symbol : box.runs.back().symbol;
    const SymbolColors none;
    const Setter plain(theme_, none);
    place(box, plain.maths(node.children[1], script, true), {x - 0.03 * style.size, 0.2 * style.size});
    place(box, plain.maths(node.children[2], script, true), {x, -rise});
    box.width += 0.04 * style.size;
    return box;
  }

  TypeBox fraction(const MarkupNode& node, const Run& style) const {
    const TypeBox above = maths(node.children[0], smaller(style, kFractionSize), true);
    const TypeBox below = maths(node.children[1], smaller(style, kFractionSize), true);
    const double margin = 0.1 * style.size;
    const double bar = -kAxis * style.size;
    TypeBox box{.width = std::max(above.width, below.width) + 3 * margin};
    place(box, above, {(box.width - above.width) / 2, bar - 0.7 * margin - above.descent});
    place(box, below, {(box.width - below.width) / 2, bar + margin + below.ascent});
    stroke(box, {{margin, bar}, {box.width - margin, bar}}, style);
    return box;
  }

  static TypeBox root(const TypeBox& inside, const Run& style) {
    const double unit = style.size;
    const double top = -inside.ascent - 0.1 * unit;
    TypeBox box{.ascent = -top};
    place(box, inside, {0.55 * unit, 0});
    stroke(box,
           {{0, -0.25 * unit},
            {0.12 * unit, -0.32 * unit},
            {0.27 * unit, inside.descent / 2},
            {0.48 * unit, top},
            {box.width, top}},
           style);
    return box;
  }

  static TypeBox accented(TypeBox box, std::string_view accent, Run style) {
    if (!box.runs.empty()) style.symbol = box.runs.front().symbol;
    const double unit = 0.1 * style.size;
    const Vec2 left(unit, -box.ascent - unit / 2);
    const Vec2 right(box.width + unit / 2, left.y);
    if (accent == "^") {
      stroke(box, {left, (left + right) / 2.0 - Vec2(0, 1.6 * unit), right}, style);
    } else {
      stroke(box, {left, right}, style);
    }
    if (accent == "→") stroke(box, {right + Vec2(-1.5, -1) * unit, right, right + Vec2(-1.5, 1) * unit}, style);
    box.ascent += 2 * unit;
    return box;
  }

  const Theme& theme_;
  const SymbolColors& symbols_;
};

/// Fills lines word by word. A word is all that stands between two places where a line may break.
class LineBreaker {
 public:
  LineBreaker(const Setter& setter, double size, double width) : setter_(setter), style_{.size = size}, width_(width) {}

  void addBlock(const MarkupNode& block) {
    indent_ = 0;
    if (block.kind == Kind::item) {
      line_ = setter_.text(block.text, style_);
      line_.width = indent_ = std::max(line_.width + 0.3 * style_.size, 1.1 * style_.size);
    } else if (block.children.empty()) {
      y_ += 0.6 * style_.size;
      return;
    }
    for (const MarkupNode& span : block.children) addSpan(span, style_);
    endWord();
    endLine();
  }

  TypeBox finish() {
    TypeBox box;
    place(box, std::move(all_), {0, -firstBaseline_});
    box.ascent = firstBaseline_;
    box.descent = y_ - firstBaseline_;
    return box;
  }

 private:
  void addSpan(const MarkupNode& span, const Run& outer) {
    Run style = setter_.styleOf(span, outer);
    if (span.kind == Kind::formula) {
      TypeBox box = setter_.maths(span, style);
      while (box.width > room() - 0.4 * style_.size && style.size > 6) {
        style.size = std::floor(0.93 * style.size);
        box = setter_.maths(span, style);
      }
      append(word_, std::move(box));
      last_ = "x";
    } else if (span.kind == Kind::value && setter_.text(span.text, style).width < room()) {
      append(word_, setter_.text(span.text, style));
      last_ = "x";
    } else {
      addText(span.text, style);
      for (const MarkupNode& child : span.children) addSpan(child, style);
    }
  }

  void addText(std::string_view text, const Run& style) {
    std::string piece;
    double width = 0;
    const auto flush = [&] {
      if (!piece.empty()) append(word_, setter_.text(std::exchange(piece, {}), style));
      width = 0;
    };
    while (!text.empty()) {
      const std::string_view character = firstCharacterOf(text);
      text.remove_prefix(character.size());
      const double advance = setter_.text(character, style).width;
      if (character == " " || mayBreakBetween(last_, character) || word_.width + width + advance > room()) {
        flush();
        endWord();
      }
      last_ = character;
      if (character == " ") {
        gap_ += advance;
      } else {
        piece += character;
        width += advance;
      }
    }
    flush();
  }

  double room() const { return width_ - indent_; }

  void endWord() {
    if (word_.runs.empty() && word_.rules.empty()) return;
    if (line_.width > indent_ && line_.width + gap_ + word_.width > width_) {
      endLine();
      line_.width = indent_;
    }
    append(line_, std::exchange(word_, {}), std::exchange(gap_, 0));
  }

  void endLine() {
    y_ += std::round(std::max(kLineAbove * style_.size, line_.ascent + 0.1 * style_.size));
    if (firstBaseline_ == 0) firstBaseline_ = y_;
    const double below = std::max(kLineBelow * style_.size, line_.descent);
    place(all_, std::exchange(line_, {}), {0, y_});
    y_ += std::round(below);
    gap_ = 0;
  }

  const Setter& setter_;
  Run style_;
  double width_;
  TypeBox all_;
  TypeBox line_;
  TypeBox word_;
  std::string last_ = " ";
  double indent_ = 0;
  double gap_ = 0;
  double y_ = 0;
  double firstBaseline_ = 0;
};

}  // namespace

TypeBox typeset(const Theme& theme, const Markup& markup, const SymbolColors& symbols, double size, double width) {
  const Setter setter(theme, symbols);
  LineBreaker breaker(setter, std::round(size), width);
  for (const MarkupNode& block : markup) breaker.addBlock(block);
  return breaker.finish();
}

TypeBox typeset(const Theme& theme, const MarkupNode& formula, const SymbolColors& symbols, double size) {
  return Setter(theme, symbols).maths(formula, {.size = std::round(size)}, true);
}

void drawType(ImDrawList& list, const Theme& theme, const TypeBox& box, const Vec2& origin, const SymbolColors& symbols,
              const Color& color) {
  for (const Run& run : box.runs) {
    const Vec2 at = glm::round(origin + run.at);
    const ImU32 ink = packed(colorOf(symbols, run.symbol).value_or(color));
    const int first = list.VtxBuffer.Size;
    // Bold and italic are made from the one face: by a second strike, and by a shear.
    for (int strike = 0; strike <= (run.bold ? std::max(1, static_cast<int>(run.size / 18)) : 0); ++strike) {
      list.AddText(fontOf(theme, run), static_cast<float>(run.size),
                   im(at + Vec2(strike, -std::round(kBaseline * run.size))), ink, run.text.c_str());
    }
    for (int i = first; run.italic && i < list.VtxBuffer.Size; ++i) {
      ImVec2& corner = list.VtxBuffer[i].pos;
      corner.x += static_cast<float>(kSlant * (at.y - 0.15 * run.size - corner.y));
    }
  }
  for (const Rule& rule : box.rules) {
    list.AddLine(im(glm::floor(origin + rule.from)), im(glm::floor(origin + rule.to)),
                 packed(colorOf(symbols, rule.symbol).value_or(color)), static_cast<float>(rule.width));
  }
}

}  // namespace pinhole::ui
