#include <algorithm>
#include <locale>
#include <sstream>

#include "embedded/embedded.h"
#include "geometry/shape_builder.h"

namespace pinhole {
namespace {

using Curve = std::array<Vec3, 4>;
using Patch = std::array<Curve, 4>;

/// The published patches, stood on y = 0 at half their size.
std::vector<Patch> readPatches() {
  std::istringstream text{std::string(embeddedFiles().at("assets/teapot.txt"))};
  text.imbue(std::locale::classic());
  while (text.peek() == '#') text.ignore(1000, '\n');
  std::size_t pointCount = 0;
  std::size_t patchCount = 0;
  text >> pointCount >> patchCount;
  std::vector<Vec3> points(pointCount);
  for (Vec3& point : points) {
    text >> point.x >> point.z >> point.y;
    point *= Vec3(0.5, 0.5, -0.5);
  }
  std::vector<Patch> patches(patchCount);
  for (Patch& patch : patches) {
    for (int i = 0; i < 16; ++i) {
      std::size_t index = 0;
      text >> index;
      patch[i / 4][i % 4] = points.at(index);
    }
  }
  return patches;
}

Vec3 pointOn(const Curve& p, double t) {
  const double s = 1 - t;
  return s * s * s * p[0] + 3 * s * s * t * p[1] + 3 * s * t * t * p[2] + t * t * t * p[3];
}

Vec3 tangentOn(const Curve& p, double t) {
  const double s = 1 - t;
  return 3 * s * s * (p[1] - p[0]) + 6 * s * t * (p[2] - p[1]) + 3 * t * t * (p[3] - p[2]);
}

/// `of(row, s)` for each row: the control points of a curve across the rows.
Curve across(const Patch& patch, double s, Vec3 (*of)(const Curve&, double)) {
  return {of(patch[0], s), of(patch[1], s), of(patch[2], s), of(patch[3], s)};
}

void addPatch(ShapeBuilder& builder, const Patch& patch, int columns, int rows) {
  // Both parameters run backwards, which stands a texture upright on the body.
  builder.sheet(columns, rows, [&](double u, double v) {
    const double s = 1 - u;
    const double t = 1 - v;
    const Curve column = across(patch, s, pointOn);
    // Where a row is drawn together into one point, the normal is that of the surface just beside it.
    const double beside = std::clamp(t, 1e-7, 1 - 1e-7);
    const Vec3 normal = glm::cross(pointOn(across(patch, s, tangentOn), beside), tangentOn(column, beside));
    return ShapePoint{pointOn(column, t), normal, {u, v}};
  });
}

/// Straight lines from one curve to another.
Patch ruled(const Curve& from, const Curve& to) {
  Patch patch{};
  for (int i = 0; i < 16; ++i) patch[i / 4][i % 4] = glm::mix(from[i % 4], to[i % 4], (i >> 2) / 3.0);
  return patch;
}

/// The middle of a tube's open end, of which `half` is one side, moved towards the pot's axis by the share `sink`.
Curve plug(const Curve& half, double sink) {
  const Vec3 middle = (half[0] + half[3]) / 2.0 * Vec3(1 - sink, 1, 1);
  return {middle, middle, middle, middle};
}

}  // namespace

void addTeapot(ShapeBuilder& builder, int segments) {
  const std::vector<Patch> patches = readPatches();
  for (const Patch& patch : patches) addPatch(builder, patch, segments, segments);

  // The published surface has no inside, so with back faces culled one would see through the gap around the lid and
  // down the spout. A ledge and plugs close it, and leave its points as they are.
  constexpr int kRim = 0, kHandle = 12, kSpout = 16, kLidEdge = 24;
  const auto close = [&](const Curve& from, const Curve& to) { addPatch(builder, ruled(from, to), segments, 1); };
  for (int quarter = 0; quarter < 4; ++quarter) close(patches[kLidEdge + quarter][3], patches[kRim + quarter][0]);
  for (int half = 0; half < 2; ++half) {
    for (const int tube : {kHandle, kSpout}) {
      const Curve& start = patches[tube + half][0];
      const Curve& end = patches[tube + 2 + half][3];
      close(plug(start, 0.1), start);
      close(end, plug(end, tube == kHandle ? 0.1 : 0));
    }
  }
}

}  // namespace pinhole
