// Blend factors, a pixel's samples and mipmaps: the GPU and the probe against hand working.

#include <fmt/format.h>

#include "overlay/readout.h"
#include "overlay/sample_marks.h"
#include "render/pictures.h"

namespace pinhole {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

auto near(const std::vector<double>& expected, double slack = 1e-3) {
  return Pointwise(DoubleNear(slack), expected);
}

class Merging : public Pictures {
 protected:
  std::vector<double> numbers(std::string_view name) const {
    const auto quantity = quantityOf(name, *figure_->views().frame, figure_->measurements());
    return quantity ? quantity->numbers() : std::vector<double>();
  }

  /// In its own pixels, with no grid over it.
  static Shot pictureOf(const Frame& frame) {
    Gpu gpu;
    CameraPass pass;
    pass.draw(gpu, frame, {}, {}, {});
    return {imageOf(pass.picture())};
  }

  /// Expects that colour at the probe, from the GPU's picture, from its probed pixel and from the CPU.
  void expectColor(const std::string& set, const Vec3& color, double steps = 1) {
    SCOPED_TRACE(set);
    const Scene scene = staged("probe.show=true;" + set);
    const Frame frame = frameWith(set);
    const glm::ivec2 pixel = frame.probedPixel();
    EXPECT_THAT(entriesOf(pictureOf(frame).at(pixel.x, pixel.y)), near(entriesOf(color), steps * kStep));
    shotOf(scene);
    EXPECT_THAT(entriesOf(probeOf(*figure_->views().frame).color), near(entriesOf(color), 1e-6));
    EXPECT_THAT(entriesOf(figure_->measurements().color.value()), near(entriesOf(color), steps * kStep));
  }

  /// A square of that colour which faces the camera.
  static std::string pane(int index, std::string_view color, double opacity, double z) {
    return fmt::format(
        "shading.mode=unlit; {0}.model=builtin:plane; {0}.rotation=90,0,0; {0}.scale=4,4,4; {0}.position=0.3,0,{3};"
        "{0}.material.diffuse={1}; {0}.material.opacity={2};",
        fmt::format("objects.{}", index), color, opacity, z);
  }

