// World, view, projection and shadow matrices, the morph between the spaces, and moving the camera.

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glu.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <numeric>

#include "pipeline/autos.h"
#include "pipeline/navigation.h"
#include "pipeline/stage.h"
#include "pipeline/trace.h"
#include "scene/document_json.h"

namespace pinhole {
namespace {

class Matrices : public Stage100 {
 protected:
  /// Of every projection and handedness, with a sheared and perhaps mirrored object.
  Scene randomScene() {
    Scene scene{.camera = dice_.camera()};
    scene.camera.projection = static_cast<Projection>(dice_.below(3));
    scene.camera.shift = Vec2(dice_.vector(-0.3, 0.3));
    scene.handedness = static_cast<Handedness>(dice_.below(2));
    scene.objects = {{.position = dice_.vector(-2, 2),
                      .rotation = dice_.vector(-180, 180),
                      .scale = dice_.vector(0.2, 3) * (dice_.below(2) == 0 ? 1.0 : -1.0),
                      .steps = {{StepKind::shear, dice_.vector(-1, 1)}}}};
    return scene;
  }

  Vec3 worldOf(std::string_view set, int object, const Vec3& point) {
    return transformPoint(frameWith(set).instanceOf(object)->worldFromObject, point);
  }

  Vec3 ndcOf(const Scene& scene, const Vec3& world) {
    return divided(frameOf(scene).camera.clipFromWorld() * Vec4(world, 1));
  }

  void expectAllInView(const Scene& scene) {
    const Frame frame = frameOf(scene);
    double farthest = 0;
    for (const glm::vec3& position : frame.instanceOf(0)->mesh().positions) {
      const Vec3 ndc = glm::abs(divided(frame.clipFromObject(*frame.instanceOf(0)) * Vec4(position, 1)));
      ASSERT_LT(std::max({ndc.x, ndc.y, ndc.z}), 1);
      farthest = std::max({farthest, ndc.x, ndc.y});
    }
    EXPECT_GT(farthest, 0.5);
  }
};

TEST_F(Matrices, AgreeWithGluOnRandomCameras) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  ASSERT_TRUE(eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API));
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
  ASSERT_TRUE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
  for (int i = 0; i < 300; ++i) {
    const Camera c = dice_.camera();
    Mat4 view(0);
    Mat4 projection(0);
    glLoadIdentity();
    gluLookAt(c.eye->x, c.eye->y, c.eye->z, c.at->x, c.at->y, c.at->z, c.up.x, c.up.y, c.up.z);
    glGetDoublev(GL_MODELVIEW_MATRIX, &view[0].x);
    glLoadIdentity();
    gluPerspective(c.fovy, *c.aspect, *c.zNear, *c.zFar);
    glGetDoublev(GL_MODELVIEW_MATRIX, &projection[0].x);

    const Frame frame = frameOf({.camera = c, .objects = {Object{}}});
    ASSERT_TRUE(same(frame.camera.cameraFromWorld, view, 1e-4));  // GL keeps floats.
    ASSERT_TRUE(same(frame.camera.clipFromCamera, projection, 1e-5));
    const Vec3 p = *c.at + dice_.vector(-1, 1);
    const std::array<GLint, 4> viewport{0, 0, frame.resolution.x, frame.resolution.y};
    Vec3 window(0);
    gluProject(p.x, p.y, p.z, &view[0].x, &projection[0].x, viewport.data(), &window.x, &window.y, &window.z);
    ASSERT_TRUE(same(tracePoint(frame, frame.instances[0], p, {}).window.value(), window, 2e-3));
  }
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display, context);
}

