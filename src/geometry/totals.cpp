#include "geometry/totals.h"

namespace pinhole {

ModelTotals totalsOf(const Model& model) {
  ModelTotals totals;
  std::vector<Mat4> frames;
  std::vector<Vec3> placed;
  for (const Node& node : model.nodes) {
    frames.push_back(node.parent < 0 ? node.parentFromNode : frames[node.parent] * node.parentFromNode);
    if (!node.mesh) continue;
    const Mesh& mesh = model.meshes[*node.mesh];
    totals.vertices += mesh.positions.size();
    totals.triangles += mesh.triangleCount();
    totals.lines += mesh.lines.size() / 2;
    totals.points += mesh.points.size();
    totals.closed = totals.closed && mesh.closed;
    totals.colored = totals.colored || !mesh.colors.empty();
    placed.clear();
    for (const glm::vec3& position : mesh.positions)
      placed.emplace_back(frames.back() * Vec4(Vec3(position) + mesh.origin, 1));
    for (const auto* used : {&mesh.corners, &mesh.lines, &mesh.points}) {
      for (const std::uint32_t position : *used) totals.bounds.add(placed[position]);
    }
    for (std::size_t c = 0; c < mesh.corners.size(); c += 3) {
      const Vec3& first = placed[mesh.corners[c]];
      totals.area +=
          glm::length(robustCross(placed[mesh.corners[c + 1]] - first, placed[mesh.corners[c + 2]] - first)) / 2;
    }
  }
  return totals;
}

}  // namespace pinhole
