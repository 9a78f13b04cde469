// Lights, sRGB, microfacets, maps, shadow maps and the sky, against values worked out by hand.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "geometry/cube_map.h"
#include "glsl/technique_files.h"
#include "overlay/readout.h"
#include "render/pictures.h"
#include "scene/document.h"

namespace pinhole {
namespace {

using testing::Contains;
using testing::DoubleNear;
using testing::HasSubstr;
using testing::Not;
using testing::Pointwise;

/// A wall in the plane z = 0 under a parallel view, so that V = N = (0, 0, 1).
class Wall : public Pictures {
 protected:
  Scene wallWith(const std::string& set) const {
    return staged(wall_ + "camera.projection=orthographic; camera.box=-5,5,-5,5; camera.eye=-0.05,-0.05,5;" +
                  "camera.at=-0.05,-0.05,0;" + set);
  }

  /// The colour at a point of the wall that is a whole number of tenths from the origin.
  Vec3 colorAt(const std::string& set, double x = 0, double y = 0) {
    return shotOf(wallWith(set))
        .at(50 + static_cast<int>(std::lround(10 * x)), 50 + static_cast<int>(std::lround(10 * y)));
  }
  double redAt(const std::string& set, double x = 0, double y = 0) { return colorAt(set, x, y).x; }

  /// Probes within 0.007 of that point.
  void probeAt(const std::string& set, double x = 0) {
    shotOf(wallWith(fmt::format("{}; probe.show=true; probe.at={},0.505", set, 0.505 + x / 10)));
  }

  std::optional<Quantity> quantity(const char* name) const {
    return quantityOf(name, *figure_->views().frame, figure_->measurements());
  }

  void expectRow(const char* name, const std::vector<double>& expected, double within = 0.004) const {
    EXPECT_THAT(quantity(name).value_or(Quantity()).numbers(), Pointwise(DoubleNear(within), expected)) << name;
  }

