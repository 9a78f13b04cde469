// The file format, each student's numbers, and what counts as right.

#include "geometry/hashing.h"
#include "homework/hand_in.h"
#include "homework/sheet.h"
#include "homework/students_copy.h"
#include "overlay/shader_readouts.h"
#include "platform/errors.h"

namespace pinhole::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using testing::ThrowsMessage;

constexpr const char* kView = R"("ask": "view.matrix", "vary": {"camera.eye": [[1, 1, 3], [9, 9, 9]]})";
constexpr const char* kCube = R"("objects": [{}], "camera": {"eye": [3, 4, 12], "at": [0, 0, 0]},)";

/// One step, whose exercise has the id "view".
Document lessonWith(std::string_view exercise, std::string_view base = "", std::string_view step = "") {
  return parseDocument(fmt::format(R"({{"pinhole": 2, {} "steps": [{{{} "exercise": {{"id": "view", {}}}}}]}})", base,
                                   step, exercise),
                       "lesson.json")
      .document;
}

Sheet opened(Document document) {
  return Sheet(std::move(document), "view");
}

std::string numbersAsText(const Patch& numbers) {
  std::string text;
  for (const Assignment& number : numbers) text += formatAssignment(number) + ' ';
  return std::string(trimmed(text));
}

// Marks depend on these numbers. The expected ones come from a separate program that follows docs/homework.md.

TEST(OwnNumbers, TheHashAndTheGeneratorGiveTheirPublishedValues) {
  EXPECT_EQ(hashOf("a"), 0xaf63dc4c8601ec8c);
  EXPECT_EQ(hashOf("foobar"), 0x85944171f73967e8);
  SplitMix random(1234567);
  EXPECT_EQ(random.next(), 6457827717110365317U);
  EXPECT_EQ(random.next(), 3203168211198807973U);
}

TEST(OwnNumbers, NeverChange) {
  Sheet sheet(lessonWith(kView));
  const auto of = [&](const Seed& seed) {
    return numbersAsText(problemOf(sheet.document, 0, seed, sheet.tools()).givens);
  };
  EXPECT_EQ(of({"ada"}), "camera.eye=6,4,6");
  EXPECT_EQ(of({" ADA\t"}), "camera.eye=6,4,6");
  EXPECT_EQ(of({"s1234567"}), "camera.eye=1,5,6");
  EXPECT_EQ(of({"김민준"}), "camera.eye=8,3,3");
  EXPECT_EQ(of({"007"}), "camera.eye=9,1,7");
  EXPECT_EQ(of({"ada", 1}), "camera.eye=2,4,4");

  Exercise exercise = *lessonWith(R"("ask": "view.matrix", "vary": {"camera.fovy": [20, 70], "camera.near": [0.5, 2],
      "camera.far": [10.5, 20, 2.5], "cull.face": {"one_of": ["none", "back", "front"]},
      "objects.0.position": [[-4, 0, -2], [4, 0, -9]]})")
                           .steps[0]
                           .exercise;
  exercise.id = "x";
  EXPECT_EQ(numbersAsText(numbersOf(exercise, {"ada"}, 0)),
            "camera.fovy=60 camera.near=0.6 camera.far=15.5 cull.face=back objects.0.position=3,0,-5");
}

TEST(OwnNumbers, AreRound) {
  EXPECT_EQ(roundStepOf(1, 3), 1);
  EXPECT_EQ(roundStepOf(1, 2), 0.1);
  EXPECT_EQ(roundStepOf(0.2, 0.6), 0.05);
  EXPECT_EQ(roundStepOf(20, 70), 5);
  EXPECT_EQ(roundStepOf(-180, 180), 10);
  EXPECT_EQ(roundStepOf(-1e12, 1e12), 1e11);
}

