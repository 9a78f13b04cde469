#include "import/files.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>

#include "geometry/letters.h"
#include "platform/errors.h"

namespace pinhole {

std::string MemoryFiles::read(const std::string& name, std::uint64_t limit) const {
  const auto found = contents_.find(name);
  if (found == contents_.end()) throw InputError(name, 0, kMissing);
  checkSize(name, found->second->size(), limit);
  return *found->second;
}

std::vector<std::string> MemoryFiles::list(const std::string& folder) const {
  return childrenOf(contents_, folder);
}

bool endsIn(std::string_view name, std::initializer_list<std::string_view> endings) {
  const std::string lower = lowerCase(name);
  return std::ranges::any_of(endings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

bool isModelName(std::string_view name) {
  return endsIn(name, {".glb", ".gltf", ".obj", ".ply", ".stl", ".off", ".zip", ".d", ".dat", ".txt"});
}

std::optional<std::string> refusalOf(std::string_view name) {
  constexpr std::array<std::array<std::string_view, 3>, 12> kForeign{
      {{".fbx", "FBX files", "Import > FBX"},
       {".dae", "COLLADA (DAE) files", "Import > Collada"},
       {".3ds", "3DS files", "Import > Autodesk 3DS (an add-on)"},
       {".blend", "Blender's own (BLEND) files", "Open"},
       {".usdz", "USDZ files", "Import > Universal Scene Description"},
       {".usd", "USD files", "Import > Universal Scene Description"},
       {".usda", "USD files", "Import > Universal Scene Description"},
       {".usdc", "USD files", "Import > Universal Scene Description"},
       {".max", "3ds Max's own files"},
       {".skp", "SketchUp's own files"},
       {".3mf", "3MF files"},
       {".step", "STEP files"}}};
  if (endsIn(name, {".rar", ".7z"})) return "Pinhole opens zip files, but not RAR or 7z; unpack it first";
  for (const auto& [ending, format, menu] : kForeign) {
    if (!endsIn(name, {ending})) continue;
    const std::string way = menu.empty()
                                ? "export it as glTF, OBJ or STL from the program that made it"
                                : fmt::format("in Blender, choose File > {}, and then File > Export > glTF 2.0", menu);
    return fmt::format("Pinhole does not read {}. Download the model as glTF or GLB, or {}", format, way);
  }
  return std::nullopt;
}

std::vector<std::string> likeliestModels(std::vector<std::string> names) {
  const auto doubtOf = [](const std::string& name) {
    if (endsIn(name, {".txt"})) return endsIn(name, {".d.txt"}) ? 0 : 3;
    return refusalOf(name) ? 2 : endsIn(name, {".zip"}) ? 1 : 0;
  };
  int least = 3;
  for (const std::string& name : names) least = std::min(least, doubtOf(name));
  std::erase_if(names, [&](const std::string& name) { return doubtOf(name) > least; });
  return names;
}

bool isImageName(std::string_view name) {
  return endsIn(name, {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp"});
}

bool isFontName(std::string_view name) {
  return endsIn(name, {".ttf", ".otf", ".ttc"});
}

std::string decodeText(std::string bytes, const std::string& name) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  const bool little = bytes.starts_with("\xFF\xFE");
  if (!little && !bytes.starts_with("\xFE\xFF")) return bytes;
  std::u16string units(bytes.size() / 2 - 1, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto byte = [&](bool second) { return static_cast<std::uint8_t>(bytes[2 * i + 2 + second]); };
    units[i] = static_cast<char16_t>(byte(little) << 8 | byte(!little));
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    throw InputError(name, 0, "the file starts as UTF-16 text but does not go on as such");
  }
}

}  // namespace pinhole
