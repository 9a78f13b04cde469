#include <locale>
#include <sstream>

#include "embedded/embedded.h"
#include "geometry/bezier.h"
#include "geometry/shape_builder.h"

namespace pinhole {
namespace {

std::vector<BezierPatch> readPatches() {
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
  std::vector<BezierPatch> patches(patchCount);
  for (BezierPatch& patch : patches) {
    for (int i = 0; i < 16; ++i) {
      std::size_t index = 0;
      text >> index;
      patch[i / 4][i % 4] = points.at(index);
    }
  }
  return patches;
}

void addPatch(ShapeBuilder& builder, const BezierPatch& patch, int columns, int rows) {
  // Both parameters run backwards, which stands a texture upright on the body.
  builder.sheet(columns, rows, [&](double u, double v) {
    const PatchPoint point = pointOn(patch, 1 - u, 1 - v);
    return ShapePoint{point.position, point.normal, {u, v}};
  });
}

/// Straight lines from one curve to another.
BezierPatch ruled(const BezierCurve& from, const BezierCurve& to) {
  BezierPatch patch{};
  for (int i = 0; i < 16; ++i) patch[i / 4][i % 4] = glm::mix(from[i % 4], to[i % 4], (i >> 2) / 3.0);
  return patch;
}

/// The middle of a tube's open end, of which `half` is one side, moved towards the pot's axis by the share `sink`.
BezierCurve plug(const BezierCurve& half, double sink) {
  const Vec3 middle = (half[0] + half[3]) / 2.0 * Vec3(1 - sink, 1, 1);
  return {middle, middle, middle, middle};
}

}  // namespace

const std::vector<BezierPatch>& teapotPatches() {
  static const std::vector<BezierPatch> patches = readPatches();
  return patches;
}

void addTeapot(ShapeBuilder& builder, int segments) {
  const std::vector<BezierPatch>& patches = teapotPatches();
  for (const BezierPatch& patch : patches) addPatch(builder, patch, segments, segments);

  // The published surface has no inside, so with back faces culled one would see through the gap around the lid and
  // down the spout. A ledge and plugs close it, and leave its points as they are.
  constexpr int kRim = 0, kHandle = 12, kSpout = 16, kLidEdge = 24;
  const auto close = [&](const BezierCurve& from, const BezierCurve& to) {
    addPatch(builder, ruled(from, to), segments, 1);
  };
  for (int quarter = 0; quarter < 4; ++quarter) close(patches[kLidEdge + quarter][3], patches[kRim + quarter][0]);
  for (int half = 0; half < 2; ++half) {
    for (const int tube : {kHandle, kSpout}) {
      const BezierCurve& start = patches[tube + half][0];
      const BezierCurve& end = patches[tube + 2 + half][3];
      close(plug(start, 0.1), start);
      close(end, plug(end, tube == kHandle ? 0.1 : 0));
    }
  }
}

}  // namespace pinhole
