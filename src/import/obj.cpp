#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <unordered_map>
#include <utility>

#include "import/draft.h"
#include "import/materials.h"
#include "import/obj_pieces.h"
#include "import/text.h"

namespace pinhole {
namespace {

using Indices = std::vector<std::uint32_t>;

/// Keeps track of the references to one pool. They may come before what they name, so the verdict waits for the end.
struct Pool {
  const char* one;
  const char* many;
  std::size_t count = 0;
  std::vector<Mark> ahead;  ///< By line: references past `count` as it then was.

  void settle(References& references, std::size_t firstLine) {
    for (const Mark& relative : references.relative) {
      std::uint32_t& index = references.indices[relative.value];
      index += static_cast<std::uint32_t>(count);
      if (static_cast<std::int32_t>(index) >= 0) continue;
      throw Fault(firstLine + relative.at, fmt::format("a negative index counts back past the first {}", one));
    }
    const auto first = std::ranges::lower_bound(references.highs, count, {}, &Mark::value);
    for (auto high = first; high != references.highs.end(); ++high)
      ahead.push_back({firstLine + high->at, high->value});
    references.known = count;  // For the later piece that will be parsed into the same place.
  }

  void grow(std::size_t added, std::size_t line) {
    checkCount(count += added, many, line);
    // Dropping only when all are met keeps this linear.
    if (!ahead.empty() && ahead.back().value < count) {
      std::erase_if(ahead, [&](const Mark& mark) { return mark.value < count; });
    }
  }

  void check() const {
    const Mark* first = nullptr;
    for (const Mark& mark : ahead) {
      if (mark.value >= count && (!first || mark.at < first->at)) first = &mark;
    }
    if (first) throw Fault(first->at, fmt::format("there is no {} {}: the file has {}", one, first->value + 1, count));
  }
};

/// The normals or the texture coordinates of faces.
struct Attribute : Pool {
  bool named = false;  ///< By some corner. For as long as each gives its vertex's number, no indices are stored.
};

/// Joins pieces in file order.
class Assembler {
 public:
  const MaterialRequest& request() const { return request_; }

  void add(ObjPiece& piece, std::uint64_t bytesLeft) {
    piecesLeft_ = static_cast<double>(bytesLeft) / static_cast<double>(piece.text.size());
    for (References* references : {&piece.corners, &piece.lines, &piece.points})
      vertices_.settle(*references, lineCount_);
    normals_.settle(piece.cornerNormals, lineCount_);
    uvs_.settle(piece.cornerUvs, lineCount_);
    if (piece.strangeLines > 0 && strangeLines_ == 0) {
      firstStrange_ =
          fmt::format("line {} starts with {}", lineCount_ + piece.firstStrangeLine, piece.firstStrangeWord);
    }
    strangeLines_ += piece.strangeLines;
    hasCurves_ = hasCurves_ || piece.hasCurves;
    lineCount_ += piece.lineCount;
    request_.libraries.insert(request_.libraries.end(), piece.libraries.begin(), piece.libraries.end());
    addVertices(piece);
    addElements(piece);
  }

  /// Throws a Fault for what could be seen only at the file's end.
  Draft finish() {
    std::vector<std::string>& notices = draft_.model.notices;
    Mesh& mesh = draft_.model.meshes.front();
    if (vertices_.count == 0 && strangeLines_ > 0) throw Fault(0, "this is not an OBJ model: " + firstStrange_);
    vertices_.check();
    if (vertices_.count == 0) throw Fault(0, "the file has no vertices");
    finishAttribute(normals_, mesh.normals, draft_.polygons.cornerNormals);
    finishAttribute(uvs_, mesh.uvs, draft_.polygons.cornerUvs);
    if (hasCurves_) notices.emplace_back("Free-form curves and surfaces are not drawn; export them as polygons.");
    if (strangeLines_ > 0) {
      notices.push_back(
          fmt::format("Lines that are not OBJ were left out, {} in all: {}.", strangeLines_, firstStrange_));
    }
    if (request_.names.empty()) request_.names.push_back(materialName_);
    request_.hasUvs = !mesh.uvs.empty();
    return std::move(draft_);
  }

 private:
  /// Makes room as if the rest of the file were like this piece. That saves copying, and room never used costs nothing.
  template <typename T>
  void makeRoom(std::vector<T>& all, std::size_t added) {
    if (all.size() + added <= all.capacity()) return;
    const auto expected = static_cast<std::size_t>(std::min(1.2 * piecesLeft_, 400.0) * static_cast<double>(added));
    all.reserve(all.size() + added + std::max(expected, piecesLeft_ > 0 ? all.size() / 2 : 0));
  }

  template <typename T>
  void append(std::vector<T>& all, const std::vector<T>& added) {
    makeRoom(all, added.size());
    all.insert(all.end(), added.begin(), added.end());
  }

  /// For optional arrays, which stand for `before` and `count` elements.
  template <typename T>
  void appendOptional(std::vector<T>& all, std::size_t before, const std::vector<T>& added, std::size_t count,
                      T usual) {
    if (all.empty() && added.empty()) return;
    all.resize(before, usual);
    append(all, added);
    all.resize(before + count, usual);
  }

  /// Call it before the piece's `corners` are appended.
  void addAttribute(Attribute& attribute, Indices& all, const Indices& added, const Indices& corners) {
    if (corners.empty()) return;
    const Indices& before = draft_.polygons.corners;
    const bool alikeSoFar = all.empty() && (attribute.named || before.empty());
    attribute.named = attribute.named || !added.empty();
    if (alikeSoFar && added == corners) return;
    if (alikeSoFar) all = before;
    appendOptional(all, before.size(), added, corners.size(), kNoIndex);
  }