TEST(OwnNumbers, NeverMakeADegenerateCamera) {
  Sheet sheet(lessonWith(R"("ask": "view.matrix", "vary": {"camera.eye": [[-1, -5, -1], [1, 5, 1]]})"));
  const auto check = [&] {
    const Vec3 eye = sheet.vec3("camera.eye");
    EXPECT_GT(std::hypot(eye.x, eye.z), std::sin(glm::radians(14.0)) * glm::length(eye));
  };
  sheet.forStudents("view", check, 300);
  sheet.open("view", "s7");  // The third draw.
  EXPECT_EQ(numbersAsText(sheet.problem.givens), "camera.eye=0,2,-1");
  EXPECT_THAT([] { opened(lessonWith(R"("ask": "view.matrix", "vary": {"camera.eye": [[0, 1, 0], [0, 9, 0]]})")); },
              ThrowsMessage<BadValue>(HasSubstr("no numbers within the ranges will do")));
}

TEST(OwnNumbers, NeverFlattenAnObjectOrLineVectorsUp) {
  Sheet scales(lessonWith(R"("ask": "normal.matrix", "vary": {"objects.0.scale": [[-1, -1, -1], [1, 1, 1]]})", kCube));
  scales.forStudents("view", [&] { EXPECT_EQ(glm::abs(scales.vec3("objects.0.scale")), Vec3(1)); });
  Sheet vectors(lessonWith(R"("ask": "vectors.dot", "vary": {"vectors.a": [[-1, -1, 0], [1, 1, 0]]})",
                           R"("vectors": {"show": "dot", "b": [1, 1, 0]},)"));
  vectors.forStudents("view",
                      [&] { EXPECT_EQ(std::abs(vectors.vec3("vectors.a").x + vectors.vec3("vectors.a").y), 1); });
}

TEST(WorkItOut, TakesAViewMatrixWhoseEveryStepWasRoundedToThreeDecimals) {
  const auto rounded = [](const Vec3& v) { return glm::round(v * 1000.0) / 1000.0; };
  Sheet sheet(lessonWith(kView));
  const auto check = [&] {
    const Vec3 eye = sheet.vec3("camera.eye");
    const Vec3 n = rounded(eye / rounded(Vec3(glm::length(eye))));
    const Vec3 across(n.z, 0, -n.x);
    const Vec3 u = rounded(across / rounded(Vec3(glm::length(across))));
    const Mat3 rows = glm::transpose(Mat3(u, rounded(glm::cross(n, u)), n));
    Mat4 view(rows);
    view[3] = Vec4(-(rows * eye), 1);
    EXPECT_EQ(sheet.answer(view), "right");
    for (const auto& [column, error] : {std::pair(1, 0.01), {3, 0.06}}) {
      Mat4 off = view;
      off[column][2] += error;
      EXPECT_NE(sheet.answer(off), "right");
    }
  };
  sheet.forStudents("view", check, 500);
}

TEST(WorkItOut, ReadsWhatPeopleType) {
  Sheet n = opened(lessonWith(R"("ask": "camera.n")", kCube));  // (3, 4, 12) / 13
  for (const char* text : {"0.231, 0.308, 0.923", "(3/13, 4/13, 12/13)", "[.231 .308 .923]", "0,231; 0,308; 0,923",
                           "0,231 0,308 0,923", "0.231\n0.308\n0.923\n", "n = (3 / 13, 4 / sqrt(169), 1 − 1/13)",
                           "0.231,0.308,0.923,0", "0.231\t0.308\t0.923"}) {
    EXPECT_EQ(n.type(text), "right") << text;
  }
  for (const char* text : {"0.231, 0.308", "0.231; ; 0.923", "a, b, c", "1/0, 0, 0", "nan, nan, nan", "((((", "{}"})
    EXPECT_EQ(n.type(text), "unreadable") << text;
  EXPECT_EQ(n.type("0, 0, 0"), "wrong");
  EXPECT_EQ(n.type("1e308, 1e308, 1e308"), "wrong");
  EXPECT_EQ(n.type(" ; ; "), "not answered");

  Sheet scale = opened(lessonWith(R"("ask": "normal.matrix")", R"("objects": [{"scale": [2, 1, 4]}],)"));
  for (const char* text :
       {"1/2 0 0\n0 1 0\n0 0 1/4", "0,5; 0; 0\n0; 1; 0\n0; 0; 1 / 4", "[[0.5,0,0],[0,1,0],[0,0,0.25]]",
        R"(\begin{bmatrix}\frac{1}{2}&0&0\\0&1&0\\0&0&0.25\end{bmatrix})", "0.5 0 0 0; 0 1 0 0; 0 0 0.25 0; 0 0 0 1"}) {
    EXPECT_EQ(scale.type(text), "right") << text;
  }
  EXPECT_EQ(scale.type("2 0 0 0 1 0 0 0 4"), "L for its inverse transpose");
}

