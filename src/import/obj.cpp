#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <sstream>
#include <unordered_map>
#include <utility>

#include "geometry/parallel.h"
#include "import/ceilings.h"
#include "import/draft.h"
#include "import/materials.h"
#include "import/obj_piece.h"
#include "import/text.h"

namespace pinhole {
namespace {

/// Cuts a file into runs of whole lines, so that it is never all in memory.
class Cutter {
 public:
  Cutter(const Files& files, const std::string& name) : file_(files.open(name, kMaxModelBytes)) {
    readInto(carried_, 3);
    // Only after a UTF-16 mark does more than the start need decoding.
    if (carried_.starts_with('\xFF') || carried_.starts_with('\xFE')) readInto(carried_, file_.size);
    carried_ = decodeText(std::move(carried_), name);
    if (carried_.size() <= 3) return;
    file_.size = carried_.size();
    file_.stream = std::make_unique<std::istringstream>(std::exchange(carried_, {}));
    read_ = 0;
  }

  std::uint64_t size() const { return file_.size; }
  bool done() const { return read_ == file_.size && carried_.empty(); }

  void next(std::string& text) {
    text = carried_;
    carried_.clear();
    while (true) {
      const std::size_t searched = text.size();
      readInto(text, kPieceBytes);
      if (read_ == file_.size) return;
      for (std::size_t end = text.size() - 1; end-- > searched;) {
        const bool lineEnd = text[end] == '\n' || (text[end] == '\r' && text[end + 1] != '\n');
        if (!lineEnd || wrapsAt(text, end)) continue;
        carried_.assign(text, end + 1);
        text.resize(end + 1);
        return;
      }
    }
  }

 private:
  static constexpr std::size_t kPieceBytes = 1 << 19;

  void readInto(std::string& text, std::uint64_t most) {
    const auto count = static_cast<std::size_t>(std::min(most, file_.size - read_));
    text.resize(text.size() + count);
    if (!file_.stream->read(text.data() + text.size() - count, static_cast<std::streamsize>(count))) {
      throw Fault(0, "the file could not be read to its end");
    }
    read_ += count;
  }

  OpenFile file_;
  std::uint64_t read_ = 0;
  std::string carried_;  ///< The start of the next piece.
};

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

/// Joins pieces in file order.
class Assembler {
 public:
  explicit Assembler(std::uint64_t bytes) : bytesLeft_(bytes) {}

  std::size_t lineCount() const { return lineCount_; }
  std::uint64_t bytesLeft() const { return bytesLeft_; }
  const MaterialRequest& request() const { return request_; }

  void add(ObjPiece& piece) {
    bytesLeft_ -= std::min<std::uint64_t>(bytesLeft_, piece.text.size());
    piecesLeft_ = static_cast<double>(bytesLeft_) / static_cast<double>(piece.text.size());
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
    if (vertices_.count == 0 && strangeLines_ > 0) throw Fault(0, "this is not an OBJ model: " + firstStrange_);
    vertices_.check();
    if (vertices_.count == 0) throw Fault(0, "the file has no vertices");
    for (auto [pool, indices] :
         {std::pair(&normals_, &draft_.polygons.cornerNormals), {&uvs_, &draft_.polygons.cornerUvs}}) {
      if (pool->count > 0) {
        pool->check();
      } else if (!indices->empty()) {
        notices.push_back(fmt::format("Faces name {}, but the file has none.", pool->many));
        *indices = std::vector<std::uint32_t>();
      }
    }
    if (hasCurves_) notices.emplace_back("Free-form curves and surfaces are not drawn; export them as polygons.");
    if (strangeLines_ > 0) {
      notices.push_back(
          fmt::format("Lines that are not OBJ were left out, {} in all: {}.", strangeLines_, firstStrange_));
    }
    if (request_.names.empty()) request_.names.push_back(materialName_);
    request_.hasUvs = !draft_.polygons.cornerUvs.empty();
    return std::move(draft_);
  }

