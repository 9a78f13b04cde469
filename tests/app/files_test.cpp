#include <gmock/gmock.h>

#include <fmt/format.h>

#include "app/driver.h"
#include "scene/document_json.h"
#include "shell/native/native.h"

// Lessons, files and shaders in the running application.

namespace pinhole::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
constexpr const char* kLesson = R"({"pinhole": 1, "camera": {"eye": [0, 0, 5], "at": [0, 0, 0]}, "antialias": false,
  "objects": [{"model": "builtin:cube"}], "steps": [
    {"title": "One", "set": {"camera.fovy": 20}, "controls": ["camera.fovy"]},
    {"title": "Two", "set": {"objects.0.scale": [2, 1, 1]}, "answer": "Yes", "reveal": {"camera.fovy": 70}},
    {"title": "Three", "hold": "picture"}]})";

std::size_t trianglesShown(Driver& d) {
  return d.app->views().frame->instances.at(0).mesh().triangleCount();
}

/// Long enough for a changed file to be seen twice.
void awaitReload(Driver& d) {
  for (int poll = 0; poll < 3; ++poll) d.wait(1);
}

TEST(Lesson, TheClickerStepsAnswersAndRestores) {
  const Folder folder;
  Driver d({folder.write("lesson.json", kLesson)});
  d.enter("camera.fovy", "99");
  d.press(keyOf('r'));
  EXPECT_EQ(d.scene().camera.fovy, 20);

  d.click("camera.fovy");
  ASSERT_TRUE(d.app->ui().typing());
  d.press(Key::right);
  EXPECT_EQ(d.session().step, 0U) << "arrows belong to the field";
  d.press(Key::pageDown);
  EXPECT_EQ(d.session().step, 1U);
  EXPECT_EQ(d.scene().camera.fovy, 35) << "a step is relative to the base, not to the step before";
  d.press(Key::right);
  EXPECT_TRUE(d.session().answered);
  EXPECT_EQ(d.scene().camera.fovy, 70);
  d.click("▶");
  EXPECT_EQ(d.scene().objects[0].scale, Vec3(1));
  d.press(Key::pageUp);
  EXPECT_EQ(d.scene().camera.fovy, 70);
  EXPECT_FALSE(d.editor().unsaved());
}

TEST(Lesson, NoPressIsLostBetweenTwoFrames) {
  const Folder folder;
  Driver d({folder.write("lesson.json", kLesson)});
  const ui::Event down{.type = EventType::keyDown, .key = Key::pageDown};
  const ui::Event up{.type = EventType::keyUp, .key = Key::pageDown};
  d.send({down, up, down, up, down, up});
  EXPECT_EQ(d.session().step, 2U);
}

TEST(Lesson, AQuestionHoldsThePictureBack) {
  const Folder folder;
  Driver d({folder.write("lesson.json", kLesson)});
  for (int i = 0; i < 3; ++i) d.press(Key::pageDown);
  const auto cubeShows = [&] {
    const Image image = d.picture();
    const Rect& rect = d.view(0).rect;
    return image.pixel(rect.width / 2, image.height - rect.y - rect.height / 2 - 40)[0] > 120;
  };
  EXPECT_FALSE(cubeShows());
  d.press(Key::pageDown);
  EXPECT_TRUE(cubeShows());
}

TEST(Lesson, PresentingShowsOnlyTheStepsControlsInLargeText) {
  const Folder folder;
  Driver d({folder.write("lesson.json", kLesson)}, "", {1024, 768});
  d.press(Key::f5);
  EXPECT_TRUE(d.shell.fullScreen);
  EXPECT_GT(d.app->ui().scale(), 1.1);
  EXPECT_TRUE(d.state().spots.contains("camera.fovy"));
  EXPECT_FALSE(d.state().spots.contains("camera.eye.0"));
  EXPECT_FALSE(d.state().spots.contains("File"));
  d.press(keyOf('p'));
  EXPECT_TRUE(d.state().spots.contains("camera.eye.0"));
  d.press(Key::escape);
  EXPECT_FALSE(d.shell.fullScreen);
}

TEST(Lesson, IsWrittenWithoutATextEditor) {
  const Folder folder;
  Driver d({"builtin:cube"});
  d.click("Lessons");
  d.click("Write or edit a lesson");
  for (const char digit : {'3', '4', '1'}) {
    d.press(keyOf(digit));
    d.click("Capture as a new step");
    d.enter("Title", fmt::format("Mode {}", digit));
  }
  d.click("Earlier");
  d.click("Caption");
  d.type("fovy is {camera.fovy}");
  d.click("1. Mode 3");
  d.click("Delete");
  d.control('s');
  d.type(folder / "mine");
  d.press(Key::enter);
  EXPECT_FALSE(d.editor().unsaved());

  const Document lesson = parseDocument(readText(diskStorage(), folder / "mine.json"), "mine.json").document;
  ASSERT_EQ(lesson.steps.size(), 2U);
  EXPECT_EQ(lesson.steps[0].caption, "fovy is {camera.fovy}");
  EXPECT_EQ(sceneOfStep(lesson, 0, false).shading.mode, ShadingMode::wireframe);
  EXPECT_EQ(lesson.steps[1].title, "Mode 4");
  EXPECT_EQ(sceneOfStep(lesson, 1, false).shading.mode, ShadingMode::gouraud);
}

