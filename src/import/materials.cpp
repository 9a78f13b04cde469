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

/// The error's message, with the file's folders left out: notices reach handouts.
std::string withoutFolders(const InputError& error, const std::string& file) {
  const std::string message = error.what();
  return message.starts_with(file) ? message.substr(folderPart(file).size())
                                   : cited(lastPart(file)) + " cannot be read";
}

/// The notice for a library or texture that is not there. `validUtf8` has left U+FFFD in a name of another encoding.
std::string notFound(const char* kind, const std::string& reference) {
  const bool undecoded = reference.find("\xEF\xBF\xBD") != std::string::npos;
  return fmt::format("The {} {} was not found{}.", kind, cited(unquoted(reference)),
                     undecoded ? ": its name is not written in UTF-8" : "");
}

class MaterialLoader {
 public:
  MaterialLoader(const Files& files, const std::string& model, const Progress& progress)
      : files_(files), model_(model), progress_(progress), finder_(files) {}

  Materials load(const MaterialRequest& request) && {
    for (const std::string& line : request.libraries) readLibraries(line);
    const bool named = std::ranges::any_of(request.names, [](const std::string& name) { return !name.empty(); });
    // A model and its library are often renamed together, and the `mtllib` line is not.
    const std::string ownName = lastPart(model_);
    const bool guessed = named && definitions_.empty() && readLibrary(ownName.substr(0, ownName.rfind('.')) + ".mtl");

    std::vector<Definition*> used;
    used.reserve(request.names.size());
    for (const std::string& name : request.names) {
      used.push_back(!named && definitions_.size() == 1 ? &definitions_.begin()->second : lookUp(name));
    }
    // A library that nothing needs is not packed, so its absence is no news.
    if (lacksMaterial_ || std::ranges::count(used, nullptr) == std::ssize(used)) {
      for (const std::string& problem : libraryProblems_) note(problem);
    }
    for (Definition* definition : used) {
      if (definition) use(*definition);
    }
    for (const std::string& library : libraries_) {
      if (!usedLibraries_.contains(library)) continue;
      result_.files.push_back(library);
      if (guessed)
        note(fmt::format("Materials are taken from {}, which has the model's name.", cited(lastPart(library))));
    }
    readImages();
    makeMaterials(request, used);
    if (noted_.size() > kMostNotices) {
      result_.notices.push_back(
          fmt::format("{} more notices on materials are not shown.", noted_.size() - kMostNotices));
    }
    return std::move(result_);
  }

 private:
  static constexpr std::size_t kMostNotices = 12;
  using TexturePointer = std::shared_ptr<const Texture>;

  struct Definition : MtlBlock {
    std::string library;
    std::optional<FileMaterial> material;  ///< Parsed on first use, when the two files are looked for too.
    std::string colorFile;
    std::string alphaFile;
  };

  void note(const std::string& notice) {
    if (noted_.insert(notice).second && noted_.size() <= kMostNotices) result_.notices.push_back(notice);
  }

  /// Reads the libraries of one `mtllib` line. Names may hold blanks, so only a blank after .mtl separates two.
  void readLibraries(const std::string& line) {
    progress_.stopIfCancelled();
    if (!libraryLines_.insert(line).second) return;
    const std::string lower = lowerCase(line);
    std::size_t begin = 0;
    for (std::size_t end = 0; end <= line.size(); ++end) {
      if (end < line.size() && line[end] != ' ') continue;
      const std::string_view part = std::string_view(lower).substr(begin, end - begin);
      if (end < line.size() && !part.empty() && !part.ends_with(".mtl") && !part.ends_with(".mtl\"")) continue;
      const std::string name = line.substr(begin, end - begin);
      if (name.starts_with('#') && begin > 0) break;
      if (!name.empty() && !readLibrary(name)) libraryProblems_.push_back(notFound("material library", name));
      begin = end + 1;
    }
  }

  /// False if there is no such file. The model may name any file, so nothing of its text is shown here.
  bool readLibrary(const std::string& reference) {
    const std::optional<std::string> name = finder_.find(reference, {folderPart(model_)});
    if (!name) return false;
    if (std::ranges::count(libraries_, *name) > 0) return true;
    libraries_.push_back(*name);
    try {
      auto blocks = normaliseMtl(decodeText(files_.read(*name, kMaxLibraryBytes), *name), lastPart(*name));
      if (!blocks) throw InputError(*name, 0, "this is not a material library");
      for (MtlBlock& block : *blocks) {
        const std::string material = block.name;
        const auto [place, added] = definitions_.try_emplace(material, Definition{std::move(block), *name});
        if (!added) continue;
        const auto [loose, alone] = byLooseName_.try_emplace(looseName(material), &place->second);
        if (!alone) loose->second = nullptr;
      }
    } catch (const InputError& error) {
      libraryProblems_.push_back(withoutFolders(error, *name) + "; the file is left out.");
    }
    return true;
  }

