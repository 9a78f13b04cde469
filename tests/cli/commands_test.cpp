// Each command, through the real binary.

#include "cli/commands.h"

namespace pinhole {
namespace {

/// A cube of side 2 whose front, 4 from EYE, covers the middle 25 pixels of 100.
const std::string kCube =
    " builtin:cube --size 100x100 --set camera.eye=0,0,5 --set camera.at=0,0,0 --set camera.fovy=90"
    " --set camera.near=1 --set camera.far=9 --set background=0,0,1 --set antialias=false ";

constexpr const char* kLesson = R"({"pinhole": 1, "title": "A <b> & B", "objects": [{}], "steps": [
    {"title": "\"><script>", "caption": "fovy < {camera.fovy} & <i>", "set": {"background": [1, 0, 0]}},
    {"title": "Two", "set": {"background": [0, 1, 0]}, "answer": "</details>", "reveal": {"background": [0, 0, 1]}}]})";

/// All the numbers in it, in order.
std::vector<double> numbersOf(const json& value) {
  if (!value.is_array()) return {value.get<double>()};
  std::vector<double> numbers;
  for (const json& item : value) std::ranges::copy(numbersOf(item), std::back_inserter(numbers));
  return numbers;
}

Vec3 pixelOf(const Image& image, int x, int y) {
  return Vec3(image.pixel(x, y)[0], image.pixel(x, y)[1], image.pixel(x, y)[2]) / 255.0;
}

TEST_F(Commands, AFilesTextCannotDriveTheTerminal) {
  write("a.json", R"({"pinhole": 1, "\u001b]0;title\u0007": 1})");
  write("b.json", R"({"objects": [{"model": "\u001b[2J.obj"}]})");
  EXPECT_THAT(run("render a.json -o p.png").err, HasSubstr("?]0;title?"));
  EXPECT_THAT(run("render b.json -o p.png").err, HasSubstr("?[2J.obj"));
}

TEST_F(Commands, APictureThatCannotBeWrittenIsAFailure) {
  expectRefusals(1, {{"render -o nowhere/p.png", "nowhere/p"}, {"render -o nowhere/p.png --frames 3", "nowhere/p"}});
}

TEST_F(Commands, TraceAddsUpTranslucentLayers) {
  write("panes.mtl", "newmtl red\nKd 1 0 0\nd 0.9\nnewmtl blue\nKd 0 0 1\nd 0.9\n");
  write("panes.obj",
        "mtllib panes.mtl\nv -1 -1 1\nv 1 -1 1\nv 0 1 1\nv -1 -1 -1\nv 1 -1 -1\nv 0 1 -1\n"
        "usemtl red\nf 1 2 3\nusemtl blue\nf 4 5 6\n");
  const json traced =
      ask("trace panes.obj --pixel 650,350 --set camera.eye=0,0,6 --set shading.mode=unlit --set background=0,1,0");
  const json& pixel = traced["pixel"];
  EXPECT_TRUE(agree(numbersOf(pixel["gpu_color"]), {0.9, 0.01, 0.09}, 1.1 / 255));
  ASSERT_EQ(pixel["layers"].size(), 3U);
  EXPECT_TRUE(agree(numbersOf(pixel["layers"][0]["gives"]), {0.9, 0, 0}, 1e-6));
  EXPECT_TRUE(agree(numbersOf(pixel["layers"][1]["gives"]), {0, 0, 0.09}, 1e-6));
  EXPECT_TRUE(agree(numbersOf(pixel["layers"][2]["gives"]), {0, 0.01, 0}, 1e-6));
  EXPECT_TRUE(agree(numbersOf(traced["quantities"]["lighting.total"]), {0.9, 0.01, 0.09}, 1e-6));
}

