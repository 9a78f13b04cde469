#include "pipeline/diagnosis.h"

#include <fmt/format.h>

#include "pipeline/typed_camera.h"
#include "scene/camera_forms.h"
#include "scene/rotation.h"
#include "scene/value.h"

namespace pinhole {

namespace {

/// What a matrix worked by hand to three decimals may be off by.
constexpr double kSlack = 4e-3;
constexpr Vec4 kAffineRow{0, 0, 0, 1};

bool close(double a, double b) {
  return std::abs(a - b) <= kSlack * std::max({1.0, std::abs(a), std::abs(b)});
}

bool close(const Mat4& a, const Mat4& b) {
  for (int column = 0; column < 4; ++column) {
    if (glm::distance(a[column], b[column]) > 2 * kSlack * std::max(1.0, glm::length(b[column]))) return false;
  }
  return true;
}

Vec4 rowOf(const Mat4& matrix, int row) {
  return glm::transpose(matrix)[row];
}

bool arePerpendicular(const Mat3& axes) {
  for (int i = 0; i < 3; ++i) {
    if (std::abs(glm::dot(unitOr(axes[i], Vec3(0)), unitOr(axes[(i + 1) % 3], Vec3(0)))) > kSlack) return false;
  }
  return true;
}

bool areUnit(const Mat3& axes) {
  return close(glm::length(axes[0]), 1) && close(glm::length(axes[1]), 1) && close(glm::length(axes[2]), 1);
}

/// An affine matrix with its translation in the bottom row.
bool isTransposedAffine(const Mat4& matrix) {
  return rowOf(matrix, 3) != kAffineRow && matrix[3] == kAffineRow;
}

std::string tupleOf(const Vec3& v) {
  return listedNumbers({v.x, v.y, v.z});
}

/// The wrong ways to the look-at matrix of the scene's own EYE, AT and UP.
std::optional<std::string> viewMistakeOf(const Mat4& typed, const Camera& camera) {
  const Vec3 eye = positionOf(camera);
  const Mat4 rotate(glm::transpose(axesOf(camera)));
  const Mat4 right = rotate * translation(-eye);
  const std::array<std::pair<Mat4, const char*>, 5> wrongWays{
      {{glm::transpose(right), "This is the transpose of a look-at matrix: its columns have been taken for rows."},
       {translation(-eye) * rotate,
        "The factors are in the wrong order: this is translate(−EYE) · rotate, so the world turns before it moves."},
       {rotate * translation(eye), "EYE is not negated: this translates by +EYE."},
       {glm::inverse(right),
        "This is the camera's pose, which takes camera space to the world. The view matrix is its inverse."},
       {glm::transpose(rotate) * translation(-eye), "u, v and n stand in the columns. They belong in the rows."}}};
  for (const auto& [wrong, sentence] : wrongWays) {
    if (!close(typed, right) && close(typed, wrong)) return sentence;
  }
  return std::nullopt;
}

/// Whether it has the zeros of a perspective matrix, and ±z for w.
bool hasPerspectiveShape(const Mat4& m) {
  return m[0][3] == 0 && m[1][3] == 0 && m[3][3] == 0 && close(std::abs(m[2][3]), 1) && m[3][0] == 0 && m[3][1] == 0 &&
         m[0][2] == 0 && m[1][2] == 0;
}

/// How far a number is from the nearest one of two digits, as a share of it.
double unroundnessOf(double number) {
  if (!(number > 0) || !std::isfinite(number)) return 1;
  const double scaled = number / std::pow(10.0, std::floor(std::log10(number)) - 1);
  return std::abs(scaled - std::round(scaled)) / scaled;
}

void diagnoseDepth(Diagnosis& found, const Mat4& matrix, const Camera& stated) {
  // At distance d in front, clip z = slope·d + offset and w = wSlope·d + wOffset.
  const double ahead = (matrix[2][3] != 0 ? matrix[2][3] : matrix[2][2]) > 0 ? 1 : -1;
  const double slope = matrix[2][2] * ahead;
  const double offset = matrix[3][2];
  const double wSlope = matrix[2][3] * ahead;
  const auto distanceOf = [&](double ndc) { return (ndc * matrix[3][3] - offset) / (slope - ndc * wSlope); };
  if (slope * matrix[3][3] == offset * wSlope) {
    const bool nearAtZero = wSlope != 0 && close(slope, wSlope);
    found.push_back({nearAtZero ? "This is what near = 0 gives: z equals w, so every point lies on the far plane, "
                                  "where the depth test fails."
                                : "Depth does not depend on z, so the depth test cannot tell near from far."});
    return;
  }
  if (slope * matrix[3][3] < offset * wSlope) {
    found.push_back(
        {"Depth is reversed: farther points get the smaller z, so they win the depth test. The z-flip is missing."});
    return;
  }
  const double glNear = distanceOf(-1);
  const double zeroNear = distanceOf(0);
  const auto isStatedNear = [&](double distance) {
    return stated.zNear && std::abs(distance / *stated.zNear - 1) < kSlack;
  };
  const auto isRounder = [](double a, double b) {
    return unroundnessOf(a) < 2e-3 && 10 * unroundnessOf(a) < unroundnessOf(b) - 1e-9;
  };
  if (!isStatedNear(glNear) && !isRounder(glNear, zeroNear) &&
      (isStatedNear(zeroNear) || isRounder(zeroNear, glNear))) {
    found.push_back(
        {fmt::format("Depth runs from 0 to 1, as in Direct3D and Vulkan: near {} lands on z = 0. GL keeps z from −1, "
                     "so it sees from {} on.",
                     shortNumber(zeroNear), shortNumber(glNear))});
  }
  if (wSlope != 0 && slope <= wSlope) found.push_back({"There is no far plane: depth never reaches 1.", false});
}

}  // namespace

Diagnosis diagnoseWorld(const Object& object) {
  if (!object.matrix) return {};
  const Mat4& matrix = *object.matrix;
  const Mat3 linear(matrix);
  Diagnosis found;
  const Mat4 t = translation(object.position);
  const Mat4 r(eulerMatrix(object.rotation, object.rotationOrder));
  const Mat4 s = scaling(object.scale);
  const std::array<std::pair<Mat4, const char*>, 5> orders{
      {{s * r * t, "S·R·T"}, {r * t * s, "R·T·S"}, {r * s * t, "R·S·T"}, {t * s * r, "T·S·R"}, {s * t * r, "S·T·R"}}};
  const auto order = std::ranges::find_if(orders, [&](const auto& wrong) { return close(matrix, wrong.first); });
  const bool right = close(matrix, t * r * s);
  if (isTransposedAffine(matrix)) {
    found.push_back(
        {"This is the transpose of an affine matrix: the translation stands in the bottom row, where it changes w."});
  } else if (rowOf(matrix, 3) != kAffineRow) {
    found.push_back(
        {"The bottom row is not (0, 0, 0, 1), so w is not 1 in world space, and the divide bends the object."});
  } else if (!right && order != orders.end()) {
    found.push_back({fmt::format(
        "The factors are in the wrong order: this is {}, not T·R·S. The one on the right acts first.", order->second)});
  } else if (!right && close(matrix, t * Mat4(eulerMatrix(glm::degrees(object.rotation), object.rotationOrder)) * s)) {
    found.push_back({"The angles went into sin and cos in degrees, where radians were expected."});
  } else if (!right && close(matrix, t * glm::transpose(r) * s)) {
    found.push_back({"The rotation is transposed, so it turns the other way."});
  }
  if (isSingular(linear)) {
    found.push_back({"det L = 0: this flattens the object, and has no inverse."});
  } else if (!arePerpendicular(linear)) {
    found.push_back({"These axes are not perpendicular: L shears the object."});
  }
  if (!isSingular(linear) && glm::determinant(linear) < 0) found.push_back({"det L < 0: this mirrors the object."});
  if (found.empty()) {
    const Vec3 lengths(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));
    found.push_back(
        {fmt::format("This scales by {}, turns, and moves by {}.", tupleOf(lengths), tupleOf(Vec3(matrix[3]))), false});
  }
  return found;
}

