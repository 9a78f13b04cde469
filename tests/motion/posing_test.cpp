// Nodes, clips, skins and morph targets, and the studies of motion, against hand working.

#include <fmt/format.h>

#include "overlay/gizmo.h"
#include "overlay/readout.h"
#include "pipeline/clips.h"
#include "pipeline/picking.h"
#include "render/pictures.h"

namespace pinhole {
namespace {

/// The built-in arm in Stage100. At 2 s its clip has bent the elbow, at (2, 0, 0), by 90° about z.
const std::string kArm = "objects.0.model=builtin:arm;";
const std::string kBent = kArm + "animation.time=2;";
const std::string kTwisted = kArm + "objects.0.pose.0.node=1; objects.0.pose.0.rotation=";
const double kRootHalf = std::sqrt(0.5);

class Motion : public Pictures {
 protected:
  /// The key that picks the arm's vertex at that place of its bind pose.
  std::string picking(const glm::vec3& place) {
    const auto& positions = assets_.model("builtin:arm", Object().detail)->meshes[0].positions;
    return "pick.vertex=" + std::to_string(std::ranges::find(positions, place) - positions.begin()) + ";";
  }

  /// A quantity of the last picture.
  std::vector<double> numbers(std::string_view name) const {
    const auto quantity = quantityOf(name, *figure_->views().frame, figure_->measurements());
    return quantity ? quantity->numbers() : std::vector<double>();
  }

  /// Holds the CPU's vertex, and the GPU's in each shading mode, to a place in the plane z = 0.
  void expectPosedAt(const std::string& set, const Vec2& place) {
    for (const char* mode : {"phong", "flat"}) {
      draw(set + "shading.mode=" + mode);
      EXPECT_TRUE(agree(numbers("vertex.object"), {place.x, place.y, 0}, 1e-6)) << set;
      EXPECT_TRUE(agree(numbers("vertex.gpu_clip"), {place.x, place.y, 4, 5}, 1e-5)) << set << mode;
    }
  }

  /// Whether another triangle shows within a twenty-fifth of a pixel, where the GPU's rounding may decide.
  bool isNearAnEdge(glm::ivec2 pixel, const Fragment& front) const {
    Frame fine = drawnFrame();
    fine.windowSize *= 25;
    return std::ranges::any_of(std::array<glm::ivec2, 4>{{{11, 11}, {13, 11}, {11, 13}, {13, 13}}}, [&](glm::ivec2 at) {
      const PixelTrace beside = tracePixel(fine, 25 * pixel + at);
      return !beside.front || beside.fragments[*beside.front].element != front.element;
    });
  }