  template <typename T>
  void finishAttribute(const Attribute& attribute, std::vector<T>& pool, Indices& indices) {
    if (attribute.count > 0) {
      attribute.check();
    } else if (attribute.named) {
      draft_.model.notices.push_back(fmt::format("Faces name {}, but the file has none.", attribute.many));
      indices = Indices();
    }
    if (!attribute.named) pool = std::vector<T>();
  }

  void addVertices(const ObjPiece& piece) {
    Mesh& mesh = draft_.model.meshes.front();
    vertices_.grow(piece.positions.size(), lineCount_);
    normals_.grow(piece.normals.size(), lineCount_);
    uvs_.grow(piece.uvs.size(), lineCount_);
    appendOptional(mesh.colors, draft_.positions.size(), piece.colors, piece.positions.size(), glm::vec4(0));
    append(draft_.positions, piece.positions);
    append(mesh.normals, piece.normals);
    append(mesh.uvs, piece.uvs);
  }

  void addElements(const ObjPiece& piece) {
    Mesh& mesh = draft_.model.meshes.front();
    Polygons& polygons = draft_.polygons;
    checkCount(polygons.count + piece.polygonCount, "polygons", lineCount_);
    checkCount((mesh.lines.size() + piece.lines.indices.size()) / 2, "lines", lineCount_);
    checkCount(mesh.points.size() + piece.points.indices.size(), "points", lineCount_);
    addAttribute(normals_, polygons.cornerNormals, piece.cornerNormals.indices, piece.corners.indices);
    addAttribute(uvs_, polygons.cornerUvs, piece.cornerUvs.indices, piece.corners.indices);
    appendOptional(polygons.sizes, polygons.count, piece.sizes, piece.polygonCount, 3U);
    append(polygons.corners, piece.corners.indices);
    append(mesh.lines, piece.lines.indices);
    append(mesh.points, piece.points.indices);
    addSmoothing(piece);
    addMaterials(piece);
    polygons.count += piece.polygonCount;
  }

  /// Gives the piece's polygons from `begin` to `end` a value in an optional array.
  void fill(Indices& all, std::size_t begin, std::size_t end, std::uint32_t value, std::uint32_t usual) {
    if (begin == end || (all.empty() && value == usual)) return;
    all.resize(draft_.polygons.count + begin, usual);
    all.resize(draft_.polygons.count + end, value);
  }

  void addSmoothing(const ObjPiece& piece) {
    std::size_t begin = 0;
    for (const Mark& change : piece.smoothing) {
      fill(draft_.polygons.smoothing, std::exchange(begin, change.at), change.at, std::exchange(group_, change.value),
           kNoIndex);
    }
    fill(draft_.polygons.smoothing, begin, piece.polygonCount, group_, kNoIndex);
  }

  void addMaterials(const ObjPiece& piece) {
    // The last of these stands for the material in force at the piece's start.
    Indices indices(piece.materialNames.size() + 1, kNoIndex);
    Mark run{0, static_cast<std::uint32_t>(piece.materialNames.size())};
    const auto nameOf = [&]() -> const std::string& {
      return run.value < piece.materialNames.size() ? piece.materialNames[run.value] : materialName_;
    };
    const auto endRun = [&](std::size_t end) {
      if (end > run.at && indices[run.value] == kNoIndex) indices[run.value] = materialIndex(nameOf());
      fill(draft_.polygons.materials, run.at, end, indices[run.value], 0);
    };
    for (const Mark& change : piece.materials) {
      endRun(change.at);
      run = change;
    }
    endRun(piece.polygonCount);
    materialName_ = nameOf();
  }

  std::uint32_t materialIndex(const std::string& name) {
    const auto [entry, added] = materialIndices_.try_emplace(name, static_cast<std::uint32_t>(request_.names.size()));
    if (added) request_.names.push_back(name);
    return entry->second;
  }

  Draft draft_;
  MaterialRequest request_;
  Pool vertices_{"vertex", "vertices"};
  Attribute normals_{{"normal", "normals"}};
  Attribute uvs_{{"texture coordinate", "texture coordinates"}};
  double piecesLeft_ = 0;
  std::size_t lineCount_ = 0;
  std::uint32_t group_ = kNoIndex;
  std::string materialName_;
  std::unordered_map<std::string, std::uint32_t> materialIndices_;
  bool hasCurves_ = false;
  std::size_t strangeLines_ = 0;
  std::string firstStrange_;
};

}  // namespace

Model readObj(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady) {
  Assembler assembler;
  parseInPieces(files, name, [&](ObjPiece& piece, std::uint64_t bytesLeft, double shareRead) {
    assembler.add(piece, bytesLeft);
    progress.reach(kReadingShare * shareRead);
  });
  Draft draft = assembler.finish();
  std::future<Materials> loading =
      std::async(std::launch::async, [&] { return loadMaterials(files, name, assembler.request(), progress); });
  Model model = finishDraft(std::move(draft), progress);
  if (onMeshReady) onMeshReady(model);
  Materials materials = loading.get();
  model.materials = std::move(materials.materials);
  model.files = std::move(materials.files);
  model.notices.insert(model.notices.end(), materials.notices.begin(), materials.notices.end());
  return model;
}

}  // namespace pinhole
