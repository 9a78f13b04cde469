// Whole pictures: handedness, layouts, the observer, and the CPU's agreement with the GPU.

#include <fmt/format.h>

#include <map>

#include "geometry/shapes.h"
#include "render/pictures.h"

namespace pinhole {
namespace {

Scene randomScene(Dice& dice, int round) {
  Scene scene{.camera = {.eye = dice.direction() * 6.0, .at = dice.vector(-1, 1), .fovy = 50, .zNear = 3.5, .zFar = 9},
              .lights = {},
              .ambient = dice.vector(0, 0.4),
              .shading = {.mode = static_cast<ShadingMode>(round % 5),
                          .normalMatrix = static_cast<NormalMatrix>(dice.below(2))},
              .cull = {.face = static_cast<CullFace>(dice.below(4))},
              .depth = {.test = dice.below(5) > 0, .bits = static_cast<DepthBits>(dice.below(3))},
              .antialias = false,
              .texture = {.wrap = static_cast<Wrap>(dice.below(3)),
                          .mipmap = static_cast<Mipmap>(dice.below(3)),
                          .interpolation = static_cast<Interpolation>(dice.below(2)),
                          .repeat = Vec2(dice.vector(-1.5, 1.5))},
              .ground = {.height = -2},
              .shadow = {.show = dice.below(2) == 0, .mask = dice.below(2) == 0},
              .handedness = static_cast<Handedness>(dice.below(2)),
              .negateZ = dice.below(4) == 0};
  scene.camera.projection = static_cast<Projection>(round % 3);
  for (int i = 0; i < 2; ++i) {
    scene.lights.push_back(
        {static_cast<LightType>(dice.below(2)), dice.vector(-6, 6) + Vec3(0, 4, 0), dice.vector(0, 0.8)});
  }
  for (int i = 0; i < 4; ++i) {
    scene.objects.push_back({.model = "builtin:" + std::string(shapeNames()[dice.below(shapeNames().size())]),
                             .detail = 8,
                             .position = dice.vector(-2.5, 2.5) * (i == 3 ? 2.5 : 1),
                             .rotation = dice.vector(-180, 180),
                             .scale = dice.vector(0.6, 2) * (dice.below(4) == 0 ? -1.0 : 1.0),
                             .material = {dice.vector(0, 1), dice.vector(0, 1), dice.vector(0, 1), dice.between(1, 40),
                                          i == 1 ? 0.6 : 1, i == 0 && round % 2 == 0 ? "builtin:checker" : "none"}});
  }
  return scene;
}

/// An open mesh with vertex colours: triangles that cross each other, lines and points.
std::string randomMeshText(Dice& dice) {
  std::string text;
  for (int i = 0; i < 40; ++i) {
    const Vec3 p = dice.vector(-2, 2);
    const Vec3 c = dice.vector(0, 1);
    text += fmt::format("v {} {} {} {} {} {}\n", p.x, p.y, p.z, c.x, c.y, c.z);
  }
  for (int i = 1; i <= 12; i += 3) text += fmt::format("f {} {} {}\n", i, i + 1, i + 2);
  for (int i = 13; i <= 24; i += 2) text += fmt::format("l {} {}\n", i, i + 1);
  for (int i = 25; i <= 40; ++i) text += fmt::format("p {}\n", i);
  return text;
}

/// Whether the same fragments meet the same fates at both pixels.
bool alike(const PixelTrace& a, const PixelTrace& b) {
  const auto story = [](const Fragment& f) { return std::tuple(f.instance, f.primitive, f.element, f.fate, f.reason); };
  const auto likeShadow = [](const Layer& p, const Layer& q) { return std::abs(p.shadow - q.shadow) < 0.05; };
  return std::ranges::equal(a.layers, b.layers, likeShadow) &&
         std::ranges::equal(a.fragments, b.fragments, {}, story, story);
}

/// Whether the trace stays alike when the picture shifts by a quarter of a pixel, which unlike a step to the next pixel
/// stays on a line or a point.
bool isAwayFromEdges(const Frame& frame, const PixelTrace& trace) {
  Frame shifted = frame;
  return std::ranges::all_of(std::array<Vec2, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}}, [&](const Vec2& way) {
    shifted.camera.clipFromCamera = translation({way * 0.5 / Vec2(frame.windowSize), 0}) * frame.camera.clipFromCamera;
    return alike(trace, tracePixel(shifted, trace.pixel));
  });
}

