// Reads the OBJ and OFF files of Debian's package assimp-testmodels.

#include <gmock/gmock.h>

#include "import/import.h"
#include "mesh_area.h"
#include "platform/errors.h"
#include "shell/native/native.h"

namespace pinhole {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class AssimpModels : public testing::Test {
 protected:
  void SetUp() override {
    if (diskStorage().list(folder_ + "OBJ").empty()) GTEST_SKIP() << "assimp-testmodels is not installed";
  }

  Model load(const std::string& name) const {
    Progress progress;
    return loadModel(diskStorage(), folder_ + name, progress);
  }

 private:
  std::string folder_ = "/usr/share/assimp/models/";
};

/// Taken from each file's text without Pinhole: its `v` lines, n − 2 triangles for a face of n corners, the faces'
/// areas by Newell's formula, and the different `usemtl` lines.
struct Figures {
  const char* name;
  std::size_t vertices;
  std::size_t triangles;
  double area;
  std::size_t lines = 0;
  std::size_t points = 0;
  std::size_t materials = 1;
};

constexpr Figures kFigures[]{
    {"OBJ/WusonOBJ.obj", 2117, 3732, 9.0258},
    {"OBJ/box.obj", 8, 12, 6},
    {"OBJ/box_UTF16BE.obj", 8, 12, 6},
    {"OBJ/box_longline.obj", 8, 944, 239},
    {"OBJ/box_mat_with_spaces.obj", 8, 12, 6},
    {"OBJ/box_without_lineending.obj", 8, 12, 6},
    {"OBJ/concave_polygon.obj", 64, 64, 0.245497},
    {"OBJ/cube_mtllib_after_g.obj", 8, 12, 6},
    {.name = "OBJ/cube_usemtl.obj", .vertices = 8, .triangles = 12, .area = 6, .materials = 3},
    {"OBJ/cube_with_vertexcolors.obj", 8, 12, 6},
    {"OBJ/cube_with_vertexcolors_uni.obj", 8, 12, 6},
    {"OBJ/empty_mat.obj", 130, 256, 21.7672},
    {"OBJ/multiple_spaces.obj", 4, 1, 2.59808},
    {.name = "OBJ/point_cloud.obj", .vertices = 3, .points = 3},
    {.name = "OBJ/regr01.obj", .vertices = 2108, .triangles = 2710, .area = 9.67789e6, .materials = 12},
    {"OBJ/regr_3429812.obj", 4, 4, 2.35962e-5},
    {"OBJ/space_in_material_name.obj", 64, 64, 0.245497},
    {.name = "OBJ/spider.obj", .vertices = 762, .triangles = 1368, .area = 33275.9, .materials = 4},
    {.name = "OBJ/testline.obj", .vertices = 8, .lines = 18},
    {.name = "OBJ/testmixed.obj", .vertices = 8, .triangles = 12, .area = 6, .lines = 18, .points = 24},
    {.name = "OBJ/testpoints.obj", .vertices = 8, .points = 24},
    {"OFF/Cube.off", 8, 12, 6},
    {"OFF/Wuson.off", 3205, 3732, 9.0258},
};

TEST_F(AssimpModels, HaveTheCountsAndAreasOfTheirText) {
  for (const Figures& wanted : kFigures) {
    SCOPED_TRACE(wanted.name);
    const Model model = load(wanted.name);
    const Mesh& mesh = model.meshes.front();
    EXPECT_EQ(mesh.positions.size(), wanted.vertices);
    EXPECT_EQ(mesh.triangleCount(), wanted.triangles);
    EXPECT_NEAR(areaOf(mesh), wanted.area, 1e-4 * wanted.area);
    EXPECT_EQ(mesh.lines.size() / 2, wanted.lines);
    EXPECT_EQ(mesh.points.size(), wanted.points);
    EXPECT_EQ(model.materials.size(), wanted.materials);
  }
}

TEST_F(AssimpModels, TheSpiderUsesFourOfItsFiveTextures) {
  std::vector<std::string> names;
  for (const std::string& file : load("OBJ/spider.obj").files) names.push_back(lastPart(file));
  EXPECT_THAT(names, ElementsAre("spider.obj", "spider.mtl", "SpiderTex.jpg", "wal67ar_small.jpg", "drkwood2.jpg",
                                 "engineflare1.jpg"));
}

TEST_F(AssimpModels, BrokenFilesAreRefusedAtTheirLine) {
  EXPECT_THAT([&] { load("OBJ/number_formats.obj"); },
              ThrowsMessage<InputError>(HasSubstr(":11: expected a coordinate, but found \"3.1+e2\"")));
  EXPECT_THAT([&] { load("OFF/invalid.off"); }, ThrowsMessage<InputError>(HasSubstr("invalid.off:8: ")));
}

}  // namespace
}  // namespace pinhole
