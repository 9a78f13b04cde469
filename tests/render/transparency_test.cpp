// Translucent surfaces, and the shadows of what lets light through.

#include <fmt/format.h>

#include "overlay/readout.h"
#include "render/pictures.h"

namespace pinhole {
namespace {

Vec3 colorOfPane(int i) {
  return Vec3(i % 2, i / 2 % 2, i / 4 % 2) * 0.8 + 0.1;
}

/// The `over` operator for panes 0 to `count`, of which pane 0 is the nearest, on black.
Vec3 stackColor(int count, double opacity) {
  Vec3 color(0);
  for (int i = count - 1; i >= 0; --i) color = colorOfPane(i) * opacity + color * (1 - opacity);
  return color;
}

class Glass : public Pictures {
 protected:
  /// One mesh of squares that face the camera, at z = 1, 0.9 and so on, listed in a scrambled order.
  std::string stackOf(int count) {
    std::string text;
    for (int k = 0; k < count; ++k) {
      const int i = (k * 7 + 3) % count;
      for (const char* corner : {"-2 -2", "2 -2", "2 2", "-2 2"}) {
        const Vec3 color = colorOfPane(i);
        text += fmt::format("v {} {} {} {} {}\n", corner, 1 - i * 0.1, color.x, color.y, color.z);
      }
      text += "f -4 -3 -2 -1\n";
    }
    addModel(fmt::format("stack{}.obj", count), text);
    return fmt::format("objects.0.model=packed:stack{}.obj; objects.0.material.opacity=0.4; shading.mode=unlit;",
                       count);
  }