  Definition* lookUp(const std::string& name) {
    if (const auto exact = definitions_.find(name); exact != definitions_.end()) return &exact->second;
    const std::string loose = looseName(name);
    if (const auto near = byLooseName_.find(loose); near != byLooseName_.end() && near->second) return near->second;
    if (name.empty() || loose == "(null)" || loose == "none" || loose == "default") return nullptr;
    lacksMaterial_ = true;
    if (libraryProblems_.empty()) note(fmt::format("No library defines the material {}.", cited(name)));
    return nullptr;
  }

  void use(Definition& definition) {
    if (definition.material) return;
    progress_.stopIfCancelled();
    definition.material = parseMtl(definition);
    usedLibraries_.insert(definition.library);
    for (const std::string& notice : definition.notices) note(notice);
    definition.colorFile = findImage(definition.colorMap, definition.library);
    definition.alphaFile = findImage(definition.alphaMap, definition.library);
  }

  std::string findImage(const std::string& reference, const std::string& library) {
    if (reference.empty()) return {};
    const std::optional<std::string> name = finder_.find(reference, {folderPart(library), folderPart(model_)});
    if (!name) note(notFound("texture", reference));
    if (name && textures_.try_emplace(*name).second) imageNames_.push_back(*name);
    return name.value_or("");
  }

  void readImages() {
    std::vector<std::string> errors(imageNames_.size());
    std::atomic<std::size_t> next = 0;  // Images differ in size, so each worker takes the next one and not a range.
    const auto work = [&](std::size_t, std::size_t) {
      for (std::size_t i = next++; i < imageNames_.size(); i = next++) {
        progress_.stopIfCancelled();
        try {
          textures_.at(imageNames_[i]) = std::make_shared<Texture>(loadTexture(files_, imageNames_[i]));
        } catch (const InputError& error) {
          errors[i] = withoutFolders(error, imageNames_[i]);
        }
      }
    };
    inParallel(imageNames_.size(), work, 1);
    for (std::size_t i = 0; i < errors.size(); ++i) {
      if (errors[i].empty()) {
        result_.files.push_back(imageNames_[i]);
      } else {
        note(errors[i] + "; the texture is left out.");
      }
    }
  }

  TexturePointer textureOf(const Definition& definition) {
    const auto read = [&](const std::string& name) { return name.empty() ? nullptr : textures_.at(name); };
    TexturePointer color = read(definition.colorFile);
    const TexturePointer mask = read(definition.alphaFile);
    if (!mask || mask == color) return color;
    progress_.stopIfCancelled();
    TexturePointer& both = withAlphaMap_[{color.get(), mask.get()}];
    if (!both) both = std::make_shared<Texture>(applyAlphaMap(color.get(), *mask));
    return both;
  }

  FileMaterial materialOf(const Definition& definition, bool hasUvs) {
    FileMaterial material = definition.material.value_or(FileMaterial{});
    const TexturePointer& texture = material.diffuseMap.texture = textureOf(definition);
    if (texture && !hasUvs) note("The model has a texture but no texture coordinates.");
    // Some exporters write a black Kd, or none, under a colour map, and an opacity of 0 under an alpha map.
    if (!definition.colorMap.empty() && material.diffuse.value_or(Vec3(0)) == Vec3(0)) {
      material.diffuse = texture ? std::optional(Vec3(1)) : std::nullopt;
    }
    if (material.opacity == 0 && !definition.alphaMap.empty()) material.opacity = 1;
    return material;
  }

  void makeMaterials(const MaterialRequest& request, const std::vector<Definition*>& used) {
    for (std::size_t i = 0; i < used.size(); ++i) {
      result_.materials.push_back(used[i] ? materialOf(*used[i], request.hasUvs) : FileMaterial{});
      result_.materials.back().name = request.names[i];
    }
    if (std::ranges::all_of(result_.materials, [](const FileMaterial& material) { return material.opacity == 0; })) {
      for (FileMaterial& material : result_.materials) material.opacity = 1;
      note("Every material has an opacity of 0, which would show nothing, so they are drawn opaque.");
    }
  }

  const Files& files_;
  const std::string& model_;
  const Progress& progress_;
  FileFinder finder_;
  std::set<std::string> libraryLines_;
  std::vector<std::string> libraries_;  ///< The files that were opened, in order.
  std::set<std::string> usedLibraries_;
  std::vector<std::string> libraryProblems_;
  bool lacksMaterial_ = false;
  std::unordered_map<std::string, Definition> definitions_;
  std::unordered_map<std::string, Definition*> byLooseName_;  ///< Null where several fit.
  std::vector<std::string> imageNames_;
  std::map<std::string, TexturePointer> textures_;
  std::map<std::pair<const Texture*, const Texture*>, TexturePointer> withAlphaMap_;
  std::set<std::string> noted_;
  Materials result_;
};

}  // namespace

Materials loadMaterials(const Files& files, const std::string& model, const MaterialRequest& request,
                        const Progress& progress) {
  return MaterialLoader(files, model, progress).load(request);
}

}  // namespace pinhole
