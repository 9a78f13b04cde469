// glTF files that the tests write, with expected values worked out by hand from the specification.

#include <gmock/gmock.h>

#include <numbers>

#include "geometry/totals.h"
#include "gltf_writer.h"
#include "loading.h"
#include "mesh_area.h"
#include "platform/base64.h"

namespace pinhole {
namespace {

using nlohmann::json;
using test::bytesOf;
using test::GltfWriter;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kRed = pngOf({255, 0, 0, 255});

MATCHER_P(IsNear, wanted, "") {
  return glm::distance(decltype(wanted)(arg), wanted) < 1e-6;
}

Model load(const GltfWriter& file) {
  return pinhole::load("m.glb", file.glb());
}

/// One square, with a material.
GltfWriter squareWith(const char* material, const std::vector<std::string>& images = {kRed}) {
  GltfWriter file;
  for (const std::string& image : images) file.texture(image);
  file.mesh({file.square()})["material"] = file.add("materials", json::parse(material));
  return file;
}

TEST(Gltf, PlacesInstancesByTheNodesOfTheDefaultScene) {
  GltfWriter file;
  file.mesh({file.square()});
  file.json["scene"] = 1;
  file.json["scenes"] = json::parse(R"([{"nodes": [3]}, {"nodes": [2]}])");
  file.json["nodes"] = json::parse(R"([
    {"name": "turned", "mesh": 0, "translation": [1, 0, 0], "rotation": [0, 0, 0.70710678, 0.70710678], "scale": [2, 1, 1]},
    {"name": "mirrored", "mesh": 0, "matrix": [-1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  0, 0, 5, 1]},
    {"name": "root", "children": [0, 1], "scale": [3, 3, 3]},
    {"mesh": 0}])");
  const Model model = load(file);
  ASSERT_EQ(model.nodes.size(), 3U);
  EXPECT_EQ(model.meshes.size(), 1U);
  EXPECT_EQ(model.nodes[1].name, "turned");
  EXPECT_EQ(model.nodes[2].parent, 0);
  EXPECT_THAT(transformPoint(model.nodes[1].parentFromNode, {1, 0, 0}), IsNear(Vec3(1, 2, 0)));
  const ModelTotals totals = totalsOf(model);
  EXPECT_EQ(totals.triangles, 4U);
  EXPECT_NEAR(totals.area, 9 * (8 + 4), 1e-5);
  EXPECT_THAT(totals.bounds.max, IsNear(Vec3(6, 6, 15)));
  EXPECT_TRUE(model.physicallyBased);
  EXPECT_THAT(model.notices, ElementsAre(HasSubstr("2 scenes")));