TEST_F(Commands, TraceTakesAPointOfASurveyInItsFilesCoordinates) {
  write("tile.obj", "v 500000.01 4000000.01 0\nv 500010.02 4000000.03 0\nv 500000.01 4000010.07 0\nf 1 2 3\n");
  const json traced =
      ask("trace tile.obj --point 500000.01,4000000.01,0 --size 100x100 --set camera.fovy=90"
          " --set camera.eye=500005.01,4000002.01,10 --set camera.at=500005.01,4000002.01,0");
  EXPECT_NEAR(traced["point"]["window"][0], 25, 1e-6);
  EXPECT_NEAR(traced["point"]["window"][1], 40, 1e-6);
  EXPECT_TRUE(agree(numbersOf(traced["point"]["gpu_clip"]), numbersOf(traced["point"]["clip"]), 1e-4));
  EXPECT_TRUE(agree(numbersOf(traced["matrices"]["world"]), entriesOf(Mat4(1)), 1e-9));
}

TEST_F(Commands, TheProbeAgreesWithTheGpuOnAMinifiedTextureOfOddSize) {
  Image noise{189, 75};
  for (int i = 0; i < 4 * noise.width * noise.height; ++i) noise.rgba.push_back(i * i % 251);
  write("t.png", encodePng(noise, false));
  for (const char* pixel : {"14,14", "20,17", "24,25"}) {
    const json probed =
        ask(fmt::format("trace builtin:cube --size 40x40 --set objects.0.material.texture=t.png --set "
                        "texture.mipmap=nearest --pixel {}",
                        pixel))["pixel"];
    ASSERT_FALSE(probed["fragments"].empty());
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(probed["color"][i], probed["gpu_color"][i], 2.0 / 255) << pixel;
  }
}

TEST_F(Commands, HelpNamesEveryCommand) {
  const std::string help = succeed("--help");
  for (const std::string command : {"render", "info", "trace", "bench", "lessons", "keys"}) {
    EXPECT_THAT(help, HasSubstr("\n  " + command + " "));
    EXPECT_THAT(succeed(command + " --help"), HasSubstr("pinhole " + command));
  }
  EXPECT_THAT(succeed("--version"), StartsWith("Pinhole "));
}

TEST_F(Commands, BadUsageExitsWith2) {
  expectRefusals(2, {{"--bogus", "--bogus"},
                     {"render", "--output"},
                     {"render -o p.jpg", ".png"},
                     {"render -o p.png --size 100", "WxH"},
                     {"render -o p.png --size 0x10", "--size"},
                     {"render -o p.png --size 99999x10", "--size"},
                     {"render -o p.png --set camera.fov=3", "camera.fovy"},
                     {"render -o p.png --set camera.fovy=wide", "camera.fovy"},
                     {"render -o p.png --set camera.fovy", "KEY=VALUE"},
                     {"render -o p.png --set ui.scale=0", "ui.scale"},
                     {"render -o p.png --set objects.9.scale=1,1,1", "objects.9.scale"},
                     {"render -o p.png --set camera.eye=1,1,1 --set camera.at=1,1,1", "camera.eye"},
                     {"render -o p.png --set camera.eye=0,5,0 --set camera.at=0,0,0", "camera.up"},
                     {"trace --point 0,0,0 --set camera.near=0", "camera.near"},
                     {"render -o p.png --step 1", "needs a lesson"},
                     {"render -o p.png lesson:tour --step 0", "steps 1 to"},
                     {"render -o p.png --all-steps", "needs a lesson"},
                     {"render -o p.html lesson:tour --frames 2", ".png"},
                     {"info", "FILE"},
                     {"trace", "--point"},
                     {"trace --point 1,2", "--point"},
                     {"trace --pixel 1.5,2", "--pixel"},
                     {"trace --pixel 1280,0", "outside"},
                     {"bench --frames 0", "--frames"}});
}

TEST_F(Commands, BadInputExitsWith1) {
  write("newer.json", R"({"pinhole": 7})");
  write("flat.json", R"({"camera": {"near": 3, "far": 2}})");
  write("lost.json", R"({"objects": [{"model": "gone.obj"}]})");
  write("bad.obj", "v 0 0 0\nf 1 2 3\n");
  expectRefusals(1, {{"render -o p.png absent.obj", "absent.obj"},
                     {"absent.obj", "absent.obj"},
                     {"info bad.obj", "bad.obj:2"},
                     {"render -o p.png newer.json", "version 7"},
                     {"render -o p.png flat.json --set antialias=false", "camera.near"},
                     {"render -o p.png lost.json", "gone.obj"},
                     {"render -o p.png builtin:donut", "torus"},
                     {"render -o p.png lesson:absent", "tour"},
                     {"render -o absent/p.png builtin:cube", "absent/p.png"},
                     {"builtin:cube", "display"}});
}