TEST_F(Matrices, A2_NormalsStayPerpendicular) {
  for (const auto& [set, wanted] : {std::pair("inverse_transpose", Vec3(1, 2, 0)), {"naive", Vec3(2, 1, 0)}}) {
    const Frame frame =
        frameWith("objects.0.scale=2,1,1; objects.0.position=7,8,9; shading.normal_matrix=" + std::string(set));
    EXPECT_TRUE(same(tracePoint(frame, frame.instances[0], {}, {1, 1, 0}).normal, wanted / std::sqrt(5.0)));
  }
  for (int i = 0; i < 200; ++i) {
    const Instance instance = frameOf(randomScene()).instances[0];
    const Mat3 linear(instance.worldFromObject);
    const Vec3 normal = dice_.direction();
    ASSERT_NEAR(glm::dot(instance.normalMatrix * normal, linear * glm::cross(normal, dice_.direction())), 0, 1e-9);
    ASSERT_TRUE(same(instance.normalMatrix, glm::transpose(glm::inverse(linear))));
  }
}

TEST_F(Matrices, MirroredAndFlattenedObjectsGetANotice) {
  EXPECT_THAT(frameWith("").notices, IsEmpty());
  EXPECT_THAT(frameWith("objects.0.scale=-1,1,1").notices, ElementsAre(HasSubstr("objects.0.scale: det L < 0")));
  const Frame flat = frameWith("objects.0.scale=1,1,0");
  EXPECT_THAT(flat.notices, ElementsAre(HasSubstr("objects.0.scale: det L = 0")));
  EXPECT_TRUE(same(traceVertex(flat, flat.instances[0], 0).normal, {0, 0, 1}));
}

TEST_F(Matrices, A3_A4_CameraPoseAndViewTransform) {
  const ResolvedCamera lens = frameWith("camera.eye=18,8,0; camera.at=10,2,0").camera;
  EXPECT_TRUE(same(glm::transpose(lens.axes), {0, 0, -1, -0.6, 0.8, 0, 0.8, 0.6, 0}));
  EXPECT_TRUE(same(lens.cameraFromWorld, {0, 0, -1, 0, -0.6, 0.8, 0, 4.4, 0.8, 0.6, 0, -19.2, 0, 0, 0, 1}));
  EXPECT_TRUE(same(transformPoint(lens.cameraFromWorld, {10, 2, 0}), {0, 0, -10}));
}

TEST_F(Matrices, A3_DegenerateCamerasNameTheirKey) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"camera.at=0,0,5", "camera.eye"},
      {"camera.up=0,0,-3", "camera.up"},
      {"camera.up=0,0,0", "camera.up"},
      {"camera.near=0", "camera.near"},
      {"camera.near=-1", "camera.near"},
      {"camera.near=9", "camera.near"},
      {"camera.near=auto; camera.far=-1", "camera.far"},
      {"camera.projection=oblique; camera.box=1,1,0,1", "camera.box"},
      {"objects.0.parent=0", "objects.0.parent"},
      {"objects.0.parent=1", "objects.0.parent"}};
  for (const auto& each : cases) EXPECT_THAT(messageOf([&] { frameWith(each.first); }), StartsWith(each.second));
  EXPECT_EQ(frameWith("camera.projection=orthographic; camera.near=-1").camera.zNear, -1);
}

TEST_F(Matrices, NoExtremeValueGivesNaN) {
  const std::array extremes{0.0, 1.0, -1.0, 1e-310, 1e-30, 1e-6, 1e12, -1e12};
  const std::array keys{"camera.eye",      "camera.at",         "camera.up",    "camera.near",
                        "camera.far",      "camera.box",        "camera.vpn",   "objects.0.position",
                        "objects.0.scale", "lights.0.position", "ground.height"};
  int drawn = 0;
  for (int i = 0; i < 2000; ++i) {
    Scene scene = sceneWith("objects=1; shadow.show=true; lights.0.type=point");
    scene.camera.projection = static_cast<Projection>(i % 3);
    const auto any = [&] { return extremes[dice_.below(extremes.size())]; };
    try {
      for (int n = 0; n < 3; ++n) setValue(scene, keys[dice_.below(keys.size())], Vec4{any(), any(), any(), any()});
      const Frame frame = frameOf(scene);
      const std::vector<double> entries = entriesOf(frame.clipFromObject(*frame.instanceOf(0)));
      const double sum =
          std::accumulate(entries.begin(), entries.end(), glm::length(tracePixel(frame, {50, 50}).color));
      ASSERT_TRUE(std::isfinite(sum) && std::isfinite(frame.instanceOf(0)->normalMatrix[0].x))
          << formatDocument({.base = scene}, "a.json");
      ++drawn;
    } catch (const BadValue& error) {
      ASSERT_THAT(error.what(), testing::AnyOf(StartsWith("camera."), StartsWith("objects.0.")));
    }
  }
  EXPECT_GT(drawn, 1000);
}

