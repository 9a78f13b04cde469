// Doing and writing exercises in the whole application, through input events.

#include <gmock/gmock.h>

#include <fmt/format.h>

#include "app/driver.h"
#include "app/handout.h"
#include "homework/shader_trials.h"
#include "overlay/caption.h"
#include "scene/document_json.h"
#include "scene/link.h"

namespace pinhole::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Ada's EYE is (6, 4, 6), so her n is (3, 2, 3)/√22, her u is (1, 0, −1)/√2 and her v is (−1, 3, −1)/√11.
constexpr const char* kLesson = R"({"pinhole": 2, "title": "Week 1", "steps": [
  {"caption": "EYE is {camera.eye}. What is the view matrix?", "answer": "Its n is {camera.n}.",
   "exercise": {"id": "view", "ask": "view.matrix", "points": 2, "vary": {"camera.eye": [[1, 1, 3], [9, 9, 9]]},
                "hints": ["Start with n.", "u is {camera.u}, in {view.matrix}."]}},
  {"set": {"objects": 1, "camera": {"eye": [0, 0, 8], "at": [0, 0, 0]}}, "reveal": {"objects.0.position": [2.125, 0, 0]},
   "exercise": {"id": "move", "match": ["objects.0.position"]}},
  {"set": {"objects": 1, "shaders.phong.frag": "out vec4 c; void main() { c = vec4(1, 0, 0, 1); }"},
   "reveal": {"shaders.phong.frag": "out vec4 c; void main() { c = vec4(0, 1, 0, 1); }"},
   "exercise": {"id": "green", "shader": "phong.frag"}},
  {"caption": "The end."}]})";
constexpr std::array kAdasView{"1/sqrt(2)", "0",     "-0.707", "0",         "-0.302", "0.905", "-0.302", "0",
                               "0.640",     "0.426", "0.640",  "-sqrt(88)", "0",      "0",     "0",      "1"};

class Homework : public testing::Test {
 protected:
  void SetUp() override {
    start();
    d->enter("Student id", "ada");
  }

  /// Without closing the last run, as after a crash.
  void start(const std::string& file = "") {
    d.reset();
    d.emplace(std::vector{file.empty() ? lesson : file}, "", glm::ivec2(760, 560), folder / "state");
  }

  void typeCells(bool transposed) {
    d->click("answer 1");
    for (int i = 0; i < 16; ++i) {
      d->control('a');
      d->type(kAdasView[transposed ? i % 4 * 4 + i / 4 : i]);
      d->press(Key::enter);
    }
  }

  void typeShader(std::string_view text) {
    d->click("Code");
    d->click("code");
    d->control('a');
    d->type(text);
  }

  ui::StepText words() { return ui::stepTextOf(d->app->ui().context(d->app->views())); }
  bool offers(const std::string& name) { return d->state().spots.contains(name); }

  Folder folder;
  const std::string lesson = folder.write("week1.json", kLesson);
  std::optional<Driver> d;
};

TEST_F(Homework, AWrongMatrixIsNamedAndAppliedAndARightOneOpensTheAnswer) {
  EXPECT_EQ(words().caption, "EYE is (6, 4, 6). What is the view matrix?");
  typeCells(true);
  EXPECT_THAT(words().answer, HasSubstr("transposed"));
  ASSERT_EQ(d->app->views().views.size(), 2U);
  EXPECT_NEAR(d->view(0).frame->camera.cameraFromWorld[2][3], -std::sqrt(88), 1e-9);
  EXPECT_NEAR(d->view(1).frame->camera.cameraFromWorld[3][2], -std::sqrt(88), 1e-9);
  EXPECT_FALSE(d->view(1).frame->instances.empty());  // The lesson has nothing of its own to look at.

  d->click("Hint");
  EXPECT_THAT(words().answer, testing::EndsWith("Start with n."));
  d->click("Hint");
  EXPECT_THAT(words().answer, testing::EndsWith("u is (0.707, 0, −0.707), in ?."));
  EXPECT_FALSE(offers("Hint"));

  typeCells(false);
  EXPECT_EQ(words().answer, "Right. Its n is (0.64, 0.426, 0.64).");
  EXPECT_EQ(d->session().hold(), Hold());
  EXPECT_FALSE(d->editor().unsaved());
}