TEST_F(Commands, NoticesGoToStandardError) {
  write("a.json", R"({"objects": [{"scale": [-1, 1, 1]}], "fov": 3, "steps": [{"readouts": ["veiw"]}]})");
  const Result result = run("trace a.json --point 0,0,0");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("unknown key \"fov\""), HasSubstr("is \"view\""), HasSubstr("mirrored")));
  EXPECT_TRUE(json::accept(result.out));
}

TEST_F(Commands, Info) {
  write("a.mtl", "newmtl unused\nnewmtl red\nKd 1 0 0\nd 0.5\n");
  write("a.obj", "mtllib a.mtl\nv 1 0 0\nv 3 0 0\nv 3 3 0\nv 1 3 0\nusemtl red\nf 1 2 3 4\nl 1 2 3\np 4\n");
  json info = ask("info a.obj");
  EXPECT_TRUE(info["notices"].is_array());
  info.erase("notices");
  EXPECT_EQ(info, json::parse(R"({"vertices": 4, "triangles": 2, "lines": 2, "points": 1, "area": 6, "closed": false,
      "bounds": {"min": [1, 0, 0], "max": [3, 3, 0]}, "vertex_colors": false, "nodes": 1, "cameras": [], "clips": [],
      "materials": [{"name": "red", "diffuse": [1, 0, 0], "opacity": 0.5, "texture": null}]})"));
  EXPECT_EQ(run("info builtin:cube", "__EGL_VENDOR_LIBRARY_FILENAMES=absent").status, 0);  // It needs no GL.
}

TEST_F(Commands, TraceAPoint) {
  const json trace =
      ask("trace builtin:cube --point -1,2,0 --normal 1,1,0 --size 200x100 --set objects.0.scale=2,1,1"
          " --set objects.0.position=12,0,-5 --set camera.eye=18,8,0 --set camera.at=10,2,0"
          " --set camera.fovy=10 --set camera.fovy=90 --set camera.near=5 --set camera.far=15");
  const std::vector<std::pair<std::string, std::vector<double>>> wanted{
      {"/matrices/world", {2, 0, 0, 12, 0, 1, 0, 0, 0, 0, 1, -5, 0, 0, 0, 1}},
      {"/matrices/normal", {0.5, 0, 0, 0, 1, 0, 0, 0, 1}},
      {"/matrices/view/1", {-0.6, 0.8, 0, 4.4}},
      {"/matrices/projection", {0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -15, 0, 0, -1, 0}},
      {"/point/object", {-1, 2, 0}},
      {"/point/world", {10, 2, -5}},
      {"/point/camera", {5, 0, -10}},
      {"/point/clip", {2.5, 0, 5, 10}},
      {"/point/gpu_clip", {2.5, 0, 5, 10}},
      {"/point/ndc", {0.25, 0, 0.5}},
      {"/point/window", {125, 50, 0.75}},
      {"/point/normal", {1 / std::sqrt(5.0), 2 / std::sqrt(5.0), 0}}};
  for (const auto& [path, numbers] : wanted) {
    EXPECT_TRUE(same(numbersOf(trace.at(json::json_pointer(path))), numbers, 1e-5)) << path;
  }
}

