// The values that instrumented shaders report, against hand working and the CPU's lighting.

#include <bit>
#include <filesystem>
#include <fstream>

#include "glsl/shaders.h"
#include "glsl/technique_files.h"
#include "overlay/caption.h"
#include "overlay/readout.h"

namespace pinhole {
namespace {

using glsl::ShaderTrace;

std::vector<int> idleLinesOf(const ShaderTrace& trace) {
  std::vector<int> lines;
  for (const glsl::Place& place : trace.idleLines) lines.push_back(place.line);
  return lines;
}

TEST_F(Edited, PhongsVariablesAreTheCpusLighting) {
  std::mt19937 random(3);
  const auto within = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  for (int i = 0; i < 12; ++i) {
    const ShaderTrace trace =
        pixelTraceOf(sceneOf({}, fmt::format("objects.0.model=builtin:sphere; objects.0.scale=3,2,2; "
                                             "objects.0.material.specular=0.5,0.5,0.5; ambient=0.1,0.2,0.1;"
                                             "objects.0.material.shininess=5; lights.1.type=point; "
                                             "lights.1.position={},{},6; lights.1.color=0.2,0.3,0.1; probe.at={},{}",
                                             within(-3, 3), within(-3, 3), within(0.4, 0.6), within(0.4, 0.6))));
    const Shaded& cpu = probeOf(*figure_->views().frame).shaded();
    const Lighting& lit = cpu.lit.at(0);
    for (const auto& [name, wanted] : {std::pair("vPosition", cpu.position),
                                       {"N", lit.normal},
                                       {"V", lit.toViewer},
                                       {"L#1", lit.lights[0].toLight},
                                       {"L#2", lit.lights[1].toLight},
                                       {"R#2", lit.lights[1].reflected},
                                       {"ambient", cpu.ambient},
                                       {"diffuse", cpu.diffuse},
                                       {"specular", cpu.specular}}) {
      EXPECT_TRUE(agree(numbersOf(trace, name), entriesOf(wanted), 2e-3)) << name;
    }
    EXPECT_THAT(trace.notes, IsEmpty());
  }
}

TEST_F(Edited, EveryModesVertexShaderGivesThePickedVertexItsWay) {
  for (const std::string mode : {"phong", "gouraud", "flat", "unlit", "wireframe"}) {
    shotOf(sceneOf({}, "pick.vertex=2; objects.0.position=1,0,0; shading.mode=" + mode));
    const ShaderTrace& trace = *figure_->measurements().pointVariables;
    EXPECT_THAT(numbersOf(trace, "position"), ElementsAre(0, 1, 0)) << mode;
    EXPECT_THAT(numbersOf(trace, "world"), ElementsAre(1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)) << mode;
    EXPECT_THAT(numbersOf(trace, "cameraPosition"), ElementsAre(1, 1, -5, 1)) << mode;
    EXPECT_TRUE(agree(numbersOf(trace, "gl_Position"), {1, 1, 4, 5}, 1e-6)) << mode;
    if (mode != "gouraud") continue;
    EXPECT_THAT(numbersOf(trace, "NdotL"), ElementsAre(1));
  }
}

TEST_F(Edited, ValuesComeBitForBit) {
  const ShaderTrace trace =
      run("uniform float third;\nvoid main() { float a = uintBitsToFloat(0x3f800001u), b = third, c = -1e-30; int i = "
          "-2147483647;"
          "uint u = 4294967295u; vec2 at = gl_FragCoord.xy; color = vec4(1); }",
          "uniforms.third=1/3");
  EXPECT_EQ(numbersOf(trace, "a")[0], std::bit_cast<float>(0x3f800001U));
  EXPECT_EQ(numbersOf(trace, "b")[0], static_cast<float>(1.0 / 3));
  EXPECT_EQ(numbersOf(trace, "c")[0], -1e-30F);
  EXPECT_EQ(numbersOf(trace, "i")[0], -2147483647);
  EXPECT_EQ(numbersOf(trace, "u")[0], 4294967295.0);
  EXPECT_THAT(numbersOf(trace, "at"), ElementsAre(360.5, 360.5));
}

TEST_F(Edited, AnInterpolatedValueHasThePicturesOwnBits) {
  // The picture shows the three low bytes of a number that depends on interpolation and on a derivative.
  const ShaderTrace trace =
      run("in vec3 vPosition;\nvoid main() { float x = vPosition.x + dFdy(vPosition.x); uint bits = floatBitsToUint(x);"
          "color = vec4(uvec4(uvec3(bits) >> uvec3(0, 8, 16), 255) & 255u) / 255.0; }",
          "objects.0.rotation=10,25,7; probe.at=0.52,0.49");
  const glm::uvec3 bytes(glm::round(figure_->measurements().color.value() * 255.0));
  EXPECT_EQ(std::bit_cast<std::uint32_t>(static_cast<float>(numbersOf(trace, "x")[0])) & 0xffffffU,
            bytes.x | bytes.y << 8U | bytes.z << 16U);
}

const std::vector<std::pair<std::string, std::vector<std::string>>> kStyles{
    {"struct Ray { vec2 from; float t; };\nvoid main() { Ray rays[2]; rays[0] = rays[1] = Ray(vec2(1, 2), 3.0);\nRay r "
     "= rays[1];\nr.t *= 2.0; }",
     {"3 rays[0].from=(1, 2)", "3 rays[0].t=3", "3 rays[1].from=(1, 2)", "3 rays[1].t=3", "4 r.from=(1, 2)", "4 r.t=3",
      "5 r.t=6"}},
    {"const int N = 1 + 1;\nvoid main() { float a[N] = float[](1.0, 2.0); int[] k = int[](7); int i = 0;\na[i++] += "
     "4.0; mat2x3 m = mat2x3(1, 2, 3, 4, 5, 6); }",
     {"2 N=2", "3 a=(1, 2)", "3 k=7", "3 i=0", "4 i=1", "4 a=(5, 2)", "4 m=(1, 4; 2, 5; 3, 6)"}},
    {"#define TWICE(s) s; s\n#define LET(n, v) float n = v\nvoid main() { LET(x, 1.0);\nTWICE(x *= 3.0); }",
     {"4 x=1", "5 x=3", "5 x=9"}},
    {"bool halve(inout float x, out float rest) { rest = mod(x, 2.0); x = floor(x / 2.0); return x > 0.0; }\n"
     "void main() { float n = 2.0, bit;\nwhile (halve(n, bit)); }",
     {"3 n=2", "2 x=2", "2 rest=0", "2 x=1", "2 return=true", "4 n=1", "4 bit=0", "2 x=1", "2 rest=1", "2 x=0",
      "2 return=false", "4 n=0", "4 bit=1"}},
    {"float f(float x);\nvoid main() { float y = f(-1.0);\nif (y < 1.0) return;\ny = 5.0; }\nfloat f(float x) { if (x "
     "< 0.0) return 0.0; else x = 2.0; return x; }",
     {"6 x=-1", "6 return=0", "3 y=0"}},
    {"void main() { int s = 0;\nfor (int i = 0; i < 3; ++i) if (i == 1) continue; else s += i;\ndo s--; while (s > 1); "
     "}",
     {"2 s=0", "3 i=0", "3 s=0", "3 i=1", "3 i=2", "3 s=2", "3 i=3", "4 s=1"}},
    {"void main() { int k = 1; switch (k) { case 0: k = 5; break;\ncase 1: k = 6;\ndefault: k++; }\n{ bvec2 k = "
     "bvec2(true, false); } vec3 v; v.zx = vec2(k); }",
     {"2 k=1", "3 k=6", "4 k=7", "5 k=(true, false)", "5 v=(7, 0, 7)"}},
    {"void main() { uint k = 1u; switch (k++) { case 0u: k = 5u; break;\ncase 1u: k *= 3u; } }",
     {"2 k=1", "2 k=2", "3 k=6"}},
    {"int f(int a) { return a; }\nvoid f(out vec2 a) { a = vec2(2); }\nvoid main() { int i = 1; vec2 v; f(i); f(v); "
     "float w, p = modf(2.5, w); }",
     {"4 i=1", "2 a=1", "2 return=1", "3 a=(2, 2)", "4 v=(2, 2)", "4 w=2", "4 p=0.5"}},
    {"void main() { float big[500]; big[3] = 1.0; int i = 0;\nwhile (bool go = i < 2) i++;\nint j = i; }",
     {"2 i=0", "4 j=2", "2 big is not shown: it is too large, or its size is not plain",
      "3 Pinhole cannot follow this; it still runs"}},
};

TEST_F(Edited, ShadersInManyStylesTellTheirStories) {
  for (const auto& [shader, story] : kStyles) EXPECT_EQ(storyOf(run(shader)), story) << shader;
}

TEST(Copies, PassGlslangAsEs300) {
  std::string folder = testing::TempDir() + "pinhole-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  int written = 0;
  const auto write = [&](ShadingMode mode, const ShaderVariant& variant, const ShaderEdits& edits) {
    const ProgramSource program = programSource(shadersOf(mode), variant, edits, true);
    std::ofstream(fmt::format("{}/{}.vert", folder, ++written)) << program.vertex.text;
    std::ofstream(fmt::format("{}/{}.frag", folder, written)) << program.fragment.text;
  };
  for (const ShaderCopy copy : {ShaderCopy::stuckVertices, ShaderCopy::stuckFragments, ShaderCopy::vertexVariables,
                                ShaderCopy::fragmentVariables}) {
    write(ShadingMode::gouraud, {.lights = 2, .textured = true, .cutout = true, .twoSided = true, .copy = copy},
          editableShaders());
    write(ShadingMode::phong, {.lights = 1, .affine = true, .copy = copy}, editableShaders());
  }
  for (const char* variable : {"pixel.L", "point.vUv"})
    write(ShadingMode::phong, {.peeled = true, .variable = variable}, {});
  for (const auto& style : kStyles)
    write(ShadingMode::phong, {.copy = ShaderCopy::fragmentVariables}, {{"phong.frag", style.first}});
  EXPECT_EQ(std::system(fmt::format("glslangValidator '{0}'/* >'{0}/log' || ! cat '{0}/log'", folder).c_str()), 0);
  std::filesystem::remove_all(folder);
}

/// Writes a random program of whole numbers, and works out what it does.
class RandomProgram {
 public:
  explicit RandomProgram(unsigned seed) : random_(seed) {
    for (int i = 0; i < 6; ++i) statement(0)();
  }