  const std::string glass_ = pane(0, "0.8,0.4,0.2", 0.25, 0) + "background=0.2,0.6,1;";
  /// Ten big pixels each way, so that the probed one spans 0 to 1 in x and y. Its samples are at (3, 1), (7, 3), (1, 5)
  /// and (5, 7) eighths.
  const std::string bigPixels_ = "raster.coarse=true; raster.rows=10; probe.at=0.55,0.55; shading.mode=unlit;";
};

TEST_F(Merging, TheUsualBlendsAndTheirMistakes) {
  expectColor(glass_, {0.35, 0.55, 0.8});
  expectColor(glass_ + "blend.preset=multiplying", {0.16, 0.24, 0.2});
  EXPECT_THAT(numbers("blending.src_factor"), near({0.2, 0.6, 1}));
  expectColor(glass_ + "blend.source=one", {0.95, 0.85, 0.95});
  expectColor(glass_ + "blend.preset=additive", {0.4, 0.7, 1});  // Blue sums to 1.05.
  EXPECT_THAT(numbers("blending.src"), near({0.8, 0.4, 0.2}));
  EXPECT_THAT(numbers("blending.src_factor"), near({0.25}));
  EXPECT_THAT(numbers("blending.dst"), near({0.2, 0.6, 1}));
  EXPECT_THAT(numbers("blending.dst_factor"), near({1}));
  EXPECT_THAT(numbers("blending.result"), near({0.4, 0.7, 1}));
  expectColor(glass_ + "blend.source=one; blend.destination=zero; objects.0.material.opacity=0", {0.8, 0.4, 0.2});
  expectColor(glass_ + "blend.preset=additive; objects.0.material.opacity=1", {0.8, 0.4, 0.2});
}

TEST_F(Merging, PremultipliedAlphaIsOverWithASourceFactorOfOne) {
  expectColor(glass_ + "blend.preset=premultiplied", {0.35, 0.55, 0.8});
  EXPECT_THAT(numbers("blending.src"), near({0.2, 0.1, 0.05}));
  expectColor(glass_ + "blend.premultiply=true", {0.2, 0.475, 0.7625});  // Alpha counts twice.
}

TEST_F(Merging, LayersThatOnlyTheGpuShadesAreReadFromIt) {
  // The ball's far side is unlit, and linear 0.5 is encoded as 188 of 255.
  draw(pane(0, "0.5,0,0", 1, -2) +
       "shading.mode=phong; shading.srgb=true; cull.face=none; objects.0.material.ambient=0,0,0; probe.show=true; "
       "probe.at=0.505,0.505;"
       "objects.1.model=builtin:sphere; objects.1.material.diffuse=0,0.5,1; objects.1.material.specular=0,0,0; "
       "objects.1.material.opacity=0.25");
  const double half = 188.0 / 255;
  EXPECT_THAT(numbers("blending.dst"), near({half, 0, 0}, kStep));
  EXPECT_THAT(numbers("blending.src"), near({0, 0, 0}, kStep));
  EXPECT_THAT(numbers("blending.src_2"), near({0, half, 1}, kStep));
  EXPECT_THAT(numbers("blending.color"), near({half * 0.75 * 0.75, half / 4, 0.25}, kStep));
  EXPECT_THAT(numbers("blending.color"), near(entriesOf(figure_->measurements().color.value()), 2 * kStep));
}

TEST_F(Merging, TheProbeAgreesWithTheGpuOnEveryFactor) {
  const std::string two = glass_ + pane(1, "0.1,0.3,0.5", 0.6, 1) + "blend.constant=0.1,0.5,0.7,0.3;";
  for (int i = 0; i < 15; ++i) {
    for (const bool asSource : {true, false}) {
      Scene scene = staged(two);
      (asSource ? scene.blend.source : scene.blend.destination) = static_cast<BlendFactor>(i);
      const Vec3 drawn = shotOf(scene).at(50, 50);
      EXPECT_THAT(entriesOf(drawn), near(entriesOf(probe({50, 50}).color), 2 * kStep)) << i << asSource;
    }
  }
  EXPECT_THROW(frameWith(two + "blend.source=constant_color; blend.destination=constant_alpha"), BadValue);
}

TEST_F(Merging, OverDependsOnTheOrderAndAddingDoesNot) {
  const std::string redFirst = pane(0, "1,0,0", 0.5, 1) + pane(1, "0,1,0", 0.5, 0) + "blend.order=as_drawn;";
  expectColor(redFirst, {0.25, 0.5, 0});
  EXPECT_THAT(numbers("blending.result"), near({0.5, 0, 0}));
  EXPECT_THAT(numbers("blending.result_2"), near({0.25, 0.5, 0}));
  expectColor(redFirst + "objects.0.order=1", {0.5, 0.25, 0});
  expectColor(redFirst + "blend.order=sorted", {0.5, 0.25, 0});
  expectColor(redFirst + "blend.preset=additive", {0.5, 0.5, 0});
  expectColor(redFirst + "blend.preset=additive; objects.0.order=1", {0.5, 0.5, 0});
}

TEST_F(Merging, ATranslucentFragmentThatWritesDepthHidesWhatIsDrawnLater) {
  const std::string writes = pane(0, "1,0,0", 0.5, 1) + pane(1, "0,1,0", 0.5, 0) + "blend.depth_write=true;";
  expectColor(writes + "blend.order=as_drawn", {0.5, 0, 0});
  EXPECT_EQ(probeOf(*figure_->views().frame).fragments.at(1).reason, "failed the test");
  expectColor(writes + "blend.order=as_drawn; objects.0.material.opacity=0", kBlack);
  expectColor(writes + "blend.order=as_drawn; objects.0.order=1", {0.5, 0.25, 0});
  expectColor(writes, {0.5, 0.25, 0});
}

TEST_F(Merging, APixelIsTheMeanOfItsSamples) {
  for (const auto& [edge, covered] : {std::pair(0.05, 0), {0.25, 1}, {0.45, 2}, {0.75, 3}, {0.95, 4}}) {
    const std::string wall = wall_ + bigPixels_ + fmt::format("objects.0.position={},2,0;", edge - 5);
    expectColor(wall, Vec3(edge > 0.5 ? 1 : 0));
    expectColor(wall + "raster.sampling=supersample", Vec3(covered / 4.0), 2);
    EXPECT_THAT(numbers("samples.shadings"), near({1.0 * covered}));
    expectColor(wall + "raster.sampling=multisample", Vec3(covered / 4.0));
    EXPECT_THAT(numbers("samples.covered"), near({1.0 * covered}));
    EXPECT_THAT(numbers("samples.shadings"), near({covered > 0 ? 1.0 : 0.0}));
  }
}

TEST_F(Merging, EachSampleHasItsOwnDepth) {
  // The walls cross along x = 0.25, with green in front on the right. Red is 5 from EYE: z = 9/8 · (1 − 1/5).
  expectColor(bigPixels_ + pane(0, "1,0,0", 1, 0) + pane(1, "0,1,0", 1, 0) +
                  "objects.1.position=0.25,0,0; objects.1.rotation=90,-20,0; raster.sampling=multisample",
              {0.25, 0.75, 0});
  EXPECT_THAT(numbers("samples.color_3"), near({1, 0, 0}));
  EXPECT_THAT(numbers("samples.depth_3"), near({0.9}, 1e-6));
  EXPECT_LT(numbers("samples.depth").at(0), 0.9);
}

TEST_F(Merging, MultisamplingShadesOnceAtTheCentre) {
  // White where x < 0.25, which is one sample and not the centre.
  addImage("edge.png", 40, [](int x, int) { return Vec4(Vec3(x < 21 ? 1 : 0), 1); });
  const std::string edge =
      wall_ + bigPixels_ + "objects.0.material.texture=packed:edge.png; texture.mipmap=none; texture.filter=nearest;";
  expectColor(edge + "raster.sampling=multisample", kBlack);
  expectColor(edge + "raster.sampling=supersample", Vec3(0.25), 2);
}

TEST_F(Merging, TheProbeAgreesWithTheGpuOnSampledPixels) {
  int unlike = 0;
  for (const char* set : {"raster.sampling=multisample", "raster.sampling=supersample",
                          "raster.sampling=multisample; objects.0.material.opacity=0.5; cull.face=none"}) {
    const Frame frame =
        frameWith(std::string("raster.coarse=true; raster.rows=20; objects.0.model=builtin:torus; objects.0.detail=9;"
                              "objects.0.scale=3,3,3; objects.0.rotation=50,10,20; ambient=0.2,0.1,0;") +
                  set);
    const Shot shot = pictureOf(frame);
    for (int i = 0; i < 400; ++i) {
      const glm::ivec2 pixel(i % 20, i / 20);
      const Vec3 off = glm::abs(shot.at(pixel.x, pixel.y) - tracePixel(frame, pixel).color);
      unlike += std::max({off.x, off.y, off.z}) > 3 * kStep ? 1 : 0;
    }
  }
  EXPECT_LE(unlike, 6) << "of 1,200; the GPU rounds corners to 1/256 of a pixel, so a few samples change sides";
}

class Mipmaps : public Merging {
 protected:
  /// Columns two texels wide, white and black, so that level 1 still has them and level 2 is grey.
  Mipmaps() {
    addImage("columns.png", 16, [](int x, int) { return Vec4(Vec3(x % 4 < 2 ? 1 : 0), 1); });
  }