TEST_F(Commands, TraceAPixelThatRenderThenWrites) {
  const std::string scene = kCube +
                            "--set objects.0.position=0,1,0 --set lights.0.position=0,3,4 --set lights.0.color=1,1,1"
                            " --set ambient=0.1,0.1,0.1 --set objects.0.material.diffuse=1,0.5,0"
                            " --set objects.0.material.specular=0,0,0";
  const json pixel = ask("trace --pixel 52,55" + scene)["pixel"];
  const Vec3 wanted(0.9, 0.45, 0);
  EXPECT_TRUE(same(numbersOf(pixel["color"]), wanted));
  EXPECT_TRUE(same(numbersOf(pixel["gpu_color"]), wanted, 1.0 / 255));
  EXPECT_TRUE(same(pixelOf(render(scene), 52, 55), numbersOf(pixel["gpu_color"])));
  const json& fragments = pixel["fragments"];
  ASSERT_EQ(fragments.size(), 2U);
  EXPECT_EQ(fragments[0]["object"], 0);
  EXPECT_LT(fragments[0]["triangle"], 2);
  EXPECT_EQ(fragments[0]["fate"], "visible");
  EXPECT_EQ(fragments[1]["fate"], "culled");
  EXPECT_NEAR(fragments[0]["depth"], 27.0 / 32, 1e-9);
  EXPECT_THAT(numbersOf(fragments[0]["barycentric"]), testing::SizeIs(3));
  EXPECT_EQ(ask("trace --pixel 52,44" + scene)["pixel"],
            json::parse(R"({"color": [0, 0, 1], "gpu_color": [0, 0, 1], "fragments": [], "variables": []})"));
}

TEST_F(Commands, TraceAPixelInTheLetterbox) {
  const json pixel = ask("trace --pixel 50,3" + kCube + "--set camera.aspect=2")["pixel"];
  EXPECT_EQ(numbersOf(pixel["color"]), std::vector<double>({0, 0, 1}));
  EXPECT_EQ(pixel["gpu_color"], pixel["color"]);
  EXPECT_THAT(pixel["fragments"], IsEmpty());
}

TEST_F(Commands, AModelIsShownAloneWhereItsFilePutsIt) {
  write("far.obj", "v 100 50 7\nv 104 50 7\nv 104 54 7\nv 100 54 7\nf 1 2 3 4\n");
  const json trace = ask("trace far.obj --point 102,52,7");
  EXPECT_TRUE(same(numbersOf(trace["matrices"]["world"]), Mat4(1)));
  EXPECT_TRUE(same(numbersOf(trace["matrices"]["view"][2][2]), std::vector{1.0}));
  EXPECT_TRUE(same(numbersOf(trace["point"]["window"]), {640, 360, 0.5}, 0.5));
  const Image image = render("far.obj --set shading.mode=unlit --set antialias=false");
  EXPECT_EQ(glm::ivec2(image.width, image.height), glm::ivec2(1280, 720));
  for (std::size_t i = 0; i < image.rgba.size(); i += 28) {  // Nothing but the background and the plain grey model.
    ASSERT_TRUE(image.rgba[i] == 51 || image.rgba[i] == 204) << i;
  }
}

TEST_F(Commands, EveryFixedKeyIsTaken) {
  std::string sets;
  for (const std::string_view set : split(
           "camera.up=0,1,0 camera.near=auto camera.far=auto camera.aspect=1.5 camera.aspect=auto camera.box=-1,1,-1,1"
           " camera.box=auto camera.projection=orthographic camera.projection=oblique camera.projection=perspective"
           " objects.0.rotation=1,2,3 objects.0.material.ambient=1,0,0 objects.0.material.shininess=8 "
           "lights.0.type=point"
           " lights.0.type=directional lights.0.position=auto shading.mode=wireframe shading.mode=gouraud"
           " shading.normal_matrix=naive shading.normal_matrix=inverse_transpose cull.face=none cull.face=front"
           " cull.face=auto cull.front=cw depth.test=false depth.bits=16 depth.bits=32 ui.scale=2 view.layout=observer"
           " view.layout=split view.layout=camera view.space=object view.space=world view.space=camera view.space=clip"
           " view.space=ndc view.space=window",
           " ")) {
    sets += fmt::format(" --set {}", set);
  }
  EXPECT_EQ(pixelOf(render(kCube + sets), 0, 0), Vec3(0, 0, 1));
}

