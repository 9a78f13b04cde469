#include <algorithm>

#include "import/files.h"
#include "import/zip.h"
#include "platform/errors.h"
#include "shell/cli/homework.h"
#include "shell/native/native.h"

// Finding hand-ins in folders, and in the zips that Moodle and Canvas give. The id inside a file says whose it is, so
// neither's way of naming them matters.

namespace pinhole::cli {

namespace {

constexpr std::uint64_t kLargestHandIn = 2'000'000;
constexpr std::uint64_t kLargestZip = 2'000'000'000;
/// A student may have zipped their own file. One of those must not use up the memory.
constexpr std::uint64_t kLargestInnerZip = 20'000'000;
constexpr std::size_t kMostInInnerZip = 100;

bool isLeftBehind(const std::string& file) {
  const std::string name = lowerCase(lastPart(file));
  return name.starts_with("._") || name == ".ds_store" || name == "__macosx" || name == "thumbs.db" ||
         name == "desktop.ini" || name == ".git";
}

/// An InputError's message without the name that it starts with.
std::string causeOf(std::string_view message, std::string_view file) {
  if (message.starts_with(file)) message.remove_prefix(std::min(message.find(": ", file.size()) + 2, message.size()));
  return std::string(message);
}

class Collector {
 public:
  explicit Collector(const std::vector<std::string>& ignored) : ignored_(ignored) {}

  void addNamed(const std::string& name) {
    const std::optional<FileInfo> info = storage_.info(name);
    if (!info) throw InputError(name, 0, "there is no such file or folder");
    if (info->folder) {
      addFolder(name, "");
    } else if (isNew(name)) {
      addFile(storage_, name, name, 0);
    }
  }

  std::vector<Submission> found;

 private:
  /// Links may lead to one file twice, or in a circle.
  bool isNew(const std::string& name) { return seen_.insert(storage_.canonical(name)).second; }

  void addFolder(const std::string& folder, const std::string& shown) {
    if (!isNew(folder)) return;
    std::vector<std::string> names = storage_.list(folder);
    std::ranges::sort(names);
    for (const std::string& name : names) {
      const std::string path = nameOf(pathOf(folder) / pathOf(name));
      const auto isIt = [&](const std::string& other) { return storage_.same(path, other); };
      if (isLeftBehind(name) || std::ranges::any_of(ignored_, isIt)) continue;
      if (storage_.info(path).value_or(FileInfo()).folder) {
        addFolder(path, shown + name + '/');
      } else if (isNew(path)) {
        addFile(storage_, path, shown + name, 0);
      }
    }
  }

  void addZip(const Files& files, const std::string& path, const std::string& shown, int depth) {
    const std::uint64_t limit = depth == 0 ? kLargestZip : kLargestInnerZip;
    // Each file is unpacked alone and within its own limit, so their sum does not matter.
    const ZipFiles zip(files.read(path, limit), path, UINT64_MAX);
    std::vector<std::string> names = zip.names();
    std::erase_if(names, isLeftBehind);
    if (names.empty()) throw BadValue("it is an empty zip");
    if (depth > 0 && names.size() > kMostInInnerZip) throw BadValue("it is a zip of too many files");
    for (const std::string& name : names) addFile(zip, name, shown + name.substr(path.size()), depth + 1);
  }

  void addFile(const Files& files, const std::string& path, const std::string& shown, int depth) {
    try {
      if (endsIn(path, {".zip"}) && depth < 2) return addZip(files, path, depth == 0 ? lastPart(shown) : shown, depth);
      found.push_back({shown, parseHandIn(decodeText(files.read(path, kLargestHandIn), path))});
    } catch (const std::exception& error) {
      found.push_back({.file = shown, .fault = causeOf(error.what(), path)});
    }
  }

  const Storage& storage_ = diskStorage();
  const std::vector<std::string>& ignored_;
  std::set<std::string> seen_;
};

}  // namespace

std::vector<Submission> submissionsIn(const std::vector<std::string>& names, const std::vector<std::string>& ignored) {
  Collector collector(ignored);
  for (const std::string& name : names) collector.addNamed(name);
  return std::move(collector.found);
}

}  // namespace pinhole::cli