 private:
  /// Makes room as if the rest of the file were like this piece. That saves copying, and room never used costs nothing.
  template <typename T>
  void makeRoom(std::vector<T>& all, std::size_t added) {
    if (all.size() + added <= all.capacity()) return;
    const auto expected = static_cast<std::size_t>(std::min(1.2 * piecesLeft_, 200.0) * static_cast<double>(added));
    all.reserve(all.size() + added + std::max(expected, bytesLeft_ > 0 ? all.size() / 2 : 0));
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

  void addVertices(const ObjPiece& piece) {
    Mesh& mesh = draft_.model.mesh;
    vertices_.grow(piece.positions.size(), lineCount_);
    normals_.grow(piece.normals.size(), lineCount_);
    uvs_.grow(piece.uvs.size(), lineCount_);
    appendOptional(mesh.colors, draft_.positions.size(), piece.colors, piece.positions.size(), glm::vec4(0));
    append(draft_.positions, piece.positions);
    append(mesh.normals, piece.normals);
    append(mesh.uvs, piece.uvs);
  }

  void addElements(const ObjPiece& piece) {
    Mesh& mesh = draft_.model.mesh;
    Polygons& polygons = draft_.polygons;
    checkCount(polygons.count + piece.polygonCount, "polygons", lineCount_);
    checkCount((mesh.lines.size() + piece.lines.indices.size()) / 2, "lines", lineCount_);
    checkCount(mesh.points.size() + piece.points.indices.size(), "points", lineCount_);
    const std::size_t before = polygons.corners.size();
    const std::size_t count = piece.corners.indices.size();
    appendOptional(polygons.cornerNormals, before, piece.cornerNormals.indices, count, kNoIndex);
    appendOptional(polygons.cornerUvs, before, piece.cornerUvs.indices, count, kNoIndex);
    appendOptional(polygons.sizes, polygons.count, piece.sizes, piece.polygonCount, 3U);
    append(polygons.corners, piece.corners.indices);
    append(mesh.lines, piece.lines.indices);
    append(mesh.points, piece.points.indices);
    addSmoothing(piece);
    addMaterials(piece);
    polygons.count += piece.polygonCount;
  }

  /// Gives the piece's polygons from `begin` to `end` a value in an optional array.
  void fill(std::vector<std::uint32_t>& all, std::size_t begin, std::size_t end, std::uint32_t value,
            std::uint32_t usual) {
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
    std::vector<std::uint32_t> indices(piece.materialNames.size() + 1, kNoIndex);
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
  Pool normals_{"normal", "normals"};
  Pool uvs_{"texture coordinate", "texture coordinates"};
  std::uint64_t bytesLeft_;
  double piecesLeft_ = 0;
  std::size_t lineCount_ = 0;
  std::uint32_t group_ = kNoIndex;
  std::string materialName_;
  std::unordered_map<std::string, std::uint32_t> materialIndices_;
  bool hasCurves_ = false;
  std::size_t strangeLines_ = 0;
  std::string firstStrange_;
};

void parseAll(Cutter& cutter, Assembler& assembler, Progress& progress) {
  std::vector<ObjPiece> pieces(2 * workerCount());
  std::deque<std::future<void>> parsing;
  for (std::size_t started = 0, added = 0; !cutter.done() || added < started; ++added) {
    for (; !cutter.done() && started < added + pieces.size(); ++started) {
      ObjPiece& piece = pieces[started % pieces.size()];
      cutter.next(piece.text);
      const bool alone = started == 0 && cutter.done();
      parsing.push_back(std::async(alone ? std::launch::deferred : std::launch::async, parseObjPiece, std::ref(piece)));
    }
    try {
      parsing.front().get();
    } catch (const Fault& fault) {
      throw Fault(assembler.lineCount() + fault.line, fault.what());
    }
    parsing.pop_front();
    assembler.add(pieces[added % pieces.size()]);
    progress.reach(kReadingShare *
                   (1 - static_cast<double>(assembler.bytesLeft()) / static_cast<double>(cutter.size())));
  }
}

}  // namespace

Model readObj(const Files& files, const std::string& name, Progress& progress) {
  Cutter cutter(files, name);
  Assembler assembler(cutter.size());
  parseAll(cutter, assembler, progress);
  Draft draft = assembler.finish();
  std::future<Materials> loading =
      std::async(std::launch::async, [&] { return loadMaterials(files, name, assembler.request(), progress); });
  Model model = finishDraft(std::move(draft), progress);
  Materials materials = loading.get();
  model.materials = std::move(materials.materials);
  model.files = std::move(materials.files);
  model.notices.insert(model.notices.end(), materials.notices.begin(), materials.notices.end());
  return model;
}

}  // namespace pinhole
