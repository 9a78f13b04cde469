#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "geometry/parallel.h"
#include "import/chunk_reader.h"
#include "import/formats.h"
#include "import/materials.h"
#include "import/obj_chunk.h"
#include "import/text.h"
#include "platform/executor.h"

namespace pinhole {
namespace {

using Indices = std::vector<std::uint32_t>;

/// The file's vertices, normals or texture coordinates, as far as indices into them are concerned.
struct Pool {
  const char* singular;
  const char* plural;
  std::size_t size = 0;
  std::vector<AtLine> forward;  ///< Indices past `size` as it was then. What they name may yet come.
  bool used = false;            ///< Whether a corner names one of the normals or texture coordinates.

  /// Takes in a chunk that starts after `firstLine` and adds `added` entries, and makes its indices the file's.
  void add(std::size_t added, std::initializer_list<IndexList*> lists, std::size_t firstLine) {
    for (IndexList* list : lists) {
      for (const AtLine& slot : list->relative) {
        std::uint32_t& index = list->indices[slot.value];
        index += static_cast<std::uint32_t>(size);
        if (static_cast<std::int32_t>(index) >= 0) continue;
        throw ParseError(firstLine + slot.line,
                         fmt::format("a negative index counts back past the first {}", singular));
      }
      for (const AtLine& index : list->maxima) {
        if (index.value >= size + added) forward.push_back({firstLine + index.line, index.value});
      }
    }
    checkCount(size += added, plural, firstLine);
  }

  /// At the file's end: throws for the first index that names nothing.
  void checkForward() {
    std::erase_if(forward, [&](const AtLine& index) { return index.value < size; });
    if (forward.empty()) return;
    const AtLine first = std::ranges::min(forward, {}, &AtLine::line);
    throw ParseError(first.line, fmt::format("there is no {} {}: the file has {}", singular, first.value + 1, size));
  }
};

/// Joins chunks, in file order, into a draft.
class Assembler {
 public:
  const MaterialRequest& request() const { return request_; }

  void add(ObjChunk& chunk, std::uint64_t bytesLeft) {
    chunksLeft_ = static_cast<double>(bytesLeft) / static_cast<double>(chunk.text.size());
    vertices_.add(chunk.positions.size(), {&chunk.corners, &chunk.lines, &chunk.points}, lineCount_);
    normals_.add(chunk.normals.size(), {&chunk.cornerNormals}, lineCount_);
    uvs_.add(chunk.uvs.size(), {&chunk.cornerUvs}, lineCount_);
    if (chunk.unknownLines > 0 && unknownLines_ == 0) {
      firstUnknown_ =
          fmt::format("line {} starts with {}", lineCount_ + chunk.firstUnknownLine, chunk.firstUnknownWord);
    }
    unknownLines_ += chunk.unknownLines;
    hasCurves_ = hasCurves_ || chunk.hasCurves;
    for (const ObjChunk::MaterialLine& line : chunk.materialLines) {  // Each on the line that it has in the file.
      request_.ownLibrary.append(lineCount_ + line.line - std::exchange(libraryLine_, lineCount_ + line.line), '\n');
      request_.ownLibrary += line.text;
    }
    append(painted_, chunk.painted);
    lineCount_ += chunk.lineCount;
    request_.libraries.insert(request_.libraries.end(), chunk.libraries.begin(), chunk.libraries.end());
    for (const ObjChunk::GroupChange& change : chunk.groupChanges) {
      endGroupRun(draft_.polygons.count + change.polygon);
      group_ = change.group;
    }
    for (const ObjChunk::MaterialChange& change : chunk.materialChanges) {
      endMaterialRun(countsAfter(change.at));
      materialName_ = change.name;
    }
    addGeometry(chunk);
  }

