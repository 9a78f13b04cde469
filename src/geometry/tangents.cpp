#include "geometry/tangents.h"

#include <algorithm>
#include <cmath>

namespace pinhole {

namespace {

std::uint32_t copyVertex(Surface& surface, std::uint32_t vertex) {
  const auto repeat = [&](auto& values) {
    if (!values.empty()) values.push_back(values[vertex]);
  };
  const std::uint32_t position = surface.positionOf(vertex);
  surface.splitFrom.push_back(position);
  repeat(surface.positions);
  repeat(surface.normals);
  repeat(surface.uvs);
  repeat(surface.colors);
  surface.tangents.emplace_back(0);
  return static_cast<std::uint32_t>(surface.positions.size() - 1);
}

/// The unit vector along the part of `vector` that is at right angles to a unit normal; zero if there is none.
Vec3 inSurface(const Vec3& vector, const Vec3& normal) {
  return unitOr(vector - normal * glm::dot(normal, vector), Vec3(0));
}

/// Adds a triangle's tangent to its vertices, weighted by the angle at each. A tangent's w is 0 until it has a share.
void addTriangle(Surface& surface, std::uint32_t* indices, std::vector<std::uint32_t>& mirrored) {
  std::array<Vec3, 3> p{};
  for (int i = 0; i < 3; ++i) p[i] = surface.positions[indices[i]];
  const Vec2 a = Vec2(surface.uvs[indices[1]]) - Vec2(surface.uvs[indices[0]]);
  const Vec2 b = Vec2(surface.uvs[indices[2]]) - Vec2(surface.uvs[indices[0]]);
  const double area = a.x * b.y - a.y * b.x;
  if (!std::isnormal(area)) return;
  // Each edge is Δu·∂P/∂u + Δv·∂P/∂v: two equations for the two derivatives.
  const Vec3 alongU = ((p[1] - p[0]) * b.y - (p[2] - p[0]) * a.y) / area;
  const Vec3 alongV = ((p[2] - p[0]) * a.x - (p[1] - p[0]) * b.x) / area;
  for (int i = 0; i < 3; ++i) {
    const Vec3 normal(surface.normals[indices[i]]);
    const double orientation = glm::dot(glm::cross(normal, alongU), alongV);
    if (!std::isnormal(orientation)) continue;
    const float sign = orientation < 0 ? -1 : 1;
    if (surface.tangents[indices[i]].w == -sign) {
      if (mirrored[indices[i]] == kNoIndex) mirrored[indices[i]] = copyVertex(surface, indices[i]);
      indices[i] = mirrored[indices[i]];
    }
    const double cosine = glm::dot(unitOr(p[(i + 1) % 3] - p[i], Vec3(0)), unitOr(p[(i + 2) % 3] - p[i], Vec3(0)));
    glm::vec4& sum = surface.tangents[indices[i]];
    sum = {Vec3(sum) + inSurface(alongU, normal) * std::acos(std::clamp(cosine, -1.0, 1.0)), sign};
  }
}

}  // namespace

void addTangents(Surface& surface, const Mesh& mesh, bool own) {
  if (surface.uvs.empty()) return;
  surface.tangents.assign(surface.positions.size(), glm::vec4(0));
  const auto stated = [&](std::size_t vertex) {
    return own && !mesh.tangents.empty() ? mesh.tangents[surface.positionOf(vertex)] : glm::vec4(0);
  };
  std::vector<std::uint32_t> mirrored(surface.positions.size(), kNoIndex);
  for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
    if (stated(surface.indices[i]).w == 0) addTriangle(surface, &surface.indices[i], mirrored);
  }
  for (std::size_t v = 0; v < surface.tangents.size(); ++v) {
    const glm::vec4 tangent = stated(v).w != 0 ? stated(v) : surface.tangents[v];
    const Vec3 normal(surface.normals[v]);
    const Vec3 any = inSurface(std::abs(normal.x) < 0.9 ? Vec3(1, 0, 0) : Vec3(0, 0, -1), normal);
    surface.tangents[v] = {unitOr(inSurface(Vec3(tangent), normal), any), tangent.w < 0 ? -1 : 1};
  }
}

}  // namespace pinhole