TEST_F(Commands, RenderVariesItsOutput) {
  const Image plain = render(kCube);
  EXPECT_EQ(render(kCube + "--core").rgba, plain.rgba);
  const Image clear = render(kCube + "--clear");
  EXPECT_EQ(clear.pixel(0, 0)[3], 0);
  EXPECT_EQ(pixelOf(clear, 50, 50), pixelOf(plain, 50, 50));
  const Image window = render("builtin:cube --with-ui --size 800x500 --set background=1,0,1");
  int backdrop = 0;
  for (int x = 0; x < 800; ++x) backdrop += pixelOf(window, x, 150) == Vec3(1, 0, 1) ? 1 : 0;
  EXPECT_THAT(backdrop, AllOf(testing::Gt(50), testing::Lt(650)));  // The panel takes its share.
}

TEST_F(Commands, FramesFollowTheClock) {
  const std::string sliding = kCube + "--set objects.0.slide=3,0,0 ";
  succeed("render -o f.png --frames 2 --fps 1" + sliding);
  EXPECT_EQ(picture("f-0001.png").rgba, render(kCube).rgba);
  EXPECT_EQ(picture("f-0002.png").rgba, render(kCube + "--set objects.0.position=3,0,0").rgba);
  EXPECT_FALSE(fs::exists("f-0003.png"));
}

TEST_F(Commands, ALessonsSteps) {
  write("l.json", kLesson);
  succeed("render l.json --size 40x30 --all-steps -o s.png");
  EXPECT_EQ(pixelOf(picture("s-01.png"), 0, 0), Vec3(1, 0, 0));
  EXPECT_EQ(pixelOf(picture("s-02.png"), 0, 0), Vec3(0, 1, 0));
  EXPECT_EQ(render("l.json --size 40x30 --step 2").rgba, picture("s-02.png").rgba);
  EXPECT_EQ(pixelOf(render("l.json --size 40x30 --step 2 --answer"), 0, 0), Vec3(0, 0, 1));
  EXPECT_EQ(pixelOf(render("l.json --size 40x30 --step 2 --set background=1,1,0"), 0, 0), Vec3(1, 1, 0));
  succeed("render l.json -o white.json --set background=1,1,1");
  EXPECT_EQ(pixelOf(render("white.json --size 40x30 --step 2"), 0, 0), Vec3(1));
}

TEST_F(Commands, TheHandoutHoldsItsPicturesAndEscapesItsText) {
  write("l.json", kLesson);
  succeed("render l.json --size 40x30 -o h.html");
  const std::string html = read("h.html");
  EXPECT_THAT(html, AllOf(HasSubstr("A &#60;b&#62; &#38; B"), HasSubstr("fovy &#60; 35 &#38;"),
                          HasSubstr("&#60;/details&#62;"), Not(HasSubstr("<script")), Not(HasSubstr("<i>"))));
  std::vector<Vec3> corners;
  for (std::size_t at = 0; (at = html.find("base64,", at)) != std::string::npos;) {
    at += 7;
    write("p.png", fromBase64(html.substr(at, html.find('"', at) - at)).value());
    corners.push_back(pixelOf(picture("p.png"), 0, 0));
  }
  EXPECT_THAT(corners, ElementsAre(Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)));
}

TEST_F(Commands, APackedLessonNeedsNoOtherFile) {
  fs::create_directories("course/maps");
  write("course/maps/orange.png", encodePng({1, 1, {255, 102, 0, 255}}, false));
  write("course/teal.png", encodePng({1, 1, {0, 102, 102, 255}}, false));
  write("course/blue.png", encodePng({1, 1, {0, 0, 255, 255}}, false));
  write("course/a.mtl", "newmtl m\nmap_Kd maps/orange.png\n");
  write("course/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1 4/1\n");
  write("course/l.json", R"({"objects": [{"model": "a.obj"}], "shading": {"mode": "unlit"},
      "steps": [{}, {"set": {"objects.0.material.texture": "teal.png"}},
      {"set": {"compare.mode": "wipe", "compare.variants": [{"label": " ", "set": "objects.0.material.texture=blue.png"}]}}]})");
  succeed("render course/l.json -o course/packed.json");
  fs::create_directory("student");
  fs::rename("course/packed.json", "student/l.json");
  fs::remove_all("course");
  EXPECT_THAT(read("student/l.json"), Not(HasSubstr("course")));
  EXPECT_EQ(pixelOf(render("student/l.json --size 40x40"), 20, 20), Vec3(1, 0.4, 0));
  EXPECT_EQ(pixelOf(render("student/l.json --size 40x40 --step 2"), 20, 20), Vec3(0, 0.4, 0.4));
  EXPECT_EQ(pixelOf(render("student/l.json --size 200x200 --step 3"), 100, 100), Vec3(0, 0, 1));
}

