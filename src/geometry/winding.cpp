#include "geometry/winding.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "geometry/disjoint_sets.h"
#include "geometry/hashing.h"
#include "geometry/parallel.h"

namespace pinhole {
namespace {

std::uint64_t hashOf(const glm::vec3& point) {
  // Adding zero turns −0 into +0.
  const auto bits = [](float value) -> std::uint64_t { return std::bit_cast<std::uint32_t>(value + 0.0F); };
  return mixBits((bits(point.x) << 32 | bits(point.y)) + bits(point.z) * 0x94d049bb133111eb);
}

/// A fingerprint of the boundary of some triangles, which needs no table of edges: every edge stands for a 64-bit
/// hash, and the hashes cancel where the edges do.
struct Boundary {
  std::uint64_t undirected = 0;  ///< Zero if edges come in pairs.
  std::uint64_t directed = 0;    ///< Zero if each edge is passed as often one way as the other.

  void add(const Mesh& mesh, std::size_t triangle) {
    std::uint64_t from = mesh.placeOf(mesh.corners[3 * triangle + 2]);
    for (int i = 0; i < 3; ++i) {
      const std::uint64_t to = mesh.placeOf(mesh.corners[3 * triangle + i]);
      const std::uint64_t edge = from == to ? 0 : mixBits(std::min(from, to) << 32 | std::max(from, to));
      undirected ^= edge;
      directed += from < to ? edge : 0 - edge;
      from = to;
    }
  }
};

/// Groups positions into closed shells. Pieces that are not closed alone are joined where they share a place, so
/// solids that merely touch stay apart.
DisjointSets shellsOf(const Mesh& mesh) {
  DisjointSets sets;
  sets.reset(mesh.positions.size());
  for (std::size_t c = 0; c < mesh.corners.size(); c += 3) {
    sets.join(mesh.corners[c], mesh.corners[c + 1]);
    sets.join(mesh.corners[c], mesh.corners[c + 2]);
  }
  if (mesh.welded.empty()) return sets;

  std::vector<Boundary> boundaries(mesh.positions.size());
  for (std::size_t t = 0; t < mesh.triangleCount(); ++t) boundaries[sets.find(mesh.corners[3 * t])].add(mesh, t);
  std::vector<std::uint32_t> inOpenPiece;
  for (std::uint32_t i = 0; i < mesh.positions.size(); ++i) {
    if (boundaries[sets.find(i)].directed != 0) inOpenPiece.push_back(i);
  }
  std::vector<std::uint32_t> firstAtPlace(mesh.positions.size(), kNoIndex);
  for (const std::uint32_t i : inOpenPiece) {
    std::uint32_t& first = firstAtPlace[mesh.welded[i]];
    if (first == kNoIndex) first = i;
    sets.join(first, i);
  }
  return sets;
}

struct Shell {
  Vec3 apex{0};       ///< A point of the shell, from which its volume is summed.
  double volume = 0;  ///< Six times the signed volume.
  double area = 0;    ///< The area, to within a small factor.
  Bounds bounds;
  std::array<std::uint32_t, 6> extremes{};  ///< The positions that reach the six sides of `bounds`.

  void add(std::uint32_t position, const Vec3& point) {
    for (int axis = 0; axis < 3; ++axis) {
      if (point[axis] < bounds.min[axis]) extremes[axis] = position;
      if (point[axis] > bounds.max[axis]) extremes[axis + 3] = position;
    }
    bounds.add(point);
  }

