#include "frames/frames.h"

// What is drawn, and how well, while something moves.

namespace pinhole::test {
namespace {

TEST_F(Frames, APictureHasReducedQualityOnlyWhileItMovesAndMissesTheBudget) {
  const std::string set = "antialias=true;view.layout=split;shadow.show=true";
  const Shot exact = shoot(plain, set);
  quick.setBudget(1000);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(differingPixels(shoot(quick, set, true).image, exact.image), 0);

  missTheBudget();
  const Shot reduced = shoot(quick, set, true);
  EXPECT_TRUE(quick.reducedQuality());
  EXPECT_GE(reduced.traffic.simplified, 4U) << "the ring and its shadow, in both views";
  EXPECT_LT(reduced.traffic.triangles, exact.traffic.triangles / 10);

  EXPECT_EQ(differingPixels(shoot(quick, set, false, false).image, exact.image), 0);
  EXPECT_FALSE(quick.reducedQuality());
}

TEST_F(Frames, WhatHasNoHighlightKeepsItsColoursInMotion) {
  missTheBudget();
  const std::string set = "objects.0.model=builtin:cube;ground.show=true;view.layout=split;antialias=";
  const Shot moving = shoot(quick, set + "true", true);
  ASSERT_TRUE(quick.reducedQuality());
  EXPECT_EQ(differingPixels(moving.image, shoot(plain, set + "false").image), 0);
}

TEST_F(Frames, NothingIsSimplifiedWhereTrianglesShowOrAreCounted) {
  missTheBudget();
  for (const std::string set : {"shading.mode=wireframe;view.layout=split", "shading.mode=flat;view.layout=split",
                                "shading.mode=gouraud;view.layout=split", "show.edges=true;view.layout=split",
                                "show.fates=true;view.layout=observer;show.image_plane=false", "show.vertices=true",
                                "view.picture=overdraw", "raster.coarse=true", "depth.test=false"}) {
    EXPECT_EQ(shoot(quick, set + ";shadow.show=true", true).traffic.simplified, 0U) << set;
  }
}

TEST_F(Frames, TrianglesTooFineToSeeHaveAStandInWhileTheyMove) {
  missTheBudget();
  for (const std::string shown :
       {"shading.mode=flat", "shading.mode=gouraud", "shading.mode=wireframe", "show.edges=true", "show.vertices=true",
        "view.picture=overdraw", "show.edges=true;view.layout=observer;show.image_plane=false"}) {
    const std::string set = "objects.0.model=builtin:torus;objects.0.detail=384;" + shown;
    const Shot exact = shoot(quick, set);
    const Shot moving = shoot(quick, set, true);
    EXPECT_EQ(exact.traffic.simplified, 0U) << set;
    EXPECT_GT(moving.traffic.simplified, 0U) << set;
    int unlike = 0;
    for (std::size_t i = 0; i < exact.image.rgba.size(); i += 4)
      unlike += std::abs(exact.image.rgba[i] - moving.image.rgba[i]) > 24 ? 1 : 0;
    EXPECT_LT(unlike, 0.03 * kSize.x * kSize.y) << set << ": more than the rim that points and lines stick out by";
    EXPECT_EQ(shoot(quick, set + ";view.layout=camera;camera.fovy=1;camera.at=0.7,0.3,0", true).traffic.simplified, 0U)
        << set;
  }
}

TEST_F(Frames, SmallNodesAreJoinedWhileTheyMove) {
  missTheBudget();
  // The triangle (0, 0, 0), (1, 0, 0), (0, 1, 0) in 300 nodes, tilted, of two colours, and every third one mirrored.
  std::string nodes;
  std::string roots;
  for (int i = 0; i < 300; ++i) {
    roots += fmt::format("{}{}", i == 0 ? "" : ",", i);
    nodes += fmt::format(R"({}{{"mesh":{},"translation":[{},{},0],"rotation":[0.6,0,0,0.8],"scale":[{},3,1]}})",
                         i == 0 ? "" : ",", i % 2, i % 20 - 10, i / 20 - 7, i % 3 == 0 ? -0.5 : 0.5);
  }
  const std::string text =
      R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[)" + roots + R"(]}],"nodes":[)" + nodes + R"(],
      "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]},
                {"primitives":[{"attributes":{"POSITION":0},"material":1}]}],
      "materials":[{},{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]}}],
      "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[1,1,0]}],
      "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36,
      "uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";
  assets.setPacked({{"nodes.gltf", std::make_shared<const std::string>(text)}});
  for (const std::string more :
       {"", "objects.0.scale=0.3,0.1,0.2;objects.0.rotation=20,30,0", "view.layout=observer;show.image_plane=false"}) {
    const std::string set = "objects.0.model=packed:nodes.gltf;objects.0.scale=0.1,0.1,0.1;camera.eye=1,-4,4;" + more;
    const Shot exact = shoot(plain, set);
    const Shot moving = shoot(quick, set, true);
    EXPECT_GT(exact.traffic.draws, 200U) << more;
    EXPECT_LT(moving.traffic.draws, 20U) << more;
    EXPECT_GT(differingPixels(exact.image, shoot(plain, set + ";objects.0.visible=false").image), 200) << more;
    EXPECT_LE(differingPixels(exact.image, moving.image), 5) << more;
  }
}

