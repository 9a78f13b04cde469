// `solve`, `mark` and `students-copy`.

#include "cli/commands.h"
#include "zip_writer.h"

namespace pinhole {
namespace {

using testing::Not;
using testing::StartsWith;

/// Ada's EYE is (6, 4, 6).
constexpr const char* kLesson = R"({"steps": [{"caption": "EYE is {camera.eye}. What is the view matrix?",
   "exercise": {"id": "view", "ask": "view.matrix", "points": 2, "vary": {"camera.eye": [[1, 1, 3], [9, 9, 9]]}}}]})";
constexpr const char* kRight = "0.707 0 -0.707 0  -0.302 0.905 -0.302 0  0.640 0.426 0.640 -9.381  0 0 0 1";
constexpr const char* kNotNegated = "0.707 0 -0.707 0  -0.302 0.905 -0.302 0  0.640 0.426 0.640 9.381  0 0 0 1";

class Marking : public Commands {
 protected:
  void SetUp() override {
    Commands::SetUp();
    write("sheet.json", kLesson);
    fs::create_directory("in");
  }

  static std::string handIn(const std::string& student, const json& view) {
    return json{{"student", student}, {"answers", {{"view", view}}}}.dump();
  }
  static std::string solved(const std::string& student) {
    return handIn(student, ask("solve sheet.json --student '" + student + "'")[0]["answer"]);
  }

  /// Without the header.
  static std::vector<std::string> marks(const std::string& arguments) {
    EXPECT_EQ(succeed("mark " + arguments + " -o marks.csv"), "");
    const std::string csv = read("marks.csv");
    const std::vector<std::string_view> lines = split(csv, "\n");
    return {lines.begin() + 1, lines.end()};
  }
};

TEST_F(Marking, SolvesAndMarksTheSmallestLessonAndHandIn) {
  const json solution = ask("solve sheet.json --student ada");
  ASSERT_EQ(solution.size(), 1U);
  EXPECT_EQ(solution[0]["id"], "view");
  EXPECT_EQ(solution[0]["set"], json::parse(R"({"camera.eye": [6, 4, 6]})"));
  ASSERT_EQ(solution[0]["answer"].size(), 16U);
  EXPECT_NEAR(solution[0]["answer"][2], -std::sqrt(0.5), 1e-9);
  EXPECT_NEAR(solution[0]["answer"][11], -std::sqrt(88), 1e-9);
  write("ada.json", handIn("ada", kRight));
  marks("sheet.json ada.json");
  EXPECT_EQ(read("marks.csv"), "student,view,total,remarks\r\nada,2,2,\r\n");
}

TEST_F(Marking, TrustsNoScoreAndNoOtherStudentsAnswer) {
  json forged = json::parse(handIn("ada", kNotNegated));
  forged.update({{"total", 2}, {"checked", {{"view", true}}}, {"points", {{"view", 2}}}});
  write("in/ada.json", forged.dump());
  json copied = json::parse(handIn("bob", kRight));
  copied["numbers"]["view"] = "0badf00d";
  write("in/bob.json", copied.dump());
  EXPECT_THAT(marks("sheet.json in"),
              ElementsAre("ada,0,0,\"view: EYE not negated\"", StartsWith("bob,0,0,\"worked with other numbers")));
}

TEST_F(Marking, ReadsTheZipsOfMoodleAndCanvas) {
  write("moodle.zip",
        test::zipOf({{"Ada Byron_101_assignsubmission_file_/hand-in.json", handIn("ada", kRight)},
                     {"Bob Ng_102_assignsubmission_file/mine.zip", test::zipOf({{"a/b.json", solved("bob")}})},
                     {"Cy_103_assignsubmission_onlinetext_/onlinetext.html", "<p>Sorry, late</p>"},
                     {"__MACOSX/._hand-in.json", "x"},
                     {".DS_Store", "x"}}));
  write("submissions.zip", test::zipOf({{"oduffydee_LATE_77_901_hand-in-1.json.txt", "\xEF\xBB\xBF" + solved("dee")}}));
  EXPECT_THAT(
      marks("sheet.json moodle.zip submissions.zip"),
      ElementsAre("ada,2,2,", "bob,2,2,", "dee,2,2,",
                  ",,,\"moodle.zip/Cy_103_assignsubmission_onlinetext_/onlinetext.html is not marked: it is not a "
                  "hand-in\""));
  EXPECT_THAT(read("marks-mistakes.html"), HasSubstr("<td>ada<td>moodle.zip/Ada Byron_101"));
}

