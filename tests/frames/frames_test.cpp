#include <algorithm>
#include <cstring>
#include <numbers>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "app/driver.h"
#include "shell/native/native.h"
#include "speed/lod_cache.h"

// The reference throughout is a renderer that has no clusters and takes the rasterizer for a GPU's, and so draws
// every triangle in the file's order.

namespace pinhole::test {
namespace {

constexpr int kRows = 80;
constexpr std::size_t kRingTriangles = std::size_t{4} * kRows * kRows;
constexpr glm::ivec2 kSize{160, 120};

/// A lumpy torus as an OBJ file. `gap` leaves rows out, and `copies` lays more of it, in other colours, on the first.
std::string ringText(int gap = 0, int copies = 1, int facesToAGroup = 0) {
  std::string text;
  for (int i = 0; i < copies * 2 * kRows * kRows; ++i) {
    const double u = std::numbers::pi * (i % (2 * kRows)) / kRows;
    const int row = i / (2 * kRows);
    const double v = 2 * std::numbers::pi * (row % kRows) / kRows;
    const double tube = 0.4 + 0.06 * std::sin(5 * u) * std::sin(3 * v);
    const double reach = 1 + tube * std::cos(v);
    text += fmt::format("v {:.6f} {:.6f} {:.6f}{}\n", reach * std::cos(u), reach * std::sin(u), tube * std::sin(v),
                        copies == 1   ? ""
                        : row < kRows ? " 1 0 0"
                                      : " 0 1 0");
  }
  int faces = 0;
  for (int copy = 0; copy < copies; ++copy) {
    const auto at = [&](int row, int column) {
      return 1 + (copy * kRows + row % kRows) * 2 * kRows + column % (2 * kRows);
    };
    for (int r = gap; r < kRows; ++r) {
      for (int c = 0; c < 2 * kRows; ++c) {
        for (const auto& [b, d] : {std::pair(at(r, c + 1), at(r + 1, c + 1)), {at(r + 1, c + 1), at(r + 1, c)}}) {
          if (facesToAGroup > 0 && faces++ % facesToAGroup == 0) text += fmt::format("g part{}\n", faces);
          text += fmt::format("f {} {} {}\n", at(r, c), b, d);
        }
      }
    }
  }
  return text;
}

struct Shot {
  Image image;
  Traffic traffic;
};

int differingPixels(const Image& a, const Image& b) {
  int count = 0;
  for (std::size_t i = 0; i < a.rgba.size(); i += 4) count += std::memcmp(&a.rgba[i], &b.rgba[i], 4) != 0 ? 1 : 0;
  return count;
}

class Frames : public testing::Test {
 protected:
  Frames() {
    plain.gpu().selector.rasterizer.software = false;
    unclustered.gpu().selector.rasterizer.software = true;
    quick.gpu().selector.lods = &lodCache;
    open(ringText());
  }

  void open(const std::string& text) { assets.setPacked({{"ring.obj", std::make_shared<const std::string>(text)}}); }

  Scene sceneWith(const std::string& set) const {
    Scene scene{.shaders = shaders};
    scene.objects = {{.model = "packed:ring.obj"}};
    return patched(scene, parsePatch("antialias=false;camera.eye=2,2.5,3.5;camera.at=0,0,0;" + set));
  }

  Shot shoot(Renderer& renderer, const std::string& set, bool moving = false, bool afresh = true) {
    const ViewList views = makeViews(sceneWith(set), assets, {0, 0, kSize.x, kSize.y}, 0);
    lodCache.finish(views);
    if (afresh) renderer.invalidate();
    renderer.gpu().traffic = {};
    renderer.draw(views, {}, moving);
    renderer.present(views, renderer.overlays(views, {}), target.framebuffer(), kSize, {});
    EXPECT_EQ(gl::takeError(), 0U) << set;
    return {imageOf(target), renderer.gpu().traffic};
  }

  /// Expects the plain picture, and gives the share of its triangles that the quick one was made from.
  double shareSentFor(const std::string& set) {
    const Shot all = shoot(plain, set);
    const Shot some = shoot(quick, set);
    EXPECT_EQ(differingPixels(all.image, some.image), 0)
        << set << "; software " << quick.gpu().selector.rasterizer.software;
    if (quick.gpu().selector.rasterizer.software) {
      EXPECT_EQ(differingPixels(all.image, shoot(unclustered, set).image), 0) << set << "; unclustered";
    }
    return static_cast<double>(some.traffic.triangles) /
           static_cast<double>(std::max<std::size_t>(all.traffic.triangles, 1));
  }

  void missTheBudget() {
    quick.setBudget(0);
    for (int i = 0; i < 3; ++i) shoot(quick, "");
  }

  ShaderEdits shaders;
  gl::SurfacelessContext context;
  AssetStore assets{diskStorage()};
  LodCache lodCache;
  Renderer plain;
  Renderer unclustered;
  Renderer quick;
  gl::Target target{{kSize}};
};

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