  std::string text = "void main() { int a = 1, b = 2;\n";
  std::vector<std::string> story{"2 a=1", "2 b=2"};

 private:
  std::function<void()> statement(int depth) {
    const int line = ++line_;
    const auto kind = random_() % (depth < 2 ? 4 : 2);
    const int k = static_cast<int>(random_() % 3) + 1;
    const auto tell = [this, line](const std::string& name, int value) {
      story.push_back(fmt::format("{} {}={}", line, name, value));
    };
    if (kind == 0) {
      text += fmt::format("a = (a * {} + b) % 97;\n", k);
      return [this, k, tell] { tell("a", a_ = (a_ * k + b_) % 97); };
    }
    if (kind == 1) {
      text += "b += a & 3;\n";
      return [this, tell] { tell("b", b_ += a_ & 3); };
    }
    text += kind == 2 ? "if (a % 2 == 0)\n" : fmt::format("for (int i = 0; i < {}; i++)\n", k);
    const auto first = statement(depth + 1);
    if (kind == 3) {
      return [k, tell, first] {
        for (int i = 0; tell("i", i), i < k; ++i) first();
      };
    }
    text += "else ";
    return [this, first, second = statement(depth + 1)] { (a_ % 2 == 0 ? first : second)(); };
  }

  std::mt19937 random_;
  int line_ = 2;
  int a_ = 1;
  int b_ = 2;
};

TEST_F(Edited, RandomProgramsTellWhatTheCpuWorksOut) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    const RandomProgram program(seed);
    EXPECT_EQ(storyOf(run(program.text + "}")), program.story) << program.text;
  }
}

