#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "geometry/polygons.h"
#include "geometry/shapes.h"
#include "geometry/surface.h"
#include "geometry/triangulate.h"
#include "mesh_area.h"

namespace pinhole {
namespace {

constexpr double kPi = std::numbers::pi;
using Outline = std::vector<glm::vec3>;
using Faces = std::vector<std::vector<std::uint32_t>>;

Model modelOf(const Outline& positions, const Faces& faces, const std::vector<std::uint32_t>& smoothing = {}) {
  Model model{.meshes = {Mesh{positions}}, .materials = {FileMaterial{}}};
  Polygons polygons;
  for (const auto& face : faces) {
    polygons.corners.insert(polygons.corners.end(), face.begin(), face.end());
    polygons.close(static_cast<std::uint32_t>(face.size()));
  }
  polygons.smoothing = smoothing;
  for (const glm::vec3& position : positions) model.meshes.front().bounds.add(Vec3(position));
  completeMesh(model.meshes.front(), polygons);
  return model;
}

/// Triangles that share the outline's boundary cover it exactly if none is wound backwards, which is so if their
/// unsigned areas add up to the shoelace formula's.
void expectExactCover(const Outline& outline) {
  Vec3 shoelace(0);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    shoelace += glm::cross(Vec3(outline[i]), Vec3(outline[(i + 1) % outline.size()]));
  }
  std::vector<CornerTriple> triangles;
  triangulate(outline, triangles);
  ASSERT_EQ(triangles.size(), outline.size() - 2);
  double covered = 0;
  for (const auto& [a, b, c] : triangles) {
    covered += glm::length(glm::cross(Vec3(outline[b]) - Vec3(outline[a]), Vec3(outline[c]) - Vec3(outline[a])));
  }
  EXPECT_NEAR(covered, glm::length(shoelace), 1e-9 * covered);
}

void expectExactCoverInEveryPlacement(Outline outline) {
  for (int side = 0; side < 6; ++side) {
    for (std::size_t start = 0; start < outline.size(); ++start) {
      expectExactCover(outline);
      std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    }
    std::reverse(outline.begin(), outline.end());
    for (glm::vec3& p : outline) p = {p.y + 3, p.z - 7, p.x};
  }
}

Outline flat(const std::vector<glm::vec2>& points) {
  Outline outline;
  for (const glm::vec2& point : points) outline.emplace_back(point, 0);
  return outline;
}

TEST(Triangulate, CoversAwkwardOutlines) {
  const std::vector<std::vector<glm::vec2>> outlines{
      {{0, 0}, {1, 6}, {0, 5}, {-1, 6}},                                                  // A dart.
      {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}},                                   // An L.
      {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {2, 1}, {1, 1}, {0, 1}},                   // Corners on straight edges.
      {{0, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}},           // Repeated corners.
      {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}},   // A hole.
      {{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}},                   // Squares that touch.
      {{0, 0}, {1, 0}, {3, 1}, {5, 0}, {6, -1}, {6, 0}, {5, 0}, {3, 1}, {1, 0}, {0, 1}},  // Islands on a bent thread.
      {{0, 0}, {4, 0}, {4, 4}, {2, 4}, {2, 1}, {2, 4}, {0, 4}},                           // A slit.
  };
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    SCOPED_TRACE(i);
    expectExactCoverInEveryPlacement(flat(outlines[i]));
  }
}

/// The outline of a random patch of grid cells: full of straight corners, and of points that it passes twice. Cells
/// that meet at a corner only count as joined if `diagonal`.
Outline patchOutline(std::mt19937& random, bool diagonal) {
  constexpr int kSide = 8;
  const std::uint64_t cells = std::uniform_int_distribution<std::uint64_t>()(random) | random() * 0x100000001 | 1;
  const auto filled = [&](const glm::ivec2& twice) {
    if (std::min(twice.x, twice.y) < 0 || std::max(twice.x, twice.y) >= 2 * kSide) return false;
    return (cells >> (twice.x / 2 + kSide * (twice.y / 2)) & 1) != 0;
  };
  Outline outline;
  glm::ivec2 at(0, 0);
  glm::ivec2 heading(1, 0);
  do {
    outline.emplace_back(at, 0);
    at += heading;
    const glm::ivec2 left(-heading.y, heading.x);
    const bool aheadLeft = filled(2 * at + heading + left);
    const bool aheadRight = filled(2 * at + heading - left);
    heading = aheadRight && (aheadLeft || diagonal) ? -left : aheadLeft ? heading : left;
  } while (at != glm::ivec2(0, 0));
  return outline;
}

