#include <random>
#include <set>

#include "frames/frames.h"

// Triangles that are left out of an exact picture.

namespace pinhole::test {
namespace {

TEST_F(Frames, ClustersKeepEachTriangleOnceAndAsItIsWound) {
  const auto model = assets.model("packed:ring.obj", 0);
  const Surface surface = makeSurface(*model, {});
  const ClusteredLods lods = buildClusteredLods(model->meshes.front(), surface, false).value();
  const Surface& full = lods.levels.front().surface;
  ASSERT_EQ(full.indices.size(), 3 * kRingTriangles);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < full.indices.size(); ++i) {
    const std::uint32_t source = surface.indices[std::size_t{3} * lods.sources[i / 3] + i % 3];
    wrong += full.positions[full.indices[i]] != surface.positions[source] ? 1 : 0;
    wrong += full.normals[full.indices[i]] != surface.normals[source] ? 1 : 0;
  }
  EXPECT_EQ(wrong, 0U);
  EXPECT_EQ(std::set(lods.sources.begin(), lods.sources.end()).size(), kRingTriangles);
  EXPECT_LT(lods.levels.back().surface.indices.size(), full.indices.size() / 10);
  EXPECT_FALSE(buildClusteredLods(model->meshes.front(), surface, true)) << "it was cancelled";
}

TEST_F(Frames, SkippingChangesNoPixelFromAnyCamera) {
  const std::array<const char*, 12> variations{"",
                                               "cull.face=front",
                                               "cull.face=back;cull.front=cw",
                                               "objects.0.scale=-1,0.4,2",
                                               "handedness=left",
                                               "camera.projection=orthographic",
                                               "camera.projection=oblique",
                                               "camera.near=1.5;camera.far=4",
                                               "antialias=true",
                                               "shadow.show=true;lights.0.position=1,3,2",
                                               "view.layout=observer;shadow.show=true",
                                               "view.layout=observer;view.space=clip;view.morph=0.6"};
  std::mt19937 random(8);
  const auto within = [&](double reach) { return reach * (static_cast<double>(random() % 2001) / 1000 - 1); };
  for (const bool software : {false, true}) {
    quick.gpu().selector.rasterizer.software = software;
    for (std::size_t i = 0; i < 2 * variations.size(); ++i) {
      const double reach = i < variations.size() ? 6 : 2;
      const Vec3 eye{within(reach), within(reach), within(reach)};
      const Vec3 turn{within(180), within(180), 0};
      shareSentFor(fmt::format("camera.eye={},{},{};objects.0.rotation={},{},0;{}", eye.x, eye.y, eye.z, turn.x, turn.y,
                               variations[i % variations.size()]));
    }
    EXPECT_LT(shareSentFor(""), software ? 0.4 : 0.85);
    EXPECT_LT(shareSentFor("cull.face=front"), software ? 0.5 : 0.9);
    EXPECT_LT(shareSentFor("camera.fovy=6;camera.at=1,0,0"), 0.5) << "most of it is outside the frustum";
    shareSentFor("objects.0.position=3000,0,0;camera.at=3000,0,0;camera.eye=3002,2,4;camera.near=2;camera.far=8");
  }
}

TEST_F(Frames, TrianglesAreCulledBeforeThereAreClusters) {
  for (const char* set : {"", "camera.fovy=12", "objects.0.scale=-1,1,1", "camera.projection=orthographic"}) {
    const Shot all = shoot(plain, set);
    const Shot some = shoot(unclustered, set);
    EXPECT_EQ(all.traffic.triangles, kRingTriangles);
    EXPECT_LT(some.traffic.triangles, 0.9 * kRingTriangles) << set;
    EXPECT_EQ(differingPixels(all.image, some.image), 0) << set;
  }
  EXPECT_LT(shoot(unclustered, "").traffic.triangles, 0.4 * kRingTriangles);
  EXPECT_EQ(shoot(unclustered, "depth.test=false").traffic.triangles, kRingTriangles);
}

TEST_F(Frames, CullingTrianglesChangesNoPixelOfTheShapes) {
  quick.gpu().selector.rasterizer.software = true;
  std::mt19937 random(3);
  const auto pick = [&](std::vector<const char*> from) { return from[random() % from.size()]; };
  double least = 1;
  for (int i = 0; i < 60; ++i) {
    const std::array numbers{random() % 50 + 12, random() % 360, random() % 360, random() % 70 + 8};
    std::string set = fmt::format("objects.0.detail={};objects.0.rotation={},{},0;camera.fovy={}", numbers[0],
                                  numbers[1], numbers[2], numbers[3]);
    set +=
        pick({";objects.0.model=builtin:sphere", ";objects.0.model=builtin:torus", ";objects.0.model=builtin:teapot"});
    set += pick({";antialias=true", ";antialias=false"});
    set += pick(
        {"", ";shading.mode=flat", ";shading.mode=wireframe", ";objects.0.material.opacity=0.5", ";show.edges=true"});
    set +=
        pick({"", ";cull.face=none", ";cull.face=front", ";raster.coarse=true", ";shadow.show=true;view.layout=split"});
    least = std::min(least, shareSentFor(set));
  }
  EXPECT_LT(least, 0.2);
}

TEST_F(Frames, TheLitSideOfAClosedMeshCastsItsWholeShadow) {
  quick.gpu().selector.rasterizer.software = true;
  std::mt19937 random(5);
  const auto pick = [&](std::vector<const char*> from) { return from[random() % from.size()]; };
  const std::string ground = "shadow.show=true;ground.size=6;camera.eye=2,6,7;camera.near=1;camera.far=30;";
  for (int i = 0; i < 60; ++i) {
    const std::array numbers{random() % 360, random() % 360, random() % 7};
    std::string set = ground + fmt::format("objects.0.rotation={},{},0;lights.0.position={},{},1", numbers[0],
                                           numbers[1], static_cast<int>(numbers[2]) - 3, pick({"5", "5", "0.3"}));
    set += pick({"", ";objects.0.model=builtin:teapot", ";objects.0.model=builtin:torus"});
    set += pick({";lights.0.type=point", ";lights.0.type=directional"});
    set += pick({";ground.height=-2", ";ground.height=-0.1"});  // The second cuts through it.
    set += pick({"", ";objects.0.scale=-1,0.5,1", ";handedness=left", ";camera.projection=orthographic"});
    set += pick({"", "", ";view.layout=observer", ";antialias=true", ";shadow.mask=false", ";shadow.offset=false"});
    shareSentFor(set);
  }
  const auto sent = [&](const std::string& set) {
    return static_cast<double>(
        shoot(quick, ground + "ground.height=-2;lights.0.position=1,5,1;" + set).traffic.triangles);
  };
  const double unshadowed = sent("shadow.show=false;ground.show=true");
  EXPECT_LT(sent("") - unshadowed, 0.7 * (sent("shadow.mask=false") - unshadowed));
}

TEST_F(Frames, APictureWhoseTimeIsOnShowIsDrawnPlainly) {
  const ViewList views = makeViews(sceneWith(""), assets, {0, 0, kSize.x, kSize.y}, 0);
  shoot(quick, "");
  quick.gpu().traffic = {};
  quick.draw(views, {.timed = true});
  EXPECT_EQ(quick.measurements().bytesSent, 0U) << "it was all sent once";
  EXPECT_EQ(quick.gpu().traffic.triangles, kRingTriangles);
}

TEST_F(Frames, AnOpenScanKeepsItsBackFaces) {
  open(ringText(30));
  quick.gpu().selector.rasterizer.software = false;
  EXPECT_EQ(shareSentFor("camera.eye=4,5,7"), 1);
  quick.gpu().selector.rasterizer.software = true;
  EXPECT_LT(shareSentFor("camera.eye=4,5,7"), 1);
}

TEST_F(Frames, SkippingYieldsToTheTeachingSwitches) {
  for (const bool software : {false, true}) {
    quick.gpu().selector.rasterizer.software = software;
    EXPECT_EQ(shareSentFor("depth.test=false"), 1);
    EXPECT_EQ(shareSentFor("upload=every_frame"), 1);
    for (const char* set : {"depth.bits=16;camera.near=0.001;camera.far=1000;cull.face=none",
                            "camera.near=0.00001;camera.far=1000", "objects.0.material.opacity=0.5;cull.face=none",
                            "shading.mode=wireframe", "shading.mode=flat", "show.edges=true", "probe.show=true",
                            "view.picture=overdraw;cull.face=none", "view.layout=observer;show.fates=true"}) {
      shareSentFor(set);
    }
  }
  std::string mirroring(builtinShader("phong.vert"));
  mirroring.insert(mirroring.rfind('}'), "gl_Position.x = -gl_Position.x;");
  shaders = {{"phong.vert", mirroring}};
  EXPECT_EQ(shareSentFor(""), 1);
}

TEST_F(Frames, OfTrianglesThatCoincideTheFirstInTheFileShows) {
  open(ringText(0, 2));
  for (const bool software : {false, true}) {
    quick.gpu().selector.rasterizer.software = software;
    shareSentFor("cull.face=back");
  }
}

TEST_F(Frames, DrawCallsStayFew) {
  open(ringText(0, 1, 1));
  quick.gpu().selector.rasterizer.software = false;
  EXPECT_EQ(shoot(plain, "").traffic.draws, 1U) << "for more than 20,000 groups";
  EXPECT_LE(shoot(quick, "").traffic.draws, 32U);
}

}  // namespace
}  // namespace pinhole::test