TEST_F(Homework, NothingOpensTheAnswerOrChangesTheGivens) {
  EXPECT_FALSE(offers("Show the answer"));
  d->press(Key::pageDown);
  EXPECT_EQ(d->session().step, 1U);
  d->press(Key::pageUp);
  d->app->openLink(formatLink({.step = 1, .answered = true}));
  d->settle();
  EXPECT_EQ(d->session().step, 0U);
  EXPECT_FALSE(d->session().answered);
  EXPECT_THAT(words().answer, IsEmpty());

  const Vec2 middle = d->view(0).rect.corner() + d->view(0).rect.size() / 2.0;
  d->drag(middle, middle + 60.0);
  d->click("view.stage");
  d->click("Camera: pose, lens");
  d->enter("camera.eye.0", "1");
  EXPECT_EQ(d->scene().camera.eye, Vec3(6, 4, 6));
  EXPECT_THAT(d->state().refusal.value().cause, HasSubstr("The exercise gives this"));
  d->click("Edit");
  d->click("Copy the camera as glm calls");
  EXPECT_THAT(d->shell.copied, IsEmpty());
}

TEST(OpenExercises, LendTheirNumbersToNoLaterStep) {
  Folder folder;
  Driver d({folder.write("two.json", R"({"camera": {"eye": [3, 4, 12], "at": [0, 0, 0]}, "steps": [
      {"exercise": {"id": "n", "ask": "camera.n"}}, {"caption": "{camera.n}", "set": {"camera.eye": [0, 0, 1]}}]})")},
           "", {760, 560});
  for (const auto type : {EventType::pointerMove, EventType::pointerDown, EventType::pointerUp})
    d.app->handle({type, d.spot("▶")});
  for (int frame = 0; frame < 8; ++frame) {
    d.frame(0.01);
    EXPECT_THAT(ui::stepTextOf(d.app->ui().context(d.app->views())).caption, testing::AnyOf("", "(0, 0, 1)"));
  }
  EXPECT_EQ(d.session().step, 1U);
}

TEST(WrongMatrices, OfEveryKindChangeThePicture) {
  Folder folder;
  for (const std::string ask : {"world.matrix", "world.scale", "rotation.matrix", "normal.matrix", "view.rotate",
                                "projection.matrix", "viewport.matrix", "shadow.matrix", "vectors.matrix"}) {
    const std::string lesson = R"({"objects": [{"scale": [1, 2, 1]}], "shadow.show": true, "vectors.show": "cross",
        "steps": [{"exercise": {"id": "m", "ask": ")" +
                               ask + R"("}}]})";
    Driver d({folder.write("one.json", lesson)}, "", {760, 480});
    d.app->tutor().type("0 1 0; 1 0 0; 0 0.5 -1");
    d.frame(1);
    d.click("Check");
    ASSERT_EQ(d.app->views().views.size(), 2U) << ask;
    const Image screen = d.picture();
    const auto pixelOf = [&](const View& view, int i) {
      const Vec2 at = view.rect.corner() + view.rect.size() * Vec2(i % 20 + 5, i / 20 + 5) / 30.0;
      return int{screen.pixel(static_cast<int>(at.x), screen.height - static_cast<int>(at.y))[0]};
    };
    int different = 0;
    for (int i = 0; i < 400; ++i) different += std::abs(pixelOf(d.view(0), i) - pixelOf(d.view(1), i)) > 20 ? 1 : 0;
    EXPECT_GT(different, 10) << ask;
  }
}

