// Reads STL, as text or binary. Its triangles share no vertices, so those at one place are made one here. Its normals
// are the facets' own or zero, and are passed over.

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <mutex>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "geometry/hashing.h"
#include "geometry/parallel.h"
#include "geometry/winding.h"
#include "import/bytes.h"
#include "import/chunk_reader.h"
#include "import/formats.h"
#include "import/limits.h"
#include "import/text.h"

namespace pinhole {
namespace {

constexpr std::size_t kHeaderBytes = 84;
constexpr std::size_t kTriangleBytes = 50;

using Indices = std::vector<std::uint32_t>;

/// Keeps the first of the positions at each place, and returns where each of them now is.
Indices keepDistinct(std::vector<glm::vec3>& positions) {
  Indices places = weld(positions);
  if (places.empty()) {
    places.resize(positions.size());
    std::iota(places.begin(), places.end(), 0U);
    return places;
  }
  std::uint32_t kept = 0;
  for (std::uint32_t i = 0; i < places.size(); ++i) {
    const bool first = places[i] == i;
    positions[kept] = positions[i];
    places[i] = first ? kept : places[places[i]];
    kept += first;
  }
  positions.resize(kept);
  return places;
}

/// Triangles that follow each other in a binary file. Most of their neighbours are among them, and they fit the cache,
/// so each block is welded alone before all are together.
struct Block {
  std::vector<glm::vec3> positions;
  Indices corners;

  explicit Block(std::string_view bytes = {}) {
    std::vector<glm::vec3> all(3 * bytes.size() / kTriangleBytes);
    for (std::size_t corner = 0; corner < all.size(); ++corner) {
      const char* at = &bytes[corner / 3 * kTriangleBytes + 12 + corner % 3 * 12];
      all[corner] = {numberAt<float>(at), numberAt<float>(at + 4), numberAt<float>(at + 8)};
      // A NaN would equal no other.
      if (glm::any(glm::isnan(all[corner]))) all[corner] = glm::vec3(std::numeric_limits<float>::infinity());
    }
    corners = keepDistinct(all);
    positions = all;
  }
};

void readExactly(const OpenFile& file, std::string& bytes) {
  if (!file.stream->read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    throw ParseError(0, "the file could not be read to its end");
  }
}

/// `first` is what has been read of the file.
Draft readBinary(const OpenFile& file, std::string_view first, Progress& progress) {
  constexpr std::size_t kBlockTriangles = 16384;
  if (file.size < kHeaderBytes) throw ParseError(0, "this is not an STL model");
  const std::uint64_t held = (file.size - kHeaderBytes) / kTriangleBytes;
  std::uint64_t count = numberAt<std::uint32_t>(&first[kHeaderBytes - 4]);
  if (count == 0) count = held;  // Some writers never go back to fill it in.
  if (count > held) {
    throw ParseError(
        0, fmt::format("it is cut short, or is no STL model: its header counts {} triangles, and it holds {}", count,
                       held));
  }
  checkCount(count, "triangles", 0);
  Draft draft;
  if (count < held) draft.notices.push_back(fmt::format("What follows the header's {} triangles is left out.", count));
  if (first.substr(0, kHeaderBytes).find("COLOR=") != std::string_view::npos) {
    draft.notices.emplace_back("The colours of an STL file are not read.");
  }
  draft.polygons.count = static_cast<std::size_t>(count);
  draft.polygons.distinctPositions = true;
  std::vector<Block> blocks((draft.polygons.count + kBlockTriangles - 1) / kBlockTriangles);
  std::mutex reading;
  std::size_t blocksRead = 0;
  eachInParallel(blocks.size(), [&](std::size_t) {
    std::unique_lock lock(reading);
    const std::size_t block = blocksRead++;
    progress.reach(kReadingShare * static_cast<double>(block) / static_cast<double>(blocks.size()));
    std::string bytes(kTriangleBytes * std::min(kBlockTriangles, draft.polygons.count - block * kBlockTriangles), '\0');
    readExactly(file, bytes);
    lock.unlock();
    blocks[block] = Block(bytes);
  });
  std::vector<glm::vec3>& positions = draft.mesh.positions;
  std::size_t total = 0;
  for (const Block& block : blocks) total += block.positions.size();
  positions.reserve(total);
  for (const Block& block : blocks) positions.insert(positions.end(), block.positions.begin(), block.positions.end());
  const Indices places = keepDistinct(positions);
  draft.polygons.corners.reserve(3 * draft.polygons.count);
  const std::uint32_t* own = places.data();
  for (Block& block : blocks) {
    for (std::uint32_t& corner : block.corners) corner = own[corner];
    draft.polygons.corners.insert(draft.polygons.corners.end(), block.corners.begin(), block.corners.end());
    own += block.positions.size();
    block = Block();
  }
  return draft;
}

/// Goes by the words `vertex` and `endloop` or `endfacet`, wherever the lines break.
class TextReader {
 public:
  Draft read(ChunkReader chunks, Progress& progress) && {
    std::uint64_t done = 0;
    for (std::string text; !chunks.done(); done += text.size()) {
      progress.reach(kReadingShare * static_cast<double>(done) / static_cast<double>(chunks.size()));
      chunks.next(text);
      Scanner scanner(text);
      try {
        while (scanner.nextLine()) readLine(scanner);
      } catch (const ParseError& error) {
        throw ParseError(linesRead_ + error.line, error.what());
      }
      linesRead_ += scanner.line();
    }
    if (inFacet_ || corners_ > 0) throw ParseError(linesRead_, "the file ends within a facet");
    if (inSolid_ && draft_.polygons.count > 0)
      draft_.notices.emplace_back("The file has no endsolid, and may be cut short.");
    return std::move(draft_);
  }