Diagnosis diagnoseView(const Frame& frame) {
  const Camera& camera = frame.scene.camera;
  if (!camera.viewMatrix) return {};
  const Mat4& matrix = *camera.viewMatrix;
  const Mat3 axes = glm::transpose(Mat3(matrix));
  if (const auto mistake = viewMistakeOf(matrix, camera)) return {{*mistake}};
  if (isTransposedAffine(matrix) && arePerpendicular(axes) && areUnit(axes)) {
    return {
        {"This is the transpose of a look-at matrix: the translation stands in the bottom row, where it changes w."}};
  }
  if (isSingular(matrix) || isSingular(axes))
    return {{"This matrix is singular: it flattens the world, and describes no camera."}};
  Diagnosis found;
  if (rowOf(matrix, 3) != kAffineRow)
    found.push_back({"The bottom row is not (0, 0, 0, 1), so w is not 1 in camera space."});
  if (!arePerpendicular(axes))
    found.push_back({"These axes are not perpendicular, so the picture is sheared. Is v = n × u, or just UP?"});
  if (!areUnit(axes))
    found.push_back({"These axes are not of length 1, so the picture is stretched. Normalise u and n."});
  if (glm::determinant(axes) < 0)
    found.push_back(
        {"These axes are left-handed, so the picture is mirrored. Is a cross product the wrong way round?"});
  if (found.empty()) {
    found.push_back({fmt::format("This is a look-at matrix: EYE is {}, and it looks along {}.",
                                 tupleOf(frame.camera.eye), tupleOf(frame.camera.forward)),
                     false});
  }
  return found;
}

