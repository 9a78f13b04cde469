#include "import/materials.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "import/limits.h"
#include "import/mtl.h"
#include "import/text.h"
#include "import/texture_set.h"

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
  MaterialLoader(const Files& files, const std::string& model, const MaterialRequest& request, const Progress& progress)
      : files_(files),
        model_(model),
        request_(request),
        progress_(progress),
        finder_(files),
        textures_(files, notices_) {}

  Materials load() && {
    if (auto own = normaliseMtl(request_.ownLibrary, lastPart(model_))) define(std::move(*own), model_);
    for (const std::string& line : request_.libraries) readLibraries(line);
    const bool named = std::ranges::any_of(request_.names, [](const std::string& name) { return !name.empty(); });
    // A model and its library are often renamed together, and the `mtllib` line is not.
    const std::string ownName = lastPart(model_);
    const bool guessed = named && definitions_.empty() && readLibrary(ownName.substr(0, ownName.rfind('.')) + ".mtl");

    std::vector<Definition*> used;
    used.reserve(request_.names.size());
    for (const std::string& name : request_.names) {
      used.push_back(!named && definitions_.size() == 1 ? &definitions_.begin()->second : lookUp(name));
    }
    // A library that nothing needs is not packed, so its absence is no news.
    if (lacksMaterial_ || std::ranges::count(used, nullptr) == std::ssize(used)) {
      for (const std::string& problem : libraryProblems_) notices_.add(problem);
    }
    for (Definition* definition : used) {
      if (definition) use(*definition);
    }
    for (const std::string& library : libraries_) {
      if (!usedLibraries_.contains(library)) continue;
      result_.files.push_back(library);
      if (guessed)
        notices_.add(fmt::format("Materials are taken from {}, which has the model's name.", cited(lastPart(library))));
    }
    textures_.load(progress_);
    textures_.appendFilesTo(result_.files);
    makeMaterials(used);
    notices_.appendTo(result_.notices);
    return std::move(result_);
  }

 private:
  enum class Derivation { joined, masked, fromHeights };
  /// The files of one map: one image, or its UDIM tiles row by row, of which some may be empty.
  struct Tiles {
    std::vector<std::string> files;
    int columns = 1;
  };
  struct Definition : MtlBlock {
    std::string library;
    std::optional<FileMaterial> material;  ///< Parsed on first use, when its images are looked for too.
    std::map<std::string, Tiles> found;    ///< By keyword.
  };

  void define(std::vector<MtlBlock> blocks, const std::string& library) {
    for (MtlBlock& block : blocks) {
      const std::string material = block.name;
      const auto [place, added] = definitions_.try_emplace(material, Definition{std::move(block), library});
      if (!added) continue;
      const auto [loose, alone] = byLooseName_.try_emplace(looseName(material), &place->second);
      if (!alone) loose->second = nullptr;
    }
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
      define(std::move(*blocks), *name);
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
    if (libraryProblems_.empty()) notices_.add(fmt::format("No library defines the material {}.", cited(name)));
    return nullptr;
  }

  void use(Definition& definition) {
    if (definition.material) return;
    progress_.stopIfCancelled();
    definition.material = parseMtl(definition);
    usedLibraries_.insert(definition.library);
    for (const std::string& notice : definition.notices) notices_.add(notice);
    for (const auto& [keyword, reference] : definition.images) {
      if (keyword == "bump" && definition.images.contains("norm")) continue;
      definition.found[keyword] = findTiles(reference, {folderPart(definition.library), folderPart(model_)});
    }
  }

  /// `<UDIM>` in a name stands for 1001 + u + 10·v, with the whole parts of the texture coordinates.
  Tiles findTiles(const std::string& reference, const std::vector<std::string>& folders) {
    constexpr std::string_view kMark = "<udim>";
    const std::size_t mark = lowerCase(reference).find(kMark);
    if (mark == std::string::npos) return {{textures_.find(reference, folders)}};
    const glm::ivec2 grid = glm::clamp(glm::ceil(request_.largestUv), 1.0F, 10.0F);
    Tiles tiles{.columns = grid.x};
    for (int i = 0; i < grid.x * grid.y; ++i) {
      const std::string number = std::to_string(1001 + i % grid.x + 10 * (i / grid.x));
      tiles.files.push_back(textures_.find(std::string(reference).replace(mark, kMark.size(), number), folders, true));
    }
    if (std::ranges::count(tiles.files, "") == std::ssize(tiles.files)) notices_.add(notFound("texture", reference));
    return tiles;
  }

  /// A texture that is made from others, once for all the materials that need it.
  TexturePointer derived(const std::vector<TexturePointer>& from, Derivation kind,
                         const std::function<Texture()>& make) {
    progress_.stopIfCancelled();
    TexturePointer& texture = derived_[{from, kind}];
    if (!texture) texture = std::make_shared<Texture>(make());
    return texture;
  }

  /// Gives the map the texture of that keyword, if there is one.
  void setTexture(TextureMap& map, const Definition& definition, const std::string& keyword) {
    const auto found = definition.found.find(keyword);
    if (found == definition.found.end()) return;
    const int columns = found->second.columns;
    std::vector<TexturePointer> tiles;
    for (const std::string& file : found->second.files) tiles.push_back(textures_[file]);
    if (std::ranges::count(tiles, nullptr) == std::ssize(tiles)) return;
    map.texture =
        tiles.size() == 1 ? tiles[0] : derived(tiles, Derivation::joined, [&] { return joinTiles(tiles, columns); });
    const Vec2 grid(columns, std::ssize(tiles) / columns);
    map.uvScale /= grid;
    map.uvOffset /= grid;
    if (!request_.hasUvs) notices_.add("The model has a texture but no texture coordinates.");
  }

  void setColorAndAlpha(FileMaterial& material, const Definition& definition) {
    TextureMap mask = material.diffuseMap;
    setTexture(mask, definition, "map_d");
    setTexture(material.diffuseMap, definition, "map_Kd");
    const TexturePointer color = material.diffuseMap.texture;
    if (mask.texture && mask.texture != color) {
      if (!color) material.diffuseMap = mask;
      material.diffuseMap.texture =
          derived({color, mask.texture}, Derivation::masked, [&] { return applyAlphaMap(color.get(), *mask.texture); });
    }
    // Some exporters write a black Kd, or none, under a colour map, and an opacity of 0 under an alpha map.
    if (definition.images.contains("map_Kd") && material.diffuse.value_or(Vec3(0)) == Vec3(0)) {
      material.diffuse = material.diffuseMap.texture ? std::optional(Vec3(1)) : std::nullopt;
    }
    if (definition.images.contains("map_d")) {
      if (material.opacity == 0) material.opacity = 1;
    } else if (color && color->transparency != Transparency::none && definition.statements.contains("d") &&
               material.opacity == 1) {
      material.alphaMode = Transparency::none;  // Games keep gloss there.
      notices_.add("A texture's alpha is not taken for opacity, since its material has d 1 and no map_d.");
    }
  }

  FileMaterial materialOf(const Definition& definition) {
    FileMaterial material = definition.material.value_or(FileMaterial{});
    setColorAndAlpha(material, definition);
    setTexture(material.specularMap, definition, "map_Ks");
    if (material.specularMap.texture && !material.specular) material.specular = Vec3(1);
    setTexture(material.emissiveMap, definition, "map_Ke");
    if (definition.images.contains("map_Ke") && (!material.emissiveMap.texture || material.emission == Vec3(0))) {
      material.emission = Vec3(material.emissiveMap.texture ? 1 : 0);
    }
    setTexture(material.normalMap, definition, "norm");
    setTexture(material.normalMap, definition, "bump");
    // `bump` is meant for heights, and is where most exporters put a normal map.
    if (const TexturePointer map = material.normalMap.texture;
        map && definition.found.contains("bump") && !looksLikeNormalMap(map->image)) {
      material.normalMap.texture = derived({map}, Derivation::fromHeights, [&] { return normalMapOf(*map); });
    }
    return material;
  }

  void makeMaterials(const std::vector<Definition*>& used) {
    for (std::size_t i = 0; i < used.size(); ++i) {
      result_.materials.push_back(used[i] ? materialOf(*used[i]) : FileMaterial{});
      result_.materials.back().name = request_.names[i];
    }
    if (std::ranges::all_of(result_.materials, [](const FileMaterial& material) { return material.opacity == 0; })) {
      for (FileMaterial& material : result_.materials) material.opacity = 1;
      notices_.add("Every material has an opacity of 0, which would show nothing, so they are drawn opaque.");
    }
  }

  const Files& files_;
  const std::string& model_;
  const MaterialRequest& request_;
  const Progress& progress_;
  FileFinder finder_;
  Notices notices_;
  TextureSet textures_;
  std::set<std::string> libraryLines_;
  std::vector<std::string> libraries_;  ///< The files that were opened, in order.
  std::set<std::string> usedLibraries_;
  std::vector<std::string> libraryProblems_;
  bool lacksMaterial_ = false;
  std::unordered_map<std::string, Definition> definitions_;
  std::unordered_map<std::string, Definition*> byLooseName_;  ///< Null where several fit.
  std::map<std::pair<std::vector<TexturePointer>, Derivation>, TexturePointer> derived_;
  Materials result_;
};

}  // namespace

Materials loadMaterials(const Files& files, const std::string& model, const MaterialRequest& request,
                        const Progress& progress) {
  return MaterialLoader(files, model, request, progress).load();
}

}  // namespace pinhole