  /// `count` of the built-in triangle under a root at (1, 0, 0) that doubles them; the nth lies n − 1 further down.
  void addTree(int count) {
    Model model = *assets_.model("builtin:triangle", 3);
    model.nodes = {{.name = "root", .parentFromNode = translation({1, 0, 0}) * scaling(Vec3(2))}};
    for (int i = 0; i < count; ++i)
      model.nodes.push_back({.parent = 0, .parentFromNode = translation({0, 0.5 - 2 * i, 0}), .mesh = 0});
    assets_.adopt({.source = {Source::Kind::model, "tree.glb"}, .model = std::make_shared<const Model>(model)});
  }
};

TEST_F(Motion, BlendsAVertexBetweenItsJoints) {
  // The shoulder leaves (2, 0.5, 0) where it is, and the elbow takes it to (1.5, 0, 0).
  const std::string set = kBent + picking({2, 0.5, 0});
  expectPosedAt(set, {1.75, 0.25});
  EXPECT_TRUE(agree(numbers("vertex.bind"), {2, 0.5, 0}, 0));
  EXPECT_TRUE(agree(numbers("skin.local_2"), {0, 0.5, 0}, 1e-6));
  EXPECT_TRUE(agree(numbers("skin.moved_2"), {1.5, 0, 0}, 1e-6));
  expectPosedAt(set + "skinning.method=dual_quaternions;", {2 - kRootHalf / 2, kRootHalf / 2});
  expectPosedAt(set + "skinning.inverse_bind=false;", {1.75, 1.25});
  expectPosedAt(kBent + picking({2.5, 0.5, 0}), {0.25 * 2.5 + 0.75 * 1.5, 0.5});
  expectPosedAt(kBent + picking({2.5, 0.5, 0}) + "skinning.method=one_joint;", {1.5, 0.5});
  expectPosedAt(set + "objects.0.clip=none;", {2, 0.5});
}

TEST_F(Motion, TheShaderReportsItsOwnBlendAndMayBeEdited) {
  Scene scene = staged(kBent + picking({2, 0.5, 0}) + "view.shader=0");
  shotOf(scene);
  EXPECT_TRUE(agree(numbers("point.skinned"), {1.75, 0.25, 0, 1}, 1e-5));
  EXPECT_TRUE(agree(numbers("point.vNormal"), {-kRootHalf, kRootHalf, 0}, 1e-5));

  scene.shaders["skinning.glsl"] = "void skin(inout vec3 p, inout vec3 n, inout vec3 t) { p.y += 1.0; }";
  shotOf(scene);
  EXPECT_TRUE(agree(numbers("vertex.gpu_clip"), {2, 1.5, 4, 5}, 1e-5));
  EXPECT_THAT(numbers("vertex.object"), IsEmpty());
  EXPECT_THAT(numbers("skin.skinned"), IsEmpty());

  scene.shaders = {{"phong.vert", "attribute vec4 aPos; uniform mat4 MVP; void main() { gl_Position = MVP * aPos; }"},
                   {"phong.frag", "void main() { gl_FragColor = vec4(1.0); }"}};
  shotOf(scene);
  EXPECT_TRUE(agree(entriesOf(figure_->measurements().clip.value()), {1.75, 0.25, 4, 5}, 1e-5));
  scene.pick.vertex = -1;
  EXPECT_EQ(shotOf(scene).at(70, 65), kWhite);
}

TEST_F(Motion, BlendedMatricesPinchATwistAndDualQuaternionsDoNot) {
  // Half of the identity and half of a half turn leave nothing across the axis.
  expectPosedAt(kTwisted + "180,0,0;" + picking({2, 0.5, 0}), {2, 0});
  const std::string white = kTwisted + "170,0,0; shading.mode=unlit;";
  EXPECT_EQ(draw(white).at(70, 53), kBlack);
  EXPECT_EQ(draw(white + "skinning.method=dual_quaternions").at(70, 53), kWhite);
  draw(kTwisted + "120,0,0; skinning.method=dual_quaternions;" + picking({2, 0.5, 0}));
  EXPECT_TRUE(agree(numbers("vertex.gpu_clip"), {2, 0.25, 4 - 1.25 * std::sqrt(3) / 4, 5 - std::sqrt(3) / 4}, 1e-5));
}

TEST_F(Motion, NormalsStayPerpendicularUnderAJointThatStretches) {
  // The forearm's section becomes the ellipse (y/2)² + z² = 0.5², whose normal at (2y, z) lies along (y/2, z).
  Model model = *assets_.model("builtin:arm", 32);
  model.nodes[1].parentFromNode *= scaling({1, 2, 1});
  model.clips.clear();
  const auto& positions = model.meshes[0].positions;
  const auto diagonal = std::ranges::find_if(
      positions, [](const glm::vec3& p) { return p.x > 3.1F && p.x < 3.9F && p.y > 0.3F && p.z > 0.3F; });
  ASSERT_NE(diagonal, positions.end());
  const auto vertex = static_cast<std::uint32_t>(diagonal - positions.begin());
  assets_.adopt({.source = {Source::Kind::model, "thick.glb"}, .model = std::make_shared<const Model>(model)});
  const Vec3 normal = Vec3(0, 1, 2) / std::sqrt(5.0);
  for (const char* method : {"matrices", "dual_quaternions", "one_joint"}) {
    draw(fmt::format("objects.0.model=thick.glb; view.shader=0; pick.vertex={}; skinning.method={}", vertex, method));
    EXPECT_TRUE(agree(numbers("point.vNormal"), {normal.x, normal.y, normal.z}, 1e-4)) << method;
    EXPECT_TRUE(same(drawnFrame().instances[0].posed(vertex).normal, normal, 1e-4)) << method;
  }
}

TEST_F(Motion, MorphTargetsAddTheirOffsetsBeforeTheSkin) {
  // At a weight of 1 the biceps lifts (1, 0.5, 0) by 0.5, and flat takes 0.3 from the height of (3, 0.5, 0).
  expectPosedAt(kArm + picking({1, 0.5, 0}) + "objects.0.morphs.0.weight=0.5;", {1, 0.75});
  expectPosedAt(kArm + picking({1, 0.5, 0}) + "objects.0.clip=flex; animation.time=1;", {1, 0.75});
  expectPosedAt(kBent + picking({3, 0.5, 0}) + "objects.0.morphs.0.weight=1; objects.0.morphs.1.weight=1;", {1.8, 1});
  EXPECT_TRUE(agree(numbers("vertex.morphed"), {3, 0.2, 0}, 1e-6));
}

TEST_F(Motion, BoundsCullingAndEveryPassFollowThePose) {
  // Farthest right is the vertex from (2.75, −0.5, 0), of which the elbow has seven eighths.
  EXPECT_TRUE(same(frameWith(kBent).bounds.max, {2.75 / 8 + 2.5 * 7 / 8, 2, 0.5}, 1e-6));
  // At rest the arm lies wholly below the picture. Bent, it reaches up to y = −4.
  const std::string low = "objects.0.position=0,-6.3,0; objects.0.scale=1,1.15,0.1; shading.mode=unlit;";
  EXPECT_TRUE(frameWith(kArm + low).instances[0].skipped);
  EXPECT_EQ(draw(kBent + low).at(70, 5), kWhite);

  // Enough triangles for the room for speed, and each kind of picture.
  for (const char* set : {"objects.0.detail=400", "shading.mode=flat", "view.picture=overdraw", "view.picture=normals",
                          "objects.0.material.opacity=0.5; cull.face=none", "upload=every_frame"}) {
    const Shot shot = draw(kBent + set);
    EXPECT_NE(shot.at(70, 66), shot.at(5, 5)) << set;
    EXPECT_EQ(shot.at(86, 50), shot.at(5, 5)) << set;
  }
}

TEST_F(Motion, ShadowsAreThoseOfThePose) {
  // From above, with the light along −x: the upright forearm's shadow lies beyond the shoulder's end.
  const std::string set =
      "objects.0.position=-3,0,0; camera.eye=0,5,0; camera.up=0,0,-1; lights.0.position=-1,1,0; ambient=0.2,0.2,0.2;"
      "shadow.show=true; ground.height=-1; ground.size=9; objects.0.pose.0.node=1; objects.0.pose.0.rotation=0,90,0;";
  for (const char* method : {"planar", "map"}) {
    // The forearm now points along −z from x = −1. Its shadow lies at x = 0, which is 6 from EYE.
    const Shot shot = draw(kArm + set + "shadow.method=" + method);
    const double lit = shot.at(90, 10).x;
    EXPECT_LT(shot.at(51, 62).x, 0.7 * lit) << method;
    EXPECT_NEAR(shot.at(63, 50).x, lit, kStep) << method;
  }
}

TEST_F(Motion, TheProbeAgreesWithThePosedPicture) {
  int compared = 0;
  for (const char* mode : {"phong", "gouraud", "flat"}) {
    for (const char* method : {"matrices", "dual_quaternions"}) {
      Scene scene = staged(
          "objects.0.model=builtin:figure; objects.0.detail=18; objects.0.morphs.0.weight=0.8;"
          "objects.0.scale=4,4,4; objects.0.position=0,-4,0; lights.0.position=1,1,2; shading.mode=" +
          std::string(mode) + "; skinning.method=" + method);
      scene.animation.time = dice_.between(0, 3);
      const Shot shot = shotOf(scene);
      for (int i = 0; i < 120; ++i) {
        const glm::ivec2 pixel(35 + dice_.below(30), 15 + dice_.below(70));
        const PixelTrace trace = probe(pixel);
        if (!trace.front || isNearAnEdge(pixel, trace.fragments[*trace.front])) continue;
        EXPECT_TRUE(same(shot.at(pixel.x, pixel.y), trace.color, 2 * kStep)) << mode << method;
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, 200);
}

TEST_F(Motion, TheObserverColoursASkinByItsWeights) {
  const std::string set =
      kArm + kBareObserver + "observer.yaw=0; observer.pitch=0; observer.focus=2,0,0,2.5; skinning.weights=joint;";
  // The shoulder is blue and the elbow orange. Where one joint is shown, the others are dark grey.
  const Shot shoulder = draw(set);
  EXPECT_TRUE(same(shoulder.at(20, 50), {0.34, 0.71, 0.91}, 0.02));
  EXPECT_TRUE(same(shoulder.at(80, 50), {0.3, 0.32, 0.38}, 0.02));
  EXPECT_TRUE(
      same(draw(set + "skinning.weights=all").at(50, 50), Vec3(0.34 + 0.95, 0.71 + 0.62, 0.91 + 0.05) / 2.0, 0.03));
}

TEST(Clips, AreSampledAsGltfSays) {
  Channel channel{.times = {1, 3}, .values = {0, 0, 0, 4, 2, 0}};
  EXPECT_THAT(sample(channel, 0), ElementsAre(0, 0, 0));
  EXPECT_THAT(sample(channel, 1.5), ElementsAre(1, 0.5, 0));
  EXPECT_THAT(sample(channel, 9), ElementsAre(4, 2, 0));
  channel.interpolation = KeyInterpolation::step;
  EXPECT_THAT(sample(channel, 2.9), ElementsAre(0, 0, 0));

  // t³ from t = 1 to 3, whose slopes there are 3 and 27.
  const Channel cubic{.path = ChannelPath::weights,
                      .interpolation = KeyInterpolation::cubicSpline,
                      .times = {1, 3},
                      .values = {99, 1, 3, 27, 27, 99}};
  EXPECT_TRUE(agree(sample(cubic, 1.5), {3.375}, 1e-12));

  // To a quarter turn about z that is written as −q. A third of the short way is 30°.
  const auto half = static_cast<float>(kRootHalf);
  const Channel turning{.path = ChannelPath::rotation, .times = {0, 3}, .values = {0, 0, 0, 1, 0, 0, -half, -half}};
  EXPECT_TRUE(agree(sample(turning, 1), {0, 0, 0.258819, 0.965926}, 1e-6));
  EXPECT_EQ(loopedTime(9, 4), 1);
  EXPECT_EQ(loopedTime(8, 4), 4);
}

TEST_F(Motion, TellsOfAClipOrANodeThatIsNotThere) {
  EXPECT_THAT(frameWith(kArm + "objects.0.clip=run").notices, ElementsAre(HasSubstr("no clip \"run\"")));
  EXPECT_THAT(frameWith(kArm + "objects.0.pose.0.node=4").notices, ElementsAre(HasSubstr("no node 4")));
  EXPECT_THAT(frameWith(kArm + "objects.0.clip=2").notices, IsEmpty());
}

TEST_F(Motion, PicksANodeAndShowsItsMatrices) {
  addTree(5000);
  Scene scene = staged("objects.0.model=tree.glb; objects.0.position=0,0,-1");
  shotOf(scene);
  EXPECT_THAT(numbers("model.triangles"), ElementsAre(5000));
  // The second triangle's middle is (1, −3, −1), and its apex (1, −1, −1).
  pickAt(scene, figure_->views().views[0], {58, 38});
  EXPECT_EQ(scene.pick.node, 2);
  shotOf(scene);
  EXPECT_TRUE(agree(numbers("vertex.world"), {1, -1, -1}, 1e-9));
  EXPECT_TRUE(agree(numbers("node.local"), entriesOf(translation({0, -1.5, 0})), 0));
  EXPECT_TRUE(agree(numbers("world.matrix"), {2, 0, 0, 1, 0, 2, 0, -3, 0, 0, 2, -1, 0, 0, 0, 1}, 0));

  draw("objects.0.model=tree.glb; objects.0.position=0,0,-1; pick.node=0");
  EXPECT_TRUE(agree(numbers("world.matrix"), {2, 0, 0, 1, 0, 2, 0, 0, 0, 0, 2, -1, 0, 0, 0, 1}, 0));
}

TEST_F(Motion, MarksAModelOfManyNodesOnce) {
  addTree(3);
  draw("objects.0.model=tree.glb; view.layout=observer; show.names=true; show.rotation=euler");
  const Overlay overlay = overlayOf(figure_->views().views[0], {}, {});
  EXPECT_EQ(std::ranges::count(overlay.top.labels, titleOf(Object{.model = "tree.glb"}), &Label::text), 1);
  EXPECT_EQ(std::ranges::count(overlay.top.labels, "x 0°", &Label::text), 1);
}

TEST_F(Motion, KeyframesBlendEachPartInItsOwnWay) {
  const std::string keys =
      "objects.0.keyframes.0.time=3; objects.0.keyframes.0.position=4,0,0; objects.0.keyframes.0.rotation=0,0,120;"
      "objects.0.keyframes.0.scale=5,1,1; objects.0.keyframes.1.time=1;";
  // A quarter of the way: 1 along, turned by 30°, and twice as wide.
  const double root = std::sqrt(3);
  for (const char* time : {"1.5", "4.5"}) {
    EXPECT_TRUE(same(frameWith(keys + "animation.time=" + time).instances[0].worldFromObject,
                     {root, -0.5, 0, 1, 1, root / 2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}));
  }
  draw(keys + "animation.time=2; keyframing.blend=matrix");
  EXPECT_TRUE(agree(numbers("keyframe.det"), {0.25}, 1e-9));  // cos² 60°
}

TEST_F(Motion, TakesAPixelBackToARayInEachSpace) {
  // The centre of pixel (59, 49) is at (0.19, −0.01) in NDC.
  Scene scene = staged(
      "picking.show=true; probe.at=0.595,0.495; objects.0.scale=2,2,2; objects.0.position=1,0,0;"
      "objects.1.model=builtin:sphere; objects.1.position=-3,0,0");
  const Frame frame = frameOf(scene);
  const auto shown = [&](std::string_view name) { return quantityOf(name, frame, {}).value().numbers(); };
  EXPECT_TRUE(agree(shown("picking.camera_near"), {0.19, -0.01, -1}, 1e-9));
  EXPECT_TRUE(agree(shown("picking.world_far"), {1.71, -0.09, -4}, 1e-9));
  EXPECT_TRUE(agree(shown("picking.object_far"), {0.355, -0.045, -2}, 1e-9));
  EXPECT_TRUE(agree(shown("picking.point"), {0.95, -0.05, 0}, 1e-9));
  EXPECT_THAT(shown("picking.volumes"), ElementsAre(1));
  EXPECT_THAT(shown("picking.tested"), ElementsAre(1));
}

TEST_F(Motion, TheRayHitsWhatTheRasterizerShows) {
  int hits = 0;
  for (int i = 0; i < 80; ++i) {
    Scene scene = staged(
        "objects.0.model=builtin:torus; objects.0.detail=12; objects.0.scale=3,-3,3; probe.show=true;"
        "picking.show=true; objects.1.model=builtin:arm; objects.1.detail=12; animation.time=1.5");
    scene.objects[0].rotation = dice_.vector(-90, 90);
    scene.probe.at = Vec2(dice_.vector(0.25, 0.75));
    scene.picking.volume = static_cast<BoundingVolume>(dice_.below(2));
    scene.cull.face = static_cast<CullFace>(dice_.below(4));
    scene.camera.projection = static_cast<Projection>(dice_.below(3));
    scene.handedness = static_cast<Handedness>(dice_.below(2));
    const Frame frame = frameOf(scene);
    ASSERT_EQ(frame.picking->nearest.has_value(), frame.probe->front.has_value()) << i;
    if (!frame.probe->front) continue;
    const PickingTest& test = frame.picking->tests[*frame.picking->nearest];
    const Fragment& front = frame.probe->fragments[*frame.probe->front];
    EXPECT_EQ(test.instance, front.instance) << i;
    EXPECT_EQ(test.hit->triangle, front.element) << i;
    ++hits;
  }
  EXPECT_GT(hits, 25);
}

TEST_F(Motion, TheArcballTurnsTheNearSideWithThePointer) {
  // From the middle to half the radius is 30° about the viewer's up.
  const std::string drag = "arcball.show=true; arcball.to=0.5,0;";
  const auto worldOf = [&](const std::string& set) { return frameWith(drag + set).instances[0].worldFromObject; };
  EXPECT_TRUE(same(worldOf(""), turn(30, {0, 1, 0})));
  EXPECT_TRUE(same(worldOf("arcball.doubled=true"), turn(60, {0, 1, 0})));
  EXPECT_TRUE(same(worldOf("camera.eye=0,5,0; camera.up=0,0,-1"), turn(30, {0, 0, -1})));
  EXPECT_TRUE(same(worldOf("arcball.from=3,0; arcball.to=0,2"), turn(90, {0, 0, 1})));
  // A left-handed picture has +x on its left.
  EXPECT_TRUE(same(worldOf("handedness=left"), turn(-30, {0, 1, 0})));
}

TEST_F(Motion, BezierCurvesAndPatches) {
  draw("bezier.show=curve; bezier.t=0.25");  // From (−2, 0) by (−1, 2) and (1, 2) to (2, 0).
  EXPECT_TRUE(agree(numbers("bezier.q1"), {-0.5, 2, 0}, 1e-12));
  EXPECT_TRUE(agree(numbers("bezier.r0"), {-1.4375, 0.875, 0}, 1e-12));
  EXPECT_TRUE(agree(numbers("bezier.point"), {-1.09375, 1.125, 0}, 1e-12));
  EXPECT_TRUE(agree(numbers("bezier.tangent"), {4.125, 3, 0}, 1e-12));

  // The teapot is widest where its upper body's patch ends: 1 from the axis, at a height of 0.45.
  draw("bezier.show=patch; bezier.patch=4; bezier.s=0; bezier.t=1");
  EXPECT_TRUE(agree(numbers("bezier.point"), {1, 0.45, 0}, 1e-9));
  EXPECT_TRUE(agree(numbers("bezier.along_s"), {0, 0, 3 * 0.56}, 1e-9));
  EXPECT_TRUE(agree(numbers("bezier.along_t"), {0, -3 * 0.225, 0}, 1e-9));
  EXPECT_TRUE(agree(numbers("bezier.normal"), {1, 0, 0}, 1e-6));
}

}  // namespace
}  // namespace pinhole
