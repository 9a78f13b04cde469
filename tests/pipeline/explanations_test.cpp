// Clipping, the rasterizer's walks, the probe, and the numbers that readouts show.

#include <glm/ext/matrix_clip_space.hpp>

#include "overlay/caption.h"
#include "overlay/clipboard_text.h"
#include "pipeline/clipping.h"
#include "pipeline/raster_walk.h"
#include "pipeline/stage.h"
#include "pipeline/trace.h"

namespace pinhole {
namespace {

using Pixels = std::vector<std::pair<int, int>>;

class Explanations : public Stage100 {
 protected:
  std::string quoted(std::string_view set, std::string_view caption) {
    return withLiveValues(caption, frameWith(set), {});
  }

  Line lineOf(const Frame& frame, std::string_view readout, std::string_view id) {
    for (const Line& line : findReadout(readout)->make(frame, {})) {
      if (line.id == id) return line;
    }
    throw std::runtime_error("no line " + std::string(id));
  }

  std::vector<double> numbers(std::string_view set, std::string_view readout, std::string_view id) {
    return lineOf(frameWith(set), readout, id).quantity.numbers();
  }
};

Pixels pixelsOf(const std::vector<WalkStep>& steps) {
  Pixels pixels;
  for (const WalkStep& step : steps) pixels.emplace_back(step.pixel.x, step.pixel.y);
  return pixels;
}

/// The float literals of the statement in which `call` first stands.
std::vector<double> argumentsOf(const std::string& code, const std::string& call) {
  const std::size_t first = code.find(call);
  std::vector<double> numbers;
  if (first == std::string::npos) return numbers;
  const std::string statement = code.substr(first, code.find(';', first) - first);
  for (const std::string_view word : split(statement, "(), ")) {
    if (word.ends_with('f')) numbers.push_back(std::stod(std::string(word)));
  }
  return numbers;
}

/// Makes the glm calls that the text spells out: the view matrix, and the projection.
std::pair<Mat4, Mat4> run(const std::string& code) {
  auto a = argumentsOf(code, "glm::lookAt");
  const std::array<Vec3, 3> v{{{a.at(0), a[1], a[2]}, {a[3], a[4], a[5]}, {a[6], a[7], a.at(8)}}};
  const auto has = [&](const char* text) { return code.find(text) != std::string::npos; };
  const Mat4 view = has("lookAtLH") ? glm::lookAtLH(v[0], v[1], v[2]) : glm::lookAt(v[0], v[1], v[2]);
  a = argumentsOf(code, "glm::mat4 projection");
  Mat4 projection = has("perspectiveLH(") ? glm::perspectiveLH(glm::radians(a[0]), a[1], a[2], a.at(3))
                    : has("perspective(") ? glm::perspective(glm::radians(a[0]), a[1], a[2], a.at(3))
                    : has("frustum(")     ? glm::frustum(a[0], a[1], a[2], a[3], a[4], a.at(5))
                                          : glm::ortho(a[0], a[1], a[2], a[3], a[4], a.at(5));
  Mat4 shear(1);
  for (const int column : {2, 3}) {
    a = argumentsOf(code, "shear[" + std::to_string(column));
    if (!a.empty()) shear[column] = {a[0], a[1], a[2], a.at(3)};
  }
  projection *= shear;
  a = argumentsOf(code, "glm::scale");
  return {view, a.empty() ? projection : glm::scale(projection, Vec3(a[0], a[1], a.at(2)))};
}

TEST_F(Explanations, D2_ACutCornerLeavesFour) {
  const auto once = clipStages({{{0, 0, 0, 2}, {4, 0, 0, 2}, {0, 2, 0, 2}}});
  EXPECT_EQ(once[3].size(), 3U);
  EXPECT_THAT(once[4], ElementsAre(Vec4(0, 0, 0, 2), Vec4(2, 0, 0, 2), Vec4(2, 1, 0, 2), Vec4(0, 2, 0, 2)));
  // The apex and both feet of the triangle leave the picture.
  EXPECT_EQ(quoted("objects.0.scale=6,5.5,1; objects.0.position=0,1,0; pick.triangle=0", "{clipping.corners}"), "6");
  for (int i = 0; i < 500; ++i) {
    std::array<Vec4, 3> triangle{};
    for (Vec4& corner : triangle) corner = {dice_.vector(-3, 3), dice_.between(-1, 3)};
    const auto stages = clipStages(triangle);
    for (const Vec4& p : stages.back()) ASSERT_LE(std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}), p.w + 1e-9);
  }
}