TEST(Triangulate, CoversRandomOutlines) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    expectExactCover(patchOutline(random, round % 2));
  }
}

TEST(Triangulate, CoversSlitsWithRepeatedPointsOfAllSizes) {
  std::mt19937 random(5);
  std::uniform_real_distribution<float> unit(0, 1);
  for (int round = 0; round < 500 && !HasFailure(); ++round) {
    const glm::vec2 mouth(300 + unit(random), 200 + unit(random));
    const glm::vec2 bend(20 + unit(random), 1 + unit(random));
    const glm::vec2 tip(1e-3F * unit(random), 1e-3F * unit(random));
    expectExactCover(flat({{-400, -400}, {400, -400}, mouth, bend, bend, tip, tip, bend, mouth, {-400, 400}}));
  }
}

TEST(Triangulate, CoversHugeOutlines) {
  constexpr int kCorners = 100000;
  std::mt19937 random(2);
  Outline circle, star, spiral;
  for (int i = 0; i < kCorners; ++i) {
    const double angle = 2 * kPi * i / kCorners;
    const Vec3 direction(std::cos(angle), std::sin(angle), 0);
    circle.emplace_back(direction);
    star.emplace_back(direction * (1.0 + static_cast<double>(random() % 1000) / 500));
    const double along = 0.004 * std::min(i, kCorners - 1 - i);
    spiral.emplace_back(Vec3(std::cos(along), std::sin(along), 0) * (along + (i < kCorners / 2 ? 4 : 1)));
  }
  for (const Outline& outline : {circle, star, spiral}) expectExactCover(outline);
}

TEST(Triangulate, EndsOnTangles) {
  std::mt19937 random(3);
  for (const unsigned spread : {1U, 3U, 1000U}) {
    Outline outline(5000);
    for (glm::vec3& point : outline) point = {random() % spread, random() % spread, random() % spread};
    std::vector<CornerTriple> triangles;
    triangulate(outline, triangles);
    EXPECT_EQ(triangles.size(), 4998U);
  }
}

TEST(Polygons, KeepTheirNumbersAndEdges) {
  const Mesh mesh =
      modelOf(flat({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}), {{0, 1}, {0, 1, 2, 3, 4, 5}}).meshes.front();
  EXPECT_EQ(mesh.lines, (std::vector<std::uint32_t>{0, 1}));
  EXPECT_EQ(mesh.polygons, std::vector<std::uint32_t>(4, 1));
  double perimeter = 0;
  for (std::size_t c = 0; c < 12; ++c) {
    if (mesh.edgesOf(c / 3) >> c % 3 & 1) {
      perimeter += glm::distance(mesh.positionAt(c), mesh.positionAt(c / 3 * 3 + (c + 1) % 3));
    }
  }
  EXPECT_EQ(perimeter, 8);
  const Facet facet = facetOf(mesh, 2);
  EXPECT_LT(glm::distance(facet.centroid, glm::vec3(5, 5, 0) / 6.0F), 1e-6);
  EXPECT_EQ(facet.normal, glm::vec3(0, 0, 1));
  EXPECT_EQ(facet.firstTriangle, 0U);
  EXPECT_EQ(facet.triangleCount, 4U);
}

struct Boxes {
  Outline positions;
  Faces faces;