  file.json["nodes"][3]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
      file.accessor({0, 0, 0, 0, 0, 4, 7, 0, 0}, 3);
  file.json["scene"] = 0;
  EXPECT_EQ(totalsOf(load(file)).triangles, 6U);
  EXPECT_EQ(totalsOf(load(file)).bounds.max, Vec3(8, 1, 4));
}

TEST(Gltf, ReadsEveryPrimitiveMode) {
  const std::vector<std::vector<std::uint32_t>> wanted{{0, 1, 2, 3, 4},
                                                       {0, 1, 2, 3},
                                                       {0, 1, 1, 2, 2, 3, 3, 4, 4, 0},
                                                       {0, 1, 1, 2, 2, 3, 3, 4},
                                                       {0, 1, 2},
                                                       {0, 1, 2, 1, 3, 2, 2, 3, 4},
                                                       {1, 2, 0, 2, 3, 0, 3, 4, 0}};
  for (int mode = 0; mode < 7; ++mode) {
    GltfWriter file;
    file.mesh({{{"mode", mode},
                {"attributes", {{"POSITION", file.accessor({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0}, 3)}}}}});
    const Mesh mesh = load(file).meshes.at(0);
    EXPECT_EQ(mode == 0 ? mesh.points : mode < 4 ? mesh.lines : mesh.corners, wanted[mode]) << mode;
    EXPECT_THAT(mesh.smoothing, Each(0U)) << "without normals it is flat";
  }
}

TEST(Gltf, ReadsInterleavedQuantisedAndSparseData) {
  GltfWriter file;
  // Each vertex: a position and a gap, a normal and a gap.
  const int view = file.view(bytesOf<std::int16_t>({0,  0, 0, 9, 0, 0,      32767, 9,  //
                                                    -5, 0, 0, 9, 0, -32768, 0,     9, 0, 7, 0, 9, 0, 0, 32767, 9}));
  file.json["bufferViews"][view]["byteStride"] = 16;
  json accessor{{"bufferView", view}, {"componentType", 5122}, {"count", 3}, {"type", "VEC3"}};
  const int positions = file.add("accessors", accessor);
  accessor.update({{"byteOffset", 8}, {"normalized", true}});
  const int normals = file.add("accessors", accessor);
  const auto sparse = [&](const std::string& value) {
    return json{{"count", 1},
                {"indices", {{"bufferView", file.view("\2")}, {"componentType", 5121}}},
                {"values", {{"bufferView", file.view(value)}}}};
  };
  file.json["accessors"][positions]["sparse"] = sparse(bytesOf<std::int16_t>({1, 2, 3}));
  const int moved = file.add(
      "accessors",
      {{"componentType", 5126}, {"count", 3}, {"type", "VEC3"}, {"sparse", sparse(bytesOf<float>({0, 0, 8}))}});
  file.mesh({{{"attributes",
               {{"POSITION", positions},
                {"NORMAL", normals},
                {"COLOR_0", file.accessor<std::uint8_t>({255, 51, 0, 0, 0, 0, 0, 0, 0}, 3, true)},
                {"TEXCOORD_0", file.accessor<std::uint16_t>({0, 0, 65535, 13107, 0, 0}, 2, true)}}},
              {"targets", json::array({{{"POSITION", moved}}})}}});
  file.json["meshes"][0].update(json::parse(R"({"weights": [0.5], "extras": {"targetNames": ["smile"]}})"));
  const Model model = load(file);
  const Mesh& mesh = model.meshes.at(0);
  EXPECT_THAT(mesh.positions, ElementsAre(glm::vec3(0), glm::vec3(-5, 0, 0), glm::vec3(1, 2, 3)));
  EXPECT_THAT(mesh.normals, ElementsAre(glm::vec3(0, 0, 1), glm::vec3(0, -1, 0), glm::vec3(0, 0, 1)));
  EXPECT_THAT(mesh.colors[0], IsNear(Vec4(1, 0.2, 0, 1)));
  EXPECT_THAT(mesh.uvs[1], IsNear(Vec2(1, 0.8))) << "v is turned upward";
  EXPECT_THAT(mesh.morphTargets.at(0).positions, ElementsAre(glm::vec3(0), glm::vec3(0), glm::vec3(0, 0, 8)));
  EXPECT_EQ(mesh.morphTargets[0].name, "smile");
  EXPECT_THAT(model.nodes[0].morphWeights, ElementsAre(0.5));
}

TEST(Gltf, PrimitivesShareTheVerticesThatTheyUse) {
  GltfWriter file;
  const json attributes{{"POSITION", file.accessor({9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 9, 9, 9}, 3)}};
  file.json["materials"] = json::parse(R"([{"name": "unused"}, {"name": "second"}])");
  file.mesh({{{"attributes", attributes}, {"indices", file.accessor<std::uint32_t>({1, 2, 3}, 1)}},
             {{"attributes", attributes}, {"indices", file.accessor<std::uint16_t>({3, 2, 4}, 1)}, {"material", 1}}});
  const Model model = load(file);
  EXPECT_EQ(model.meshes[0].positions.size(), 4U);
  EXPECT_THAT(model.meshes[0].corners, ElementsAre(0, 1, 2, 2, 1, 3));
  EXPECT_THAT(model.meshes[0].materials, ElementsAre(0, 1));
  EXPECT_EQ(model.materials.at(1).name, "second");
}

TEST(Gltf, FindsEmbeddedAndExternalFilesByTheUsualRules) {
  GltfWriter file =
      squareWith(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "emissiveFactor": [1, 1, 1],
                                   "emissiveTexture": {"index": 1}, "normalTexture": {"index": 2}})",
                 {kRed, kRed, kRed});
  file.json["images"] = {{{"uri", "maps/Gr%C3%BCn%20a.PNG"}},
                         {{"uri", "gone%20b.png"}},
                         {{"uri", "data:image/png;base64," + toBase64(kRed)}}};
  const Texts others{
      {"a/my data.bin", file.buffer}, {"a/textures/grün a.png", kRed}, {"a/notes.pdf", file.buffer + "x"}};
  const Model model = pinhole::load("a/m.gltf", "\xEF\xBB\xBF" + file.gltf("my%20data.bin"), others);
  EXPECT_THAT(model.files, ElementsAre("a/m.gltf", "a/my data.bin", "a/textures/grün a.png"));
  EXPECT_THAT(model.materials[0].normalMap.texture->image.rgba, ElementsAre(255, 0, 0, 255));
  EXPECT_EQ(model.materials[0].emission, Vec3(0)) << "its map is missing";
  EXPECT_THAT(model.notices, ElementsAre("The texture \"gone b.png\" was not found."));

  const std::string embedded = file.gltf("data:application/octet-stream;base64," + toBase64(file.buffer));
  EXPECT_EQ(areaOf(pinhole::load("m.gltf", embedded).meshes[0]), 4);
  EXPECT_THAT(errorOf("a/m.gltf", file.gltf("gone.bin"), others),
              HasSubstr("buffers[0]: the file \"gone.bin\" was not found"));
  EXPECT_THAT(errorOf("a/m.gltf", file.gltf("notes.pdf"), others), HasSubstr("is not this model's buffer"));
}

