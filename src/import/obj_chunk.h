#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "geometry/polygons.h"

// One chunk of an OBJ file, and the two passes that read it: the normalising pass, and then tinyobjloader.

namespace pinhole {

struct ElementCounts {
  std::size_t polygons = 0;
  std::size_t lines = 0;  ///< Segments.
  std::size_t points = 0;

  bool operator==(const ElementCounts&) const = default;
};

/// A number, and the line that it comes from.
struct AtLine {
  std::size_t line;
  std::uint32_t value;
};

/// Indices from 0 into the file's vertices, normals or texture coordinates, as far as one chunk can tell them.
struct IndexList {
  std::vector<std::uint32_t> indices;
  std::vector<AtLine> relative;  ///< The slots of `indices` that count from the chunk's start, and may be negative.
  std::vector<AtLine> maxima;    ///< Of the other indices, each that is larger than all before it.
};

/// Whole lines of an OBJ file, and what they say. Chunks are read in parallel, so all counts start at the chunk's.
struct ObjChunk {
  /// Where a statement of `normalised` comes from.
  struct Statement {
    std::uint32_t line;
    std::uint32_t corners;  ///< Of an `f`, `l` or `p`.
    char keyword;           ///< `n` for a vertex that is not a number.
  };
  struct GroupChange {
    std::size_t polygon;
    std::uint32_t group;
  };
  struct MaterialChange {
    ElementCounts at;
    std::string_view name;  ///< Within `text`.
  };
  struct MaterialLine {
    std::size_t line;
    std::string_view text;  ///< Within `text`.
  };

  std::string text;

  // From `normaliseObj`.
  std::string normalised;  ///< Well-formed `v`, `vn`, `vt` and `f` lines, and nothing else.
  std::vector<Statement> statements;
  std::size_t lineCount = 0;
  ElementCounts counts;
  std::vector<std::uint32_t> sizes;  ///< Optional, as in Polygons.
  std::vector<glm::vec4> colors;     ///< Optional, as in Mesh.
  std::vector<GroupChange> groupChanges;
  std::vector<MaterialChange> materialChanges;
  std::vector<std::string> libraries;       ///< What follows each `mtllib`.
  std::vector<MaterialLine> materialLines;  ///< Those that belong in a material library.
  std::vector<glm::vec4> painted;  ///< The colours of ZBrush's `#MRGB` comments, for the file's vertices in turn.
  bool hasCurves = false;
  std::size_t unknownLines = 0;  ///< How many lines start with no keyword of the format.
  std::size_t firstUnknownLine = 0;
  std::string firstUnknownWord;

  // From `parseObj`.
  std::vector<Vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
  IndexList corners;
  IndexList cornerNormals;  ///< Optional.
  IndexList cornerUvs;      ///< Optional.
  IndexList lines;
  IndexList points;
};

/// Empties vectors and keeps their memory, which the next chunk uses again.
template <typename... Vectors>
void clearAll(Vectors&... vectors) {
  (vectors.clear(), ...);
}

/// Checks `text` and copies its geometry to `normalised`, spelled as tinyobjloader needs it, which takes any word for a
/// number. Notes what tinyobjloader's callbacks leave out or garble: line numbers, colours, groups and names. Throws
/// ParseError.
void normaliseObj(ObjChunk& chunk);

/// Has tinyobjloader read `normalised`. Throws ParseError.
void parseObj(ObjChunk& chunk);

}  // namespace pinhole
