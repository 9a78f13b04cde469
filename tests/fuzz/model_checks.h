#pragma once

#include "geometry/surface.h"
#include "import/import.h"
#include "mesh_area.h"
#include "platform/errors.h"
#include "require.h"

namespace pinhole {

inline void checkMesh(const Model& model, std::uint32_t which, std::size_t choice) {
  const Mesh& mesh = model.meshes[which];
  require(!mesh.bounds.empty() && std::isfinite(mesh.bounds.radius() + areaOf(mesh)), "sizes are finite");
  for (std::size_t t = 0; t < mesh.triangleCount(); ++t) {
    require(mesh.materialOf(t) < model.materials.size(), "materials exist");
  }
  for (const auto& [materials, count] :
       {std::pair(&mesh.lineMaterials, mesh.lines.size() / 2), std::pair(&mesh.pointMaterials, mesh.points.size())}) {
    require(materials->empty() || materials->size() == count, "lines and points have a material each");
    for (const std::uint32_t material : *materials) require(material < model.materials.size(), "their materials exist");
  }
  const Surface surface = makeSurface(
      model, {.mesh = which, .windingFlipped = choice % 3 == 0, .mapping = static_cast<Mapping>(choice % 4)});
  require(surface.indices.size() == mesh.corners.size(), "every corner is drawn");
  for (const std::uint32_t index : surface.indices) {
    require(std::abs(glm::length(surface.normals.at(index)) - 1) < 1e-3, "normals are unit");
    require(surface.uvs.empty() || std::isfinite(surface.uvs[index].x + surface.uvs[index].y), "uvs are finite");
  }
  for (const auto* indices : {&mesh.lines, &mesh.points}) {
    for (const std::uint32_t index : *indices) require(index < mesh.positions.size(), "lines and points exist");
  }
  const auto isPerPosition = [&](const auto& array) { return array.empty() || array.size() == mesh.positions.size(); };
  require(isPerPosition(mesh.colors) && isPerPosition(mesh.tangents) && isPerPosition(mesh.jointWeights),
          "arrays are whole");
  for (const MorphTarget& target : mesh.morphTargets) {
    require(target.positions.size() == mesh.positions.size() && isPerPosition(target.normals), "targets are whole");
  }
}

/// What model.h promises of nodes, skins, clips and cameras.
inline void checkNodes(const Model& model) {
  for (int i = 0; i < std::ssize(model.nodes); ++i) {
    const Node& node = model.nodes[i];
    require(node.parent < i, "parents come first");
    if (!node.mesh) continue;
    const Mesh& mesh = model.meshes.at(*node.mesh);
    require(node.morphWeights.size() == mesh.morphTargets.size(), "each target has a weight");
    if (!node.skin) continue;
    const Skin& skin = model.skins.at(*node.skin);
    require(!mesh.jointWeights.empty() && skin.joints.size() == skin.jointFromMesh.size(), "skins are whole");
    for (const JointWeights& vertex : mesh.jointWeights) {
      require(std::abs(glm::dot(vertex.weights, glm::vec4(1)) - 1) < 1e-3, "weights sum to 1");
      for (int k = 0; k < 4; ++k) require(skin.joints.at(vertex.joints[k]) < model.nodes.size(), "joints exist");
    }
  }
  for (const Clip& clip : model.clips) {
    for (const Channel& channel : clip.channels) {
      const Node& node = model.nodes.at(channel.node);
      const std::size_t width = channel.path == ChannelPath::rotation ? 4 : 3;
      require(channel.path == ChannelPath::weights ? channel.width() == node.morphWeights.size()
                                                   : node.trs && channel.width() == width,
              "channels fit their nodes");
    }
  }
  for (const FileCamera& camera : model.cameras) require(camera.node < model.nodes.size(), "cameras have nodes");
}

/// Opens the file `name` among `texts`. It has to be refused with an InputError, or give a model fit to be drawn.
inline void openAndCheck(const std::map<std::string, std::string_view>& texts, const std::string& name) {
  MemoryFiles::Contents contents;
  for (const auto& [file, text] : texts) contents[file] = std::make_shared<std::string>(text);
  Progress progress;
  Model model;
  try {
    model = loadModel(MemoryFiles(contents), name, progress);
  } catch (const InputError&) {
    return;
  }
  require(!model.meshes.empty() && !model.materials.empty(), "there is something to draw");
  for (std::uint32_t mesh = 0; mesh < model.meshes.size(); ++mesh) checkMesh(model, mesh, texts.at(name).size());
  checkNodes(model);
}

}  // namespace pinhole