TEST_F(Homework, AStudentsCopyKeepsItsAnswersFromTheEditorAndTheHandout) {
  d->app->choose(ui::Purpose::studentsCopy, {folder / "copy.json"});
  d->settle();
  start(folder / "copy.json");
  d->click("Lessons");
  d->click("Write or edit a lesson");
  EXPECT_FALSE(offers("No exercise"));
  d->press(Key::pageDown);
  EXPECT_EQ(d->session().step, 1U);
  const std::string handout =
      handoutOf(d->session().document, {}, d->workspace().assets, {.size = {120, 80}}, ui::Answers::shown);
  EXPECT_THAT(handout, HasSubstr("Target"));
  EXPECT_THAT(handout, Not(testing::AnyOf(HasSubstr("Answer"), HasSubstr("2.125"), HasSubstr("0, 1, 0, 1"))));
}

TEST(OpenExercises, ShowTheirAnswersInNoReadoutKeyOrLabel) {
  for (const std::string& sheet : sheetNames()) {
    Driver d({"lesson:" + sheet}, "", {300, 200});
    for (const std::size_t step : exerciseStepsOf(d.session().document)) {
      if (d.session().document.steps[step].exercise->ask.empty()) continue;
      d.editor().goTo(step);
      d.frame(1);
      const Problem* problem = d.app->tutor().problem();
      ASSERT_NE(problem, nullptr) << sheet << step << d.app->tutor().fault();
      const Hold hold = d.session().hold();
      const Frame& frame = *d.app->views().frame;
      std::vector<std::string> shown;
      for (const ReadoutInfo& readout : allReadouts()) {
        for (const Line& line : linesOf(readout.name, frame, problem->measured, hold))
          shown.push_back(line.quantity.text());
      }
      for (const std::string key : {"camera.fovy", "camera.focal", "camera.vpn", "objects.0.quaternion"}) {
        if (!hold.coversKey(key)) shown.push_back(valueOfKey(fieldOf(key), key, frame));
      }
      for (const View& view : d.app->views().views) {
        Overlay overlay = overlayOf(view, {.hold = hold}, problem->measured);
        withhold(overlay, view, hold);
        for (const Label& label : overlay.top.labels) shown.push_back(label.text);
      }
      const std::string answer = listedNumbers(problem->answer.numbers(), problem->answer.side());
      if (answer.size() > 3) {
        EXPECT_THAT(shown, testing::Each(Not(HasSubstr(answer)))) << sheet << ' ' << problem->exercise.id;
      }
    }
  }
}

TEST_F(Homework, PracticeHasOtherNumbersAndLeavesTheMarkedAnswerAlone) {
  d->click("answer 1");
  d->type("0.5");
  d->click("Practise");
  EXPECT_EQ(d->scene().camera.eye, Vec3(2, 4, 4));
  EXPECT_THAT(d->app->tutor().work().answer, IsEmpty());
  d->click("Show the answer");
  EXPECT_EQ(words().answer, "Its n is (0.333, 0.667, 0.667).");
  d->click("My own numbers");
  EXPECT_EQ(d->scene().camera.eye, Vec3(6, 4, 6));
  EXPECT_FALSE(d->session().answered);
  EXPECT_THAT(d->app->tutor().work().answer, testing::StartsWith("0.5;"));
}

TEST_F(Homework, TheTargetIsAGhostOrUnderAWipeAndInNoLink) {
  d->press(Key::pageDown);
  const auto redAt = [&](double x) {  // Of the point (x, 0, 1), 7 away under a fovy of 35°.
    const View& view = d->view(0);
    const Vec2 at =
        view.rect.corner() + view.rect.size() / 2.0 + Vec2(x / 7 / 0.3153 * view.frame->viewport.height / 2, 0);
    return d->picture().pixel(static_cast<int>(at.x), d->screen.size.y - static_cast<int>(at.y))[0];
  };
  const int background = redAt(-2.5);
  const int ghost = redAt(2.5);
  EXPECT_GT(ghost, background + 20);
  d->click("Wipe");
  EXPECT_GT(redAt(2.5), ghost + 20);
  EXPECT_NEAR(redAt(0.5), background, 1);

  d->enter("objects.0.position.0", "1.25");
  d->click("Check");
  EXPECT_EQ(words().answer, "Not yet. The cube is too far left.");
  EXPECT_THAT(parseLink(d->app->fragment()).set, IsEmpty());
  d->control('z');
  EXPECT_THAT(d->app->tutor().work().answer, IsEmpty());
  d->enter("objects.0.position.0", "2.1");
  d->click("Check");
  EXPECT_EQ(words().answer, "Right.");
  EXPECT_FALSE(parseLink(d->app->fragment()).answered);
  d->control('z');
  d->control('z');
  EXPECT_THAT(d->app->tutor().handIn(), HasSubstr("objects.0.position=2.1,0,0"));
}