  /// Throws ParseError for what could be seen only at the file's end.
  Draft finish() {
    if (vertices_.size == 0 && unknownLines_ > 0) throw ParseError(0, "this is not an OBJ model: " + firstUnknown_);
    vertices_.checkForward();
    if (vertices_.size == 0) throw ParseError(0, "the file has no vertices");
    finishAttribute(normals_, draft_.mesh.normals, draft_.polygons.cornerNormals);
    finishAttribute(uvs_, draft_.mesh.uvs, draft_.polygons.cornerUvs);
    endGroupRun(draft_.polygons.count);
    endMaterialRun(countsAfter({}));
    if (hasCurves_)
      draft_.notices.emplace_back("Free-form curves and surfaces are not drawn; export them as polygons.");
    if (unknownLines_ > 0) {
      draft_.notices.push_back(
          fmt::format("Lines that are not OBJ were left out, {} in all: {}.", unknownLines_, firstUnknown_));
    }
    if (request_.names.empty()) request_.names.push_back(validUtf8(materialName_));
    for (const std::string& name : request_.names) draft_.materials.push_back({.name = name});
    request_.hasUvs = !draft_.mesh.uvs.empty();
    for (const glm::vec2& uv : draft_.mesh.uvs) request_.largestUv = glm::max(request_.largestUv, uv);
    if (painted_.size() == vertices_.size) {
      draft_.mesh.colors = std::move(painted_);
    } else if (!painted_.empty()) {
      draft_.notices.push_back(
          fmt::format("The #MRGB lines colour {} vertices, but the file has {}. They are left out.", painted_.size(),
                      vertices_.size));
    }
    return std::move(draft_);
  }

 private:
  /// Reserves as if the rest of the file were like this chunk. That saves copying, and untouched pages cost nothing.
  template <typename T>
  void append(std::vector<T>& all, const std::vector<T>& added) {
    if (all.size() + added.size() > all.capacity()) {
      const double expected = std::min(1.2 * chunksLeft_, 400.0) * static_cast<double>(added.size());
      const std::size_t least = chunksLeft_ > 0 ? all.size() / 2 : 0;
      all.reserve(all.size() + added.size() + std::max(static_cast<std::size_t>(expected), least));
    }
    all.insert(all.end(), added.begin(), added.end());
  }

  /// Appends one optional array to another. They stand for `before` and `count` elements.
  template <typename T>
  void appendOptional(std::vector<T>& all, std::size_t before, const std::vector<T>& added, std::size_t count,
                      T usual) {
    if (all.empty() && added.empty()) return;
    all.resize(before, usual);
    append(all, added);
    all.resize(before + count, usual);
  }

  /// Appends a chunk's normal or texture indices, before its `corners` are. None are stored while they equal `corners`.
  void addAttribute(Pool& pool, Indices& all, const Indices& added, const Indices& corners) {
    if (corners.empty()) return;
    const Indices& before = draft_.polygons.corners;
    const bool equalSoFar = all.empty() && (pool.used || before.empty());
    pool.used = pool.used || !added.empty();
    if (equalSoFar && added == corners) return;
    if (equalSoFar) all = before;
    appendOptional(all, before.size(), added, corners.size(), kNoIndex);
  }

  template <typename T>
  void finishAttribute(Pool& pool, std::vector<T>& values, Indices& indices) {
    if (pool.size > 0) {
      pool.checkForward();
    } else if (pool.used) {
      draft_.notices.push_back(fmt::format("Faces name {}, but the file has none.", pool.plural));
      indices = Indices();
    }
    if (!pool.used) values = std::vector<T>();
  }

  void addGeometry(const ObjChunk& chunk) {
    Mesh& mesh = draft_.mesh;
    Polygons& polygons = draft_.polygons;
    const ElementCounts counts = countsAfter(chunk.counts);
    checkCount(counts.polygons, "polygons", lineCount_);
    checkCount(counts.lines, "lines", lineCount_);
    checkCount(counts.points, "points", lineCount_);
    appendOptional(mesh.colors, draft_.positions.size(), chunk.colors, chunk.positions.size(), glm::vec4(0));
    append(draft_.positions, chunk.positions);
    append(mesh.normals, chunk.normals);
    append(mesh.uvs, chunk.uvs);
    addAttribute(normals_, polygons.cornerNormals, chunk.cornerNormals.indices, chunk.corners.indices);
    addAttribute(uvs_, polygons.cornerUvs, chunk.cornerUvs.indices, chunk.corners.indices);
    appendOptional(polygons.sizes, polygons.count, chunk.sizes, chunk.counts.polygons, 3U);
    append(polygons.corners, chunk.corners.indices);
    append(mesh.lines, chunk.lines.indices);
    append(mesh.points, chunk.points.indices);
    polygons.count = counts.polygons;
  }

