#include "import/draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "geometry/twins.h"
#include "import/limits.h"
#include "import/text.h"

namespace pinhole {
namespace {

using Indices = std::vector<std::uint32_t>;

/// The box around what is drawn: a stray vertex that nothing uses must not decide the view or the origin.
template <typename Position>
Bounds boundsOf(const Draft& draft, const std::vector<Position>& positions) {
  const Mesh& mesh = draft.mesh;
  std::vector<std::uint8_t> drawn(positions.size());
  for (const Indices* indices : {&draft.polygons.corners, &mesh.lines, &mesh.points}) {
    for (const std::uint32_t position : *indices) drawn[position] = 1;
  }
  Bounds bounds;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    if (drawn[i]) bounds.add(positions[i]);
  }
  return bounds;
}

/// Removes the elements that use a marked position from their arrays, which have an entry per corner or per element.
/// `sizes` is empty where all have `usualSize` corners. Returns how many are left.
std::size_t dropElements(const std::vector<bool>& marked, Indices& corners, Indices sizes, std::uint32_t usualSize,
                         std::initializer_list<Indices*> perCorner, std::initializer_list<Indices*> perElement) {
  std::size_t keptCorners = 0;
  std::size_t kept = 0;
  if (sizes.empty()) sizes.assign(corners.size() / usualSize, usualSize);
  for (std::size_t element = 0, first = 0; element < sizes.size(); first += sizes[element++]) {
    const std::span<const std::uint32_t> own(corners.data() + first, sizes[element]);
    if (std::ranges::any_of(own, [&](std::uint32_t position) { return marked[position]; })) continue;
    for (std::size_t corner = first; corner < first + own.size(); ++corner, ++keptCorners) {
      corners[keptCorners] = corners[corner];
      for (Indices* array : perCorner) {
        if (!array->empty()) (*array)[keptCorners] = (*array)[corner];
      }
    }
    for (Indices* array : perElement) {
      if (!array->empty()) (*array)[kept] = (*array)[element];
    }
    ++kept;
  }
  corners.resize(keptCorners);
  for (Indices* array : perCorner) array->resize(std::min(array->size(), keptCorners));
  for (Indices* array : perElement) array->resize(std::min(array->size(), kept));
  return kept;
}

/// Scanners write NaN where they saw nothing. Such a vertex keeps its number, and all that uses it is left out.
template <typename Position>
void dropInvalidPositions(Draft& draft, std::vector<Position>& positions) {
  std::vector<bool> invalid;
  std::size_t count = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Vec3 size = glm::abs(Vec3(positions[i]));
    if (size.x + size.y + size.z <= kMaxCoordinate) continue;
    if (std::isfinite(std::max(size.x, std::max(size.y, size.z))) && !std::isnan(size.y + size.z)) {
      checkPosition(size, 0);
      continue;
    }
    invalid.resize(positions.size());
    invalid[i] = true;
    positions[i] = Position(0);
    ++count;
  }
  if (count == 0) return;
  Polygons& faces = draft.polygons;
  faces.count = dropElements(invalid, faces.corners, faces.sizes, 3, {&faces.cornerNormals, &faces.cornerUvs},
                             {&faces.sizes, &faces.smoothing, &faces.materials});
  dropElements(invalid, draft.mesh.lines, {}, 2, {}, {&draft.mesh.lineMaterials});
  dropElements(invalid, draft.mesh.points, {}, 1, {}, {&draft.mesh.pointMaterials});
  draft.notices.push_back(
      fmt::format("Vertices that are not numbers, {} in all, were left out with their faces.", count));
}

/// The mesh's origin: 0, or a round point near it if float's rounding there would show against its size or detail.
Vec3 originFor(const Bounds& bounds, std::size_t vertices) {
  const double size = 2 * bounds.radius();
  const double step = glm::length(bounds.center()) * 0x1p-24;
  if (size < 1e-30 || step <= size * std::min(1e-4, 1e-2 / std::sqrt(vertices))) return Vec3(0);
  const double unit = std::pow(10, std::floor(std::log10(size)));
  return glm::round(bounds.center() / unit) * unit + 0.0;
}

template <typename Position>
void placePositions(Draft& draft, std::vector<Position>& positions) {
  Mesh& mesh = draft.mesh;
  dropInvalidPositions(draft, positions);
  const Bounds bounds = boundsOf(draft, positions);
  if (!draft.keepsOrigin) mesh.origin = originFor(bounds, positions.size());
  if (!bounds.empty()) mesh.bounds = {glm::vec3(bounds.min - mesh.origin), glm::vec3(bounds.max - mesh.origin)};
  if (std::is_same_v<Position, glm::vec3> && mesh.origin == Vec3(0)) return;
  std::vector<glm::vec3> placed;
  placed.reserve(positions.size());
  for (const Position& position : positions) placed.emplace_back(Vec3(position) - mesh.origin);
  positions = std::vector<Position>();
  mesh.positions = std::move(placed);
}

