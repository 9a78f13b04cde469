// Runs the real binary on every file of tests/inputs, and holds it to expected.json.

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "import/import.h"
#include "shell/native/native.h"

namespace pinhole {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string kInputs = PINHOLE_SOURCE_DIR "/tests/inputs/";

/// A picture on a green background, looked at within the box around what is drawn.
struct Picture {
  Image image;
  Bounds box;

  explicit Picture(Image drawn) : image(std::move(drawn)) {
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        if (pixel(x, y) != Vec3(0, 255, 0)) box.add(Bounds{Vec3(x, y, 0), Vec3(x + 1, y + 1, 0)});
      }
    }
  }

  Vec3 pixel(int x, int y) const { return {image.pixel(x, y)[0], image.pixel(x, y)[1], image.pixel(x, y)[2]}; }

  /// From (0, 0) at the box's bottom left to (1, 1).
  Vec3 at(double u, double v) const {
    const Vec3 place = box.min + box.size() * Vec3(u, v, 0);
    return pixel(static_cast<int>(place.x), static_cast<int>(place.y));
  }

  /// A letter for each point: r, g or b where that channel rules, w for a light grey, m for a mid one, else ?.
  std::string letters(std::initializer_list<Vec2> points) const {
    std::string result;
    for (const Vec2& point : points) {
      const Vec3 color = at(point.x, point.y);
      char letter = '?';
      for (int i = 0; i < 3; ++i) {
        if (color[i] > 150 && color[(i + 1) % 3] + color[(i + 2) % 3] < 80) letter = "rgb"[i];
      }
      if (color.x == color.y && color.y == color.z && color.x > 90) letter = color.x > 160 ? 'w' : 'm';
      result += letter;
    }
    return result;
  }
};

