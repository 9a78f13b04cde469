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
  /// In double, until the mesh's origin is chosen. A format that has only floats puts them in `mesh` instead.
  std::vector<Vec3> positions;
  Polygons polygons;
  Mesh mesh;  ///< So far without its triangles and bounds.
  std::vector<FileMaterial> materials;
  std::vector<std::string> notices;
  bool keepsOrigin = false;  ///< Skins count on the file's own coordinates.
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

/// Gives elements `begin` to `end` of an optional array a value. The array stays empty while all are `usual`.
void fillOptional(std::vector<std::uint32_t>& array, std::size_t begin, std::size_t end, std::uint32_t value,
                  std::uint32_t usual);

/// Takes the draft's mesh, completed, and adds notices on what had to be repaired. Its bounds are empty if nothing is
/// left to draw. Throws ParseError.
Mesh finishMesh(Draft& draft);

/// Makes a model of one mesh. Where only some polygons have reversed twins, the others get double-sided copies of their
/// materials, after the draft's own. Throws ParseError.
Model finishDraft(Draft draft, Progress& progress);

}  // namespace pinhole
