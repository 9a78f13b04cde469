#pragma once

#include "import/files.h"

// Reads a text file in chunks of whole lines, so that it is never all in memory.

namespace pinhole {

class ChunkReader {
 public:
  /// Throws InputError.
  ChunkReader(const Files& files, const std::string& name);

  /// The length of the whole text, as UTF-8.
  std::uint64_t size() const { return file_.size; }
  bool done() const { return read_ == file_.size && leftover_.empty(); }

  /// Replaces `text` with the next chunk. Throws ParseError.
  void next(std::string& text);

 private:
  void readInto(std::string& text, std::uint64_t most);

  OpenFile file_;
  std::uint64_t read_ = 0;
  std::string leftover_;  ///< The start of the next chunk.
};

}  // namespace pinhole
