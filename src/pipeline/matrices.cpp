#include "pipeline/matrices.h"

#include <algorithm>

#include "scene/rotation.h"

namespace pinhole {

Vec3 mirrorOf(const Scene& scene) {
  return {1, 1, scene.negateZ ? -1 : 1};
}

Mat4 translation(const Vec3& offset) {
  Mat4 matrix(1);
  matrix[3] = Vec4(offset, 1);
  return matrix;
}

Mat4 scaling(const Vec3& factors) {
  Mat4 matrix(1);
  for (int i = 0; i < 3; ++i) matrix[i][i] = factors[i];
  return matrix;
}

Mat4 stepMatrix(const TransformStep& step) {
  switch (step.kind) {
    case StepKind::translate: return translation(step.value);
    case StepKind::rotate: return Mat4(rotationAbout(step.value, step.angle));
    case StepKind::scale: return scaling(step.value);
    case StepKind::shear: break;
  }
  return Mat4(Mat3(Vec3(1, 0, 0), Vec3(step.value.x, 1, 0), Vec3(step.value.y, step.value.z, 1)));
}

Mat4 stepsMatrix(const Object& object) {
  Mat4 product(1);
  for (const TransformStep& step : object.steps) product = stepMatrix(step) * product;
  return product;
}

bool isSingular(const Mat3& linear) {
  constexpr double kShortest = 1e-18;  // A shader could not square the inverse of less.
  const Vec3 lengths(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));
  return std::min({lengths.x, lengths.y, lengths.z}) < kShortest ||
         std::abs(glm::determinant(linear)) <= 1e-12 * lengths.x * lengths.y * lengths.z;
}

Mat3 normalMatrix(const Mat4& worldFromObject) {
  // A tangent t becomes Lt. For n·t = 0 to give (Gn)·(Lt) = nᵀGᵀLt = 0, take GᵀL = I.
  const Mat3 linear(worldFromObject);
  const Mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                       glm::cross(linear[0], linear[1]));
  return isSingular(linear) ? cofactors : cofactors / glm::determinant(linear);
}

Mat4 viewMatrix(const Vec3& eye, const Mat3& axes) {
  return Mat4(glm::transpose(axes)) * translation(-eye);
}

Mat4 perspectiveMatrix(const Vec4& window, double zNear, double zFar) {
  const double width = window[1] - window[0];
  const double height = window[3] - window[2];
  const double depth = zFar - zNear;
  return glm::transpose(Mat4(Vec4(2 / width, 0, (window[1] + window[0]) / width, 0),
                             Vec4(0, 2 / height, (window[3] + window[2]) / height, 0),
                             Vec4(0, 0, -(zFar + zNear) / depth, -2 * zNear * zFar / depth),  //
                             Vec4(0, 0, -1, 0)));
}

Mat4 orthographicMatrix(const Vec4& box, double zNear, double zFar) {
  const Vec3 low(box[0], box[2], -zNear);
  const Vec3 high(box[1], box[3], -zFar);
  return scaling(2.0 / (high - low)) * translation(-(low + high) / 2.0);
}

Mat4 obliqueShear(const Vec2& slope, double distance) {
  Mat4 shear(1);
  shear[2] = Vec4(-slope, 1, 0);
  shear[3] = Vec4(-slope * distance, 0, 1);
  return shear;
}

Mat4 viewportMatrix(const Rect& viewport) {
  const Vec3 half(viewport.size() / 2.0, 0.5);
  return translation(Vec3(viewport.corner(), 0) + half) * scaling(half);
}

Mat4 shadowMatrix(const Vec4& light, double height) {
  // X − light·(plane·X)/(plane·light) lies on the line through X and the light, and in the plane.
  const Vec4 plane(0, 1, 0, -height);
  return Mat4(1) - glm::outerProduct(light, plane) / glm::dot(plane, light);
}

}  // namespace pinhole