TEST_F(Explanations, A7_FatesAddUp) {
  const std::string caption = "{fates.drawn} {fates.clipped} {fates.culled} {fates.outside} {fates.total}";
  const std::string cube = "objects.0.model=builtin:cube; ground.show=true;";
  EXPECT_EQ(quoted(cube, caption), "2 0 10 0 12");
  EXPECT_EQ(quoted(cube + "cull.face=front", caption), "10 0 2 0 12");
  EXPECT_EQ(quoted(cube + "cull.face=none; camera.near=5", caption), "2 8 0 2 12");
  EXPECT_EQ(quoted(cube + "objects.0.position=0,0,20", caption + " {objects.skipped}"), "0 0 0 12 12 1");
  // Off a corner of the frustum: no one plane has it outside, yet nothing of it is left.
  EXPECT_EQ(quoted("objects.0.position=5.9,-5.9,0", caption), "0 0 0 1 1");
}

TEST_F(Explanations, D1_AFaceIsFrontWhenItsNormalPointsToTheEye) {
  for (int i = 0; i < 300; ++i) {
    Scene scene = staged("pick.triangle=0");
    scene.camera.projection = static_cast<Projection>(i % 3);
    scene.handedness = static_cast<Handedness>(i % 2);
    scene.objects[0].position = dice_.vector(-6, 6);
    scene.objects[0].rotation = dice_.vector(-180, 180);
    const Frame frame = frameOf(scene);
    const Vec3 normal(frame.instances[0].worldFromObject[2]);
    const double slope = i % 3 == 2 ? 0.5 * std::sqrt(0.5) : 0;
    const Vec3 toEye =
        i % 3 == 0 ? Vec3(0, 0, 5) - scene.objects[0].position : Vec3(i % 2 == 0 ? slope : -slope, slope, 1);
    ASSERT_EQ(lineOf(frame, "facing", "side").quantity.text(),
              glm::dot(normal, toEye) > 0 ? "front, kept" : "back, culled")
        << i;
    ASSERT_GT(lineOf(frame, "facing", "dot").quantity.numbers()[0] * glm::dot(normal, toEye), 0);
  }
  EXPECT_EQ(quoted("pick.triangle=0", "{facing.dot} {facing.area} {facing.winding}"), "5 200 counter-clockwise");
}

TEST_F(Explanations, E3_DdaAndScanLines) {
  const std::array<Vec3, 3> triangle{{{0.2, 0.2, 0}, {4.2, 1.2, 0.4}, {1.2, 3.2, 1}}};
  EXPECT_EQ(pixelsOf(walkEdges(triangle)),
            (Pixels{{0, 0}, {1, 0}, {2, 0}, {3, 1}, {3, 1}, {2, 2}, {1, 3}, {0, 2}, {0, 1}, {0, 0}}));
  EXPECT_EQ(pixelsOf(walkSpans(triangle)), (Pixels{{0, 0}, {1, 1}, {2, 1}, {3, 1}, {1, 2}}));
  for (int i = 0; i < 100; ++i) {
    const std::array<Vec3, 3> p{dice_.vector(0, 12), dice_.vector(0, 12), dice_.vector(0, 12)};
    const Mat3 weightsFromPixel = glm::inverse(Mat3(Vec3(Vec2(p[0]), 1), Vec3(Vec2(p[1]), 1), Vec3(Vec2(p[2]), 1)));
    Pixels inside;
    for (int k = 0; k < 144; ++k) {
      const Vec3 weights = weightsFromPixel * Vec3(Vec2(k % 12, k / 12) + 0.5, 1);
      if (std::min({weights.x, weights.y, weights.z}) > 0) inside.emplace_back(k % 12, k / 12);
    }
    const std::vector<WalkStep> steps = walkSpans(p);
    ASSERT_EQ(pixelsOf(steps), inside);
    for (const WalkStep& step : steps) {
      ASSERT_TRUE(same(step.point, Mat3(p[0], p[1], p[2]) * weightsFromPixel * Vec3(Vec2(step.pixel) + 0.5, 1), 1e-7));
    }
  }
}