/// Whether the GPU's colour is the probe's, at the pixel's centre or as far off as a GPU may snap a triangle's corners.
/// That matters where a pixel spans many texels.
testing::AssertionResult agreesWithTheProbe(const Vec3& drawn, const Frame& frame, const PixelTrace& trace,
                                            double within) {
  if (same(drawn, trace.color, within)) return testing::AssertionSuccess();
  Bounds colors;
  Frame shifted = frame;
  for (const Vec2& way : std::array<Vec2, 5>{{{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}}) {
    const Vec2 inNdc = way * gl::subpixel() / Vec2(frame.windowSize);
    shifted.camera.clipFromCamera = translation({inNdc, 0}) * frame.camera.clipFromCamera;
    colors.add(tracePixel(shifted, trace.pixel).color);
  }
  return same(drawn, glm::clamp(drawn, colors.min, colors.max), within);
}

std::vector<glm::ivec2> redPixelsOf(const Shot& shot) {
  return shot.where([&](int x, int y) { return shot.at(x, y).x > 0.8 && shot.at(x, y).y < 0.15; });
}

TEST_F(Pictures, TheProbeAgreesWithTheGpuAwayFromEdges) {
  int compared = 0;
  for (int round = 0; round < 90; ++round) {
    const Shot shot = shotOf(randomScene(dice_, round));
    const Frame frame = drawnFrame();
    for (int i = 0; i < 150; ++i) {
      const glm::ivec2 pixel{10 + dice_.below(80), 10 + dice_.below(80)};
      const PixelTrace trace = tracePixel(frame, pixel);
      const auto inland = [&](glm::ivec2 step) { return alike(trace, tracePixel(frame, pixel + step)); };
      if (trace.fragments.empty() || !inland({1, 0}) || !inland({-1, 0}) || !inland({0, 1}) || !inland({0, -1}))
        continue;
      EXPECT_TRUE(agreesWithTheProbe(shot.at(pixel.x, pixel.y), frame, trace, 2.0 / 255))
          << "round " << round << " at " << pixel.x << "," << pixel.y;
      ++compared;
    }
  }
  EXPECT_GT(compared, 3000);
}

TEST_F(Pictures, TheProbeAgreesOnLinesPointsColoursCutOutsAndGlass) {
  addImage("disc.png", 32,
           [](int x, int y) { return Vec4(0.2, 0.9, 0.3, std::hypot(x - 15.5, y - 15.5) < 13 ? 1 : 0); });
  addImage("veil.png", 32, [](int x, int) { return Vec4(0.9, 0.4, 0.3, 0.3 + 0.4 * std::abs(x - 15.5) / 16); });
  std::map<std::string, int> compared;
  for (int round = 0; round < 60; ++round) {
    addModel("mesh.obj", randomMeshText(dice_));
    Scene scene = randomScene(dice_, round);
    scene.blend.order = round % 4 == 3 ? BlendOrder::asDrawn : BlendOrder::sorted;
    scene.depth.bits = DepthBits::fixed24;
    scene.texture.repeat = Vec2(1);
    scene.objects[0].material.texture = "packed:disc.png";
    scene.objects[0].position /= 2;
    scene.objects[2].material.texture = "packed:veil.png";
    scene.objects[3] = {.model = "packed:mesh.obj", .material = {.opacity = round % 2 == 0 ? 1 : 0.5}};
    const Shot shot = shotOf(scene);
    const Frame frame = drawnFrame();
    // Half the pixels are aimed at lines and points, which random ones would seldom meet.
    const Instance& mesh = *frame.instanceOf(3);
    for (int i = 0; i < 120; ++i) {
      const int end = 12 + 2 * dice_.below(14);
      const Vec3 aim =
          glm::mix(mesh.posed(end).position, mesh.posed(end + 1).position, end < 24 ? dice_.between(0.1, 0.9) : 0);
      const Vec2 aimed = tracePoint(frame, mesh, aim, {}).window.value();
      const glm::ivec2 pixel = i % 2 == 0 ? glm::ivec2(glm::clamp(aimed, 5.0, 95.0))
                                          : glm::ivec2(10 + dice_.below(80), 10 + dice_.below(80));
      const PixelTrace trace = tracePixel(frame, pixel);
      if (!trace.front || !isAwayFromEdges(frame, trace)) continue;
      EXPECT_TRUE(same(shot.at(pixel.x, pixel.y), trace.color, 3.0 / 255))
          << "round " << round << " at " << pixel.x << "," << pixel.y;
      const Fragment& front = trace.fragments[*trace.front];
      ++compared[std::array{"triangle", "line", "point"}[static_cast<int>(front.primitive)]];
      compared["cut-out"] += trace.shaded().material.cutout() ? 1 : 0;
      compared["overlapping glass"] += trace.layers.size() > 2 ? 1 : 0;
      compared["vertex colours"] += frame.instances[front.instance].object == 3 ? 1 : 0;
    }
  }
  ASSERT_EQ(compared.size(), 6U);
  for (const auto& [kind, count] : compared) EXPECT_GT(count, 80) << kind;
}

TEST_F(Pictures, TheProbeFollowsTheGpuThroughTheMipmaps) {
  const std::string floor =
      "objects.0.model=builtin:plane; objects.0.position=0,-1,2; objects.0.scale=9,1,4; objects.0.rotation=0,25,0;"
      "objects.0.material.texture=builtin:checker; texture.repeat=2,2; shading.mode=unlit; texture.mipmap=";
  const auto expectAgreement = [&](const std::string& mipmap, double steps) {
    const Shot shot = draw(floor + mipmap);
    const Frame frame = drawnFrame();
    for (int i = 0; i < 3500; i += 3) {
      const PixelTrace trace = tracePixel(frame, {i % 100, i / 100});
      ASSERT_TRUE(agreesWithTheProbe(shot.at(i % 100, i / 100), frame, trace, steps / 255)) << mipmap << " " << i;
    }
  };
  expectAgreement("none", 2);
  expectAgreement("nearest", 2);
  expectAgreement("linear", 3);  // llvmpipe approximates the logarithm that says how much of each level to blend.

  // As on a hardware GPU, where the shader works the level out.
  figure_.emplace(assets_, FigureOptions{.size = {100, 100}}).gpu().programs.stateLevels = true;
  for (const char* mipmap : {"nearest", "linear", "linear; shading.mode=phong"}) expectAgreement(mipmap, 2);
}

TEST_F(Pictures, TheGpusOwnNumbersAreReadBack) {
  for (const std::string mode : {"unlit", "flat", "gouraud", "phong", "wireframe"}) {
    draw("objects.0.position=0,2,1; objects.0.scale=2,1,1; pick.vertex=1; shading.mode=" + mode);
    EXPECT_TRUE(same(figure_->measurements().clip.value(), {2, 1, 2.75, 4}, 1e-5)) << mode;
  }
  draw("probe.show=true; objects.0.material.diffuse=0.2,0.4,0.6");
  EXPECT_TRUE(same(figure_->measurements().color.value(), {0.2, 0.4, 0.6}, kStep));
}

TEST_F(Pictures, A6_TheOtherHandMirrorsAndNegatingZCures) {
  const std::string set =
      "objects.0.model=builtin:teapot; objects.0.detail=12; objects.0.rotation=10,30,0; objects.0.scale=2,2,2;"
      "camera.eye=1,3,5; lights.0.position=2,3,1; ambient=0.2,0.2,0.2; objects.0.material.specular=1,1,1;";
  const Shot right = draw(set);
  const Shot left = draw(set + "handedness=left");
  EXPECT_GT(right.differencesFrom(left), 500);
  // A centre that lies exactly on an edge may go to the other side.
  EXPECT_LT(right.where([&](int x, int y) { return !same(right.at(x, y), left.at(99 - x, y), kStep); }).size(), 5U);
  EXPECT_EQ(right.differencesFrom(draw(set + "handedness=left; negate_z=true")), 0);
}

TEST_F(Pictures, A7_FrustumCullingNeverChangesThePicture) {
  std::ptrdiff_t skipped = 0;
  for (int round = 0; round < 30; ++round) {
    Scene scene = randomScene(dice_, round);
    scene.camera.fovy = 20;
    const Shot culled = shotOf(scene);
    skipped += std::ranges::count(figure_->views().frame->instances, true, &Instance::skipped);
    scene.cull.frustum = false;
    ASSERT_EQ(shotOf(scene).differencesFrom(culled), 0) << round;
  }
  EXPECT_GT(skipped, 15);
}

TEST_F(Pictures, A9_ThePictureBehindThePinholeIsUpsideDown) {
  figure_.emplace(assets_, Document{}, FigureOptions{.size = {400, 400}});
  const Shot shot = draw(kBareObserver +
                         "show.pinhole=true; show.image_plane=true; camera.plane=2; objects.0.scale=2,2,2;"
                         "objects.0.position=2.5,2.5,0; observer.yaw=50; observer.focus=0,0,5,5");
  const auto redAt = [&](const Vec3& world) {
    const Vec2 ndc = divided(figure_->views().views[0].viewpoint.clipFromWorld() * Vec4(world, 1));
    return std::ranges::count(redPixelsOf(shot), glm::ivec2((ndc + 1.0) * 200.0)) == 1;
  };
  // The line from (3, 1.5, 0) through EYE meets the two planes at these points.
  EXPECT_TRUE(redAt({1.2, 0.6, 3}));
  EXPECT_TRUE(redAt({-1.2, -0.6, 7}));
  EXPECT_FALSE(redAt({-1.2, 0.6, 7}) || redAt({1.2, -0.6, 7}));
}

TEST_F(Pictures, GeometryBehindTheEyeDoesNotSmearInTheMorph) {
  // A rod beside the look axis, from within the frustum to far behind EYE.
  const std::string rod = kBareObserver +
                          "objects.0.model=builtin:cube; objects.0.position=0.4,0,9;"
                          "objects.0.scale=0.2,0.2,9; observer.zoom=0.6; view.scrub=";
  for (const char* scrub : {"5.5", "5.75", "6", "6.5", "7"}) {
    const auto red = redPixelsOf(draw(rod + scrub));
    EXPECT_THAT(red.size(), AllOf(testing::Gt(3U), testing::Lt(500U))) << scrub;
    for (const glm::ivec2 p : red) ASSERT_LT(std::max(std::abs(p.x - 50), std::abs(p.y - 50)), 47) << scrub;
  }
  EXPECT_THAT(redPixelsOf(draw(rod + "6; objects.0.position=0.4,0,14.5")), IsEmpty());
}

TEST_F(Pictures, B7_ReuploadingSendsTheVerticesEachFrame) {
  const auto sentBy = [&](const std::string& set) {
    draw("objects.0.model=builtin:cube;" + set);
    return figure_->measurements().bytesSent;
  };
  const std::size_t least = sizeof(float) * 24 * 6;  // The cube's positions and normals.
  EXPECT_GE(sentBy("camera.fovy=80"), least);
  EXPECT_EQ(sentBy("camera.fovy=81"), 0U);
  EXPECT_GE(sentBy("camera.fovy=82; upload=every_frame"), least);
  EXPECT_GE(sentBy("camera.fovy=83; upload=every_frame"), least);
}

TEST_F(Pictures, VariantsAreComparedSideBySideOrUnderAWipe) {
  figure_.emplace(assets_, Document{}, FigureOptions{.size = {600, 200}});
  const std::string set = wall_ +
                          "objects.0.scale=50,50,50; compare.variants.0.set=objects.0.material.diffuse=1,0,0;"
                          "compare.variants.1.set=objects.0.material.diffuse=0,1,0; compare.wipe=0.2,0.9;";
  const Shot side = draw(set + "compare.mode=side");
  EXPECT_EQ(side.at(290, 60), kRed);
  EXPECT_EQ(side.at(310, 60), kGreen);
  const Shot wipe = draw(set + "compare.mode=wipe; compare.variants.2.label=plain");
  EXPECT_THAT((std::array{wipe.at(110, 60), wipe.at(130, 60), wipe.at(530, 60), wipe.at(550, 60)}),
              ElementsAre(kRed, kGreen, kGreen, kWhite));
  EXPECT_THAT(messageOf([&] { draw("compare.mode=side; compare.variants.0.set=fovy=1"); }),
              StartsWith("compare.variants.0.set: "));
}

TEST_F(Pictures, C3_FourViewsAtOnce) {
  figure_.emplace(assets_, Document{}, FigureOptions{.size = {400, 400}});
  const Shot shot = draw("objects.0.model=builtin:cube; view.layout=four; view.picture=normals; camera.eye=0,0,-5");
  // Each looks straight at one face, whose normal is its colour.
  EXPECT_TRUE(same(shot.at(110, 290), {0.5, 1, 0.5}, kStep));
  EXPECT_TRUE(same(shot.at(310, 290), {1, 0.5, 0.5}, kStep));
  EXPECT_TRUE(same(shot.at(110, 90), {0.5, 0.5, 1}, kStep));
  EXPECT_TRUE(same(shot.at(310, 90), {0.5, 0.5, 0}, kStep));
}

TEST_F(Pictures, AFixedAspectIsLetterboxed) {
  const Shot shot = draw(wall_ + "objects.0.scale=50,50,50; camera.aspect=2");
  EXPECT_EQ(shot.count(kWhite), 100 * 50);
  EXPECT_EQ(shot.at(0, 25), kWhite);
}

TEST_F(Pictures, AClearBackgroundLeavesSoftEdgesTheirColour) {
  figure_.emplace(assets_, Document{}, FigureOptions{.size = {100, 100}, .clear = true});
  const Shot shot = draw("antialias=true; background=0,1,0; objects.0.material.diffuse=1,0,0");
  const auto alpha = [&](int x, int y) { return shot.image.pixel(x, y)[3]; };
  EXPECT_EQ(alpha(2, 2), 0);
  EXPECT_EQ(alpha(50, 50), 255);
  const auto soft = shot.where([&](int x, int y) { return alpha(x, y) % 255 != 0; });
  EXPECT_GT(soft.size(), 20U);
  for (const glm::ivec2 p : soft) EXPECT_TRUE(same(shot.at(p.x, p.y), kRed, 4 * kStep));
}

TEST_F(Pictures, AHeldPictureIsNotDrawn) {
  Renderer renderer;
  const gl::Target target({.size = {200, 100}});
  const auto redPixelsIf = [&](bool viewHeld, bool pictureHeld) {
    // The triangle lies outside the observer's view, so it shows there only on the image plane.
    ViewList list =
        makeViews(staged(kBareObserver + "view.layout=split; show.image_plane=true; camera.plane=0.5;"
                                         "objects.0.scale=9,9,9; observer.focus=0,0,4.5,0.3; observer.pitch=0;"
                                         "objects.0.position=0,0,-3; observer.yaw=110"),
                  assets_, {0, 0, 200, 100}, 0);
    list.views.back().held = viewHeld;
    list.pictureHeld = pictureHeld;
    renderer.draw(list, {});
    renderer.present(list, renderer.overlays(list, {}), target.framebuffer(), {200, 100}, {0, 0, 0, 1});
    const auto red = redPixelsOf({imageOf(target)});
    const auto inObserver = std::ranges::count_if(red, [](glm::ivec2 pixel) { return pixel.x < 100; });
    return std::pair(inObserver > 0, std::ssize(red) > inObserver);
  };
  EXPECT_EQ(redPixelsIf(false, false), std::pair(true, true));
  EXPECT_EQ(redPixelsIf(true, false), std::pair(true, false));
  EXPECT_EQ(redPixelsIf(true, true), std::pair(false, false));
}

}  // namespace
}  // namespace pinhole
