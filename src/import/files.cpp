#include "import/files.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "geometry/errors.h"
#include "geometry/paths.h"

namespace pinhole {
namespace {

constexpr const char* kMissing = "there is no such file";

void checkSize(const std::string& name, std::uint64_t size, std::uint64_t limit) {
  if (size > limit) throw InputError(name, 0, fmt::format("the file has {} bytes, and the limit is {}", size, limit));
}

}  // namespace

bool isNetworkName(std::string_view name) {
  const std::size_t scheme = name.find("://");
  return (name.size() >= 2 && name.find_first_not_of("/\\") >= 2) || name.starts_with("\\??\\") ||
         name.starts_with("/?\?/") || (scheme != std::string_view::npos && scheme > 1);
}

OpenFile Files::open(const std::string& name, std::uint64_t limit) const {
  std::string bytes = read(name, limit);
  const std::uint64_t size = bytes.size();
  return {std::make_unique<std::istringstream>(std::move(bytes)), size};
}

OpenFile DiskFiles::open(const std::string& name, std::uint64_t limit) const {
  if (isNetworkName(name)) throw InputError(name, 0, "network paths are not read; copy the file to this computer");
  const std::filesystem::path path = pathOf(name);
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) throw InputError(name, 0, kMissing);
  if (error) throw InputError(name, 0, error.message());
  if (is_directory(status)) throw InputError(name, 0, "this is a folder, not a file");
  if (!is_regular_file(status)) throw InputError(name, 0, "this is not a regular file");
  OpenFile file{std::make_unique<std::ifstream>(path, std::ios::binary), std::filesystem::file_size(path, error)};
  if (error || !*file.stream) throw InputError(name, 0, "the file cannot be opened; check its permissions");
  checkSize(name, file.size, limit);
  return file;
}

std::string DiskFiles::read(const std::string& name, std::uint64_t limit) const {
  const OpenFile file = open(name, limit);
  std::string bytes;
  bytes.reserve(file.size + 1);  // Readers of text add a line end.
  bytes.resize(file.size);
  if (!file.stream->read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    throw InputError(name, 0, "the file could not be read to its end");
  }
  return bytes;
}

std::vector<std::string> DiskFiles::list(const std::string& folder) const {
  std::vector<std::string> names;
  if (isNetworkName(folder)) return names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(pathOf(folder.empty() ? "." : folder), error), end;
       !error && entry != end; entry.increment(error)) {
    names.push_back(nameOf(entry->path().filename()));
  }
  std::ranges::sort(names);
  return names;
}

std::string MemoryFiles::read(const std::string& name, std::uint64_t limit) const {
  const auto found = contents_.find(name);
  if (found == contents_.end()) throw InputError(name, 0, kMissing);
  checkSize(name, found->second->size(), limit);
  return *found->second;
}

std::vector<std::string> MemoryFiles::list(const std::string& folder) const {
  const std::string prefix = folder.empty() || folder.ends_with('/') ? folder : folder + '/';
  std::vector<std::string> names;
  for (auto file = contents_.lower_bound(prefix); file != contents_.end() && file->first.starts_with(prefix); ++file) {
    std::string name = file->first.substr(prefix.size(), file->first.find('/', prefix.size()) - prefix.size());
    if (!name.empty() && (names.empty() || names.back() != name)) names.push_back(std::move(name));
  }
  return names;
}

std::string decodeText(std::string bytes, const std::string& name) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  const bool little = bytes.starts_with("\xFF\xFE");
  if (!little && !bytes.starts_with("\xFE\xFF")) return bytes;
  std::u16string units(bytes.size() / 2 - 1, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto byte = [&](bool second) { return static_cast<std::uint8_t>(bytes[2 * i + 2 + second]); };
    units[i] = static_cast<char16_t>(byte(little) << 8 | byte(!little));
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    throw InputError(name, 0, "the file starts as UTF-16 text but does not go on as such");
  }
}

}  // namespace pinhole
