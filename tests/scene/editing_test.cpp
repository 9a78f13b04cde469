// Undo, the editing of steps, and the forms of a camera and of a rotation.

#include "scene/camera_forms.h"
#include "scene/checks.h"
#include "scene/document_json.h"
#include "scene/editor.h"
#include "scene/rotation.h"

namespace pinhole {
namespace {

constexpr Vec3 kX{1, 0, 0};
constexpr Vec3 kY{0, 1, 0};
constexpr Vec3 kZ{0, 0, 1};

/// At the base scene of a lesson.
Editor editorOf(std::string_view text) {
  const Document document = parseDocument(text, "a.json").document;
  return Editor({.document = document, .scene = document.base});
}

Editor threeSteps() {
  return editorOf(R"({"objects": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "steps": [
      {"title": "1", "set": {"camera.fovy": 10, "objects.0.spin": 1, "objects.2.parent": 1, "pick.object": 2}},
      {"title": "2", "set": {"ambient": [1, 1, 1]}, "answer": "yes", "reveal": {"objects.2.spin": 3}},
      {"title": "3", "set": {"camera.fovy": 30, "lights.0.type": "point"}}]})");
}

std::string titlesOf(const Editor& editor) {
  std::string titles;
  for (const Step& step : editor.session().document.steps) titles += step.title;
  return titles;
}

Document reopened(const Editor& editor) {
  return parseDocument(formatDocument(editor.session().saved(), "a.json"), "a.json").document;
}

Mat4 viewOf(const Camera& camera) {
  return glm::lookAt(*camera.eye, *camera.at, camera.up);
}

/// The lengths on screen of unit steps along x, y and z, in an orthographic view.
Vec3 axisScalesOf(const std::string& preset) {
  const Mat4 view = viewOf(sceneWith("camera.preset=" + preset).camera);
  return {glm::length(Vec2(view[0])), glm::length(Vec2(view[1])), glm::length(Vec2(view[2]))};
}

TEST(Undo, TakesOneStepPerGesture) {
  Editor editor;
  EXPECT_FALSE(editor.canUndo() || editor.commit() || editor.unsaved());
  for (const double fovy : {36, 37, 38}) editor.session().scene.camera.fovy = fovy;
  EXPECT_TRUE(editor.commit());
  editor.session().scene.camera.fovy = 60;
  editor.undo();
  EXPECT_EQ(editor.session().scene.camera.fovy, 38);
  EXPECT_TRUE(editor.unsaved());
  editor.undo();
  EXPECT_EQ(editor.session().scene, Scene{});
  EXPECT_FALSE(editor.canUndo() || editor.unsaved());
  editor.redo();
  editor.redo();
  EXPECT_EQ(editor.session().scene.camera.fovy, 60);
  editor.undo();
  editor.session().scene.antialias = false;
  EXPECT_FALSE(editor.canRedo());
  editor.revert();
  EXPECT_TRUE(editor.session().scene.antialias && editor.canRedo());
}

TEST(Undo, ReachesTheFirstSceneAndKeepsTheSavedName) {
  Editor editor;
  for (int i = 1; i <= 700; ++i) {
    editor.session().scene.camera.obliqueAngle = i;
    editor.commit();
  }
  editor.savedAs("a.json");
  EXPECT_FALSE(editor.unsaved());
  while (editor.canUndo()) editor.undo();
  EXPECT_EQ(editor.session().scene, Scene{});
  EXPECT_EQ(editor.session().file, "a.json");
  EXPECT_TRUE(editor.unsaved());
}

TEST(Undo, AnEarlierDocumentDoesNotTakeTheSavedName) {
  Editor editor;
  editor.session() = {.document = {.title = "another"}, .opening = 1};
  editor.savedAs("a.json");
  editor.undo();
  EXPECT_THAT(editor.session().file, IsEmpty());
}

