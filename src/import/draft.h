#pragma once

#include "geometry/model.h"
#include "geometry/polygons.h"
#include "import/import.h"

// What the readers of all formats share: the draft that they fill, its limits, and the step to a model.

namespace pinhole {

/// The share of the progress bar that reading the text fills.
constexpr double kReadingShare = 0.75;

/// What a reader of any format gathers. Every index in it is in range.
struct Draft {
  std::vector<Vec3> positions;  ///< In double, until the mesh's origin is chosen.
  Polygons polygons;
  Mesh mesh;  ///< So far only its colours, normals, texture coordinates, lines and points.
  std::vector<FileMaterial> materials;
  std::vector<std::string> notices;
};

/// Throws ParseError if `count` of the things called `what` are more than a model may have.
void checkCount(std::uint64_t count, const char* what, std::size_t line);

/// Throws ParseError if a polygon may not have so many corners.
void checkCorners(std::uint64_t count, std::size_t line);

/// Throws ParseError if the position is too far out to work with.
void checkPosition(const Vec3& position, std::size_t line);

/// A texture coordinate; zero if it is no number or absurdly large.
inline glm::vec2 finiteUv(double u, double v) {
  return std::abs(u) < 1e30 && std::abs(v) < 1e30 ? glm::vec2(u, v) : glm::vec2(0);
}

/// What the colours of a file must be divided by, given their largest component: they run to 1 or to 255.
inline double colorRange(double largest) {
  return largest > 2 ? 255 : 1;
}

/// Makes a model of one mesh, and says in notices what had to be repaired.
Model finishDraft(Draft draft, Progress& progress);

/// Reads a polygon list or an OFF file. Throws ParseError.
Draft readPolygonList(std::string text, bool off, Progress& progress);

/// Reads an OBJ file with its materials and textures. Throws ParseError.
Model readObj(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady);

}  // namespace pinhole
