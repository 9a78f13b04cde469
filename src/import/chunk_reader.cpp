#include "import/chunk_reader.h"

#include <algorithm>
#include <sstream>
#include <utility>

#include "import/limits.h"
#include "import/text.h"

namespace pinhole {

ChunkReader::ChunkReader(const Files& files, const std::string& name) : file_(files.open(name, kMaxModelBytes)) {
  constexpr std::size_t kLongestMark = 3;
  readInto(leftover_, kLongestMark);
  // UTF-16 is decoded whole, and then read from memory. UTF-8 only loses its byte-order mark.
  if (leftover_.starts_with('\xFF') || leftover_.starts_with('\xFE')) readInto(leftover_, file_.size);
  leftover_ = decodeText(std::move(leftover_), name);
  if (leftover_.size() <= kLongestMark) return;
  file_.size = leftover_.size();
  file_.stream = std::make_unique<std::istringstream>(std::exchange(leftover_, {}));
  read_ = 0;
}

void ChunkReader::next(std::string& text) {
  constexpr std::size_t kChunkBytes = 1 << 18;
  text = leftover_;
  leftover_.clear();
  while (true) {
    const std::size_t searched = text.size();
    readInto(text, kChunkBytes);
    if (read_ == file_.size) return;
    for (std::size_t end = text.size() - 1; end-- > searched;) {
      const bool lineEnd = text[end] == '\n' || (text[end] == '\r' && text[end + 1] != '\n');
      if (!lineEnd || isContinuedAt(text, end)) continue;
      leftover_.assign(text, end + 1);
      text.resize(end + 1);
      return;
    }
  }
}

void ChunkReader::readInto(std::string& text, std::uint64_t most) {
  const auto count = static_cast<std::size_t>(std::min(most, file_.size - read_));
  text.resize(text.size() + count);
  if (!file_.stream->read(text.data() + text.size() - count, static_cast<std::streamsize>(count))) {
    throw ParseError(0, "the file could not be read to its end");
  }
  read_ += count;
}

}  // namespace pinhole
