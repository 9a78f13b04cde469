#include "import/obj_chunk.h"

#include <span>
#include <sstream>

#include "import/draft.h"
#include "import/text.h"
#include "import/tinyobj.h"

namespace pinhole {
namespace {

/// Receives tinyobjloader's callbacks, and keeps in step with the chunk's list of statements.
class Collector {
 public:
  explicit Collector(ObjChunk& chunk) : chunk_(chunk) {}

  void addPosition(const Vec3& position) {
    const ObjChunk::Statement& statement = nextStatement();
    checkPosition(position, statement.line);
    chunk_.positions.push_back(statement.keyword == 'n' ? Vec3(std::numeric_limits<double>::quiet_NaN()) : position);
  }

  void addNormal(const Vec3& normal) {
    nextStatement();
    const bool fitsFloat = glm::all(glm::lessThan(glm::abs(normal), Vec3(1e30)));
    chunk_.normals.emplace_back(fitsFloat ? normal : Vec3(0));
  }

  void addUv(double u, double v) {
    nextStatement();
    chunk_.uvs.push_back(finiteUv(u, v));
  }

  void addElements(std::span<const tinyobj::index_t> corners) {
    while (!corners.empty()) {
      const ObjChunk::Statement& statement = nextStatement();
      line_ = statement.line;
      for (std::size_t i = 0; i < statement.corners; ++i) {
        if (statement.keyword == 'f') {
          addCorner(corners[i]);
        } else if (statement.keyword == 'p') {
          addVertex(chunk_.points, corners[i].vertex_index);
        } else if (i > 0) {
          addVertex(chunk_.lines, corners[i - 1].vertex_index);
          addVertex(chunk_.lines, corners[i].vertex_index);
        }
      }
      corners = corners.subspan(statement.corners);
    }
  }

 private:
  const ObjChunk::Statement& nextStatement() { return chunk_.statements.at(next_++); }

  /// Appends the index from 0 for a number in the file, where the chunk has added `poolSize` entries to its pool.
  void addIndex(IndexList& list, int number, std::size_t poolSize) const {
    const std::uint32_t index = number < 0 ? static_cast<std::uint32_t>(poolSize) + number : number - 1;
    if (number < 0) {
      list.relative.push_back({line_, static_cast<std::uint32_t>(list.indices.size())});
    } else if (number > 0 && (list.maxima.empty() || index > list.maxima.back().value)) {
      list.maxima.push_back({line_, index});
    }
    list.indices.push_back(index);
  }

  void addVertex(IndexList& list, int number) const {
    if (number == 0) throw ParseError(line_, "there is no vertex 0: they are numbered from 1");
    addIndex(list, number, chunk_.positions.size());
  }

  /// The number 0 stands for none, and becomes kNoIndex.
  void addAttribute(IndexList& list, int number, std::size_t poolSize) const {
    if (list.indices.empty()) {
      if (number == 0) return;
      list.indices.assign(chunk_.corners.indices.size(), kNoIndex);
    }
    addIndex(list, number, poolSize);
  }

  void addCorner(const tinyobj::index_t& corner) {
    addAttribute(chunk_.cornerUvs, corner.texcoord_index, chunk_.uvs.size());
    addAttribute(chunk_.cornerNormals, corner.normal_index, chunk_.normals.size());
    addVertex(chunk_.corners, corner.vertex_index);
  }

  ObjChunk& chunk_;
  std::size_t next_ = 0;
  std::size_t line_ = 0;  ///< Of the element that is being added.
};

Collector& collectorOf(void* user) {
  return *static_cast<Collector*>(user);
}

}  // namespace

void parseObj(ObjChunk& chunk) {
  clearAll(chunk.positions, chunk.normals, chunk.uvs);
  for (IndexList* list : {&chunk.corners, &chunk.cornerNormals, &chunk.cornerUvs, &chunk.lines, &chunk.points}) {
    clearAll(list->indices, list->relative, list->maxima);
  }
  tinyobj::callback_t callbacks;
  callbacks.vertex_cb = [](void* user, double x, double y, double z, double) {
    collectorOf(user).addPosition({x, y, z});
  };
  callbacks.normal_cb = [](void* user, double x, double y, double z) { collectorOf(user).addNormal({x, y, z}); };
  callbacks.texcoord_cb = [](void* user, double u, double v, double) { collectorOf(user).addUv(u, v); };
  callbacks.index_cb = [](void* user, tinyobj::index_t* corners, int count) {
    collectorOf(user).addElements({corners, static_cast<std::size_t>(count)});
  };
  Collector collector(chunk);
  std::istringstream stream(std::move(chunk.normalised));
  tinyobj::LoadObjWithCallback(stream, callbacks, &collector);
  chunk.normalised = std::move(stream).str();  // For its memory.
}

}  // namespace pinhole