  void addPlainImage(const std::string& name, const Vec3& color) {
    addImage(name, 2, [&](int, int) { return Vec4(color, 1); });
  }
};

TEST_F(Wall, EmissionIsAddedAndLightsNothing) {
  const std::string set = "lights.0.color=0.25,0.25,0.25; objects.0.material.emission=0.5,0,0;";
  for (const char* mode : {"flat", "gouraud", "phong"}) {
    EXPECT_LT(glm::distance(colorAt(set + "shading.mode=" + mode), Vec3(0.75, 0.25, 0.25)), kStep) << mode;
  }
  EXPECT_EQ(redAt(set + "lights=0; objects.1.model=builtin:sphere"), 0);
  probeAt(set);
  expectRow("lighting.emission", {0.5, 0, 0});
  expectRow("lighting.sum", {0.75, 0.25, 0.25});
  expectRow("lighting.r_dot_v", {1});
  EXPECT_FALSE(quantity("probe.color"));  // The CPU has no figure of its own.
}

TEST_F(Wall, APointLightIsDividedByItsAttenuation) {
  const std::string set = "lights.0.type=point; lights.0.position=0,0,2; lights.0.attenuation=1,0.5,0.25;";
  EXPECT_NEAR(redAt(set), 1 / 3.0, kStep);
  EXPECT_NEAR(redAt(set, 1.5), 0.8 / 3.8125, kStep);  // d = 2.5, and N·L = 0.8.
  EXPECT_NEAR(redAt(set + "lights.0.intensity=2; shading.mode=flat"), 2 / 3.0, kStep);
  EXPECT_EQ(redAt(set + "lights.0.type=directional"), 1);
  probeAt(set, 1.5);
  expectRow("lighting.distance", {2.5});
  expectRow("lighting.attenuation", {1 / 3.8125});
}

TEST_F(Wall, ASpotlightFadesBetweenItsCones) {
  const std::string set =
      "lights.0.type=spot; lights.0.position=0,0,4; lights.0.direction=0,0,-2; lights.0.inner=20; lights.0.outer=45;";
  EXPECT_NEAR(redAt(set, 1), 4 / std::sqrt(17.0), kStep);
  EXPECT_NEAR(redAt(set, 3), 0.8 * 0.3994, kStep);  // (0.8 − cos 45°) / (cos 20° − cos 45°)
  EXPECT_EQ(redAt(set, 4.5), 0);
  EXPECT_NEAR(redAt(set + "lights.0.inner=60", 3), 0.8, kStep);
  probeAt(set, 3);
  expectRow("lighting.spot", {0.3994});
}

TEST_F(Wall, BlinnsHighlightGoesByTheHalfVector) {
  const std::string set =
      "lights.0.position=0.6,0,0.8; objects.0.material.diffuse=0,0,0; objects.0.material.specular=1,1,1;"
      "objects.0.material.shininess=4;";
  const std::string blinn = set + "shading.specular_model=blinn;";
  EXPECT_NEAR(redAt(set), 0.4096, kStep);  // R·V = 0.8
  for (const char* mode : {"flat", "gouraud", "phong"})
    EXPECT_NEAR(redAt(blinn + "shading.mode=" + mode), 0.81, kStep) << mode;  // (N·H)² = 0.9
  EXPECT_EQ(redAt(blinn + "lights.0.position=1,0,-0.1"), 0);
  probeAt(blinn);
  expectRow("lighting.h", {std::sqrt(0.1), 0, std::sqrt(0.9)});
  expectRow("lighting.r", {-0.6, 0, 0.8});
  expectRow("lighting.specular", {0.81, 0.81, 0.81});
}

TEST_F(Wall, SrgbDecodesColoursFirstAndEncodesLast) {
  const std::string srgb = "shading.srgb=true;";
  EXPECT_EQ(colorAt(srgb + "objects.0.material.diffuse=0.5,0.002,1") * 255.0, Vec3(188, 7, 255));
  EXPECT_EQ(redAt(srgb + "objects.0.visible=false; background=0.5,0,0") * 255, 188);
  addPlainImage("grey.png", Vec3(128 / 255.0));
  const std::string grey = srgb + "objects.0.material.texture=packed:grey.png; lights.0.color=0.5,0.5,0.5;";
  EXPECT_NEAR(redAt(grey), 0.3622, kStep);  // 128 is 0.2159.
  EXPECT_NEAR(redAt(grey + "shading.decode=nothing"), 0.5381, kStep);
  probeAt(grey);
  expectRow("lighting.sum", {0.108, 0.108, 0.108});
  expectRow("lighting.written", {0.362, 0.362, 0.362});

  Scene edited = wallWith(grey + "shading.decode=after_filtering");
  edited.shaders["phong.frag"] = builtinShader("phong.frag");
  EXPECT_NEAR(shotOf(edited).at(50, 50).x, 0.3622, kStep);

  const std::string lines =
      srgb + "objects.0.material.texture=builtin:lines;";  // Half its light is left at a distance.
  EXPECT_NEAR(redAt(lines), 188 / 255.0, 2 * kStep);
  EXPECT_NEAR(redAt(lines + "shading.decode=after_filtering"), 0.5, 2 * kStep);

  addPlainImage("level.png", {0.5, 0.5, 1});
  const std::string level = srgb + "objects.0.material.normal_map=packed:level.png;";
  EXPECT_EQ(redAt(level), 1);
  EXPECT_NEAR(redAt(level + "shading.decode=everything"), 0.8959, kStep);  // n = (−0.568, −0.568, 1), so N·L = 0.7795.
}

TEST_F(Wall, MicrofacetsAreGltfs) {
  // With α² = 1/16 and (N·H)² = 0.9: D = 0.8149, Vis = 1 / (2·(0.8 + √0.6625)) = 0.3098, and π·N·L·D·Vis = 0.6345.
  const std::string set =
      "shading.mode=pbr; lights.0.position=0.6,0,0.8; objects.0.material.roughness=0.5;"
      "objects.0.material.diffuse=1,0.5,0.25;";
  const std::string metal = set + "objects.0.material.metallic=1;";
  const Vec3 base(1, 0.5, 0.25);
  EXPECT_LT(glm::distance(colorAt(metal), 0.6345 * base), kStep);
  EXPECT_LT(glm::distance(colorAt(set), 0.96 * 0.8 * base + 0.04 * 0.6345), kStep);
  EXPECT_NEAR(redAt(set + "shading.diffuse=false"), 0.04 * 0.6345, kStep);
  EXPECT_NEAR(redAt(set + "shading.term=distribution", 0, 4.8), 0.8149 / 4, kStep);
  EXPECT_NEAR(redAt(set + "shading.term=visibility", 0, 4.8), 0.3098, kStep);
  EXPECT_NEAR(redAt(set + "shading.term=fresnel; lights.0.position=0.28,0,-0.96", 0, 4.8), 0.4879,
              kStep);  // V·H = √0.02
  probeAt(metal);
  expectRow("lighting.distribution", {0.8149}, 1e-4);
  expectRow("lighting.visibility", {0.3098}, 1e-4);
  expectRow("lighting.fresnel", {1, 0.5, 0.25});
  expectRow("lighting.diffuse", {0, 0, 0});
}

TEST_F(Wall, ANormalMapIsReadInTheTangentFrame) {
  addPlainImage("right.png", {0.8, 0.5, 0.9});
  addPlainImage("up.png", {0.5, 0.8, 0.9});
  const std::string right = "objects.0.material.normal_map=packed:right.png; lights.0.position=0.6,0,0.8;";
  EXPECT_NEAR(redAt(right), 1, kStep);
  EXPECT_NEAR(redAt(right + "objects.0.material.bump=0"), 0.8, kStep);
  EXPECT_NEAR(redAt(right + "objects.0.rotation_order=zxy; objects.0.rotation=90,0,90"), 0.64, 2 * kStep);
  probeAt(right);
  expectRow("normal_map.local", {0.6, 0, 0.8}, 0.006);
  expectRow("normal_map.t", {1, 0, 0});
  expectRow("normal_map.b", {0, 1, 0});
  expectRow("lighting.n", {0.6, 0, 0.8}, 0.006);

  // Mirrored from left to right, up stays up only if B is flipped.
  addModel("mirrored.obj",
           "v -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\nv 0 0 1\nv 0 0 -1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 5/2 6/3 "
           "4/4\nf 5/2 2/1 3/4 6/3\n");
  const std::string up = "objects.0.material.normal_map=packed:up.png; lights.0.position=0,0.6,0.8;";
  for (const char* mirror :
       {"texture.repeat=-1,1;", "objects.0.scale=-5,5,5;", "objects.0.model=packed:mirrored.obj;"}) {
    EXPECT_NEAR(redAt(up + mirror, 0.5), 1, kStep) << mirror;
    EXPECT_NEAR(redAt(up + mirror + "shading.flip_bitangent=false", 0.5), 0.28, 2 * kStep) << mirror;
    EXPECT_NEAR(redAt(right + mirror, 0.5), 0.28, 2 * kStep) << mirror;
  }
  EXPECT_NEAR(redAt(right + "objects.0.model=packed:mirrored.obj", -0.5), 1, kStep);
}

TEST_F(Wall, TangentsGoByLAndNormalsByItsInverseTranspose) {
  // The wall is turned 45° about y, and then x is doubled: T ∝ (2, 0, −1) and N ∝ (1, 0, 2).
  const std::string set =
      "objects.0.material.normal_map=builtin:studs_normal; objects.0.rotation=90,45,0; objects.0.scale=1,1,1;"
      "objects.0.steps.0.kind=scale; objects.0.steps.0.value=2,1,1;";
  probeAt(set);
  expectRow("normal_map.t", {0.8944, 0, -0.4472});
  expectRow("normal_map.angle", {90});
  probeAt(set + "shading.tangent_matrix=inverse_transpose");
  expectRow("normal_map.angle", {126.9});
}

TEST_F(Wall, HeightsGiveNormalsByTheirSlope) {
  addImage("ramp.png", 64, [](int x, int) { return Vec4(Vec3(4 * x / 255.0), 1); });
  probeAt("objects.0.material.height_map=packed:ramp.png; objects.0.material.bump=10");
  expectRow("normal_map.slope", {0.02 * 256 / 255, 0}, 0.0005);
  expectRow("normal_map.mapped", {-0.1968, 0, 0.9804}, 0.006);

  const std::string bricks = "texture.repeat=0.25,0.25; lights.0.position=1,1,1; objects.0.material.";
  const Shot heights = shotOf(wallWith(bricks + "height_map=builtin:bricks_height"));
  const Shot normals = shotOf(wallWith(bricks + "normal_map=builtin:bricks_normal"));
  EXPECT_LT(
      heights.where([&](int x, int y) { return glm::distance(heights.at(x, y), normals.at(x, y)) > 0.08; }).size(),
      50U);
}

TEST_F(Wall, AnObjsMapsAreDrawn) {
  addPlainImage("right.png", {0.8, 0.5, 0.9});
  addPlainImage("green.png", {0, 0.4, 0});
  addModel("wall.mtl", "newmtl m\nKs 1 1 1\nNs 1\nKe 0 0 0.2\nnorm right.png\nmap_Ks green.png\n");
  addModel("wall.obj",
           "mtllib wall.mtl\nusemtl m\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 "
           "2/2 3/3 4/4\n");
  // N = L = R = (0.6, 0, 0.8), so R·V = 0.8.
  const Vec3 color = colorAt(
      "objects.0.model=packed:wall.obj; lights.0.position=0.6,0,0.8; objects.0.material.diffuse=0.5,0,0;"
      "objects.0.material.specular=auto");
  EXPECT_LT(glm::distance(color, Vec3(0.5, 0.32, 0.2)), 2 * kStep);
}

TEST_F(Wall, AGltfMaterialSaysItsSidesItsAlphaAndItsSampler) {
  addImage("halves.png", 2, [](int x, int) { return Vec4(x, 1, 1, x == 0 ? 0.4 : 1); });
  int count = 0;
  // The square spans ±4, with s from 0 to 2.
  const auto square = [&](const std::string& material) {
    constexpr std::array<float, 20> kVertices{-4, -4, 0, 0, 0, 4, -4, 0, 2, 0, -4, 4, 0, 0, 0, 4, 4, 0, 2, 0};
    addModel("square.bin", std::string(reinterpret_cast<const char*>(kVertices.data()), sizeof kVertices));
    addModel(fmt::format("{}.gltf", ++count),
             R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
      "buffers": [{"uri": "square.bin", "byteLength": 80}], "bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                    {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"}],
      "images": [{"uri": "halves.png"}], "samplers": [{"magFilter": 9728, "wrapS": 33071}],
      "textures": [{"source": 0, "sampler": 0}],
      "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})" +
                 material + "}]}");
    return fmt::format(
        "objects.0.model=packed:{}.gltf; objects.0.rotation=0,0,0; objects.0.scale=1,1,1; cull.face=auto;", count);
  };
  const std::string opaque = square("");
  EXPECT_EQ(colorAt(opaque, -2.2), Vec3(0, 1, 1));
  EXPECT_EQ(colorAt(opaque, 1), kWhite);
  EXPECT_EQ(colorAt(opaque + "texture.wrap=mirror", 3), Vec3(0, 1, 1));
  EXPECT_EQ(colorAt(square(R"(, "alphaMode": "MASK")"), -3), kBlack);
  EXPECT_EQ(colorAt(square(R"(, "alphaMode": "MASK", "alphaCutoff": 0.3)"), -3), Vec3(0, 1, 1));
  EXPECT_NEAR(colorAt(square(R"(, "alphaMode": "BLEND")"), -3).y, 0.4, kStep);
  EXPECT_EQ(colorAt(opaque + "objects.0.rotation=0,180,0", -1), kBlack);
  EXPECT_EQ(colorAt(square(R"(, "doubleSided": true)") + "objects.0.rotation=0,180,0", -1), kWhite);
  EXPECT_EQ(colorAt(square(R"(, "extensions": {"KHR_materials_unlit": {}})") + "lights=0", 1), kWhite);
}

