#pragma once

// What the scene, pipeline, render and command-line suites share.

#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>
#include <random>

#include "scene/patch.h"

namespace pinhole {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

template <int N>
std::vector<double> entriesOf(const glm::vec<N, double>& vector) {
  return {&vector.x, &vector.x + N};
}

/// Row by row.
template <int N>
std::vector<double> entriesOf(const glm::mat<N, N, double>& matrix) {
  std::vector<double> entries(static_cast<std::size_t>(N) * N);
  for (int i = 0; i < N * N; ++i) entries[i] = matrix[i % N][i / N];
  return entries;
}

inline std::vector<double> entriesOf(const std::vector<double>& entries) {
  return entries;
}

inline testing::AssertionResult agree(const std::vector<double>& got, const std::vector<double>& wanted, double slack) {
  const auto close = [&](double a, double b) { return std::abs(a - b) <= slack; };
  if (std::equal(got.begin(), got.end(), wanted.begin(), wanted.end(), close)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(got) << " is not " << testing::PrintToString(wanted);
}

/// For vectors and matrices. The expected one may be a list of its entries, row by row.
template <class T>
testing::AssertionResult same(const T& got, const std::vector<double>& wanted, double slack = 1e-9) {
  return agree(entriesOf(got), wanted, slack);
}

template <class T, class U>
testing::AssertionResult same(const T& got, const U& wanted, double slack = 1e-9) {
  return agree(entriesOf(got), entriesOf(wanted), slack);
}

/// From `KEY=VALUE; KEY=VALUE`.
inline Scene sceneWith(std::string_view set, const Scene& base = {}) {
  return patched(base, parsePatch(set));
}

template <class Action>
std::string messageOf(const Action& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

/// glm's rotation, in degrees.
inline Mat4 turn(double degrees, const Vec3& axis) {
  return glm::rotate(Mat4(1), glm::radians(degrees), axis);
}

inline Vec3 divided(const Vec4& point) {
  return Vec3(point) / point.w;
}

/// Seeded, and the same with every standard library.
class Dice {
 public:
  double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) / 0x1p32; }
  int below(std::size_t count) { return static_cast<int>(engine_() % count); }
  Vec3 vector(double low, double high) { return {between(low, high), between(low, high), between(low, high)}; }
  Vec3 direction() { return glm::normalize(vector(-1, 1)); }

  Camera camera() {
    Camera camera{.at = vector(-5, 5), .up = direction(), .fovy = between(10, 120), .zNear = between(0.1, 2)};
    camera.eye = *camera.at + direction() * between(3, 20);
    camera.zFar = between(5, 200);
    camera.aspect = between(0.5, 2.5);
    return camera;
  }

 private:
  std::mt19937 engine_{7};
};

}  // namespace pinhole