Diagnosis diagnoseProjection(const Frame& frame) {
  const Camera& camera = frame.scene.camera;
  if (!camera.projectionMatrix) return {};
  const Mat4& matrix = *camera.projectionMatrix;
  const Mat4 transposed = glm::transpose(matrix);
  if (!hasPerspectiveShape(matrix) && hasPerspectiveShape(transposed) && matrix[2][3] != 0) {
    return {{"This is the transpose of a perspective matrix: the −1 that copies z into w belongs in the bottom row."}};
  }
  if (isTransposedAffine(matrix) && matrix[2][3] != -1 && arePerpendicular(Mat3(matrix))) {
    return {
        {"This is the transpose of an orthographic matrix, or w has a 1 too many: a perspective has 0 in the last "
         "cell."}};
  }
  if (rowOf(matrix, 3) == Vec4(0))
    return {{"w is 0 for every point, so nothing can be divided by it, and nothing is drawn."}};
  if (Vec3(rowOf(matrix, 0)) == Vec3(0) || Vec3(rowOf(matrix, 1)) == Vec3(0))
    return {{"This matrix is singular: it flattens the picture to a line or a point."}};

  Diagnosis found;
  const bool perspective = matrix[2][3] != 0;
  if (!perspective)
    found.push_back(
        {"w does not depend on z, so there is no perspective.", camera.projection == Projection::perspective});
  if (!perspective && matrix[3][3] <= 0) found.push_back({"w is not above 0, so everything is clipped."});
  if (perspective && matrix[3][3] != 0)
    found.push_back(
        {"The last cell is not 0, so the centre of projection is not at EYE. Did this start as the identity?"});
  if (matrix[2][3] > 0 && frame.scene.handedness == Handedness::right) {
    found.push_back({"w = +z, so this looks down +z, as in a left-handed system: it sees what is behind the camera."});
  }
  const double inRadians = 1 / std::tan(camera.fovy / 2);
  if (perspective && close(matrix[1][1], inRadians) && !close(inRadians, 1 / std::tan(glm::radians(camera.fovy) / 2))) {
    found.push_back({fmt::format("fovy went into tan in degrees, where radians were expected: cot({} rad) is {}.",
                                 shortNumber(camera.fovy / 2), shortNumber(inRadians))});
  } else if (matrix[1][1] < 0) {
    found.push_back({matrix[0][0] < 0
                         ? "x and y are negated, so the picture is upside down."
                         : "y is negated, as for Vulkan, so the picture is upside down and its winding flips."});
  }
  if (perspective || matrix[3][3] > 0) diagnoseDepth(found, matrix, camera);
  const bool sound = std::ranges::none_of(found, &Finding::fault);
  if (sound && isSingular(matrix)) found.push_back({"This matrix is singular, so it describes no view volume."});
  if (sound && hasPerspectiveShape(matrix) && !isSingular(matrix)) {
    const double aspect = matrix[1][1] / matrix[0][0];
    found.push_back({fmt::format("This is a perspective with fovy {}° and aspect {}.",
                                 shortNumber(glm::degrees(2 * std::atan(1 / matrix[1][1]))), shortNumber(aspect)),
                     false});
    if (std::abs(aspect / frame.camera.aspect - 1) > 0.01)
      found.push_back(
          {fmt::format("The picture's aspect is {}, so it is stretched.", shortNumber(frame.camera.aspect))});
  }
  if (found.empty())
    found.push_back({"This is no projection that has a name; the observer shows what it sees.", false});
  return found;
}

}  // namespace pinhole