  Boxes& add(const Vec3& center, double half, bool inward = false) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    for (const Vec3& corner : Bounds{center - half, center + half}.corners()) positions.emplace_back(corner);
    for (auto face : Faces{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}) {
      for (std::uint32_t& index : face) index += first;
      if (inward) std::reverse(face.begin(), face.end());
      faces.push_back(face);
    }
    return *this;
  }

  /// Gives every face vertices of its own.
  Boxes& unweld() {
    for (auto& face : faces) {
      for (std::uint32_t& index : face) {
        positions.push_back(glm::vec3(positions[index]));
        index = static_cast<std::uint32_t>(positions.size() - 1);
      }
    }
    return *this;
  }

  Model model() const { return modelOf(positions, faces); }
  Winding winding() const { return model().meshes.front().winding; }
};

constexpr Vec3 kOrigin{0, 0, 0};

TEST(Winding, OfOneShell) {
  EXPECT_EQ(Boxes().add({50, 0, 0}, 1).winding(), Winding::outward);
  EXPECT_EQ(Boxes().add({50, 0, 0}, 1, true).winding(), Winding::inward);
  EXPECT_EQ(Boxes().add(kOrigin, 1, true).unweld().winding(), Winding::inward);
  Boxes box = Boxes().add(kOrigin, 1);
  std::reverse(box.faces[2].begin(), box.faces[2].end());
  EXPECT_EQ(box.winding(), Winding::mixed);
  EXPECT_TRUE(box.model().meshes.front().closed);
  box.faces.pop_back();
  EXPECT_EQ(box.winding(), Winding::open);
  EXPECT_FALSE(box.model().meshes.front().closed);
}

TEST(Winding, TellsCavitiesFromMistakes) {
  EXPECT_EQ(Boxes().add(kOrigin, 2).add(kOrigin, 1, true).winding(), Winding::outward);
  EXPECT_EQ(Boxes().add(kOrigin, 1).add(kOrigin, 2, true).unweld().winding(), Winding::inward);
  EXPECT_EQ(Boxes().add(kOrigin, 2).add({5, 0, 0}, 1, true).winding(), Winding::mixed);
  EXPECT_EQ(Boxes().add(kOrigin, 2).add({2, 0, 0}, 1, true).winding(), Winding::mixed) << "pokes out";
  EXPECT_EQ(Boxes().add(kOrigin, 2).add({3, 3, 3}, 1, true).winding(), Winding::mixed) << "touches at a corner";
  EXPECT_EQ(Boxes().add({0, 0, -5}, 2).add({0, 0, 5}, 2).add(kOrigin, 1, true).winding(), Winding::mixed) << "between";
}

/// Expects each corner's normal to be the direction `wanted(position, normal of the triangle as drawn)`.
template <typename Wanted>
void expectNormals(const Surface& surface, Wanted wanted, double tolerance = 1e-4) {
  ASSERT_FALSE(surface.indices.empty());
  for (std::size_t c = 0; c < surface.indices.size(); ++c) {
    const auto at = [&](std::size_t i) { return Vec3(surface.positions[surface.indices[c / 3 * 3 + i]]); };
    const Vec3 normal = glm::normalize(wanted(at(c % 3), glm::cross(at(1) - at(0), at(2) - at(0))));
    ASSERT_LT(glm::distance(Vec3(surface.normals[surface.indices[c]]), normal), tolerance) << "corner " << c;
  }
}

Vec3 radial(const Vec3& position, const Vec3& /*face*/) {
  return position;
}

Vec3 faceted(const Vec3& /*position*/, const Vec3& face) {
  return face;
}

TEST(Surface, SplitsAtTheCreaseAngle) {
  const Model box = Boxes().add(kOrigin, 1).model();
  expectNormals(makeSurface(box, {.creaseAngle = 89}), faceted);
  EXPECT_EQ(makeSurface(box, {.creaseAngle = 89}).positions.size(), 24U);
  expectNormals(makeSurface(box, {.creaseAngle = 91}), radial);
  EXPECT_EQ(makeSurface(box, {.creaseAngle = 91}).positions, box.meshes.front().positions);
  expectNormals(makeSurface(Boxes().add(kOrigin, 1).unweld().model(), {.creaseAngle = 180}), radial);
  expectNormals(makeSurface(Boxes().add(kOrigin, 1, true).model(), {.creaseAngle = 91, .windingFlipped = true}),
                radial);
}