TEST_F(Explanations, D4_TheLeastGapIsOneStepOfTheBuffer) {
  const auto gap = [&](const char* set, DepthBits bits) { return depthGap(frameWith(set).camera, bits, 5); };
  // z²(f − n)/(nf) over the buffer's levels.
  EXPECT_NEAR(gap("", DepthBits::fixed16), 25.0 * 8 / 9 / 65535, 1e-12);
  EXPECT_NEAR(gap("camera.projection=orthographic", DepthBits::fixed24), 8.0 / 16777215, 1e-12);
  EXPECT_NEAR(gap("", DepthBits::float32) / gap("", DepthBits::fixed24), 1, 1e-6);
  EXPECT_GT(gap("camera.near=0.01", DepthBits::fixed24), 100 * gap("", DepthBits::fixed24));
  EXPECT_LT(gap("camera.far=900", DepthBits::fixed24), 1.2 * gap("", DepthBits::fixed24));
  EXPECT_EQ(quoted("depth.bits=16; camera.near=4; camera.far=8", "{depth.stored} {depth.inverse_w}"), "0.40000000 0.2");
}

TEST_F(Explanations, TheProbeListsEveryFragmentWithItsFate) {
  const Frame frame = frameWith(
      "objects.0.scale=2,2,1; objects.1.model=builtin:cube; objects.1.position=0,0,-2; "
      "objects.2.model=builtin:triangle;"
      "objects.2.position=0,0,4.5");
  const PixelTrace trace = tracePixel(frame, {51, 50});
  std::vector<std::string_view> fates;
  for (const Fragment& fragment : trace.fragments) fates.push_back(nameOf(fragment.fate));
  ASSERT_THAT(fates, ElementsAre("clipped", "visible", "hidden", "culled"));
  EXPECT_NEAR(trace.fragments[1].depth, 0.9, 1e-12);
  // The pixel's centre is at (0.15, 0.05, 0), which is (0.075, 0.025) on the triangle.
  EXPECT_TRUE(same(trace.fragments[1].barycentric, {0.20625, 0.28125, 0.5125}));
}

TEST_F(Explanations, APixelOnASharedEdgeHasOneFragment) {
  const Frame frame = frameWith("objects.0.model=builtin:plane; objects.0.rotation=90,0,0; objects.0.scale=4,4,4");
  for (int i = 12; i < 88; ++i) {
    ASSERT_EQ(tracePixel(frame, {i, i}).fragments.size(), 1U);
    ASSERT_EQ(tracePixel(frame, {i, 99 - i}).fragments.size(), 1U);
  }
}

TEST_F(Explanations, BarycentricsAreCorrectedForPerspective) {
  const Frame frame = frameWith("objects.0.scale=3,3,3; objects.0.rotation=-50,20,0");
  const PixelTrace trace = tracePixel(frame, {47, 44});
  const auto& v = trace.shaded().vertices;
  const Vec3 point = Mat3(v[0].world, v[1].world, v[2].world) * trace.fragments.at(0).barycentric;
  EXPECT_TRUE(same(Vec2(point) / (5 - point.z), {-0.05, -0.11}));
  EXPECT_TRUE(same(Mat3(*v[0].window, *v[1].window, *v[2].window) * trace.shaded().screenBarycentric,
                   {47.5, 44.5, trace.fragments[0].depth}));
}