TEST(Gltf, KeepsAMaterialsNumbersMapsAndSamplers) {
  GltfWriter file =
      squareWith(R"({"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
    "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0.5, "roughnessFactor": 0.75,
      "metallicRoughnessTexture": {"index": 0},
      "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
        {"offset": [0.25, 0.5], "rotation": 1.5707963267949, "scale": [2, 3]}}}},
    "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.5, "texCoord": 1},
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_sheen": {}}})");
  file.json["samplers"][0] = {{"wrapS", 33071}, {"wrapT", 33648}, {"magFilter", 9728}, {"minFilter", 9985}};
  const Model model = load(file);
  const FileMaterial& material = model.materials.at(0);
  EXPECT_EQ(Vec4(material.diffuse.value(), material.opacity), Vec4(0.1, 0.2, 0.3, 0.4));
  EXPECT_EQ(Vec4(material.metallic.value(), material.roughness.value(), material.normalScale, material.alphaCutoff),
            Vec4(0.5, 0.75, 2, 0.25));
  EXPECT_EQ(material.emission, Vec3(4, 2, 0));
  EXPECT_EQ(material.alphaMode, Transparency::cutout);
  EXPECT_TRUE(material.doubleSided);
  EXPECT_EQ(material.metallicRoughnessMap.texture, material.diffuseMap.texture);
  EXPECT_EQ(material.diffuseMap.sampler,
            (Sampler{Wrap::clamp, Wrap::mirror, Filter::nearest, Filter::linear, Mipmap::nearest}));
  // In glTF's terms (0.5, 0.25) is scaled to (1, 0.75), turned to (0.75, −1) and moved to (1, −0.5).
  EXPECT_THAT(material.diffuseMap.uvMatrix() * Vec3(0.5, 1 - 0.25, 1), IsNear(Vec3(1, 1 + 0.5, 1)));
  EXPECT_THAT(model.notices, ElementsAre(HasSubstr("KHR_materials_sheen"), HasSubstr("second set")));
  EXPECT_EQ(load(squareWith(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0]}})")).materials[0].opacity, 1);
}

TEST(Gltf, SpecularGlossinessBecomesMetallicRoughness) {
  const auto materialOf = [](const std::string& members, const std::vector<std::string>& images = {kRed}) {
    const std::string text = R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {)" + members + "}}}";
    return load(squareWith(text.c_str(), images)).materials.at(0);
  };
  const FileMaterial plastic =
      materialOf(R"("diffuseFactor": [0.8, 0, 0, 1], "specularFactor": [0.04, 0.04, 0.04], "glossinessFactor": 0.75)");
  EXPECT_NEAR(plastic.diffuse.value().x, 0.8, 1e-4);
  EXPECT_NEAR(plastic.metallic.value(), 0, 1e-4);
  EXPECT_EQ(plastic.roughness, 0.25);
  // A gold texel, and a green one that is no metal.
  const FileMaterial mapped =
      materialOf(R"("diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1})",
                 {pngOf({0, 0, 0, 255, 0, 150, 0, 255}), pngOf({255, 200, 90, 200, 40, 40, 40, 55})});
  EXPECT_THAT(mapped.diffuseMap.texture->image.rgba, ElementsAre(255, 200, 90, 255, 0, 150, 0, 255));
  EXPECT_THAT(mapped.metallicRoughnessMap.texture->image.rgba, ElementsAre(0, 55, 255, 255, 0, 200, 0, 255));
}