  /// A big pixel steps 1.6 texels times `repeat`.
  const std::string columns_ = wall_ + bigPixels_ + "objects.0.material.texture=packed:columns.png;";
  static constexpr double kGrey = 128.0 / 255;
};

TEST_F(Mipmaps, TheLevelIsTheLogarithmOfTheLongerSide) {
  expectColor(columns_ + "texture.repeat=1.25,5", Vec3(kGrey));
  EXPECT_THAT(numbers("mipmap.dx"), near({2, 0}));
  EXPECT_THAT(numbers("mipmap.dy"), near({0, 8}));
  EXPECT_THAT(numbers("mipmap.side"), near({8}));
  EXPECT_THAT(numbers("mipmap.level"), near({3}));
}

TEST_F(Mipmaps, TheTintBesideTheProbeIsThatOfTheLevelItNames) {
  // The wall spans 16 · 90 texels: 2 to each of the probe's 720 rows, and 14.4 to each of the picture's 100.
  addImage("white.png", 16, [](int, int) { return Vec4(1); });
  const std::string wall = wall_ +
                           "shading.mode=unlit; objects.0.material.texture=packed:white.png;"
                           "texture.repeat=90,90; texture.mipmap=nearest; texture.tint_levels=true;";
  const Vec3 first = draw(wall + "texture.level=1").at(90, 20);
  const Vec3 fourth = draw(wall + "texture.level=4").at(90, 20);
  ASSERT_NE(first, fourth);
  EXPECT_EQ(draw(wall).at(90, 20), fourth);
  EXPECT_EQ(draw(wall + "probe.show=true").at(90, 20), first);
  EXPECT_THAT(numbers("mipmap.level"), near({1}));
  Scene edited = staged(wall + "probe.show=true");
  edited.shaders["unlit.frag"] = builtinShader("unlit.frag");
  EXPECT_EQ(shotOf(edited).at(90, 20), first);
}

TEST_F(Mipmaps, MagnificationBlendsFourTexels) {
  // s is 0.55 · 16 · 0.25 = 2.2 texels: 0.7 of the way from the centre of white column 1 to that of black column 2.
  expectColor(columns_ + "texture.repeat=0.25,0.25", Vec3(0.3), 2);
  EXPECT_THAT(numbers("mipmap.weights"), near({0.09, 0.21, 0.21, 0.49}));
  EXPECT_THAT(numbers("mipmap.level"), near({0}));
  expectColor(columns_ + "texture.repeat=0.25,0.25; texture.filter=nearest", kBlack);
}

TEST_F(Mipmaps, TrilinearFilteringBlendsTwoLevels) {
  const std::string nearest = columns_ + "texture.filter=nearest;";  // s is 8.8 texels, which is white.
  expectColor(nearest + "texture.level=1.25", Vec3(0.75 + 0.25 * kGrey), 2);
  EXPECT_THAT(numbers("mipmap.finer"), near({1, 1, 1}));
  EXPECT_THAT(numbers("mipmap.share"), near({0.25}));
  expectColor(nearest + "texture.level=1.25; texture.mipmap=nearest", kWhite);
  expectColor(nearest + "texture.level=1.75; texture.mipmap=nearest", Vec3(kGrey));
  // Three texels up: level log₂ 3. llvmpipe only approximates the logarithm.
  expectColor(nearest + "texture.repeat=1,1.875", Vec3(1 - (std::log2(3.0) - 1) * (1 - kGrey)), 3);
}

TEST_F(Mipmaps, EachLevelHasATint) {
  const std::string tinted = columns_ + "texture.filter=nearest; texture.tint_levels=true;";
  expectColor(tinted + "texture.level=0", kWhite);
  expectColor(tinted + "texture.level=1", Vec3(255, 230, 64) / 255.0);
}

TEST_F(Mipmaps, ThePaneShowsTheTexelsThatAreRead) {
  const Scene scene = staged(
      columns_ + "probe.show=true; view.layout=texture; show.footprint=true; camera.aspect=1; texture.level=1.5");
  Figure figure(assets_, Document{}, {.size = {800, 400}});
  const Shot shot{figure.draw(scene)};
  const View& view = figure.views().views.at(0);
  const Texture& texture = *assets_.texture("packed:columns.png");
  std::vector<std::size_t> closeUps;
  for (const LevelTile& tile : levelTilesOf(view, texture, {})) {
    if (!tile.closeUp) continue;
    closeUps.push_back(tile.level);
    // A close-up is 14 texels wide about s = 8.8, so a tenth of the way along s is 3.2: black, or grey on level 2.
    const Vec2 at = tile.rect.corner() + tile.rect.size() * Vec2(0.1, 0.05);
    EXPECT_NEAR(shot.at(static_cast<int>(at.x), static_cast<int>(at.y)).x, tile.level == 2 ? kGrey : 0, 0.15)
        << tile.level;
  }
  EXPECT_THAT(closeUps, ElementsAre(0, 1, 2));
  const auto held = levelTilesOf(view, texture, {.hold = {.names = {"mipmap.level"}}});
  EXPECT_EQ(std::ranges::count(held, true, &LevelTile::closeUp), 1);
}

}  // namespace
}  // namespace pinhole