/// A square of side 2 stands 2 before the wall. In the light from (0.6, 0, 0.8) its shadow lies from x = −2.5 to −0.5.
const std::string kShadowed =
    "objects.1.model=builtin:plane; objects.1.rotation=90,0,0; objects.1.position=0,0,2; shadow.show=true;"
    "shadow.method=map; shadow.resolution=256; lights.0.position=0.6,0,0.8; ambient=0.1,0.1,0.1;";

TEST_F(Wall, AShadowedPointGetsNothingFromThatLight) {
  EXPECT_NEAR(redAt(kShadowed, -2), 0.1, kStep);
  EXPECT_NEAR(redAt(kShadowed, -3), 0.9, kStep);
  EXPECT_NEAR(redAt(kShadowed + "lights.1.position=0,0,1; lights.1.color=0.3,0,0", -2), 0.4, kStep);
  EXPECT_NEAR(redAt(kShadowed + "shading.mode=pbr", -2), 0.1, kStep);
  EXPECT_NEAR(redAt(kShadowed + "shadow.bias=2.4", -2), 0.1, kStep);  // The square is 2.5 away along L.
  EXPECT_NEAR(redAt(kShadowed + "shadow.bias=2.7", -2), 0.9, kStep);
  addImage("hole.png", 2, [](int x, int) { return Vec4(1, 1, 1, x); });
  EXPECT_NEAR(redAt(kShadowed + "objects.1.material.texture=packed:hole.png", -2), 0.9, kStep);
  for (const char* type : {"point", "spot"}) {  // From (0, 0, 4) the shadow is twice the square's size.
    const std::string lamp =
        kShadowed + "lights.0.position=0,0,4; lights.0.inner=50; lights.0.outer=50; lights.0.type=" + type;
    EXPECT_NEAR(redAt(lamp, 1.7), 0.1, kStep) << type;
    EXPECT_NEAR(redAt(lamp, 3), 0.9, kStep) << type;
  }
  probeAt(kShadowed + "shadow.bias=0.2", -2);
  expectRow("shadow_map.lit", {0});
  const Vec2 planes = figure_->views().frame->shadowMap.value().planes;
  const double gap =
      quantity("shadow_map.depth").value().numbers()[0] - quantity("shadow_map.stored").value().numbers()[0];
  EXPECT_NEAR(gap * (planes.y - planes.x), 2.3, 0.03);
}