TEST(Surface, SmoothsALargeSphereAndKeepsACylindersRim) {
  expectNormals(makeSurface(*makeShape("sphere", 300), {.ownNormals = false}), radial, 3e-3);
  expectNormals(makeSurface(*makeShape("cylinder", 32), {.ownNormals = false}),
                [](const Vec3& p, const Vec3& face) { return std::abs(face.y) > 1e-6 ? face : Vec3(p.x, 0, p.z); });
}

TEST(Surface, PrefersNormalsThenGroupsThenTheAngle) {
  const Boxes box = Boxes().add(kOrigin, 1);
  Model model = modelOf(box.positions, box.faces, {1, 1, 1, 1, 1, 1});
  expectNormals(makeSurface(model, {}), radial);
  expectNormals(makeSurface(model, {.ownNormals = false}), faceted);
  expectNormals(makeSurface(modelOf(box.positions, box.faces, {1, 2, 3, 0, 0, 0}), {.creaseAngle = 180}), faceted);

  model.meshes.front().smoothing.assign(12, 0);
  model.meshes.front().normals = box.positions;
  expectNormals(makeSurface(model, {}), radial);
  for (glm::vec3& normal : model.meshes.front().normals) normal = -normal;
  expectNormals(makeSurface(model, {}), radial);
}

/// Three different points on one line, whose differences have too many bits for their products to be exact in double.
Outline collinearPoints(std::mt19937& random) {
  std::uniform_real_distribution<float> length(1, 2);
  Outline points;
  for (const float scale : {1e-4F, 1.0F, 300.0F}) points.push_back(glm::vec3(1, 2, -4) * (scale * length(random)));
  return points;
}

TEST(Surface, IgnoresTrianglesWithoutAreaAlsoWhereMultiplyAddsAreFused) {
  std::mt19937 random(4);
  for (int round = 0; round < 200 && !HasFailure(); ++round) {
    Outline positions = collinearPoints(random);
    positions.push_back(positions[1] + glm::vec3(2, -1, 0));
    positions.push_back(positions[1] + glm::vec3(0, 0, 1));
    const Model model = modelOf(positions, {{0, 1, 2}, {0, 2, 2}, {1, 3, 4}});
    EXPECT_EQ(areaVectorOf(model.meshes.front(), 0), Vec3(0));
    EXPECT_EQ(areaVectorOf(model.meshes.front(), 1), Vec3(0));
    // The flat triangle has an angle of 180° at vertex 1, so any normal of its own would outweigh the real one's.
    const Surface surface = makeSurface(model, {.creaseAngle = 180});
    EXPECT_LT(glm::distance(Vec3(surface.normals[surface.indices[6]]), Vec3(-1, -2, 0) / std::sqrt(5)), 1e-4);
  }
}

TEST(Surface, FillsInMissingColours) {
  Model model = modelOf(flat({{0, 0}, {1, 0}, {1, 1}, {0, 1}}), {{0, 1, 2}, {0, 2, 3}});
  model.meshes.front().colors = {{0, 0, 0, 0}, {1, 0, 0, 1}, {0, 0, 0, 0}, {0, 0, 0, 0}};
  model.meshes.front().materials = {0, 1};
  model.materials.push_back({.diffuse = Vec3(0, 0, 1)});
  const Surface surface = makeSurface(model, {});
  EXPECT_EQ(surface.colors[surface.indices[0]], glm::vec3(0.8F));
  EXPECT_EQ(surface.colors[surface.indices[1]], glm::vec3(1, 0, 0));
  EXPECT_EQ(surface.colors[surface.indices[3]], glm::vec3(1));
}

double uvArea(const Surface& surface) {
  double twice = 0;
  for (std::size_t c = 0; c < surface.indices.size(); c += 3) {
    const glm::vec2 a = surface.uvs[surface.indices[c + 1]] - surface.uvs[surface.indices[c]];
    const glm::vec2 b = surface.uvs[surface.indices[c + 2]] - surface.uvs[surface.indices[c]];
    twice += a.x * b.y - a.y * b.x;
  }
  return twice / 2;
}

