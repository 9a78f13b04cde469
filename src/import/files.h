#pragma once

#include <map>

#include "platform/paths.h"
#include "platform/storage.h"

// Files held in memory, the kinds of file by their names, and a text file's bytes as text.

namespace pinhole {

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

/// The names of the files and folders directly in `folder`, among the keys of a sorted map of files.
template <typename Map>
std::vector<std::string> childrenOf(const Map& files, const std::string& folder) {
  const std::string prefix = folder.empty() || folder.ends_with('/') ? folder : folder + '/';
  std::vector<std::string> names;
  for (auto file = files.lower_bound(prefix); file != files.end() && file->first.starts_with(prefix); ++file) {
    std::string name = file->first.substr(prefix.size(), file->first.find('/', prefix.size()) - prefix.size());
    if (!name.empty() && (names.empty() || names.back() != name)) names.push_back(std::move(name));
  }
  return names;
}

/// Whether the name has one of the endings, which are in lower case. The name may be in any.
bool endsIn(std::string_view name, std::initializer_list<std::string_view> endings);
bool isModelName(std::string_view name);
/// For a format that is known and not read: its name, and how to get the model in one that is.
std::optional<std::string> refusalOf(std::string_view name);
/// Of files that are chosen together, those to open: zips only if there is nothing better, then formats that are
/// refused, and last a .txt, which is more likely a licence.
std::vector<std::string> likeliestModels(std::vector<std::string> names);
bool isImageName(std::string_view name);
bool isFontName(std::string_view name);

/// A text file's bytes as UTF-8. A UTF-8 or UTF-16 byte-order mark is honoured and removed; nothing is guessed.
std::string decodeText(std::string bytes, const std::string& name);

}  // namespace pinhole
