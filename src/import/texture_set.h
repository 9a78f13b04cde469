#pragma once

#include "import/finder.h"
#include "import/import.h"
#include "import/limits.h"
#include "import/notices.h"
#include "import/textures.h"

// The images of one model: found, and then decoded side by side within a budget of texels.

namespace pinhole {

class TextureSet {
 public:
  TextureSet(const Files& files, Notices& notices, std::int64_t mostTexels = kMaxModelTexels)
      : files_(files), finder_(files), notices_(notices), mostTexels_(mostTexels) {}

  /// Asks for the file that `reference` names from one of the folders, and returns its name. If there is none it
  /// returns empty text, and gives a notice unless the file is `optional`.
  std::string find(const std::string& reference, const std::vector<std::string>& folders, bool optional = false);
  /// Asks for an image inside a model's file. The bytes must last until `load` has returned.
  void embed(const std::string& name, std::string_view bytes);

  /// Decodes all that was asked for. An image that cannot be read gets a notice. Throws Cancelled.
  void load(const Progress& progress);

  /// Null for an image that was not read.
  TexturePointer operator[](const std::string& name) const;
  /// Appends the names of the files that were read.
  void appendFilesTo(std::vector<std::string>& files) const;

 private:
  struct Entry {
    std::string name;
    std::optional<std::string_view> embedded;
    std::string stored;
    glm::ivec2 size{0};
    TexturePointer texture;
    std::string problem;
  };

  void add(Entry entry);
  int longestSideWithinBudget() const;

  const Files& files_;
  FileFinder finder_;
  Notices& notices_;
  std::int64_t mostTexels_;
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> byName_;
};

}  // namespace pinhole
