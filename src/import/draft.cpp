#include "import/draft.h"

#include <fmt/core.h>

#include <algorithm>

#include "import/limits.h"
#include "import/text.h"

namespace pinhole {
namespace {

/// The box around what is drawn: a stray vertex that nothing uses must not decide the view or the origin.
Bounds boundsOf(const Draft& draft) {
  const Mesh& mesh = draft.mesh;
  std::vector<std::uint8_t> drawn(draft.positions.size());
  for (const std::vector<std::uint32_t>* indices : {&draft.polygons.corners, &mesh.lines, &mesh.points}) {
    for (const std::uint32_t position : *indices) drawn[position] = 1;
  }
  Bounds bounds;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    if (drawn[i]) bounds.add(draft.positions[i]);
  }
  return bounds;
}

/// The mesh's origin: 0, or a round point near it if float's rounding there would show against its size or detail.
Vec3 originFor(const Bounds& bounds, std::size_t vertices) {
  const double size = 2 * bounds.radius();
  const double step = glm::length(bounds.center()) * 0x1p-24;
  if (size < 1e-30 || step <= size * std::min(1e-4, 1e-2 / std::sqrt(vertices))) return Vec3(0);
  const double unit = std::pow(10, std::floor(std::log10(size)));
  return glm::round(bounds.center() / unit) * unit + 0.0;
}

void placePositions(Draft& draft) {
  Mesh& mesh = draft.mesh;
  const Bounds bounds = boundsOf(draft);
  mesh.origin = originFor(bounds, draft.positions.size());
  mesh.bounds = {glm::vec3(bounds.min - mesh.origin), glm::vec3(bounds.max - mesh.origin)};
  mesh.positions.reserve(draft.positions.size());
  for (const Vec3& position : draft.positions) mesh.positions.emplace_back(position - mesh.origin);
  draft.positions = std::vector<Vec3>();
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

Model finishDraft(Draft draft, Progress& progress) {
  Mesh& mesh = draft.mesh;
  std::uint64_t triangles = draft.polygons.sizes.empty() ? draft.polygons.count : 0;
  for (const std::uint32_t size : draft.polygons.sizes) triangles += std::max(size, 2U) - 2;
  checkCount(triangles, "triangles", 0);
  if (draft.polygons.corners.empty() && mesh.lines.empty() && mesh.points.empty()) {
    mesh.points.resize(draft.positions.size());
    for (std::uint32_t i = 0; i < mesh.points.size(); ++i) mesh.points[i] = i;
  }
  if (draft.materials.empty()) draft.materials.emplace_back();
  placePositions(draft);
  dropInvalidNormals(draft);
  scaleColors(mesh.colors);
  progress.reach(0.8);

  completeMesh(mesh, std::move(draft.polygons));
  if (mesh.corners.empty()) mesh.uvs.clear();  // Only triangles take a texture.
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