TEST_F(Matrices, A8_TheFrustumBecomesTheCube) {
  EXPECT_TRUE(same(frameWith("camera.far=3; camera.aspect=2").camera.clipFromCamera,
                   {0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -3, 0, 0, -1, 0}));
  for (int i = 0; i < 300; ++i) {
    const ResolvedCamera lens = frameOf(randomScene()).camera;
    for (const double z : {-1, 1}) {
      const auto corners = lens.sectionAt(z < 0 ? lens.zNear : lens.zFar);
      const std::array<Vec3, 4> cube{{{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}}};
      for (int k = 0; k < 4; ++k) ASSERT_TRUE(same(divided(lens.clipFromWorld() * Vec4(corners[k], 1)), cube[k]));
    }
  }
}

TEST_F(Matrices, B1_AHierarchyCarriesItsChildren) {
  const std::string system =
      "objects=3; objects.0.parent=1; objects.0.position=1,0,0; objects.1.parent=2; objects.1.position=4,0,0;"
      "objects.1.rotation=0,90,0; objects.2.rotation=0,90,0; objects.2.scale=2,2,2; objects.2.visible=false";
  EXPECT_TRUE(same(worldOf(system, 1, {}), {0, 0, -8}));
  EXPECT_TRUE(same(worldOf(system, 0, {}), {-2, 0, -8}));
}

TEST_F(Matrices, WorldIsTRSAndThenTheSteps) {
  const Frame frame = frameWith(
      "objects.0.position=1,2,3; objects.0.rotation=10,20,30; objects.0.scale=4,5,6; objects.0.steps.0.value=7,0,0;"
      "objects.0.steps.1.kind=rotate; objects.0.steps.1.value=1,1,0; objects.0.steps.1.angle=50");
  const Mat4 placed = glm::translate(Mat4(1), Vec3(8, 2, 3)) * turn(20, {0, 1, 0}) * turn(10, {1, 0, 0}) *
                      turn(30, {0, 0, 1}) * glm::scale(Mat4(1), Vec3(4, 5, 6));
  EXPECT_TRUE(same(frame.instances[0].worldFromObject, turn(50, {1, 1, 0}) * placed));
  EXPECT_TRUE(
      same(worldOf("objects.0.steps.0.kind=shear; objects.0.steps.0.value=1,2,3", 0, {1, 10, 100}), {211, 310, 100}));
  EXPECT_TRUE(same(worldOf("objects.0.up_axis=z", 0, {1, 2, 3}), {1, 3, -2}));
}

TEST_F(Matrices, B6_SpinAndSlide) {
  EXPECT_TRUE(same(worldOf("objects.0.spin=45; objects.0.spin_axis=0,0,2; animation.time=2", 0, {1, 0, 0}), {0, 1, 0}));
  EXPECT_TRUE(same(worldOf("objects.0.slide=0,3,0; animation.time=3", 0, {}), {0, -3, 0}));
}

TEST_F(Matrices, C1_LensShiftIsAnOffAxisFrustum) {
  EXPECT_TRUE(
      same(frameWith("camera.shift=0.25,-0.5").camera.clipFromCamera, glm::frustum(-0.5, 1.5, -2.0, 0.0, 1.0, 9.0)));
}

