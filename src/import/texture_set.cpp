#include "import/texture_set.h"

#include <fmt/format.h>

#include <algorithm>

#include "geometry/parallel.h"
#include "import/image_formats.h"

namespace pinhole {

void TextureSet::add(Entry entry) {
  if (byName_.try_emplace(entry.name, entries_.size()).second) entries_.push_back(std::move(entry));
}

std::string TextureSet::find(const std::string& reference, const std::vector<std::string>& folders, bool optional) {
  const std::optional<std::string> name = finder_.find(reference, folders);
  if (name) add({.name = *name});
  if (!name && !optional) notices_.add(notFound("texture", reference));
  return name.value_or("");
}

void TextureSet::embed(const std::string& name, std::string_view bytes) {
  add({.name = name, .embedded = bytes});
}

int TextureSet::longestSideWithinBudget() const {
  int longest = kMaxImageSide;
  for (; entries_.size() > 1 && longest > 1; longest /= 2) {
    std::int64_t texels = 0;
    for (const Entry& entry : entries_) {
      glm::ivec2 size = entry.size;
      while (std::max(size.x, size.y) > longest) size = glm::max(size / 2, 1);
      texels += std::int64_t{size.x} * size.y;
    }
    if (texels <= mostTexels_) break;
  }
  return longest;
}

void TextureSet::load(const Progress& progress) {
  const auto forEachGood = [&](const std::function<void(Entry&)>& step) {
    eachInParallel(entries_.size(), [&](std::size_t i) {
      progress.stopIfCancelled();
      try {
        if (entries_[i].problem.empty()) step(entries_[i]);
      } catch (const InputError& error) {
        entries_[i].problem = withoutFolders(error, entries_[i].name);
      }
    });
  };
  forEachGood([&](Entry& entry) {
    std::string stored = entry.embedded ? "" : files_.read(entry.name, kMaxImageBytes);
    entry.size = imageSizeOf(entry.embedded.value_or(stored), entry.name);
    entry.stored = std::move(stored);
  });
  const int longest = longestSideWithinBudget();
  forEachGood([&](Entry& entry) {
    const std::string stored = std::move(entry.stored);
    entry.texture = std::make_shared<Texture>(decodeTexture(entry.embedded.value_or(stored), entry.name, longest));
  });
  if (longest < kMaxImageSide) {
    notices_.add(
        fmt::format("The textures would take too much memory, so they are reduced to {} texels a side.", longest));
  }
  for (const Entry& entry : entries_) {
    if (!entry.problem.empty()) notices_.add(entry.problem + "; the texture is left out.");
  }
}

TexturePointer TextureSet::operator[](const std::string& name) const {
  const auto found = byName_.find(name);
  return found == byName_.end() ? nullptr : entries_[found->second].texture;
}

void TextureSet::appendFilesTo(std::vector<std::string>& files) const {
  for (const Entry& entry : entries_) {
    if (entry.texture && !entry.embedded) files.push_back(entry.name);
  }
}

}  // namespace pinhole
