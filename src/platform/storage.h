#pragma once

#include <chrono>
#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Files as the shell provides them. Names are UTF-8, with `/` between folders. Any thread may call these.

namespace pinhole {

/// A file to be read from front to back.
struct OpenFile {
  std::unique_ptr<std::istream> stream;
  std::uint64_t size = 0;
};

/// Files to read.
class Files {
 public:
  virtual ~Files() = default;

  /// The whole file. Throws InputError if it is missing, is not a regular file, or is larger than `limit` bytes.
  virtual std::string read(const std::string& name, std::uint64_t limit) const = 0;

  /// The same bytes and errors as `read`, for a caller that need not hold them all at once.
  virtual OpenFile open(const std::string& name, std::uint64_t limit) const;

  /// The names of the files and folders directly in `folder`; none if there is no such folder.
  virtual std::vector<std::string> list(const std::string& folder) const = 0;

  /// Whether there is a file that `list` cannot show, as on a web server.
  virtual bool hasUnlisted(const std::string& /*name*/) const { return false; }

 protected:
  static constexpr const char* kMissing = "there is no such file";
  static void checkSize(const std::string& name, std::uint64_t size, std::uint64_t limit);
};

struct FileInfo {
  bool folder = false;
  std::uint64_t size = 0;
  std::chrono::system_clock::time_point modified;

  bool operator==(const FileInfo&) const = default;
};

/// Files to read and write.
class Storage : public Files {
 public:
  /// Replaces a file with these bytes, or leaves it whole and throws InputError.
  virtual void write(const std::string& name, std::string_view bytes) const = 0;
  /// Removes a file, or a folder with all that is in it. Returns whether it was there, and is gone.
  virtual bool remove(const std::string& name) const = 0;
  /// Makes a folder and those above it. With `ownerOnly`, other users cannot look into it. Throws InputError.
  virtual void makeFolder(const std::string& name, bool ownerOnly) const = 0;
  /// Of what the name leads to, through any links; nothing if that is missing.
  virtual std::optional<FileInfo> info(const std::string& name) const = 0;

  /// The name from the root, without `.` and `..`. Links are followed only where a `..` leaves one.
  virtual std::string absolute(const std::string& name) const = 0;
  /// The same with every link followed, as far as the file exists.
  virtual std::string canonical(const std::string& name) const = 0;
  /// Whether both names lead to one file.
  virtual bool same(const std::string& first, const std::string& second) const = 0;
};

}  // namespace pinhole
