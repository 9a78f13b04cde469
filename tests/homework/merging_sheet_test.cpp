// The sheet on blending, samples and mipmaps, worked from its givens.

#include "homework/sheet.h"

namespace pinhole::test {
namespace {

TEST(MergingSheet, Blending) {
  Sheet s("merging");
  s.forStudents("over", [&] {
    const double alpha = s.number("blending.alpha");
    const Vec3 source = s.vec3("blending.src");
    const Vec3 destination = s.vec3("blending.dst");
    EXPECT_EQ(s.answer(source * alpha + destination * (1 - alpha)), "right");
    EXPECT_EQ(s.answer(source * (1 - alpha) + destination * alpha), "shares the wrong way round");
  });
  s.forStudents("add", [&] {
    const Vec3 sum = s.vec3("blending.src") * s.number("blending.alpha") + s.vec3("blending.dst");
    EXPECT_EQ(s.answer(glm::min(sum, 1.0)), "right");
    EXPECT_EQ(s.answer(sum), "not cut off at 1");
  });
  s.forStudents("order", [&] {
    const auto over = [&](const std::string& pane, const Vec3& behind) {
      return glm::mix(behind, s.vec3(pane + ".material.diffuse"), s.number(pane + ".material.opacity"));
    };
    EXPECT_EQ(s.answer(over("objects.1", over("objects.0", Vec3(0)))), "right");
    EXPECT_EQ(s.answer(over("objects.0", over("objects.1", Vec3(0)))), "blended in the wrong order");
  });
  s.open("premultiply");
  EXPECT_EQ(s.complete({{"vec4(kd, opacity)", "vec4(kd, 1.0) * opacity"}}), "right");
  EXPECT_EQ(s.complete({{"vec4(kd, opacity)", "vec4(kd, opacity) * opacity"}}), "differs on this step's scene");
}

TEST(MergingSheet, Samples) {
  Sheet s("merging");
  s.forStudents("resolve", [&] {
    const Vec3 corner = s.vec3("objects.0.position") + 1.0;
    Vec3 sum(0);
    for (const Vec2 eighths : {Vec2(3, 1), {7, 3}, {1, 5}, {5, 7}}) {
      sum += eighths.x / 8 < corner.x && eighths.y / 8 < corner.y ? s.vec3("objects.0.material.diffuse")
                                                                  : Vec3(0.2, 0.2, 0.4);
    }
    EXPECT_EQ(s.answer(sum / 4.0), "right");
  });
}

TEST(MergingSheet, Mipmaps) {
  Sheet s("merging");
  s.forStudents("bilinear", [&] {
    const Vec3 t = glm::fract(s.vec3("interpolation.uv") - 0.5);
    EXPECT_EQ(s.answer(Vec4((1 - t.x) * (1 - t.y), t.x * (1 - t.y), (1 - t.x) * t.y, t.x * t.y)), "right");
  });
  s.forStudents("level", [&] {
    const double across = glm::length(s.vec3("mipmap.dx"));
    const double up = glm::length(s.vec3("mipmap.dy"));
    EXPECT_EQ(s.answer(std::log2(std::max(across, up))), "right");
    EXPECT_EQ(s.answer(std::log2(std::min(across, up))), "the shorter side");
  });
  s.forStudents("trilinear", [&] {
    const double share = glm::fract(s.number("mipmap.level"));
    EXPECT_EQ(s.answer(s.vec3("mipmap.finer") * (1 - share) + s.vec3("mipmap.coarser") * share), "right");
  });
  s.open("level-shader");
  const std::string sides = "vec2 a = dFdx(texel), b = dFdy(texel); float level = ";
  EXPECT_EQ(s.complete({{"float level = 0.0", sides + "0.5 * log2(max(dot(a, a), dot(b, b)))"}}), "right");
  EXPECT_EQ(s.complete({{"float level = 0.0", sides + "log2(length(b))"}}), "differs on a texture squeezed sideways");
}

}  // namespace
}  // namespace pinhole::test
