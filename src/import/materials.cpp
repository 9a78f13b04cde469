#include "import/materials.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "geometry/parallel.h"
#include "import/finder.h"
#include "import/limits.h"
#include "import/mtl.h"
#include "import/text.h"
#include "import/textures.h"
#include "platform/errors.h"

namespace pinhole {
namespace {

/// Equal for names that differ only in letter case, quotes, a comment, or blanks against underscores.
std::string looseName(std::string_view name) {
  std::string loose = lowerCase(unquoted(name.substr(0, name.find(" #"))));
  std::ranges::replace(loose, ' ', '_');
  return loose;
}

class MaterialLoader {
 public:
  MaterialLoader(const Files& files, const std::string& model, const Progress& progress)
      : files_(files), model_(model), progress_(progress), finder_(files) {}

  Materials load(const MaterialRequest& request) && {
    for (const std::string& line : request.libraries) readLibraries(line);
    const bool named = std::ranges::any_of(request.names, [](const std::string& name) { return !name.empty(); });
    if (result_.files.empty() && named) readNamesake();

    std::vector<const Entry*> used;
    used.reserve(request.names.size());
    for (const std::string& name : request.names) used.push_back(lookUp(name));
    readImages();
    for (std::size_t i = 0; i < used.size(); ++i) {
      result_.materials.push_back(used[i] ? materialOf(*used[i], request.hasUvs) : FileMaterial{});
      result_.materials.back().name = request.names[i];
    }
    if (std::ranges::all_of(result_.materials, [](const FileMaterial& material) { return material.opacity == 0; })) {
      for (FileMaterial& material : result_.materials) material.opacity = 1;
      note("Every material has an opacity of 0, which would show nothing, so they are drawn opaque.");
    }
    if (noted_.size() > kMostNotices) {
      result_.notices.push_back(
          fmt::format("{} more notices on materials are not shown.", noted_.size() - kMostNotices));
    }
    return std::move(result_);
  }

 private:
  static constexpr std::size_t kMostNotices = 12;
  using TexturePointer = std::shared_ptr<const Texture>;

  struct Entry : MtlEntry {
    std::string folder;
    bool used = false;
    std::string colorFile;  ///< Where the maps were found, once it is used.
    std::string alphaFile;
  };

  void note(const std::string& notice) {
    if (noted_.insert(notice).second && noted_.size() <= kMostNotices) result_.notices.push_back(notice);
  }

  /// Names may hold blanks, so only a blank after .mtl parts two of them.
  void readLibraries(const std::string& line) {
    progress_.stopIfCancelled();
    if (!libraryLines_.insert(line).second) return;
    const std::string small = lowerCase(line);
    std::size_t begin = 0;
    for (std::size_t end = 0; end <= line.size(); ++end) {
      if (end < line.size() && line[end] != ' ') continue;
      const std::string_view part = std::string_view(small).substr(begin, end - begin);
      if (end < line.size() && !part.empty() && !part.ends_with(".mtl") && !part.ends_with(".mtl\"")) continue;
      const std::string name = line.substr(begin, end - begin);
      if (name.starts_with('#') && begin > 0) break;
      if (!name.empty() && !readLibrary(name)) {
        lacksLibrary_ = true;
        note(fmt::format("The material library {} was not found.", cited(name)));
      }
      begin = end + 1;
    }
  }

  /// A model and its library are often renamed together, and the `mtllib` line is not.
  void readNamesake() {
    const std::string name = model_.substr(folderOf(model_).size());
    if (readLibrary(name.substr(0, name.rfind('.')) + ".mtl") && !result_.files.empty()) {
      note(fmt::format("Materials are taken from {}, which has the model's name.", cited(result_.files.back())));
    }
  }

  bool readLibrary(const std::string& reference) {
    const std::optional<std::string> name = finder_.find(reference, {folderOf(model_)});
    if (!name) return false;
    if (!libraries_.insert(*name).second) return true;
    try {
      MtlFile file = readMtl(decodeText(files_.read(*name, kMaxLibraryBytes), *name), *name);
      result_.files.push_back(*name);
      for (const std::string& notice : file.notices) note(notice);
      for (MtlEntry& entry : file.entries) {
        const std::string material = entry.material.name;
        const auto [place, added] = entries_.try_emplace(material, Entry{std::move(entry), folderOf(*name)});
        if (!added) continue;
        const auto [loose, alone] = looseEntries_.try_emplace(looseName(material), &place->second);
        if (!alone) loose->second = nullptr;
      }
    } catch (const InputError& error) {
      lacksLibrary_ = true;
      note(fmt::format("{}; its materials are left out.", error.what()));
    }
    return true;
  }

