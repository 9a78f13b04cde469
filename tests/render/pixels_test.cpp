// Lighting, shading, visibility and texture, against pixels worked out by hand.

#include "pipeline/raster_walk.h"
#include "render/pictures.h"

namespace pinhole {
namespace {

/// A lamp at (1, 2, 3), and a material with all three terms.
const std::string kLamp =
    "lights.0.type=point; lights.0.position=1,2,3; lights.0.color=1,0.8,0.6; ambient=0.2,0.2,0.2;"
    "objects.0.material.ambient=0.5,0.25,1; objects.0.material.diffuse=0.4,0.5,0.2;"
    "objects.0.material.specular=0.5,0.3,0.4; objects.0.material.shininess=6;";

/// The equation for kLamp, written with glm's reflect.
Vec3 underLamp(const Vec3& p, const Vec3& n = {0, 0, 1}) {
  const Vec3 l = glm::normalize(Vec3(1, 2, 3) - p);
  const double gloss = std::pow(std::max(0.0, glm::dot(glm::reflect(-l, n), glm::normalize(Vec3(0, 0, 5) - p))), 6);
  return 0.2 * Vec3(0.5, 0.25, 1) +
         Vec3(1, 0.8, 0.6) * (Vec3(0.4, 0.5, 0.2) * glm::dot(n, l) + Vec3(0.5, 0.3, 0.4) * gloss);
}

/// The point of the plane z = 0 at a pixel's centre.
Vec3 pointAt(int x, int y) {
  return {(x - 49.5) / 10, (y - 49.5) / 10, 0};
}

/// A red wall at z = 0, and then a green one behind it.
const std::string kTwoWalls =
    "shading.mode=unlit; objects.0.material.diffuse=1,0,0; objects.1.model=builtin:plane; objects.1.rotation=90,0,0;"
    "objects.1.scale=9,9,9; objects.1.position=0,0,-1; objects.1.material.diffuse=0,1,0;";

const std::string kChecker =
    "shading.mode=unlit; objects.0.material.texture=builtin:checker; texture.filter=nearest; texture.mipmap=none;";
constexpr Vec3 kDarkSquare{50 / 255.0};
constexpr Vec3 kLightSquare{235 / 255.0};

TEST_F(Pictures, E5_AmbientDiffuseAndSpecularAddUp) {
  // At the centre N = V = (0, 0, 1), and L = (0.6, 0, 0.8), so N·L = R·V = 0.8.
  const std::string set = wall_ + kLamp +
                          "camera.projection=orthographic; lights.0.type=directional; lights.0.position=3,0,4;"
                          "objects.0.material.shininess=2;";
  const Vec3 ambient(0.1, 0.05, 0.2);
  const Vec3 diffuse = Vec3(0.4, 0.4, 0.12) * 0.8;
  const Vec3 specular = Vec3(0.5, 0.24, 0.24) * 0.64;
  const auto centre = [&](const char* more) { return draw(set + more).at(50, 50); };
  EXPECT_TRUE(same(centre(""), ambient + diffuse + specular, kStep));
  EXPECT_TRUE(same(centre("shading.ambient=false"), diffuse + specular, kStep));
  EXPECT_TRUE(same(centre("shading.diffuse=false"), ambient + specular, kStep));
  EXPECT_TRUE(same(centre("shading.specular=false"), ambient + diffuse, kStep));
  EXPECT_TRUE(same(centre("shading.mode=unlit"), {0.4, 0.5, 0.2}, kStep));
  EXPECT_TRUE(same(centre("lights=0"), ambient, kStep));
  EXPECT_TRUE(
      same(centre("lights.1.position=0,0,1; lights.1.color=1,0,0; lights.2.position=0,0,-1; lights.3.color=0,0,0"),
           glm::min(ambient + diffuse + specular + Vec3(0.9, 0, 0), 1.0), kStep));
  // Where R·V < 0 there is no highlight, however small the exponent.
  EXPECT_TRUE(same(centre("camera.eye=4.8,0,1.4; objects.0.material.shininess=0.01"), ambient + diffuse, kStep));
  // From just behind the surface, R·V is nearly 0.7 for this viewer, and there must be no highlight.
  EXPECT_TRUE(same(centre("camera.eye=-3,0,3; lights.0.position=1,0,-0.01"), ambient, kStep));
}

TEST_F(Pictures, E6_FlatGouraudAndPhong) {
  const std::string set = kLamp + "objects.0.scale=4,4,4; shading.mode=";
  const Shot phong = draw(set + "phong");
  const Shot gouraud = draw(set + "gouraud");
  const Shot flat = draw(set + "flat");
  for (const auto& [x, y] : {std::pair(50, 50), {56, 62}, {20, 15}, {75, 30}}) {
    const Vec3 p = pointAt(x, y);
    const double apex = (p.y + 4) / 8;
    const Vec3 blend = underLamp({-4, -4, 0}) * ((1 - apex) / 2 - p.x / 8) +
                       underLamp({4, -4, 0}) * ((1 - apex) / 2 + p.x / 8) + underLamp({0, 4, 0}) * apex;
    EXPECT_TRUE(same(phong.at(x, y), underLamp(p), kStep));
    EXPECT_TRUE(same(gouraud.at(x, y), blend, kStep));
    EXPECT_TRUE(same(flat.at(x, y), underLamp({0, -4.0 / 3, 0}), kStep));
  }
  EXPECT_GT(phong.at(56, 62).x, gouraud.at(56, 62).x + 0.4);  // The highlight that Gouraud loses.
  EXPECT_EQ(draw(wall_ + kLamp + "shading.mode=flat").count(underLamp({})), 10000);  // A quad is one polygon.
}

TEST_F(Pictures, E7_TheCreaseAngleKeepsOrMeltsAnEdge) {
  addModel("roof.obj", "v -4 -4 -4\nv 0 -4 0\nv 0 4 0\nv -4 4 -4\nv 4 -4 -4\nv 4 4 -4\nf 1 2 3 4\nf 2 5 6 3\n");
  const std::string set = "objects.0.model=packed:roof.obj; camera.projection=orthographic; camera.far=20;";
  EXPECT_TRUE(same(draw(set + "objects.0.crease=80").at(50, 50), Vec3(std::sqrt(0.5)), kStep));
  // Halfway down the slope the normal lies midway between the ridge's and the eaves', and is unit again.
  const double t = 20.5 / 40;
  const Vec3 normal = glm::normalize(glm::mix(Vec3(0, 0, 1), glm::normalize(Vec3(1, 0, 1)), t));
  EXPECT_TRUE(same(draw(set + "objects.0.crease=100").at(70, 50), Vec3(normal.z), kStep));
  EXPECT_TRUE(same(draw(set + "objects.0.crease=100; view.picture=normals").at(70, 50), normal / 2.0 + 0.5, kStep));
}

TEST_F(Pictures, A2_NonUniformScaleNeedsTheInverseTranspose) {
  // The normal (1, 0, 1)/√2, stretched by 2 in x: rightly along (1, 0, 2), and naively along (2, 0, 1).
  addModel("slope.obj", "v -1 -1 1\nv 1 -1 -1\nv 0 2 0\nf 1 2 3\n");
  for (const std::string mode : {"flat", "gouraud", "phong"}) {
    const std::string set = "objects.0.model=packed:slope.obj; objects.0.scale=2,1,1; shading.mode=" + mode;
    EXPECT_TRUE(same(draw(set).at(50, 50), Vec3(2 / std::sqrt(5.0)), kStep));
    EXPECT_TRUE(same(draw(set + "; shading.normal_matrix=naive").at(50, 50), Vec3(1 / std::sqrt(5.0)), kStep));
  }
}

TEST_F(Pictures, D1_CullingWindingAndMirrors) {
  const std::vector<std::pair<std::string, bool>> cases{{"", true},
                                                        {"cull.face=front", false},
                                                        {"cull.front=cw", false},
                                                        {"cull.face=front; cull.front=cw", true},
                                                        {"camera.eye=0,0,-5", false},
                                                        {"camera.eye=0,0,-5; cull.face=auto", false},
                                                        {"camera.eye=0,0,-5; cull.face=none", true},
                                                        {"objects.0.scale=-1,1,1", true},
                                                        {"objects.0.scale=-1,1,1; cull.fix_mirror=false", false},
                                                        {"objects.0.scale=1,1,0", true}};
  for (const auto& [set, shows] : cases)
    EXPECT_EQ(draw("shading.mode=unlit;" + set).count(kWhite), shows ? 200 : 0) << set;
}

TEST_F(Pictures, AnOpenModelFileIsLitFromBothSides) {
  addModel("sheet.obj", "v -1 -1 0\nv 0 1 0\nv 1 -1 0\nf 1 2 3\n");
  for (const std::string mode : {"flat", "gouraud", "phong"}) {
    const std::string set = "objects.0.model=packed:sheet.obj; shading.mode=" + mode;
    EXPECT_EQ(draw(set).count(kWhite), 0);
    for (const char* more : {"", "objects.0.scale=-1,1,1", "handedness=left"}) {
      EXPECT_EQ(draw(set + "; cull.face=auto;" + more).count(kWhite), 200) << mode << more;
    }
  }
}

TEST_F(Pictures, D2_NearCutsATriangleThatReachesBehindTheEye) {
  // A floor one below EYE, seen from distance 2 to 5: rows 25 to 39.
  const Shot shot = draw(
      "objects.0.rotation=-90,0,0; objects.0.scale=90,90,90; objects.0.position=0,-1,0;"
      "camera.near=2; camera.far=5; shading.mode=unlit");
  EXPECT_EQ(shot.count(kWhite), 1500);
  EXPECT_EQ(shot.at(0, 25), kWhite);
  EXPECT_EQ(shot.at(99, 39), kWhite);
}

TEST_F(Pictures, D3_TheNearestWinsOrElseTheLast) {
  EXPECT_EQ(draw(wall_ + kTwoWalls).count(kRed), 10000);
  EXPECT_EQ(draw(wall_ + kTwoWalls + "objects.0.order=1").count(kRed), 10000);
  EXPECT_EQ(draw(wall_ + kTwoWalls + "depth.test=false").count(kGreen), 10000);
  EXPECT_EQ(draw(wall_ + kTwoWalls + "depth.test=false; objects.0.order=1").count(kRed), 10000);
  EXPECT_EQ(draw(wall_ + kTwoWalls + "objects.0.material.opacity=0.25").count({0.25, 0.75, 0}), 10000);
}

TEST_F(Pictures, D3_DepthAsAPicture) {
  for (const std::string bits : {"16", "24", "32"}) {
    const std::string set = "depth.bits=" + bits + "; view.picture=";
    EXPECT_TRUE(same(draw(set + "depth").at(50, 50), Vec3(0.9), kStep));
    EXPECT_TRUE(same(draw(set + "linear_depth").at(50, 50), Vec3(0.5), kStep));
    EXPECT_TRUE(same(draw(set + "inverse_w").at(50, 50), Vec3(0.2), kStep));
    EXPECT_TRUE(same(draw(set + "depth; camera.projection=orthographic").at(50, 50), Vec3(0.5), kStep));
  }
}

TEST_F(Pictures, D4_SurfacesCloserThanTheGapFight) {
  const auto wrong = [&](const std::string& set) {
    // The farther wall is drawn first, and keeps each pixel whose depths tie.
    return 10000 - draw(wall_ + kTwoWalls + "objects.0.order=1; objects.1.position=0,0,-0.01; camera.far=100;" + set)
                       .count(kRed);
  };
  // At distance 5 the gap is 25/near over the buffer's levels: 0.0004 at 16 bits and near 1, and 0.38 at near 0.001.
  EXPECT_EQ(wrong("depth.bits=16"), 0);
  EXPECT_EQ(wrong("depth.bits=16; camera.far=100000"), 0);
  EXPECT_GT(wrong("depth.bits=16; camera.near=0.001"), 5000);
  for (const std::string bits : {"24", "32"}) {
    EXPECT_EQ(wrong("camera.near=0.001; depth.bits=" + bits), 0);
    EXPECT_GT(wrong("camera.near=0.00001; depth.bits=" + bits), 1000);
  }
}

TEST_F(Pictures, OverdrawCountsFragments) {
  const Shot shot = draw("view.picture=overdraw; cull.face=none; objects.1.model=builtin:cube; objects.1.scale=2,2,1");
  EXPECT_TRUE(same(shot.at(2, 2), Vec3(kOverdrawColors[0]), kStep));
  EXPECT_TRUE(same(shot.at(65, 52), Vec3(kOverdrawColors[2]), kStep));
  EXPECT_TRUE(same(shot.at(50, 47), Vec3(kOverdrawColors[3]), kStep));
}

TEST_F(Pictures, D5_WrapAndFilter) {
  // The image covers 80 pixels, ten to a square, with a dark one at the origin.
  const std::string set = wall_ + kChecker + "texture.repeat=1.25,1.25;";
  const auto row = [&](const std::string& wrap) {
    const Shot shot = draw(set + "texture.wrap=" + wrap);
    std::string squares;
    for (int x = 5; x < 100; x += 10) squares += shot.at(x, 5) == kDarkSquare ? '#' : '.';
    return squares;
  };
  EXPECT_EQ(row("repeat"), "#.#.#.#.#.");
  EXPECT_EQ(row("mirror"), "#.#.#.#..#");
  EXPECT_EQ(row("clamp"), "#.#.#.#...");

  // One texel covers the picture's width: its centre is at column 50, and the other end of the image wraps in.
  Scene close = staged(set);
  close.texture.repeat = {1.0 / checkerImage().width, 0.1};
  EXPECT_EQ(shotOf(close).at(24, 50), kDarkSquare);
  close.texture.filter = Filter::linear;
  EXPECT_TRUE(same(shotOf(close).at(24, 50), glm::mix(kDarkSquare, kLightSquare, 0.255), 2 * kStep));

  const std::string far = set + "texture.repeat=90,90; texture.mipmap=";
  EXPECT_EQ(draw(far + "none").count(kDarkSquare) + draw(far + "none").count(kLightSquare), 10000);
  EXPECT_EQ(draw(far + "linear").count((kDarkSquare + kLightSquare) / 2.0), 10000);
}

TEST_F(Pictures, D5_PerspectiveCorrectAgainstAffine) {
  // A floor one below EYE, from distance 1 (row 0, t = 0) to 5 (row 40, t = 1).
  const std::string set = kChecker +
                          "objects.0.model=builtin:plane; objects.0.position=0,-1,2; objects.0.scale=5,1,2;"
                          "camera.near=0.5; texture.repeat=0,1; texture.interpolation=";
  const Shot correct = draw(set + "perspective");
  const Shot affine = draw(set + "affine");
  const auto square = [](double t) { return static_cast<int>(8 * t) % 2 == 0 ? kDarkSquare : kLightSquare; };
  for (int y = 0; y < 40; ++y) {
    EXPECT_EQ(correct.at(50, y), square((50 / (49.5 - y) - 1) / 4)) << y;
    EXPECT_EQ(affine.at(50, y), square((y + 0.5) / 40)) << y;
  }
}

TEST_F(Pictures, ATextureMultipliesKaAndKdButNotKs) {
  const Shot shot = draw(wall_ + kChecker +
                         "shading.mode=phong; camera.projection=orthographic; ambient=0.5,0,0;"
                         "objects.0.material.specular=0,0,0.5");
  EXPECT_TRUE(same(shot.at(5, 5), kDarkSquare * Vec3(1.5, 1, 1) + Vec3(0, 0, 0.5), kStep));
}

TEST_F(Pictures, E3_TheGpuCoversWhatTheScanLinesFill) {
  std::size_t covered = 0;
  for (int i = 0; i < 60; ++i) {
    Scene scene = staged("raster.coarse=true; raster.walk=scanline; pick.triangle=0; cull.face=none");
    scene.objects[0] = {.model = "builtin:triangle",
                        .position = dice_.vector(-2, 2),
                        .rotation = dice_.vector(-60, 60),
                        .scale = dice_.vector(1, 6)};
    shotOf(scene);
    std::vector<glm::ivec2> filled;
    for (const WalkStep& step : walkOf(*figure_->views().frame).steps) filled.push_back(step.pixel);
    const std::vector<glm::ivec2>& coverage = figure_->measurements().coverage;
    const auto strays = [](const auto& these, const auto& those) {
      return std::ranges::count_if(these, [&](glm::ivec2 pixel) { return std::ranges::count(those, pixel) == 0; });
    };
    // The GPU rounds corners to a 256th of a pixel, which now and then tips a centre across an edge.
    ASSERT_LE(strays(filled, coverage) + strays(coverage, filled), 1) << i;
    covered += coverage.size();
  }
  EXPECT_GT(covered, 2000U);
}

TEST_F(Pictures, E4_WireframeBeforeAndAfterCulling) {
  // The cube's front spans pixels 20 to 80, and its back 35 to 65.
  const std::string cube = "objects.0.model=builtin:cube; objects.0.scale=2,2,1.6666667;";
  const Shot culled = draw(cube + "shading.mode=wireframe");
  const Shot whole = draw(cube + "shading.mode=wireframe; cull.face=none");
  EXPECT_EQ(culled.at(20, 50), kWhite);
  EXPECT_EQ(culled.at(35, 50), kBlack);
  EXPECT_EQ(whole.at(35, 50), kWhite);
  EXPECT_EQ(whole.at(50, 50), kBlack);  // A quad has no diagonal.
  const Shot marked = draw(cube + "show.edges=true; show.vertices=true");
  EXPECT_EQ(marked.at(50, 50), kWhite);
  EXPECT_LT(marked.at(20, 50).x, 0.4);
  EXPECT_TRUE(same(marked.at(20, 20), kVertexColor, kStep));
}

TEST_F(Pictures, C7_PlanarShadows) {
  // Seen from above, a cube whose shadow falls to its right.
  const std::string set =
      "camera.eye=0,5,0; camera.up=0,0,-1; camera.projection=orthographic; objects.0.model=builtin:cube;"
      "objects.0.position=-1,2,0; shading.mode=unlit; shadow.show=true; ground.height=0; ground.size=5;"
      "ground.color=1,1,1; objects.0.material.diffuse=1,0,0; lights.0.position=-3,2,0;";
  const Vec3 once(kShadowKeeps);
  EXPECT_EQ(draw(set).count(once), 45 * 20);  // It spans x from −0.5 to 4.5, and the cube hides to 0.
  EXPECT_EQ(draw(set + "shadow.mask=false").count(once * once), 45 * 20);
  EXPECT_EQ(draw(set + "ground.size=3").count(once), 30 * 20);
  for (const char* none :
       {"lights.0.type=point; lights.0.position=3,0.5,0", "lights.0.position=1,-1,0", "objects.0.position=1,-2,0"}) {
    EXPECT_EQ(draw(set + none).count(once), 0) << none;
  }
  // A lamp at half the cube's height: only its lower half casts, and away from the lamp.
  const Shot beside = draw(set + "lights.0.type=point; lights.0.position=-3,2,0");
  EXPECT_TRUE(same(beside.at(80, 50), once, kStep));
  EXPECT_EQ(beside.at(5, 50), kWhite);
  const std::string slanted = set + "camera.eye=1,4,3; camera.up=0,1,0; camera.projection=perspective;";
  EXPECT_LT(draw(slanted + "shadow.offset=false").count(once), draw(slanted).count(once));
}

}  // namespace
}  // namespace pinhole
