#pragma once

#include <array>
#include <vector>

#include "geometry/vectors.h"

// Cubic Bézier curves and bicubic patches.

namespace pinhole {

using BezierCurve = std::array<Vec3, 4>;
/// Four rows of control points. s runs along each row, and t across them.
using BezierPatch = std::array<BezierCurve, 4>;

Vec3 pointOn(const BezierCurve& p, double t);
Vec3 tangentOn(const BezierCurve& p, double t);

/// The points of de Casteljau's three rounds, each t of the way along a side of the round before.
struct CasteljauSteps {
  std::array<Vec3, 3> first;
  std::array<Vec3, 2> second;
  Vec3 point;
};

CasteljauSteps casteljauSteps(const BezierCurve& p, double t);

/// Each row's point at s: the control points of the curve that runs across the rows there.
BezierCurve curveAcross(const BezierPatch& patch, double s);

struct PatchPoint {
  Vec3 position;
  Vec3 alongS;  ///< ∂p/∂s.
  Vec3 alongT;  ///< ∂p/∂t.
  /// Their cross product. Where a row is drawn together into one point, it is that of the surface just beside it.
  Vec3 normal;
};

PatchPoint pointOn(const BezierPatch& patch, double s, double t);

/// The 32 patches of Newell's teapot, stood on y = 0 at half their size.
const std::vector<BezierPatch>& teapotPatches();

}  // namespace pinhole
