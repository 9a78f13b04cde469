#pragma once

#include <map>

#include "import/limits.h"
#include "platform/storage.h"

// A zip archive in memory, as files to read.

namespace pinhole {

/// A file's name is the archive's, a slash, and its path inside, as in `work.zip/ada/answers.json`. Files are unpacked
/// when they are read. What macOS adds to an archive (`__MACOSX`, `._name`) is left out.
class ZipFiles final : public Files {
 public:
  /// Throws InputError if the bytes are no zip, or its files come to more than `limit` bytes once unpacked.
  ZipFiles(std::string bytes, std::string name, std::uint64_t limit = kMaxUnpackedBytes);

  /// Of every file, sorted.
  std::vector<std::string> names() const;
  std::uint64_t unpackedSize() const { return unpackedSize_; }
  std::uint64_t sizeOf(const std::string& name) const { return entries_.at(name).size; }

  /// Also throws InputError for a file that is damaged, encrypted, or packed by another method than deflate.
  std::string read(const std::string& name, std::uint64_t limit) const override;
  std::vector<std::string> list(const std::string& folder) const override;

 private:
  struct Entry {
    std::uint64_t offset = 0;  ///< Of its record in the archive's directory.
    std::uint64_t number = 0;
    std::uint64_t size = 0;
    const char* obstacle = nullptr;  ///< Why it cannot be read.
  };

  std::string bytes_;
  std::string name_;
  std::map<std::string, Entry> entries_;
  std::uint64_t unpackedSize_ = 0;
};

}  // namespace pinhole
