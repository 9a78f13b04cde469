#include <gmock/gmock.h>

#include "android/handset.h"
#include "shell/native/native.h"

namespace pinhole::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using ui::Purpose;
using Keyboard = android::Keyboard;

constexpr const char* kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

double distanceOf(const Scene& scene) {
  return glm::distance(*scene.camera.eye, *scene.camera.at);
}

bool within(const Rect& outer, const Rect& inner) {
  return outer.contains(inner.corner()) && outer.contains(inner.corner() + inner.size() - 1.0);
}

std::size_t boxesOf(const Handset& h) {
  return diskStorage().list(h.folder / "files/shelf").size();
}

TEST(Touch, OneFingerOrbitsAsOneUndoStep) {
  Handset h;
  const Scene before = h.scene();
  h.drag(Handset::middle(h.view(1)), {40, 0});
  EXPECT_LT(h.scene().camera.eye->x, before.camera.eye->x);  // The scene follows the finger to the right.
  EXPECT_NEAR(h.scene().camera.eye->y, before.camera.eye->y, 0.01);
  EXPECT_NEAR(distanceOf(h.scene()), distanceOf(before), 0.01);
  EXPECT_FALSE(h.scene().probe.show);
  h.workspace().editor.undo();
  EXPECT_EQ(h.scene(), before);
}

TEST(Touch, TwoFingersZoomAndPanEvenAfterOneHasLifted) {
  Handset h;
  const Scene before = h.scene();
  const Vec2 at = Handset::middle(h.view(1));
  const Vec2 apart(40, 0);
  h.touch(Handset::kDown, {at - apart});
  h.touch(Handset::kSecondDown, {at - apart, at + apart});
  h.touch(Handset::kMove, {at - 2.0 * apart, at + 2.0 * apart});
  h.touch(Handset::kSecondUp, {at - 2.0 * apart, at + 2.0 * apart});
  h.settle();
  EXPECT_NEAR(distanceOf(h.scene()), distanceOf(before) / 2, 0.01);
  EXPECT_NEAR(glm::distance(*h.scene().camera.at, *before.camera.at), 0, 1e-9);

  const Vec2 down(0, 30);
  h.touch(Handset::kSecondDown, {at - 2.0 * apart, at});
  h.touch(Handset::kMove, {at - 2.0 * apart + down, at + down});
  h.touch(Handset::kSecondUp, {at - 2.0 * apart + down, at + down});
  h.touch(Handset::kUp, {at - 2.0 * apart + down});
  h.settle();
  // At AT, the square picture spans 2·distance·tan(fovy/2).
  const int side = std::min(h.view(1).width, h.view(1).height);
  const double span = distanceOf(before) * std::tan(glm::radians(before.camera.fovy / 2));
  EXPECT_NEAR(glm::distance(*h.scene().camera.at, *before.camera.at), span * down.y / side, 0.01);
  EXPECT_GT(h.scene().camera.at->y, before.camera.at->y);
  EXPECT_FALSE(h.scene().probe.show);
}

TEST(Touch, ATapProbesWithAMagnifierAndADoubleTapFits) {
  Handset h;
  const Vec2 at = Handset::middle(h.view(1));
  h.scene().camera.eye = Vec3(0, 0, 500);
  h.frame();
  h.settle();
  h.wait();
  for (const auto action : {Handset::kDown, Handset::kUp, Handset::kDown, Handset::kUp}) h.touch(action, {at});
  for (int i = 0; i < 10; ++i) h.frame(0.12);  // As slowly as a large model draws.
  h.settle();
  EXPECT_LT(distanceOf(h.scene()), 20);
  EXPECT_FALSE(h.scene().probe.show);

  h.tapAt(at);
  EXPECT_TRUE(h.scene().probe.show);
  EXPECT_NEAR(glm::distance(h.scene().probe.at, Vec2(0.5)), 0, 0.01);
  ASSERT_TRUE(h.app().ui().magnifier());
  EXPECT_TRUE(within(h.view(1), h.app().ui().magnifier()->rect));
  EXPECT_FALSE(h.app().ui().magnifier()->rect.contains(at));
}

TEST(Touch, ACancelledTouchChangesNothing) {
  Handset h;
  const Scene before = h.scene();
  const Vec2 at = Handset::middle(h.view(1));
  const auto cancelled = [&] {
    h.touch(Handset::kCancel, {at});
    h.settle();
    return h.scene() == before && !h.workspace().editor.canUndo();
  };
  for (const Vec2& from : {at, Handset::middle(h.view(0)), h.spot("camera.eye.0"), h.spot("view.scrub")}) {
    h.slide(from, {40, 0});
    h.settle();
    EXPECT_NE(h.scene(), before);
    EXPECT_TRUE(cancelled());
  }
  h.touch(Handset::kDown, {at});
  EXPECT_TRUE(cancelled());
  h.touch(Handset::kDown, {at});
  h.touch(Handset::kSecondDown, {at, at + 30.0});
  h.touch(Handset::kMove, {at, at + 60.0});
  EXPECT_TRUE(cancelled());

  h.tap("camera.eye.0");
  h.type("7");
  h.touch(Handset::kDown, {{1, at.y}});  // As the system's Back gesture begins.
  h.touch(Handset::kCancel, {at});
  h.type("5\n");
  EXPECT_EQ(h.scene().camera.eye->x, 75);
}

