// Loops that do not end are stopped and named, and those that do are left alone.

#include "glsl/shaders.h"
#include "scene/document_json.h"

namespace pinhole {
namespace {

const std::string kStart = "in vec3 vPosition; out vec4 c;\nvoid main() { float x = vPosition.x;\n";

TEST_F(Edited, AnEndlessLoopIsNamedByFileAndLine) {
  const std::vector<std::pair<std::string, int>> cases{
      {"while (x < 2.0) x = sin(x);", 3},
      {"\nfor (;;) {}", 4},
      {"do {\nx = sin(x);\n} while (x < 2.0);", 3},
      {"while (x < 2.0)\nfor (int i = 0; i < 100; ++i) { x = sin(x); if (i > 50) break; }", 3},
      {"for (int i = 0; i < 3; ++i)\nwhile (x < 2.0) x = sin(x);", 4},
      {"for (int i = 0; i < 999; ++i) for (int j = 0; j < 999; ++j) for (int k = 0; k < 999; ++k) x = sin(x);", 3},
      {"#define J(a, b) a##b\nJ(whi, le) (bool on = x < 2.0) x = sin(x);", 4},
      {"while (x < 2.0) x = sin(x);\ndiscard;", 3},
      {"for (int i = 0; i < 300; ++i) x = sin(x);\nwhile (gl_FragCoord.xy == vec2(53.5, 44.5) && x < 2.0) x = sin(x);",
       4}};
  for (const auto& [loop, line] : cases) {
    EXPECT_THAT(errorOf(sceneOf({{"phong.frag", kStart + loop + "\nc = vec4(x); }"}})),
                StartsWith(fmt::format("phong.frag:{}: this loop did not end", line)))
        << loop;
  }
}

TEST_F(Edited, AlsoInAVertexShaderAndInAnInclude) {
  std::string vertex(builtinShader("phong.vert"));
  vertex.insert(vertex.find("  vUv = uv;"), "while (position.y > 0.5) gl_Position.x = sin(gl_Position.x);");
  EXPECT_THAT(errorOf(sceneOf({{"phong.vert", vertex}}, "pick.vertex=2")), StartsWith("phong.vert:23: this loop"));
  std::string lighting(builtinShader("lighting.glsl"));
  lighting.replace(lighting.find("++i"), 3, "");
  for (const std::string mode : {"phong", "flat"})
    EXPECT_THAT(errorOf(sceneOf({{"lighting.glsl", lighting}}, "shading.mode=" + mode)),
                StartsWith("lighting.glsl:11: this loop"));
  EXPECT_THAT(
      errorOf(sceneOf({{"phong.frag", "#define LIGHTS 1 || true\n" + std::string(builtinShader("phong.frag"))}})),
      StartsWith("lighting.glsl:11: this loop"));
}

TEST_F(Edited, AFileOfFormat1KeepsItsLineNumbers) {
  const Document document =
      parseDocument(R"({"pinhole": 1, "shaders": {"phong.frag": "out vec4 c;\nvoid main() {\nfor (;;) {}\n}"}})",
                    "a.json")
          .document;
  EXPECT_THAT(errorOf(sceneOf(document.base.shaders)), StartsWith("phong.frag:3: this loop"));
}

TEST_F(Edited, ALongLoopRunsToItsEndAndAUniformCanMakeItEndless) {
  const ShaderEdits edits{{"phong.frag",
                           "uniform int by; out vec4 c; void main() { int n = 0;\nwhile (n < 20000) n += by;\nc = "
                           "vec4(0, n == 20000, 0, 1); }"}};
  for (const int by : {1, 0, 2}) {
    const Scene scene = sceneOf(edits, fmt::format("probe.show=false; uniforms.by={}", by));
    if (by == 0) {
      EXPECT_THAT(errorOf(scene), StartsWith("phong.frag:2: "));
    } else {
      EXPECT_EQ(shotOf(scene).count(kGreen), 200);
    }
  }
}

TEST_F(Edited, TheGuardCannotBeReachedNorTheCompilerFlooded) {
  EXPECT_THAT(errorOf(sceneOf({{"phong.frag", kStart + "for (;;) pinhole_spent = 0; }"}})),
              StartsWith("phong.frag:3: names that start"));
  EXPECT_EQ(errorOf(sceneOf({{"phong.frag", kStart + "const int n = 9999; float a[n * n]; }"}})),
            "phong.frag:3: this array is too long");
  std::string calls = "float f0(float x) { return sin(x); }";
  for (int i = 1; i < 40; ++i) calls += fmt::format("float f{0}(float x) {{ return f{1}(f{1}(x)); }}", i, i - 1);
  EXPECT_THAT(errorOf(sceneOf({{"phong.frag", calls + kStart + "c = vec4(f39(x)); }"}})),
              StartsWith("phong.frag:1: the calls"));
}

}  // namespace
}  // namespace pinhole
