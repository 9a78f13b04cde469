#include "shell/web/page_storage.h"

#include <algorithm>

#include "platform/errors.h"
#include "platform/paths.h"

namespace pinhole::web {

namespace {

using emscripten::val;

constexpr std::size_t kBlockBytes = 4 << 20;

std::size_t sizeOf(const val& file) {
  return file["size"].as<std::size_t>();
}

void readInto(std::string& bytes, const val& file, std::size_t offset, const std::string& name) {
  const val view(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<std::uint8_t*>(bytes.data())));
  const val failure = file.call<val>("read", offset, view);
  if (failure.isString()) throw InputError(name, 0, failure.as<std::string>());
}

/// Holds one block of the file at a time.
class BlockStream final : private std::streambuf, public std::istream {
 public:
  BlockStream(val file, std::string name, std::function<void()> reading)
      : std::istream(this), file_(std::move(file)), name_(std::move(name)), reading_(std::move(reading)) {
    exceptions(badbit);  // Lets an InputError through.
  }

 private:
  using Traits = std::char_traits<char>;

  Traits::int_type underflow() override {
    reading_();
    offset_ += block_.size();
    block_.resize(std::min(kBlockBytes, sizeOf(file_) - offset_));
    if (block_.empty()) return Traits::eof();
    readInto(block_, file_, offset_, name_);
    setg(block_.data(), block_.data(), block_.data() + block_.size());
    return Traits::to_int_type(block_.front());
  }

  val file_;
  std::string name_;
  std::function<void()> reading_;
  std::string block_;
  std::size_t offset_ = 0;
};

}  // namespace

val PageStorage::openFile(const std::string& name, std::uint64_t limit) const {
  val file = files_.call<val>("openFile", absolute(name));
  if (file.isString()) throw InputError(name, 0, file.as<std::string>());
  checkSize(name, sizeOf(file), limit);
  return file;
}

std::string PageStorage::read(const std::string& name, std::uint64_t limit) const {
  const val file = openFile(name, limit);
  std::string bytes(sizeOf(file), '\0');
  readInto(bytes, file, 0, name);
  return bytes;
}

OpenFile PageStorage::open(const std::string& name, std::uint64_t limit) const {
  const val file = openFile(name, limit);
  return {std::make_unique<BlockStream>(file, name, reading_), sizeOf(file)};
}

std::vector<std::string> PageStorage::list(const std::string& folder) const {
  return emscripten::vecFromJSArray<std::string>(files_.call<val>("list", absolute(folder)));
}

bool PageStorage::hasUnlisted(const std::string& name) const {
  return absolute(name).starts_with(kSiteFolder) && info(name).has_value();
}

void PageStorage::write(const std::string& name, std::string_view bytes) const {
  files_.call<void>("write", absolute(name), std::string(bytes));
}

bool PageStorage::remove(const std::string& name) const {
  return files_.call<bool>("remove", absolute(name));
}

std::optional<FileInfo> PageStorage::info(const std::string& name) const {
  const val found = files_.call<val>("info", absolute(name));
  if (found.isUndefined()) return std::nullopt;
  const std::chrono::milliseconds modified(static_cast<std::int64_t>(found["modified"].as<double>()));
  return FileInfo{.folder = found["folder"].as<bool>(),
                  .size = static_cast<std::uint64_t>(found["size"].as<double>()),
                  .modified = std::chrono::system_clock::time_point(modified)};
}

std::string PageStorage::absolute(const std::string& name) const {
  std::string whole = nameOf((pathOf(kSiteFolder) / pathOf(name)).lexically_normal());
  if (whole.size() > 1 && whole.ends_with('/')) whole.pop_back();
  return whole;
}

}  // namespace pinhole::web