TEST(Touch, PanelsScrollUnderTheFingerAndGlideOn) {
  Handset h;
  const Scene before = h.scene();
  const Vec2 up = h.spot("camera.up.0");
  h.drag(up, {3, -60});
  EXPECT_NEAR(h.spot("camera.up.0").y, up.y - 60, 1);

  const Vec2 near = h.spot("camera.near");
  h.slide(near, {0, -24});
  h.touch(Handset::kUp, {near - Vec2(0, 24)});
  for (int i = 0; i < 6; ++i) h.frame();
  EXPECT_LT(h.spot("camera.near").y, near.y - 40);
  h.touch(Handset::kDown, {near});  // It stops the glide, and is no tap.
  h.touch(Handset::kUp, {near});
  h.settle();
  EXPECT_EQ(h.keyboard, Keyboard::none);
  EXPECT_EQ(h.scene(), before);
}

TEST(Touch, ShaderTextSlidesSideways) {
  Handset h;
  h.scene().view.shader = 0;
  h.app().redraw();
  h.settle();
  h.tap("Code");
  h.frame();
  const Vec2 at = h.state().spots.at("code").corner() + Vec2(150, 64);  // Below the first lines.
  const auto patchAt = [&](const Vec2& corner) {
    return h.target->read({corner.x, Handset::kUpright.y - corner.y}, {60, 60});
  };
  const auto before = patchAt(at);
  h.drag(at, {-80, 0});  // The first half of the way decides what the drag is.
  EXPECT_FALSE(patchAt(at) == before);
  EXPECT_TRUE(patchAt(at - Vec2(40, 0)) == before);
  EXPECT_EQ(h.keyboard, Keyboard::none);
}

TEST(Touch, ThePadWalksAtEyeHeight) {
  Handset h;
  h.scene().camera.walk = true;
  h.frame();
  const Scene before = h.scene();
  const Vec2 pad = h.spot("walk pad");
  h.slide(pad, {0, -40});
  h.settle();
  h.touch(Handset::kUp, {pad});
  h.settle();
  h.settle();
  EXPECT_FALSE(h.state().walking);
  EXPECT_EQ(h.scene().camera.eye->y, before.camera.eye->y);
  EXPECT_LT(glm::distance(*h.scene().camera.eye, *before.camera.at), distanceOf(before) - 0.1);
}

TEST(Touch, AFieldStaysInSightAndInFocusAboveTheKeyboard) {
  // A small phone, one on its side, and a tablet.
  for (const auto& [size, keyboard] :
       {std::pair(glm::ivec2(360, 640), 290), {Handset::kOnItsSide, 220}, {{1280, 800}, 400}}) {
    SCOPED_TRACE(size.x);
    Handset h(size);
    h.tap("camera.up.0");
    EXPECT_EQ(h.keyboard, Keyboard::text);
    h.phone->setDisplay(1, {0, 30, 0, keyboard});
    h.settle();
    EXPECT_TRUE(within({0, 30, size.x, size.y - 30 - keyboard}, h.state().spots.at("camera.up.0")));
    const int requests = h.keyboardRequests;
    h.type("-0,2");
    h.tap("camera.up.0");  // In case that the keyboard was put away.
    EXPECT_EQ(h.keyboardRequests, requests + 1);
    h.type("\n");
    EXPECT_EQ(h.scene().camera.up.x, -0.2);
    EXPECT_EQ(h.keyboard, Keyboard::none);
  }
}

TEST(Touch, TheKeyboardStaysFromOneFieldToTheNext) {
  Handset h;
  h.tap("camera.eye.0");
  h.tap("camera.eye.1");
  EXPECT_EQ(h.keyboardRequests, 2);
  EXPECT_EQ(h.keyboard, Keyboard::text);
  h.tap("sheet");
  EXPECT_EQ(h.keyboardRequests, 3);
  EXPECT_EQ(h.keyboard, Keyboard::none);
}

TEST(Touch, AHeldFingerShowsALabelsHelp) {
  Handset h;
  const auto drawn = [] { return ImGui::GetDrawData()->CmdListsCount; };
  const int windows = drawn();
  h.touch(Handset::kDown, {{20, h.spot("camera.eye.0").y}});
  h.settle();
  EXPECT_EQ(drawn(), windows + 1);
  h.touch(Handset::kUp, {{20, h.spot("camera.eye.0").y}});
  h.settle();
  EXPECT_EQ(drawn(), windows);
}

