#include "import/zip.h"

#include <fmt/format.h>
#include <unzip.h>

#include <algorithm>
#include <cstring>

#include "import/files.h"
#include "import/text.h"
#include "platform/errors.h"

namespace pinhole {
namespace {

constexpr const char* kDamaged = "the zip file is damaged or cut short";

/// minizip, reading from memory. Each thread needs one of its own.
class Archive {
 public:
  Archive(std::string_view bytes, const std::string& name) : bytes_(bytes) {
    zlib_filefunc64_def functions{};
    functions.opaque = this;
    functions.zopen64_file = [](void* self, const void*, int) { return self; };
    functions.zread_file = [](void* self, void*, void* into, uLong size) { return of(self).read(into, size); };
    functions.ztell64_file = [](void* self, void*) -> ZPOS64_T { return of(self).at_; };
    functions.zseek64_file = [](void* self, void*, ZPOS64_T to, int from) { return of(self).seek(to, from); };
    functions.zclose_file = functions.zerror_file = [](void*, void*) { return 0; };
    handle_ = unzOpen2_64("", &functions);
    if (!handle_) throw InputError(name, 0, bytes.starts_with("PK") ? kDamaged : "this is not a zip file");
  }
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive() { unzClose(handle_); }

  unzFile handle() const { return handle_; }

 private:
  static Archive& of(void* self) { return *static_cast<Archive*>(self); }

  uLong read(void* into, uLong size) {
    const std::size_t count = bytes_.copy(static_cast<char*>(into), size, at_);
    at_ += count;
    return static_cast<uLong>(count);
  }

  long seek(ZPOS64_T offset, int from) {
    offset += from == ZLIB_FILEFUNC_SEEK_CUR ? at_ : from == ZLIB_FILEFUNC_SEEK_END ? bytes_.size() : 0;
    if (offset > bytes_.size()) return -1;
    at_ = static_cast<std::size_t>(offset);
    return 0;
  }

  std::string_view bytes_;
  std::size_t at_ = 0;
  unzFile handle_ = nullptr;
};

/// The path with `/` before each part, and with none that could lead out. Empty for a folder, or what macOS adds.
std::string tidyPath(std::string path) {
  std::ranges::replace(path, '\\', '/');
  if (path.ends_with('/')) return {};
  std::string tidy;
  for (std::size_t begin = 0, end = 0; begin < path.size(); begin = end + 1) {
    end = std::min(path.find('/', begin), path.size());
    const std::string part = path.substr(begin, end - begin);
    if (part == "__MACOSX" || part == ".DS_Store" || part.starts_with("._")) return {};
    if (!part.empty() && part != "." && part != "..") tidy.append("/").append(part);
  }
  const auto isControl = [](unsigned char c) { return c < ' '; };
  std::ranges::replace_if(tidy, isControl, '?');
  return validUtf8(tidy);
}

const char* obstacleOf(const unz_file_info64& info) {
  if (info.flag & 1) return "it needs a password; unpack the zip file first";
  const bool known = info.compression_method == 0 || info.compression_method == Z_DEFLATED;
  return known ? nullptr : "it is packed by another method than deflate; unpack the zip file first";
}

}  // namespace

ZipFiles::ZipFiles(std::string bytes, std::string name, std::uint64_t limit)
    : bytes_(std::move(bytes)), name_(std::move(name)) {
  constexpr std::uint64_t kBestRatio = 1032;  // Deflate's.
  if (bytes_.starts_with("PK\5\6")) return;   // It holds nothing, and minizip does not open such a one.
  const Archive archive(bytes_, name_);
  unz_global_info64 all{};
  unzGetGlobalInfo64(archive.handle(), &all);
  if (all.number_entry > kMaxZipEntries) {
    throw InputError(name_, 0, fmt::format("it holds {} files, and the limit is {}", all.number_entry, kMaxZipEntries));
  }
  std::string path(0xffff, '\0');
  for (std::uint64_t i = 0; i < all.number_entry; ++i) {
    unz_file_info64 info{};
    unz64_file_pos place{};
    if ((i > 0 && unzGoToNextFile(archive.handle()) != UNZ_OK) || unzGetFilePos64(archive.handle(), &place) != UNZ_OK ||
        unzGetCurrentFileInfo64(archive.handle(), &info, path.data(), 0xffff, nullptr, 0, nullptr, 0) != UNZ_OK) {
      throw InputError(name_, 0, kDamaged);
    }
    if (info.uncompressed_size > limit - unpackedSize_) {
      throw InputError(name_, 0, fmt::format("unpacked, it is larger than the limit of {} MB", limit / 1'000'000));
    }
    unpackedSize_ += info.uncompressed_size;
    Entry entry{place.pos_in_zip_directory, place.num_of_file, info.uncompressed_size, obstacleOf(info)};
    if (!entry.obstacle && entry.size > kBestRatio * bytes_.size()) entry.obstacle = kDamaged;
    const std::string tidy = tidyPath(path.substr(0, info.size_filename));
    if (tidy.empty()) continue;
    // Two files of one name both stay, so that neither is lost unseen.
    const std::size_t last = tidy.rfind('/') + 1;
    if (!entries_.emplace(name_ + tidy, entry).second) {
      entries_.emplace(fmt::format("{}{}({}) {}", name_, tidy.substr(0, last), i + 1, tidy.substr(last)), entry);
    }
  }
}

std::vector<std::string> ZipFiles::names() const {
  std::vector<std::string> names;
  names.reserve(entries_.size());
  for (const auto& entry : entries_) names.push_back(entry.first);
  return names;
}

std::string ZipFiles::read(const std::string& name, std::uint64_t limit) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) throw InputError(name, 0, kMissing);
  const Entry& entry = found->second;
  if (entry.obstacle) throw InputError(name, 0, entry.obstacle);
  checkSize(name, entry.size, limit);

  const Archive archive(bytes_, name_);
  const unz64_file_pos place{entry.offset, entry.number};
  bool good = unzGoToFilePos64(archive.handle(), &place) == UNZ_OK && unzOpenCurrentFile(archive.handle()) == UNZ_OK;
  std::string bytes(good ? static_cast<std::size_t>(entry.size) : 0, '\0');
  for (std::size_t done = 0; good && done < bytes.size();) {
    const auto wanted = static_cast<unsigned>(std::min<std::size_t>(bytes.size() - done, 1 << 30));
    const int count = unzReadCurrentFile(archive.handle(), bytes.data() + done, wanted);
    good = count > 0;
    done += good ? count : 0;
  }
  if (!good || unzCloseCurrentFile(archive.handle()) != UNZ_OK)
    throw InputError(name, 0, kDamaged);  // By its checksum.
  return bytes;
}

std::vector<std::string> ZipFiles::list(const std::string& folder) const {
  return childrenOf(entries_, folder);
}

}  // namespace pinhole