TEST_F(Matrices, C3_ParallelProjections) {
  EXPECT_TRUE(same(frameWith("camera.projection=orthographic; camera.box=-1,3,-2,5").camera.clipFromCamera,
                   glm::ortho(-1.0, 3.0, -2.0, 5.0, 1.0, 9.0)));
  // The front keeps its shape, and a unit of depth recedes at 45°, whole or halved.
  for (const auto& [preset, depth] : {std::pair("cavalier", 1.0), {"cabinet", 0.5}}) {
    const Scene scene = staged("camera.preset=" + std::string(preset));
    EXPECT_TRUE(same(Vec2(ndcOf(scene, {1, 2, 0})) * 5.0, {1, 2}));
    EXPECT_TRUE(same(Vec2(ndcOf(scene, {0, 0, -1})) * 5.0, Vec2(depth * std::sqrt(0.5))));
  }
}

TEST_F(Matrices, C4_OneTwoAndThreeVanishingPoints) {
  for (const auto& [preset, count] :
       {std::pair("one_point", 1), {"two_point", 2}, {"three_point", 3}, {"isometric", 0}}) {
    const Mat4 matrix = frameWith("camera.preset=" + std::string(preset)).camera.clipFromWorld();
    int finite = 0;
    for (int axis = 0; axis < 3; ++axis) finite += std::abs(matrix[axis].w) > 1e-9 ? 1 : 0;
    EXPECT_EQ(finite, count) << preset;
  }
}

TEST_F(Matrices, C7_TheShadowMatrixIsTMT) {
  for (int i = 0; i < 100; ++i) {
    const Vec3 light = dice_.vector(-5, 5) + Vec3(0, 8, 0);
    Mat4 m(1);
    m[1].w = -1 / light.y;
    m[3].w = 0;
    const Mat4 wanted = glm::translate(Mat4(1), light) * m * glm::translate(Mat4(1), -light);
    ASSERT_TRUE(same(shadowMatrix(Vec4(light, 1), 0), wanted));
  }
  EXPECT_TRUE(same(divided(shadowMatrix({0, 5, 0, 1}, 1) * Vec4(1, 3, 2, 1)), {2, 1, 4}));
  EXPECT_TRUE(same(divided(shadowMatrix({1, 2, 0, 0}, -1) * Vec4(0, 3, 0, 1)), {-2, -1, 0}));
  EXPECT_LT((shadowMatrix({0, 5, 0, 1}, 0) * Vec4(1, 6, 0, 1)).w, 0);
  const Frame low = frameWith("shadow.show=true; ground.height=0; lights.0.type=point; lights.0.position=1,0,0");
  EXPECT_FALSE(low.shadow);
  EXPECT_THAT(low.notices, ElementsAre(StartsWith("lights.0.position")));
}

TEST_F(Matrices, EachMorphEndsExactlyInItsSpace) {
  for (int i = 0; i < 200; ++i) {
    const Frame frame = frameOf(randomScene());
    const Instance& instance = frame.instances[0];
    const Vec3 point = transformPoint(glm::inverse(instance.worldFromObject), frame.camera.at + dice_.vector(-1, 1));
    const auto at = [&](double morph) {
      return divided(spaceFromWorld(frame, morph) * morphedWorld(instance.worldFromObject, morph) * Vec4(point, 1));
    };
    const PointTrace p = tracePoint(frame, instance, point, {});
    const Vec3 unflipped = Vec3(p.clip) * Vec3(1, 1, frame.camera.leftHanded ? 1 : -1);
    const std::array stops{point,  p.world,  p.world - frame.camera.eye, p.camera, unflipped, Vec3(p.clip),
                           *p.ndc, *p.window};
    for (int stop = 0; stop < 8; ++stop) {
      ASSERT_TRUE(same(at(stop), stops[stop], 1e-8)) << stop;
      ASSERT_TRUE(same(at(std::max(0.0, stop - 1e-10)), stops[stop], 1e-3)) << stop;  // And without a jump.
      ASSERT_TRUE(same(at(std::min(7.0, stop + 1e-10)), stops[stop], 1e-3)) << stop;
    }
  }
}

