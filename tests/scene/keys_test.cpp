// Values, keys, patches, tweens and files.

#include <nlohmann/json.hpp>

#include "platform/base64.h"
#include "scene/checks.h"
#include "scene/document_json.h"

namespace pinhole {
namespace {

using nlohmann::json;

const Scene kCube{.objects = {Object{}}};

std::string errorOfSet(std::string_view set) {
  return messageOf([&] { sceneWith(set, kCube); });
}

Document read(std::string_view text, const std::string& name = "/course/a.json") {
  return parseDocument(text, name).document;
}

std::string errorOfFile(std::string_view text) {
  return messageOf([&] { read(text, "a.json"); });
}

Value randomValue(const Field& field, Dice& dice) {
  if (field.takesAuto && dice.below(4) == 0) return {};
  if (field.type == FieldType::toggle) return dice.below(2) == 0;
  if (field.type == FieldType::matrix) {
    Mat4 matrix{};
    for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = std::ceil(dice.between(-9, 9) * 1024) / 1024;
    return matrix;
  }
  if (field.type == FieldType::choice) return std::string(field.choiceNames()[dice.below(field.choiceNames().size())]);
  if (field.type == FieldType::source) return std::string(dice.below(2) == 0 ? "/course/my models/é.obj" : "none");
  if (field.type == FieldType::text) return std::string(dice.below(2) == 0 ? " {0} %s \"θ\"\\\n" : "12");
  Vec4 numbers(0);
  for (int i = 0; i < field.count; ++i) {
    const double number = dice.between(std::max(field.min, -50.0), std::min(field.max, 50.0));
    numbers[i] = field.integer ? std::round(number) : std::ceil(number * 1024) / 1024;  // Exact in twelve digits.
  }
  return numbers;
}

Scene randomScene(Dice& dice) {
  Scene scene;
  scene.objects.resize(dice.below(4));
  for (Object& object : scene.objects) object.steps.resize(dice.below(3));
  scene.lights.resize(dice.below(5));
  scene.compare.variants.resize(dice.below(4));
  forEachValue(Scene(scene), [&](const std::string& key, const Field& field, const Value&) {
    if (field.type != FieldType::list && dice.below(4) > 0) setValue(scene, key, randomValue(field, dice));
  });
  return scene;
}

TEST(Values, AreReadAsPeopleTypeThem) {
  for (const char* typed : {"1,-2,0.5", " 1, -2, .5 ", "(1, −2, 5e-1)", "[+1 -2 0.5]", "1°,\xC2\xA0-2°,0.5°"}) {
    EXPECT_EQ(parseNumbers(typed, 3), Vec4(1, -2, 0.5, 0)) << typed;
  }
  EXPECT_EQ(sceneWith(" shading.mode = Flat ").shading.mode, ShadingMode::flat);
  EXPECT_FALSE(sceneWith("depth.test=OFF").depth.test);
  EXPECT_EQ(sceneWith("camera.near=2; camera.near=Auto").camera.zNear, std::nullopt);
  EXPECT_EQ(sceneWith("objects.0.model = Builtin:Teapot").objects.at(0).model, "builtin:teapot");
  EXPECT_EQ(sceneWith("objects.0.model = My House.obj").objects.at(0).model, "My House.obj");
  EXPECT_EQ(sceneWith("objects.0.material.texture=None", kCube).objects[0].material.texture, "none");
}

TEST(Values, AreWrittenForReading) {
  const std::vector<std::pair<double, std::string>> cases{
      {-0.0, "0"},     {-6e-17, "0"},  {100, "100"},      {-14.14214, "-14.142"},
      {0.99999, "1"},  {0.25, "0.25"}, {1e7, "10000000"}, {0.00123456, "0.00123"},
      {2e-6, "2e-06"}, {3e10, "3e+10"}};
  for (const auto& [number, text] : cases) EXPECT_EQ(shortNumber(number), text);
  EXPECT_EQ(exactNumber(0.1 + 0.2), "0.3");
  EXPECT_EQ(exactNumber(-0.0), "0");
}

TEST(Values, BadOnesNameTheirKeyAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{{"camera.eye=1,2", "expected 3 numbers"},
                                                               {"camera.eye=1,2,x", "expected 3 numbers"},
                                                               {"camera.fovy=nan", "expected a number"},
                                                               {"camera.fovy=1e999", "expected a number"},
                                                               {"camera.fovy=22,5,1", "expected a number"},
                                                               {"camera.fovy=auto", "expected a number"},
                                                               {"camera.fovy=", "expected a number"},
                                                               {"camera.fovy=180", "outside 0.1 to 179"},
                                                               {"background=255,0,0", "outside 0 to 1"},
                                                               {"objects.0.detail=4.5", "whole number"},
                                                               {"depth.bits=8", "one of 16, 24, 32"},
                                                               {"depth.test=maybe", "true or false"},
                                                               {"objects.1.position=0,0,0", "\"objects\" has 1"},
                                                               {"lights.2.color=1,1,1", "\"lights\" has 1"},
                                                               {"lights.4.color=1,1,1", "at most 4"},
                                                               {"objects.0.quaternion=0,0,0,0", "no rotation"},
                                                               {"camera.vpn=0,0,0", "needs a direction"},
                                                               {"camera.steps=spin(3)", "each step is"},
                                                               {"camera.position=0,0,-1e12", "beyond"}};
  for (const auto& [set, cause] : cases) {
    EXPECT_THAT(errorOfSet(set), AllOf(StartsWith(set.substr(0, set.find('=')) + ": "), HasSubstr(cause)));
    Scene scene = kCube;
    messageOf([&, text = set] {
      const Assignment assignment = parseAssignment(text);
      setValue(scene, assignment.key, assignment.value);
    });
    EXPECT_EQ(scene, kCube) << set;
  }
  EXPECT_THAT(errorOfSet("camera.fovy"), HasSubstr("KEY=VALUE"));
  EXPECT_THAT(errorOfSet("camera=1"), HasSubstr("camera.eye"));
  EXPECT_THAT(errorOfSet("objects.0=1"), HasSubstr("objects.0.model"));
}

TEST(Keys, UnknownOnesAreGivenTheNearest) {
  const std::vector<std::pair<std::string, std::string>> cases{{"camera.fov", "camera.fovy"},
                                                               {"camra.fovy", "camera.fovy"},
                                                               {"Camera.Eye", "camera.eye"},
                                                               {"fovy", "camera.fovy"},
                                                               {"light.0.color", "lights.0.color"},
                                                               {"lights.2.colour", "lights.2.color"},
                                                               {"objects.position", "objects.0.position"},
                                                               {"objects.-1.scale", "objects.0.scale"},
                                                               {"objects.3.diffuse", "objects.3.material.diffuse"},
                                                               {"camera.eye.x", "camera.eye"}};
  for (const auto& [typed, meant] : cases) {
    EXPECT_THAT(errorOfSet(typed + "=1"), testing::EndsWith("the nearest known key is \"" + meant + "\""));
  }
  for (const char* set : {"=1", ".=1", "camera.=1", "objects.=1", "objects.99999999999999999999999.name=a"}) {
    EXPECT_THAT(errorOfSet(set), StartsWith("unknown key"));
  }
}

TEST(Keys, ListsGrowByOneAndAreResetByTheirLength) {
  EXPECT_EQ(sceneWith("lights.1.type=point; lights.2.color=1,0,0").lights.at(2).color, Vec3(1, 0, 0));
  EXPECT_EQ(sceneWith("objects.1.model=builtin:torus", kCube).objects.size(), 2U);
  EXPECT_THAT(sceneWith("lights.0.type=point; lights=2").lights, ElementsAre(Light{}, Light{}));
}

TEST(Keys, EveryRowSurvivesTextAndJson) {
  Dice dice;
  Scene previous;
  for (int i = 0; i < 40; ++i) {
    const Scene scene = randomScene(dice);
    Patch typed;
    for (const Assignment& a : difference(previous, scene)) typed.push_back(parseAssignment(formatAssignment(a)));
    ASSERT_EQ(patched(previous, typed), scene);

    const Document lesson{.title = "Θ", .base = previous, .steps = {{.title = "a", .set = typed}}};
    const std::string text = formatDocument(lesson, "/course/a.json");
    const ParsedDocument parsed = parseDocument(text, "/course/a.json");
    ASSERT_THAT(parsed.notices, IsEmpty());
    ASSERT_EQ(parsed.document.base, previous) << text;
    ASSERT_EQ(patched(previous, parsed.document.steps.at(0).set), scene) << text;
    previous = scene;
  }
}

TEST(Patches, ADifferenceHoldsOnlyWhatDiffers) {
  EXPECT_THAT(difference(kCube, kCube), IsEmpty());
  const char* set = "camera.fovy=50; objects.0.scale=2,1,1; depth.bits=16";
  EXPECT_EQ(difference(kCube, sceneWith(set, kCube)), parsePatch(set));
}

TEST(Tweens, BlendNumbersAndSwitchTheRest) {
  const Scene from = sceneWith("camera.near=1; objects.0.position=0,0,0; view.space=world", kCube);
  const Scene to = sceneWith("camera.near=100; objects.0.position=4,0,0; view.space=camera; shading.mode=flat", kCube);
  const Scene half = tween(from, to, 0.5);
  EXPECT_EQ(half.objects[0].position, Vec3(2, 0, 0));
  EXPECT_NEAR(*half.camera.zNear, 10, 1e-9);
  EXPECT_EQ(half.view.space, Space::translated);
  EXPECT_EQ(half.shading.mode, ShadingMode::flat);
  EXPECT_EQ(tween(from, to, 1), to);
}

TEST(Tweens, ADollyZoomKeepsItsSizeAndAnOrbitItsDistance) {
  const Scene from = sceneWith("camera.eye=0,0,2; camera.at=0,0,0; camera.fovy=90");
  for (const double t : {0.0, 0.1, 0.5, 0.9}) {
    const Camera zoomed = tween(from, sceneWith("camera.dolly=30", from), t).camera;
    EXPECT_NEAR(zoomed.eye->z, 2 + 28 * t, 1e-9);
    EXPECT_NEAR(zoomed.eye->z * std::tan(glm::radians(zoomed.fovy) / 2), 2, 1e-9);
    EXPECT_NEAR(glm::length(*tween(from, sceneWith("camera.eye=0,0,-2", from), t).camera.eye), 2, 1e-9);
  }
}

TEST(Tweens, PassThroughNoDegenerateCamera) {
  const Scene from = sceneWith("camera.projection=orthographic; camera.near=-1; camera.far=1");
  for (int i = 0; i < 10; ++i) {
    const Camera camera = tween(from, sceneWith("camera.near=10; camera.far=11"), i / 10.0).camera;
    EXPECT_GT(*camera.zNear, 0);
    EXPECT_LT(*camera.zNear, *camera.zFar);
  }
}

TEST(Files, HoldOnlyWhatDiffersFromTheDefaults) {
  EXPECT_EQ(json::parse(formatDocument({}, "a.json")), json::parse(R"({"pinhole": 2})"));
  const std::string text = formatDocument({.base = sceneWith("camera.eye=1,2,3; objects.0.spin=9", kCube)}, "a.json");
  EXPECT_EQ(json::parse(text), json::parse(R"({"pinhole": 2, "camera": {"eye": [1,2,3]}, "objects": [{"spin": 9}]})"));
  EXPECT_THAT(text, HasSubstr("\"eye\": [1, 2, 3]"));
}

TEST(Files, NameOtherFilesRelativeToThemselves) {
  const Document document = read(R"({"font": "k.ttf",
      "objects": [{"model": "models\\a.obj", "material": {"texture": "../wood.png"}}],
      "compare": {"variants": [{"set": "objects.0.material.texture=oak.png"}, {"set": "depth.test = off"}]},
      "steps": [{"set": {"objects.0.model": "b.obj", "compare.variants.0.set": "objects.0.model=c.obj"}}]})");
  EXPECT_EQ(document.base.objects[0].model, "/course/models/a.obj");
  EXPECT_EQ(document.base.objects[0].material.texture, "/wood.png");
  EXPECT_EQ(document.base.compare.variants[0].set, "objects.0.material.texture=/course/oak.png");
  const json moved = json::parse(formatDocument(document, "/course/models/b.json"));
  EXPECT_EQ(moved["font"], "../k.ttf");
  EXPECT_EQ(moved["objects"][0]["model"], "a.obj");
  EXPECT_EQ(moved["compare"]["variants"][1]["set"], "depth.test = off");
  EXPECT_EQ(moved["steps"][0]["set"]["objects.0.model"], "../b.obj");
  EXPECT_EQ(moved["steps"][0]["set"]["compare.variants.0.set"], "objects.0.model=../c.obj");
}

TEST(Files, AreReadHoweverTheKeysAreSpelt) {
  const Scene wanted = sceneWith("camera.eye=1,2,3; depth.bits=16; lights=0");
  for (const std::string text :
       {R"({"camera": {"eye": [1, 2, 3]}, "depth": {"bits": 16}, "lights": []})",
        R"({"pinhole": "1", "camera": {"eye": ["1", "2", "3"], "near": null}, "depth.bits": 16, "lights": []})",
        R"({"camera.eye": "1,2,3", /* a comment */ "depth.bits": "16", "lights": 0})"}) {
    EXPECT_EQ(read(text).base, wanted);
    EXPECT_EQ(read("\xEF\xBB\xBF" + text + "\r\n").base, wanted);
  }
}

TEST(Files, UnknownKeysAreReportedAndTheRestIsRead) {
  const ParsedDocument parsed = parseDocument(
      R"({"titel": "a", "fovy": 1, "camera": {"fov": 1, "near": 2}, "steps": [{"captoin": ""}]})", "a.json");
  EXPECT_THAT(parsed.notices, ElementsAre(HasSubstr("is \"title\""), HasSubstr("is \"camera.fovy\""),
                                          HasSubstr("is \"camera.fovy\""), HasSubstr("is \"caption\"")));
  EXPECT_EQ(parsed.document.base.camera.zNear, 2);
}

TEST(Files, BadOnesAreRefusedWithTheCause) {
  EXPECT_THAT(errorOfFile(R"({"camera": 5, "pinhole": 3})"), AllOf(StartsWith("a.json:1: "), HasSubstr("version 3")));
  EXPECT_THAT(errorOfFile("{\n\"pinhole\": 1,\n\"camera\" {}}"), StartsWith("a.json:3: not valid JSON"));
  EXPECT_THAT(errorOfFile("{\n\"pinhole\": 1,\n}"), StartsWith("a.json:2: not valid JSON: remove the comma"));
  EXPECT_THAT(errorOfFile(""), HasSubstr("not valid JSON"));
  EXPECT_THAT(errorOfFile("[1]"), HasSubstr("JSON object"));
  EXPECT_THAT(errorOfFile(R"({"name": "some package"})"), HasSubstr("not a Pinhole scene"));
  EXPECT_THAT(errorOfFile(R"({"camera": {"fovy": [1, 2]}})"), HasSubstr("camera.fovy: expected a number"));
  EXPECT_THAT(errorOfFile(R"({"steps": [{}, {"set": {"objects.0.spin": 1}}]})"), HasSubstr("step 2: objects.0.spin"));
  EXPECT_THAT(errorOfFile(R"({"pinhole": 1, "files": {"a": "?"}})"), HasSubstr("files.a: expected base64"));
  EXPECT_THAT(errorOfFile(std::string(100000, '[')), HasSubstr("nested too deeply"));
}

TEST(Files, ABadValueIsGivenItsLine) {
  // Each ? stands for a good value, but for one at a time.
  const std::string text = R"({"title": ?,
      // "camera": {"fovy": 0}
      "camera": {"near": 1,
                 "fovy": ?},
      "objects": [{"spin": 1, "scale": [1, 2, 3]},
                  {"material.shininess":
                   1, "spin": ?}],
      "steps": [{"set": {"camera.fovy": 20}},
                {"caption": ?,
                 "set": {"camera": {"fovy": ?}},
                 "reveal": {"camera.fovy": ?}}],
      "ground.size": ?})";
  for (std::size_t bad = text.find('?'); bad != std::string::npos; bad = text.find('?', bad + 1)) {
    std::string filled;
    for (std::size_t i = 0; i < text.size(); ++i)
      filled += i == bad ? "[]" : text[i] == '?' ? "\"30\"" : text.substr(i, 1);
    const std::string line = std::to_string(1 + std::ranges::count(text.substr(0, bad), '\n'));
    EXPECT_THAT(errorOfFile(filled), StartsWith("a.json:" + line + ": "));
  }
  EXPECT_THAT(errorOfFile("{\n\"objects\": [{}],\n\"objects.4.spin\": 1\n}"), StartsWith("a.json:3: objects.4.spin"));
  EXPECT_THAT(errorOfFile("{\"steps\": [\n{},\n7\n]}"), StartsWith("a.json:3: step 2"));
  EXPECT_THAT(errorOfFile("{\"steps\": [{\"set\": {},\n\"reveal\": {\n\"objects.4.spin\": 1}}]}"),
              StartsWith("a.json:3: step 1"));
}

