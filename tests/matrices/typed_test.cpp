// Typed matrices: how they are read, what Pinhole says of them, and what follows from them.

#include <fmt/format.h>

#include <glm/ext/matrix_clip_space.hpp>

#include "app/driver.h"
#include "overlay/caption.h"
#include "pipeline/trace.h"
#include "scene/checks.h"
#include "scene/document_json.h"
#include "scene/matrix_text.h"

namespace pinhole::test {
namespace {

const Scene kScene = sceneWith(
    "camera.eye=3,2,6; camera.at=0,0.5,0; camera.fovy=40; camera.near=2; camera.far=11; camera.aspect=1.5; "
    "objects.0.model=builtin:cube; "
    "objects.0.position=1,0,0; objects.0.rotation=0,30,0; objects.0.scale=2,1,1; pick.vertex=3; view.layout=split");
const Mat4 kView = glm::lookAt(Vec3(3, 2, 6), Vec3(0, 0.5, 0), Vec3(0, 1, 0));
const Mat4 kProjection = glm::perspective(glm::radians(40.0), 1.5, 2.0, 11.0);

class Typed : public testing::Test {
 protected:
  Frame frameWith(const std::string& key, const Mat4& matrix) {
    return resolve(patched(kScene, {{key, matrix}}), assets_, {600, 400});
  }
  std::string said(const std::string& key, const Mat4& matrix) {
    const char* readout = key == "camera.view_matrix" ? "view" : key == "objects.0.matrix" ? "world" : "projection";
    return withLiveValues(fmt::format("{{{}.diagnosis}}", readout), frameWith(key, matrix), {});
  }

