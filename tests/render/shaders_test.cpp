// The shaders as course material, what Pinhole adds around them, and edits from today and from format 1.

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "embedded/embedded.h"
#include "glsl/glsl_scan.h"
#include "glsl/program_source.h"
#include "glsl/technique_files.h"
#include "render/pictures.h"
#include "scene/document_json.h"
#include "scene/shader_migration.h"

namespace pinhole {
namespace {

const std::string kAllGreen = "layout(location = 0) out vec4 color;\nvoid main() { color = vec4(0, 1, 0, 1); }\n";

/// A built-in shader with a line added at the end of its `main`.
std::string endingWith(const std::string& file, const std::string& line) {
  std::string text(builtinShader(file));
  return text.insert(text.rfind('}'), line + "\n");
}

TEST(Shaders, PhongAndGouraudFitOnThreeSlides) {
  for (const ShadingMode mode : {ShadingMode::phong, ShadingMode::gouraud}) {
    const std::vector<std::string> files = shaderFilesOf(shadersOf(mode));
    ASSERT_EQ(files.size(), 3U);
    EXPECT_EQ(files[2], "lighting.glsl");
    std::string text;
    for (const std::string& file : files) text += builtinShader(file);
    EXPECT_LE(std::ranges::count(text, '\n'), 70);
    for (const char* word : {"AFFINE", "CUTOUT", "TWO_SIDED", "discard"}) EXPECT_THAT(text, Not(HasSubstr(word)));
  }
}

TEST(Shaders, PassGlslangAsEs300) {
  std::string folder = testing::TempDir() + "pinhole-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  int written = 0;
  const auto write = [&](std::string_view file, const ShaderSource& source) {
    EXPECT_THAT(source.text, StartsWith("#version 300 es\n"));
    std::ofstream(fmt::format("{}/{}-{}", folder, ++written, file)) << source.text;
  };
  for (const bool on : {false, true}) {
    ShaderVariant variant{on ? 4 : 1, on, on, on, on, on, on, !on, on, on, on, on};
    variant.peeled = variant.wire = variant.fates = on;
    for (const auto& [path, text] : embeddedFiles()) {
      const std::string_view file = path.substr(path.find('/') + 1);
      if (file.starts_with("format1/") || (!file.ends_with(".vert") && !file.ends_with(".frag"))) continue;
      write(file, shaderSource(file, variant, {}, true));
    }
    for (int mode = 0; mode <= static_cast<int>(ShadingMode::phong); ++mode) {
      const ShaderPair pair = shadersOf(static_cast<ShadingMode>(mode));
      const ProgramSource program = programSource(pair, variant, {}, true);
      write(pair.vertex, program.vertex);
      write(pair.fragment, program.fragment);
    }
  }
  EXPECT_GT(written, 40);
  EXPECT_EQ(std::system(fmt::format("glslangValidator '{0}'/* >'{0}/log' || ! cat '{0}/log'", folder).c_str()), 0);
  std::filesystem::remove_all(folder);
}

TEST(Shaders, TheScanFindsOnlyGlobalDeclarationsThatAreCompiled) {
  const GlslOutline outline = outlineOfGlsl(
      "layout(location = 0) in highp vec3 a, b; // in vec3 c;\n/* out vec4 d; */ flat out int e;\n"
      "#ifdef X\nin vec3 f;\n#endif\nvec3 g(in vec3 h) { vec3 i; return i; }\nuniform\nvec4 j[4];\nout vec2 k; /* "
      "open");
  std::vector<std::string> found;
  for (const GlslVariable& v : outline.variables)
    found.push_back(fmt::format("{} {} {} {}", v.storage, v.type, v.name, v.plain));
  EXPECT_THAT(found, ElementsAre("in vec3 a true", "in vec3 b true", "out int e false", "uniform vec4 j false",
                                 "out vec2 k true"));
  EXPECT_FALSE(outline.mentions("c"));
}

TEST_F(Pictures, A1_BothShadersCanBeEdited) {
  // The shader brings it back into view, so the CPU must not have skipped it.
  Scene scene = staged("objects.0.position=20,0,0");
  scene.shaders = {{"phong.vert", endingWith("phong.vert", "gl_Position.x -= 20.0;")}, {"phong.frag", kAllGreen}};
  EXPECT_EQ(shotOf(scene).count(kGreen), 200);
  scene.pick.vertex = 2;
  shotOf(scene);
  EXPECT_TRUE(same(figure_->measurements().clip.value(), {0, 1, 4, 5}, 1e-5));
}

TEST_F(Pictures, WhatPinholeAddsSurvivesAnEdit) {
  addModel("sheet.obj", "v -1 -1 0\nv 0 1 0\nv 1 -1 0\nf 1 2 3\n");
  addImage("half.png", 16, [](int x, int) { return Vec4(1, 1, 1, x < 8 ? 1 : 0); });
  const auto edited = [&](const std::string& set, const ShaderEdits& edits) {
    Scene scene = staged(set);
    scene.shaders = edits;
    return shotOf(scene);
  };
  const std::string backSide = "objects.0.model=packed:sheet.obj; cull.face=auto;";
  const std::string own = "in vec3 vNormal; out vec4 c; void main() { c = vec4(0, max(vNormal.z, 0.0), 0, 1); }";
  EXPECT_EQ(edited(backSide, {{"phong.frag", own}}).count(kGreen), 200);
  EXPECT_EQ(edited(backSide, {{"phong.frag", "#pragma as_written\n" + own}}).count(kGreen), 0);
  const ShaderEdits greenGouraud{{"gouraud.vert", endingWith("gouraud.vert", "vAmbientDiffuse *= vec3(0, 1, 0);")}};
  EXPECT_EQ(edited(backSide + "shading.mode=gouraud", greenGouraud).count(kGreen), 200);
  EXPECT_EQ(
      edited(wall_ + "objects.0.material.texture=packed:half.png; texture.wrap=clamp", {{"phong.frag", kAllGreen}})
          .count(kGreen),
      5000);

  // A floor from row 0 to row 40, on which affine mapping makes t grow evenly up the screen.
  const Shot affine = edited(
      "objects.0.model=builtin:plane; objects.0.position=0,-1,2; objects.0.scale=5,1,2; camera.near=0.5;"
      "objects.0.material.texture=builtin:checker; texture.interpolation=affine",
      {{"phong.frag", endingWith("phong.frag", "fragColor.rgb = vec3(vUv.y);")}});
  EXPECT_TRUE(same(affine.at(50, 20), Vec3(20.5 / 40), kStep));
}

TEST_F(Pictures, AnEditThatChangesNothingDrawsTheSamePicture) {
  for (const char* light : {"lights.0.type=point", "lights.0.type=directional"}) {
    Scene scene = staged(std::string(light) +
                         "; objects.0.model=builtin:sphere; objects.0.scale=3,3,3; lights.0.position=2,3,6;"
                         "lights.0.color=0.9,0.7,0.5; ambient=0.1,0.2,0.3; objects.0.material.diffuse=0.3,0.6,0.9;"
                         "objects.0.material.ambient=0.8,0.4,0.2; objects.0.material.specular=0.5,0.9,0.7");
    const Shot builtIn = shotOf(scene);
    scene.shaders["phong.frag"] = endingWith("phong.frag", "// A comment.");
    const Shot edited = shotOf(scene);
    EXPECT_THAT(edited.where([&](int x, int y) { return !same(edited.at(x, y), builtIn.at(x, y), kStep); }), IsEmpty());
  }
}

TEST_F(Pictures, AnExponentOfZeroGivesTheFullHighlight) {
  // R·V is negative for this viewer and light, and 0⁰ counts as 1.
  const Shot shot =
      draw(wall_ +
           "camera.projection=orthographic; camera.eye=4.8,0,1.4; lights.0.position=3,0,4;"
           "objects.0.material.diffuse=0,0,0; objects.0.material.specular=0,1,0; objects.0.material.shininess=0");
  EXPECT_TRUE(same(shot.at(50, 50), kGreen, kStep));
}

TEST_F(Pictures, AShaderErrorNamesItsFileAndLineAndTheLastGoodOneKeepsDrawing) {
  Renderer renderer;
  Programs& programs = renderer.gpu().programs;
  const auto centreWith = [&](const ShaderEdits& edits) {
    Scene scene = staged("probe.show=true");
    scene.shaders = edits;
    programs.edit(edits);
    renderer.draw(makeViews(scene, assets_, {0, 0, 100, 100}, 0), {});
    return renderer.measurements().color.value();
  };
  EXPECT_EQ(centreWith({{"phong.frag", kAllGreen}}), kGreen);
  const std::vector<std::pair<ShaderEdits, std::string>> cases{
      {{{"phong.frag", "#version 300 es\n#include \"lighting.glsl\"\n\nvoid main() { oops; }\n"}}, "phong.frag:4: "},
      {{{"lighting.glsl", "// One\n// Two\nfloat x = oops;\n" + std::string(builtinShader("lighting.glsl"))}},
       "lighting.glsl:3: "},
      {{{"phong.vert", "in vec3 color;\nout vec2 vUv;\nvoid main() { oops; }\n"}}, "phong.vert:3: "},
      {{{"unlit.vert", "\n#include \"absent.glsl\"\n"}}, "unlit.vert:2: "}};
  for (const auto& [edits, place] : cases) {
    EXPECT_EQ(centreWith(edits), kGreen);
    EXPECT_THAT(programs.error(), StartsWith(place));
  }
  EXPECT_EQ(centreWith({}), kWhite);
  EXPECT_THAT(programs.error(), IsEmpty());
}

// Pinhole 0.1 saved each NAME.json in format1/, and drew NAME.MODE.png from it in that shading mode.
TEST_F(Pictures, EditedShadersOfFormat1DrawAsTheyDid) {
  int compared = 0;
  for (const auto& entry : std::filesystem::directory_iterator(PINHOLE_SOURCE_DIR "/tests/render/format1")) {
    if (entry.path().extension() != ".png") continue;
    const std::string file = (entry.path().parent_path() / entry.path().stem().stem()).string() + ".json";
    std::ifstream stream(file);
    const Document document = parseDocument(std::string(std::istreambuf_iterator<char>(stream), {}), file).document;
    assets_.setPacked(document.files);
    figure_.emplace(assets_, document, FigureOptions{.size = {96, 64}});
    const Shot now =
        shotOf(sceneWith("shading.mode=" + entry.path().stem().extension().string().substr(1), document.base));
    const Shot then{loadTexture(diskStorage(), entry.path().string()).image};
    EXPECT_THAT(now.where([&](int x, int y) { return !same(now.at(x, y), then.at(x, y), kStep); }), IsEmpty())
        << entry.path();
    ++compared;
  }
  EXPECT_EQ(compared, 10);
}

TEST(Shaders, AnIndexOfFormat1ShowsTheFileThatTookOver) {
  const auto filesOf = [](ShadingMode mode, int count) {
    std::vector<std::string> files(count);
    for (int i = 0; i < count; ++i) files[i] = shaderFilesOf(shadersOf(mode)).at(migrateFormat1ShaderIndex(i, mode));
    return files;
  };
  // After the pair came surface.glsl; then lighting.glsl or wire.glsl, and vertex.glsl, which for Gouraud came first.
  EXPECT_THAT(filesOf(ShadingMode::phong, 5),
              ElementsAre("phong.vert", "phong.frag", "phong.frag", "lighting.glsl", "phong.vert"));
  EXPECT_THAT(filesOf(ShadingMode::flat, 5),
              ElementsAre("flat.vert", "gouraud.frag", "gouraud.frag", "flat.vert", "lighting.glsl"));
  EXPECT_THAT(filesOf(ShadingMode::wireframe, 5),
              ElementsAre("unlit.vert", "wireframe.frag", "wireframe.frag", "wire.glsl", "unlit.vert"));
  EXPECT_THAT(filesOf(ShadingMode::unlit, 4), ElementsAre("unlit.vert", "unlit.frag", "unlit.frag", "unlit.vert"));
  EXPECT_EQ(migrateFormat1ShaderIndex(-1, ShadingMode::phong), -1);
}

}  // namespace
}  // namespace pinhole