TEST(WorkItOut, TakesEquivalentAnswersOnlyWhereTheyAreEquivalent) {
  Sheet any = opened(lessonWith(R"("ask": "camera.n", "any_length": true)", kCube));
  EXPECT_EQ(any.type("3, 4, 12"), "right");
  EXPECT_EQ(any.type("-3, -4, -12"), "the z-flip");
  EXPECT_EQ(any.type("0, 0, 0"), "wrong");
  EXPECT_EQ(opened(lessonWith(R"("ask": "camera.n")", kCube)).type("3, 4, 12"), "not normalised");

  constexpr const char* kTurned = R"("objects": [{"rotation": [0, 90, 0]}], "slerp": {"to": [0, 90, 0]},)";
  EXPECT_EQ(opened(lessonWith(R"("ask": "rotation.q")", kTurned)).type("[-cos(45), (0, -sin(45), 0)]"), "right");
  EXPECT_EQ(opened(lessonWith(R"("ask": "rotation.angle")", kTurned)).type("-270°"), "right");
  EXPECT_NE(opened(lessonWith(R"("ask": "quaternions.sum")", kTurned)).type("-1.707, 0, -0.707, 0"), "right");
}

TEST(WorkItOut, WantsCountsExactAndTakesTheAuthorsTolerance) {
  Sheet count = opened(lessonWith(R"("ask": "model.triangles")", R"("objects": [{"model": "builtin:torus"}],)"));
  const double triangles = count.problem.answer.numbers()[0];
  ASSERT_GT(triangles, 1000);
  EXPECT_EQ(count.answer(triangles + 1), "wrong");
  Sheet loose = opened(lessonWith(R"("ask": "camera.dolly", "tolerance": 0.5)", kCube));
  EXPECT_EQ(loose.type("13.5"), "right");
  EXPECT_EQ(loose.type("13.6"), "wrong");
}

TEST(WorkItOut, AsksForWordsAndForAShadersVariable) {
  constexpr const char* kTriangle = R"("objects": [{"model": "builtin:triangle"}], "pick.triangle": 0,
      "camera": {"eye": [0, 0, 5], "at": [0, 0, 0]}, "probe.show": true,)";
  Sheet words = opened(lessonWith(R"("ask": "facing.winding")", kTriangle));
  EXPECT_EQ(words.type("Counter clockwise"), "right");
  EXPECT_EQ(words.type("clockwise"), "wrong");
  Sheet variable = opened(lessonWith(R"("ask": "pixel.N")", kTriangle));
  EXPECT_TRUE(usesShaderVariables(variable.document));
  EXPECT_EQ(variable.type("0, 0, 1"), "right");
}

