#include "app/disk.h"

#include <cerrno>
#include <fstream>
#include <random>
#include <utility>

#include "app/platform.h"
#include "geometry/errors.h"
#include "geometry/paths.h"
#include "import/files.h"

namespace pinhole {

namespace fs = std::filesystem;

namespace {

constexpr std::uint64_t kMaxDocumentBytes = 1'000'000'000;

std::error_code writeTo(const fs::path& path, std::string_view bytes) {
  errno = 0;
  std::ofstream stream(path, std::ios::binary);
  stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  stream.close();
  return stream ? std::error_code() : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
}

std::error_code replace(const fs::path& named, std::string_view bytes) {
  std::error_code error;
  const fs::file_status old = fs::status(named, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) return writeTo(named, bytes);  // Such as a pipe.
  if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
    return std::make_error_code(std::errc::permission_denied);
  }
  const fs::path path = fs::is_symlink(named, error) ? fs::weakly_canonical(named, error) : named;
  const fs::path temporary = path.parent_path() / (".pinhole-" + std::to_string(std::random_device()()) + ".tmp");
  error = writeTo(temporary, bytes);
  std::error_code ignored;
  if (!error && fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
  if (!error) fs::rename(temporary, path, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

}  // namespace

void writeAtomically(const std::string& file, std::string_view bytes) {
  if (const std::error_code error = replace(pathOf(file), bytes)) {
    throw InputError(file, 0, "could not be written: " + error.message());
  }
}

void Platform::write(const std::string& file, std::string_view bytes) {
  writeAtomically(file, bytes);
}

bool eraseFile(const std::string& file) {
  std::error_code ignored;
  return fs::remove(pathOf(file), ignored);
}

std::string readText(const std::string& file) {
  return decodeText(DiskFiles().read(file, kMaxDocumentBytes), file);
}

std::string absoluteName(const std::string& file) {
  return file.empty() || isNetworkName(file) ? file : nameOf(fs::absolute(pathOf(file)).lexically_normal());
}

Watcher::Stamp Watcher::stampOf(const std::string& file) {
  std::error_code ignored;
  if (isNetworkName(file)) return {};
  return {fs::last_write_time(pathOf(file), ignored), fs::file_size(pathOf(file), ignored)};
}

void Watcher::watch(const std::string& file) {
  const Stamp stamp = stampOf(file);
  files_[file] = {stamp, stamp};
}

void Watcher::watchIfNew(const std::string& file) {
  if (!files_.contains(file)) watch(file);
}

std::vector<std::string> Watcher::poll() {
  std::vector<std::string> changed;
  for (auto& [file, entry] : files_) {
    const Stamp stamp = stampOf(file);
    const bool settled = std::exchange(entry.seen, stamp) == stamp && stamp.second != static_cast<std::uintmax_t>(-1);
    if (settled && std::exchange(entry.read, stamp) != stamp) changed.push_back(file);
  }
  return changed;
}

}  // namespace pinhole
