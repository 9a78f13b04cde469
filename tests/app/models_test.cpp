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
