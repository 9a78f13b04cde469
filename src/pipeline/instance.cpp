#include "pipeline/instance.h"

#include "pipeline/matrices.h"
#include "pipeline/pose.h"

namespace pinhole {

std::string_view nameOf(Primitive primitive) {
  return std::array{"triangle", "line", "point"}[static_cast<int>(primitive)];
}

std::size_t countOf(const Mesh& mesh, Primitive primitive) {
  return std::array{mesh.triangleCount(), mesh.lines.size() / 2, mesh.points.size()}[static_cast<int>(primitive)];
}

const std::vector<std::uint32_t>& materialsOf(const Mesh& mesh, Primitive primitive) {
  return *std::array{&mesh.materials, &mesh.lineMaterials, &mesh.pointMaterials}[static_cast<int>(primitive)];
}

Mat4 Instance::worldFromFile() const {
  return worldFromObject * translation(-origin);
}

Mat4 Instance::ownFrame() const {
  return model->nodes.size() == 1 ? worldFromModel * translation(origin) : worldFromModel;
}

PosedVertex Instance::applyPose(std::uint32_t vertex) const {
  const std::uint32_t position = surface->positionOf(vertex);
  PosedVertex moved = morphed(*pose, mesh(), position, unposed(vertex));
  if (!pose->joints.empty()) {
    const JointWeights influences = influencesOf(*pose, mesh(), position);
    moved = {skinMatrixOf(*pose, influences) * Vec4(moved.position, 1),
             skinNormalMatrixOf(*pose, influences) * moved.normal};
  }
  return {moved.position, unitOr(moved.normal, surface->normals[vertex])};
}

Vec3 Instance::posedPosition(std::uint32_t position) const {
  const Mesh& own = mesh();
  if (!pose) return own.positions[position];
  const Vec3 moved = morphed(*pose, own, position, {.position = own.positions[position], .normal = Vec3(0)}).position;
  return pose->joints.empty() ? moved : Vec3(skinMatrixOf(*pose, influencesOf(*pose, own, position)) * Vec4(moved, 1));
}

std::array<std::uint32_t, 3> Instance::verticesOf(std::size_t element, Primitive primitive) const {
  if (primitive != Primitive::triangle) return positionsOf(element, primitive);
  const std::uint32_t* index = &surface->indices[element * 3];
  return {index[0], index[1], index[2]};
}

std::array<std::uint32_t, 3> Instance::positionsOf(std::size_t element, Primitive primitive) const {
  const Mesh& own = mesh();
  if (primitive == Primitive::point) return {own.points[element], own.points[element], own.points[element]};
  if (primitive == Primitive::line)
    return {own.lines[2 * element], own.lines[2 * element + 1], own.lines[2 * element + 1]};
  const std::uint32_t* index = &own.corners[element * 3];
  return {index[0], index[windingFlipped ? 2 : 1], index[windingFlipped ? 1 : 2]};
}

Facet Instance::facet(std::size_t triangle) const {
  Facet result = facetOf(mesh(), triangle);
  if (pose) {
    Vec3 normal(0);
    Vec3 moment(0);
    double area = 0;
    for (std::size_t t = result.firstTriangle; t < result.firstTriangle + result.triangleCount; ++t) {
      const std::uint32_t* corner = &mesh().corners[3 * t];
      const Mat3 corners(posedPosition(corner[0]), posedPosition(corner[1]), posedPosition(corner[2]));
      const Vec3 areaVector = robustCross(corners[1] - corners[0], corners[2] - corners[0]);
      normal += areaVector;
      moment += corners * Vec3(glm::length(areaVector) / 3);
      area += glm::length(areaVector);
    }
    result.normal = unitOr(normal, {0, 0, 1});
    result.centroid = area > 0 ? moment / area : posedPosition(mesh().corners[3 * triangle]);
  }
  if (windingFlipped) result.normal = -result.normal;
  return result;
}

unsigned Instance::oppositeEdges(std::size_t triangle) const {
  const unsigned edges = mesh().edgesOf(triangle);  // Bit i runs from corner i, so it faces corner i + 2.
  const unsigned facing1 = edges >> 2 & 1;
  const unsigned facing2 = edges & 1;
  return (edges >> 1 & 1) | (windingFlipped ? facing2 << 1 | facing1 << 2 : facing1 << 1 | facing2 << 2);
}

bool Instance::culls(bool counterClockwise) const {
  return cull == (counterClockwise != frontIsCw ? CullFace::front : CullFace::back);
}

}  // namespace pinhole
