// The tree of nodes, the time slider, and dragging the arcball, through input events.

#include "app/driver.h"
#include "pipeline/picking.h"
#include "scene/checks.h"

namespace pinhole {
namespace {

using test::Driver;

constexpr glm::ivec2 kTall{1100, 1600};

TEST(MotionControls, TheTreePicksAJointWhichIsThenMovedByHand) {
  Driver app({"builtin:arm"}, "view.layout=split; view.stage=world", kTall);
  app.click("▼ elbow");
  EXPECT_EQ(app.scene().pick.node, 1);
  app.click("Move it by hand");
  app.enter("objects.0.pose.0.rotation.2", "90");
  EXPECT_NEAR(app.view(0).frame->bounds.max.y, 2, 1e-6);
  app.click("Put it back");
  EXPECT_THAT(app.scene().objects[0].pose, IsEmpty());
  app.click("• skin");
  EXPECT_FALSE(app.state().spots.contains("Move it by hand")) << "only its joints move a skinned mesh";
}

TEST(MotionControls, AnyMorphTargetTakesAWeightAndGoesBackToAuto) {
  Driver app({"builtin:arm"}, "view.layout=split; view.stage=world", {1100, 2400});
  app.click("Morph targets");
  app.enter("objects.0.morphs.1.weight", "0.5");
  ASSERT_EQ(app.scene().objects[0].morphs.size(), 2U);
  EXPECT_EQ(app.scene().objects[0].morphs[0].weight, std::nullopt);
  EXPECT_EQ(app.scene().objects[0].morphs[1].weight, 0.5);
  app.click("objects.0.morphs.1.weight.auto");
  EXPECT_EQ(app.scene().objects[0].morphs[1].weight, std::nullopt);
}

TEST(MotionControls, AModelAloneHasItsClipsAndATimeSlider) {
  Driver app({"builtin:arm"}, "view.layout=model");
  app.click("time slider");
  EXPECT_NEAR(app.scene().animation.time, 2, 0.05);
  app.click("objects.0.clip");
  app.click("twist");
  EXPECT_EQ(app.scene().objects[0].clip, "twist");
}

TEST(MotionControls, AClickThatAimsThePickingRayPicksNoVertex) {
  Driver app({"builtin:cube"}, "view.layout=camera; picking.show=true; probe.at=0.1,0.1");
  app.clickAt(app.view(0).rect.corner() + app.view(0).rect.size() / 2.0);
  EXPECT_NEAR(app.scene().probe.at.x, 0.5, 0.01);
  EXPECT_TRUE(app.view(0).frame->picking->nearest);
  EXPECT_EQ(app.scene().pick.vertex, -1);
}

TEST(MotionControls, OneDragOfTheArcballAddsToTheLast) {
  Driver app({"builtin:cube"}, "view.layout=camera; arcball.show=true; camera.eye=0,0,9; camera.at=0,0,0");
  const Vec2 middle = app.view(0).rect.corner() + app.view(0).rect.size() / 2.0 - 0.5;
  app.drag(middle, middle + Vec2(60, 0));
  const Vec3 once = app.view(0).frame->scene.objects[0].rotation;
  EXPECT_TRUE(same(once, {0, glm::degrees(std::asin(app.scene().arcball.to.x)), 0}, 0.4));
  EXPECT_GT(once.y, 5);
  app.wait(1);
  app.drag(middle, middle + Vec2(60, 0));
  EXPECT_TRUE(same(app.view(0).frame->scene.objects[0].rotation, 2.0 * once, 0.4));
  EXPECT_EQ(app.scene().camera.eye, Vec3(0, 0, 9));
}

TEST(MotionControls, TheSlerpSliderIsWhereTheClockHasSwungIt) {
  Driver app({"builtin:cube"}, "view.stage=world; slerp.show=true; slerp.t=0.25; animation.time=2", kTall);
  app.click("Slerp and quaternion algebra");
  const Vec2 box = app.spot("slerp.t");
  app.drag(box, box + Vec2(20, 0));
  EXPECT_GT(slerpTime(app.scene()), 0.75);
  EXPECT_EQ(slerpTime(app.scene()), app.scene().slerp.t);
  app.enter("slerp.t", "0.1");
  EXPECT_NEAR(slerpTime(app.scene()), 0.1, 1e-12);
}

}  // namespace
}  // namespace pinhole
