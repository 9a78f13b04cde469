#include "speed/node_merger.h"

#include <algorithm>

namespace pinhole {

namespace {

constexpr std::size_t kFewestInstances = 256;
constexpr std::size_t kMostTriangles = 400;  // Of a part. Larger meshes have levels of detail.
constexpr std::size_t kMostParts = 32;       // Few enough that joined meshes can still be drawn nearest first.

/// Whether the draw is opaque, and its vertices have only a position, a normal and texture coordinates.
bool canJoin(const DrawList& list, const Draw& draw) {
  const Instance& instance = list.instances[draw.instance];
  const Surface& surface = *instance.surface;
  return instance.model->nodes.size() > 1 && draw.primitive == Primitive::triangle && draw.materialIndex != kNoIndex &&
         draw.state.blending == Blending::off && draw.state.depthWrite && !draw.unsharedVertices && !instance.pose &&
         instance.origin == Vec3(0) && instance.shaderOrigin == Vec3(0) && surface.colors.empty() &&
         surface.tangents.empty() && surface.indices.size() < 3 * kMostTriangles;
}

}  // namespace

bool NodeMerger::gains(const DrawList& list) {
  return list.instances.size() >= kFewestInstances && list.shading.normalMatrix == NormalMatrix::inverseTranspose;
}

NodeMerger::Joined NodeMerger::join(const DrawList& list, std::span<const Draw* const> draws) {
  Joined joined;
  Surface all;
  Model model{.materials = {FileMaterial{}}};
  Mesh& mesh = model.meshes.front();
  for (const Draw* draw : draws) {
    const Instance& instance = list.instances[draw->instance];
    const Surface& surface = *instance.surface;
    joined.parts.push_back({instance.surface, instance.modelFromNode});
    const auto first = static_cast<std::uint32_t>(all.positions.size());
    const Mat3 normals = normalMatrix(instance.modelFromNode);
    for (std::size_t i = 0; i < surface.positions.size(); ++i) {
      all.positions.emplace_back(transformPoint(instance.modelFromNode, surface.positions[i]));
      all.normals.emplace_back(unitOr(normals * Vec3(surface.normals[i]), Vec3(0)));
      all.uvs.push_back(surface.uvs.empty() ? glm::vec2(0) : surface.uvs[i]);
      mesh.bounds.add(all.positions.back());
    }
    for (std::size_t i = 0; i < surface.indices.size(); ++i) {
      if (instance.mesh().materialOf(i / 3) == draw->materialIndex) all.indices.push_back(first + surface.indices[i]);
    }
  }
  mesh.positions = all.positions;
  mesh.corners = all.indices;
  joined.model = std::make_shared<const Model>(std::move(model));
  joined.surface = std::make_shared<const Surface>(std::move(all));
  return joined;
}

Draw NodeMerger::drawOf(DrawList& list, std::span<const Draw* const> draws) {
  Draw draw = *draws.front();
  Instance instance = list.instances[draw.instance];
  Joined& joined = joined_[{instance.object, instance.node, draw.materialIndex}];
  const auto isPart = [&](const Part& part, const Draw* each) {
    const Instance& node = list.instances[each->instance];
    return part.surface == node.surface && part.modelFromNode == node.modelFromNode;
  };
  if (!std::equal(joined.parts.begin(), joined.parts.end(), draws.begin(), draws.end(), isPart))
    joined = join(list, draws);
  joined.used = true;

  instance.node = 0;
  instance.model = joined.model;
  instance.surface = joined.surface;
  instance.modelFromNode = Mat4(1);
  instance.worldFromObject = instance.worldFromModel;
  instance.normalMatrix = normalMatrix(instance.worldFromModel);
  instance.objectBounds = instance.mesh().bounds;
  instance.bounds = instance.objectBounds.transformed(instance.worldFromObject);
  draw.instance = list.instances.size();
  draw.materialIndex = 0;
  draw.skipped = std::ranges::all_of(draws, &Draw::skipped);
  list.instances.push_back(std::move(instance));
  return draw;
}

void NodeMerger::merge(DrawList& list) {
  for (Pass& pass : list.passes) {
    if (pass.kind != PassKind::asListed) continue;
    std::map<std::tuple<int, std::uint32_t, CullFace, bool, bool>, std::vector<const Draw*>> alike;
    std::vector<const Draw*> others;
    for (const Draw& draw : pass.draws) {
      const Instance& instance = list.instances[draw.instance];
      if (canJoin(list, draw)) {
        alike[{instance.object, draw.materialIndex, draw.state.cull, draw.state.frontIsCw, instance.twoSided}]
            .push_back(&draw);
      } else {
        others.push_back(&draw);
      }
    }
    if (alike.empty()) continue;
    std::vector<Draw> merged;
    for (const auto& entry : alike) {
      for (std::span<const Draw* const> rest = entry.second; !rest.empty();) {
        const auto draws = rest.first(std::min(rest.size(), kMostParts));
        merged.push_back(draws.size() == 1 ? *draws.front() : drawOf(list, draws));
        rest = rest.subspan(draws.size());
      }
    }
    for (const Draw* draw : others) merged.push_back(*draw);
    pass.draws = std::move(merged);
  }
}

void NodeMerger::sweep() {
  std::erase_if(joined_, [](const auto& entry) { return !entry.second.used; });
  for (auto& entry : joined_) entry.second.used = false;
}

}  // namespace pinhole
