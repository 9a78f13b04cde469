#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>

#include "import/files.h"

// Finds the files that a model names, although the names were written on another computer.

namespace pinhole {

/// Files that all came with one model, as those of a zip do, so that any of them may be taken.
class SearchableFiles : public Files {
 public:
  /// A file of that name in any folder, or else an image whose name differs only in its ending.
  virtual std::optional<std::string> findByName(const std::string& name) const = 0;
};

class FileFinder {
 public:
  explicit FileFinder(const Files& files) : files_(files) {}

  /// Tries `reference` from each of `folders` in any letter case and with either slash, then ever shorter tails of it,
  /// then its last part in the folders where textures are usually kept, or anywhere among SearchableFiles.
  std::optional<std::string> find(std::string_view reference, const std::vector<std::string>& folders);

 private:
  struct Listing {
    std::set<std::string> names;
    std::map<std::string, std::string> byLowerCase;
  };

  const Listing& listing(const std::string& folder);
  /// The file at `parts` below the folder `path`, in any letter case.
  std::optional<std::string> follow(std::string path, std::span<const std::string> parts);
  std::optional<std::string> findPath(std::string path, const std::vector<std::string>& folders);

  const Files& files_;
  std::map<std::string, Listing> listings_;
};

}  // namespace pinhole
