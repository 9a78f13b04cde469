// Reads STL, as text or binary. Its triangles share no vertices, so those at one place are made one here. Its normals
// are the facets' own or zero, and are passed over.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "geometry/hashing.h"
#include "geometry/parallel.h"
#include "import/bytes.h"
#include "import/chunk_reader.h"
#include "import/formats.h"
#include "import/limits.h"
#include "import/text.h"

namespace pinhole {
namespace {

constexpr std::size_t kHeaderBytes = 84;
constexpr std::size_t kTriangleBytes = 50;

/// Numbers positions in the order in which they first appear.
template <typename Position>
class Welder {
 public:
  Welder(std::vector<Position>& positions, std::size_t expected) : positions_(positions) {
    positions.reserve(expected + expected / 8);
    resize(std::bit_ceil(2 * expected + 64));
  }

  std::uint32_t indexOf(const Position& position) {
    const std::uint64_t hash = hashOf(glm::vec3(glm::clamp(position, Position(-3e38F), Position(3e38F))));
    std::uint32_t& recent = recent_[hash >> 50];  // Neighbours mostly follow each other, and this table stays in cache.
    if (recent < positions_.size() && positions_[recent] == position) return recent;
    std::size_t slot = hash & mask_;
    // A NaN equals nothing, and is kept out of the table.
    if (position == position) {  // NOLINT(misc-redundant-expression)
      for (; table_[slot] != kNoIndex; slot = (slot + 1) & mask_) {
        if (positions_[table_[slot]] == position) return recent = table_[slot];
      }
      table_[slot] = static_cast<std::uint32_t>(positions_.size());
    }
    recent = static_cast<std::uint32_t>(positions_.size());
    positions_.push_back(position);
    if (4 * positions_.size() > 3 * table_.size()) resize(2 * table_.size());
    return recent;
  }

 private:
  void resize(std::size_t size) {
    std::vector<Position> known = std::move(positions_);
    positions_ = std::vector<Position>();
    positions_.reserve(std::max(known.capacity(), size / 2));
    table_.assign(size, kNoIndex);
    mask_ = size - 1;
    for (const Position& position : known) indexOf(position);
  }

  std::vector<Position>& positions_;
  std::vector<std::uint32_t> table_;
  std::size_t mask_ = 0;
  std::vector<std::uint32_t> recent_ = std::vector<std::uint32_t>(1 << 14, kNoIndex);
};

void readExactly(const OpenFile& file, std::string& bytes) {
  if (!file.stream->read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    throw ParseError(0, "the file could not be read to its end");
  }
}

/// `first` is what has been read of the file.
Draft readBinary(const OpenFile& file, std::string_view first, Progress& progress) {
  constexpr std::size_t kBlock = 4096;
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
  draft.polygons.corners.reserve(3 * draft.polygons.count);
  draft.polygons.distinctPositions = true;
  Welder<glm::vec3> welder(draft.mesh.positions, draft.polygons.count / 2);
  std::string block;
  for (std::uint64_t done = 0; done < count; done += kBlock) {
    progress.reach(kReadingShare * static_cast<double>(done) / static_cast<double>(count));
    block.resize(kTriangleBytes * static_cast<std::size_t>(std::min<std::uint64_t>(kBlock, count - done)));
    readExactly(file, block);
    for (std::size_t at = 0; at < block.size(); at += kTriangleBytes) {
      for (const char* corner = &block[at + 12]; corner < &block[at + 48]; corner += 12) {
        draft.polygons.corners.push_back(
            welder.indexOf({numberAt<float>(corner), numberAt<float>(corner + 4), numberAt<float>(corner + 8)}));
      }
    }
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
    if (!glm::any(glm::isnan(position))) checkPosition(position, scanner.line());
    checkCorners(++corners_, scanner.line());
    draft_.polygons.corners.push_back(welder_.indexOf(position));
  }

  void endPolygon(std::size_t line) {
    inFacet_ = false;
    if (corners_ == 0) return;
    if (corners_ < 3) throw ParseError(line, fmt::format("a facet needs 3 vertices, and this one has {}", corners_));
    draft_.polygons.close(std::exchange(corners_, 0));
    checkCount(draft_.polygons.count, "triangles", line);
  }

  Draft draft_;
  Welder<Vec3> welder_{draft_.positions, 0};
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