TEST_F(Edited, PassesAreCountedAlsoWithinCalledFunctions) {
  std::vector<std::string> passes;
  for (const auto& value :
       run("int f(int x) { return x; }\nvoid main() { for (int i = 5; i < 7; ++i) f(i); int z = f(0); }").values)
    passes.push_back(value.name + std::to_string(value.pass));
  EXPECT_THAT(passes, ElementsAre("i1", "x1", "return1", "i2", "x2", "return2", "i3", "x0", "return0", "z0"));
}

TEST_F(Edited, IdleLinesADiscardAndTheFirstNanAreFound) {
  const ShaderTrace trace =
      run("uniform vec3 zero;\nvoid unused() {\ncolor = vec4(0); }\nvoid main() {\nvec3 n = normalize(zero), m = "
          "n;\nif (zero.x > 0.0)\nm = zero;\n"
          "for (;;) discard;\ncolor = vec4(1); }");
  EXPECT_THAT(idleLinesOf(trace), ElementsAre(4, 8, 10));
  EXPECT_EQ(trace.discard, (glsl::Place{"phong.frag", 9}));
  EXPECT_FALSE(trace.stopped);
  ASSERT_NE(trace.firstNan(), nullptr);
  EXPECT_EQ(trace.firstNan()->name, "n");
}