TEST_F(Commands, ShadersComeFromAFolder) {
  EXPECT_EQ(render(kCube + "--shaders glsl").rgba, render(kCube).rgba);
  EXPECT_EQ(read("glsl/phong.frag"), read(PINHOLE_SOURCE_DIR "/shaders/phong.frag"));
  const std::string edited = "\xEF\xBB\xBFout vec4 color;\r\nvoid main() { color = vec4(1, 0, 1, 1); }\r\n";
  write("glsl/phong.frag", edited);
  EXPECT_EQ(pixelOf(render(kCube + "--shaders glsl"), 50, 50), Vec3(1, 0, 1));
  EXPECT_EQ(read("glsl/phong.frag"), edited);
  EXPECT_THAT(run("trace --pixel 50,50 --shaders glsl" + kCube).err, HasSubstr("only the GPU's figures"));
  fs::remove("p.png");
  write("glsl/lighting.glsl", "\nfloat x = oops;\n" + read("glsl/lighting.glsl"));
  expectRefusals(1, {{"render -o p.png --shaders glsl", "lighting.glsl:2: "}});
}

TEST_F(Commands, AFailedWriteLeavesTheOldFileWhole) {
  fs::create_directory("figures");
  write("figures/p.png", "the old one");
  // A limit on the size of files stands in for a full disk.
  const Result full =
      run("render -o figures/p.png --size 400x300", "trap '' XFSZ; ulimit -f 2; MESA_SHADER_CACHE_DISABLE=true");
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("figures/p.png: could not be written"));
  fs::permissions("figures/p.png", fs::perms::owner_read);
  EXPECT_EQ(run("render -o figures/p.png" + kCube).status, 1);
  EXPECT_EQ(read("figures/p.png"), "the old one");
  EXPECT_EQ(std::distance(fs::directory_iterator("figures"), {}), 1);
}

TEST_F(Commands, Bench) {
  const json bench = ask("bench builtin:cube --size 64x64 --frames 3");
  EXPECT_TRUE(bench["renderer"].is_string());
  EXPECT_EQ(bench["triangles"], 12);
  EXPECT_GT(bench["first_frame_ms"], 0);
  for (const char* times : {"exact_ms", "moving_ms"}) {
    EXPECT_GT(bench[times]["median"], 0);
    EXPECT_GE(bench[times]["p95"], bench[times]["median"]);
  }
}

TEST_F(Commands, LessonsListsTheFilesThatAreBuiltIn) {
  std::map<int, json> files;
  for (const fs::path& file : fs::directory_iterator(PINHOLE_SOURCE_DIR "/assets/lessons")) {
    const json lesson = json::parse(read(file));
    const std::string stem = file.stem();
    files[std::stoi(stem)] = {
        {"name", stem.substr(stem.find('-') + 1)}, {"title", lesson["title"]}, {"steps", lesson["steps"].size()}};
  }
  json wanted = json::array();
  for (const auto& file : files) wanted.push_back(file.second);
  EXPECT_EQ(ask("lessons"), wanted);
}

TEST_F(Commands, TheKeyReferenceIsCurrent) {
  EXPECT_TRUE(succeed("keys") == read(PINHOLE_SOURCE_DIR "/docs/keys.md")) << "Run: build/pinhole keys > docs/keys.md";
}

}  // namespace
}  // namespace pinhole
