#include "import/import.h"

#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>
#include <thread>

#include "loading.h"
#include "mesh_area.h"
#include "platform/executor.h"
#include "shell/native/native.h"

namespace pinhole {
namespace {

using testing::AnyOf;
using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

const std::string kInputs = PINHOLE_SOURCE_DIR "/tests/inputs/";
const std::string kSquare = "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\n";
const std::string kMapped = kSquare + "vt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";

FileMaterial materialFrom(const std::string& statements, Texts others = {}) {
  others["a/m.mtl"] = "newmtl m\n" + statements;
  return load("a/m.obj", "mtllib m.mtl\n" + kMapped, others).materials.at(0);
}

TEST(Inputs, GiveWhatIsExpected) {
  const auto all = nlohmann::json::parse(std::ifstream(kInputs + "expected.json"));
  ASSERT_GE(all.size(), 40U);
  for (const auto& [name, expected] : all.items()) {
    SCOPED_TRACE(name);
    if (expected.contains("error")) {
      EXPECT_THAT(errorOf(diskStorage(), kInputs + name), HasSubstr(expected["error"][0].get<std::string>()));
      continue;
    }
    const Model model = load(diskStorage(), kInputs + name);
    const Mesh& mesh = model.meshes.front();
    const nlohmann::json& info = expected["info"];
    EXPECT_EQ(mesh.triangleCount(), info.at("triangles"));
    EXPECT_EQ(mesh.positions.size(), info.at("vertices"));
    EXPECT_EQ(mesh.lines.size() / 2, info.value("lines", 0U));
    EXPECT_EQ(mesh.points.size(), info.value("points", 0U));
    EXPECT_EQ(mesh.closed, info.value("closed", false));
    EXPECT_EQ(!mesh.colors.empty(), info.value("vertex_colors", false));
    EXPECT_NEAR(areaOf(mesh), info.at("area").get<double>(), 1e-3 * info.at("area").get<double>());
    if (expected.contains("notice")) {
      EXPECT_THAT(model.notices, testing::Contains(HasSubstr(expected["notice"].get<std::string>())));
    }
    if (!info.contains("materials")) continue;
    ASSERT_EQ(model.materials.size(), info["materials"].size());
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
      const FileMaterial& material = model.materials[i];
      const nlohmann::json& wanted = info["materials"][i];
      for (int c = 0; c < 3 && wanted.contains("diffuse"); ++c)
        EXPECT_EQ(material.diffuse.value()[c], wanted["diffuse"][c]);
      EXPECT_EQ(material.opacity, wanted.value("opacity", 1.0));
      EXPECT_THAT(material.diffuseMap.texture ? material.diffuseMap.texture->file : "none",
                  EndsWith(wanted.value("texture", "none")));
    }
  }
}

TEST(Obj, ReadsNumbersHoweverTheyAreTyped) {
  for (const char* line : {"v -1.5 20 .25", "V\t-15e-1 +2.E1 0.25 1.0", "v -1,5 20 ,25#x", "v -1.5, 20, 0.25;",
                           "v −1.5\xC2\xA0 20 0.25", "v\\\n-1.5 \\ \r\n20\\\r0.25 \\"}) {
    EXPECT_THAT(load("m.OBJ", line).meshes.front().positions, ElementsAre(glm::vec3(-1.5, 20, 0.25))) << line;
  }
}

TEST(Obj, NamesTheLineAndTheCause) {
  const Texts causes{{"v 1 2", "expected a coordinate, but found the end of the line"},
                     {"v 1 2 1.234,5", "\"1.234,5\""},
                     {"v 1 2 1e99", "beyond the limit"},
                     {"vn 1 x 0", "\"x\""},
                     {"f 1 2 0", "no vertex 0"},
                     {"f 1 2 -5", "past the first vertex"},
                     {"f 1 2 3.5", "\"3.5\""},
                     {"f 1 2 4294967297", "\"4294967297\""},
                     {"l 1 5\nf 1 2 6", "no vertex 5: the file has 4"},
                     {"f 1/1 2/2 3/1\nvt 0 0", "no texture coordinate 2"}};
  for (const auto& [line, cause] : causes) {
    EXPECT_THAT(errorOf("m.obj", kSquare + line), testing::AllOf(StartsWith("m.obj:5: "), HasSubstr(cause)));
  }
  EXPECT_EQ(errorOf("m.obj", ""), "m.obj: the file has no vertices");
  EXPECT_THAT(errorOf("m.wrl", "#VRML"), HasSubstr(".obj"));
}

TEST(Obj, LeavesOutWhatUsesAVertexThatIsNoNumber) {
  for (const std::string word : {"nan", "-inf", "1.#QNAN", "-1.#IND00"}) {
    std::string text = kSquare + "v 1 ";
    text += word + " 2\nvt 0 0\nvt 1 1\nusemtl a\nf 1/1 2/1 5/1 3/1\nusemtl b\nf 1/2 2/2 3/2\nl 5 1 2\np 5\n";
    const Model model = load("m.obj", text);
    const Mesh& mesh = model.meshes.front();
    EXPECT_THAT(mesh.corners, ElementsAre(0, 1, 2));
    EXPECT_THAT(mesh.uvIndices(), Each(1U));
    EXPECT_EQ(model.materials[mesh.materialOf(0)].name, "b");
    EXPECT_THAT(mesh.lines, ElementsAre(0, 1));
    EXPECT_THAT(mesh.points, IsEmpty());
    EXPECT_EQ(mesh.bounds.max, Vec3(2, 3, 0));
    EXPECT_THAT(model.notices, testing::Contains(HasSubstr("not numbers, 1 in all")));
  }
  EXPECT_THAT(errorOf("m.obj", "v nan 0 0"), HasSubstr("nothing is left to draw"));
}

TEST(Obj, MendsWhatHasOneMeaning) {
  EXPECT_EQ(areaOf(load("m.obj", "f 1 2 3 4\n" + kSquare).meshes.front()), 6);
  EXPECT_EQ(areaOf(load("m.obj", kSquare + "# C:\\models\\\nf 1 2 3 4").meshes.front()), 6);
  const Model bare = load("m.obj", kSquare + "f 1/1/1 2/2/2 3/3/3\n4\n");
  EXPECT_THAT(bare.meshes.front().normals, IsEmpty());
  EXPECT_THAT(bare.meshes.front().cornerNormals, IsEmpty());
  EXPECT_THAT(bare.notices, ElementsAre(HasSubstr("normals"), HasSubstr("texture"), HasSubstr("line 6")));
  const Mesh slashes = load("m.obj", kSquare + "vt 0 0\nvn 0 0 1\nf 1// 2/ 3/1/\nf 4// 3// 2").meshes.front();
  EXPECT_THAT(slashes.corners, ElementsAre(0, 1, 2, 3, 2, 1));
  EXPECT_THAT(slashes.cornerUvs, ElementsAre(kNoIndex, kNoIndex, 0, kNoIndex, kNoIndex, kNoIndex));
  EXPECT_THAT(slashes.normals, IsEmpty());
  EXPECT_EQ(load("m.obj", "v 0 0 0 255 0 51").meshes.front().colors.at(0), glm::vec4(1, 0, 0.2, 1));
  const Mesh stray = load("m.obj", kSquare + "v 900 0 0\nf 1 2 3").meshes.front();
  EXPECT_EQ(stray.bounds.max, Vec3(2, 3, 0));
}

TEST(Obj, ShiftsOnlyWhatFloatCannotHold) {
  const Mesh far = load(diskStorage(), kInputs + "far-from-origin.obj").meshes.front();
  EXPECT_LT(glm::distance(far.origin + Vec3(far.positions[0]), Vec3(512000.125, 4500000.1, 30)), 1e-7);
  EXPECT_EQ(load("m.obj", "v 100 100 100\nv 101 100 100").meshes.front().origin, Vec3(0));
}

TEST(Obj, CornersMayStopGivingTheirVertexsNumberAnywhere) {
  constexpr std::uint32_t kFaces = 30000;  // Several chunks.
  for (const std::uint32_t odd : {0U, 17000U, kFaces - 1, kFaces}) {
    for (const bool bare : {false, true}) {
      std::ostringstream text;
      for (int i = 1; i <= 3; ++i) text << "v " << i << ' ' << i * i << " 0\nvt " << i << " 0\nvn 0 " << i << " 1\n";
      const char* other = bare ? "f 1 2 3\n" : "f 1/3/2 2/2/2 3/1/2\n";
      for (std::uint32_t i = 0; i < kFaces; ++i) text << (i >= odd ? other : "f 1/1/1 2/2/2 3/3/3\n");
      const Mesh mesh = load("m.obj", text.str()).meshes.front();
      ASSERT_EQ(mesh.normals.empty(), bare && odd == 0);
      ASSERT_EQ(mesh.uvs.empty(), bare && odd == 0);
      for (std::uint32_t c = 0; c < 3 * kFaces && !mesh.uvs.empty(); ++c) {
        ASSERT_EQ(mesh.uvIndices().at(c), c / 3 < odd ? c % 3 : bare ? kNoIndex : 2 - c % 3) << odd;
        ASSERT_EQ(mesh.normalIndices().at(c), c / 3 < odd ? c % 3 : bare ? kNoIndex : 1) << odd;
      }
    }
  }
}

void expectEverythingCarriedAcrossChunks() {
  constexpr std::uint32_t kFaces = 30000;
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    std::mt19937 random(1);
    std::ostringstream text;
    std::vector<std::uint32_t> groups, materials;
    std::uint32_t group = kNoIndex, material = 0;
    for (std::uint32_t i = 0; i < kFaces; ++i) {
      if (random() % 9000 == 0) text << "s " << (group = i) << end;
      if (random() % 9000 == 0) text << "usemtl m" << ++material << end;
      text << "v " << i << " 0 0" << end << "v " << i << " \\" << end << "1 0" << end << "v " << i << " 0 1" << end;
      text << (i == 20000 ? "vn 1 0 0" + end + "f -3//1 -2//-1 \\" : "f -3 -2 \\") << end << 3 * i + 3 << end;
      groups.push_back(group);
      materials.push_back(material);
    }
    const Mesh mesh = load("m.obj", text.str()).meshes.front();
    ASSERT_EQ(mesh.corners.size(), 3 * kFaces);
    for (std::uint32_t c = 0; c < 3 * kFaces; ++c) {
      ASSERT_EQ(mesh.positionAt(c), Vec3(c / 3, c % 3 == 1, c % 3 == 2));
      ASSERT_EQ(mesh.cornerNormals[c], c == 60000 || c == 60001 ? 0 : kNoIndex);
    }
    EXPECT_EQ(mesh.smoothing, groups);
    EXPECT_EQ(mesh.materials, materials);
    const std::string line = std::to_string(std::ranges::count(text.str(), end[0]) + 1);
    EXPECT_THAT(errorOf("m.obj", text.str() + "v x"), HasSubstr(':' + line + ':'));
    EXPECT_THAT(errorOf("m.obj", text.str() + "p 90001"), HasSubstr(':' + line + ':'));
  }
}