  /// A red and a green wall that cross along x = 0. Red is in front on the left.
  const std::string crossing_ =
      "shading.mode=unlit; objects.0.model=builtin:plane; objects.0.rotation=90,30,0; objects.0.scale=2,2,2;"
      "objects.0.material.diffuse=1,0,0; objects.0.material.opacity=0.75; objects.1.model=builtin:plane;"
      "objects.1.rotation=90,-30,0; objects.1.scale=2,2,2; objects.1.material.diffuse=0,1,0;"
      "objects.1.material.opacity=0.75;";
};

TEST_F(Glass, LayersOfOneMeshBlendFarthestFirst) {
  for (const int count : {2, 8, 16}) {
    for (const char* more : {"", "antialias=true", "depth.bits=16", "depth.test=false"}) {
      const Shot shot = draw(stackOf(count) + more);
      for (int x = 40; x < 60; ++x) {  // This row crosses the squares' diagonals.
        ASSERT_TRUE(same(shot.at(x, 52), stackColor(count, 0.4), 2 * kStep)) << count << " " << more << " " << x;
      }
    }
    EXPECT_TRUE(same(probe({45, 52}).color, stackColor(count, 0.4), 1e-6)) << count;
  }
}

TEST_F(Glass, BeyondTheMostLayersTheNearestAreStillSorted) {
  // What lies behind sixteen of these adds less than 0.6¹⁶ to the colour.
  EXPECT_TRUE(same(draw(stackOf(30)).at(45, 52), stackColor(30, 0.4), 2 * kStep));
  // Of white panes that let 0.96 through, each must count once.
  addModel("white.obj", "v -2 -2 0\nv 2 -2 0\nv 0 2 0\nf 1 2 3\n");
  Scene scene = staged("shading.mode=unlit; objects.0.model=packed:white.obj; objects.0.material.opacity=0.04");
  scene.objects.resize(20, scene.objects[0]);
  for (int i = 0; i < 20; ++i) scene.objects[i].position.z = 0.1 * i;
  EXPECT_NEAR(shotOf(scene).at(50, 50).x, 1 - std::pow(0.96, 20), 2.5 * kStep);
}

TEST_F(Glass, SurfacesThatCrossAreRightOnBothSides) {
  for (const char* more : {"", "antialias=true"}) {
    const Shot shot = draw(crossing_ + more);
    EXPECT_TRUE(same(shot.at(49, 50), {0.75, 0.1875, 0}, kStep)) << more;
    EXPECT_TRUE(same(shot.at(50, 50), {0.1875, 0.75, 0}, kStep)) << more;
  }
}

TEST_F(Glass, EachSampleOfAnAntialiasedEdgeHasItsOwnOrder) {
  // The red pane is in front and comes first. Its right side covers two of the four samples of column 60.
  addModel("panes.obj",
           "v -2 -2 1 1 0 0\nv 1.05 -2 1 1 0 0\nv 1.05 2 1 1 0 0\nv -2 2 1 1 0 0\nf 1 2 3 4\n"
           "v -3 -3 0 0 0 1\nv 3 -3 0 0 0 1\nv 3 3 0 0 0 1\nv -3 3 0 0 0 1\nf 5 6 7 8\n");
  const Shot shot = draw(
      "objects.0.model=packed:panes.obj; objects.0.material.opacity=0.8; shading.mode=unlit; antialias=true;"
      "camera.projection=orthographic");
  EXPECT_TRUE(same(shot.at(60, 50), (Vec3(0.8, 0, 0.16) + Vec3(0, 0, 0.8)) / 2.0, kStep));
}

TEST_F(Glass, CoincidentSurfacesAllCountInTheirListedOrder) {
  EXPECT_TRUE(same(draw(crossing_ + "objects.1.rotation=90,30,0").at(45, 50), {0.1875, 0.75, 0}, kStep));
}

TEST_F(Glass, AnOpaqueSurfaceHidesTheLayersBehindIt) {
  const Shot shot = draw(stackOf(8) + "objects.1.model=builtin:triangle; objects.1.position=0,0,0.75;" +
                         "objects.1.material.diffuse=0,0,0");
  EXPECT_TRUE(same(shot.at(50, 50), stackColor(3, 0.4), 2 * kStep));
}

TEST_F(Glass, AsDrawnIsWhatGlDoesUnaided) {
  const Shot shot = draw(crossing_ + "blend.order=as_drawn");
  for (const int x : {45, 55}) {
    EXPECT_TRUE(same(shot.at(x, 50), {0.1875, 0.75, 0}, kStep));
    EXPECT_TRUE(same(probe({x, 50}).color, {0.1875, 0.75, 0}));
  }
  EXPECT_TRUE(same(draw(crossing_ + "blend.order=as_drawn; objects.0.order=1").at(55, 50), {0.75, 0.1875, 0}, kStep));
}

TEST_F(Glass, EditedShadersAreSortedToo) {
  Scene scene = staged(stackOf(8) + "antialias=true");
  scene.shaders["unlit.frag"] = "in vec3 vColor;\nout vec4 result;\nvoid main() { result = vec4(vColor.bgr, 0.5); }\n";
  const Vec3 wanted = stackColor(8, 0.5);
  EXPECT_TRUE(same(shotOf(scene).at(45, 52), {wanted.z, wanted.y, wanted.x}, 2 * kStep));
}

TEST_F(Glass, TheObserverSortsFromWhereItStands) {
  const std::string set = stackOf(8) + kBareObserver +
                          "objects.0.material.diffuse=1,1,1; objects.0.material.opacity=0.9;" +
                          "antialias=true; observer.pitch=0; observer.focus=0,0,0,3; observer.yaw=";
  // The two nearest panes give all but a hundredth.
  EXPECT_TRUE(same(draw(set + "0").at(48, 53), colorOfPane(0) * 0.9 + colorOfPane(1) * 0.09, 0.015));
  EXPECT_TRUE(same(draw(set + "180").at(48, 53), colorOfPane(7) * 0.9 + colorOfPane(6) * 0.09, 0.015));
}

/// Seen from above, a red square whose shadow on a white ground covers pixels 60 to 80 of the middle rows.
const std::string kCaster =
    "camera.eye=0,5,0; camera.up=0,0,-1; camera.projection=orthographic; objects.0.model=builtin:plane;"
    "objects.0.position=-2,2,0; shading.mode=unlit; shadow.show=true; ground.height=0; ground.size=5;"
    "ground.color=1,1,1; objects.0.material.diffuse=1,0,0; lights.0.position=-2,1,0;";

TEST_F(Glass, AShadowIsAsDenseAsWhatCastsIt) {
  EXPECT_EQ(draw(kCaster).count(Vec3(0.58)), 400);
  EXPECT_EQ(draw(kCaster + "objects.0.material.opacity=0.5").count(Vec3(0.79)), 400);
  EXPECT_EQ(draw(kCaster + "objects.0.material.opacity=0").count(kWhite), 10000);
  // Glass that is listed first does not lighten the shadow of an opaque square.
  const std::string both = "objects.0.material.opacity=0.2; objects.1.model=builtin:plane; objects.1.position=0,1,0";
  EXPECT_EQ(draw(kCaster + both).count(Vec3(0.58)), 400);
}

TEST_F(Glass, ACutOutCastsItsOwnShape) {
  addImage("half.png", 16, [](int x, int) { return Vec4(1, 1, 1, x < 8 ? 1 : 0); });
  addImage("veil.png", 16, [](int x, int) { return Vec4(1, 1, 1, x < 8 ? 0.6 : 0.2); });
  const std::string textured = kCaster + "texture.filter=nearest; objects.0.material.texture=packed:";
  const Shot shot = draw(textured + "half.png");
  EXPECT_EQ(shot.count(Vec3(0.58)), 200);
  EXPECT_EQ(shot.at(75, 50), kWhite);
  const Shot veiled = draw(textured + "veil.png");
  EXPECT_TRUE(same(veiled.at(65, 50), Vec3(1 - 0.42 * 0.6), kStep));
  EXPECT_TRUE(same(veiled.at(75, 50), Vec3(1 - 0.42 * 0.2), kStep));
}

TEST_F(Glass, TheProbeKeepsTheGroundsShadowOutOfWhatLiesAboveIt) {
  const std::string set = kCaster + "objects.1.model=builtin:plane; objects.1.position=2,1,0;" +
                          "objects.1.material.diffuse=0,1,0; objects.1.material.opacity=0.25;";
  const Shot shot = draw(set);
  const PixelTrace trace = probe({70, 52});
  ASSERT_EQ(trace.layers.size(), 2U);
  EXPECT_TRUE(same(trace.layers[0].contribution(), {0, 0.25, 0}));
  EXPECT_TRUE(same(trace.layers[1].contribution(), Vec3(0.75 * 0.58)));
  EXPECT_TRUE(same(shot.at(70, 52), {0.435, 0.685, 0.435}, kStep));

  const Frame frame = frameWith(set + "probe.show=true; probe.at=0.705,0.525");
  const auto numbers = [&](const char* name) { return quantityOf(name, frame, {}).value().numbers(); };
  EXPECT_TRUE(agree(numbers("lighting.sum"), {0, 1, 0}, 1e-9));
  EXPECT_TRUE(agree(numbers("lighting.gives"), {0, 0.25, 0}, 1e-9));
  EXPECT_TRUE(agree(numbers("lighting.gives_2"), {0.435, 0.435, 0.435}, 1e-9));
  EXPECT_TRUE(agree(numbers("lighting.total"), {0.435, 0.685, 0.435}, 1e-9));
}

}  // namespace
}  // namespace pinhole