class Inputs : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(mkdtemp(folder_.data())); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::string scratch(const std::string& name) const { return folder_ + '/' + name; }
  std::string contents(const std::string& name) const { return diskStorage().read(scratch(name), 1 << 20); }

  /// The exit status. What the program prints is left in `out` and `err`.
  int run(const std::string& command, const std::string& file, const std::string& options = "") const {
    const std::string line = "cd '" + folder_ + "' && '" PINHOLE_BINARY "' " + command + " '" + file + "' " + options;
    const int status = std::system((line + " >out 2>err").c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  Picture draw(const std::string& file, const std::string& options = "") const {
    EXPECT_EQ(run("render", file, "-o p.png --size 320x240 --set antialias=false --set background=0,1,0 " + options),
              0);
    return Picture(loadTexture(diskStorage(), scratch("p.png")).image);
  }

 private:
  std::string folder_ = testing::TempDir() + "pinhole-XXXXXX";
};

/// Objects may have more keys than are wanted, numbers may be 0.1% off, and strings may have more in front.
void expectLike(const json& actual, const json& wanted, const std::string& path) {
  if (wanted.is_object()) {
    for (const auto& [key, value] : wanted.items()) expectLike(actual.at(key), value, key);
  } else if (wanted.is_array()) {
    ASSERT_EQ(actual.size(), wanted.size()) << path;
    for (std::size_t i = 0; i < wanted.size(); ++i) expectLike(actual[i], wanted[i], path);
  } else if (wanted.is_number()) {
    EXPECT_NEAR(actual.get<double>(), wanted.get<double>(), 1e-3 * wanted.get<double>()) << path;
  } else if (wanted.is_string()) {
    EXPECT_THAT(actual.get<std::string>(), testing::EndsWith(wanted.get<std::string>())) << path;
  } else {
    EXPECT_EQ(actual, wanted) << path;
  }
}

TEST_F(Inputs, GiveTheirInfoNoticesAndErrors) {
  const json all = json::parse(std::ifstream(kInputs + "expected.json"));
  ASSERT_GE(all.size(), 40U);
  for (const auto& [name, expected] : all.items()) {
    SCOPED_TRACE(name);
    if (expected.contains("error")) {
      for (const bool render : {false, true}) {
        EXPECT_EQ(render ? run("render", kInputs + name, "-o none.png") : run("info", kInputs + name), 1);
        for (const json& part : expected["error"]) EXPECT_THAT(contents("err"), HasSubstr(part.get<std::string>()));
      }
      EXPECT_FALSE(std::filesystem::exists(scratch("none.png")));
      continue;
    }
    ASSERT_EQ(run("info", kInputs + name), 0);
    const json info = json::parse(contents("out"));
    expectLike(info, expected["info"], "info");
    EXPECT_FALSE(draw(kInputs + name).box.empty());
    if (!expected.contains("notice")) continue;
    const std::string notice = expected["notice"];
    EXPECT_THAT(info["notices"].get<std::vector<std::string>>(), testing::Contains(HasSubstr(notice)));
    EXPECT_THAT(contents("err"), testing::AllOf(HasSubstr("notice"), HasSubstr(notice)));
  }
}

TEST_F(Inputs, RectanglesAreLitAndKeepTheirShape) {
  for (const char* name : {"bad-normals.obj", "far-from-origin.obj"}) {
    const Picture picture = draw(kInputs + name);
    EXPECT_EQ(picture.letters({{0.02, 0.02}, {0.98, 0.02}, {0.98, 0.98}, {0.02, 0.98}}), "wwww") << name;
    EXPECT_NEAR(picture.at(0.45, 0.55).x, picture.at(0.55, 0.45).x, 4) << name;
    EXPECT_NEAR(picture.box.size().x / picture.box.size().y, 2.0 / 3, 0.01) << name;
  }
}

TEST_F(Inputs, OnlyColouredVerticesAreColoured) {
  EXPECT_EQ(draw(kInputs + "some-colours.obj").letters({{0.2, 0.5}, {0.5, 0.5}, {0.7, 0.2}, {0.95, 0.9}}), "wgrg");
}

TEST_F(Inputs, ASmoothingGroupLeavesNoEdge) {
  // Seen from the front, the ridge runs down the middle; the light comes from one side of it.
  const Picture picture = draw(kInputs + "smoothing-groups.obj",
                               "--set camera.eye=0,1,6 --set camera.at=0,1,0 --set shading.mode=phong "
                               "--set lights.0.type=directional --set lights.0.position=1,0,0.6");
  EXPECT_NEAR(picture.at(0.48, 0.4).x, picture.at(0.52, 0.4).x, 20);
  EXPECT_GT(picture.at(0.75, 0.3).x - picture.at(0.25, 0.3).x, 60);
}

TEST_F(Inputs, TexturesAreUprightAndInTheirOwnColours) {
  for (const char* name : {"texture-windows-path.obj", "texture-absolute-path.obj"}) {
    EXPECT_EQ(draw(kInputs + name).letters({{0.1, 0.8}, {0.9, 0.8}, {0.1, 0.2}, {0.9, 0.2}}), "rrbb") << name;
  }
  EXPECT_EQ(draw(kInputs + "texture-options.obj").letters({{0.5, 0.87}, {0.5, 0.62}, {0.5, 0.37}, {0.5, 0.12}}),
            "rbrb");
  EXPECT_EQ(draw(kInputs + "texture-grey16.obj").letters({{0.5, 0.5}}), "m");
}

TEST_F(Inputs, AClockwiseSolidLooksLikeItsTwin) {
  const Picture right = draw(kInputs + "pyramid.d");
  EXPECT_TRUE(draw(kInputs + "clockwise.d.txt").image.rgba == right.image.rgba);
  EXPECT_FALSE(draw(kInputs + "clockwise.d.txt", "--set cull.face=back").image.rgba == right.image.rgba);
}

TEST_F(Inputs, AnAlphaMapCutsHoles) {
  std::ofstream(scratch("m.obj")) << "mtllib m.mtl\nv 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nvt 0 0\nvt 1 0\nusemtl m\n"
                                     "f 1/1 2/2 3/2 4/1\n";
  std::ofstream(scratch("m.mtl")) << "newmtl m\nKd 1 0 0\nmap_d d.png\n";
  const Image mask{3, 1, {255, 255, 255, 255, 0, 0, 0, 255, 255, 255, 255, 255}};
  std::ofstream(scratch("d.png"), std::ios::binary) << encodePng(mask, false);
  EXPECT_EQ(draw(scratch("m.obj")).letters({{0.1, 0.5}, {0.5, 0.5}, {0.9, 0.5}}), "rgr");
}

}  // namespace
}  // namespace pinhole
