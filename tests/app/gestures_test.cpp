#include <gmock/gmock.h>

#include "app/driver.h"
#include "scene/camera_forms.h"
#include "scene/rotation.h"

// Panels, views and gizmos, through input events.

namespace pinhole::test {
namespace {

using testing::HasSubstr;

constexpr const char* kPlainCube =
    "camera.eye=0,1,6; camera.at=0,0,0; camera.near=2; camera.far=9; objects.0.scale=0.7,0.7,0.7; lights.0.type=point;"
    "lights.0.position=-2,3,0; observer.focus=0,0,2,5; observer.yaw=55; observer.pitch=30; view.layout=observer";

Vec2 middleOf(const View& view) {
  return view.rect.corner() + view.rect.size() / 2.0;
}

/// Where the observer shows a world point.
Vec2 onScreen(const View& view, const Vec3& point) {
  const Vec4 clip = view.viewpoint.clipFromWorld() * Vec4(point, 1);
  return middleOf(view) + Vec2(clip.x, -clip.y) / clip.w * view.rect.size() / 2.0 - 0.5;
}

Grip gripOf(Driver& d, Handle handle, int axis) {
  for (const Grip& grip : gripsOf(d.view(0), 1)) {
    if (grip.handle == handle && grip.axis == axis) return grip;
  }
  throw std::runtime_error("no such grip");
}

void dragInWorld(Driver& d, const Vec3& from, const Vec3& to) {
  d.drag(onScreen(d.view(0), from), onScreen(d.view(0), to));
}

#define EXPECT_VEC(actual, expected) EXPECT_LT(glm::distance(Vec3(actual), expected), 0.02) << #actual

TEST(Panel, ShowsTheCameraAndAllFourMatricesWithoutAClick) {
  for (const glm::ivec2 size : {glm::ivec2(1024, 768), glm::ivec2(1280, 720)}) {
    Driver d({}, "", size);
    for (const char* name :
         {"camera.eye.0", "camera.at.1", "camera.up.2", "camera.fovy", "camera.near", "camera.far",
          "shading.mode=gouraud", "world.matrix", "normal.matrix", "view.matrix", "projection.matrix"}) {
      const Rect& rect = d.state().spots.at(name);
      EXPECT_LE(rect.x + rect.width, size.x) << name;
      EXPECT_LE(rect.y + rect.height, size.y) << name;
    }
    EXPECT_FALSE(d.app->update(d.now + 5)) << "an idle window draws nothing";
    EXPECT_FALSE(d.app->nextUpdate());
  }
}

TEST(Panel, TakesTypedAndDraggedNumbersAsOneUndoStepEach) {
  Driver d;
  d.enter("camera.fovy", "62,5");
  EXPECT_EQ(d.scene().camera.fovy, 62.5);
  const Vec2 field = d.spot("camera.fovy");
  d.drag(field, field + Vec2(60, 0));
  const double dragged = d.scene().camera.fovy;
  EXPECT_GT(dragged, 66);
  d.control('z');
  EXPECT_EQ(d.scene().camera.fovy, 62.5);
  d.control('z');
  EXPECT_FALSE(d.editor().canUndo());
  d.control('y');
  d.control('y');
  EXPECT_EQ(d.scene().camera.fovy, dragged);
  EXPECT_EQ(gl::takeError(), 0U);
}

TEST(Panel, KeepsTheLastGoodPictureAndSaysWhy) {
  Driver d({"builtin:cube"}, "camera.eye=0,0,5; camera.near=1; camera.far=9");
  d.enter("camera.near", "-1");
  EXPECT_THAT(d.workspace().status.problem, HasSubstr("camera.near"));
  EXPECT_EQ(d.view(1).frame->camera.zNear, 1);
  d.control('z');
  EXPECT_EQ(d.workspace().status.problem, "");
  d.enter("camera.eye.2", "0");
  EXPECT_THAT(d.workspace().status.problem, HasSubstr("EYE = AT"));
  EXPECT_EQ(d.view(1).frame->camera.eye, Vec3(0, 0, 5));
}

TEST(Panel, LeavesNearAndFarAutoUntilTheyAreSet) {
  Driver d({"builtin:teapot"});
  d.drag(middleOf(d.view(1)), middleOf(d.view(1)) + Vec2(40, 10));
  EXPECT_FALSE(d.scene().camera.zNear);
  d.enter("camera.near", "0.5");
  EXPECT_EQ(d.scene().camera.zNear, 0.5);
  EXPECT_FALSE(d.scene().camera.zFar);
  d.click("camera.near.auto");
  EXPECT_FALSE(d.scene().camera.zNear);
}

TEST(Panel, TakesTheViewMatrixAsTypedSteps) {
  Driver d({}, "view.stage=camera; camera.form=steps");
  d.enter("camera.steps", "translate(0,0,-14.142) * rotateX(45)");
  EXPECT_VEC(*d.scene().camera.eye, Vec3(0, 10, 10));
  EXPECT_VEC(*d.scene().camera.at, Vec3(0));
  d.enter("camera.steps", "spin(3)");
  EXPECT_THAT(d.state().refusal.value().cause, HasSubstr("rotateX"));
  EXPECT_VEC(*d.scene().camera.eye, Vec3(0, 10, 10));
}

TEST(Panel, EveryEssentialControlChangesThePicture) {
  Driver d({}, "view.layout=camera; objects.0.detail=12", {800, 600});
  const auto cameraPixel = [&] {
    const Image image = d.picture();
    const Rect& rect = d.view(0).rect;
    std::vector<std::uint8_t> pixels;
    for (int y = 0; y < rect.height; ++y) pixels.insert(pixels.end(), image.pixel(0, y), image.pixel(rect.width, y));
    return pixels;
  };
  const auto before = cameraPixel();
  for (const auto& [name, text] :
       std::initializer_list<std::pair<const char*, const char*>>{{"camera.eye.0", "1"},
                                                                  {"camera.at.1", "1"},
                                                                  {"camera.up.0", "1"},
                                                                  {"camera.fovy", "9"},
                                                                  {"camera.near", "6"},
                                                                  {"camera.far", "7"},
                                                                  {"shading.mode=wireframe", ""},
                                                                  {"shading.mode=unlit", ""},
                                                                  {"shading.mode=flat", ""},
                                                                  {"shading.mode=gouraud", ""}}) {
    *text != 0 ? d.enter(name, text) : d.click(name);
    EXPECT_FALSE(cameraPixel() == before) << name;
    d.control('z');
    EXPECT_TRUE(cameraPixel() == before) << name;
  }
}

TEST(Panel, TreatsUsersTextAsText) {
  Driver d({}, "objects.0.name=%s%n##x; objects.1.name=%s%n##x; view.stage=object; show.names=true");
  d.click("pick.object");
  d.click("%s%n##x");  // The later of the two.
  EXPECT_EQ(d.scene().pick.object, 1);
}

TEST(Panel, CopiesAMatrix) {
  Driver d({"builtin:cube"}, "camera.fovy=90; camera.aspect=1; camera.near=1; camera.far=3");
  d.click("projection.matrix");
  d.click("Copy as LaTeX");
  EXPECT_THAT(d.shell.copied, HasSubstr("0 & 0 & -2 & -3 \\\\"));
}

TEST(Strip, MorphsTheObserverAndChoosesThePanel) {
  Driver d;
  d.click("NDC");
  EXPECT_EQ(d.scene().view.space, Space::ndc);
  EXPECT_EQ(d.scene().view.stage, Stage::clip);
  EXPECT_EQ(d.view(0).viewpoint.morph, 6);
  const double y = d.spot("view.scrub").y;
  d.drag({d.spot("NDC").x, y}, {(d.spot("Object").x + d.spot("World").x) / 2, y});
  EXPECT_NEAR(d.view(0).viewpoint.morph, 0.5, 0.02);
}

TEST(Views, OrbitPanZoomAndFitMoveEyeAndAt) {
  Driver d({"builtin:sphere"}, "camera.eye=0,0,5; camera.fovy=90; view.layout=camera");
  const Vec2 middle = middleOf(d.view(0));
  const Camera& camera = d.scene().camera;
  d.drag(middle, middle + Vec2(0, d.view(0).rect.height / 10.0), 1);  // The view is 10 high at AT.
  EXPECT_VEC(*camera.at, Vec3(0, 1, 0));
  EXPECT_VEC(*camera.eye, Vec3(0, 1, 5));

  d.drag(middle, middle + Vec2(100, 0));
  EXPECT_LT(camera.eye->x, -1) << "the model follows the pointer, so EYE goes the other way";
  EXPECT_NEAR(distanceOf(camera), 5, 0.01);

  d.send({{EventType::wheel, {0, 1}}, {EventType::wheel, {0, 1}}});
  EXPECT_LT(distanceOf(camera), 4.5);
  d.press(keyOf('f'));
  EXPECT_VEC(*camera.at, Vec3(0));
  for (int gesture = 0; gesture < 4; ++gesture) d.control('z');
  EXPECT_EQ(camera.eye, Vec3(0, 0, 5));
  EXPECT_FALSE(d.editor().canUndo());
}

TEST(Views, WalkKeepsEyeHeight) {
  Driver d({}, "camera.walk=true");
  const Vec3 before = *d.scene().camera.eye;
  d.app->handle({.type = EventType::keyDown, .key = keyOf('w')});
  for (int i = 0; i < 5; ++i) d.frame(0.05);
  d.send({{.type = EventType::keyUp, .key = keyOf('w')}});
  EXPECT_EQ(d.scene().camera.eye->y, before.y);
  EXPECT_LT(d.scene().camera.eye->z, before.z - 0.1);
}

TEST(Views, AClickProbesThePixelAndTheGpuAgrees) {
  Driver d({"builtin:triangle"}, "shading.mode=unlit; objects.0.material.diffuse=1,0.6,0.2");
  const Vec2 at = glm::floor(middleOf(d.view(1)));
  d.clickAt(at);
  ASSERT_TRUE(d.scene().probe.show);
  const Rect& rect = d.view(1).rect;
  const Vec2 inView(at.x + 0.5 - rect.x, rect.y + rect.height - at.y - 0.5);
  const Vec2 window(std::round(720.0 * rect.width / rect.height), 720);
  EXPECT_EQ(d.view(1).frame->probedPixel(), glm::ivec2(inView / rect.size() * window));
  EXPECT_EQ(d.scene().pick.triangle, 0);
  const Image image = d.picture();
  const std::uint8_t* pixel = image.pixel(static_cast<int>(at.x), image.height - 1 - static_cast<int>(at.y));
  EXPECT_EQ(glm::ivec3(pixel[0], pixel[1], pixel[2]), glm::ivec3(255, 153, 51));
}

TEST(Views, TheWipeFollowsThePointer) {
  Driver d({}, "view.layout=camera; view.stage=compare");
  d.click("Depth on and off");
  d.click("compare.mode=wipe");
  const Rect rect = d.view(0).rect;
  d.drag(middleOf(d.view(0)), middleOf(d.view(0)) - Vec2(rect.width / 4.0, 0));
  EXPECT_NEAR(d.view(1).visible.x, rect.x + rect.width / 4.0, 2);
  EXPECT_FALSE(d.view(1).frame->scene.depth.test);
}

TEST(Gizmo, MovesAnObjectAlongWorldAndOwnAxes) {
  Driver d({"builtin:cube"}, std::string(kPlainCube) + "; objects.0.rotation=0,0,90");
  d.clickAt(onScreen(d.view(0), {0.7, -0.4, -0.4}));
  ASSERT_EQ(d.scene().pick.handle, Handle::object);
  Vec3 tip = gripOf(d, Handle::object, 0).shape.back();
  dragInWorld(d, tip, tip + Vec3(1.5, 0, 0));
  EXPECT_VEC(d.scene().objects[0].position, Vec3(1.5, 0, 0));

  d.click("World");
  d.click("pick.axes=own");
  tip = gripOf(d, Handle::object, 0).shape.back();  // Its own x now points along the world's y.
  dragInWorld(d, tip, tip + Vec3(0, 1, 0));
  EXPECT_VEC(d.scene().objects[0].position, Vec3(1.5, 1, 0));
}

TEST(Gizmo, TurnsAndScalesAnObject) {
  Driver d({"builtin:cube"},
           std::string(kPlainCube) + "; pick.handle=object; pick.tool=rotate; view.stage=world; show.camera=false",
           {1100, 885});
  const double radius = glm::length(gripOf(d, Handle::object, 1).shape[0]);
  const auto onRing = [&](double angle) {
    return radius * Vec3(std::sin(glm::radians(angle)), 0, std::cos(glm::radians(angle)));
  };
  dragInWorld(d, onRing(30), onRing(70));
  EXPECT_LT(glm::distance(d.scene().objects[0].rotation, Vec3(0, 40, 0)), 1) << "a pixel on the ring is 0.8°";

  d.click("pick.tool=scale");
  const Vec3 tip = gripOf(d, Handle::object, 1).shape.back();
  dragInWorld(d, tip, tip * 2.0);
  EXPECT_VEC(d.scene().objects[0].scale, Vec3(0.7, 1.4, 0.7));
}

TEST(Gizmo, MovesAChildByWorldDistances) {
  Driver d(
      {"builtin:cube", "builtin:cube"},
      std::string(kPlainCube) +
          "; objects.0.scale=2,2,2; objects.1.parent=0; objects.1.position=0,1,0; pick.object=1; pick.handle=object");
  const Vec3 tip = gripOf(d, Handle::object, 0).shape.back();
  dragInWorld(d, tip, tip + Vec3(1, 0, 0));
  EXPECT_VEC(d.scene().objects[1].position, Vec3(0.5, 1, 0));
}

TEST(Gizmo, DragsTheCameraItsPlanesAndALight) {
  Driver d({"builtin:cube"}, std::string(kPlainCube) + "; camera.eye=0,0,6");
  const auto slide = [&](Handle handle, const Vec3& at, int axis, double by) {
    d.clickAt(onScreen(d.view(0), at));
    const Vec3 tip = gripOf(d, handle, axis).shape.back();
    dragInWorld(d, tip, tip + unitAxis(axis) * by);
  };
  const Grip plane = gripOf(d, Handle::zFar, -1);
  dragInWorld(d, plane.origin, Vec3(0, 0, 6) + (plane.origin - Vec3(0, 0, 6)) * (8.0 / 9));
  EXPECT_NEAR(*d.scene().camera.zFar, 8, 0.03);
  slide(Handle::light, {-2, 3, 0}, 1, -1);
  EXPECT_VEC(*d.scene().lights[0].position, Vec3(-2, 2, 0));
  slide(Handle::at, {0, 0, 0}, 1, 0.5);
  EXPECT_VEC(*d.scene().camera.at, Vec3(0, 0.5, 0));
  slide(Handle::eye, {0, 0, 6}, 0, 1);
  EXPECT_VEC(*d.scene().camera.eye, Vec3(1, 0, 6));

  const Vec3 tip = gripOf(d, Handle::up, -1).origin;
  slide(Handle::up, tip, 0, tip.y);
  EXPECT_VEC(d.scene().camera.up, Vec3(std::sqrt(0.5), std::sqrt(0.5), 0));
}

TEST(Gestures, OnAPhoneATapOnTheStripListsItsStops) {
  Driver d({"builtin:cube"}, "", {400, 800});
  d.click("view.scrub");
  for (const char* name : {"Object", "Translated", "NDC", "Output merger"}) EXPECT_TRUE(d.state().spots.contains(name));
  d.click("Pixels");
  EXPECT_TRUE(d.scene().raster.coarse);
}

}  // namespace
}  // namespace pinhole::test
