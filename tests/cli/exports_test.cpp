// What the command line writes for others: packed scenes, links and published pages.

#include "cli/commands.h"

namespace pinhole {
namespace {

constexpr const char* kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

std::string redPng() {
  return encodePng({1, 1, {255, 0, 0, 255}}, false);
}

TEST_F(Commands, NoOutputReplacesAnInput) {
  write("crate.png", redPng());
  write("crate.mtl", "newmtl a\nmap_Kd crate.png\n");
  write("crate.obj", std::string("mtllib crate.mtl\nusemtl a\n") + kTriangle);
  write("step-01.png", redPng());
  write("s.json", R"({"objects": [{}], "steps": [{}, {"set": {"objects.0.material.texture": "step-01.png"}}]})");
  fs::create_symlink("crate.obj", "link.png");
  const std::string before = read("crate.obj") + read("crate.png") + read("s.json") + read("step-01.png");
  expectRefusals(1, {{"render crate.obj -o crate.png", "is an input"},
                     {"render crate.obj -o link.png", "is an input (as crate.obj)"},
                     {"render s.json -o ./s.json", "is an input"},
                     {"render s.json --all-steps -o step.png", "is an input"},
                     {"render builtin:cube --set objects.0.material.texture=crate.png -o crate.png", "is an input"},
                     {"link --hosted . crate.obj --site https://example.org --qr crate.png", "is an input"}});
  EXPECT_EQ(read("crate.obj") + read("crate.png") + read("s.json") + read("step-01.png"), before);
}

TEST_F(Commands, FilesFromOtherFoldersArePackedOnlyOnRequest) {
  fs::create_directory("gift");
  write("photo.png", redPng());
  write("gift/s.json", R"({"objects": [{"material.texture": "../photo.png"}]})");
  expectRefusals(1, {{"render gift/s.json -o out.json", "--outside pack"}});
  EXPECT_FALSE(fs::exists("out.json"));
  EXPECT_THAT(run("render gift/s.json -o out.json --outside omit").err, HasSubstr("Left out: photo.png"));
  EXPECT_THAT(read("out.json"), Not(HasSubstr("photo")));
  EXPECT_THAT(run("render gift/s.json -o out.json --outside pack").err, HasSubstr("Inside: photo.png"));
  EXPECT_THAT(read("out.json"), HasSubstr(toBase64(redPng())));
  EXPECT_THAT(run("render builtin:cube --set objects.0.material.texture=photo.png -o out.json").err,
              HasSubstr("Inside: photo.png"));
}

TEST_F(Commands, SetWinsOverAnAnswerInAnExport) {
  write("s.json", R"({"objects": [{}], "steps": [{"answer": "a", "reveal": {"camera.fovy": 80, "camera.focal": 5}}]})");
  succeed("render s.json --set camera.fovy=90 -o out.json");
  EXPECT_NEAR(ask("trace out.json --answer --point 0,0,0")["matrices"]["projection"][1][1], 1, 1e-9);
}

TEST_F(Commands, LinkPrintsAShortLinkAndItsQrCode) {
  const std::string link =
      succeed("link lesson:vertex --step 7 --set camera.fovy=90/2 --site https://example.org/cg/ --qr q.png");
  EXPECT_EQ(link, "https://example.org/cg/#whole&lesson=vertex&step=7&set=camera.fovy=45&v=2\n");
  ASSERT_EQ(std::system("zbarimg --quiet --raw --nodbus q.png >decoded"), 0);
  EXPECT_EQ(read("decoded"), link);
  write("m.obj", kTriangle);
  expectRefusals(1, {{"link m.obj --site https://example.org", "pinhole publish"}});
  expectRefusals(2, {{"link lesson:vertex", "--site"}});
}

TEST_F(Commands, PublishPutsTheLessonAndItsModelsIntoThePage) {
  write("m.obj", kTriangle);
  write("template.html", "<p>@PINHOLE_LESSON@</p>");
  EXPECT_EQ(run("publish m.obj -o page.html", "PINHOLE_PAGE=template.html").status, 0);
  const std::string page = read("page.html");
  EXPECT_EQ(json::parse(page.substr(3, page.size() - 7))["files"].front(), toBase64(kTriangle));
}

}  // namespace
}  // namespace pinhole