TEST_F(Matrices, AnAutoCameraShowsTheWholeModel) {
  for (int i = 0; i < 30; ++i) {
    Scene scene = randomScene();
    scene.camera = {.fovy = dice_.between(10, 90), .aspect = dice_.between(0.4, 2.5)};
    scene.objects[0].scale *= std::pow(10.0, dice_.between(-4, 6));
    expectAllInView(scene);
  }
  const Frame cube = frameWith("objects.0.model=builtin:cube; camera.near=auto; camera.far=auto");
  EXPECT_THAT(autoValueOf(cube, "camera.near").x, AllOf(testing::Gt(3.5), testing::Lt(4)));
  EXPECT_THAT(autoValueOf(cube, "camera.far").x, AllOf(testing::Gt(6), testing::Lt(6.5)));
}

TEST_F(Matrices, APlanarModelIsSeenFaceOn) {
  addModel("wall.obj", "v 0 0 0\nv 0 1 0\nv 0 2 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\n");  // Its first face has no area.
  for (const auto& [model, normal] : {std::pair("builtin:plane", Vec3(0, 1, 0)), {"packed:wall.obj", Vec3(1, 0, 0)}}) {
    EXPECT_TRUE(same(frameOf({.objects = {{.model = model}}}).camera.forward, -normal)) << model;
  }
}

TEST_F(Matrices, FittingFreesPlanesThatWouldCut) {
  Scene scene = staged("objects.0.model=builtin:cube; objects.0.scale=50,50,50");
  fitCamera(scene, assets_, 1);
  expectAllInView(scene);
  EXPECT_EQ(scene.camera.zNear, 1);
}

TEST_F(Matrices, DragsMoveThePictureWithThePointer) {
  for (const char* set : {"", "handedness=left", "negate_z=true", "handedness=left; negate_z=true"}) {
    const Scene before = staged(set);
    const View view = makeViews(before, assets_, {0, 0, 100, 100}, 0).views[0];
    Scene scene = before;
    pan(scene, view, {10, 20});
    EXPECT_TRUE(same(Vec2(ndcOf(scene, {})), {0.2, -0.4}, 1e-3)) << set;
    orbit(scene = before, view, {10, 10});
    EXPECT_NEAR(glm::length(*scene.camera.eye), 5, 1e-2);
    const Vec3 nearSide = ndcOf(scene, -view.frame->camera.forward);
    EXPECT_TRUE(nearSide.x > 0 && nearSide.y < 0) << set;
    zoom(scene = before, view, 2);
    EXPECT_NEAR(ndcOf(scene, {0, 1, 0}).y, 0.4, 1e-3);
  }
  Scene level = sceneWith("objects.0.model=builtin:plane; camera.at=0,0,0");
  zoom(level, makeViews(level, assets_, {0, 0, 100, 100}, 0).views[0], 2);
  EXPECT_TRUE(same(frameOf(level).camera.forward, {0, -1, 0}));
}

TEST_F(Matrices, C6_WalkingKeepsTheEyeHeight) {
  Scene scene = staged("camera.walk=true; camera.eye=0,1.7,0; camera.at=3,0,0");
  walk(scene, frameOf(scene), {1, 2});
  EXPECT_TRUE(same(*scene.camera.eye, {2, 1.7, 1}));
  orbit(scene, makeViews(scene, assets_, {0, 0, 100, 100}, 0).views[0], {20, 0});
  EXPECT_TRUE(same(*scene.camera.eye, {2, 1.7, 1}));
  EXPECT_GT(scene.camera.at->z, 1.5);
}

}  // namespace
}  // namespace pinhole