TEST_F(Explanations, E2_AVertexInEverySpace) {
  EXPECT_EQ(quoted("objects.0.position=0,2,1; objects.0.scale=2,1,1; pick.vertex=1",
                   "{vertex.object} {vertex.world} {vertex.camera} {vertex.clip} {vertex.ndc} {vertex.window}"),
            "(1, −1, 0) (2, 1, 1) (2, 1, −4) (2, 1, 2.75, 4) (0.5, 0.25, 0.688) (75, 62.5, 0.844)");
  const Frame atEye = frameWith("");
  EXPECT_EQ(tracePoint(atEye, atEye.instances[0], {1, 0, 5}, {}).ndc, std::nullopt);
}

TEST_F(Explanations, C4_SimilarTriangles) {
  EXPECT_EQ(quoted("pick.vertex=2; camera.plane=2", "{similar.y} {similar.w} {similar.projected}"), "1 5 0.4");
}

TEST_F(Explanations, B2_VectorProducts) {
  const std::string set = "vectors.a=1,2,2; vectors.b=3,0,3; vectors.c=0,0,9; vectors.show=";
  EXPECT_EQ(quoted(set + "dot", "{vectors.dot} {vectors.length} {vectors.projection}"), "9 3 (1, 2, 2)");
  EXPECT_EQ(quoted(set + "cross", "{vectors.matrix} {vectors.cross}"), "(0, −2, 2; 2, 0, −1; −2, 1, 0) (6, 3, −6)");
  EXPECT_EQ(quoted(set + "tensor", "{vectors.matrix} {vectors.tensor} {vectors.projection}"),
            "(3, 0, 3; 6, 0, 6; 6, 0, 6) (27, 54, 54) (2, 4, 4)");
}

TEST_F(Explanations, B4_TheThreeTermsOfARotation) {
  const std::string set = "objects.0.axis_angle=1,1,1,120; show.rotation=axis_angle; show.rotation_point=3,0,0";
  EXPECT_TRUE(same(numbers(set, "rotation", "along"), std::vector<double>(9, 0.5)));
  EXPECT_TRUE(same(numbers(set, "rotation", "identity"), Mat3(-0.5)));
  EXPECT_TRUE(same(numbers(set, "rotation", "cross"), {0, -0.5, 0.5, 0.5, 0, -0.5, -0.5, 0.5, 0}));
  EXPECT_EQ(quoted(set, "{rotation.parallel} {rotation.across} {rotation.turned}"), "(1, 1, 1) (2, −1, −1) (0, 3, 0)");
}

TEST_F(Explanations, B5_Quaternions) {
  EXPECT_EQ(quoted("objects.0.rotation=0,0,90; show.rotation=quaternion; show.rotation_point=1,0,0",
                   "{rotation.q} {rotation.inverse} {rotation.turned}"),
            "(0.707, 0, 0, 0.707) (0.707, 0, 0, −0.707) (0, 0, 1, 0)");
  EXPECT_EQ(
      quoted("slerp.from=90,0,0; slerp.to=0,90,0", "{quaternions.product} {quaternions.reversed} {quaternions.norm}"),
      "(0.5, 0.5, 0.5, −0.5) (0.5, 0.5, 0.5, 0.5) 1");
  EXPECT_EQ(quoted("slerp.to=0,270,0", "{slerp.dot} {slerp.angle}"), "−0.707 90°");
  EXPECT_EQ(quoted("slerp.to=0,270,0; slerp.shortest=false", "{slerp.angle}"), "270°");
  const Frame both = frameWith("slerp.show=true; slerp.to=0,270,0");
  EXPECT_TRUE(same(Mat3(both.instances.at(0).worldFromObject), Mat3(turn(-45, {0, 1, 0}))));
  EXPECT_TRUE(same(Mat3(both.instances.at(1).worldFromObject), Mat3(turn(135, {0, 1, 0}))));
}