TEST(Surface, MapsTexturesUnmirroredAndWithoutASmearedSeam) {
  EXPECT_NEAR(uvArea(makeSurface(Boxes().add({4, 5, 6}, 2).model(), {.mapping = Mapping::box})), 6, 1e-5);
  EXPECT_NEAR(uvArea(makeSurface(*makeShape("plane", 64), {.mapping = Mapping::planar})), 1, 1e-5);
  EXPECT_NEAR(uvArea(makeSurface(*makeShape("cylinder", 30), {.mapping = Mapping::cylindrical})), 1, 1e-5);
  EXPECT_NEAR(uvArea(makeSurface(*makeShape("cube", 32), {})), 6, 1e-5);
  EXPECT_NEAR(uvArea(makeSurface(*makeShape("torus", 32), {})), 1, 1e-5);
  EXPECT_TRUE(makeSurface(Boxes().add(kOrigin, 1).model(), {}).uvs.empty());
}

TEST(Shapes, HaveTheAreasOfTheirFormulas) {
  const std::vector<std::pair<const char*, double>> areas{
      {"cube", 24},          {"sphere", 4 * kPi}, {"torus", 4 * kPi * kPi * 0.7 * 0.3}, {"plane", 4},
      {"cylinder", 6 * kPi}, {"triangle", 2},     {"pyramid", 4 + 4 * std::sqrt(5)}};
  for (const auto& [name, area] : areas)
    EXPECT_NEAR(areaOf(makeShape(name, 128)->meshes.front()), area, area * 1e-3) << name;
  EXPECT_FALSE(makeShape("kettle", 32));
  EXPECT_EQ(makeShape("cube", 32)->meshes.front().positions.size(), 8U);
  const Bounds teapot = makeShape("teapot", 64)->meshes.front().bounds;
  EXPECT_LT(glm::distance(teapot.min, Vec3(-1.5, 0, -1)), 1e-6);
  EXPECT_LT(glm::distance(teapot.max, Vec3(1.717, 1.575, 1)), 2e-3);
}

TEST(Shapes, AreClosedAndFaceOutward) {
  for (const std::string_view name : shapeNames()) {
    for (const int detail : {3, 4, 7, 32, 50, 101}) {
      const Mesh mesh = makeShape(name, detail)->meshes.front();
      const bool sheet = name == "plane" || name == "triangle";
      EXPECT_EQ(mesh.winding, sheet ? Winding::open : Winding::outward) << name << detail;
      if (detail != 50) continue;
      for (std::size_t c = 0; c < mesh.corners.size(); ++c) {
        ASSERT_GT(glm::dot(mesh.normals[mesh.normalIndices()[c]], facetOf(mesh, c / 3).normal), 0.5) << name << c;
      }
    }
  }
}

TEST(Image, HalvingAnOddSideMovesNothing) {
  Image ramp{15, 1};
  for (int x = 0; x < 15; ++x) ramp.rgba.insert(ramp.rgba.end(), 4, 16 * x + 8);  // 240 times its share of the width.
  const Image half = halved(ramp);
  ASSERT_EQ(half.width, 7);
  for (int x = 0; x < 7; ++x) EXPECT_NEAR(*half.pixel(x, 0), 240 * (x + 0.5) / 7, 1);
}

TEST(Image, HalvesEvenSidesByABoxFilter) {
  const Image image{2, 2, {0, 0, 0, 255, 100, 0, 0, 255, 200, 0, 0, 255, 100, 40, 0, 255}};
  EXPECT_EQ(halved(image).rgba, (std::vector<std::uint8_t>{100, 10, 0, 255}));
  EXPECT_EQ(halved(Image{1, 2, {10, 10, 10, 10, 30, 30, 30, 30}}).rgba, std::vector<std::uint8_t>(4, 20));
}

}  // namespace
}  // namespace pinhole