TEST_F(Wall, AShadowMapFollowsAnEditedVertexShader) {
  // The edit moves what stands before the wall 1 to the left, and so its shadow to x = −3.5 … −1.5.
  Scene scene = wallWith(kShadowed + "view.shader=1; probe.show=true; probe.at=0.205,0.505");
  std::string& text = scene.shaders["phong.vert"] = builtinShader("phong.vert");
  text.insert(text.rfind('}'),
              "vec4 at = worldPosition;\n"
              "for (int i = 0; i < 40; ++i) at.x -= at.z / 80.0;\n"
              "gl_Position = projection * view * at;\n"
              "vPosition = at.xyz;\n");
  shotOf(scene);
  expectRow("pixel.lit", {0});
  scene.probe.show = false;
  EXPECT_NEAR(shotOf(scene).at(20, 50).x, 0.1, kStep);
}

TEST_F(Wall, OnlyFilteredComparisonsGiveASoftEdge) {
  const auto greys = [&](const std::string& set) {
    const Shot shot = shotOf(wallWith(kShadowed + "shadow.resolution=64;" + set));
    return shot.where([&](int x, int y) { return x < 38 && y > 5 && shot.at(x, y).x > 0.12 && shot.at(x, y).x < 0.88; })
        .size();
  };
  EXPECT_GT(greys(""), 50U);
  EXPECT_EQ(greys("shadow.filter=none"), 0U);
  EXPECT_EQ(greys("shadow.filter=depths"), 0U);
  const Shot acne =
      shotOf(wallWith(kShadowed + "objects.1.visible=false; shadow.filter=none; shadow.bias=0; shadow.resolution=32"));
  EXPECT_NEAR(acne.count(Vec3(0.1)), 5000, 1000);  // Half of each texel lies behind its middle.
}