TEST_F(Homework, AWrongShaderShowsTheDifferenceAndProbesIt) {
  d->press(Key::pageDown);
  d->press(Key::pageDown);
  EXPECT_FALSE(offers("Restore the original"));
  d->click("Check");
  EXPECT_EQ(words().answer, "There is nothing to check yet.");
  typeShader("out vec4 c; void main() { c = vec4(0, 1, 1, 1); }");
  EXPECT_EQ(words().answer, "");
  d->click("Check");
  ASSERT_TRUE(d->scene().probe.show);
  EXPECT_FALSE(d->app->views().frame->probe->fragments.empty());
  const Vec2 middle = d->spot("Difference");
  const Image screen = d->picture();
  const std::uint8_t* blue = screen.pixel(static_cast<int>(middle.x), d->screen.size.y - static_cast<int>(middle.y));
  EXPECT_THAT(std::vector(blue, blue + 3), testing::ElementsAre(0, 0, 255));

  typeShader("out vec4 c; void main() { c = vec4(0, 1, 0, 1); }");
  d->click("Check");
  EXPECT_EQ(words().answer, "Right.");
  EXPECT_FALSE(d->editor().unsaved());
  EXPECT_THAT(formatSession(d->session().asWritten()), testing::Eq(formatSession(d->session())));
}

TEST_F(Homework, ProgressOutlastsACrashAndIsEachStudentsOwn) {
  typeCells(true);
  typeCells(false);
  d->press(Key::pageDown);
  d->enter("objects.0.position.0", "1.25");
  d->press(Key::pageDown);
  typeShader("unfinished");
  start();
  EXPECT_THAT(words().answer, testing::StartsWith("Right."));
  d->press(Key::pageDown);
  EXPECT_EQ(d->scene().objects[0].position.x, 1.25);
  d->press(Key::pageDown);
  EXPECT_EQ(d->scene().shaders["phong.frag"], "unfinished");

  d->click("Hand in…");
  d->click("Save the hand-in…");
  EXPECT_EQ(d->state().file.name, "week-1-hand-in-ada.json");
  d->click("Save");
  const HandIn handIn = parseHandIn(readText(diskStorage(), folder / "week-1-hand-in-ada.json"));
  EXPECT_EQ(handIn.student, "ada");
  EXPECT_EQ(handIn.work.size(), 3U);
  EXPECT_EQ(handIn.work.at("view").tries.size(), 1U);
  EXPECT_EQ(readText(diskStorage(), lesson), kLesson);

  d->click("Hand in…");
  d->enter("Student id", "bob");
  EXPECT_THAT(parseHandIn(d->app->tutor().handIn()).work, IsEmpty());
  d->enter("Student id", "ADA");
  EXPECT_EQ(parseHandIn(d->app->tutor().handIn()).work, handIn.work);
}

TEST_F(Homework, OnAPhoneTheKeyboardLeavesTheAnswerAndCheckInReach) {
  const auto keyboard = [&](int height) {
    d->screen = {.size = {390, 760}, .insets = {0, 0, 0, height}, .touch = true};
    d->app->setScreen(d->screen);
    d->settle();
  };
  const auto tap = [&](const std::string& name) {
    d->now += 1;
    d->send({{EventType::touchDown, d->spot(name)}, {EventType::touchUp, d->spot(name)}});
  };
  keyboard(0);
  tap("answer 1");
  keyboard(300);
  for (int i = 0; i < 16; ++i) {
    EXPECT_LT(d->spot("answer " + std::to_string(i + 1)).y, 460) << i;
    d->type(kAdasView[i % 4 * 4 + i / 4]);
    d->press(Key::enter);
  }
  keyboard(0);
  EXPECT_TRUE(offers("verdict"));
  tap("▶");
  tap("▶");
  tap("code");
  keyboard(300);
  EXPECT_GT(d->state().spots.at("code").height, 120);
  tap("Check");
  keyboard(0);
  EXPECT_THAT(words().answer, testing::StartsWith("There is nothing"));
  EXPECT_TRUE(offers("verdict"));
}