 private:
  struct Hash {
    std::size_t operator()(const Vec3& position) const {
      std::uint64_t hash = 0;
      for (int i = 0; i < 3; ++i) hash = mixBits(hash + std::bit_cast<std::uint64_t>(position[i] + 0.0));
      return static_cast<std::size_t>(hash);
    }
  };

  static bool is(std::string_view word, std::string_view keyword) {
    return word.size() == keyword.size() && (word == keyword || lowerCase(word) == keyword);
  }

  void readLine(Scanner& scanner) {
    while (scanner.more()) {
      const std::string_view word = scanner.word();
      if (is(word, "vertex")) {
        readVertex(scanner);
      } else if (is(word, "endloop") || is(word, "endfacet")) {
        endPolygon(scanner.line());
      } else if (is(word, "facet")) {
        endPolygon(scanner.line());
        inFacet_ = true;
      } else if (is(word, "normal")) {
        for (int i = 0; i < 3 && scanner.more(); ++i) scanner.word();
      } else if (const std::string lower = is(word, "outer") || is(word, "loop") ? "" : lowerCase(word);
                 !lower.empty()) {
        if (!lower.starts_with("solid") && !lower.starts_with("end") && lower != "color") {
          throw ParseError(scanner.line(), fmt::format("expected a keyword of STL, but found {}", cited(word)));
        }
        if (lower != "color") inSolid_ = lower.starts_with("solid");
        return;  // A name follows.
      }
    }
  }

  void readVertex(Scanner& scanner) {
    Vec3 position;
    for (int i = 0; i < 3; ++i) position[i] = scanner.numberOrNan("a coordinate");
    if (glm::any(glm::isnan(position))) {
      position = Vec3(std::numeric_limits<double>::infinity());  // A NaN would equal no other.
    } else {
      checkPosition(position, scanner.line());
    }
    checkCorners(++corners_, scanner.line());
    const auto [entry, added] = indices_.try_emplace(position, static_cast<std::uint32_t>(indices_.size()));
    if (added) draft_.positions.push_back(position);
    draft_.polygons.corners.push_back(entry->second);
  }

  void endPolygon(std::size_t line) {
    inFacet_ = false;
    if (corners_ == 0) return;
    if (corners_ < 3) throw ParseError(line, fmt::format("a facet needs 3 vertices, and this one has {}", corners_));
    draft_.polygons.close(std::exchange(corners_, 0));
    checkCount(draft_.polygons.count, "triangles", line);
  }

  Draft draft_;
  std::unordered_map<Vec3, std::uint32_t, Hash> indices_;
  std::size_t linesRead_ = 0;
  std::uint32_t corners_ = 0;
  bool inFacet_ = false;
  bool inSolid_ = false;
};

/// A binary file too may begin with "solid". Its count of triangles gives it away: in text that would be 150 million or
/// more, which is past the limit.
bool isText(std::string_view first) {
  if (first.starts_with("\xFF\xFE") || first.starts_with("\xFE\xFF"))
    return first.find("o\0l\0i\0d", 0, 7) != first.npos;
  const bool counted =
      first.size() == kHeaderBytes && numberAt<std::uint32_t>(&first[kHeaderBytes - 4]) <= kMaxElements;
  const std::string lower = lowerCase(first);
  return !counted && (lower.find("solid") != lower.npos || lower.find("facet") != lower.npos);
}

}  // namespace

Draft readStl(const Files& files, const std::string& name, Progress& progress) {
  OpenFile file = files.open(name, kMaxModelBytes);
  if (file.size == 0) throw ParseError(0, "the file is empty");
  std::string first(static_cast<std::size_t>(std::min<std::uint64_t>(file.size, kHeaderBytes)), '\0');
  readExactly(file, first);
  const bool text = isText(first);
  if (text) file = {};
  Draft draft = text ? TextReader().read(ChunkReader(files, name), progress) : readBinary(file, first, progress);
  if (draft.polygons.count == 0) throw ParseError(0, "the file has no triangles");
  return draft;
}

}  // namespace pinhole
