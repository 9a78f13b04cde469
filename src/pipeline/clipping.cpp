#include "pipeline/clipping.h"

#include <algorithm>

#include "geometry/parallel.h"

namespace pinhole {

namespace {

/// Its dot product with a clip-space point is w + z, w − z, w + x and so on: negative outside.
Vec4 clipPlane(int index) {
  Vec4 plane(0, 0, 0, 1);
  plane[(index / 2 + 2) % 3] = index % 2 == 0 ? 1 : -1;
  return plane;
}

/// The outcode of each of the mesh's positions; none where all of it is inside the frustum.
std::vector<std::uint8_t> outcodesOf(const Instance& instance, const Mat4& clipFromWorld) {
  const auto inside = [&](const Vec3& corner) { return outcodeOf(clipFromWorld * Vec4(corner, 1)) == 0; };
  if (std::ranges::all_of(instance.bounds.corners(), inside)) return {};
  const Mat4 clipFromObject = clipFromWorld * instance.worldFromObject;
  std::vector<std::uint8_t> codes(instance.mesh().positions.size());
  inParallel(codes.size(), [&](std::size_t begin, std::size_t end) {
    for (auto i = static_cast<std::uint32_t>(begin); i < end; ++i) {
      codes[i] = static_cast<std::uint8_t>(outcodeOf(clipFromObject * Vec4(instance.placeOf(i), 1)));
    }
  });
  return codes;
}

std::vector<TriangleFate> fatesOf(const DrawList& list, const Instance& instance) {
  const Mesh& mesh = instance.mesh();
  const std::vector<std::uint8_t> codes = outcodesOf(instance, list.camera.clipFromWorld());
  const Vec4 eye = eyeOf(list.clipFromObject(instance)) * (instance.windingFlipped ? -1.0 : 1.0);
  const std::array byWinding{instance.culls(false) ? TriangleFate::culled : TriangleFate::drawn,
                             instance.culls(true) ? TriangleFate::culled : TriangleFate::drawn};
  std::vector<TriangleFate> fates(mesh.triangleCount());
  inParallel(fates.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) {
      const std::uint32_t* corner = &mesh.corners[3 * t];
      const Vec3 a = instance.placeOf(corner[0]);
      const Vec3 normal = glm::cross(instance.placeOf(corner[1]) - a, instance.placeOf(corner[2]) - a);
      const Vec3 toEye = Vec3(eye) - a * eye.w;
      double facing = glm::dot(normal, toEye);
      // Rounding decides for a triangle that is seen edge on, and must do so as in the facing test on show.
      if (facing * facing <= 1e-16 * glm::dot(normal, normal) * glm::dot(toEye, toEye)) {
        facing = orientationOf(clipCornersOf(list, instance, t));
      }
      fates[t] = byWinding[facing > 0 ? 1 : 0];
      if (codes.empty() || (codes[corner[0]] | codes[corner[1]] | codes[corner[2]]) == 0) continue;
      if ((codes[corner[0]] & codes[corner[1]] & codes[corner[2]]) != 0 ||
          clipStages(clipCornersOf(list, instance, t)).back().empty()) {
        fates[t] = TriangleFate::outside;
      } else if (fates[t] == TriangleFate::drawn) {
        fates[t] = TriangleFate::clipped;
      }
    }
  });
  return fates;
}

/// Counts in blocks of a fixed length, which the compiler does many bytes at a time.
std::size_t countOf(std::span<const TriangleFate> fates, TriangleFate wanted) {
  constexpr std::size_t kBlock = 128;
  std::size_t count = 0;
  for (; fates.size() >= kBlock; fates = fates.subspan(kBlock)) {
    std::uint8_t inBlock = 0;
    for (std::size_t i = 0; i < kBlock; ++i) inBlock += fates[i] == wanted ? 1 : 0;
    count += inBlock;
  }
  return count + std::ranges::count(fates, wanted);
}

}  // namespace

unsigned outcodeOf(const Vec4& clip) {
  const auto bit = [](bool outside, int plane) { return static_cast<unsigned>(outside) << plane; };
  return bit(clip.z < -clip.w, 0) | bit(clip.z > clip.w, 1) | bit(clip.x < -clip.w, 2) | bit(clip.x > clip.w, 3) |
         bit(clip.y < -clip.w, 4) | bit(clip.y > clip.w, 5);
}

bool isOutside(const Bounds& box, const Mat4& clipFromBox) {
  if (box.empty()) return true;
  unsigned shared = ~0U;
  for (const Vec3& corner : box.corners()) {
    Vec4 clip = clipFromBox * Vec4(corner, 1);
    clip.w += 1e-5 * std::abs(clip.w);  // The GPU's floats may put a touching corner just inside.
    shared &= outcodeOf(clip);
  }
  return shared != 0;
}

std::vector<Vec4> clipPolygon(std::span<const Vec4> polygon, const Vec4& plane) {
  std::vector<Vec4> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec4& from = polygon[i];
    const Vec4& to = polygon[(i + 1) % polygon.size()];
    const double a = glm::dot(plane, from);
    const double b = glm::dot(plane, to);
    if (a >= 0) kept.push_back(from);
    if (a * b < 0) kept.push_back(glm::mix(from, to, a / (a - b)));
  }
  if (kept.size() < 3) kept.clear();
  return kept;
}

std::array<std::vector<Vec4>, 7> clipStages(const std::array<Vec4, 3>& triangle) {
  std::array<std::vector<Vec4>, 7> stages;
  stages[0].assign(triangle.begin(), triangle.end());
  for (int plane = 0; plane < 6; ++plane) stages[plane + 1] = clipPolygon(stages[plane], clipPlane(plane));
  return stages;
}

double orientationOf(const std::array<Vec4, 3>& triangle) {
  const auto xyw = [&](int i) { return Vec3(triangle[i].x, triangle[i].y, triangle[i].w); };
  return glm::dot(xyw(0), glm::cross(xyw(1) - xyw(0), xyw(2) - xyw(0)));
}

Vec4 eyeOf(const Mat4& clipFromObject) {
  const Mat4 rows = glm::transpose(clipFromObject);
  Vec4 eye(0);
  for (int i = 0; i < 4; ++i) eye[i] = glm::determinant(Mat4(rows[0], rows[1], Mat4(1)[i], rows[3]));
  return eye;
}

std::array<Vec4, 3> clipCornersOf(const DrawList& list, const Instance& instance, std::size_t triangle) {
  const Mat4 clipFromObject = list.clipFromObject(instance);
  std::array<Vec4, 3> corners{};
  for (int i = 0; i < 3; ++i)
    corners[i] = clipFromObject * Vec4(instance.placeOf(instance.positionsOf(triangle)[i]), 1);
  return corners;
}

Fates fatesOf(const DrawList& list) {
  Fates fates;
  for (const Instance& instance : list.instances) fates.push_back(fatesOf(list, instance));
  return fates;
}

std::array<std::size_t, 4> fateCountsOf(const Frame& frame) {
  const auto fates = frame.fates ? frame.fates : std::make_shared<const Fates>(fatesOf(frame));
  std::array<std::size_t, 4> counts{};
  for (std::size_t i = 0; i < frame.instances.size(); ++i) {
    if (frame.instances[i].object == kGroundObject) continue;
    for (std::size_t k = 0; k < counts.size(); ++k) counts[k] += countOf((*fates)[i], static_cast<TriangleFate>(k));
  }
  return counts;
}

}  // namespace pinhole