TEST(Obj, CarriesEverythingAcrossTheChunksOfALargeFile) {
  expectEverythingCarriedAcrossChunks();
}

/// As in the browser.
class WithoutAnExecutor : public testing::Test {
  void SetUp() override { installExecutor(nullptr); }
  void TearDown() override { installExecutor(threads_); }

  Executor* threads_ = installedExecutor();
};

TEST_F(WithoutAnExecutor, ALargeFileIsRead) {
  expectEverythingCarriedAcrossChunks();
}

TEST_F(WithoutAnExecutor, MaterialsAndImagesAreReadOnTheCallersThread) {
  struct Watched : Files {
    MemoryFiles files = filesOf({{"m.obj", "mtllib m.mtl\n" + kMapped},
                                 {"m.mtl", "newmtl m\nmap_Kd c.png\nmap_d d.png"},
                                 {"c.png", pngOf({9, 8, 7, 255})},
                                 {"d.png", pngOf({90, 90, 90, 255})}});
    std::thread::id caller = std::this_thread::get_id();

    std::string read(const std::string& name, std::uint64_t limit) const override {
      EXPECT_EQ(std::this_thread::get_id(), caller) << name;
      return files.read(name, limit);
    }
    std::vector<std::string> list(const std::string& folder) const override { return files.list(folder); }
  };
  EXPECT_THAT(load(Watched(), "m.obj").materials.at(0).diffuseMap.texture->image.rgba, ElementsAre(9, 8, 7, 90));
}