  /// The draft's counts once `added` are in it.
  ElementCounts countsAfter(const ElementCounts& added) const {
    return {draft_.polygons.count + added.polygons, draft_.mesh.lines.size() / 2 + added.lines,
            draft_.mesh.points.size() + added.points};
  }

  /// Gives the current smoothing group to the polygons since its `s`.
  void endGroupRun(std::size_t end) {
    fillOptional(draft_.polygons.smoothing, std::exchange(groupStart_, end), end, group_, kNoIndex);
  }

  /// Gives the current material to the polygons, lines and points since its `usemtl`.
  void endMaterialRun(const ElementCounts& end) {
    const ElementCounts begin = std::exchange(materialStart_, end);
    if (begin == end) return;
    const auto [entry, added] =
        materialIndices_.try_emplace(materialName_, static_cast<std::uint32_t>(request_.names.size()));
    if (added) request_.names.push_back(validUtf8(materialName_));
    fillOptional(draft_.polygons.materials, begin.polygons, end.polygons, entry->second, 0);
    fillOptional(draft_.mesh.lineMaterials, begin.lines, end.lines, entry->second, 0);
    fillOptional(draft_.mesh.pointMaterials, begin.points, end.points, entry->second, 0);
  }

  Draft draft_;
  MaterialRequest request_;
  Pool vertices_{"vertex", "vertices"};
  Pool normals_{"normal", "normals"};
  Pool uvs_{"texture coordinate", "texture coordinates"};
  std::vector<glm::vec4> painted_;
  std::size_t libraryLine_ = 1;
  double chunksLeft_ = 0;
  std::size_t lineCount_ = 0;
  std::uint32_t group_ = kNoIndex;
  std::size_t groupStart_ = 0;
  std::string materialName_;
  ElementCounts materialStart_;
  std::unordered_map<std::string, std::uint32_t> materialIndices_;
  bool hasCurves_ = false;
  std::size_t unknownLines_ = 0;
  std::string firstUnknown_;
};

/// Parses a few chunks at a time as tasks, and hands them to the assembler in file order.
void readChunks(ChunkReader reader, Assembler& assembler, Progress& progress) {
  struct Slot {
    ObjChunk chunk;
    std::optional<ParseError> error;  ///< With its line counted from the chunk's start.
    Task<void> parsing;               ///< Declared last, so that it is waited for before the chunk goes.
  };
  std::vector<Slot> slots(2 * workerCount());
  std::uint64_t bytesLeft = reader.size();
  std::size_t linesRead = 0;
  for (std::size_t started = 0, finished = 0; finished < started || !reader.done(); ++finished) {
    for (; started < finished + slots.size() && !reader.done(); ++started) {
      Slot& slot = slots[started % slots.size()];
      reader.next(slot.chunk.text);
      slot.parsing = startTask([&slot] {
        try {
          normaliseObj(slot.chunk);
          parseObj(slot.chunk);
        } catch (const ParseError& error) {
          slot.error = error;
        }
      });
    }
    Slot& slot = slots[finished % slots.size()];
    slot.parsing.get();
    if (slot.error) throw ParseError(linesRead + slot.error->line, slot.error->what());
    linesRead += slot.chunk.lineCount;
    bytesLeft -= std::min<std::uint64_t>(bytesLeft, slot.chunk.text.size());
    assembler.add(slot.chunk, bytesLeft);
    progress.reach(kReadingShare * (1 - static_cast<double>(bytesLeft) / static_cast<double>(reader.size())));
  }
}

}  // namespace

Model readObj(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady) {
  Assembler assembler;
  readChunks(ChunkReader(files, name), assembler, progress);
  Draft draft = assembler.finish();
  Task<Materials> loading = startTask([&] { return loadMaterials(files, name, assembler.request(), progress); });
  Model model = finishDraft(std::move(draft), progress);
  if (onMeshReady) onMeshReady(model);
  Materials materials = loading.get();
  for (std::size_t i = materials.materials.size(); i < model.materials.size(); ++i) {  // The double-sided copies.
    const std::vector<std::string>& names = assembler.request().names;
    materials.materials.push_back(
        materials.materials[std::ranges::find(names, model.materials[i].name) - names.begin()]);
    materials.materials.back().doubleSided = true;
  }
  model.materials = std::move(materials.materials);
  model.files = std::move(materials.files);
  model.notices.insert(model.notices.end(), materials.notices.begin(), materials.notices.end());
  return model;
}

}  // namespace pinhole
