#include <gmock/gmock.h>

#include <fmt/format.h>

#include "app/driver.h"
#include "scene/titles.h"

// The lesson editor, worked as an author would.

namespace pinhole::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A cube, with the editor open on a step that has just been captured.
struct Author : Driver {
  explicit Author(std::string_view set = "", int height = 1100) : Driver({"builtin:cube"}, set, {1280, height}) {
    for (const char* name : {"Lessons", "Write or edit a lesson", "Capture as a new step"}) click(name);
  }

  Step& step() { return session().document.steps.at(session().step.value()); }
  Rect rect(const std::string& name) { return state().spots.at(name); }

  void find(const std::string& button, std::string_view query) {
    click(button);
    type(query);
    press(Key::enter);
  }

  std::string titles() {
    std::string all;
    for (const Step& each : session().document.steps) all += each.title.back();
    return all;
  }
};

TEST(Writing, TheEditorStaysOpenBesideTheStagesAndPinsWhatIsThere) {
  Author a;
  a.click("World");
  EXPECT_TRUE(a.state().spots.contains("Caption"));
  for (const char* name : {"pin objects.0.scale", "pin camera.fovy", "pin shading.mode", "pin readout world"})
    a.click(name);
  EXPECT_THAT(a.step().controls, ElementsAre("objects.0.scale", "camera.fovy", "shading.mode"));
  EXPECT_THAT(a.step().readouts, ElementsAre("world"));
  a.click("pin camera.fovy");
  a.click("remove world");
  EXPECT_THAT(a.step().controls, ElementsAre("objects.0.scale", "shading.mode"));
  EXPECT_THAT(a.step().readouts, IsEmpty());
  a.click("Close the editor");
  EXPECT_FALSE(a.state().spots.contains("Caption"));
  EXPECT_FALSE(a.state().spots.contains("pin shading.mode"));
}

TEST(Writing, RowsMenuSwitchesAndTheObjectChooserHavePins) {
  Author a("pick.vertex=0", 1800);
  a.click("World");
  for (const char* name : {"pin pick.object", "Show", "pin show.grid", "Show"}) a.click(name);
  EXPECT_THAT(a.step().controls, ElementsAre("pick.object", "show.grid"));
  for (const char* name : {"pin vertex.ndc", "pin vertex.world"}) a.click(name);
  EXPECT_THAT(a.step().readouts, ElementsAre("vertex.ndc,world"));
  for (const char* name : {"pin vertex.ndc", "pin vertex.world"}) a.click(name);
  EXPECT_THAT(a.step().readouts, IsEmpty());
  for (const char* name : {"pin readout vertex", "pin vertex.world"}) a.click(name);
  EXPECT_THAT(a.step().readouts, ElementsAre(testing::StartsWith("vertex.object,camera,")));
}

TEST(Writing, AnObjectThatTheStepLacksIsNotPinned) {
  Author a;
  a.editor().addObject({.model = "builtin:sphere"});
  a.click("World");
  a.click("pin objects.1.scale");
  EXPECT_THAT(a.step().controls, IsEmpty());
  EXPECT_THAT(a.said(), HasSubstr("Recapture"));
  a.click("Recapture");
  a.click("pin objects.1.scale");
  EXPECT_THAT(a.step().controls, ElementsAre("objects.1.scale"));
}

TEST(Writing, ControlsReadoutsAndValuesAreFoundByName) {
  Author a;
  a.find("Pin by name…", "field of view");
  a.find("Pin by name…", "Cube kd");
  a.find("Pin by name…", "picked vertex world");
  a.find("Pin by name…", "picked vertex ndc");
  a.click("Caption");
  a.type("It is .");
  a.press(Key::left);
  a.find("Quote a live value…", "fovy");
  a.find("Hold back one result…", "view matrix");
  EXPECT_THAT(a.step().controls, ElementsAre("camera.fovy", "objects.0.material.diffuse"));
  EXPECT_THAT(a.step().readouts, ElementsAre("vertex.world,ndc"));
  EXPECT_EQ(a.step().caption, "It is {camera.fovy}.");
  EXPECT_THAT(a.step().hold.names, ElementsAre("view"));
  EXPECT_TRUE(a.state().spots.contains("Preview"));
}

