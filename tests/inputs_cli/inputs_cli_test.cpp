// Runs the real binary on every file of tests/inputs, and holds it to expected.json.

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "gltf_writer.h"
#include "import/import.h"
#include "platform/base64.h"
#include "shell/native/native.h"

namespace pinhole {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string kInputs = PINHOLE_SOURCE_DIR "/tests/inputs/";
const std::string kPlain = "--size 320x240 --set antialias=false --set background=0,1,0 ";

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

  /// r, g or b where that channel rules, w for a light grey, m for a mid one, else ?.
  static char letterOf(const Vec3& color) {
    if (color.x == color.y && color.y == color.z && color.x > 90) return color.x > 160 ? 'w' : 'm';
    for (int i = 0; i < 3; ++i) {
      if (color[i] > 150 && color[(i + 1) % 3] + color[(i + 2) % 3] < 80) return "rgb"[i];
    }
    return '?';
  }

  std::string letters(std::initializer_list<Vec2> points) const {
    std::string result;
    for (const Vec2& point : points) result += letterOf(at(point.x, point.y));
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

  std::string write(const std::string& name, const std::string& bytes) const {
    std::ofstream(scratch(name), std::ios::binary) << bytes;
    return scratch(name);
  }

  /// The picture of the model from (0, 0, z), in parallel projection, and what the probe says of it. The world's x runs
  /// from −4 to 4, and a letter is given for each of the `places` on its x-axis.
  std::string seen(const std::string& file, std::initializer_list<double> places, int z = 5) const {
    const std::string options =
        "--set camera.projection=orthographic --set camera.box=-4,4,-3,3 --set camera.at=0,0,0 --set camera.eye=0,0," +
        std::to_string(z);
    const Picture picture = draw(file, options);
    std::string letters;
    for (const double place : places) {
      const int x = static_cast<int>(160 + 40 * (z > 0 ? place : -place));
      letters += picture.letterOf(picture.pixel(x, 125));
      EXPECT_EQ(run("trace", file, kPlain + options + " --pixel " + std::to_string(x) + ",125"), 0);
      const json color = json::parse(contents("out"))["pixel"]["color"];
      for (int i = 0; i < 3; ++i) EXPECT_NEAR(255 * color[i].get<double>(), picture.pixel(x, 125)[i], 2) << place;
    }
    return letters;
  }

  Picture draw(const std::string& file, const std::string& options = "") const {
    EXPECT_EQ(run("render", file, "-o p.png " + kPlain + options), 0);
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

TEST_F(Inputs, ReversedTwinsNeitherFightNorBlotch) {
  for (const char* eye : {"3,4,5", "-3,4,-5"}) {  // The face with no twin is seen from each side.
    const Picture picture =
        draw(kInputs + "doubled-faces.obj", std::string("--set camera.at=0,0,0 --set camera.eye=") + eye);
    int blue = 0;
    for (std::size_t i = 0; i < picture.image.rgba.size(); i += 4)
      blue += picture.image.rgba[i + 2] > picture.image.rgba[i];
    EXPECT_LE(blue, 3) << "only a pixel exactly on the outline has the inside's depth too";
  }
  const std::string above =
      "--set camera.at=0,1.2,0 --set camera.eye=-0.4,5,0.01 --set camera.near=1 --set camera.far=3.9";
  const std::string below = "--set camera.at=0,1.2,0 --set camera.eye=5,1.2,0 --set camera.fovy=2";
  for (const std::string& view : {above, below})
    EXPECT_FALSE(draw(kInputs + "doubled-faces.obj", view).box.empty()) << view;

  const std::string doubled = diskStorage().read(kInputs + "doubled-smooth.obj", 1000);
  const Picture single = draw(write("single.obj", doubled.substr(0, doubled.find("f 3 4 2 1"))));
  EXPECT_TRUE(draw(kInputs + "doubled-smooth.obj").image.rgba == single.image.rgba);
}

TEST_F(Inputs, MaterialsGetWhatTheyAskFor) {
  EXPECT_EQ(draw(kInputs + "emissive.obj").at(0.5, 0.5), Vec3(255, 153, 0));
  EXPECT_EQ(draw(kInputs + "clamp.obj").letters({{0.05, 0.5}, {0.25, 0.5}, {0.75, 0.5}, {0.95, 0.5}}), "rrbb");
  const Vec3 painted = draw(kInputs + "polypaint.obj").at(0.5, 0.5);
  EXPECT_GT(painted.y, 120 + painted.x + painted.z);
  const auto widthOf = [&](const std::string& options) {
    return draw(kInputs + "alpha-not-opacity.obj", options).box.size().x;
  };
  EXPECT_NEAR(widthOf("--set objects.0.material.texture_alpha=true"), widthOf("") / 2, 2);
}

/// An unlit material, whose picture does not depend on the lights.
int addUnlit(test::GltfWriter& file, json material, const json& color, int texture = -1) {
  material["extensions"]["KHR_materials_unlit"] = json::object();
  material["pbrMetallicRoughness"]["baseColorFactor"] = color;
  if (texture >= 0) material["pbrMetallicRoughness"]["baseColorTexture"]["index"] = texture;
  return file.add("materials", material);
}

TEST_F(Inputs, GltfSamplersAndAlphaModesAreDrawnAndProbed) {
  const auto twice = [&](const json& sampler, const json& material, std::uint8_t blueAlpha) {
    test::GltfWriter file;
    const int texture = file.texture(encodePng({2, 1, {255, 0, 0, 255, 0, 0, 255, blueAlpha}}, true), sampler);
    json square = file.square(-1, 2);
    square["material"] = addUnlit(file, material, {1, 1, 1, 1}, texture);
    file.mesh({square});
    return seen(write("m.glb", file.glb()), {-0.55, -0.45, 0.1, 0.9});
  };
  const json nearest{{"magFilter", 9728}};
  const json opaque = json::object();
  EXPECT_EQ(twice(nearest, opaque, 0), "rbrb");
  EXPECT_EQ(twice({{"magFilter", 9728}, {"wrapS", 33648}}, opaque, 255), "rbbr");
  EXPECT_EQ(twice({{"magFilter", 9729}, {"wrapS", 33071}}, opaque, 255), "??bb");
  EXPECT_EQ(twice(nearest, {{"alphaMode", "MASK"}}, 100), "rgrg");
  EXPECT_EQ(twice(nearest, {{"alphaMode", "MASK"}, {"alphaCutoff", 0.3}}, 100), "rbrb");
  EXPECT_EQ(twice(nearest, {{"alphaMode", "BLEND"}}, 128), "r?r?");
}

TEST_F(Inputs, GltfSaysWhichSidesAreDrawnAlsoUnderAMirror) {
  test::GltfWriter file;
  json oneSided = file.square(0);
  json twoSided = file.square(2);
  oneSided["material"] = addUnlit(file, json::object(), {1, 0, 0, 1});
  twoSided["material"] = addUnlit(file, {{"doubleSided", true}}, {0, 0, 1, 1});
  file.mesh({oneSided, twoSided});
  file.json["nodes"] = json::parse(R"([{"mesh": 0, "children": [1]}, {"mesh": 0, "scale": [-1, 1, 1]}])");
  EXPECT_EQ(seen(write("m.glb", file.glb()), {-3, -1, 1, 3}), "brrb");
  EXPECT_EQ(seen(scratch("m.glb"), {-3, -1, 1, 3}, -5), "bggb");
}

TEST_F(Inputs, EveryFormatIsPackedWholeAndWithoutItsAuthorsFolders) {
  test::GltfWriter file;
  file.view("\xFF\xFE =/secret/a\n");  // It would be changed if it were taken for text.
  const std::string png = encodePng({1, 1, {0, 0, 255, 255}}, false);
  file.mesh({file.square()})["material"] = addUnlit(file, json::object(), {1, 1, 1, 1}, file.texture(png));
  file.json["images"][0] = {{"uri", "C:\\Users\\ada\\t.png"}};
  write("t.png", png);
  write("m.bin", file.buffer);
  const std::string ply =
      "ply\nformat binary_little_endian 1.0\ncomment TextureFile /home/ada/t.png\nelement vertex 3\nproperty uchar x\n"
      "property uchar y\nproperty uchar z\nproperty uchar u\nproperty uchar v\nelement face 1\n"
      "property list uchar uchar vertex_indices\nend_header\n /a//z  /a zz/a\3" +
      std::string("\0\1\2", 3);
  for (const std::string& model : {write("m.gltf", file.gltf("file:///home/ada/m.bin")), write("m.glb", file.glb()),
                                   write("m.ply", ply), kInputs + "download.zip"}) {
    SCOPED_TRACE(model);
    ASSERT_EQ(run("render", model, "-o packed.json"), 0) << contents("err");
    const json files = json::parse(contents("packed.json"))["files"];
    EXPECT_EQ(files.size(), model.ends_with("gltf") ? 3U : model.ends_with("zip") ? 1U : 2U);
    for (const auto& [name, base64] : files.items()) {
      const std::string bytes = fromBase64(base64.get<std::string>()).value();
      EXPECT_THAT(bytes, testing::Not(HasSubstr("ada"))) << name;
      EXPECT_TRUE(!name.ends_with(".bin") || bytes == file.buffer);
    }
    const std::string view = "--set camera.eye=20,30,400 --set camera.at=0,0,0 --set camera.fovy=" +
                             std::string(model.ends_with("ply") ? "60" : "1");
    EXPECT_TRUE(draw(scratch("packed.json"), view).image.rgba == draw(model, view).image.rgba);
  }
}

}  // namespace
}  // namespace pinhole