TEST(Materials, AreMatchedByTheirWholeNames) {
  const Model model =
      load("m.obj",
           "mtllib M.MTL # colours\n" + kSquare +
               "usemtl unused\nusemtl Material #2\nf 1 2 3\nusemtl sky_blue #x\nf 1 2 3\nusemtl gone\nf 1 2 3",
           {{"m.mtl", "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 0 1 0\nnewmtl Sky blue\nKd 0 0 1"}});
  ASSERT_EQ(model.materials.size(), 3U);
  EXPECT_EQ(model.materials[0].diffuse, Vec3(0, 1, 0));
  EXPECT_EQ(model.materials[1].diffuse, Vec3(0, 0, 1));
  EXPECT_FALSE(model.materials[2].diffuse);
  EXPECT_THAT(model.notices, ElementsAre(HasSubstr("\"gone\"")));
  EXPECT_THAT(model.files, ElementsAre("m.obj", "m.mtl"));
}

TEST(Materials, ComeFromEveryLibraryOnALine) {
  const Model model = load("m.obj", "mtllib ./my a.mtl ./b.mtl\n" + kMapped, {{"my a.mtl", "newmtl m"}, {"b.mtl", ""}});
  EXPECT_THAT(model.files, ElementsAre("m.obj", "my a.mtl"));
}

