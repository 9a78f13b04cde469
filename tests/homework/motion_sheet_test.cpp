// The sheet on interaction and motion, worked as a student would.

#include "homework/sheet.h"

namespace pinhole::test {
namespace {

TEST(MotionSheet, TheRays) {
  Sheet s("motion");
  s.forStudents("ray", [&] {
    const Vec2 size(s.vec3("viewport.size"));
    const Vec2 ndc = 2.0 * Vec2(s.vec3("picking.window")) / size - 1.0;
    const double zNear = s.number("camera.near");
    const double half = zNear * std::tan(glm::radians(s.number("camera.fovy") / 2));
    EXPECT_EQ(s.answer(Vec3(ndc.x * half * size.x / size.y, ndc.y * half, -zNear)), "right");
    EXPECT_NE(s.answer(Vec3(ndc.x * half, ndc.y * half, -zNear)), "right");
  });
  s.forStudents("object-ray", [&] {
    const Vec3 end = s.vec3("picking.world_far");
    EXPECT_EQ(s.answer((end - s.vec3("objects.0.position")) / s.vec3("objects.0.scale")), "right");
    EXPECT_NE(s.answer(end / s.vec3("objects.0.scale") - s.vec3("objects.0.position")), "right");
  });
}

TEST(MotionSheet, TheArcballAndKeyframes) {
  Sheet s("motion");
  s.forStudents("arcball", [&] {
    const auto lifted = [&](const char* key) {
      const Vec3 flat = s.vec3(key);
      return Vec3(flat.x, flat.y, std::sqrt(1 - glm::dot(flat, flat)));
    };
    EXPECT_EQ(s.answer(glm::normalize(glm::cross(lifted("arcball.from"), lifted("arcball.to")))), "right");
  });
  s.forStudents("keyframes", [&] {
    const double start = s.number("objects.0.keyframes.0.time");
    const double u = (s.number("animation.time") - start) / (s.number("objects.0.keyframes.1.time") - start);
    EXPECT_EQ(
        s.answer((1 - u) * s.vec3("objects.0.keyframes.0.position") + u * s.vec3("objects.0.keyframes.1.position")),
        "right");
  });
}

TEST(MotionSheet, Skinning) {
  Sheet s("motion");
  s.forStudents("skin", [&] {
    const Vec3 v = s.vec3("skin.bind");
    const double angle = glm::radians(s.vec3("objects.0.pose.0.rotation").z);
    const Vec3 turned(2 + (v.x - 2) * std::cos(angle) - v.y * std::sin(angle),
                      (v.x - 2) * std::sin(angle) + v.y * std::cos(angle), v.z);
    EXPECT_EQ(s.answer(s.number("skin.weight") * v + s.number("skin.weight_2") * turned), "right");
    EXPECT_NE(s.answer(turned), "right");
  });

  s.open("pose");
  const double shoulder = s.target("objects.0.pose.0.rotation").z;
  const double elbow = s.target("objects.0.pose.1.rotation").z;
  const auto posed = [&](double second) {
    return s.type(fmt::format("objects.0.pose.0.rotation=0,0,{}; objects.0.pose.1.rotation=0,0,{}", shoulder, second));
  };
  EXPECT_EQ(posed(elbow + 1), "right");
  EXPECT_NE(posed(elbow + 15), "right");
  const auto adviceOn = [&](const std::string& answer) { return judge(s.problem, answer, s.tools()).explanation; };
  EXPECT_EQ(adviceOn("objects.0.pose.0.rotation=0,0,5"), "The shoulder is not turned as in the target.");
  EXPECT_EQ(adviceOn(fmt::format("objects.0.pose.0.rotation=0,0,{}", shoulder)),
            "The elbow is not turned as in the target.");

  s.open("skinning-shader");
  const std::pair<std::string, std::string> blend{
      "jointMatrix(joints.x)", "weights.x * jointMatrix(joints.x) + weights.y * jointMatrix(joints.y)"};
  EXPECT_NE(s.complete({blend}), "right");
  EXPECT_EQ(s.complete({blend, {".xyz;", ".xyz; normal = (blend * vec4(normal, 0.0)).xyz;"}}), "right");
}

TEST(MotionSheet, CurvesAndPatches) {
  Sheet s("motion");
  s.forStudents("curve", [&] {
    const double t = s.number("bezier.t");
    const double u = 1 - t;
    EXPECT_EQ(s.answer(u * u * u * s.vec3("bezier.p0") + 3 * u * u * t * s.vec3("bezier.p1") +
                       3 * u * t * t * s.vec3("bezier.p2") + t * t * t * s.vec3("bezier.p3")),
              "right");
  });
  s.forStudents("patch", [&] {
    EXPECT_EQ(s.answer(glm::normalize(glm::cross(s.vec3("bezier.along_s"), s.vec3("bezier.along_t")))), "right");
  });
}

}  // namespace
}  // namespace pinhole::test