TEST(Files, ALessonReloadsAtTheSameStep) {
  const Folder folder;
  Driver d({folder.write("lesson.json", kLesson)});
  d.press(Key::pageDown);
  std::string text = kLesson;
  folder.write("lesson.json", text.replace(text.find("Two"), 3, "Second"));
  awaitReload(d);
  EXPECT_EQ(d.session().document.steps.at(d.session().step.value()).title, "Second");
}

TEST(Files, AModelReloadsAndKeepsTheCameraAndABrokenOneKeepsTheModel) {
  const Folder folder;
  Driver d({folder.write("m.obj", kTriangle)});
  const Camera camera = d.scene().camera;
  folder.write("m.obj", "v 0 0 0\nv 5 0 0\nv 5 5 0\nv 0 5 0\nf 1 2 3 4\n");
  awaitReload(d);
  EXPECT_EQ(trianglesShown(d), 2U);
  EXPECT_EQ(d.scene().camera, camera);
  folder.write("m.obj", "v 0 0 0\nf 1 2 3\n");
  awaitReload(d);
  EXPECT_EQ(trianglesShown(d), 2U);
  EXPECT_THAT(d.workspace().status.messages.at(0).text, HasSubstr("m.obj:2"));
}

TEST(Files, BadInputAndCancelLeaveTheSceneAsItWas) {
  const Folder folder;
  Driver d;
  const Session before = d.session();
  d.app->choose(ui::Purpose::open, {folder.write("bad.obj", "v 0 0 0\nv 1 x 0\n")});
  d.settle();
  EXPECT_THAT(d.workspace().status.messages.at(0).text, HasSubstr("bad.obj:2: "));
  d.app->choose(ui::Purpose::open, {folder.write("good.obj", kTriangle)});
  d.workspace().jobs.cancelAll();
  d.settle();
  EXPECT_TRUE(d.session() == before);
}

TEST(Files, ADropOpensTheModelAmongItsFilesAndUndoGoesBack) {
  const Folder folder;
  Driver d;
  const Session before = d.session();
  d.app->choose(ui::Purpose::open,
                {folder.write("m.mtl", ""), folder.write("licence.txt", "Free."), folder.write("m.obj", kTriangle)});
  d.settle();
  EXPECT_EQ(d.scene().objects.size(), 1U);
  EXPECT_EQ(trianglesShown(d), 1U);
  d.control('z');
  EXPECT_TRUE(d.session() == before);
}

TEST(Files, ASceneWhoseModelIsMissingOpensWithTheReason) {
  const Folder folder;
  Driver d({folder.write("s.json", R"({"pinhole": 1, "objects": [{"model": "later.obj"}]})")});
  EXPECT_THAT(d.workspace().status.messages.at(0).text, HasSubstr("later.obj"));
  folder.write("later.obj", kTriangle);
  awaitReload(d);
  EXPECT_EQ(trianglesShown(d), 1U);
}

TEST(Files, OpeningAndQuittingOverUnsavedWorkAskFirst) {
  const Folder folder;
  Driver d;
  d.enter("camera.fovy", "11");
  d.app->choose(ui::Purpose::open, {folder.write("m.obj", kTriangle)});
  d.settle();
  d.click("Cancel");
  EXPECT_EQ(d.scene().camera.fovy, 11);

  d.control('q');
  d.click("Save");
  d.type(folder / "no such folder/s.json");
  d.press(Key::enter);
  EXPECT_FALSE(d.shell.quitted) << "the save failed";
  EXPECT_THAT(d.workspace().status.messages.at(0).text, HasSubstr("could not be written"));

  d.control('q');
  d.click("Save");
  d.type(folder / "s.json");
  d.press(Key::enter);
  EXPECT_TRUE(d.shell.quitted);
  EXPECT_THAT(readText(diskStorage(), folder / "s.json"), HasSubstr("\"fovy\": 11"));
}

TEST(Files, ReplacingAFileAsksFirstAndAReadOnlyOneStaysWhole) {
  const Folder folder;
  const std::string file = folder.write("s.json", "precious");
  std::filesystem::permissions(file, std::filesystem::perms::owner_read);
  Driver d;
  d.control('s');
  d.type(file);
  d.press(Key::enter);
  EXPECT_TRUE(d.workspace().status.messages.empty());
  d.click("Replace it");
  EXPECT_THAT(d.workspace().status.messages.at(0).text, HasSubstr("could not be written"));
  EXPECT_EQ(readText(diskStorage(), file), "precious");
}