TEST(Steps, LookTheSameHoweverTheyAreReached) {
  Editor editor = threeSteps();
  std::vector<Scene> forwards;
  for (int press = 0; press < 4; ++press) {
    editor.next();
    forwards.push_back(editor.session().scene);
    editor.session().scene.objects.clear();
  }
  EXPECT_EQ(forwards[1].camera.fovy, 35);
  EXPECT_EQ(forwards[1].objects[2].spin, 0);
  EXPECT_EQ(forwards[2].objects[2].spin, 3);
  editor.next();
  EXPECT_EQ(editor.session().step, 2U);
  for (const int press : {2, 1, 0}) {
    editor.previous();
    EXPECT_EQ(editor.session().scene, forwards[press]);
  }
  EXPECT_FALSE(editor.unsaved());
}

TEST(Steps, AreCapturedMovedAndDeleted) {
  Editor editor = threeSteps();
  editor.goTo(2);
  editor.session().scene.camera.fovy = 77;
  editor.captureStep();
  EXPECT_EQ(editor.session().document.steps.at(3).set, parsePatch("camera.fovy=77; lights.0.type=point"));
  editor.moveStep(3, 0);
  EXPECT_EQ(titlesOf(editor), "Step 4123");
  editor.commit();
  editor.deleteStep();
  EXPECT_EQ(titlesOf(editor), "123");
  EXPECT_EQ(editor.session().scene.camera.fovy, 10);
  editor.undo();
  EXPECT_EQ(editor.session().scene.camera.fovy, 77);
  for (int i = 0; i < 4; ++i) editor.deleteStep();
  EXPECT_EQ(editor.session().scene, threeSteps().scene());
}

TEST(Steps, KeepNamingTheirObjectsWhenOneIsRemoved) {
  Editor editor = threeSteps();
  editor.removeObject(0);
  const Document lesson = reopened(editor);
  EXPECT_EQ(lesson.steps[0].set, parsePatch("camera.fovy=10; objects.1.parent=0; pick.object=1"));
  EXPECT_EQ(lesson.steps[1].reveal, parsePatch("objects.1.spin=3"));
}

TEST(Steps, NoEditLeavesALessonThatCannotBeOpened) {
  Editor editor = threeSteps();
  editor.session().scene.objects.resize(1);
  EXPECT_EQ(reopened(editor).steps[0].set, parsePatch("camera.fovy=10; objects.0.spin=1; pick.object=2"));
  editor = threeSteps();
  editor.goTo(1);
  editor.removeObject(2);
  editor.recaptureStep();
  EXPECT_EQ(sceneOfStep(reopened(editor), 1, true).objects.size(), 2U);
}

TEST(Objects, ChildrenOfARemovedOnePassToItsParent) {
  Scene scene = sceneWith("objects=4; objects.1.parent=3; objects.0.parent=1; objects.2.parent=3; pick.object=2");
  Editor editor({.scene = scene});
  editor.removeObject(1);
  scene = editor.scene();
  EXPECT_THAT(scene.objects, ElementsAre(Object{.parent = 2}, Object{.parent = 2}, Object{}));
  EXPECT_EQ(scene.pick.object, 1);
}

TEST(CameraForms, EachStatesTheSameCamera) {
  Dice dice;
  const std::vector<std::vector<std::string>> forms{{"camera.vpn", "camera.vrp", "camera.up"},
                                                    {"camera.position", "camera.angles"},
                                                    {"camera.engine_position", "camera.engine_rotation"},
                                                    {"camera.steps"}};
  for (int i = 0; i < 200; ++i) {
    const Scene source{.camera = dice.camera()};
    for (const auto& keys : forms) {
      Scene copy{.camera = dice.camera()};
      copy.camera.zNear = source.camera.zNear;
      for (const std::string& key : keys) setValue(copy, key, getValue(source, key));
      // Steps are text, with three decimals.
      ASSERT_TRUE(same(viewOf(copy.camera), viewOf(source.camera), keys.size() == 1 ? 2e-3 : 1e-7)) << keys[0];
    }
  }
}