  AssetStore assets_{diskStorage()};
};

TEST(MatrixText, IsReadAsPeoplePasteIt) {
  const std::vector<double> wanted{1, 0, 0, 0.5, 0, 2, 0, -3, 0, 0, 0.001, 0, 0, 0, -1, 1};
  for (const char* text :
       {"1,0,0,0.5,0,2,0,-3,0,0,0.001,0,0,0,-1,1", "1 0 0 1/2\r\n0 2 0 −3\r\n0 0 1e-3 0\r\n0 0 -1 1\r\n",
        "1\t0\t0\t0,5\n0\t2\t0\t-3\n0\t0\t0,001\t0\n0\t0\t-1\t1", "[1 0 0 0.5; 0 sqrt(4) 0 -3; 0 0 0.001 0; 0 0 -1 1]",
        "(1, 0, 0, 1 / 2)\n(0, 2, 0, -3)\n(0, 0, 0.001, 0)\n(0, 0, -1, 1)",
        "M = \\left[\\begin{array}{ccc|c} 1 & 0 & 0 & \\frac{1}{2} \\\\ 0 & \\sqrt{4} & 0 & -3 \\\\\n 0 & 0 & 1\\times "
        "10^{-3} & 0 \\\\ 0 & 0 & -1 & 1 \\end{array}\\right]",
        "\\begin{pmatrix}1&0&0&\\dfrac{\\sqrt{1}}{1+1}\\\\0&2&0&-3\\\\0&0&0{,}001&0\\\\0&0&-1&1\\\\\\end{pmatrix}",
        "[[ 1.     0.     0.     0.5  ]\n [ 0.     2.     0.    -3.   ]\n [ 0.     0.     0.001  0.   ]\n [ 0.     0.  "
        "  -1.     1.   ]]",
        "array([[ 1.e+00,  0.,  0.,  5.e-01],\n       [ 0., 2., 0., -3.],\n [0., 0., 1.e-03, 0.],\n [0., 0., -1., "
        "1.]], dtype=float32)",
        "float m[16] = {1.0f, 0, 0, 0.5f, 0, 2.f, 0, -3, 0, 0, 0.001f, 0, 0, 0, -1, 1};",
        "mat4x4((1.000000, 0.000000, 0.000000, 0.000000), (0.000000, 2.000000, 0.000000, 0.000000), (0.000000, "
        "0.000000, 0.001000, -1.000000), (0.500000, -3.000000, 0.000000, 1.000000))"}) {
    EXPECT_TRUE(same(parseMatrix(text), wanted)) << text;
  }
  EXPECT_TRUE(same(parseMatrix("1 0 0 0  0 2 0 0  0 0 0.001 -1  0.5 -3 0 1", true), wanted));
  EXPECT_TRUE(same(parseMatrix("0 -1 0\n1 0 0\n0 0 1"), turn(90, {0, 0, 1})));
  EXPECT_THAT(messageOf([] { parseMatrix("1 2 3 4\n5 6 7 8\n9 10 11 12"); }), HasSubstr("this has 12"));
  EXPECT_THAT(messageOf([] { parseMatrix("a 0 0\n0 1 0\n0 0 1"); }), HasSubstr("\"a\" is not known"));
}

TEST(MatrixText, SurvivesFilesAndTweens) {
  const Scene scene =
      parseDocument(R"({"camera.view_matrix": [[1, 0, 0, 4], [0, 1, 0, 0], [0, 0, 1, "-1/2"], [0, 0, 0, 1]]})", "a")
          .document.base;
  EXPECT_TRUE(same(scene.camera.viewMatrix.value(), glm::translate(Mat4(1), Vec3(4, 0, -0.5))));
  EXPECT_EQ(parseDocument(formatDocument({.base = scene}, "a"), "a").document.base, scene);
  EXPECT_TRUE(same(tween(patched(scene, {{"camera.view_matrix", Mat4(1)}}), scene, 0.5).camera.viewMatrix.value()[3],
                   {2, 0, -0.25, 1}));
}

TEST_F(Typed, TheObserverFindsTheCameraInItsMatrices) {
  Dice dice;
  for (int i = 0; i < 100; ++i) {
    Scene scene = kScene;
    scene.camera = dice.camera();
    if (i % 2 == 1) scene.camera.projection = i % 4 == 1 ? Projection::orthographic : Projection::oblique;
    const ResolvedCamera stated = resolve(scene, assets_, {600, 400}).camera;
    scene.camera = {.eye = Vec3(0),
                    .at = Vec3(0),
                    .zNear = 0,
                    .viewMatrix = stated.cameraFromWorld,
                    .projectionMatrix = stated.clipFromCamera};
    const ResolvedCamera derived = resolve(scene, assets_, {600, 400}).camera;
    ASSERT_TRUE(same(derived.eye, stated.eye, 1e-7) && same(derived.axes, stated.axes, 1e-7));
    ASSERT_TRUE(same(Vec2(derived.zNear, derived.zFar), Vec2(stated.zNear, stated.zFar), 1e-6));
    ASSERT_TRUE(same(derived.pointAt({1, -1}, 3), stated.pointAt({1, -1}, 3), 1e-6));
    ASSERT_NEAR(derived.depthAt(3), stated.depthAt(3), 1e-9);
  }
}

TEST_F(Typed, TheFrustumAndTheMorphFollowAWrongMatrixToo) {
  const Mat4 view = glm::transpose(glm::lookAt(Vec3(0.1, 0.05, 0.1), Vec3(0), Vec3(0, 1, 0)));
  const Frame frame = frameWith("camera.view_matrix", view);
  for (const auto& [distance, z] : {std::pair(frame.camera.zNear, -1.0), {frame.camera.zFar, 1.0}}) {
    if (z > 0 && !frame.camera.typed->hasFar) continue;
    EXPECT_TRUE(same(divided(kProjection * view * Vec4(frame.camera.pointAt({1, -1}, distance), 1)), {1, -1, z}, 1e-7));
  }
  const Vec4 point(0.3, 0.2, -1, 1);
  EXPECT_TRUE(same(spaceFromWorld(frame, static_cast<double>(Space::camera)) * point, view * point));
  EXPECT_TRUE(same(divided(spaceFromWorld(frame, static_cast<double>(Space::ndc)) * point),
                   divided(kProjection * view * point)));
}

TEST_F(Typed, PinholeSaysWhatItSees) {
  const Mat4 rotate = Mat4(Mat3(kView));
  const auto move = [](const Vec3& by) { return glm::translate(Mat4(1), by); };
  Mat4 sheared = kView;
  for (int i = 0; i < 3; ++i) sheared[i][1] = i == 1 ? 1 : 0;  // UP in place of v.
  for (const auto& [matrix, words] : std::vector<std::pair<Mat4, const char*>>{
           {kView, "EYE is (3, 2, 6)"},
           {glm::transpose(kView), "transpose of a look-at"},
           {glm::transpose(glm::lookAt(Vec3(9, 1, 1), Vec3(0), Vec3(0, 1, 0))), "transpose of a look-at"},
           {move({-3, -2, -6}) * rotate, "wrong order"},
           {rotate * move({3, 2, 6}), "not negated"},
           {glm::inverse(kView), "inverse"},
           {sheared, "not perpendicular"},
           {Mat4(0), "singular"},
           {glm::scale(Mat4(1), Vec3(-1, 1, 1)) * kView, "mirrored"}}) {
    EXPECT_THAT(said("camera.view_matrix", matrix), HasSubstr(words));
  }
  Mat4 flat = kProjection;
  flat[2][3] = 0;
  flat[3][3] = 1;
  for (const auto& [matrix, words] : std::vector<std::pair<Mat4, const char*>>{
           {kProjection, "fovy 40° and aspect 1.5"},
           {glm::transpose(kProjection), "transpose of a perspective"},
           {flat, "no perspective"},
           {glm::perspectiveRH_ZO(0.7, 1.5, 2.0, 11.0), "from 0 to 1, as in Direct3D and Vulkan"},
           {glm::perspectiveRH_ZO(0.7, 1.5, 0.1, 100.0), "from 0 to 1"},
           {glm::perspective(40.0, 1.5, 2.0, 11.0), "radians"},
           {glm::perspective(0.7, 1.5, 0.0, 11.0), "near = 0"},
           {glm::perspectiveLH(0.7, 1.5, 2.0, 11.0), "looks down +z"},
           {glm::scale(Mat4(1), Vec3(1, 1, -1)) * kProjection, "z-flip"},
           {glm::infinitePerspective(0.7, 1.5, 2.0), "no far plane"}}) {
    EXPECT_THAT(said("camera.projection_matrix", matrix), HasSubstr(words));
  }
  for (const double zNear : {0.01, 0.1, 0.5, 1.0, 3.0}) {
    for (const double zFar : {5.0, 10.0, 100.0, 1000.0}) {
      EXPECT_THAT(said("camera.projection_matrix", glm::perspective(0.7, 1.5, zNear, zFar)), Not(HasSubstr("0 to 1")))
          << zNear << " " << zFar;
    }
  }
  const Mat4 scale = glm::scale(Mat4(1), Vec3(2, 1, 1));
  EXPECT_THAT(said("objects.0.matrix", scale * turn(30, {0, 1, 0}) * move({1, 0, 0})), HasSubstr("this is S·R·T"));
  EXPECT_THAT(said("objects.0.matrix", glm::transpose(move({1, 2, 3}))), HasSubstr("transpose"));
  EXPECT_THAT(said("objects.0.matrix", move({1, 0, 0}) * glm::rotate(Mat4(1), 30.0, Vec3(0, 1, 0)) * scale),
              HasSubstr("radians"));
}

TEST_F(Typed, ProductsOpenIntoTheirFactors) {
  for (const char* set : {"", "camera.preset=cabinet",
                          "objects.1.model=builtin:cube; objects.1.parent=0; objects.1.steps.0.kind=shear; "
                          "objects.1.steps.0.value=1,0,0; "
                          "objects.1.spin=10; animation.time=2; objects.1.up_axis=z; pick.object=1; negate_z=true"}) {
    const Frame frame = resolve(
        sceneWith(set,
                  sceneWith("shadow.show=true; ground.height=0; lights.0.type=point; lights.0.position=1,9,2", kScene)),
        assets_, {600, 400});
    for (const std::string readout : {"world", "view", "projection", "shadow", "rotation"}) {
      const auto asMat4 = [](const Quantity& q) {
        return q.side() == 4 ? std::get<Mat4>(q.value) : Mat4(std::get<Mat3>(q.value));
      };
      Mat4 product(1);
      int count = 0;
      for (const Line& line : linesOf(readout + ".factors", frame, {})) {
        if (line.factor) std::tie(product, count) = std::pair(product * asMat4(line.quantity), count + 1);
      }
      EXPECT_GE(count, 2) << readout;
      EXPECT_TRUE(same(product, asMat4(quantityOf(readout + ".matrix", frame, {}).value()))) << readout << ": " << set;
    }
  }
}

TEST_F(Typed, ATripWritesOutEachSum) {
  const Frame frame = resolve(
      sceneWith("camera.eye=18,8,0; camera.at=10,2,0; objects=1; objects.0.model=builtin:cube; objects.0.scale=0,0,0; "
                "objects.0.position=10,2,0; pick.vertex=0"),
      assets_, {600, 400});
  EXPECT_EQ(withLiveValues("{trip.translated}", frame, {}), "1·10 + 0·2 + 0·0 + (−18)·1 = −8");
  EXPECT_EQ(withLiveValues("{trip.camera_3}", frame, {}), "0.8·(−8) + 0.6·(−6) + 0·0 + 0·1 = −10");
}

/// Some cells of a sound matrix, or all, replaced by zeros, ones and numbers of any size.
Mat4 spoiled(Mat4 matrix, Dice& dice) {
  if (dice.below(4) == 0) matrix = glm::transpose(matrix);
  for (int i = dice.below(3) == 0 ? 24 : dice.below(4); i > 0; --i) {
    const std::array values{
        0.0, 0.0, 0.0, 1.0, -1.0, dice.between(-3, 3), dice.between(-0.2, 0.2), dice.below(2) == 0 ? 1e12 : 1e-12};
    matrix[dice.below(4)][dice.below(4)] = values[dice.below(values.size())];
  }
  return matrix;
}

TEST_F(Typed, NoMatrixGivesANaN) {
  Dice dice;
  for (int i = 0; i < 1500; ++i) {
    Scene scene = sceneWith(
        "probe.show=true; pick.triangle=2; show.clipping=true; show.rays=true; show.fates=true; show.normals=face; "
        "shadow.show=true",
        kScene);
    scene.camera.zNear = scene.camera.zFar = std::nullopt;
    setMorph(scene.view, dice.below(15) / 2.0);
    if (dice.below(2) == 0) scene.camera.viewMatrix = spoiled(kView, dice);
    if (dice.below(2) == 0) scene.camera.projectionMatrix = spoiled(kProjection, dice);
    if (dice.below(2) == 0) scene.objects[0].matrix = spoiled(Mat4(1), dice);
    const std::string shown = formatDocument({.base = scene}, "a");
    ViewList list;
    ASSERT_NO_THROW(list = makeViews(scene, assets_, {0, 0, 800, 400}, 4)) << shown;
    const auto finite = [](double number) { return std::isfinite(number); };
    ASSERT_TRUE(std::ranges::all_of(entriesOf(list.views[0].viewpoint.clipFromWorld()), finite)) << shown;
    for (const View& view : list.views) {
      const Overlay overlay = overlayOf(view, {}, {});
      for (const Label& label : overlay.top.labels)
        ASSERT_THAT(label.text, Not(testing::ContainsRegex("nan|inf"))) << shown;
      for (const Drawing* drawing : {&overlay.tested, &overlay.top}) {
        for (const Stroke& stroke : drawing->strokes) ASSERT_TRUE(std::isfinite(stroke.from.x + stroke.to.y)) << shown;
      }
    }
    for (const ReadoutInfo& info : allReadouts()) {
      for (const Line& line : linesOf(info.name, *list.frame, {})) {
        ASSERT_TRUE(std::ranges::all_of(line.quantity.numbers(), finite)) << line.quantity.name << shown;
        ASSERT_THAT(line.text, Not(testing::ContainsRegex("\\b(nan|inf)\\b"))) << shown;
      }
    }
  }
}

TEST_F(Typed, TheGpuUsesThemAsTypedAndTheProbeFollows) {
  const gl::SurfacelessContext context;
  Figure figure(assets_, {.size = {300, 200}});
  Dice dice;
  int covered = 0;
  for (int i = 0; i < 40; ++i) {
    Scene scene = sceneWith("view.layout=camera; probe.show=true; shading.mode=unlit; cull.face=none", kScene);
    Mat4 world = turn(dice.between(0, 90), dice.direction());
    world[dice.below(3)][3] = dice.between(-0.2, 0.2);
    Mat4 view = kView;
    view[dice.below(3)][dice.below(4)] += dice.between(-0.1, 0.1);
    const Mat4 projection = i % 2 == 0 ? glm::perspectiveRH_ZO(0.8, 1.5, 2.0, 20.0) : glm::transpose(kProjection);
    scene = patched(
        scene, {{"objects.0.matrix", world}, {"camera.view_matrix", view}, {"camera.projection_matrix", projection}});
    figure.draw(scene);
    const Frame& frame = *figure.views().frame;
    const PointTrace vertex = traceVertex(frame, frame.instances[0], 3);
    const Vec4 clip = projection * view * world * Vec4(vertex.object, 1);
    ASSERT_TRUE(same(vertex.clip, clip));
    ASSERT_TRUE(same(figure.measurements().clip.value(), clip, 1e-4));
    ASSERT_TRUE(same(figure.measurements().color.value(), frame.probe->color, 2.0 / 255));
    covered += frame.probe->color != scene.background ? 1 : 0;
  }
  EXPECT_GT(covered, 15);
}

TEST(MatrixEditor, ACellIsTypedAWholeMatrixPastedAndOneClickGoesBack) {
  Driver d({"builtin:cube"}, "camera.eye=0,0,5; camera.at=0,0,0", {1100, 1000});
  const Rect cells = d.state().spots.at("world.matrix");
  d.clickAt(cells.corner() + cells.size() * Vec2(0.9, 0.1));
  d.type("1/2");
  d.press(Key::tab);
  d.type("sqrt(9)");
  d.press(Key::enter);
  EXPECT_TRUE(same(d.scene().objects[0].matrix.value(), {1, 0, 0, 0.5, 3, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}));
  d.clickAt(cells.corner() + cells.size() * Vec2(0.1, 0.1));
  d.type("2x");
  d.press(Key::enter);
  EXPECT_EQ(d.scene().objects[0].matrix.value()[0][0], 1);
  EXPECT_THAT(d.state().matrixEdit.cause, HasSubstr("2x"));
  d.press(Key::escape);
  d.click("Back to the computed matrix");
  EXPECT_FALSE(d.scene().objects[0].matrix);

  d.shell.copied = "1 0 0 0\n0 1 0 0\n0 0 1 0\n1 2 -9 1";
  d.click("view.matrix");
  d.click("Paste a whole matrix…");
  EXPECT_EQ(d.scene().camera.viewMatrix.value()[2][3], -9);
  d.click("Column-major");
  d.click("Done");
  EXPECT_TRUE(same(d.app->views().frame->camera.eye, {-1, -2, 9}));

  d.click("world.matrix");
  d.click("Show its factors");
  EXPECT_TRUE(d.state().spots.contains("world.rotate"));
}

}  // namespace
}  // namespace pinhole::test