TEST(Gltf, KeepsSkinsClipsAndCameras) {
  GltfWriter file;
  json& attributes = file.mesh({file.square()})["attributes"];
  attributes["JOINTS_0"] = file.accessor<std::uint8_t>({1, 0, 9, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 4);
  attributes["WEIGHTS_0"] = file.accessor({3, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}, 4);
  file.json["nodes"] = json::parse(R"([{"mesh": 0, "skin": 0, "children": [1]}, {"name": "eye", "camera": 0},
    {"name": "hand", "matrix": [0, 2, 0, 0,  -2, 0, 0, 0,  0, 0, 2, 0,  1, 0, 0, 1]}, {"name": "arm", "children": [2]}])");
  std::vector<float> matrices(32);
  matrices[16 + 13] = -4;
  file.add("skins", {{"joints", {3, 2}}, {"inverseBindMatrices", file.accessor(matrices, 16)}});
  file.add("cameras", json::parse(R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 0.5}})"));
  const int times = file.accessor({0.5, 2}, 1);
  file.add("animations", {{"name", "wave"},
                          {"samplers", json::array({{{"input", times},
                                                     {"interpolation", "CUBICSPLINE"},
                                                     {"output", file.accessor(std::vector<float>(18, 1), 3)}}})},
                          {"channels", json::parse(R"([{"sampler": 0, "target": {"node": 2, "path": "scale"}}])")}});
  const Model model = load(file);
  const Skin& skin = model.skins.at(model.nodes[0].skin.value());
  const Node& hand = model.nodes.at(skin.joints.at(1));
  EXPECT_EQ(hand.name, "hand") << "it is outside the scene";
  EXPECT_EQ(hand.parent, skin.joints[0]);
  EXPECT_EQ(skin.jointFromMesh[1][3].y, -4);
  EXPECT_EQ(model.meshes[0].jointWeights[0].weights, glm::vec4(0.75, 0.25, 0, 0));
  EXPECT_EQ(model.meshes[0].jointWeights[0].joints.x, 1);
  EXPECT_EQ(model.meshes[0].jointWeights[3].weights, glm::vec4(1, 0, 0, 0));
  EXPECT_EQ(model.clips.at(0).duration, 2);
  EXPECT_EQ(model.clips[0].channels.at(0).node, skin.joints[1]);
  EXPECT_EQ(model.clips[0].channels[0].width(), 3U);
  EXPECT_THAT(transformPoint(hand.trs.value().matrix(), {1, 0, 0}), IsNear(Vec3(1, 2, 0)));
  EXPECT_NEAR(model.cameras.at(0).fovy, 180 / std::numbers::pi, 1e-9);
  EXPECT_EQ(model.cameras[0].name, "eye");
  EXPECT_FALSE(model.cameras[0].farPlane);

  file.json["skins"][0]["joints"] = {3};
  EXPECT_EQ(errorOf("m.glb", file.glb()), "m.glb: nodes[0]: its mesh names joint 1, but its skin has 1");
}

TEST(Gltf, NamesThePlaceAndTheCause) {
  const std::vector<std::array<const char*, 3>> faults{
      {"/extensionsRequired", R"(["KHR_texture_basisu"])", "it requires the extension \"KHR_texture_basisu\""},
      {"/asset/version", R"("1.0")", "only glTF 2 is read"},
      {"/nodes/0/children", "[0]", "nodes[0]: it is its own ancestor"},
      {"/nodes/0/mesh", "4", "nodes[0]: there is no meshes[4]"},
      {"/nodes/0/scale", "[1, 2]", "nodes[0]: its scale must have 3 numbers"},
      {"/scenes/0/nodes", "[]", "its scene has nothing to draw"},
      {"/meshes/0/primitives/0/material", "1", "meshes[0]: there is no materials[1]"},
      {"/meshes/0/primitives/0/attributes/NORMAL", "1",
       "meshes[0].primitives[0].NORMAL: accessors[1] has the wrong type"},
      {"/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/bufferView", "0",
       "meshes[0].primitives[0]: its Draco data is damaged"},
      {"/accessors/0/count", "3", "meshes[0].primitives[0]: there is no vertex 3: the primitive has 3"},
      {"/accessors/1/count", "3", "accessors[1]: it has 3 elements, where 4 are needed"},
      {"/accessors/0/count", "5", "accessors[0]: it reaches past the end of bufferViews[0]"},
      {"/accessors/0", R"({"componentType": 5126, "count": 100000000, "type": "VEC3"})",
       "accessors[0]: it has a large count and no data"},
      {"/bufferViews/1/byteOffset", "18446744073709551615", "bufferViews[1]: it reaches past the end of its buffer"},
      {"/bufferViews/0/extensions/EXT_meshopt_compression",
       R"({"buffer": 0, "byteLength": 48, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES"})",
       "bufferViews[0]: its meshopt data is damaged"}};
  GltfWriter good;
  good.mesh({good.square()});
  for (const auto& [place, value, cause] : faults) {
    GltfWriter file = good;
    file.json[json::json_pointer(place)] = json::parse(value);
    EXPECT_THAT(errorOf("m.glb", file.glb()), testing::StartsWith(std::string("m.glb: ") + cause));
  }
  EXPECT_THAT(errorOf("m.glb", good.glb().substr(0, 100)), HasSubstr("cut short: it has 100 of its"));
  EXPECT_EQ(errorOf("m.gltf", "{\n \"asset\": oops}"), "m.gltf:2: the JSON is damaged at column 11");
  EXPECT_EQ(errorOf("m.gltf", "<!DOCTYPE html>"), "m.gltf: this is not a glTF model");
  EXPECT_THAT(errorOf("m.gltf", std::string(100000, '[') + std::string(100000, ']')), HasSubstr("nested too deeply"));
}

}  // namespace
}  // namespace pinhole