void dropInvalidNormals(Draft& draft) {
  std::vector<glm::vec3>& normals = draft.mesh.normals;
  const auto invalid = [](const glm::vec3& normal) { return !std::isnormal(glm::dot(Vec3(normal), Vec3(normal))); };
  if (std::ranges::none_of(normals, invalid)) return;
  bool dropped = false;
  if (draft.polygons.cornerNormals.empty()) draft.polygons.cornerNormals = draft.polygons.corners;
  for (std::uint32_t& index : draft.polygons.cornerNormals) {
    if (index == kNoIndex || !invalid(normals[index])) continue;
    index = kNoIndex;
    dropped = true;
  }
  std::ranges::replace_if(normals, invalid, glm::vec3(0));
  if (dropped) draft.notices.emplace_back("Normals that are zero or not numbers were worked out anew.");
}

void scaleColors(std::vector<glm::vec4>& colors) {
  float largest = 0;
  for (const glm::vec4& color : colors) largest = std::max({largest, color.x, color.y, color.z});
  const auto range = static_cast<float>(colorRange(largest));
  for (glm::vec4& color : colors) color = {glm::clamp(glm::vec3(color) / range, 0.0F, 1.0F), color.w};
}

/// Twins are each seen from the front alone, so that they do not fight. A polygon with none needs both its sides.
void separateTwins(Mesh& mesh, std::vector<FileMaterial>& materials) {
  const std::vector<bool> twinned = twinnedTriangles(mesh);
  const auto count = static_cast<std::size_t>(std::count(twinned.begin(), twinned.end(), true));
  const bool solid = mesh.winding == Winding::outward || mesh.winding == Winding::inward;
  if (count == 0 || (solid && count < twinned.size() / 2)) return;  // Solids that touch have twins inside.
  if (mesh.winding == Winding::inward) return;
  mesh.winding = Winding::doubled;
  if (solid || count == twinned.size()) return;
  mesh.materials.resize(twinned.size());
  Indices copies(materials.size(), kNoIndex);
  for (std::size_t t = 0; t < twinned.size(); ++t) {
    if (twinned[t]) continue;
    std::uint32_t& copy = copies[mesh.materials[t]];
    if (copy == kNoIndex) {
      copy = static_cast<std::uint32_t>(materials.size());
      materials.push_back(materials[mesh.materials[t]]);
      materials.back().doubleSided = true;
    }
    mesh.materials[t] = copy;
  }
}

}  // namespace

void checkCount(std::uint64_t count, const char* what, std::size_t line) {
  if (count > kMaxElements)
    throw ParseError(line, fmt::format("{} {} are more than the limit of {}", count, what, kMaxElements));
}

void checkCorners(std::uint64_t count, std::size_t line) {
  if (count <= kMaxPolygonCorners) return;
  throw ParseError(line, fmt::format("the polygon has {} corners, and the limit is {}", count, kMaxPolygonCorners));
}

void checkPosition(const Vec3& position, std::size_t line) {
  if (glm::all(glm::lessThanEqual(glm::abs(position), Vec3(kMaxCoordinate)))) return;
  throw ParseError(line, fmt::format("a coordinate is beyond the limit of ±{:g}", kMaxCoordinate));
}

void fillOptional(Indices& array, std::size_t begin, std::size_t end, std::uint32_t value, std::uint32_t usual) {
  if (begin == end || (array.empty() && value == usual)) return;
  array.resize(begin, usual);
  array.resize(end, value);
}

Mesh finishMesh(Draft& draft) {
  Mesh& mesh = draft.mesh;
  std::uint64_t triangles = draft.polygons.sizes.empty() ? draft.polygons.count : 0;
  for (const std::uint32_t size : draft.polygons.sizes) triangles += std::max(size, 2U) - 2;
  checkCount(triangles, "triangles", 0);
  if (draft.polygons.corners.empty() && mesh.lines.empty() && mesh.points.empty()) {
    mesh.points.resize(std::max(draft.positions.size(), mesh.positions.size()));
    std::iota(mesh.points.begin(), mesh.points.end(), 0U);
  }
  if (draft.positions.empty()) {
    placePositions(draft, mesh.positions);
  } else {
    placePositions(draft, draft.positions);
  }
  dropInvalidNormals(draft);
  scaleColors(mesh.colors);
  if (const std::size_t crossed = completeMesh(mesh, std::move(draft.polygons)); crossed > 0) {
    draft.notices.push_back(
        fmt::format("Polygons that cross themselves, {} in all, have overlapping triangles. "
                    "Their corners may be listed in the wrong order.",
                    crossed));
  }
  if (mesh.corners.empty()) mesh.uvs.clear();  // Only triangles take a texture.
  return std::move(mesh);
}

Model finishDraft(Draft draft, Progress& progress) {
  progress.reach(0.8);
  Mesh mesh = finishMesh(draft);
  if (mesh.bounds.empty()) throw ParseError(0, "nothing is left to draw without the vertices that are not numbers");
  if (draft.materials.empty()) draft.materials.emplace_back();
  separateTwins(mesh, draft.materials);
  progress.reach(0.95);
  if (mesh.winding == Winding::inward) {
    draft.notices.emplace_back("The faces are wound clockwise, seen from outside, so they are turned to face outward.");
  } else if (mesh.winding == Winding::mixed) {
    draft.notices.emplace_back("Some faces are wound the other way than the rest, so both sides are drawn.");
  }
  Model model{.materials = std::move(draft.materials), .notices = std::move(draft.notices)};
  model.meshes.front() = std::move(mesh);
  return model;
}

}  // namespace pinhole