TEST_F(Explanations, E1_ThePolygonList) {
  addModel("p.d", "5 2\n0 0 0\n0 1 0\n1 1 0\n1 0 0\n0.5 0.5 1\n4 1 2 3 4\n3 1 4 5\n");
  const char* set = "objects.0.model=packed:p.d";
  EXPECT_EQ(quoted(set, "{file.header}, {model.triangles}"), "5 2, 3");
  const std::string last = findReadout("file")->make(frameWith(set), {}).back().quantity.text();
  EXPECT_THAT(split(last, " "), ElementsAre("3", "1", "4", "5"));
}

TEST_F(Explanations, CaptionsQuoteKeysAndLeaveOtherBracesAlone) {
  EXPECT_EQ(quoted("", "{u,v,n} at {camera.eye}, {shading.mode} {0} {"), "{u,v,n} at (0, 0, 5), phong {0} {");
  EXPECT_EQ(withLiveValues("{camera.fovy}°", frameWith(""), {}, {.numbers = true}), "?°");
}

TEST_F(Explanations, EveryReadoutIsFiniteOnAwkwardScenes) {
  const std::string shown =
      "pick.vertex=0; pick.triangle=0; probe.show=true; raster.coarse=true; raster.walk=dda;"
      "shadow.show=true; vectors.show=tensor; show.rotation=axis_angle;";
  for (const char* set :
       {"", "objects=0; lights=0", "objects.0.scale=0,0,0; vectors.a=0,0,0", "objects.0.position=1,1,5",
        "objects.0.rotation=0,90,0; raster.walk=scanline", "pick.vertex=99; pick.triangle=99"}) {
    const Frame frame = frameWith(shown + set);
    for (const ReadoutInfo& readout : allReadouts()) {
      for (const Line& line : readout.make(frame, {})) {
        EXPECT_THAT(split(line.quantity.text(), "(), ;°-"), testing::Each(Not(testing::AnyOf("nan", "inf"))))
            << set << ": " << readout.name << "." << line.id;
      }
    }
  }
}

TEST_F(Explanations, AMatrixIsCopiedRowByRow) {
  const Line line = lineOf(frameWith("objects.0.position=0.5,-2e-7,3e9"), "world", "matrix");
  EXPECT_EQ(matrixAsLatex(line.quantity),
            "\\begin{pmatrix}\n1 & 0 & 0 & 0.5 \\\\\n0 & 1 & 0 & -2\\times 10^{-7} \\\\\n"
            "0 & 0 & 1 & 3\\times 10^{9} \\\\\n0 & 0 & 0 & 1\n\\end{pmatrix}\n");
  const std::string text = matrixAsText(line.quantity);
  EXPECT_THAT(split(split(text, "\n").at(1), " "), ElementsAre("0", "1", "0", "-2e-07"));
}

TEST_F(Explanations, TheGlmCallsGiveTheSameMatrices) {
  for (int i = 0; i < 120; ++i) {
    Scene scene{.camera = dice_.camera(), .handedness = static_cast<Handedness>(i % 2), .negateZ = i % 5 == 0};
    scene.camera.projection = static_cast<Projection>(i % 3);
    if (i / 6 % 2 == 0) scene.camera.shift = Vec2(dice_.vector(-1, 1));
    const Frame frame = frameOf(scene);
    const std::string code = cameraAsGlm(frame);
    const auto [view, projection] = run(code);
    ASSERT_TRUE(same(view, frame.camera.cameraFromWorld, 1e-4)) << code;
    ASSERT_TRUE(same(projection, frame.camera.clipFromCamera, 1e-4)) << code;
  }
}

}  // namespace
}  // namespace pinhole
