#include <algorithm>
#include <fstream>

#include "platform/errors.h"
#include "platform/paths.h"
#include "shell/native/native.h"
#include "shell/native/replace_file.h"

namespace pinhole {

namespace fs = std::filesystem;

namespace {

class DiskStorage final : public Storage {
 public:
  std::string read(const std::string& name, std::uint64_t limit) const override;
  OpenFile open(const std::string& name, std::uint64_t limit) const override;
  std::vector<std::string> list(const std::string& folder) const override;

  void write(const std::string& name, std::string_view bytes) const override {
    if (const std::error_code error = replaceFile(pathOf(name), bytes)) {
      throw InputError(name, 0, "could not be written: " + error.message());
    }
  }

  bool remove(const std::string& name) const override {
    std::error_code error;
    return fs::remove_all(pathOf(name), error) > 0 && !error;
  }

  void makeFolder(const std::string& name, bool ownerOnly) const override {
    std::error_code error;
    fs::create_directories(pathOf(name), error);
    if (error) throw InputError(name, 0, "could not be made a folder: " + error.message());
    if (ownerOnly) fs::permissions(pathOf(name), fs::perms::owner_all, error);
  }

  std::optional<FileInfo> info(const std::string& name) const override {
    using std::chrono::system_clock;
    // The two clocks differ by whole seconds, and not every standard library has clock_cast.
    static const auto kEpochs = std::chrono::round<std::chrono::seconds>(
        system_clock::now().time_since_epoch() - fs::file_time_type::clock::now().time_since_epoch());
    if (isNetworkName(name)) return std::nullopt;
    std::error_code error;
    const fs::path path = pathOf(name);
    const auto modified = fs::last_write_time(path, error).time_since_epoch();
    if (error) return std::nullopt;
    return FileInfo{
        .folder = fs::is_directory(path, error),
        .size = fs::is_regular_file(path, error) ? fs::file_size(path, error) : 0,
        .modified = system_clock::time_point(std::chrono::floor<system_clock::duration>(modified) + kEpochs)};
  }

  std::string absolute(const std::string& name) const override {
    if (name.empty() || isNetworkName(name)) return name;
    std::error_code ignored;
    fs::path result;
    for (const fs::path& part : fs::absolute(pathOf(name), ignored)) {
      if (part == ".." && fs::is_symlink(result, ignored)) result = fs::weakly_canonical(result, ignored);
      result = (result / part).lexically_normal();
      if (!result.has_filename()) result = result.parent_path();
    }
    return nameOf(result);
  }

  std::string canonical(const std::string& name) const override {
    if (name.empty() || isNetworkName(name)) return name;
    std::error_code error;
    const fs::path path = fs::weakly_canonical(pathOf(absolute(name)), error);
    return error ? absolute(name) : nameOf(path);
  }

  bool same(const std::string& first, const std::string& second) const override {
    std::error_code ignored;
    return !isNetworkName(first) && !isNetworkName(second) && fs::equivalent(pathOf(first), pathOf(second), ignored);
  }
};

OpenFile DiskStorage::open(const std::string& name, std::uint64_t limit) const {
  if (isNetworkName(name)) throw InputError(name, 0, "network paths are not read; copy the file to this computer");
  const fs::path path = pathOf(name);
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) throw InputError(name, 0, kMissing);
  if (error) throw InputError(name, 0, error.message());
  if (is_directory(status)) throw InputError(name, 0, "this is a folder, not a file");
  if (!is_regular_file(status)) throw InputError(name, 0, "this is not a regular file");
  OpenFile file{std::make_unique<std::ifstream>(path, std::ios::binary), fs::file_size(path, error)};
  if (error || !*file.stream) throw InputError(name, 0, "the file cannot be opened; check its permissions");
  checkSize(name, file.size, limit);
  return file;
}

std::string DiskStorage::read(const std::string& name, std::uint64_t limit) const {
  const OpenFile file = open(name, limit);
  std::string bytes;
  bytes.reserve(file.size + 1);  // Readers of text add a line end.
  bytes.resize(file.size);
  if (!file.stream->read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    throw InputError(name, 0, "the file could not be read to its end");
  }
  return bytes;
}

std::vector<std::string> DiskStorage::list(const std::string& folder) const {
  std::vector<std::string> names;
  if (isNetworkName(folder)) return names;
  std::error_code error;
  for (fs::directory_iterator entry(pathOf(folder.empty() ? "." : folder), error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(nameOf(entry->path().filename()));
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace

const Storage& diskStorage() {
  static const DiskStorage storage;
  return storage;
}

}  // namespace pinhole
