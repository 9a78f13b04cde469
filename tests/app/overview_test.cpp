#include <gmock/gmock.h>

#include "app/driver.h"

// The overview of a lesson's steps, and the layout that is all picture.

namespace pinhole::test {
namespace {

constexpr const char* kLesson = R"({"pinhole": 1, "objects": [{}], "shading": {"mode": "unlit"}, "steps": [
    {"title": "Red", "set": {"objects.0.material.diffuse": [1, 0, 0]}},
    {"title": "Green", "set": {"objects.0.material.diffuse": [0, 1, 0]},
     "answer": "Blue", "reveal": {"objects.0.material.diffuse": [0, 0, 1]}},
    {"title": "Held", "hold": "picture", "set": {"objects.0.material.diffuse": [0, 0, 1]}},
    {"title": "No camera", "set": {"camera.eye": [0, 0, 0], "camera.at": [0, 0, 0]}}]})";

glm::ivec3 colorAt(const Image& image, const Vec2& at) {
  const std::uint8_t* pixel = image.pixel(static_cast<int>(at.x), image.height - 1 - static_cast<int>(at.y));
  return {pixel[0], pixel[1], pixel[2]};
}

TEST(Overview, ShowsEachStepWithoutItsAnswer) {
  const Folder folder;
  Driver d({folder.write("l.json", kLesson)});
  d.press(Key::f5);
  d.press(keyOf('o'));
  const Image seen = d.picture();
  EXPECT_EQ(colorAt(seen, d.spot("step 1")), glm::ivec3(255, 0, 0));
  EXPECT_EQ(colorAt(seen, d.spot("step 2")), glm::ivec3(0, 255, 0));
  int blue = 0;
  for (int i = 0; i < seen.width * seen.height; ++i)
    blue += colorAt(seen, {i % seen.width, i / seen.width}) == glm::ivec3(0, 0, 255) ? 1 : 0;
  EXPECT_EQ(blue, 0);
  EXPECT_EQ(gl::takeError(), 0U);
}

TEST(Overview, JumpsByKeysClickerMouseAndFinger) {
  const Folder folder;
  Driver d({folder.write("l.json", kLesson)});
  d.press(Key::f5);
  for (const Key key : {keyOf('b'), Key::pageDown, Key::pageDown, keyOf('b')}) d.press(key);
  EXPECT_EQ(d.session().step, 2U);
  for (const Key key : {keyOf('o'), Key::left, Key::escape}) d.press(key);
  EXPECT_EQ(d.session().step, 2U);
  EXPECT_TRUE(d.state().presenting);
  for (const Key key : {keyOf('o'), Key::left, Key::enter}) d.press(key);
  EXPECT_EQ(d.session().step, 1U);
  EXPECT_FALSE(d.session().answered);
  d.click("overview");
  d.click("step 1");
  EXPECT_EQ(d.session().step, 0U);
  for (const char* name : {"overview", "step 3"})
    d.send({{EventType::touchDown, d.spot(name)}, {EventType::touchUp, d.spot(name)}});
  EXPECT_EQ(d.session().step, 2U);
}

TEST(ModelLayout, IsAllPictureAndChangesNothingInTheScene) {
  Driver d({}, "", {1300, 700});
  const Scene before = d.scene();
  d.click("Just look at the model");
  EXPECT_EQ(d.view(0).rect, (Rect{0, 0, 1300, 700}));
  d.clickAt({450, 300});
  d.click("Show the pipeline");
  EXPECT_EQ(d.scene(), before);

  d.press(keyOf('m'));
  d.app->choose(ui::Purpose::open, {"builtin:torus"});
  d.settle();
  EXPECT_EQ(d.scene().view.layout, Layout::model);
  const auto distance = [&] { return glm::distance(d.scene().camera.eye.value(), d.scene().camera.at.value()); };
  const double filling = distance();
  d.press(keyOf('m'));
  EXPECT_GT(distance(), 1.1 * filling);  // Two views share the room that the panel leaves.
  EXPECT_FALSE(d.editor().unsaved());
}

TEST(ModelLayout, TheOrientationWidgetLooksAlongAnAxis) {
  Driver d({"builtin:cube"}, "view.layout=model; camera.eye=3,0,4; camera.at=0,0,0", {900, 600});
  d.click("from +x");
  EXPECT_EQ(d.scene().camera.eye, Vec3(5, 0, 0));
  d.click("from +x");
  EXPECT_EQ(d.scene().camera.eye, Vec3(-5, 0, 0));
  d.click("from +y");
  EXPECT_NEAR(d.scene().camera.eye.value().y, 5, 0.001);
  EXPECT_EQ(d.workspace().status.problem, "");
  d.drag(d.spot("orientation"), d.spot("orientation") - Vec2(0, 30));
  EXPECT_LT(d.scene().camera.eye.value().y, 4.9);
}

TEST(ModelLayout, TheOrientationWidgetKeepsOffTheButtonsOfANarrowWindow) {
  for (const int width : {240, 900}) {
    Driver d({"builtin:cube"}, "view.layout=model", {width, 600});
    const Rect axes = d.state().spots.at("orientation");
    const Rect button = d.state().spots.at("Show the pipeline");
    EXPECT_TRUE(axes.x >= button.x + button.width || axes.y >= button.y + button.height) << width;
    EXPECT_EQ(axes.y<button.y + button.height, width> 400) << width;
  }
}

TEST(ModelLayout, ADarkModelIsLitMoreAndStandsOut) {
  const std::string dark = "objects.0.material.diffuse=0.1,0.1,0.1; objects.0.material.specular=0,0,0;";
  Driver d({"builtin:sphere"}, dark + "view.layout=camera", {900, 600});
  const auto middle = [&] { return colorAt(d.picture(), d.view(0).rect.corner() + d.view(0).rect.size() / 2.0).y; };
  const int plain = middle();
  d.press(keyOf('m'));
  EXPECT_GT(middle(), 2 * plain);
  EXPECT_GT(colorAt(d.picture(), {20, 300}).y, middle() + 100);

  d.editor().set("background", Vec4(1, 0, 0, 0));
  d.app->redraw();
  d.settle();
  EXPECT_EQ(colorAt(d.picture(), {20, 300}), glm::ivec3(255, 0, 0));
}

TEST(Exports, TheWindowSavesAnSvgAndAHandoutWithoutAnswers) {
  const Folder folder;
  Driver d({folder.write("l.json", R"({"pinhole": 1, "objects": [{}], "view": {"layout": "observer"},
                                        "steps": [{"caption": "Why?", "answer": "Because"}]})")});
  for (const char* name : {"File", "Save a picture…", "Save as SVG…"}) d.click(name);
  d.type(folder / "figure");
  d.press(Key::enter);
  EXPECT_THAT(readText(diskStorage(), folder / "figure.svg"), testing::HasSubstr(">EYE</text>"));
  for (const char* name : {"File", "Export a handout…", "left out", "Export…"}) d.click(name);
  d.type(folder / "sheet");
  d.press(Key::enter);
  EXPECT_THAT(readText(diskStorage(), folder / "sheet.html"),
              testing::AllOf(testing::HasSubstr("Why?"), testing::Not(testing::HasSubstr("Because"))));
  EXPECT_EQ(gl::takeError(), 0U);
}

}  // namespace
}  // namespace pinhole::test