TEST_F(Wall, TheAutoBiasLeavesNoAcneInAnyLight) {
  for (int i = 0; i < 12; ++i) {
    const Vec3 light(8 * std::cos(i), 8 * std::sin(i), 1.5 + i % 4 * 3);
    const std::string set = fmt::format(
        "objects.0.scale=2,2,2; lights.0.position={},{},{}; lights.0.type={}; shadow.resolution={};"
        "shadow.radius={}; ground.height=-20; shadow.method=map;",
        light.x, light.y, light.z, i % 2 == 0 ? "point" : "directional", 32 << i % 5, 1 + i % 3);
    const Shot plain = shotOf(wallWith(set));
    const Shot mapped = shotOf(wallWith(set + "shadow.show=true"));
    EXPECT_THAT(plain.where([&](int x, int y) { return glm::distance(plain.at(x, y), mapped.at(x, y)) > 2 * kStep; }),
                testing::IsEmpty())
        << set;
  }
}

TEST_F(Wall, AMirrorShowsTheFaceThatItsReflectedDirectionPicks) {
  const std::string mirror = "environment.sky=faces; objects.0.material.reflectivity=1; objects.0.scale=2,2,2;";
  const std::string turned = mirror + "objects.0.rotation=90,30,0";  // R is turned by 60°.
  const Vec3 color = colorAt(turned);
  EXPECT_GT(color.x, 1.5 * color.z);
  EXPECT_NEAR(redAt(turned + "; objects.0.material.reflectivity=0.5"), (color.x + 0.866) / 2, 2 * kStep);
  probeAt(turned);
  expectRow("reflection.direction", {0.866, 0, 0.5});
  EXPECT_EQ(quantity("reflection.face").value().text(), "+x");
  expectRow("reflection.st", {(1 - 0.5 / 0.866) / 2, 0.5});
}

