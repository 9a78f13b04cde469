// Where things are: nodes, places far from the origin, the automatic ground, and a model's lines and points.

#include <fmt/format.h>

#include "render/pictures.h"

namespace pinhole {
namespace {

const std::string kTileA = "v 500000.01 4000000.01 0\nv 500010.02 4000000.03 0\nv 500000.01 4000010.07 0\nf 1 2 3\n";
const std::string kTileB = "v 500030.01 4000000.01 0\nv 500040.02 4000000.03 0\nv 500030.01 4000005.07 0\nf 1 2 3\n";

TEST_F(Pictures, EachNodeWithAMeshIsAnInstance) {
  Model model = *assets_.model("builtin:triangle", 0);
  model.meshes.push_back(assets_.model("builtin:cube", 0)->meshes.front());
  model.meshes[1].materials.assign(12, 1);
  model.materials = {{.diffuse = kRed}, {.diffuse = kGreen}};
  model.nodes = {{.parentFromNode = translation({0, 2, 0})},
                 {.parent = 0, .parentFromNode = translation({-3, 0, 0}), .mesh = 0},
                 {.parent = 1, .parentFromNode = translation({0, -4, 0}) * scaling({-1, 1, 1}), .mesh = 0},
                 {.parentFromNode = translation({2, 0, 0}), .mesh = 1}};
  assets_.adopt({.source = {Source::Kind::model, "/tree.obj"}, .model = std::make_shared<const Model>(model)});
  Scene scene = staged("shading.mode=unlit; camera.projection=orthographic; objects.0.position=1,0,0");
  scene.objects[0].model = "/tree.obj";
  scene.objects[0].material = {};
  const Shot shot = shotOf(scene);
  EXPECT_EQ(shot.count(kRed), 400);
  EXPECT_EQ(shot.count(kGreen), 400);
  EXPECT_THAT((std::array{shot.at(30, 70), shot.at(30, 30), shot.at(80, 50)}), ElementsAre(kRed, kRed, kGreen));
  const PixelTrace trace = probe({30, 30});
  EXPECT_EQ(figure_->views().frame->instances[trace.fragments.at(0).instance].node, 2U);
  EXPECT_TRUE(same(trace.shaded().position, {-1.95, -1.95, 0}));
  EXPECT_EQ(probe({80, 52}).color, kGreen);
}

TEST_F(Pictures, AnObjectFarFromTheOriginLooksAsItDoesThere) {
  for (const std::string more : {"", "shading.mode=gouraud", "shadow.show=true", "camera.projection=orthographic",
                                 "view.layout=observer; show.axes=false; show.grid=false; shadow.show=true"}) {
    const auto shotAt = [&](double x) {
      return draw(
          fmt::format("objects.0.model=builtin:teapot; objects.0.detail=12; objects.0.scale=2,2,2;"
                      "objects.0.material.specular=1,1,1; objects.0.position={0},0,{0}; camera.at={0},0,{0};"
                      "camera.eye={1},2,{2}; lights.0.type=point; lights.0.position={1},5,{1}; {3}",
                      x, x + 1, x + 4, more));
    };
    const Shot near = shotAt(0);
    const Shot far = shotAt(1e7);
    EXPECT_LT(near.where([&](int x, int y) { return !same(near.at(x, y), far.at(x, y), kStep); }).size(), 10U) << more;
    EXPECT_GT(near.differencesFrom(draw("objects.0.visible=false")), 500);
  }
  draw("objects.0.position=1e7,2,1; camera.eye=1e7,0,5; camera.at=1e7,0,0; objects.0.scale=2,1,1; pick.vertex=1");
  EXPECT_TRUE(same(figure_->measurements().clip.value(), {2, 1, 2.75, 4}, 1e-5));
  EXPECT_TRUE(same(figure_->views().frame->picked()->worldFromFile()[3], {1e7, 2, 1, 1}));
}

TEST_F(Pictures, SurveyTilesKeepTheirPlaces) {
  addModel("a.obj", kTileA);
  addModel("b.obj", kTileB);
  // One pixel is half a metre.
  const std::string set =
      "objects.0.model=packed:a.obj; objects.1.model=packed:b.obj; objects.1.material.diffuse=1,0,0; "
      "shading.mode=unlit;"
      "camera.far=30; camera.at=500020,4000000,0; camera.eye=500020,4000000,25;";
  const Shot shot = draw(set);
  EXPECT_EQ(shot.at(12, 52), kWhite);
  EXPECT_EQ(shot.at(72, 52), kRed);
  const Frame frame = frameWith(set);
  const Instance& a = *frame.instanceOf(0);
  EXPECT_TRUE(same(a.worldFromFile(), Mat4(1)));
  EXPECT_TRUE(same(Vec2(tracePoint(frame, a, {500000.01, 4000000.01, 0}, {}).window.value()), {10.02, 50.02}, 1e-6));
  EXPECT_TRUE(same(traceVertex(frame, a, 1).object, {500010.02, 4000000.03, 0}, 1e-6));
  EXPECT_LT(glm::length(frameWith(set + "recenter=true").bounds.extent()), 30);
}

TEST_F(Pictures, TheAutomaticGroundTouchesARotatedObject) {
  // A unit sphere's lowest point is at −1 however it is turned; a cube on an edge reaches down by √2.
  EXPECT_NEAR(frameWith("objects.0.model=builtin:sphere; objects.0.rotation=45,0,35").groundHeight, -1, 0.005);
  EXPECT_NEAR(frameWith("objects.0.model=builtin:cube; objects.0.rotation=0,0,45").groundHeight, -std::sqrt(2), 1e-9);
  addModel("stray.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 -9 0\nv 1 -1 0\nf 1 2 3\nl 2 5\n");
  EXPECT_NEAR(frameWith("objects.0.model=packed:stray.obj; objects.0.rotation=0,0,-45").groundHeight, -std::sqrt(2),
              1e-9);
}

TEST_F(Pictures, LinesAndPointsKeepTheirOwnMaterials) {
  addModel("marks.mtl", "newmtl blue\nKd 0 0 1\nnewmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\nd 0.5\n");
  addModel("marks.obj",
           "mtllib marks.mtl\nv -4 -4 0\nv 4 -4 0\nv 0 4 0\nv -3 0.05 0\nv 3 0.05 0\nv -3 1.05 0\nv 3 1.05 0\n"
           "v 3.05 3.05 0\nusemtl blue\nf 1 2 3\nusemtl green\nl 6 7\nusemtl red\nl 4 5\np 8\n");
  const Shot shot =
      draw("objects.0.model=packed:marks.obj; objects.0.material.diffuse=auto; camera.projection=orthographic");
  const std::vector<std::tuple<glm::ivec2, Primitive, Vec3>> cases{{{35, 50}, Primitive::line, kRed},
                                                                   {{50, 60}, Primitive::line, {0, 0.5, 0.5}},
                                                                   {{80, 80}, Primitive::point, kRed},
                                                                   {{50, 40}, Primitive::triangle, {0, 0, 1}}};
  for (const auto& [pixel, primitive, color] : cases) {
    const PixelTrace trace = probe(pixel);
    EXPECT_EQ(trace.fragments.at(trace.front.value()).primitive, primitive);
    EXPECT_TRUE(same(trace.color, color, 1e-6));
    EXPECT_TRUE(same(shot.at(pixel.x, pixel.y), color, kStep));
  }
  const PixelTrace onLine = probe({35, 50});  // At x = −1.45, between −3 and 3.
  EXPECT_TRUE(same(onLine.fragments[onLine.front.value()].barycentric, {4.45 / 6, 1.55 / 6, 0}, 1e-6));
}

TEST_F(Pictures, TheProbesNumbersDoNotDependOnTheViewsSize) {
  const Scene scene = staged(
      "objects.0.model=builtin:sphere; objects.0.scale=2,2,2; objects.0.material.texture=builtin:checker;"
      "texture.repeat=40,40; camera.aspect=1.5; probe.show=true; probe.at=0.56,0.61; pick.vertex=9");
  const auto numbersAt = [&](glm::ivec2 size) {
    figure_.emplace(assets_, Document{}, FigureOptions{.size = size});
    shotOf(scene);
    const Frame& frame = *figure_->views().frame;
    EXPECT_TRUE(same(figure_->measurements().color.value(), probeOf(frame).color, 3 * kStep));
    return std::tuple(probeOf(frame).pixel, probeOf(frame).color, figure_->measurements().color,
                      traceVertex(frame, *frame.picked(), 9).window);
  };
  const auto small = numbersAt({90, 200});
  EXPECT_EQ(std::get<0>(small), glm::ivec2(604, 439));  // Of 1080×720.
  EXPECT_EQ(numbersAt({1000, 500}), small);
}

}  // namespace
}  // namespace pinhole