  const Entry* lookUp(const std::string& name) {
    const auto exact = entries_.find(name);
    const std::string loose = looseName(name);
    Entry* entry = exact != entries_.end() ? &exact->second : nullptr;
    if (!entry && looseEntries_.contains(loose)) entry = looseEntries_.at(loose);
    if (!entry) {
      const bool meansNone = name.empty() || loose == "(null)" || loose == "none" || loose == "default";
      if (!meansNone && !lacksLibrary_) note(fmt::format("No library defines the material {}.", cited(name)));
    } else if (!std::exchange(entry->used, true)) {
      entry->colorFile = findImage(entry->colorMap, entry->folder);
      entry->alphaFile = findImage(entry->alphaMap, entry->folder);
    }
    return entry;
  }

  std::string findImage(const std::string& reference, const std::string& folder) {
    if (reference.empty()) return {};
    progress_.stopIfCancelled();
    const std::optional<std::string> name = finder_.find(reference, {folder, folderOf(model_)});
    if (!name) note(fmt::format("The texture {} was not found.", cited(reference)));
    if (name && textures_.try_emplace(*name).second) imageNames_.push_back(*name);
    return name.value_or("");
  }

  void readImages() {
    std::vector<std::string> errors(imageNames_.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&](std::size_t, std::size_t) {
      for (std::size_t i = next++; i < imageNames_.size(); i = next++) {
        progress_.stopIfCancelled();
        try {
          textures_.at(imageNames_[i]) = std::make_shared<Texture>(loadTexture(files_, imageNames_[i]));
        } catch (const InputError& error) {
          errors[i] = error.what();
        }
      }
    };
    inParallel(imageNames_.size(), work, 1);
    for (std::size_t i = 0; i < errors.size(); ++i) {
      if (errors[i].empty()) result_.files.push_back(imageNames_[i]);
      if (!errors[i].empty()) note(errors[i] + "; the texture is left out.");
    }
  }

  TexturePointer textureOf(const Entry& entry) {
    const auto read = [&](const std::string& name) { return name.empty() ? nullptr : textures_.at(name); };
    TexturePointer color = read(entry.colorFile);
    const TexturePointer mask = read(entry.alphaFile);
    if (!mask || mask == color) return color;
    progress_.stopIfCancelled();
    TexturePointer& both = masked_[{color.get(), mask.get()}];
    if (!both) both = std::make_shared<Texture>(masked(color.get(), *mask));
    return both;
  }

  FileMaterial materialOf(const Entry& entry, bool hasUvs) {
    FileMaterial material = entry.material;
    material.texture = textureOf(entry);
    if (material.texture && !hasUvs) note("The model has a texture but no texture coordinates.");
    // Some exporters write a black Kd, or none, under a colour map, and an opacity of 0 under an alpha map.
    if (!entry.colorMap.empty() && material.diffuse.value_or(Vec3(0)) == Vec3(0)) {
      material.diffuse = material.texture ? std::optional(Vec3(1)) : std::nullopt;
    }
    if (material.opacity == 0 && !entry.alphaMap.empty()) material.opacity = 1;
    return material;
  }

  const Files& files_;
  const std::string& model_;
  const Progress& progress_;
  Finder finder_;
  std::set<std::string> libraryLines_;
  std::set<std::string> libraries_;
  bool lacksLibrary_ = false;
  std::unordered_map<std::string, Entry> entries_;
  std::unordered_map<std::string, Entry*> looseEntries_;  ///< Null where several fit.
  std::vector<std::string> imageNames_;
  std::map<std::string, TexturePointer> textures_;
  std::map<std::pair<const Texture*, const Texture*>, TexturePointer> masked_;
  std::set<std::string> noted_;
  Materials result_;
};

}  // namespace

Materials loadMaterials(const Files& files, const std::string& model, const MaterialRequest& request,
                        const Progress& progress) {
  return MaterialLoader(files, model, progress).load(request);
}

}  // namespace pinhole
