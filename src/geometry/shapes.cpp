#include "geometry/shapes.h"

#include <algorithm>
#include <numbers>

#include "geometry/shape_builder.h"
#include "geometry/skinned_shapes.h"

namespace pinhole {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr Vec3 kUp{0, 1, 0};
constexpr std::array<Vec2, 4> kSquareUvs{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
constexpr std::array<Vec2, 3> kTriangleUvs{{{0, 0}, {1, 0}, {0.5, 1}}};
constexpr std::array<Vec3, 4> kWalls{{{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}}};

/// The horizontal direction after `u` turns about y, starting at the back so that a texture's middle faces +z.
Vec3 outward(double u) {
  return {-std::sin(2 * kPi * u), 0, -std::cos(2 * kPi * u)};
}

/// The side of the cube ±1 that faces `normal`.
void addSide(ShapeBuilder& builder, const Vec3& normal, const Vec3& up) {
  const Vec3 right = glm::cross(up, normal);
  builder.polygon(std::array{normal - right - up, normal + right - up, normal + right + up, normal - right + up},
                  kSquareUvs);
}

void addCube(ShapeBuilder& builder, int /*detail*/) {
  for (const Vec3& wall : kWalls) addSide(builder, wall, kUp);
  addSide(builder, kUp, {0, 0, -1});
  addSide(builder, -kUp, {0, 0, 1});
}

void addSphere(ShapeBuilder& builder, int detail) {
  builder.sheet(detail, std::max(2, detail / 2), [](double u, double v) {
    const Vec3 point = outward(u) * std::sin(kPi * v) - kUp * std::cos(kPi * v);
    return ShapePoint{point, point, {u, v}};
  });
}

void addCylinder(ShapeBuilder& builder, int detail) {
  builder.sheet(detail, 1, [](double u, double v) {
    return ShapePoint{outward(u) + kUp * (2 * v - 1), outward(u), {u, v}};
  });
  for (const double y : {1.0, -1.0}) {
    std::vector<Vec3> rim;
    std::vector<Vec2> uvs;
    for (int i = 0; i < detail; ++i) {
      rim.push_back(outward(y * i / detail) + kUp * y);
      uvs.emplace_back(0.5 + rim.back().x / 2, 0.5 - y * rim.back().z / 2);
    }
    builder.polygon(rim, uvs);
  }
}

void addTorus(ShapeBuilder& builder, int detail) {
  builder.sheet(detail, detail, [](double u, double v) {
    const Vec3 normal = -outward(u) * std::cos(2 * kPi * v) - kUp * std::sin(2 * kPi * v);
    return ShapePoint{0.7 * outward(u) + 0.3 * normal, normal, {u, v}};
  });
}

void addPyramid(ShapeBuilder& builder, int /*detail*/) {
  for (const Vec3& wall : kWalls) {
    const Vec3 right = glm::cross(kUp, wall);
    builder.polygon(std::array{wall - right - kUp, wall + right - kUp, kUp}, kTriangleUvs);
  }
  addSide(builder, -kUp, {0, 0, 1});
}

void addPlane(ShapeBuilder& builder, int detail) {
  const int squares = std::max(1, detail / 32);
  builder.sheet(squares, squares, [](double u, double v) {
    return ShapePoint{{2 * u - 1, 0, 1 - 2 * v}, kUp, {u, v}};
  });
}

void addTriangle(ShapeBuilder& builder, int /*detail*/) {
  builder.polygon(std::array{Vec3(-1, -1, 0), Vec3(1, -1, 0), kUp}, kTriangleUvs);
}

void addTeapotWithDetail(ShapeBuilder& builder, int detail) {
  addTeapot(builder, std::max(2, (detail + 2) / 4));
}

constexpr std::array<std::string_view, 10> kNames{"cube",  "sphere",   "cylinder", "torus", "pyramid",
                                                  "plane", "triangle", "teapot",   "arm",   "figure"};
constexpr std::array kMakers{addCube,    addSphere, addCylinder, addTorus,
                             addPyramid, addPlane,  addTriangle, addTeapotWithDetail};

}  // namespace

std::span<const std::string_view> shapeNames() {
  return kNames;
}

std::optional<Model> makeShape(std::string_view name, int detail) {
  const auto found = std::ranges::find(kNames, name);
  if (found == kNames.end()) return std::nullopt;
  detail = std::clamp(detail, 3, 512);
  if (name == "arm") return makeArm(detail);
  if (name == "figure") return makeFigure(detail);
  ShapeBuilder builder;
  kMakers[found - kNames.begin()](builder, detail);
  Model model{.materials = {FileMaterial{}}};
  model.meshes.front() = std::move(builder).finish();
  return model;
}

}  // namespace pinhole