TEST_F(Edited, ALongLoopStillShowsItsFirstNanAndWhatFollows) {
  const ShaderTrace trace = run(
      "void main() { float x = 0.0;\nfor (int i = 0; i < 1500; ++i) x += sqrt(1400.0 - float(i));\ncolor = vec4(2); }");
  EXPECT_TRUE(trace.truncated);
  ASSERT_NE(trace.firstNan(), nullptr);
  EXPECT_EQ(trace.firstNan()->pass, 1402);
  EXPECT_THAT(numbersOf(trace, "color"), ElementsAre(2, 2, 2, 2));
}

TEST_F(Edited, PassesLeftOutDuringADragComeAtRest) {
  const Scene scene =
      sceneOf({{"phong.frag", "out vec4 c; void main() { for (int i = 0; i < 500; ++i); c = vec4(1); }"}});
  Renderer renderer;
  for (const bool moving : {true, false}) {
    renderer.draw(makeViews(scene, assets_, {0, 0, 100, 100}, 0), {}, moving);
    EXPECT_EQ(renderer.reducedQuality(), moving);
    EXPECT_EQ(renderer.measurements().pixelVariables->values.size() == 502, !moving);
  }
}

TEST_F(Edited, TheFragmentIsTheOneThatTheEditedShadersPutOnThePixel) {
  // The vertex shader brings the sphere to the middle, in front of the triangle.
  std::string vertex(builtinShader("phong.vert"));
  vertex.insert(vertex.rfind('}'), "if (vPosition.x > 5.0) gl_Position.x -= 10.0;");
  const std::string both = "objects.1.model=builtin:sphere; objects.1.position=10,0,2";
  EXPECT_TRUE(agree(numbersOf(pixelTraceOf(sceneOf({{"phong.vert", vertex}}, both)), "vPosition"), {10, 0, 3}, 0.02));
  const std::string holed =
      "in vec3 vPosition; out vec4 c; void main() { if (vPosition.x > 5.0) discard; c = vec4(1); }";
  EXPECT_TRUE(
      agree(numbersOf(pixelTraceOf(sceneOf({{"phong.vert", vertex}, {"phong.frag", holed}}, both)), "vPosition"),
            {0, 0, 0}, 0.02));
}

TEST_F(Edited, AVariableIsDrawnAsAPicture) {
  figure_.emplace(assets_, Document{}, FigureOptions{.size = {400, 400}});  // The legend then lies clear of the middle.
  EXPECT_TRUE(same(draw("show.variable=pixel.N; show.variable_range=-1,1").at(200, 192), Vec3(0.5, 0.5, 1), kStep));
  EXPECT_TRUE(same(draw("show.variable=point.worldPosition").at(217, 172), Vec3(17.5 / 40, 0, 0), kStep));
  Scene scene = staged("show.variable=pixel.x@2");
  scene.shaders = {
      {"phong.frag",
       "in vec3 vPosition; out vec4 c; void main() {\nfloat x = sqrt(vPosition.x);\nx = 1.0; c = vec4(x); }"}};
  const Shot shot = shotOf(scene);
  EXPECT_TRUE(same(shot.at(209, 180), Vec3(std::sqrt(9.5 / 40)), kStep));
  EXPECT_EQ(shot.where([&](int x, int y) { return x > 150 && shot.at(x, y) == Vec3(1, 0, 1); }).size(), 1600U)
      << "the left half is NaN";
}

TEST_F(Edited, ReadoutsAndCaptionsHaveTheEditedShadersNumbersAndNoOthers) {
  run("void main() { float k = 1.0;\nk = 0.25; color = vec4(0, k, 0, 1); }", "pick.vertex=2");
  const Frame& frame = *figure_->views().frame;
  const Measurements& measured = figure_->measurements();
  EXPECT_EQ(withLiveValues("{pixel.k} {pixel.k#1} {pixel.k@3} {point.worldPosition} {pixel.absent}", frame, measured),
            "0.25 1 0.25 (0, 1, 0, 1) –");
  EXPECT_EQ(withLiveValues("{pixel.k#1}", frame, measured, {.numbers = true}), "?");
  for (const char* name : {"lighting.diffuse", "lighting.n", "lighting.sum", "probe.color"})
    EXPECT_FALSE(quantityOf(name, frame, measured)) << name;
  EXPECT_TRUE(quantityOf("vertex.world", frame, measured)) << "the vertex shader is the built-in one";

  shotOf(sceneOf(
      {{"phong.vert", "in vec3 p; void main() { gl_Position = vec4(p, 2); }"}, {"phong.frag", "void main() {}"}},
      "pick.vertex=2"));
  EXPECT_EQ(
      withLiveValues("{vertex.world} {vertex.clip} {vertex.ndc}", *figure_->views().frame, figure_->measurements()),
      "– – (0, 0.5, 0)");
}

}  // namespace
}  // namespace pinhole