TEST_F(Marking, RemarksOnDamagedDoubledAndForeignFilesAndGoesOn) {
  write("in/a1.json", handIn("ada", kNotNegated));
  write("in/a2.json", handIn("Ada ", kRight));
  write("in/b.json", R"({"sheet": "Week 9", "student": "bob", "answers": {"other": "1"}})");
  write("in/c.json", handIn("cy", "I do not know"));
  write("in/d.json", handIn("dee", kRight).substr(0, 40));
  write("in/e.json", kLesson);
  write("in/f.json", "");
  write("in/g.zip", "PK, and no more");
  write("in/h.json", R"({"answers": {"view": "1"}})");
  write("in/i.json", R"({"student": "i", "answers": )" + std::string(100000, '['));
  write("in/j.json", R"({"pinhole_hand_in": 9, "student": "j", "answers": {}})");
  write("in/k.json", std::string(3'000'000, ' '));
  fs::create_directory("in/deep");
  fs::create_directory_symlink("..", "in/deep/loop");
  EXPECT_THAT(
      marks("sheet.json in in/c.json"),
      ElementsAre("Ada,2,2,\"doubled: the best file counts, a2.json; a1.json would get 0\"",
                  StartsWith("bob,0,0,\"b.json is for another sheet, \"\"Week 9\"\""), "cy,0,0,\"view: unreadable\"",
                  HasSubstr("d.json is not marked: it is damaged"), HasSubstr("it is a lesson"),
                  HasSubstr("it is empty"), HasSubstr("g.zip is not marked"), HasSubstr("names no student"),
                  HasSubstr("i.json is not marked"), HasSubstr("update Pinhole"), HasSubstr("k.json is not marked")));
}

TEST_F(Marking, KeepsStudentsTextAsText) {
  int count = 0;
  for (const char* student : {"=1+1", "+2", "-3", "@SUM(4)", "a\",=5", "b;=6", "c\r\n=7", "<script>é"})
    write(fmt::format("in/{}.json", ++count), handIn(student, "=cmd"));
  write("in/=8\xff.json", "");
  const std::string rest = ",0,0,\"view: unreadable\"";
  EXPECT_THAT(
      marks("sheet.json in"),
      ElementsAre("\"'+2\"" + rest, "\"'-3\"" + rest, "<script>é" + rest, "\"'=1+1\"" + rest, "\"'@SUM(4)\"" + rest,
                  "\"a\"\",=5\"" + rest, "\"b;'=6\"" + rest, "\"c  =7\"" + rest, StartsWith(",,,\"'=8\uFFFD.json")));
  EXPECT_THAT(read("marks.csv"), StartsWith("\xEF\xBB\xBFstudent,"));
  EXPECT_THAT(read("marks-mistakes.html"), Not(HasSubstr("<script>")));
}

TEST_F(Marking, ThePagePutsTheCommonestMistakeFirstAndCountsEarlierTries) {
  for (const std::string student : {"ada", "bob", "cy"}) {
    const json right = json::parse(solved(student))["answers"]["view"];
    json transposed = right;
    for (int i = 0; i < 16; ++i) transposed[i] = right[i % 4 * 4 + i / 4];
    json file = json::parse(handIn(student, student == "ada"   ? json(kNotNegated)
                                            : student == "bob" ? right
                                                               : transposed));
    file["tries"]["view"] = json::array({transposed});
    write("in/" + student + ".json", file.dump());
  }
  marks("sheet.json in --page page.html");
  const std::string page = read("page.html");
  EXPECT_THAT(page, testing::ContainsRegex("<b>transposed</b>[^\n]*>3<[^\n]*>1\n<tr><td><b>EYE not negated</b>"));
  EXPECT_THAT(page, HasSubstr("Mean: 0.7 of 2 points"));
}

TEST_F(Marking, AnEndlessShaderStopsNothingAndTheStudentsCopyMarksAlike) {
  succeed("students-copy lesson:shading-homework -o copy.json");
  for (const std::string student : {"ada", "bob", "cy"}) {
    json file{{"student", student}};
    for (const json& solution : ask("solve lesson:shading-homework --student " + student))
      file["answers"][solution["id"].get<std::string>()] = solution["answer"];
    if (student == "bob") file["answers"]["phong-shader"] = "out vec4 c; void main() { while (true) c += 1.0; }";
    write("in/" + student + ".json", file.dump());
  }
  for (const std::string lesson : {"lesson:shading-homework", "copy.json"}) {
    EXPECT_THAT(marks(lesson + " in"),
                ElementsAre("ada,1,2,1,1,1,1,1,3,11,", "bob,1,2,1,1,1,1,1,0,8,\"phong-shader: endless loop\"",
                            "cy,1,2,1,1,1,1,1,3,11,"));
  }
  EXPECT_THAT(read("copy.json"), Not(HasSubstr("reflect(")));
}

TEST_F(Marking, RefusesWhatItCannotDo) {
  write("ada.json", handIn("ada", kRight));
  write("old.csv", "kept");
  write("broken.json", R"({"steps": [{"exercise": {"id": "a", "ask": "vertex.clip"}}]})");
  expectRefusals(1, {{"mark sheet.json nowhere -o old.csv", "no such file or folder"},
                     {"mark sheet.json in -o old.csv", "no files to mark"},
                     {"mark sheet.json ada.json old.csv -o old.csv", "is an input"},
                     {"mark ada.json sheet.json -o old.csv", "this is a hand-in"},
                     {"mark lesson:tour ada.json -o old.csv", "no exercises"},
                     {"mark broken.json ada.json -o old.csv", "step 1, exercise \"a\""},
                     {"students-copy sheet.json -o sheet.json", "is an input"}});
  expectRefusals(2,
                 {{"mark sheet.json ada.json -o ada.json", ".csv"}, {"solve sheet.json --student ' '", "needs an id"}});
  EXPECT_EQ(read("old.csv"), "kept");
}

}  // namespace
}  // namespace pinhole