TEST(Materials, StayWithLinesAndPoints) {
  const Model model = load("m.obj", kSquare + "l 1 2\nusemtl a\nf 1 2 3\np 1 2\nusemtl b\nl 1 2 3\nf 3 4\nl 4\n" +
                                        "usemtl a\nl 2 3\nusemtl c\nf 2\n");
  const Mesh& mesh = model.meshes.front();
  std::string names;
  for (const FileMaterial& material : model.materials) names += material.name + ',';
  EXPECT_EQ(names, ",a,b,c,");
  EXPECT_THAT(mesh.materials, ElementsAre(1));
  // Faces of one or two corners follow the file's own lines and points.
  EXPECT_THAT(mesh.lines, ElementsAre(0, 1, 0, 1, 1, 2, 1, 2, 2, 3));
  EXPECT_THAT(mesh.lineMaterials, ElementsAre(0, 2, 2, 1, 2));
  EXPECT_THAT(mesh.points, ElementsAre(0, 1, 3, 1));
  EXPECT_THAT(mesh.pointMaterials, ElementsAre(1, 1, 2, 3));
}

TEST(Privacy, AFileThatGivesNoMaterialIsNeitherListedNorQuoted) {
  const Texts others{{"/home/private/t.png", pngOf({1, 2, 3, 255})}};
  for (const char* notes : {"secret", "d secret\nKd secret\nmap_Kd secret.png", "\xFF\xFEsx", "",
                            "newmtl secret\nKd secret\nmap_Kd t.png\nnewmtl secret2\nmap_Kd secret.png"}) {
    for (const char* use : {"", "usemtl m\n"}) {
      Texts files = others;
      files["/home/private/notes.txt"] = notes;
      const Model model = load("/home/in/m.obj", "mtllib ../private/notes.txt\n" + kSquare + use + "f 1 2 3", files);
      EXPECT_THAT(model.files, ElementsAre("/home/in/m.obj")) << notes;
      EXPECT_THAT(model.notices, Each(Not(AnyOf(HasSubstr("secret"), HasSubstr("private"), HasSubstr("home")))));
    }
  }
}

