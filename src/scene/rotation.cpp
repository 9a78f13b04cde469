#include "scene/rotation.h"

#include <algorithm>

namespace pinhole {

std::array<int, 3> axesOf(EulerOrder order) {
  constexpr std::array<std::array<int, 3>, 6> kAxes{{{1, 0, 2}, {0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};
  return kAxes[static_cast<std::size_t>(order)];
}

Mat3 crossMatrix(const Vec3& a) {
  return {Vec3(0, a.z, -a.y), Vec3(-a.z, 0, a.x), Vec3(a.y, -a.x, 0)};
}

Mat3 tensorProduct(const Vec3& a, const Vec3& b) {
  return {a * b.x, a * b.y, a * b.z};
}

std::array<Mat3, 3> rotationTerms(const Vec3& axis, double angle) {
  const double theta = glm::radians(angle);
  return {tensorProduct(axis, axis) * (1 - std::cos(theta)), Mat3(std::cos(theta)),
          crossMatrix(axis) * std::sin(theta)};
}

Mat3 rotationAbout(const Vec3& axis, double angle) {
  if (axis == Vec3(0) || angle == 0) return Mat3(1);
  const auto terms = rotationTerms(unitOr(axis, {0, 1, 0}), angle);
  return terms[0] + terms[1] + terms[2];
}

Vec3 unitAxis(int axis) {
  return Mat3(1)[axis];
}

Mat3 eulerMatrix(const Vec3& angles, EulerOrder order) {
  Mat3 result(1);
  for (const int axis : axesOf(order)) result = result * rotationAbout(unitAxis(axis), angles[axis]);
  return result;
}

Vec3 eulerAngles(const Mat3& rotation, EulerOrder order) {
  // For R = Ri(a)·Rj(b)·Rk(c), entry (i,k) is ±sin b; the rest of column k gives a, and the rest of row i gives c.
  const auto [i, j, k] = axesOf(order);
  const auto entry = [&](int row, int column) { return rotation[column][row]; };
  const double sign = (i + 1) % 3 == j ? 1 : -1;
  const double cosine = std::hypot(entry(i, i), entry(i, j));
  Vec3 angles(0);
  angles[j] = std::atan2(sign * entry(i, k), cosine);
  if (cosine > 1e-9) {
    angles[i] = std::atan2(-sign * entry(j, k), entry(k, k));
    angles[k] = std::atan2(-sign * entry(i, j), entry(i, i));
  } else {
    angles[i] = std::atan2(sign * entry(k, j), entry(j, j));
  }
  return glm::degrees(angles);
}

Quat eulerQuaternion(const Vec3& angles, EulerOrder order) {
  Quat result(1, 0, 0, 0);
  for (const int axis : axesOf(order)) result = result * glm::angleAxis(glm::radians(angles[axis]), unitAxis(axis));
  return result;
}

Vec4 axisAngleOf(const Quat& q) {
  const Vec3 vector(q.x, q.y, q.z);
  const double sine = glm::length(vector);
  return {sine > 1e-12 ? vector / sine : Vec3(0, 1, 0), glm::degrees(2 * std::atan2(sine, q.w))};
}

Quat slerp(const Quat& from, Quat to, double t, bool shortest) {
  if (shortest && glm::dot(from, to) < 0) to = -to;
  const Vec4 turn = axisAngleOf(glm::conjugate(from) * to);
  return from * glm::angleAxis(glm::radians(turn.w * t), Vec3(turn));
}

}  // namespace pinhole
