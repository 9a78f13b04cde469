// The preprocessor against hand working, and the whole chain on damaged shaders.

#include "glsl/preprocessor.h"

#include <fmt/format.h>

#include "glsl/program_source.h"
#include "platform/errors.h"
#include "scene/checks.h"

namespace pinhole::glsl {
namespace {

/// The tokens, with each line's number before its first.
std::string expand(const std::string& text) {
  std::string all;
  int line = 0;
  try {
    for (const Token& token : preprocess(text).tokens) {
      if (std::exchange(line, token.line) != token.line) all += fmt::format("[{}]", line);
      all += token.text + ' ';
    }
  } catch (const SourceError& error) {
    return fmt::format("{}: {}", error.line, error.what());
  }
  return all;
}

TEST(Preprocessor, ExpandsMacrosOnTheLinesThatUseThem) {
  EXPECT_EQ(expand("#define SQ(x) ((x)*(x))\n#define TWO (2)\nSQ(TWO,)"), "3: this macro takes 1 arguments");
  EXPECT_EQ(expand("#define SQ(x) x*x\n#define TWO (2)\nSQ(f(TWO,\n1)) SQ"),
            "[3]f ( ( 2 ) , 1 ) * f ( ( 2 ) , 1 ) [4]SQ ");
  EXPECT_EQ(expand("#define A A B\n#define B A\nA"), "[3]A A ");
  EXPECT_EQ(expand("#define F(x) x+1\n#define G F\nG(F(2))"), "[3]2 + 1 + 1 ");
  EXPECT_EQ(expand("#define J(a, b) a##b\nJ(whi, le) __LINE__"), "[2]while 2 ");
  EXPECT_EQ(expand("#define L 1 \\\n + 2\nL /* a\nb */ c // d\n#undef L\nL 1.5e-3f"), "[3]1 + 2 [4]c [6]L 1.5e-3f ");
}

TEST(Preprocessor, TakesOneBranch) {
  EXPECT_EQ(
      expand(
          "#define N 3\n#if N * 2 < 6\na\n#elif defined(N) && !defined M && (1 << N) % 5 == 3\nb\n#if 0\nc\n#else\nd\n"
          "#endif\n#else\ne\n#endif\n#ifdef GL_ES\nf\n#endif\n#ifndef N\n#error no\n#endif"),
      "[5]b [9]d [15]f ");
}

TEST(Preprocessor, RefusesWithTheLine) {
  EXPECT_EQ(expand("\n#if 1\n"), "2: this #if has no #endif");
  EXPECT_EQ(expand("#endif"), "1: this #endif has no #if");
  EXPECT_EQ(expand("#if 1 / 0\n#endif"), "1: #if needs an expression of whole numbers");
  EXPECT_EQ(expand("#define H #\nH define"), "2: a stray #");
  std::string bomb = "#define M0 x\n";
  for (int i = 1; i < 40; ++i) bomb += fmt::format("#define M{0} M{1} M{1}\n", i, i - 1);
  EXPECT_EQ(expand(bomb + "M39"), "41: the macros on this line grow too large");
}

TEST(ProgramSource, BuiltInShadersGetNoGuard) {
  for (const ShaderEdits& edits :
       {ShaderEdits(), ShaderEdits{{"phong.frag", std::string(builtinShader("phong.frag"))}}}) {
    const ProgramSource program = programSource(shadersOf(ShadingMode::phong), {.lights = 2}, edits, true);
    EXPECT_THAT(program.vertex.text + program.fragment.text, Not(HasSubstr("pinhole_budget")));
  }
}

TEST(ProgramSource, NamesABracketThatHasNoPartner) {
  const auto faultOf = [](const std::string& text) {
    return [text] { programSource(shadersOf(ShadingMode::phong), {}, {{"phong.frag", text}}, true); };
  };
  EXPECT_THAT(faultOf("void main() {\nsin((1.0);\n}"),
              testing::ThrowsMessage<InputError>(testing::StrEq("phong.frag:2: this ( has no partner")));
  EXPECT_THAT(faultOf("\nvoid main() {\n"),
              testing::ThrowsMessage<InputError>(testing::StrEq("phong.frag:2: this { is not closed")));
  EXPECT_THAT(faultOf(std::string(100'000, '(')), testing::ThrowsMessage<InputError>(HasSubstr("too deeply")));
}

TEST(ProgramSource, TakesDamagedShaders) {
  std::mt19937 random(14);
  const std::string whole =
      std::string(builtinShader("lighting.glsl")) +
      "struct S { float a[2]; };\n#define F(x) x\nvoid main() { S s; do s.a[0]++; while (F(true)); }";
  const std::vector<Lexeme> lexemes = lex(whole);
  int refused = 0;
  for (int i = 0; i < 300; ++i) {
    std::string text;
    for (const Lexeme& lexeme : lexemes)
      text += random() % 150 == 0 ? lexemes[random() % lexemes.size()].text : lexeme.text;
    try {
      const ProgramSource program = programSource(
          shadersOf(ShadingMode::phong), {.copy = ShaderCopy::fragmentVariables}, {{"phong.frag", text}}, true);
      EXPECT_EQ(std::ssize(program.fragment.origins), std::ranges::count(program.fragment.text, '\n'));
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), StartsWith("phong.frag:"));
      ++refused;
    }
  }
  EXPECT_THAT(refused, AllOf(testing::Gt(0), testing::Lt(250)));
}

}  // namespace
}  // namespace pinhole::glsl