TEST(WorkItOut, EveryRowOfEveryReadoutCanBeAskedAndSurvivesAWrongAnswer) {
  Sheet sheet(lessonWith(R"("ask": "view.matrix")", R"("objects": [{"rotation": [10, 20, 0], "position": [0, 0.1, 0],
      "material.texture": "builtin:grid"}], "camera": {"eye": [3, 4, 12], "at": [0, 0, 0]}, "probe.show": true,
      "pick": {"vertex": 0, "triangle": 0}, "shadow.show": true, "vectors.show": "tensor", "show.rotation": "quaternion",)"));
  sheet.open("view");
  const std::shared_ptr<const Frame> frame = sheet.problem.frame;
  int asked = 0;
  for (const ReadoutInfo& readout : allReadouts()) {
    for (const std::string_view row : split(readout.rows, " ")) {
      const std::string name = fmt::format("{}.{}", readout.name, row);
      if (!quantityOf(name, *frame, {}) || readout.name == "upload" || row == "plot") continue;
      SCOPED_TRACE(name);
      sheet.document.steps[0].exercise->ask = name;
      sheet.open("view");
      EXPECT_EQ(sheet.type(solutionOf(sheet.problem)), "right");
      const std::vector<double> wrong(std::max<std::size_t>(sheet.problem.answer.numbers().size(), 1), 9876.5);
      EXPECT_EQ(sheet.type(fmt::format("{}", fmt::join(wrong, "; "))), "wrong");
      ++asked;
    }
  }
  EXPECT_GT(asked, 100);
}

TEST(MatchThePicture, TakesAnySolutionThatLooksTheSame) {
  Sheet cube = opened(lessonWith(R"("match": ["objects.0.rotation", "objects.0.position", "objects.0.scale"])", kCube,
                                 R"("reveal": {"objects.0.rotation": [0, 30, 0]},)"));
  EXPECT_EQ(cube.type("objects.0.rotation=0,30,0"), "right");
  EXPECT_EQ(cube.type("objects.0.rotation=90,120,0"), "right");
  EXPECT_EQ(cube.type("objects.0.rotation=0,30,0; objects.0.position=-3,-4,-12; objects.0.scale=2,2,2"), "right");
  EXPECT_EQ(cube.type("objects.0.rotation=0,-30,0"), "the opposite sign");
  EXPECT_EQ(cube.type("objects.0.rotation=0,45,0"), "wrong");
  EXPECT_EQ(judge(cube.problem, "objects.0.rotation=0,30,0; objects.0.position=0,1,0", cube.tools()).explanation,
            "The cube is too high.");
  EXPECT_EQ(cube.type("objects.0.scale=0,0,0"), "wrong");
  EXPECT_EQ(cube.type("camera.eye=3,4,12"), "unreadable");
  EXPECT_EQ(cube.type("objects.0.model=/etc/passwd"), "unreadable");

  Sheet color =
      opened(lessonWith(R"("match": "lights.0.color")", kCube, R"("reveal": {"lights.0.color": [1, 0.5, 0]},)"));
  EXPECT_EQ(color.type("lights.0.color=0.98,0.52,0"), "right");
  EXPECT_EQ(color.type("lights.0.color=1,0.7,0"), "wrong");
}

TEST(MatchThePicture, ACameraThatSeesNothingDoesNotMatch) {
  Sheet sheet = opened(lessonWith(R"("match": ["camera.eye", "camera.at", "camera.far"])", kCube,
                                  R"("reveal": {"camera.eye": [9, 2, 3]},)"));
  EXPECT_EQ(sheet.type("camera.eye=9,2,3; camera.at=-9,-2,-3"), "right");
  EXPECT_NE(sheet.type("camera.eye=9,2,3; camera.at=18,4,6"), "right");
  EXPECT_NE(sheet.type("camera.eye=9,2,3; camera.far=1"), "right");
  EXPECT_EQ(sheet.type("camera.eye=0,0,0"), "unreadable");
}

Document shaderLesson() {
  return lessonWith(
      R"("shader": "phong.frag", "scenes": [{"label": "two lights", "unseen": true, "set": {"lights": 2}}])", kCube,
      R"("answer": "By the secret.",
      "set": {"shaders.phong.frag": "out vec4 c; void main() { float x = 0.0; c = vec4(x, x, x, 1.0); }"},
      "reveal": {"shaders.phong.frag": "out vec4 c; void main() { float secret = 0.25 * float(LIGHTS); c = vec4(vec3(secret), 1.0); }"},)");
}