TEST(Privacy, OnlyImagesOfUsedMaterialsAreListedAndNoticesHaveNoPaths) {
  const std::string png = pngOf({1, 2, 3, 255});
  const Model model = load("/home/m.obj", "mtllib /home/gone.mtl\n" + kMapped + "usemtl n\nf 1 2 3\nusemtl o\nf 1 2 3",
                           {{"/home/m.mtl",
                             "newmtl m\nKd /home/x\nmap_Kd used.png\nmap_d notes.txt\nnewmtl idle\nmap_Kd idle.png\n"
                             "newmtl n\nmap_Kd \"C:\\home\\lost.png\""},
                            {"/home/used.png", png},
                            {"/home/idle.png", png},
                            {"/home/notes.txt", "secret"}});
  EXPECT_THAT(model.files, ElementsAre("/home/m.obj", "/home/m.mtl", "/home/used.png"));
  EXPECT_THAT(model.notices, ElementsAre(HasSubstr("\"gone.mtl\""), StartsWith("m.mtl:2: "), HasSubstr("\"lost.png\""),
                                         HasSubstr("\"m.mtl\""), StartsWith("notes.txt: ")));
  EXPECT_THAT(model.notices, Each(Not(AnyOf(HasSubstr("home"), HasSubstr("secret")))));
}

TEST(Materials, SayOnlyWhatTheFileSays) {
  const FileMaterial material = materialFrom("kd 0,3 0,6 0,7 # blue\nNs 12.5\nTr 0.3\nKs what\n");
  EXPECT_EQ(material.diffuse, Vec3(0.3, 0.6, 0.7));
  EXPECT_EQ(material.shininess, 12.5);
  EXPECT_EQ(material.opacity, 0.7);
  EXPECT_FALSE(material.ambient);
  EXPECT_FALSE(material.specular);
  EXPECT_EQ(materialFrom("d 0").opacity, 1);
  EXPECT_EQ(materialFrom("Ks 1 1 1\nillum 1").specular, Vec3(0));
  EXPECT_EQ(materialFrom("Ks 1 1 1\nillum 2").specular, Vec3(1));
  EXPECT_EQ(materialFrom("Kd −1 1e-1 0e9999").diffuse, Vec3(0, 0.1, 0));
  EXPECT_FALSE(materialFrom("Kd 0 0 0\nmap_Kd gone.png").diffuse);
}

TEST(Materials, FindTheirTextures) {
  const std::string png = pngOf({1, 2, 3, 255});
  const Texts places{{"t.png", "a/Textures/T.PNG"},          {"../b/t.png -bm 2", "b/t.png"},
                     {"\\\\host\\share\\t.png", "a/t.png"},  {"/home/x/art/t.png", "a/art/t.png"},
                     {"-clamp on -bm 1 2 x.png", "a/x.png"}, {"-o 1 -t.png # note", "a/-t.png"}};
  for (const auto& [reference, place] : places) {
    const FileMaterial material = materialFrom("map_Kd " + reference, {{place, png}});
    EXPECT_EQ(material.diffuseMap.texture ? material.diffuseMap.texture->file : "none", place);
  }
  const FileMaterial moved = materialFrom("map_Kd -o 0.5 -0.25 -s 2 t.png", {{"a/t.png", png}});
  EXPECT_EQ(moved.diffuseMap.uvOffset, Vec2(0.5, -0.25));
  EXPECT_EQ(moved.diffuseMap.uvScale, Vec2(2, 1));
}