  /// A sheet with a face on each side encloses nothing, and is right either way round.
  bool flat() const { return std::abs(volume) <= 1e-6 * area * bounds.radius(); }
};

/// Returns the shells, and fills `shellOf` with each position's shell.
std::vector<Shell> measureShells(const Mesh& mesh, std::vector<std::uint32_t>& shellOf) {
  DisjointSets sets = shellsOf(mesh);
  std::vector<Shell> shells;
  shellOf.assign(mesh.positions.size(), kNoIndex);
  for (std::size_t t = 0; t < mesh.triangleCount(); ++t) {
    std::uint32_t& index = shellOf[sets.find(mesh.corners[3 * t])];
    if (index == kNoIndex) {
      index = static_cast<std::uint32_t>(shells.size());
      shells.push_back({mesh.positionAt(3 * t)});
    }
    Shell& shell = shells[index];
    const Vec3 area = areaVectorOf(mesh, t);
    shell.volume += glm::dot(mesh.positionAt(3 * t) - shell.apex, area);
    shell.area += std::abs(area.x) + std::abs(area.y) + std::abs(area.z);
  }
  for (std::uint32_t i = 0; i < shellOf.size(); ++i) {
    shellOf[i] = shellOf[sets.find(i)];
    if (shellOf[i] != kNoIndex) shells[shellOf[i]].add(i, mesh.positions[i]);
  }
  return shells;
}

/// +1 or −1 if a ray from `point` along +z leaves or enters through the triangle, else 0. Two triangles work out the
/// same number for the edge they share, so a ray through that edge counts once.
int rayCrossing(const Mesh& mesh, std::size_t triangle, const Vec3& point) {
  int around = 0;
  for (int i = 0; i < 3; ++i) {
    const Vec3 from = mesh.positionAt(3 * triangle + i) - point;
    const Vec3 to = mesh.positionAt(3 * triangle + (i + 1) % 3) - point;
    if ((from.y > 0) == (to.y > 0)) continue;
    const bool rises = to.y > 0;
    const Vec3& low = rises ? from : to;
    const Vec3& high = rises ? to : from;
    if (low.x * high.y > low.y * high.x) around += rises ? 1 : -1;
  }
  if (around == 0) return 0;
  return glm::dot(mesh.positionAt(3 * triangle) - point, areaVectorOf(mesh, triangle)) * around > 0 ? around : 0;
}

Winding windingOfClosed(const Mesh& mesh) {
  std::vector<std::uint32_t> shellOf;
  const std::vector<Shell> shells = measureShells(mesh, shellOf);
  double largest = 0;
  for (const Shell& shell : shells) {
    if (!shell.flat() && std::abs(shell.volume) > std::abs(largest)) largest = shell.volume;
  }
  const int sign = largest < 0 ? -1 : 1;

  // Drawing both sides is never wrong, so that is the answer where telling cavities from mistakes would take long.
  std::int64_t budget = 20'000'000;
  for (std::size_t s = 0; s < shells.size(); ++s) {
    if (shells[s].flat() || shells[s].volume * sign > 0) continue;
    for (const std::uint32_t extreme : shells[s].extremes) {
      if ((budget -= static_cast<std::int64_t>(mesh.triangleCount())) < 0) return Winding::mixed;
      int depth = 0;
      for (std::size_t t = 0; t < mesh.triangleCount(); ++t) {
        if (shellOf[mesh.corners[3 * t]] != s) depth += rayCrossing(mesh, t, mesh.positions[extreme]);
      }
      if (depth * sign <= 0) return Winding::mixed;
    }
  }
  return sign > 0 ? Winding::outward : Winding::inward;
}

}  // namespace

std::vector<std::uint32_t> weld(std::span<const glm::vec3> positions) {
  // A slot holds a position's index, and in the bits to spare a part of its hash, which saves most comparisons.
  const auto mask = static_cast<std::uint32_t>(std::bit_ceil(positions.size() * 3 / 2 + 2) - 1);
  std::vector<std::uint32_t> table(std::size_t{mask} + 1, kNoIndex);
  std::vector<std::uint32_t> welded;
  std::array<std::uint64_t, 64> hashes{};
  for (std::uint32_t i = 0; i < positions.size(); ++i) {
    // The slots of a batch are read ahead, so that their cache misses overlap.
    for (std::size_t k = 0; i % hashes.size() == 0 && k < std::min(hashes.size(), positions.size() - i); ++k) {
      hashes[k] = hashOf(positions[i + k]);
      [[maybe_unused]] const volatile std::uint32_t ahead = table[hashes[k] & mask];
    }
    const std::uint64_t hash = hashes[i % hashes.size()];
    const std::uint32_t tag = static_cast<std::uint32_t>(hash >> 32) & ~mask;
    std::uint32_t slot = hash & mask;
    while (table[slot] != kNoIndex && ((table[slot] & ~mask) != tag || positions[table[slot] & mask] != positions[i])) {
      slot = (slot + 1) & mask;
    }
    if (table[slot] == kNoIndex) {
      table[slot] = tag | i;
      continue;
    }
    if (welded.empty()) {
      welded.resize(positions.size());
      std::iota(welded.begin(), welded.end(), 0U);
    }
    welded[i] = table[slot] & mask;
  }
  return welded;
}

void classifyWinding(Mesh& mesh) {
  std::atomic<std::uint64_t> undirected = 0;
  std::atomic<std::uint64_t> directed = 0;
  inParallel(mesh.triangleCount(), [&](std::size_t begin, std::size_t end) {
    Boundary boundary;
    for (std::size_t t = begin; t < end; ++t) boundary.add(mesh, t);
    undirected ^= boundary.undirected;
    directed += boundary.directed;
  });
  mesh.closed = !mesh.corners.empty() && undirected == 0;
  mesh.winding = !mesh.closed ? Winding::open : directed != 0 ? Winding::mixed : windingOfClosed(mesh);
}

}  // namespace pinhole
