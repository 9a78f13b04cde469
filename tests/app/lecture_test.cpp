#include <set>

#include <gmock/gmock.h>

#include "app/driver.h"
#include "app/handout.h"
#include "platform/base64.h"

// What a class sees: themes, typed numbers, questions, edited shaders and links.

namespace pinhole::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string captionOf(Driver& d) {
  return ui::stepTextOf(d.app->ui().context(d.app->views())).caption;
}

/// How many pixels of a rectangle on screen a test holds for.
template <class Test>
int countIn(const Image& image, const Rect& rect, const Test& test) {
  int count = 0;
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    for (int x = rect.x; x < rect.x + rect.width; ++x) count += test(image.pixel(x, image.height - 1 - y)) ? 1 : 0;
  }
  return count;
}

bool isGreen(const std::uint8_t* pixel) {
  return pixel[0] < 60 && pixel[1] > 180 && pixel[2] < 60;
}

TEST(Theme, TheLightOneHasDarkLettersOnLightPanels) {
  Driver d;
  d.press(keyOf('t'));
  const Rect panel = d.app->ui().layout().panel;
  const int dark = countIn(d.picture(), panel, [](const std::uint8_t* pixel) { return pixel[1] < 100; });
  EXPECT_GT(dark, 500);
  EXPECT_LT(dark, panel.width * panel.height / 10);
}

TEST(Fields, TakeWhatWasTyped) {
  Driver d;
  for (const auto& [text, value] : {std::pair("−3", -3.0),
                                    {"1/4", 0.25},
                                    {"sqrt(2)", 1.41421356237},
                                    {"+2", 2},
                                    {"1,5", 1.5},
                                    {"cos(60) + 0.000000000000000000000000000000000000 + 1", 1.5}}) {
    d.enter("camera.eye.0", text);
    EXPECT_NEAR(d.scene().camera.eye->x, value, 1e-10) << text;
  }
  d.click("camera.eye.0");
  const ui::Event tab{.type = EventType::keyDown, .key = Key::tab};
  for (const ui::Event& event : {tab, {.type = EventType::keyUp, .key = Key::tab}}) d.app->handle(event);
  d.type("sqrt(49)");
  d.press(Key::enter);
  EXPECT_EQ(Vec2(*d.scene().camera.eye), Vec2(1.5, 7));
}

TEST(Fields, RefuseAnythingElseInPlaceAndKeepTheirValue) {
  Driver d({"builtin:cube"});
  for (const auto& [text, cause] : {std::pair("12/x", "\"x\" is not known"), {"200", "outside 0.1 to 179"}}) {
    d.enter("camera.fovy", text);
    EXPECT_EQ(d.scene().camera.fovy, 35) << text;
    EXPECT_THAT(d.state().refusal.value().cause, HasSubstr(cause));
  }
  d.enter("camera.near", "2+");
  EXPECT_EQ(d.scene().camera.zNear, std::nullopt);
  EXPECT_FALSE(d.editor().canUndo());
  d.enter("camera.fovy", "20");
  EXPECT_FALSE(d.state().refusal);
}

TEST(Fields, TakeAllWaitingCharactersInOneFrame) {
  Driver d;
  d.click("camera.fovy");
  for (const char c : std::string_view("10+2*3.5")) {
    d.app->handle({.type = EventType::keyDown, .key = keyOf(c)});
    d.app->handle({.type = EventType::text, .id = c});
    d.app->handle({.type = EventType::keyUp, .key = keyOf(c)});
  }
  d.frame(0.5);
  EXPECT_EQ(d.scene().camera.fovy, 17);
}

constexpr const char* kGreenLesson =
    R"({"pinhole": 2, "camera": {"eye": [0, 0, 5], "at": [0, 0, 0]}, "shading.mode": "unlit",
  "objects": [{"material.diffuse": [1, 0, 0], "position": [0.125, 0, 0]}], "background": [0, 1, 0], "steps": [
    {"hold": "picture", "set": {"view.layout": "split", "background": [0, 0, 0], "objects.0.material.diffuse": [0, 1, 0],
                                "objects.0.position": [0, 0, -40], "objects.0.scale": [30, 30, 1], "camera.near": 1,
                                "observer": {"focus": [0, 0, 4, 0.6], "yaw": 180, "pitch": 0}}},
    {"caption": "x is {objects.0.position}, and {vertex.world} goes to {vertex.camera}", "readouts": ["vertex"],
     "hold": ["vertex.camera,clip,gpu_clip"], "set": {"pick.vertex": 0}},
    {"hold": "numbers", "caption": "{camera.fovy}", "set": {"view.layout": "observer", "pick.vertex": 0}}]})";