TEST(Materials, AreFoundWhereFoldersCannotBeListed) {
  struct Hosted : Files {
    Texts texts{{"a/m.obj", "mtllib ../lib/m.mtl\n" + kMapped},
                {"lib/m.mtl", "newmtl m\nmap_Kd https://example.invalid/maps/t.png"},
                {"lib/maps/t.png", pngOf({1, 2, 3, 255})}};

    std::string read(const std::string& name, std::uint64_t) const override { return texts.at(name); }
    std::vector<std::string> list(const std::string&) const override { return {}; }
    bool hasUnlisted(const std::string& name) const override {
      EXPECT_THAT(name, Not(HasSubstr(":")));
      return texts.contains(name);
    }
  };
  EXPECT_THAT(load(Hosted(), "a/m.obj").files, ElementsAre("a/m.obj", "lib/m.mtl", "lib/maps/t.png"));
}

TEST(Materials, TakeCutOutsFromAnAlphaMap) {
  const Texts images{{"a/c.png", pngOf({9, 8, 7, 255})}, {"a/d.png", pngOf({0, 0, 0, 255, 255, 255, 255, 255})}};
  const FileMaterial leaf = materialFrom("d 0\nmap_Kd c.png\nmap_d d.png", images);
  EXPECT_THAT(leaf.diffuseMap.texture->image.rgba, ElementsAre(9, 8, 7, 0, 9, 8, 7, 255));
  EXPECT_EQ(leaf.diffuseMap.texture->transparency, Transparency::cutout);
  EXPECT_EQ(leaf.opacity, 1);
  EXPECT_EQ(materialFrom("map_Kd d.png\nmap_d d.png", images).diffuseMap.texture->transparency, Transparency::none);
}

TEST(Textures, ComeBottomRowFirstAndSurviveEncoding) {
  const Image roof = loadTexture(diskStorage(), kInputs + "maps/Roof Tile.PNG").image;
  EXPECT_GT(roof.pixel(0, 0)[2], 200);
  EXPECT_GT(roof.pixel(0, roof.height - 1)[0], 200);
  Image noise{7, 5, std::vector<std::uint8_t>(140)};
  std::ranges::generate(noise.rgba, std::mt19937(1));
  const Texture read = loadTexture(filesOf({{"t", encodePng(noise, true)}}), "t");
  EXPECT_EQ(read.image.rgba, noise.rgba);
  EXPECT_EQ(read.transparency, Transparency::blended);
  for (std::size_t i = 3; i < 140; i += 4) noise.rgba[i] = 255;
  EXPECT_EQ(loadTexture(filesOf({{"t", encodePng(noise, false)}}), "t").image.rgba, noise.rgba);
}

TEST(Textures, PastTheLimitAreRefusedByTheirHeader) {
  const std::string tga("\0\0\2\0\0\0\0\0\0\0\0\0\x60\xEA\x60\xEA\x18\0", 18);
  const Model model = load("m.obj", "mtllib m.mtl\n" + kMapped, {{"m.mtl", "newmtl m\nmap_Kd t.tga"}, {"t.tga", tga}});
  EXPECT_THAT(model.notices, ElementsAre(HasSubstr("60000 × 60000")));
}

TEST(PolygonList, ReadsWrappedPolygonsAndNamesMiscounts) {
  const std::string vertices = "0 0 0\n2 0 0\n2 3 0\n0 3 0\n";
  EXPECT_EQ(areaOf(load("m.DAT", "Lab 2\n4 1\n" + vertices + "4 1 2\n3 4\nend\n").meshes.front()), 6);
  EXPECT_THAT(errorOf("m.d", "5 1\n" + vertices + "3 1 2 3\n"), HasSubstr("m.d:6: expected 3 numbers for vertex 5"));
  EXPECT_THAT(errorOf("m.d", "4 2\n" + vertices + "4 1 2 3\n3 1 2 3\n"), HasSubstr("m.d:6: the polygon does not have"));
  EXPECT_THAT(errorOf("m.d", "4 1\n" + vertices + "3 0 1 2\n"), HasSubstr("m.d:6: there is no vertex 0"));
  EXPECT_THAT(errorOf("m.txt", "Dear class,\n"), HasSubstr("not a polygon list"));
  EXPECT_EQ(errorOf("m.d", ""), "m.d: the file is empty");
  EXPECT_EQ(load(diskStorage(), kInputs + "clockwise.d.txt").meshes.front().winding, Winding::inward);
  EXPECT_EQ(load(diskStorage(), kInputs + "pyramid.d").meshes.front().winding, Winding::outward);
}