TEST(WriteTheShader, NamesWhatIsWrong) {
  Sheet sheet = opened(shaderLesson());
  EXPECT_EQ(sheet.complete({{"0.0;", "0.0; for (int i = 0; i < LIGHTS; ++i) x += 0.251;"}}), "right");
  EXPECT_EQ(sheet.complete({{"0.0;", "0.25;"}}), "differs on two lights");
  EXPECT_EQ(sheet.complete({{"0.0;", "0.25 * float(LIGHTS) + 0.03;"}}), "differs on this step's scene");
  EXPECT_EQ(sheet.complete({{"0.0;", "oops;"}}), "does not compile");
  EXPECT_EQ(sheet.complete({{"0.0;", "0.0; while (x >= 0.0) x = abs(x);"}}), "endless loop");
  EXPECT_EQ(sheet.complete({{"0.0;", "0.25; float onlyForOneLight[2 - LIGHTS];"}}), "does not compile");
  EXPECT_EQ(sheet.complete({{"0.0;", "0.25 * float(LIGHTS);"}}), "right");
}

TEST(WriteTheShader, ABrokenShaderEarnsNothingWhereTheBuiltInOneIsTheAnswer) {
  Document lesson = shaderLesson();
  lesson.steps[0].reveal = {{"shaders.phong.frag", Value()}};
  Sheet sheet = opened(lesson);
  EXPECT_EQ(sheet.type("oops"), "does not compile");
  EXPECT_EQ(sheet.complete({{"0.0;", "0.0; for (;;) {}"}}), "endless loop");
  EXPECT_EQ(sheet.type(solutionOf(sheet.problem)), "right");
}

TEST(WriteTheShader, FindsTheWorstPixelAndForgivesAnEdgeThatMovesByOne) {
  const auto picture = [](int edge, int spot) {
    Image image{40, 20};
    for (int i = 0; i < 800; ++i) {
      const auto grey = static_cast<std::uint8_t>(i == 5 * 40 + 30 ? 200 - spot : i % 40 < edge ? 0 : 200);
      image.rgba.insert(image.rgba.end(), {grey, grey, grey, 255});
    }
    return image;
  };
  EXPECT_FALSE(faultBetween(picture(11, 3), picture(10, 0), {}));
  EXPECT_TRUE(faultBetween(picture(13, 0), picture(10, 0), {}));
  EXPECT_EQ(faultBetween(picture(11, 50), picture(10, 0), {}).value().worst, Vec2(30.5 / 40, 5.5 / 20));
  EXPECT_EQ(unpackedPicture(packedPicture(picture(7, 9)), {40, 20}).rgba, picture(7, 9).rgba);
  EXPECT_THROW(unpackedPicture(packedPicture(picture(7, 9)), {41, 20}), BadValue);
}

TEST(StudentsCopy, HasPicturesInPlaceOfTheSolution) {
  Sheet sheet(shaderLesson());
  const std::string text = formatDocument(studentsCopyOf(sheet.document, sheet.tools()), "copy.json");
  EXPECT_THAT(text, Not(HasSubstr("secret")));
  sheet.document = parseDocument(text, "copy.json").document;
  sheet.open("view");
  EXPECT_EQ(solutionOf(sheet.problem), "");
  EXPECT_EQ(sheet.complete({{"0.0;", "0.25 * float(LIGHTS);"}}), "right");
  EXPECT_EQ(sheet.complete({{"0.0;", "0.25;"}}), "differs on two lights");

  sheet.document = shaderLesson();
  sheet.document.steps[0].set = sheet.document.steps[0].reveal;
  EXPECT_THAT([&] { studentsCopyOf(sheet.document, sheet.tools()); },
              ThrowsMessage<BadValue>(HasSubstr("already right")));
}