TEST_F(Wall, TheSkyBoxTurnsWithTheCameraAndDoesNotMove) {
  const std::string sky = "objects.0.visible=false; environment.sky=faces; environment.size=8;";
  const std::string moved = "camera.eye=3,1,5; camera.at=3,1,0;";
  const Shot ahead = draw(sky);
  EXPECT_GT(ahead.at(12, 12).z, 1.5 * ahead.at(12, 12).x);  // The −z face is blue.
  EXPECT_LT(draw(sky + moved).differencesFrom(ahead), 100);
  EXPECT_GT(draw(sky + moved + "environment.drop_translation=false").differencesFrom(ahead), 3000);
  const Vec3 right = draw(sky + "camera.at=9,0,5").at(12, 12);
  EXPECT_GT(right.x, 1.5 * right.z);
  EXPECT_GT(draw(sky + "handedness=left").at(12, 12).z, 0.3);
}

TEST(CubeMaps, TheRoughestLevelIsTheLightOnAMattSurface) {
  // Under a white upper half, a surface with the normal n gets (1 + n.y) / 2.
  const CubeMap half = paintCube(64, [](const glm::vec3& d) { return glm::vec3(d.y > 0 ? 1 : 0); });
  const CubeMap rough = roughLevelsOf(half, 4).back();
  const CubeMap expected = paintCube(rough.side, [](const glm::vec3& n) { return glm::vec3((1 + n.y) / 2); });
  for (std::size_t i = 0; i < rough.texels.size(); ++i) EXPECT_NEAR(rough.texels[i].x, expected.texels[i].x, 0.02) << i;
}

TEST_F(Wall, AnEditedShaderGetsTheTechniquesUnlessItDoesThemItself) {
  const auto red = [&](const std::string& file, const std::string& text, const std::string& set) {
    Scene scene = wallWith("objects.0.material.emission=0.25,0,0; lights.0.color=0.25,0,0;" + set);
    scene.shaders[file] = text;
    return shotOf(scene).at(50, 50).x;
  };
  const std::string grey = "out vec4 c; void main() { c = vec4(0.25); c.a = 1.0; }\n";
  EXPECT_NEAR(red("phong.frag", grey, "shading.srgb=true"), 188 / 255.0, kStep);
  EXPECT_NEAR(red("phong.frag", grey + "#pragma as_written\n", "shading.srgb=true"), 0.25, kStep);
  EXPECT_NEAR(
      red("phong.frag", "uniform vec3 emission; out vec4 c; void main() { c = vec4(3.0 * emission, 1.0); }", ""), 0.75,
      kStep);
  EXPECT_NEAR(red("emission.glsl", "void addEmission(vec2 uv, inout vec3 color) { color *= 3.0; }", ""), 0.75, kStep);

  const std::string lighting(builtinShader("lighting.glsl"));
  EXPECT_NEAR(red("lighting.glsl", lighting + "\n", "lights.0.type=point; lights.0.attenuation=5,0,0"), 0.5, kStep);
  EXPECT_THAT(figure_->views().frame->notices, Contains(HasSubstr("lighting.glsl is edited")));
}