TEST_F(Frames, AntialiasingStaysUnderWireframeFlatAndGouraud) {
  missTheBudget();
  for (const std::string mode : {"wireframe", "flat", "gouraud"}) {
    const std::string set = "antialias=true;view.layout=split;shading.mode=" + mode;
    EXPECT_EQ(differingPixels(shoot(quick, set, true).image, shoot(plain, set).image), 0) << mode;
    EXPECT_FALSE(quick.reducedQuality());
  }
}

TEST_F(Frames, TheProbeAndTheMagnifierSeeTheFullMeshUnderReducedQuality) {
  missTheBudget();
  const auto magnified = [&](Renderer& renderer, glm::ivec2 pixel) {
    renderer.magnify(0, pixel, {0, 0, kSize.x, kSize.y}, target.framebuffer(), kSize);
    return imageOf(target);
  };
  for (const bool software : {false, true}) {
    quick.gpu().selector.rasterizer.software = software;
    for (const glm::ivec2 pixel : {glm::ivec2(660, 300), {330, 420}}) {
      const Vec2 at = (Vec2(pixel) + 0.5) / Vec2(960, 720);
      const std::string set = fmt::format("probe.show=true;probe.at={},{}", at.x, at.y);
      const Image exact = shoot(plain, set).image;
      EXPECT_GT(differingPixels(exact, shoot(quick, set, true, pixel.x == 660).image), 0);
      EXPECT_EQ(quick.measurements().color, plain.measurements().color);
      EXPECT_GT(glm::distance(plain.measurements().color.value(), Scene().background), 0.05);
      const Image enlarged = magnified(quick, pixel);
      EXPECT_EQ(differingPixels(magnified(plain, pixel), enlarged), 0) << set;
      const int red = enlarged.pixel(kSize.x / 2, kSize.y / 2)[0];
      EXPECT_EQ(red / 255.0, plain.measurements().color->x);
    }
  }
}

TEST_F(Frames, ASimplifiedOutlineIsWithinAPixel) {
  missTheBudget();
  for (const std::string view : {"camera.eye=0,0,5", "camera.eye=4,1,1", "camera.eye=6,7,12", "camera.eye=1,4,-2",
                                 "camera.projection=orthographic", "objects.0.scale=0.3,1,2"}) {
    const std::string set = view + ";shading.mode=unlit;background=0,0,0";
    const Image exact = shoot(plain, set).image;
    const Shot reduced = shoot(quick, set, true);
    EXPECT_EQ(reduced.traffic.simplified, 1U) << view;
    const auto covered = [](const Image& image, int x, int y) {
      return image.rgba[4 * (static_cast<std::size_t>(y) * image.width + x)] != 0;
    };
    int strays = 0;
    for (int y = 1; y + 1 < kSize.y; ++y) {
      for (int x = 1; x + 1 < kSize.x; ++x) {
        bool near = false;
        for (int i = 0; i < 9; ++i)
          near = near || covered(exact, x + i % 3 - 1, y + i / 3 - 1) == covered(reduced.image, x, y);
        strays += near ? 0 : 1;
      }
    }
    EXPECT_EQ(strays, 0) << view;
  }
}