TEST(StudentsCopy, IsRefusedForAMatchWhoseRangeDoesNotShow) {
  Sheet sheet(lessonWith(R"("match": "camera.far", "vary": {"camera.far": [50, 90]})", kCube));
  EXPECT_THAT([&] { studentsCopyOf(sheet.document, sheet.tools()); },
              ThrowsMessage<BadValue>(HasSubstr("already right")));
}

TEST(Exercises, AreRefusedWithTheCause) {
  const std::vector<std::pair<const char*, const char*>> unreadable{
      {R"("ask": "view.matrix", "vari": {})", R"(nearest known key is "vary")"},
      {R"("ask": "view.matrix", "vary": {"camera.eey": [1, 2]})", "camera.eye"},
      {R"("ask": "view.matrix", "vary": {"camera.eye": [1, 9]})", "3 numbers"},
      {R"("ask": "view.matrix", "vary": {"camera.fovy": [1, 900]})", "camera.fovy"},
      {R"("ask": "view.matrix", "points": -1)", "points"},
      {R"("ask": "view.matrix", "shader": "phong.frag")", "only one"}};
  for (const auto& entry : unreadable)
    EXPECT_THAT([&] { lessonWith(entry.first); }, ThrowsMessage<InputError>(HasSubstr(entry.second)));
  const std::vector<std::pair<const char*, const char*>> unsettable{{R"("ask": "view.matirx")", R"("view.matrix")"},
                                                                    {R"("ask": "vertex.clip")", "has no vertex.clip"},
                                                                    {R"("points": 1)", "needs one of"},
                                                                    {R"("match": ["camera.eye"])", "no target"},
                                                                    {R"("shader": "phong.frag")", "no solution"}};
  for (const auto& entry : unsettable)
    EXPECT_THAT([&] { opened(lessonWith(entry.first)); }, ThrowsMessage<BadValue>(HasSubstr(entry.second)));
}

TEST(Exercises, FollowTheirObjectWhenAnotherIsRemoved) {
  const Document lesson = lessonWith(
      R"("match": "objects.1.scale", "vary": {"objects.1.scale": [[1, 1, 1], [3, 3, 3]]})", R"("objects": 2,)");
  Scene fewer = lesson.base;
  fewer.objects.erase(fewer.objects.begin());
  Step step = lesson.steps[0];
  Renumbering(ElementIds(lesson.base), fewer).applyToStep(step);
  EXPECT_THAT(step.exercise->match, ElementsAre("objects.0.scale"));
  EXPECT_EQ(step.exercise->vary[0].key, "objects.0.scale");
}

TEST(HandIns, OfVersionOneAreReadForEver) {
  const HandIn handIn = parseHandIn(R"({"pinhole_hand_in": 1, "sheet": "Week 1", "student": "Ada",
      "answers": {"view": "1; 2", "n": [1, 2.5]}, "numbers": {"view": "0badf00d"}, "checked": {"view": true},
      "hints": {"view": 2}, "tries": {"view": ["1; 3"]}, "total": 100})");
  EXPECT_EQ(handIn.student + handIn.sheet, "AdaWeek 1");
  EXPECT_EQ(handIn.work.at("view"),
            (Work{.answer = "1; 2", .tries = {"1; 3"}, .numbers = "0badf00d", .hints = 2, .checked = true}));
  EXPECT_EQ(handIn.work.at("n").answer, "1, 2.5");
  EXPECT_EQ(parseHandIn(formatHandIn(handIn)).work, handIn.work);
  EXPECT_THAT([] { parseHandIn(R"({"pinhole_hand_in": 2, "student": "a", "answers": {}})"); },
              ThrowsMessage<BadValue>(StartsWith("it is a hand-in of version 2")));
}

}  // namespace
}  // namespace pinhole::test
