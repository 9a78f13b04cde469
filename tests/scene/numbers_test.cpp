// Typed numbers and expressions.

#include "scene/checks.h"
#include "scene/document_json.h"

namespace pinhole {
namespace {

TEST(Numbers, AreWorkedOutAsOnPaper) {
  const std::vector<std::pair<const char*, double>> cases{{"−3", -3},
                                                          {"+2", 2},
                                                          {"1/3", 0.333333333333},
                                                          {"sqrt(2)", 1.414213562373},
                                                          {"√(9)", 3},
                                                          {"0,25", 0.25},
                                                          {"1,5", 1.5},
                                                          {"0,125", 0.125},
                                                          {"1,5/2", 0.75},
                                                          {"2 + 3 × 4", 14},
                                                          {"(2+3)*4", 20},
                                                          {"-2^2", -4},
                                                          {"2^-1", 0.5},
                                                          {"1e-3*2", 0.002},
                                                          {"PI/2", 1.570796326795},
                                                          {"sin(30)", 0.5},
                                                          {"sin (30°)", 0.5},
                                                          {"cos(pi/3)", 0.5},
                                                          {"tan(45)", 1},
                                                          {"cot(30)", 1.732050807569},
                                                          {"2*atan(12/12)", 90},
                                                          {"sin(30) + cos(π)", -0.5},
                                                          {"sin(90*cos(pi))", -1},
                                                          {"sin(asin(0.3))", 0.3},
                                                          {"sin(pi/2 + acos(0.5))", 0.5},
                                                          {"abs(1-3)", 2}};
  for (const auto& [text, value] : cases) EXPECT_NEAR(parseNumber(text), value, 1e-11) << text;
  EXPECT_EQ(parseNumber("sin(180)"), 0);
  EXPECT_EQ(parseNumber("cos(pi/2)"), 0);
}

TEST(Numbers, AnythingElseIsRefusedWithTheCause) {
  const std::vector<std::pair<const char*, const char*>> cases{{"", "empty"},
                                                               {"1/0", "no finite value"},
                                                               {"sqrt(-1)", "no finite value"},
                                                               {"tan(90)", "no finite value"},
                                                               {"1/x", "\"x\" is not known"},
                                                               {"0x10", "not known"},
                                                               {"inf", "not known"},
                                                               {"log(2)", "\"log\" is not known"},
                                                               {"2pi", "* is missing"},
                                                               {"1 2", "* is missing"},
                                                               {"(1+2", "not closed"},
                                                               {"1+", "value is missing"},
                                                               {"1<2", "signs that can be used"},
                                                               {"1?2:3", "signs that can be used"},
                                                               {"1, 5", "comma"},
                                                               {"1,000", "could be 1000 or 1.000"},
                                                               {"50%", "signs that can be used"},
                                                               {"1.2.3", "missing"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(messageOf([typed = text] { parseNumber(typed); }), HasSubstr(cause)) << text;
  }
}

TEST(Numbers, ServeSetAndFilesAlike) {
  EXPECT_EQ(sceneWith("camera.eye=1/4, sqrt(4), 1 - 2").camera.eye, Vec3(0.25, 2, -1));
  EXPECT_EQ(sceneWith("camera.eye=(1+1)/2 -2 (3)").camera.eye, Vec3(1, -2, 3));
  EXPECT_EQ(sceneWith("camera.fovy=22,5").camera.fovy, 22.5);
  EXPECT_TRUE(same(*sceneWith("camera.steps=translate(0,0,-sqrt(200)) rotateX(atan(1))").camera.eye, {0, 10, 10}));
  const Scene read =
      parseDocument(R"json({"camera": {"fovy": "90/4", "up": [0, "sqrt(9)", "1/2"]}})json", "a").document.base;
  EXPECT_EQ(read.camera.fovy, 22.5);
  EXPECT_EQ(read.camera.up, Vec3(0, 3, 0.5));
  EXPECT_THAT(messageOf([] { parseDocument(R"({"camera.fovy": [22, 5]})", "a"); }), HasSubstr("expected a number"));
  EXPECT_THAT(messageOf([] { parseDocument(R"({"camera.up": ["0,5", 1]})", "a"); }), HasSubstr("camera.up"));
}

}  // namespace
}  // namespace pinhole
