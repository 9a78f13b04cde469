// The sheets on light and on maps, worked from their givens by the textbook's formulas.

#include <glm/gtc/color_space.hpp>

#include <numbers>

#include "homework/sheet.h"

namespace pinhole::test {
namespace {

using glm::dot;
using glm::normalize;

constexpr int kStudents = 6;

TEST(LightSheet, CanBeDoneFromItsGivens) {
  Sheet s("light");
  const auto expectRight = [&](const char* id, const auto& work) {
    s.forStudents(
        id, [&] { EXPECT_EQ(s.answer(work()), "right"); }, kStudents);
  };
  const auto material = [&](const std::string& key) { return s.vec3("objects.0.material." + key); };
  expectRight("attenuation", [&] {
    const double d = glm::distance(s.vec3("lights.0.position"), s.vec3("interpolation.position"));
    return 1 / dot(s.vec3("lights.0.attenuation"), Vec3(1, d, d * d));
  });
  expectRight("spot", [&] {
    const double inner = std::cos(glm::radians(s.number("lights.0.inner")));
    const double outer = std::cos(glm::radians(s.number("lights.0.outer")));
    const double share = (dot(-s.vec3("lighting.l"), s.vec3("lights.0.direction")) - outer) / (inner - outer);
    EXPECT_THAT(share, testing::AllOf(testing::Gt(0.05), testing::Lt(0.95)));
    return share;
  });
  expectRight("half-vector", [&] { return normalize(s.vec3("lighting.l") + s.vec3("lighting.v")); });
  expectRight("blinn", [&] {
    return s.vec3("lights.0.color") * material("specular") *
           std::pow(dot(s.vec3("lighting.n"), s.vec3("lighting.h")), material("shininess").x);
  });
  expectRight("srgb", [&] { return glm::convertLinearToSRGB(s.vec3("lighting.sum")); });
  expectRight("ggx", [&] {
    const double a2 = std::pow(material("roughness").x, 4);
    return a2 / std::numbers::pi / std::pow(std::pow(s.number("lighting.n_dot_h"), 2) * (a2 - 1) + 1, 2);
  });
  expectRight("fresnel",
              [&] { return glm::mix(material("diffuse"), Vec3(1), std::pow(1 - s.number("lighting.v_dot_h"), 5)); });

  s.open("cones");
  const std::string outer = fmt::format("lights.0.outer={};", s.target("lights.0.outer").x);
  EXPECT_NE(s.type(outer), "right");
  EXPECT_EQ(s.type(outer + fmt::format("lights.0.inner={}", s.target("lights.0.inner").x)), "right");

  s.open("blinn-shader");
  const std::pair<std::string, std::string> fading{
      "attenuation = 1.0",
      "d = length(lightPosition[0].xyz - vPosition); vec3 k = lightAttenuation[0];"
      "float attenuation = 1.0 / (k.x + k.y * d + k.z * d * d)"};
  const std::string highlight = "specular = ks * pow(max(dot(N, normalize(L + V)), 0.0), shininess)";
  EXPECT_EQ(s.complete({fading, {"specular = vec3(0.0)", highlight + " * step(0.0, dot(N, L))"}}), "right");
  EXPECT_NE(s.complete({fading, {"specular = vec3(0.0)", highlight}}), "right");
}

TEST(MapsSheet, CanBeDoneFromItsGivens) {
  Sheet s("maps");
  const auto expectRight = [&](const char* id, const auto& work) {
    s.forStudents(
        id, [&] { EXPECT_EQ(s.answer(work()), "right"); }, kStudents);
  };
  const auto mapped = [&](const std::string& row) { return s.vec3("normal_map." + row); };
  expectRight("slope", [&] {
    EXPECT_GT(glm::length(mapped("slope")), 0.1);
    return Vec3(0, 0, 1) - mapped("slope");
  });
  expectRight("texel", [&] { return 2.0 * mapped("texel") - 1.0; });
  expectRight("bitangent", [&] { return glm::cross(mapped("t"), mapped("n")); });
  expectRight("mapped", [&] { return Mat3(mapped("t"), mapped("b"), mapped("n")) * mapped("local"); });
  expectRight("map-place", [&] {
    const Vec4 clip = s.mat4("shadow_map.matrix") * Vec4(s.vec3("interpolation.position"), 1);
    return (Vec2(clip) / clip.w + 1.0) / 2.0;
  });
  expectRight("reflected", [&] { return glm::reflect(-s.vec3("lighting.v"), s.vec3("lighting.n")); });
  s.forStudents(
      "cube-place",
      [&] {
        const Vec3 d = s.vec3("reflection.direction");
        EXPECT_EQ(s.answer(((d.x > d.y ? Vec2(-d.z, -d.y) / d.x : Vec2(d.x, d.z) / d.y) + 1.0) / 2.0), "right");
      },
      24);

  s.open("normal-map-shader");
  const auto withB = [&](const std::string& b) {
    return s.complete({{"return N;", "vec3 T = normalize(vTangent.xyz); return normalize(mat3(T, " + b +
                                         ", N) * (texel * 2.0 - 1.0));"}});
  };
  EXPECT_EQ(withB("cross(N, T) * vTangent.w"), "right");
  EXPECT_NE(withB("cross(N, T)"), "right");
}

}  // namespace
}  // namespace pinhole::test
