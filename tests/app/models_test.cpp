#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "app/driver.h"
#include "gltf_writer.h"

// What models' files bring to the running application: cameras, a switch beside a notice, and the Open dialog's list.

namespace pinhole::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Models, AGltfCameraIsLookedThrough) {
  GltfWriter file;
  file.mesh({file.square()});
  file.json["nodes"] = nlohmann::json::parse(R"([{"mesh": 0, "children": [1, 2], "translation": [0, 1, 0]},
    {"camera": 0, "translation": [4, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678]}, {"camera": 1, "translation": [0, 0, 3]}])");
  file.json["cameras"] = nlohmann::json::parse(R"([
    {"name": "side", "type": "perspective", "perspective": {"yfov": 1.5707963268, "aspectRatio": 2, "znear": 1, "zfar": 9}},
    {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 2, "znear": 1, "zfar": 5}}])");
  const Folder folder;
  Driver d({folder.write("m.glb", file.glb())}, "view.stage=camera");
  const auto ndcOf = [&](const Vec3& world) {
    return transformPoint(d.app->views().frame->camera.clipFromWorld(), world);
  };
  d.click("side (perspective)");
  // It looks along −x, so −z is to its right. At a distance of 1 it is on the near plane.
  EXPECT_LT(glm::distance(ndcOf({3, 1.5, -1}), Vec3(0.5, 0.5, -1)), 1e-6);
  d.click("Camera 2 (orthographic)");
  EXPECT_LT(glm::distance(ndcOf({1, 2, 0}), Vec3(0.25, 0.5, 0)), 1e-6);
}

TEST(Models, ASwitchBesideTheNoticeUsesTheAlpha) {
  Driver d;
  d.app->choose(ui::Purpose::open, {PINHOLE_SOURCE_DIR "/tests/inputs/alpha-not-opacity.obj"});
  d.settle();
  EXPECT_FALSE(d.app->views().frame->instances.at(0).materials[0].cutout());
  d.click("objects.0.material.texture_alpha");
  EXPECT_TRUE(d.app->views().frame->instances.at(0).materials[0].cutout());
}

/// A strip of quads along x, folded by right angles: its slopes face (±1, 1, 0), and its ridges' mean normal is y.
std::string zigzag(int quads) {
  std::string text;
  for (int i = 0; i <= quads; ++i) text += fmt::format("v {0} {1} 0\nv {0} {1} 1\n", i, i % 2);
  for (int i = 1; i < 2 * quads; i += 2) text += fmt::format("f {} {} {} {}\n", i, i + 1, i + 3, i + 2);
  return text;
}

TEST(Models, ALargeMeshsNewNormalsAreMadeWhileTheOldOnesShow) {
  const Folder folder;
  Driver d({folder.write("large.obj", zigzag(110'000))}, "objects.0.crease=10; view.layout=camera");
  const auto slopeAtRidge = [&] { return std::abs(d.app->views().frame->instances.at(0).surface->normals[2].x); };
  EXPECT_NEAR(slopeAtRidge(), std::sqrt(0.5), 1e-3);

  d.editor().set("objects.0.crease", Vec4(100, 0, 0, 0));
  d.frame(0.01);
  EXPECT_NEAR(slopeAtRidge(), std::sqrt(0.5), 1e-3);
  EXPECT_EQ(d.app->views().frame->scene.objects[0].crease, 10) << "the numbers are those of the picture";
  d.editor().set("objects.0.crease", Vec4(120, 0, 0, 0));
  d.settle();
  EXPECT_NEAR(slopeAtRidge(), 0, 1e-3);
  EXPECT_EQ(d.app->views().frame->scene.objects[0].crease, 120);
  EXPECT_EQ(d.workspace().status.problem + d.said(), "");
}

TEST(Models, APictureWaitsForNewNormalsAndASaveDoesNot) {
  const Folder folder;
  Driver d({folder.write("a.obj", zigzag(60'000)), folder.write("b.obj", zigzag(60'000))}, "view.layout=camera");
  for (Object& object : d.scene().objects) object.crease = 100;
  d.app->choose(ui::Purpose::save, {folder / "scene.json"});
  d.app->choose(ui::Purpose::picture, {folder / "picture.png"});
  d.frame(0.01);
  ASSERT_TRUE(d.app->awaitsSurfaces());
  EXPECT_TRUE(std::filesystem::exists(folder / "scene.json"));
  EXPECT_FALSE(std::filesystem::exists(folder / "picture.png"));
  d.settle();
  EXPECT_TRUE(std::filesystem::exists(folder / "picture.png"));
}

TEST(Models, ManyMeshesGetTheirNewNormalsOverSeveralFrames) {
  const Folder folder;
  Driver d({folder.write("a.obj", zigzag(60'000)), folder.write("b.obj", zigzag(60'000))}, "view.layout=camera");
  for (Object& object : d.scene().objects) object.crease = 100;
  d.frame(0.01);
  EXPECT_NE(d.app->views().frame->scene.objects[1].crease, 100);
  d.frame(0.01);
  for (const int i : {0, 1}) EXPECT_NEAR(d.app->views().frame->instances.at(i).surface->normals[2].x, 0, 1e-3);
}

TEST(Models, TheOpenDialogListsDownloadsAndExplainsTheOthers) {
  const Folder folder;
  for (const char* name : {"a.GLB", "b.bin", "b.gltf", "c.stl", "d.ply", "e.zip", "f.fbx", "g.pdf"})
    folder.write(name, "x");
  Driver d({folder.write("m.obj", "v 0 0 0")});
  d.control('o');
  d.type(folder / "");
  d.press(Key::enter);
  std::vector<std::string> names;
  for (const auto& entry : d.state().file.entries) names.push_back(entry.name);
  EXPECT_THAT(names, ElementsAre("..", "a.GLB", "b.gltf", "c.stl", "d.ply", "e.zip", "f.fbx", "m.obj"));
  d.click("f.fbx");
  d.click("Open");
  EXPECT_THAT(d.said(), HasSubstr("Export > glTF"));
  EXPECT_THAT(d.scene().objects.at(0).model, HasSubstr("m.obj"));
}

}  // namespace
}  // namespace pinhole::test
