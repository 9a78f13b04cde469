#pragma once

#include <string>
#include <vector>

#include "geometry/polygons.h"

namespace pinhole {

/// A number, and the line or polygon at which it stands.
struct Mark {
  std::size_t at;
  std::uint32_t value;
};

/// Indices from 0 into one of an OBJ file's pools, as far as a piece of the file can tell them.
struct References {
  std::vector<std::uint32_t> indices;
  std::vector<Mark> relative;  ///< By line: which of `indices` count from the piece's start. They may be negative.
  std::vector<Mark> highs;     ///< By line: each of the other indices that is larger than all before it.
  std::size_t known = 0;       ///< The pool has at least so many, so smaller indices are left out of `highs`.
};

/// A run of whole lines of an OBJ file and what they say. Pieces are parsed side by side, so lines and polygons count
/// from the piece's start.
struct ObjPiece {
  std::string text;
  std::size_t lineCount = 0;

  std::vector<Vec3> positions;
  std::vector<glm::vec4> colors;  ///< Optional.
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;

  References corners;
  References cornerNormals;  ///< Optional.
  References cornerUvs;      ///< Optional.
  References lines;
  References points;
  std::vector<std::uint32_t> sizes;  ///< Optional, as in Polygons.
  std::size_t polygonCount = 0;

  std::vector<Mark> smoothing;             ///< By polygon: the group from there on.
  std::vector<Mark> materials;             ///< By polygon: the index in `materialNames` from there on.
  std::vector<std::string> materialNames;  ///< Each once.
  std::vector<std::string> libraries;      ///< What follows each `mtllib`.

  bool hasCurves = false;
  std::size_t strangeLines = 0;  ///< How many start with no word of the format.
  std::size_t firstStrangeLine = 0;
  std::string firstStrangeWord;
};

/// Fills a piece from its `text`, using again the memory of what it held before. Throws a Fault.
void parseObjPiece(ObjPiece& piece);

}  // namespace pinhole