TEST(CameraForms, A5_GameEnginePose) {
  const Scene start = sceneWith("camera.eye=0,0,1; camera.at=0,0,0; camera.engine_position=0,1,-10");
  const Camera level = sceneWith("camera.engine_rotation=0,0,0", start).camera;
  EXPECT_TRUE(same(*level.eye, {0, 1, 10}));
  EXPECT_TRUE(same(*level.at, {0, 1, 9}));
  // There, a positive yaw turns to the right, and a positive pitch looks down.
  EXPECT_TRUE(same(*sceneWith("camera.engine_rotation=0,90,0", start).camera.at, {1, 1, 10}));
  EXPECT_TRUE(same(*sceneWith("camera.engine_rotation=90,0,0", start).camera.at, {0, 0, 10}));
  const Mat4 mirror = glm::scale(Mat4(1), Vec3(1, 1, -1));
  const Mat4 pose = glm::translate(Mat4(1), Vec3(0, 1, -10)) * turn(40, kY) * turn(20, kX) * turn(65, kZ);
  EXPECT_TRUE(
      same(viewOf(sceneWith("camera.engine_rotation=20,40,65", start).camera), mirror * glm::inverse(pose) * mirror));
}

TEST(CameraForms, C1_FocalLength) {
  EXPECT_NEAR(sceneWith("camera.focal=12").camera.fovy, 90, 1e-9);
  EXPECT_NEAR(sceneWith("camera.focal=50").camera.fovy, 26.9915, 1e-4);
}

TEST(CameraForms, C2_OneCameraThreeWays) {
  const Scene above = sceneWith("camera.eye=0,10,10; camera.at=0,0,0; camera.plane=1.41421356237");
  EXPECT_EQ(viewStepsOf(above.camera), "translate(0,0,-14.142) rotateX(45)");
  EXPECT_EQ(viewStepsOf(sceneWith("camera.eye=7,0,0", above).camera), "translate(0,0,-7) rotateY(-90)");
  EXPECT_TRUE(same(vrpOf(above.camera), {0, 9, 9}));
  EXPECT_TRUE(same(vpnOf(above.camera), {0, std::sqrt(0.5), std::sqrt(0.5)}));
  EXPECT_TRUE(same(anglesOf(above.camera), {-45, 0, 0}));
  const Camera typed = sceneWith("camera.steps=translate(0,0,−14.142)·rotateX(45°)").camera;
  EXPECT_TRUE(same(*typed.eye, {0, 10, 10}, 1e-3));
  EXPECT_TRUE(same(*typed.at, {0, 0, 0}));
  EXPECT_TRUE(same(Mat3(viewOf(sceneWith("camera.angles=20,40,65", above).camera)),
                   glm::transpose(Mat3(turn(40, kY) * turn(20, kX) * turn(65, kZ)))));
}

TEST(CameraForms, C3_ClassicalViews) {
  EXPECT_TRUE(same(axisScalesOf("front"), {1, 1, 0}));
  EXPECT_TRUE(same(axisScalesOf("side"), {0, 1, 1}));
  EXPECT_TRUE(same(axisScalesOf("top"), {1, 0, 1}));
  EXPECT_TRUE(same(axisScalesOf("isometric"), Vec3(std::sqrt(2.0 / 3))));
  EXPECT_TRUE(same(axisScalesOf("dimetric"), Vec3(2, 2, 1) * std::sqrt(2.0) / 3.0));
  const Vec3 s = axisScalesOf("trimetric");
  EXPECT_GT(std::min({std::abs(s.x - s.y), std::abs(s.y - s.z), std::abs(s.z - s.x)}), 0.03);
  for (const std::string_view name : fieldOf("camera.preset").choiceNames()) {
    const Scene scene = sceneWith("camera.eye=1,2,7; camera.preset=" + std::string(name));
    EXPECT_EQ(getValue(scene, "camera.preset"), Value(std::string(name)));
  }
}