TEST_F(Frames, MovingTheProbeDrawsOnlyThePixelsAroundIt) {
  shoot(quick, "probe.show=true;probe.at=0.01,0.01");
  const std::string moved = "probe.show=true;probe.at=0.7,0.4;pick.vertex=5;pick.triangle=7";
  EXPECT_LT(shoot(quick, moved, false, false).traffic.triangles, kRingTriangles / 10);
  EXPECT_FALSE(quick.drew());
  shoot(plain, moved);
  EXPECT_EQ(quick.measurements().color, plain.measurements().color);
  EXPECT_EQ(quick.measurements().clip, plain.measurements().clip);
}

TEST_F(Frames, APictureIsDrawnAgainOnlyWhenItsListChanges) {
  shoot(quick, "");
  for (const char* same :
       {"observer.yaw=10", "view.stage=clip", "animation.time=3", "objects.0.name=ring", "show.grid=false"}) {
    shoot(quick, same, false, false);
    EXPECT_FALSE(quick.drew()) << same;
  }
  for (const char* other :
       {"background=1,1,1", "texture.wrap=clamp", "blend.order=as_drawn;objects.0.material.opacity=0.5",
        "objects.0.material.opacity=0.5", "objects.0.crease=5", "show.edges=true"}) {
    shoot(quick, other, false, false);
    EXPECT_TRUE(quick.drew()) << other;
  }
}

TEST_F(Frames, TracesAreKeptWhileOnlyTheObserverMoves) {
  const auto viewsOf = [&](const std::string& set, const ViewList* earlier) {
    return makeViews(sceneWith("view.layout=split;probe.show=true;show.fates=true;" + set), assets, {0, 0, 320, 120}, 0,
                     earlier);
  };
  const ViewList first = viewsOf("", nullptr);
  const auto keptBy = [&](const std::string& set) {
    const ViewList next = viewsOf(set, &first);
    return std::pair(next.frame->probe == first.frame->probe, next.frame->fates == first.frame->fates);
  };
  EXPECT_EQ(keptBy("observer.yaw=5;view.morph=0.5"), std::pair(true, true));
  EXPECT_EQ(keptBy("probe.at=0.2,0.2"), std::pair(false, true));
  EXPECT_EQ(keptBy("camera.fovy=50"), std::pair(false, false));
}

TEST(Window, WakesToDrawTheExactPictureWhenADragPausesOrEnds) {
  Driver driver({}, "antialias=true", {640, 480});
  App& app = *driver.app;
  app.setBudget(0);
  app.finishPreparing();
  Vec2 at = driver.view(1).rect.corner() + Vec2(20, 30);
  const auto move = [&] {
    for (int i = 0; i < 4; ++i) {
      app.handle({EventType::pointerMove, at += Vec2(6, 0)});
      driver.frame(0.01);
    }
  };
  driver.send({{EventType::pointerMove, at}, {EventType::pointerDown}});
  move();
  ASSERT_TRUE(app.reducedQuality());
  EXPECT_LT(app.nextUpdate().value(), driver.now + 0.3);
  driver.wait(2);
  EXPECT_FALSE(app.reducedQuality()) << "the button is still down";

  move();
  ASSERT_TRUE(app.reducedQuality());
  driver.send({{EventType::pointerUp}});
  EXPECT_FALSE(app.reducedQuality());
  driver.wait(2);
  const Image rested = driver.picture();
  app.dropGraphics();
  driver.settle();
  EXPECT_EQ(differingPixels(rested, driver.picture()), 0);
  EXPECT_FALSE(app.update(driver.now));
  EXPECT_FALSE(app.nextUpdate()) << "an idle window sleeps";
}

}  // namespace
}  // namespace pinhole::test
