// Handouts, SVG figures and clear backgrounds, from the command line.

#include "cli/commands.h"

namespace pinhole {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Not;

using Paper = Commands;

/// What follows each `before`, up to a quotation mark.
std::vector<std::string> valuesAfter(const std::string& text, const std::string& before) {
  std::vector<std::string> values;
  for (std::size_t at = 0; (at = text.find(before, at)) != std::string::npos;) {
    at += before.size();
    values.push_back(text.substr(at, text.find('"', at) - at));
  }
  return values;
}

std::string withoutPictures(std::string text) {
  for (const std::string& data : valuesAfter(text, "base64,")) text.erase(text.find(data), data.size());
  return text;
}

const std::string kObserver =
    " --size 200x200 --set view.layout=observer --set show.camera=false --set show.frustum=false"
    " --set show.lights=false --set show.image_plane=false --set show.axes=false --set observer.focus=0,0,0,3";

TEST_F(Paper, AHandoutHoldsCodeControlsAndMathMl) {
  write("l.json", R"({"pinhole": 2, "objects": [{"name": "Box"}], "camera": {"eye": [0, 0, 7], "at": [0, 0, 0]},
    "steps": [
      {"caption": "Take *half*: $\\frac{a_x}{2}$\n- one", "controls": ["camera.fovy", "objects.0.scale", "cull.front"],
       "readouts": ["view"], "set": {"camera.fovy": 41, "objects.0.scale": [-1, 2, 3], "view.shader": 1}},
      {"set": {"view.shader": 1}}]})");
  succeed("render l.json --size 64x48 -o h.html");
  const std::string html = withoutPictures(read("h.html"));
  EXPECT_THAT(html, AllOf(HasSubstr("<em>half</em>"), HasSubstr("<li>one</li>"),
                          HasSubstr("<msub><mi>a</mi><mi>x</mi></msub>"), HasSubstr("<mfrac>")));
  EXPECT_THAT(html, AllOf(HasSubstr("fovy</th><td>41<"), HasSubstr("Box › Scale</th><td>(−1, 2, 3)<"),
                          HasSubstr("<td>CCW<"), Not(HasSubstr("objects.0"))));
  EXPECT_THAT(html, HasSubstr("<mtd><mn>1</mn></mtd><mtd><mn>−7</mn></mtd>"));
  EXPECT_EQ(valuesAfter(html, "void main()").size(), 1U);
  EXPECT_THAT(html, HasSubstr("phong.frag: as in step 1"));
}

TEST_F(Paper, AHandoutWithoutAnswersGivesNothingAway) {
  fs::create_directory("private");
  write("private/m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  write("l.json", R"({"pinhole": 2, "objects": [{"model": "private/m.obj"}],
    "camera": {"eye": [0, 0, 7.125], "at": [0, 0, 0]}, "steps": [
      {"caption": "{camera.eye} {view.matrix} {objects.0.model}", "controls": ["camera.eye", "objects.0.model"],
       "readouts": ["view"], "hold": ["camera.eye", "view.matrix", "picture"], "answer": "Because",
       "reveal": {"view.shader": 1}}]})");
  succeed("render l.json --size 64x48 -o none.html --answers none");
  EXPECT_THAT(read("none.html"), AllOf(HasSubstr("m.obj"), Not(ContainsRegex("7\\.125|Because|<img|main\\(|private"))));
  for (const std::string answers : {"shown", "folded"}) {
    succeed("render l.json --size 64x48 -o with.html --answers " + answers);
    const std::string html = withoutPictures(read("with.html"));
    EXPECT_THAT(html, AllOf(HasSubstr("−7.125"), HasSubstr("Because"), HasSubstr("<img"), HasSubstr("main("),
                            Not(HasSubstr("private"))));
    EXPECT_EQ(html.find("<details") != std::string::npos, answers == "folded");
  }
  expectRefusals(2, {{"render l.json -o p.png --answers none", ".html"}, {"render -o p.svg --with-ui", ".png"}});
}

TEST_F(Paper, AnSvgHasItsLinesAsVectorsAndLeavesHiddenOnesOut) {
  // The grid lies under the cube, which from above hides the middle of the picture.
  const std::string scene = "builtin:cube --set observer.pitch=90 --set observer.yaw=0" + kObserver;
  const Image bare = render(scene + " --set show.grid=false");
  succeed("render -o f.svg " + scene);
  const std::string svg = read("f.svg");
  write("inner.png", fromBase64(valuesAfter(svg, "base64,").at(0)).value());
  const Image inner = picture("inner.png");
  const auto belowTitle = [](const Image& image) { return std::vector(image.pixel(0, 0), image.pixel(0, 150)); };
  EXPECT_EQ(belowTitle(inner), belowTitle(bare));

  const auto onCube = [&](const Vec2& at) {
    const glm::ivec2 pixel = glm::clamp(glm::ivec2(at.x, 200 - at.y), 0, 149);
    return bare.pixel(pixel.x, pixel.y)[0] != bare.pixel(0, 0)[0];
  };
  ASSERT_TRUE(onCube({100, 100}));
  int lines = 0;
  for (const std::string& path : valuesAfter(svg, " d=\"")) {
    for (const std::string_view piece : split(path, "M")) {
      const auto numbers = split(piece, " L");
      const auto point = [&](std::size_t i) {
        return Vec2(std::stod(std::string(numbers.at(i))), std::stod(std::string(numbers.at(i + 1))));
      };
      ++lines;
      for (double t = 0; t <= 1; t += 0.05) {
        const Vec2 at = glm::mix(point(0), point(2), t);
        EXPECT_FALSE(at.y > 55 && onCube(at - 3.0) && onCube(at + 3.0)) << piece;
      }
    }
  }
  EXPECT_GT(lines, 8);
}

TEST_F(Paper, NamesInAnSvgStayText) {
  succeed("render -o f.svg builtin:cube --set show.names=true --set 'objects.0.name=<a>&\x01\xff'" + kObserver);
  EXPECT_THAT(read("f.svg"), AllOf(HasSubstr(">&#60;a&#62;&#38;\ufffd\ufffd</text>"), Not(HasSubstr("<a>"))));
}

TEST_F(Paper, AClearFiguresLinesShowOnWhite) {
  const Image image = render(
      "builtin:cube --clear --size 300x300 --set view.layout=observer --set objects.0.visible=false"
      " --set show.image_plane=false --set camera.eye=0,1,4 --set camera.at=0,0,0");
  int pale = 0;
  int dark = 0;
  for (int i = 0; i < 300 * 300; ++i) {
    const std::uint8_t* pixel = image.pixel(i % 300, i / 300);
    if (pixel[3] == 255) ++(pixel[0] * 0.3 + pixel[1] * 0.59 + pixel[2] * 0.11 > 160 ? pale : dark);
  }
  EXPECT_GT(dark, 200);
  EXPECT_LT(pale, dark / 20);
}

}  // namespace
}  // namespace pinhole