TEST(CameraForms, C5_DollyZoom) {
  const Camera camera =
      sceneWith("camera.eye=1,0,1; camera.at=1,0,0; camera.fovy=90; camera.dolly=1.732050807569").camera;
  EXPECT_NEAR(camera.fovy, 60, 1e-9);
  EXPECT_TRUE(same(*camera.eye, {1, 0, std::sqrt(3.0)}));
}

TEST(Rotations, B3_EulerAnglesInEveryOrder) {
  Dice dice;
  for (const std::string_view name : fieldOf("objects.0.rotation_order").choiceNames()) {
    const EulerOrder order =
        sceneWith("objects=1; objects.0.rotation_order=" + std::string(name)).objects[0].rotationOrder;
    for (int i = 0; i < 100; ++i) {
      Vec3 angles = dice.vector(-179, 179);
      const bool locked = i % 5 == 0;
      angles[name[1] - 'x'] = locked ? 90 - 180 * (i % 2) : dice.between(-89, 89);
      Mat4 wanted(1);
      for (const char axis : name) wanted *= turn(angles[axis - 'x'], Mat3(1)[axis - 'x']);
      ASSERT_TRUE(same(eulerMatrix(angles, order), Mat3(wanted))) << name;
      ASSERT_TRUE(same(glm::mat3_cast(eulerQuaternion(angles, order)), Mat3(wanted))) << name;
      const Vec3 back = eulerAngles(Mat3(wanted), order);
      ASSERT_TRUE(locked ? same(eulerMatrix(back, order), Mat3(wanted)) : same(back, angles)) << name;
    }
  }
  // In gimbal lock, yaw and roll turn about one axis.
  EXPECT_TRUE(same(eulerMatrix({90, 30, 0}, EulerOrder::yxz), eulerMatrix({90, 0, -30}, EulerOrder::yxz)));
}

TEST(Rotations, B4_AxisAngleAndQuaternionKeys) {
  Dice dice;
  for (int i = 0; i < 200; ++i) {
    const Vec3 axis = dice.direction();
    const double angle = dice.between(-360, 360);
    const Mat3 wanted(turn(angle, axis));
    ASSERT_TRUE(same(rotationAbout(axis * 3.0, angle), wanted));
    Scene scene{.objects = {Object{.rotationOrder = static_cast<EulerOrder>(i % 6)}}};
    const Object& object = scene.objects[0];
    setValue(scene, "objects.0.axis_angle", Vec4(axis, angle));
    const Vec4 q = std::get<Vec4>(getValue(scene, "objects.0.quaternion"));
    const Vec3 vector = axis * std::sin(glm::radians(angle) / 2);
    ASSERT_NEAR(std::abs(glm::dot(q, Vec4(std::cos(glm::radians(angle) / 2), vector))), 1, 1e-9);
    setValue(scene, "objects.0.quaternion", q * -2.0);
    ASSERT_TRUE(same(eulerMatrix(object.rotation, object.rotationOrder), wanted));
  }
}

TEST(Rotations, B5_SlerpGoesTheShortWayOnlyWhenAsked) {
  Dice dice;
  const auto random = [&] { return glm::angleAxis(dice.between(0, 6.28), dice.direction()); };
  for (int i = 0; i < 200; ++i) {
    const Quat from = random();
    const Quat to = random();
    const double t = dice.between(0, 1);
    ASSERT_NEAR(std::abs(glm::dot(slerp(from, to, t, true), glm::slerp(from, to, t))), 1, 1e-9);
    ASSERT_NEAR(glm::dot(slerp(from, to, t, false), glm::mix(from, to, t)), 1, 1e-9);
  }
}

}  // namespace
}  // namespace pinhole
