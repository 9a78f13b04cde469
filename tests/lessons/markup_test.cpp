#include "overlay/markup.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "scene/caption_syntax.h"
#include "scene/document_json.h"
#include "scene/references.h"

namespace pinhole {
namespace {

using Kind = MarkupNode::Kind;

std::optional<std::string> someValues(std::string_view name) {
  if (name == "camera.fovy") return "40";
  if (name == "ambient") return "0.3";
  if (name == "objects.0.name" || name == "lighting.n_dot_l") return "*a* $b$ {camera.fovy}";
  return std::nullopt;
}

/// `strong(a)` for `**a**`.
std::string outlineOf(const MarkupNode& node) {
  static const std::map<Kind, std::string> kNames{
      {Kind::item, "item"},       {Kind::code, "code"},     {Kind::value, "value"}, {Kind::emphasis, "em"},
      {Kind::strong, "strong"},   {Kind::link, "link"},     {Kind::formula, "$"},   {Kind::word, "word"},
      {Kind::scripts, "scripts"}, {Kind::fraction, "frac"}, {Kind::root, "root"},   {Kind::group, ""}};
  std::string inside = node.text;
  for (const MarkupNode& child : node.children) inside += (inside.empty() ? "" : "|") + outlineOf(child);
  return kNames.contains(node.kind) ? kNames.at(node.kind) + '(' + inside + ')' : inside;
}

std::string outlineOf(std::string_view text) {
  std::string outline;
  for (const MarkupNode& block : parseMarkup(text, someValues))
    outline += (outline.empty() ? "" : "/") + outlineOf(block);
  return outline;
}

TEST(Markup, HasEmphasisCodeListsAndLinks) {
  EXPECT_EQ(outlineOf("a *b* **c** _d_ `*e*`"), "a |em(b)| |strong(c)| |em(d)| |code(*e*)");
  EXPECT_EQ(outlineOf("***a*** *b **c** d*"), "strong(em(a))| |em(b |strong(c)| d)");
  EXPECT_EQ(outlineOf("So:\n- a\n12. b"), "So:/item(•|a)/item(12.|b)");
  EXPECT_EQ(outlineOf("[the $L$](light)"), "link(the |$(L))");
  EXPECT_EQ(parseMarkup("[a](camera.eye)").at(0).children.at(0).symbol, "camera.eye");
}

TEST(Markup, LeavesProseAlone) {
  for (const char* text :
       {"2 * 3 * 4", "a_b_c", "$5 or $6", "[a]× b", "{nonsense}", "*open", "C:\\models", "-1 and 2."}) {
    EXPECT_EQ(outlineOf(text), text);
  }
  EXPECT_EQ(outlineOf("\\*a\\* \\{camera.fovy}"), "*a* {camera.fovy}");
}

TEST(Markup, HasScriptsFractionsAndGreek) {
  EXPECT_EQ(outlineOf("$a_xb^2_y$"), "$(scripts(a|x|())|scripts(b|y|2))");
  EXPECT_EQ(outlineOf(R"($-\frac{f+n}2\sqrt\theta$)"), "$(−|frac((f|+|n)|2)|root(θ))");
  EXPECT_EQ(outlineOf(R"($Ln\cdot EYE\cos 1.5\nonsense$)"), "$(L|n|·|word(EYE)|word(cos)|1.5|word(\\nonsense))");
  EXPECT_EQ(plainTextOf(parseMarkup(R"($y'=-\frac{f+n}{f-n}L^{-T}$, $90^\circ$)")),
            "y′ = −(f + n)/(f − n) L^(−T), 90°");
}

TEST(Markup, ALiveValueIsTextWhereverItStands) {
  EXPECT_EQ(outlineOf("**{objects.0.name}**"), "strong(value(*a* $b$ {camera.fovy}))");
  EXPECT_EQ(outlineOf(R"($\frac{camera.fovy}{2}k_{ambient}$ {ambient})"),
            "$(frac(value(40)|(2))|scripts(k|(word(ambient))|()))| |value(0.3)");
}

TEST(Markup, MinusSignsAreForNumbersOnly) {
  EXPECT_EQ(withMinusSigns("(-1, 2e-05) part-2 z-buffer - 3"), "(−1, 2e−05) part-2 z-buffer - 3");
}

TEST(Markup, EscapedTextReadsAsItWasTyped) {
  const std::vector<std::string> pieces{"*",
                                        "**",
                                        "_",
                                        "`",
                                        "$",
                                        "\\",
                                        "[",
                                        "]",
                                        "](",
                                        ")",
                                        "{",
                                        "}",
                                        "- ",
                                        "1. ",
                                        "\n",
                                        " ",
                                        "a",
                                        "é",
                                        ".",
                                        "^",
                                        "\\frac",
                                        "{camera.fovy}",
                                        "{lighting.n_dot_l}"};
  std::mt19937 random(15);
  for (int i = 0; i < 4000; ++i) {
    std::string text;
    for (auto left = random() % 14; left > 0; --left) text += pieces[random() % pieces.size()];
    text += '.';
    ASSERT_EQ(plainTextOf(parseMarkup(escapedCaption(text), someValues)), withQuotesReplaced(text, someValues));
    plainTextOf(parseMarkup('$' + text + '$', someValues));  // Anything parses.
  }
}

TEST(Markup, NestingWithoutEndIsBounded) {
  for (const char* piece : {"{", "\\sqrt", "x^", "\\left", "_"}) {
    std::string latex;
    for (int i = 0; i < 20000; ++i) latex += piece;
    EXPECT_FALSE(plainTextOf(parseFormula(latex)).empty()) << piece;
  }
}

TEST(Markup, OnlyFormatOneIsEscapedOnOpening) {
  const auto captionIn = [](const char* version) {
    const std::string json =
        std::string(R"({"steps": [{"caption": "- *a*", "answer": "$b$"}], "pinhole": )") + version + "}";
    const Step step = parseDocument(json, "a.json").document.steps.at(0);
    return outlineOf(step.caption + '\n' + step.answer);
  };
  EXPECT_EQ(captionIn("1"), "- *a*/$b$");
  EXPECT_EQ(captionIn("2"), "item(•|em(a))/$(b)");
}

}  // namespace
}  // namespace pinhole