TEST_F(Homework, DamagedProgressIsPutAsideAndSaidToBe) {
  d->click("answer 1");
  d->type("7");
  const std::string file = "state/homework/" + diskStorage().list(folder / "state/homework").at(0);
  folder.write(file, R"({"student": "ada", "answers": {"view": "7)");
  start();
  EXPECT_THAT(d->said(), HasSubstr("your earlier work on this sheet is here"));
  EXPECT_EQ(d->scene().camera.eye, Vec3(6, 4, 6));
  d->click("answer 1");
  d->type("8");
  EXPECT_EQ(diskStorage().list(folder / "state/homework").size(), 2U);
}

TEST(Authoring, MakesARowIntoAnExerciseAndTriesItAsAStudent) {
  Folder folder;
  Driver d({"builtin:cube"}, "camera.eye=5,5,6; camera.at=0,0,0", {500, 700});
  d.screen.density = 0.5;  // The whole editor is on screen.
  d.app->setScreen(d.screen);
  d.settle();
  d.click("Lessons");
  d.click("Write or edit a lesson");
  d.click("Capture as a new step");
  const auto find = [&](const char* button, const char* words) {
    d.click(button);
    d.type(words);
    d.press(Key::enter);
  };
  find("Ask for a value…", "view matrix");
  find("Vary a number…", "camera.eye");
  for (int i = 0; i < 3; ++i) {
    d.enter(fmt::format("from camera.eye.{}", i), i == 2 ? "3" : "1");
    d.enter(fmt::format("to camera.eye.{}", i), "9");
  }
  d.enter("Points", "2");
  d.click("Add a hint");
  d.click("Hint 1");
  d.type("Start with n.");
  d.enter("trial student", "ada");
  d.click("Try it as student");
  EXPECT_EQ(d.scene().camera.eye, Vec3(6, 4, 6));
  d.click("Show the answer");
  d.click("Stop trying it");
  EXPECT_EQ(d.scene().camera.eye, Vec3(5, 5, 6));

  d.click("Capture as a new step");
  find("Match the picture…", "camera.fovy");
  d.click("Capture as a new step");
  d.click("Write the shader");
  d.editor().set("shaders.phong.frag", std::string("out vec4 c; void main() { c = vec4(1); }"));
  d.frame(1);
  d.click("Recapture");
  d.editor().set("lights.0.position", Vec4(1, 0, 0, 0));
  d.frame(1);
  d.click("Also test on this scene");
  EXPECT_THAT(d.said(), IsEmpty());
  d.click("unseen 1");
  d.app->choose(ui::Purpose::studentsCopy, {folder / "copy.json"});
  d.settle();

  const Document copy = parseDocument(readText(diskStorage(), folder / "copy.json"), "copy.json").document;
  const Range eye{.key = "camera.eye", .low = {1, 1, 3, 0}, .high = {9, 9, 9, 0}};
  EXPECT_TRUE(copy.steps[0].exercise ==
              (Exercise{.id = "view", .points = 2, .ask = "view.matrix", .vary = {eye}, .hints = {"Start with n."}}));
  EXPECT_THAT(copy.steps[1].exercise->match, testing::ElementsAre("camera.fovy"));
  EXPECT_EQ(copy.steps[2].exercise->pictures.size(), 2U);
  EXPECT_TRUE(copy.steps[2].exercise->scenes.at(0).unseen);
}

}  // namespace
}  // namespace pinhole::test