TEST(Touch, BackClosesOneThingAtATime) {
  Handset h;
  const auto back = [&] {
    const bool closed = h.app().back();
    h.settle();
    return closed;
  };
  h.tap("☰");
  h.tap("File");
  EXPECT_TRUE(back());
  EXPECT_FALSE(h.state().spots.contains("File"));
  EXPECT_TRUE(h.state().sheetOpen);
  EXPECT_TRUE(back());
  EXPECT_FALSE(h.state().sheetOpen);
  EXPECT_FALSE(back());
}

TEST(PhoneLayout, StacksUprightAndKeepsClearOfTheBars) {
  Handset upright;
  EXPECT_LE(upright.view(0).y + upright.view(0).height, upright.view(1).y);
  EXPECT_LE(upright.view(1).y + upright.view(1).height, upright.layout().panel.y);
  EXPECT_EQ(upright.layout().strip.y, 30);
  EXPECT_EQ(upright.layout().panel.y + upright.layout().panel.height, 873 - 24);
}

/// Adds the controls on screen that are too small for a finger, or stick out sideways.
void noteMisfits(Handset& h, std::set<std::string>& misfits) {
  for (const auto& [name, rect] : h.state().spots) {
    const Rect& all = h.layout().all;
    if (std::min(rect.width, rect.height) < 48 || rect.x < all.x || rect.x + rect.width > all.x + all.width) {
      misfits.insert(name + " " + std::to_string(rect.width) + "x" + std::to_string(rect.height));
    }
  }
}

TEST(PhoneLayout, EveryTargetIsAtLeast48Dp) {
  Handset h({360, 5000});  // So tall that whole pages show.
  std::set<std::string> misfits;
  const auto look = [&] {
    h.app().redraw();
    h.settle();
    h.frame();
    noteMisfits(h, misfits);
  };
  h.scene().view.layout = Layout::camera;
  for (int stage = 0; stage <= static_cast<int>(Stage::compare); ++stage) {
    h.scene().view.stage = static_cast<Stage>(stage);
    look();
  }
  h.tap("view.stage");
  look();
  h.tap("Lesson editor");
  h.tap("Capture as a new step");
  look();
  h.tap("☰");
  for (const char* part : {"Help", "Lessons", "Show", "View", "Edit", "File"}) h.tap(part);
  look();
  h.tap("Save a picture…");
  look();
  EXPECT_THAT(misfits, IsEmpty());
}

TEST(PhoneLayout, EveryLessonStepsControlsFit) {
  Handset h({360, 1500});
  std::set<std::string> misfits;
  for (const std::string& lesson : lessonNames()) {
    h.open("lesson:" + lesson);
    Editor& editor = h.workspace().editor;
    for (std::size_t step = 0; step < editor.session().document.steps.size(); ++step) {
      editor.goTo(step);
      h.scene().antialias = false;
      h.frame();
      h.frame();  // The first has found out whether the panel needs a scroll bar.
      noteMisfits(h, misfits);
      EXPECT_TRUE(h.state().spots.contains("▶"));
    }
  }
  EXPECT_THAT(misfits, IsEmpty());
}

TEST(PhoneLayout, ALessonIsPlayedByTapsEitherWayUp) {
  for (const glm::ivec2 size : {Handset::kUpright, Handset::kOnItsSide}) {
    Handset h(size);
    h.open("lesson:tour");
    const Session& session = h.workspace().editor.session();
    std::set<std::string> misfits;
    for (std::size_t taps = 0; session.step != 2 && taps < 6; ++taps) {
      h.tap("▶");
      noteMisfits(h, misfits);
    }
    EXPECT_EQ(session.step, 2);
    EXPECT_THAT(misfits, IsEmpty());
  }
}

TEST(Streams, AFolderOpensItsSceneOrElseItsTopModels) {
  Handset h;
  h.documents = {{"a/one.obj", kTriangle},       {"a/old/two.obj", kTriangle}, {"a/readme.txt", "Hello"},
                 {"a/meta.json", "{\"by\": 1}"}, {"a/film.mp4", "not read"},   {"b/photo.png", ""}};
  h.pick(Purpose::open, {"a"});
  ASSERT_EQ(h.scene().objects.size(), 1);
  const std::string model = h.scene().objects[0].model;
  EXPECT_THAT(diskStorage().list(model.substr(0, model.rfind('/'))), testing::Not(testing::Contains("film.mp4")));

  h.documents["a/s.json"] = R"({"pinhole": 1, "objects": [{"model": "old/two.obj"}]})";
  h.pick(Purpose::open, {"a"});
  ASSERT_EQ(h.scene().objects.size(), 1);
  EXPECT_THAT(h.scene().objects[0].model, testing::EndsWith("/a/old/two.obj"));
  EXPECT_EQ(h.messages(), "");

  h.pick(Purpose::open, {"b"});
  EXPECT_EQ(h.messages(), "b: this folder holds no model or scene");
  EXPECT_EQ(boxesOf(h), 2);
}