TEST(Questions, AHeldPictureIsNotOnTheImagePlaneEither) {
  const Folder folder;
  Driver d({folder.write("l.json", kGreenLesson)});
  EXPECT_EQ(countIn(d.picture(), d.app->ui().layout().views, isGreen), 0);
  d.press(Key::pageDown);
  EXPECT_GT(countIn(d.picture(), d.view(0).rect, isGreen), 1000);
}

TEST(Questions, HoldBackTheResultAndShowTheGivens) {
  const Folder folder;
  Driver d({folder.write("l.json", kGreenLesson)});
  for (int i = 0; i < 2; ++i) d.press(Key::pageDown);
  EXPECT_THAT(captionOf(d), testing::MatchesRegex("x is \\(0.125, 0, 0\\), and \\((−|[0-9., ])+\\) goes to \\?"));
  const std::string handout =
      handoutOf(d.session().document, {}, d.workspace().assets, {.size = {200, 150}}, ui::Answers::folded);
  const std::size_t second = handout.find("<h2>2.");
  EXPECT_THAT(handout.substr(second, handout.find("<details", second) - second),
              AllOf(HasSubstr(">world</th>"), Not(HasSubstr(">camera</th>"))));
  d.press(Key::pageDown);
  EXPECT_THAT(captionOf(d), Not(HasSubstr("?")));
}

TEST(Questions, HeldNumbersAreNotInTheHandoutsPicture) {
  const Folder folder;
  Driver d({folder.write("l.json", kGreenLesson)});
  const std::string handout =
      handoutOf(d.session().document, {}, d.workspace().assets, {.size = {300, 200}}, ui::Answers::folded);
  const std::size_t start = handout.find("base64,", handout.find("<h2>3.")) + 7;
  const std::string png = handout.substr(start, handout.find('"', start) - start);
  Document open = d.session().document;
  open.steps[2].hold = {};
  EXPECT_THAT(handoutOf(open, {}, d.workspace().assets, {.size = {300, 200}}, ui::Answers::none), Not(HasSubstr(png)));

  Figure figure(d.workspace().assets, {.size = {300, 200}});
  const Scene scene = sceneOfStep(d.session().document, 2, false);
  figure.draw(scene);
  Overlay overlay = overlayOf(figure.views().views[0], {}, {});
  withhold(overlay, figure.views().views[0], {.numbers = true});
  for (const Label& label : overlay.top.labels)
    EXPECT_EQ(label.text.find_first_of("0123456789"), std::string::npos) << label.text;
}

TEST(Questions, NormalsHaveOneColourWhileTheirAngleIsHeld) {
  Driver d({"lesson:vertex"});
  d.editor().goTo(2, false);
  d.frame(1);
  d.settle();
  const auto reds = [&](const Hold& hold) {
    std::set<double> found;
    for (const Stroke& stroke : overlayOf(d.view(0), {.hold = hold}, {}).tested.strokes) found.insert(stroke.color.x);
    return found.size();
  };
  EXPECT_EQ(reds({}), 2U);
  EXPECT_EQ(reds(d.session().hold()), 1U);
}

TEST(Captions, ShowNoRawLiveValueDuringAGlide) {
  Driver d({"lesson:vertex"});
  d.editor().goTo(14, true);
  d.frame(1);
  d.app->handle({.type = EventType::keyDown, .key = Key::pageDown});
  for (int frame = 0; frame < 4; ++frame) {
    d.frame(0.1);
    EXPECT_THAT(captionOf(d), HasSubstr("the third row (0, 0, 2, 3)"));
  }
}