TEST(Writing, KeysHaveTitles) {
  const Scene scene{.objects = {{.model = "/home/me/pot.obj"}, {.name = "pot.obj", .steps = {{}, {}}}}};
  EXPECT_EQ(titleOfKey(scene, "objects.0.material.diffuse"), "pot.obj › Material › kd");
  EXPECT_EQ(titleOfKey(scene, "objects.1.steps.1.angle"), "pot.obj 2 › Step 2 › Angle");
  EXPECT_EQ(titleOfKey(scene, "lights.0.color"), "Light › Colour");
  EXPECT_EQ(titleOfKey(scene, "shading.mode"), "Shading");
}

TEST(Writing, TheCaptionBoxWrapsAndKeepsTheTextAsTyped) {
  Author a;
  const Rect empty = a.rect("Caption");
  std::string text;
  for (int i = 0; i < 60; ++i) text += "word ";
  a.click("Caption");
  a.type(text);
  EXPECT_EQ(a.step().caption, text);
  EXPECT_EQ(a.rect("Caption").width, empty.width);
  EXPECT_GT(a.rect("Caption").height, 2 * empty.height);

  // Home, End, Up, Down and clicks go by the lines that are seen.
  a.clickAt(empty.corner() + Vec2(3, 10));
  a.press(Key::down);
  a.type("X");
  const std::size_t second = a.step().caption.find('X');
  EXPECT_EQ(second % 5, 0U);
  EXPECT_THAT(second, testing::AllOf(testing::Gt(15U), testing::Lt(50U)));
  a.press(Key::backspace);
  a.press(Key::up);
  a.press(Key::end, {.shift = true});
  a.control('c');
  EXPECT_EQ(a.shell.copied, text.substr(0, second - 1));
  a.clickAt(empty.corner() + Vec2(3, 27));
  a.type("Y");
  EXPECT_EQ(a.step().caption.find('Y'), second);
  a.control('z');
  EXPECT_EQ(a.step().caption, text);
}

TEST(Writing, StepsAreReorderedByDraggingWithMouseOrFinger) {
  Author a;
  for (int i = 0; i < 3; ++i) a.click("Capture as a new step");
  a.drag(a.spot("1. Step 1"), a.spot("3. Step 3"));
  EXPECT_EQ(a.titles(), "2314");
  EXPECT_EQ(a.step().title, "Step 4");
  const Vec2 from = a.spot("grip 4");
  const Vec2 to = a.spot("grip 1");
  a.send({{EventType::touchDown, from}});
  for (const double t : {0.3, 0.6, 1.0}) a.send({{EventType::touchMove, glm::mix(from, to, t)}});
  a.send({{EventType::touchUp, to}});
  EXPECT_EQ(a.titles(), "4231");
  EXPECT_EQ(a.session().step, 0U);
  a.control('z');
  EXPECT_EQ(a.titles(), "2314");
}

TEST(Writing, CapturingFixesWhatIsAutoUntilTheAuthorMovesOn) {
  Author a("camera.eye=0,0,10; camera.at=0,0,0; objects.0.scale=1,1,1");
  const double corner = glm::length(a.view(0).frame->bounds.max);
  const Scene first = sceneOfStep(a.session().document, 0, false);
  ASSERT_TRUE(first.camera.zNear && first.camera.zFar && first.lights[0].position);
  EXPECT_THAT(10 - corner - *first.camera.zNear, testing::AllOf(testing::Ge(0), testing::Lt(0.1)));
  EXPECT_THAT(*first.camera.zFar - 10 - corner, testing::AllOf(testing::Ge(0), testing::Lt(1)));

  a.enter("camera.eye.2", "40");
  EXPECT_FALSE(a.scene().camera.zFar);
  a.click("Capture as a new step");
  EXPECT_GT(sceneOfStep(a.session().document, 1, false).camera.zFar.value(), 40);
  EXPECT_EQ(sceneOfStep(a.session().document, 0, false), first);

  a.enter("camera.eye.2", "20");
  a.click("Fix what is auto");
  a.click("Capture as a new step");
  EXPECT_FALSE(sceneOfStep(a.session().document, 2, false).camera.zFar);
}

TEST(Writing, TheListOfStepsOpensAtThePresentOne) {
  Driver d({"lesson:vertex"});
  d.editor().goTo(11);
  for (const char* name : {"Lessons", "Write or edit a lesson"}) d.click(name);
  EXPECT_TRUE(d.state().spots.contains("grip 12"));
}

}  // namespace
}  // namespace pinhole::test