TEST(Streams, OddNamesStayInTheirBoxAndBadChoicesAreNamed) {
  Handset h;
  h.documents = {{"1", kTriangle}, {"x/m.obj", kTriangle}, {"y/m.obj", "v 0 0 0\nf 1 2 3\n"}, {"big.obj", ""}};
  h.oddities["big.obj"] = {"big.obj", "big.obj", false, 3'000'000'000};
  for (const std::string& name : {std::string("../../m.obj"), std::string(400, 'n') + ".obj"}) {
    h.oddities["1"] = {"1", name};
    h.pick(Purpose::open, {"1"});
    EXPECT_EQ(h.messages(), "");
    EXPECT_EQ(pathOf(h.scene().objects.at(0).model).parent_path().parent_path(), pathOf(h.folder / "files/shelf"));
  }
  const Scene before = h.scene();
  const auto refusal = [&](const std::vector<std::string>& uris) {
    h.workspace().status.messages.clear();
    h.pick(Purpose::open, uris);
    return h.messages();
  };
  EXPECT_EQ(refusal({"x/m.obj", "y/m.obj"}), "m.obj: two of the files have this name");
  EXPECT_THAT(refusal({"y/m.obj"}), testing::StartsWith("m.obj:2: "));
  EXPECT_THAT(refusal({"big.obj"}), HasSubstr("more than 2 GB"));
  for (int i = 0; i < 2001; ++i) h.documents["many/" + std::to_string(i)];
  EXPECT_THAT(refusal({"many"}), HasSubstr("more than 2000 files"));
  EXPECT_EQ(h.scene(), before);
}

TEST(Streams, SaveAsksWhereOnceAndNeverOverwritesWhatWasOpened) {
  Handset h;
  const std::string original = R"({"pinhole": 1, "objects": [{"model": "builtin:cube"}]})";
  h.documents["s.json"] = original;
  h.pick(Purpose::open, {"s.json"});
  const auto save = [&](double fovy) {
    h.scene().camera.fovy = fovy;
    h.picking.reset();
    ui::save(h.app().ui().context(h.app().views()));
    h.frame();
    h.settle();
  };
  save(21);
  ASSERT_EQ(h.picking, Purpose::save);
  h.pick(Purpose::save, {"mine"});
  EXPECT_THAT(h.documents["mine"], HasSubstr("\"fovy\": 21"));

  h.phone->pause();
  h.launch();
  save(22);
  EXPECT_FALSE(h.picking);
  EXPECT_THAT(h.documents["mine"], HasSubstr("\"fovy\": 22"));
  EXPECT_FALSE(h.workspace().editor.unsaved());
  EXPECT_EQ(h.documents["s.json"], original);
}

TEST(Lifecycle, APickersAnswerMayReachANewProcess) {
  Handset h;
  h.documents = {{"m.obj", kTriangle}};
  h.pick(Purpose::addModel, {"m.obj"});
  h.phone->pause();
  h.documents.clear();
  h.launch(false);
  h.phone->picked(Purpose::save, {"s.json"});
  h.settle();
  EXPECT_EQ(h.messages(), "");
  EXPECT_THAT(h.documents["s.json"], HasSubstr("packed:"));
}

TEST(Lifecycle, WorkComesBackAfterAPauseAndIsOfferedAfterACrash) {
  Handset h;
  h.documents = {{"m.obj", kTriangle}};
  h.pick(Purpose::addModel, {"m.obj"});
  const std::string model = h.scene().objects.back().model;
  const auto restored = [&] { return h.scene().objects.back().model == model; };
  h.phone->pause();
  h.launch();
  EXPECT_TRUE(restored());
  EXPECT_TRUE(h.workspace().editor.unsaved());
  EXPECT_EQ(h.workspace().status.recoverable, "");

  h.launch();  // Without a pause.
  EXPECT_FALSE(restored());
  h.tap("Restore it");
  EXPECT_TRUE(restored());
  EXPECT_EQ(h.messages(), "");

  h.app().requestQuit();
  h.settle();
  h.tap("Don't save");
  EXPECT_TRUE(h.quitted);
  h.phone->pause();
  h.launch();
  EXPECT_FALSE(restored());
  EXPECT_EQ(h.workspace().status.recoverable, "");
  EXPECT_EQ(boxesOf(h), 0);
}

}  // namespace
}  // namespace pinhole::test