TEST(Files, AStepStatesAListWholeOrChangesOneElement) {
  const Document lesson = read(R"({"objects": [{"name": "a", "spin": 5}, {"name": "b"}], "steps": [
      {"set": {"objects": [{"name": "c"}]}},
      {"set": {"objects": {"1": {"spin": 7}}, "objects.2.model": "builtin:torus"}, "reveal": {"objects.2.spin": 1}}]})");
  EXPECT_THAT(sceneOfStep(lesson, 0, false).objects, ElementsAre(Object{.name = "c"}));
  EXPECT_THAT(sceneOfStep(lesson, 1, true).objects,
              ElementsAre(Object{.name = "a", .spin = 5}, Object{.name = "b", .spin = 7},
                          Object{.model = "builtin:torus", .spin = 1}));
  EXPECT_EQ(read(formatDocument(lesson, "/course/a.json")), lesson);
}

TEST(Files, AnAutosaveKeepsThePlaceAndTheEdits) {
  Session session{.document = {.base = sceneWith("objects.0.model=/models/a.obj"),
                               .steps = {{},
                                         {"t",
                                          "c",
                                          parsePatch("camera.fovy=9"),
                                          {"camera.fovy"},
                                          {"view"},
                                          "yes",
                                          Hold{.picture = true},
                                          parsePatch("antialias=false"),
                                          {"A2"}}}},
                  .file = "/course/a.json",
                  .step = 1,
                  .answered = true,
                  .scene = kCube};
  EXPECT_EQ(parseSession(formatSession(session), "auto"), session);
  session = {.document = {.base = kCube}, .scene = sceneWith("camera.fovy=12", kCube)};
  EXPECT_EQ(parseSession(formatSession(session), "auto").scene, session.scene);
  EXPECT_THAT(messageOf([] { parseSession("{}", "auto"); }), StartsWith("auto: "));
}

TEST(Files, Base64FollowsItsStandard) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}, {std::string("\xFF\0\xFE", 3), "/wD+"}};
  for (const auto& [bytes, text] : cases) {
    EXPECT_EQ(toBase64(bytes), text);
    EXPECT_EQ(fromBase64(text), bytes);
  }
}

}  // namespace
}  // namespace pinhole
