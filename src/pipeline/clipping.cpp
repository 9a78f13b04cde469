#include "pipeline/clipping.h"

#include "geometry/parallel.h"

namespace pinhole {

namespace {

std::vector<TriangleFate> fatesOf(const DrawList& list, const Instance& instance) {
  const Mesh& mesh = instance.mesh();
  const Mat4 clipFromObject = list.clipFromObject(instance);
  std::vector<Vec4> clip(mesh.positions.size());
  std::vector<std::uint8_t> codes(clip.size());
  inParallel(clip.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      clip[i] = clipFromObject * Vec4(instance.posed(static_cast<std::uint32_t>(i)).position, 1);
      codes[i] = static_cast<std::uint8_t>(outcodeOf(clip[i]));
    }
  });
  std::vector<TriangleFate> fates(mesh.triangleCount(), TriangleFate::drawn);
  inParallel(fates.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) {
      const auto [a, b, c] = instance.positionsOf(t);
      const std::array<Vec4, 3> corners{clip[a], clip[b], clip[c]};
      const bool crosses = (codes[a] | codes[b] | codes[c]) != 0;
      if ((codes[a] & codes[b] & codes[c]) != 0 || (crosses && clipStages(corners).back().empty())) {
        fates[t] = TriangleFate::outside;
      } else if (instance.culls(orientationOf(corners) > 0)) {
        fates[t] = TriangleFate::culled;
      } else if (crosses) {
        fates[t] = TriangleFate::clipped;
      }
    }
  });
  return fates;
}

}  // namespace

Vec4 clipPlane(int index) {
  Vec4 plane(0, 0, 0, 1);
  plane[(index / 2 + 2) % 3] = index % 2 == 0 ? 1 : -1;
  return plane;
}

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

std::array<Vec4, 3> clipCornersOf(const DrawList& list, const Instance& instance, std::size_t triangle) {
  const Mat4 clipFromObject = list.clipFromObject(instance);
  std::array<Vec4, 3> corners{};
  for (int i = 0; i < 3; ++i)
    corners[i] = clipFromObject * Vec4(instance.posed(instance.positionsOf(triangle)[i]).position, 1);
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
    for (const TriangleFate fate : (*fates)[i]) ++counts[static_cast<std::size_t>(fate)];
  }
  return counts;
}

}  // namespace pinhole
