#pragma once

#include "geometry/model.h"
#include "geometry/polygons.h"
#include "import/import.h"

namespace pinhole {

/// The share of the progress bar that reading the text fills.
constexpr double kReadingShare = 0.75;

/// What a reader of any format gathers. Every index in it is in range.
struct Draft {
  std::vector<Vec3> positions;
  Polygons polygons;
  Model model;  ///< Its mesh has only colours, normals, texture coordinates, lines and points.
};

/// Throws a Fault if `count` of the things called `what` are more than a model may have.
void checkCount(std::uint64_t count, const char* what, std::size_t line);

/// Throws a Fault if a polygon may not have so many corners.
void checkCorners(std::uint64_t count, std::size_t line);

/// Throws a Fault if the position is too far out to work with.
void checkPosition(const Vec3& position, std::size_t line);

/// A texture coordinate; zero if it is no number or absurdly large.
inline glm::vec2 finiteUv(double u, double v) {
  return std::abs(u) < 1e30 && std::abs(v) < 1e30 ? glm::vec2(u, v) : glm::vec2(0);
}

/// What the colours of a file must be divided by, given their largest component: they run to 1 or to 255.
inline double colorRange(double largest) {
  return largest > 2 ? 255 : 1;
}

/// Makes the mesh, and says in notices what had to be mended.
Model finishDraft(Draft draft, Progress& progress);

/// Reads a polygon list or an OFF file. Throws a Fault.
Draft readPolygonList(std::string text, bool off, Progress& progress);

/// Reads an OBJ file with its materials and textures. Throws a Fault.
Model readObj(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady);

}  // namespace pinhole