TEST(Shaders, AnEditStaysInItsStep) {
  Driver d({"lesson:vertex"});
  const auto green = [&] { return countIn(d.picture(), d.app->ui().layout().views, isGreen); };
  d.press(Key::pageDown);
  for (const Key key : {keyOf('r'), Key::pageUp}) {
    d.editor().set("shaders.phong.frag", "out vec4 c; void main() { c = vec4(0, 1, 0, 1); }");
    d.send({{EventType::pointerMove}});
    EXPECT_GT(green(), 1000);
    d.press(key);
    EXPECT_EQ(green(), 0);
  }
  d.control('z');
  EXPECT_GT(green(), 1000);
}

TEST(Sharing, ALinkGivesThePhoneTheProjectorsSceneAndNumbers) {
  std::string link;
  Scene shown;
  std::string caption;
  {
    Driver projector({"lesson:vertex"}, "", {1400, 800});
    projector.editor().goTo(16);
    projector.editor().set("camera.fovy", Vec4(61.5));
    projector.editor().set("objects.1.position", Vec4(0.125, 0.4, -0.75, 0));
    projector.editor().set("observer.yaw", Vec4(97.25));
    projector.press(keyOf('q'));
    EXPECT_THAT(projector.state().share.problem, HasSubstr("address"));
    projector.enter("Site", "https://example.org/cg/");
    projector.click("Copy the link");
    EXPECT_LT(projector.shell.copied.size(), 300U);
    projector.press(Key::escape);

    projector.editor().removeObject(0);
    projector.editor().set("shaders.unlit.frag", "// mine");
    projector.click("File");
    projector.click("Share a link");
    std::tie(link, shown, caption) = std::tuple(projector.shell.copied, projector.scene(), captionOf(projector));
  }
  ASSERT_THAT(link, testing::StartsWith("https://example.org/cg/#"));
  Driver phone({}, "", {400, 800});
  phone.app->openLink(link.substr(link.find('#') + 1), true);
  phone.settle();
  EXPECT_EQ(phone.scene(), shown) << phone.said();
  EXPECT_EQ(captionOf(phone), caption);
  EXPECT_EQ(phone.session().shownStep()->controls.back(), "objects.0.position");
}

TEST(Sharing, TheAddressFollowsTheStepAndLeadsBack) {
  const Folder folder;
  folder.write("models/m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("week/l.json",
               R"({"objects": [{"model": "../models/m.obj"}], "steps": [{}, {"set": {"ambient": [1, 1, 1]}}]})");
  Driver d;
  d.shell.site = folder / "week/..";
  d.shell.site = diskStorage().absolute(d.shell.site);
  d.app->openLink("open=week/l.json", true);
  d.settle();
  const std::string first = d.app->fragment();
  d.press(Key::pageDown);
  EXPECT_EQ(d.app->fragment(), "open=week/l.json&step=2&v=2") << d.said();
  const int opening = d.session().opening;
  d.app->openLink(first);
  d.settle();
  EXPECT_EQ(d.session().step, 0U);
  EXPECT_EQ(d.session().opening, opening);

  d.app->openLink("lesson=vertex&step=x");
  EXPECT_THAT(d.said(), HasSubstr("the link: it is damaged"));
  EXPECT_EQ(d.session().opening, opening);
}

TEST(Sharing, SaysWhatDoesNotFitAndWhatToDo) {
  const Folder folder;
  Driver d({folder.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")});
  d.workspace().preferences.site = "https://example.org/";
  d.press(keyOf('q'));
  EXPECT_THAT(d.state().share.problem, AllOf(HasSubstr("cannot carry m.obj"), Not(HasSubstr(folder / ""))));
  EXPECT_TRUE(d.state().spots.contains("Publish as one page…"));

  d.press(Key::escape);
  d.workspace().loader.open({{"lesson:vertex"}}, {});
  d.session().document.title = "My own";
  d.press(keyOf('q'));
  EXPECT_GT(d.state().share.url.size(), ui::kLongestQrCode);
  const std::string code = d.state().share.code;
  d.press(keyOf('q'));
  d.editor().markSaved();
  d.app->openLink(code.substr(code.find('#') + 1));
  d.settle();
  EXPECT_EQ(d.session().document.steps.size(), 1U) << d.said();
}

}  // namespace
}  // namespace pinhole::test
