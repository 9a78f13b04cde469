#pragma once

#include "geometry/surface.h"
#include "import/import.h"
#include "platform/errors.h"
#include "require.h"

namespace pinhole {

/// Opens the file `name` among `texts`. It has to be refused with an InputError, or give a surface fit to be drawn.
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
  const Mesh& mesh = model.meshes.front();
  require(!mesh.bounds.empty() && std::isfinite(mesh.bounds.radius() + areaOf(mesh)), "sizes are finite");
  for (std::size_t t = 0; t < mesh.triangleCount(); ++t) {
    require(mesh.materialOf(t) < model.materials.size(), "materials exist");
  }
  for (const auto& [materials, count] :
       {std::pair(&mesh.lineMaterials, mesh.lines.size() / 2), std::pair(&mesh.pointMaterials, mesh.points.size())}) {
    require(materials->empty() || materials->size() == count, "lines and points have a material each");
    for (const std::uint32_t material : *materials) require(material < model.materials.size(), "their materials exist");
  }
  const std::size_t choice = texts.at(name).size();
  const Surface surface =
      makeSurface(model, {.windingFlipped = choice % 3 == 0, .mapping = static_cast<Mapping>(choice % 4)});
  require(surface.indices.size() == mesh.corners.size(), "every corner is drawn");
  for (const std::uint32_t index : surface.indices) {
    require(std::abs(glm::length(surface.normals.at(index)) - 1) < 1e-3, "normals are unit");
    require(surface.uvs.empty() || std::isfinite(surface.uvs[index].x + surface.uvs[index].y), "uvs are finite");
  }
  for (const auto* indices : {&mesh.lines, &mesh.points}) {
    for (const std::uint32_t index : *indices) require(index < mesh.positions.size(), "lines and points exist");
  }
}

}  // namespace pinhole
