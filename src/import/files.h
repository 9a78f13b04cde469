#pragma once

#include <cstdint>
#include <istream>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace pinhole {

/// A file to be read from front to back.
struct OpenFile {
  std::unique_ptr<std::istream> stream;
  std::uint64_t size = 0;
};

/// Names to bytes. Names are UTF-8, with `/` between folders. Safe to call from several threads.
class Files {
 public:
  virtual ~Files() = default;

  /// The whole file. Throws InputError if it is missing, is not a regular file, or is larger than `limit` bytes.
  virtual std::string read(const std::string& name, std::uint64_t limit) const = 0;

  /// The same bytes and errors as `read`, for a caller that need not hold them all at once.
  virtual OpenFile open(const std::string& name, std::uint64_t limit) const;

  /// The names of the files and folders directly in `folder`; none if there is no such folder.
  virtual std::vector<std::string> list(const std::string& folder) const = 0;
};

/// The local disk. Refuses network paths.
class DiskFiles final : public Files {
 public:
  std::string read(const std::string& name, std::uint64_t limit) const override;
  OpenFile open(const std::string& name, std::uint64_t limit) const override;
  std::vector<std::string> list(const std::string& folder) const override;
};

/// Files held in memory, such as those inside an exported lesson.
class MemoryFiles final : public Files {
 public:
  using Contents = std::map<std::string, std::shared_ptr<const std::string>>;

  explicit MemoryFiles(Contents contents) : contents_(std::move(contents)) {}
  std::string read(const std::string& name, std::uint64_t limit) const override;
  std::vector<std::string> list(const std::string& folder) const override;

 private:
  Contents contents_;
};

/// Whether the name is a URL or starts as a Windows share's does, with two slashes of either kind.
bool isNetworkName(std::string_view name);

/// A text file's bytes as UTF-8. A UTF-8 or UTF-16 byte-order mark is honoured and removed; nothing is guessed.
std::string decodeText(std::string bytes, const std::string& name);

}  // namespace pinhole