TEST_F(Wall, EveryShaderFileDrawsTheSameOnceItIsEdited) {
  for (const char* mode : {"phong", "pbr"}) {
    Scene scene = wallWith(
        kShadowed +
        "objects.0.material.normal_map=builtin:studs_normal; objects.0.material.emission=0.1,0,0;"
        "objects.0.material.specular_map=builtin:checker; objects.0.material.reflectivity=0.3; objects.0.scale=4,4,4;"
        "environment.sky=studio; shading.srgb=true; lights.0.type=spot; lights.0.position=2,0,6; shading.mode=" +
        mode);
    const Shot builtin = shotOf(scene);
    scene.shaders = editableShaders();
    scene.shaders.erase("lighting.glsl");
    const Shot edited = shotOf(scene);
    EXPECT_THAT(
        edited.where([&](int x, int y) { return glm::distance(edited.at(x, y), builtin.at(x, y)) > 2 * kStep; }),
        testing::IsEmpty())
        << mode;
    for (const glsl::ShaderInput& input : figure_->measurements().shaderInputs) {
      EXPECT_NE(input.guess, glsl::Source::own) << input.name;
      EXPECT_EQ(input.warningIn({}), "");
    }
  }
}

TEST_F(Wall, TheLessonsProbeWhatTheirCaptionsSpeakOf) {
  const auto goTo = [&](const char* lesson, const char* title) {
    const Document document = builtinLesson(lesson);
    const auto step = std::ranges::find(document.steps, title, &Step::title);
    shotOf(sceneOfStep(document, step - document.steps.begin(), true));
  };
  goTo("light", "Attenuation, by hand");
  expectRow("lighting.attenuation", {1 / 3.0}, 4e-4);
  goTo("light", "A spotlight");
  expectRow("lighting.spot", {0.5}, 0.4);
  goTo("light", "Half the light");
  expectRow("probe.gpu_color", {188, 188, 188});
  goTo("maps", "A texel is a normal");
  expectRow("normal_map.local", {0.6, 0, 0.8}, 0.05);
  goTo("maps", "The tangent frame");
  EXPECT_LT(quantity("normal_map.local").value().numbers()[2], 0.9);
  goTo("maps", "Compare two depths");
  expectRow("shadow_map.lit", {0});
}

TEST(Techniques, LeaveThePlainPairAloneAndPassGlslang) {
  using enum Technique;
  const ShaderPair phong = shadersOf(ShadingMode::phong);
  EXPECT_THAT(shaderFilesOf(phong), testing::ElementsAre("phong.vert", "phong.frag", "lighting.glsl"));
  EXPECT_THAT(shaderFilesOf(phong, {blinn}), Not(Contains("shadow_map.glsl")));
  std::string folder = testing::TempDir() + "pinhole-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  int written = 0;
  const Techniques more{emission, emissiveMap, normalMap, metallicRoughnessMap, occlusionMap, srgb, lateDecoding};
  for (const auto& [pair, techniques] : editablePrograms()) {
    for (const ShaderCopy copy : {ShaderCopy::none, ShaderCopy::fragmentVariables, ShaderCopy::vertexVariables}) {
      const ShaderVariant variant{.lights = 2,
                                  .textured = true,
                                  .twoSided = true,
                                  .techniques = techniques | more,
                                  .shadowRadius = 1,
                                  .statedLevel = true,
                                  .copy = copy};
      const ProgramSource program = programSource(pair, variant, {}, true);
      std::ofstream(fmt::format("{}/{}.vert", folder, ++written)) << program.vertex.text;
      std::ofstream(fmt::format("{}/{}.frag", folder, written)) << program.fragment.text;
    }
  }
  EXPECT_EQ(std::system(fmt::format("glslangValidator '{0}'/* >'{0}/log' || ! cat '{0}/log'", folder).c_str()), 0);
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace pinhole