TEST(Files, APictureIsSavedFromTheWindow) {
  const Folder folder;
  Driver d;
  d.state().exporting.size = {300, 200};
  for (const char* name : {"File", "Save a picture…", "camera", "Clear background", "Save as PNG…"}) d.click(name);
  d.type(folder / "p.png");
  d.press(Key::enter);
  const Image image = loadTexture(diskStorage(), folder / "p.png").image;
  EXPECT_EQ(glm::ivec2(image.width, image.height), glm::ivec2(300, 200));
  EXPECT_EQ(image.pixel(150, 195)[3], 0);
  EXPECT_EQ(image.pixel(150, 100)[3], 255);
  EXPECT_EQ(gl::takeError(), 0U);
}

TEST(Files, TheFrameAfterAnExportRaisesNoGlError) {
  const Folder folder;
  Driver d({"builtin:cube"}, "view.layout=camera");  // Its next frame uses no program but ImGui's.
  d.state().exporting.size = {30, 20};
  d.app->choose(ui::Purpose::picture, {folder / "p.png"});
  d.settle();
  EXPECT_EQ(gl::takeError(), 0U);
}

TEST(Files, TheCommandLineQuotesUsersText) {
  Driver d({}, "objects.0.name=it's $(here)");
  d.click("Edit");
  d.click("Copy as a command line");
  EXPECT_EQ(d.shell.copied, R"(pinhole --set 'objects.0.name=it'\''s $(here)' --set antialias=false)");
}

TEST(Memory, PreferencesAndUnsavedWorkOutliveTheRun) {
  const Folder folder;
  const std::string model = folder.write("m.obj", kTriangle);
  {
    Driver d({model}, "", {1100, 900}, folder / "");
    d.press(keyOf('t'));
    d.control('+');
    d.enter("camera.fovy", "17");
    d.session().scene.shaders["phong.frag"] = "half a thought";
    d.wait(1);
    d.wait(1);
  }
  Driver d({}, "", {1100, 900}, folder / "");
  EXPECT_TRUE(d.workspace().preferences.light);
  EXPECT_EQ(d.workspace().preferences.scale, 1.1);
  EXPECT_THAT(d.workspace().preferences.recent, ElementsAre(model));
  EXPECT_THAT(d.workspace().status.recoverable, testing::MatchesRegex("m\\.obj, at 20[0-9-]{8} [0-9:]{5}"));
  d.click("Restore it");
  EXPECT_EQ(d.scene().camera.fovy, 17);
  EXPECT_EQ(d.scene().objects.at(0).model, model);
  EXPECT_EQ(d.scene().shaders, (ShaderEdits{{"phong.frag", "half a thought"}}));
  EXPECT_EQ(trianglesShown(d), 1U);
  EXPECT_TRUE(d.editor().unsaved());
}

TEST(Shaders, AreEditedInTheWindowAndRestoredWithOneClick) {
  Driver d({"builtin:sphere"}, "view.shader=1; view.layout=camera");
  d.click("code");
  d.press(Key::home, {.control = true});
  d.press(Key::enter);
  d.type("oops oops;");
  EXPECT_THAT(d.workspace().status.shaderError, HasSubstr("phong.frag:2: "));
  EXPECT_THAT(d.session().scene.shaders.at("phong.frag"), HasSubstr("oops"));
  d.click("Restore the original");
  EXPECT_TRUE(d.session().scene.shaders.empty());
  EXPECT_EQ(d.workspace().status.shaderError, "");
  d.control('z');
  EXPECT_THAT(d.session().scene.shaders.at("phong.frag"), HasSubstr("oops"));
}

TEST(Shaders, AreWrittenToAnEmptyFolderAndReloadOnSave) {
  const Folder folder;
  Driver d({"builtin:sphere"}, "view.layout=camera", {800, 600}, "", folder / "glsl");
  EXPECT_THAT(readText(diskStorage(), folder / "glsl/lighting.glsl"), HasSubstr("shininess"));
  const auto middleIsGreen = [&] {
    const Image image = d.picture();
    const std::uint8_t* pixel = image.pixel(d.view(0).rect.width / 2, d.view(0).rect.height / 2);
    return pixel[0] == 0 && pixel[1] == 255;
  };
  folder.write("glsl/phong.frag", "out vec4 c;\r\nvoid main() { c = vec4(0, 1, 0, 1); }\r\n");
  awaitReload(d);
  EXPECT_TRUE(middleIsGreen());
  folder.write("glsl/phong.frag", "out vec4 c;\n\nvoid main() { c = nothing; }\n");
  awaitReload(d);
  EXPECT_TRUE(middleIsGreen()) << "the last good program keeps drawing";
  EXPECT_THAT(d.workspace().status.shaderError, HasSubstr("phong.frag:3: "));
  EXPECT_THAT(d.workspace().status.shaderError, Not(HasSubstr("0:")));
}

}  // namespace
}  // namespace pinhole::test
