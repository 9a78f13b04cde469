#include "app/packing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "app/opening.h"
#include "import/bytes.h"
#include "platform/errors.h"

namespace pinhole {

namespace {

constexpr std::uint64_t kMaxPackedBytes = 700'000'000;  // As base64 they still make a file that opens.

/// The sources of every object that some step, answer, variant or control shows, and the font.
std::set<Source> shownSourcesOf(const Document& document) {
  std::set<Source> shown{{Source::Kind::font, document.font}};
  const auto addVisible = [&](const Scene& scene, const std::vector<std::string>& controls) {
    for (const auto& sampler : scene.shaderInputs.samplers) shown.insert({Source::Kind::texture, sampler.second});
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
      const Object& object = scene.objects[i];
      if (!object.visible && std::ranges::count(controls, fmt::format("objects.{}.visible", i)) == 0) continue;
      shown.insert({Source::Kind::model, object.model});
      const Material& m = object.material;
      for (const std::string& image : {m.texture, m.specularMap, m.normalMap, m.heightMap})
        shown.insert({Source::Kind::texture, image});
    }
  };
  const auto add = [&](const Scene& scene, const std::vector<std::string>& controls) {
    addVisible(scene, controls);
    for (const Variant& variant : scene.compare.variants) {
      try {
        addVisible(patched(scene, parsePatch(variant.set)), controls);
      } catch (const BadValue&) {
        continue;  // It shows nothing.
      }
    }
  };
  add(document.base, {});
  for (std::size_t i = 0; i < document.steps.size(); ++i) {
    for (const bool answered : {false, true}) add(sceneOfStep(document, i, answered), document.steps[i].controls);
  }
  return shown;
}

/// Links are followed first, so that one in a downloaded folder cannot lead out of it unseen.
bool isUsersOwn(const Storage& storage, const std::vector<std::string>& chosen, const std::string& file) {
  const std::string real = storage.canonical(file);
  return std::ranges::any_of(chosen, [&](const std::string& own) {
    if (own.starts_with(kLessonPrefix) || !isFileSource(own)) return false;
    if (storage.canonical(own) == real) return true;
    std::string folder = storage.canonical(folderPart(own));
    if (!folder.ends_with('/')) folder += '/';
    return (isModelName(own) || isDocumentName(own)) && real.starts_with(folder);
  });
}

/// The files that an asset is made of, its own first.
std::vector<std::string> partsOf(const Asset& asset) {
  return asset.model ? asset.model->files : std::vector{packedName(asset.source.name).value_or(asset.source.name)};
}

/// The length of the longest folder that holds all the files.
std::size_t commonFolderLength(const std::vector<std::string>& files) {
  std::string folder = folderPart(files.front());
  for (const std::string& file : files) {
    while (!file.starts_with(folder)) folder = folderPart(folder.substr(0, folder.size() - 1));
  }
  return folder.size();
}

/// Blanks out the folders of each absolute `uri`. The text keeps its length, as a GLB file needs.
void blankAbsoluteUris(std::span<char> json) {
  constexpr std::string_view kKey = "\"uri\"";
  const std::string_view text(json.data(), json.size());
  for (std::size_t at = text.find(kKey); at != std::string_view::npos; at = text.find(kKey, at + 1)) {
    const std::size_t quote = text.find_first_not_of(": \t\r\n", at + kKey.size());
    if (quote == std::string_view::npos || text[quote] != '"') continue;
    const std::string_view uri = text.substr(quote + 1, text.find('"', quote + 1) - quote - 1);
    const bool absolute = uri.find_first_of("/\\~") == 0 || (uri.find(':') != uri.npos && !uri.starts_with("data:"));
    std::size_t folders = absolute ? uri.rfind('/') + 1 : 0;
    for (const std::string_view slash : {"\\\\", "%5C", "%5c"}) {
      if (absolute && uri.rfind(slash) != uri.npos) folders = std::max(folders, uri.rfind(slash) + slash.size());
    }
    std::fill_n(&json[quote], folders, ' ');
    json[quote + folders] = '"';
  }
}

/// Where the next word that begins as an absolute path does stands in a line.
std::size_t findAbsolutePath(std::string_view line, std::size_t from) {
  for (std::size_t i = std::max<std::size_t>(from, 1); i + 2 < line.size(); ++i) {
    if (std::string_view(" \t\"'#=").find(line[i - 1]) == std::string_view::npos) continue;
    const std::string_view rest = line.substr(i);
    const bool rooted = (rest[0] == '/' || rest[0] == '\\') && rest[1] != ' ';
    const bool onDrive = rest.substr(1, 2) == ":\\" || rest.substr(1, 2) == ":/";
    if (rooted || onDrive || rest.starts_with("~/") || rest.starts_with("file:/")) return i;
  }
  return std::string_view::npos;
}

/// The text of a model or material file, with only the last part of each absolute path.
std::string withoutAbsolutePaths(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return std::string(text);
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    std::string_view line = text.substr(0, std::min(text.find_first_of("\r\n"), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    // Two materials could end up with one name. Faces have slashes of their own.
    const std::string_view start = trimmed(line);
    const bool stays = start.starts_with("usemtl") || start.starts_with("newmtl") || start.starts_with("f ");
    for (std::size_t path = 0; !stays && (path = findAbsolutePath(line, 0)) != std::string_view::npos;) {
      const std::size_t next = std::min(findAbsolutePath(line, path + 1), line.size());
      const std::size_t last = line.substr(0, line.find_last_not_of(" \t\r\n\\", next - 1) + 1).find_last_of("/\\");
      const std::size_t name = last == std::string_view::npos || last < path ? path : last + 1;
      result.append(line.substr(0, path)).append(line.substr(name, next - name - (next < line.size() ? 1 : 0)));
      line.remove_prefix(next - (next < line.size() ? 1 : 0));
    }
    result += line;
  }
  return result;
}

/// One of the files of `model`, without the absolute paths in its text. Binary data stays as it is.
std::string forPacking(std::string bytes, const std::string& file, const std::string& model) {
  const auto is = [&](std::initializer_list<std::string_view> endings) {
    return endsIn(endsIn(model, {".txt"}) ? model.substr(0, model.size() - 4) : model, endings);
  };
  if (is({".glb", ".gltf"})) {
    if (file != model) return bytes;
    constexpr std::size_t kJsonStart = 20;
    const bool binary = bytes.starts_with("glTF") && bytes.size() > kJsonStart;
    if (!binary) bytes = decodeText(std::move(bytes), file);
    const std::size_t end = binary ? kJsonStart + numberAt<std::uint32_t>(&bytes[12]) : bytes.size();
    blankAbsoluteUris({bytes.data(), std::min(end, bytes.size())});
    return bytes;
  }
  if (isImageName(file) || is({".zip"})) return bytes;
  if (!is({".ply"}))
    return is({".stl"}) && bytes.find('\0') != bytes.npos ? bytes
                                                          : withoutAbsolutePaths(decodeText(std::move(bytes), file));
  const std::size_t header = std::min(bytes.find("end_header"), bytes.size());
  return bytes.replace(0, header, withoutAbsolutePaths(bytes.substr(0, header)));
}

class Packer {
 public:
  Packer(const Storage& storage, const PackRequest& request, Progress& progress)
      : storage_(storage), request_(request), progress_(progress), shown_(shownSourcesOf(request.document)) {}

  Packed run() {
    std::map<Source, std::string> renamed;
    for (const Source& source : sourcesOf(request_.document)) renamed[source] = packedSource(source);
    result_.document = request_.document;
    result_.document.files = std::move(files_);
    mapSources(result_.document, [&](const Source& source) { return renamed.at(source); });
    std::uint64_t bytes = 0;
    for (const auto& file : result_.document.files) bytes += file.second->size();
    if (bytes > kMaxPackedBytes)
      throw std::runtime_error("the models and images come to more than the 700 MB that one file holds");
    return std::move(result_);
  }

 private:
  /// What stands in the document for a source that stays out.
  std::string omit(const Source& source, bool shown) {
    const std::string name = lastPart(source.name);
    result_.omitted.insert(name);
    if (source.kind == Source::Kind::model)
      return shown ? fmt::format("{}omitted/{}", kPackedPrefix, name) : Object().model;
    return source.kind == Source::Kind::texture ? Material().texture : "";
  }

  /// Whether a stored file may go in.
  bool admit(const std::string& file) {
    if (request_.outside == OutsideFiles::pack || isUsersOwn(storage_, request_.chosen, file)) return true;
    if (request_.outside == OutsideFiles::ask && std::ranges::count(result_.outside, storage_.canonical(file)) == 0) {
      result_.outside.push_back(storage_.canonical(file));
    }
    result_.omitted.insert(lastPart(file));
    return false;
  }

  std::string packedSource(const Source& source) {
    if (!request_.keepHidden && !shown_.contains(source)) return omit(source, false);
    const bool inside = packedName(source.name).has_value();
    const bool admitted = inside || admit(source.name);
    if (!admitted && request_.outside == OutsideFiles::omit) return omit(source, true);
    const Asset asset = loadAsset(storage_, source, request_.document.files, progress_);
    if (!asset.error.empty()) throw std::runtime_error(asset.error);
    std::vector<std::string> parts = partsOf(asset);
    if (inside) {
      for (const std::string& part : parts) files_[part] = request_.document.files.at(part);
      return source.name;
    }
    const bool whole = std::erase_if(parts, [&](const std::string& part) { return !admit(part); }) == 0;
    return result_.outside.empty() ? copyIn(source, parts, whole) : source.name;
  }

  std::string freeFolder() {
    const auto taken = [&](const std::string& folder) {
      const auto next = request_.document.files.lower_bound(folder);
      return next != request_.document.files.end() && next->first.starts_with(folder);
    };
    std::string folder;
    while (folder.empty() || taken(folder)) folder = fmt::format("{}/", ++folders_);
    return folder;
  }

  /// Side by side, the files tell nothing of the author's folders. They keep those only where two share a name.
  std::string copyIn(const Source& source, const std::vector<std::string>& parts, bool whole) {
    const std::string folder = freeFolder();
    for (const bool flat : {true, false}) {
      const auto nameOf = [&](const std::string& file) {
        return folder + (flat ? lastPart(file) : file.substr(commonFolderLength(parts)));
      };
      MemoryFiles::Contents contents;
      for (const std::string& part : parts) {
        std::string bytes = storage_.read(part, kMaxPackedBytes);
        if (source.kind == Source::Kind::model) bytes = forPacking(std::move(bytes), part, parts.front());
        contents[nameOf(part)] = std::make_shared<const std::string>(std::move(bytes));
      }
      if (contents.size() < std::set(parts.begin(), parts.end()).size()) continue;
      const Source packed{source.kind, std::string(kPackedPrefix) + nameOf(parts.front())};
      const Asset again = loadAsset(storage_, packed, contents, progress_);
      if (!again.error.empty() || (whole && partsOf(again).size() != parts.size())) continue;
      for (const std::string& part : partsOf(again)) files_[part] = contents.at(part);
      return packed.name;
    }
    throw InputError(source.name, 0, "its materials cannot be packed; put its textures in its own folder");
  }

  const Storage& storage_;
  const PackRequest& request_;
  Progress& progress_;
  std::set<Source> shown_;
  MemoryFiles::Contents files_;
  int folders_ = 0;
  Packed result_;
};

}  // namespace

Packed pack(const Storage& storage, const PackRequest& request, Progress& progress) {
  return Packer(storage, request, progress).run();
}

std::string contentsOf(const Packed& packed) {
  std::vector<std::string> names;
  for (const auto& file : packed.document.files) names.push_back(lastPart(file.first));
  const std::string inside =
      names.empty() ? "No files are inside." : fmt::format("Inside: {}.", fmt::join(names, ", "));
  return packed.omitted.empty() ? inside : fmt::format("{} Left out: {}.", inside, fmt::join(packed.omitted, ", "));
}

}  // namespace pinhole
