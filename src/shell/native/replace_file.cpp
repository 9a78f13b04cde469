#include "shell/native/replace_file.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <random>
#include <string>
#include <utility>

#ifdef _WIN32
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

namespace pinhole {

namespace fs = std::filesystem;

namespace {

constexpr std::u8string_view kTemporaryPrefix = u8".pinhole-";
constexpr std::chrono::minutes kLongestWrite{10};

std::error_code lastError() {
  return {errno != 0 ? errno : EIO, std::generic_category()};
}

/// A file that is open for writing.
class Descriptor {
 public:
#ifdef _WIN32
  Descriptor(const fs::path& path, int flags) : number_(_wopen(path.c_str(), flags | O_BINARY, _S_IREAD | _S_IWRITE)) {}
  bool sync() const {
    return _commit(number_) == 0;
  }
#else
  Descriptor(const fs::path& path, int flags) : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  /// EINVAL comes from what has no disk behind it, such as a pipe.
  bool sync() const {
    return fsync(number_) == 0 || errno == EINVAL;
  }
#endif
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const {
    return number_;
  }

  /// Writes all the bytes, and waits until they are on the disk.
  std::error_code fill(std::string_view bytes) const {
    if (number_ < 0) return lastError();
    while (!bytes.empty()) {
      const auto written = write(number_, bytes.data(), std::min<std::size_t>(bytes.size(), 1 << 30));
      if (written < 0 && errno != EINTR) return lastError();
      if (written > 0) bytes.remove_prefix(written);
    }
    return sync() ? std::error_code() : lastError();
  }

 private:
  int number_;
};

/// Removes the temporary files that killed runs have left in a folder.
void sweep(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (!entry->path().filename().u8string().starts_with(kTemporaryPrefix) || entry->path().extension() != ".tmp") {
      continue;
    }
    std::error_code ignored;
    if (entry->last_write_time(ignored) < fs::file_time_type::clock::now() - kLongestWrite) fs::remove(*entry, ignored);
  }
}

std::error_code writeTemporary(const fs::path& temporary, std::string_view bytes) {
#ifdef O_TMPFILE
  // The file gets its name only once it is whole, so a kill leaves nothing behind.
  if (const Descriptor unnamed(temporary.parent_path(), O_WRONLY | O_TMPFILE); unnamed.number() >= 0) {
    if (const std::error_code error = unnamed.fill(bytes)) return error;
    const std::string handle = "/proc/self/fd/" + std::to_string(unnamed.number());
    if (linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, temporary.c_str(), AT_SYMLINK_FOLLOW) == 0) return {};
  }
#endif
  return Descriptor(temporary, O_WRONLY | O_CREAT | O_EXCL).fill(bytes);
}

}  // namespace

std::error_code replaceFile(const fs::path& named, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status old = fs::status(named, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old)) return Descriptor(named, O_WRONLY).fill(bytes);  // Such as a pipe.
  if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
    return std::make_error_code(std::errc::permission_denied);
  }
  const fs::path path =
      fs::is_symlink(named, ignored) ? fs::weakly_canonical(named, ignored) : fs::absolute(named, ignored);
  fs::path temporary = path.parent_path() / kTemporaryPrefix;
  temporary += std::to_string(std::random_device()()) + ".tmp";

  thread_local fs::path swept;
  if (std::exchange(swept, path.parent_path()) != path.parent_path()) sweep(swept);

  std::error_code error = writeTemporary(temporary, bytes);
  if (!error && fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
  if (!error) fs::rename(temporary, path, error);
  if (error) fs::remove(temporary, ignored);
#ifndef _WIN32
  if (!error) Descriptor(path.parent_path(), O_RDONLY).sync();  // The rename is a change to the folder.
#endif
  return error;
}

}  // namespace pinhole