TEST(PolygonList, ReadsNumbersAsTheStandardLibraryDoes) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::ostringstream number;
    number.precision(static_cast<int>(random() % 25));
    number << (round % 2 ? std::fixed : std::scientific)
           << std::ldexp(static_cast<std::int32_t>(random()), static_cast<int>(random() % 120) - 90);
    const Mesh mesh = load("m.d", "2 0\n0 0 0\n0 0 " + number.str()).meshes.front();
    ASSERT_FLOAT_EQ(mesh.positions.at(1).z, static_cast<float>(std::stod(number.str()))) << number.str();
  }
}

TEST(Off, ReadsItsRelatives) {
  const std::string plain = "3 1 0\n0 0 0\n2 0 0\n0 3 0\n3 0 1 2";
  for (const char* start : {"OFF", "OFF ", "# note\nOFF\n\n", "", "nOFF\n3\n"}) {
    EXPECT_EQ(areaOf(load("m.off", start + plain).meshes.front()), 3) << start;
  }
  const Mesh rich = load("m.off", "STCNOFF\n1 1 0\n1 2 3 0 0 2 255 0 0 255 0.5 0.25\n3 0 0 0").meshes.front();
  EXPECT_EQ(rich.normals.at(rich.normalIndices().at(0)), glm::vec3(0, 0, 1));
  EXPECT_EQ(rich.colors.at(0), glm::vec4(1, 0, 0, 1));
  EXPECT_EQ(rich.uvs.at(rich.uvIndices().at(0)), glm::vec2(0.5, 0.25));
  const Model faces = load("m.off", "OFF 1 2 0\n0 0 0\n3 0 0 0 7\n3 0 0 0 0 0.5 1 0.5");
  EXPECT_FALSE(faces.materials.at(faces.meshes.front().materialOf(0)).diffuse);
  EXPECT_EQ(faces.materials.at(faces.meshes.front().materialOf(1)).diffuse, Vec3(0, 0.5, 1));
  EXPECT_EQ(faces.materials.at(1).opacity, 0.5);
  EXPECT_THAT(errorOf("m.off", "OFF BINARY\n"), HasSubstr("binary"));
}

TEST(Loading, ReportsProgressAndCanBeCancelled) {
  Progress progress;
  loadModel(diskStorage(), kInputs + "pyramid.d", progress);
  EXPECT_EQ(progress.fraction, 1);

  /// Cancels as the reading starts.
  struct Impatient : Files {
    Progress* progress = nullptr;
    std::string read(const std::string&, std::uint64_t) const override { return progress->cancel = true, kSquare; }
    std::vector<std::string> list(const std::string&) const override { return {}; }
  } files;
  files.progress = &progress;
  EXPECT_THROW(loadModel(files, "m.obj", progress), Cancelled);
}

TEST(DiskFiles, ReadOnlyRegularLocalFilesWithinTheLimit) {
  EXPECT_THAT(errorOf(diskStorage(), kInputs + "maps"), HasSubstr("folder"));
  EXPECT_THAT(errorOf(diskStorage(), kInputs + "gone.obj"), HasSubstr("no such file"));
  EXPECT_THROW(diskStorage().read(kInputs + "pyramid.d", 79), InputError);
  EXPECT_EQ(diskStorage().read(kInputs + "pyramid.d", 80).size(), 80U);
  for (const char* name : {"//host/m.obj", "\\\\host\\m.obj", "smb://host/m.obj"}) EXPECT_TRUE(isNetworkName(name));
  for (const char* name : {"/m.obj", "C://m.obj", "m.obj"}) EXPECT_FALSE(isNetworkName(name));
}

}  // namespace
}  // namespace pinhole
