#include "geometry/bezier.h"

#include <algorithm>

namespace pinhole {

Vec3 pointOn(const BezierCurve& p, double t) {
  const double s = 1 - t;
  return s * s * s * p[0] + 3 * s * s * t * p[1] + 3 * s * t * t * p[2] + t * t * t * p[3];
}

Vec3 tangentOn(const BezierCurve& p, double t) {
  const double s = 1 - t;
  return 3 * s * s * (p[1] - p[0]) + 6 * s * t * (p[2] - p[1]) + 3 * t * t * (p[3] - p[2]);
}

CasteljauSteps casteljauSteps(const BezierCurve& p, double t) {
  const std::array first{glm::mix(p[0], p[1], t), glm::mix(p[1], p[2], t), glm::mix(p[2], p[3], t)};
  const std::array second{glm::mix(first[0], first[1], t), glm::mix(first[1], first[2], t)};
  return {first, second, glm::mix(second[0], second[1], t)};
}

BezierCurve curveAcross(const BezierPatch& patch, double s) {
  return {pointOn(patch[0], s), pointOn(patch[1], s), pointOn(patch[2], s), pointOn(patch[3], s)};
}

PatchPoint pointOn(const BezierPatch& patch, double s, double t) {
  const BezierCurve across = curveAcross(patch, s);
  const BezierCurve tangents{tangentOn(patch[0], s), tangentOn(patch[1], s), tangentOn(patch[2], s),
                             tangentOn(patch[3], s)};
  const double beside = std::clamp(t, 1e-7, 1 - 1e-7);
  return {.position = pointOn(across, t),
          .alongS = pointOn(tangents, t),
          .alongT = tangentOn(across, t),
          .normal = glm::cross(pointOn(tangents, beside), tangentOn(across, beside))};
}

}  // namespace pinhole
