#include "import/gltf_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "import/bytes.h"
#include "import/codecs.h"
#include "import/finder.h"
#include "import/limits.h"
#include "import/text.h"
#include "platform/base64.h"

namespace pinhole {
namespace {

using Json = nlohmann::json;

constexpr std::array<std::string_view, 9> kExtensions{
    "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression",         "EXT_texture_webp",
    "KHR_draco_mesh_compression", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",        "KHR_mesh_quantization",           "KHR_texture_transform"};
constexpr const char* kOldVersion = "only glTF 2 is read; export the model again as glTF 2.0";

/// Null if there is no such member.
const Json& memberOf(const Json& object, const char* name) {
  static const Json kNull;
  return object.contains(name) ? object[name] : kNull;
}

/// Null, which has no elements, if there is no such member.
Json& listOf(Json& object, const char* name) {
  Json& list = object[name];
  if (!list.is_null() && !list.is_array()) failAt(name, "this must be a list");
  return list;
}

/// Writing JSON out, and tinygltf, use the stack for each level.
void checkDepth(const Json& value, int levelsLeft) {
  if (!value.is_structured()) return;
  if (levelsLeft == 0) throw ParseError(0, "its JSON is nested too deeply");
  for (const Json& inner : value) checkDepth(inner, levelsLeft - 1);
}

Json parseJson(std::string_view text) {
  text = text.substr(0, text.find_last_not_of('\0') + 1);  // Some writers pad with zeros.
  if (text.empty()) throw ParseError(0, "the file is empty");
  try {
    Json root = Json::parse(text);
    checkDepth(root, 64);
    return root;
  } catch (const Json::parse_error& error) {
    const std::string_view before = text.substr(0, error.byte - 1);
    if (before.find('{') == std::string_view::npos) throw ParseError(0, "this is not a glTF model");
    const std::size_t column = before.size() - before.rfind('\n');
    throw ParseError(
        1 + std::ranges::count(before, '\n'),
        error.byte > text.size() ? "the JSON is cut short" : fmt::format("the JSON is damaged at column {}", column));
  } catch (const Json::exception&) {
    throw ParseError(0, "its JSON has a number that is too large");
  }
}

void checkVersionAndExtensions(Json& root) {
  const Json& version = memberOf(memberOf(root, "asset"), "version");
  if (version.is_null()) throw ParseError(0, "this is not a glTF model: it has no asset.version");
  if (!version.is_string() || !version.get<std::string>().starts_with('2')) throw ParseError(0, kOldVersion);
  for (const Json& required : listOf(root, "extensionsRequired")) {
    const std::string name = required.is_string() ? required.get<std::string>() : required.dump();
    if (std::ranges::count(kExtensions, name) > 0) continue;
    throw ParseError(0, fmt::format("it requires the extension {}, which Pinhole does not have; export it without that",
                                    cited(name)));
  }
}

std::string percentDecoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::uint8_t byte = 0;
    const char* digits = text.data() + i + 1;
    const bool escape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escape ? static_cast<char>(byte) : text[i];
    i += escape ? 2 : 0;
  }
  return decoded;
}

std::optional<GltfUri> uriOf(const Json& owner, const std::string& place) {
  const Json& uri = memberOf(owner, "uri");
  if (!uri.is_string()) return std::nullopt;
  const std::string_view text = uri.get_ref<const std::string&>();
  if (!text.starts_with("data:")) {
    return GltfUri{.path = percentDecoded(text.substr(text.starts_with("file:///") ? 7 : 0)),
                   .written = std::string(text)};
  }
  GltfUri embedded{.data = fromBase64(text.substr(text.find(',') + 1))};
  if (!embedded.data) failAt(place, "its data is not base64");
  return embedded;
}

/// tinygltf's message, on one line.
std::string causeIn(const std::string& errors) {
  std::string cause = errors.substr(0, errors.find('\n'));
  if (cause.ends_with('.')) cause.pop_back();
  return cited(cause);
}

}  // namespace

void failAt(const std::string& place, const std::string& cause) {
  throw ParseError(0, place + ": " + cause);
}

std::string placeOf(std::string_view list, std::int64_t index) {
  return fmt::format("{}[{}]", list, index);
}

const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
  static const tinygltf::Value kNull;
  const auto found = extensions.find(name);
  return found == extensions.end() ? kNull : found->second;
}

const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& name) {
  static const tinygltf::Value kNull;
  return object.Has(name) ? object.Get(name) : kNull;
}

double numberOf(const tinygltf::Value& value, double fallback) {
  return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

Vec4 numbersOf(const tinygltf::Value& array, Vec4 fallback) {
  for (int i = 0; i < 4 && i < static_cast<int>(array.ArrayLen()); ++i)
    fallback[i] = numberOf(array.Get(i), fallback[i]);
  return fallback;
}

int indexOf(const tinygltf::Value& value) {
  return value.IsInt() ? std::max(value.GetNumberAsInt(), -1) : -1;
}

GltfFile::GltfFile(const Files& files, const std::string& name, const Progress& progress) : files_(files), name_(name) {
  std::string bytes = files.read(name, kMaxModelBytes);
  if (bytes.starts_with("glTF")) {
    parse(splitGlb(held_.emplace_back(std::move(bytes))));
  } else {
    parse(decodeText(std::move(bytes), name));
  }
  for (const tinygltf::BufferView& view : json.bufferViews) {
    progress.stopIfCancelled();
    const std::string place = placeOf("bufferViews", std::ssize(views_));
    const tinygltf::Value& meshopt = extensionOf(view.extensions, "EXT_meshopt_compression");
    views_.push_back(meshopt.IsObject() ? decodeView(meshopt, place)
                                        : slice(view.buffer, static_cast<double>(view.byteOffset),
                                                static_cast<double>(view.byteLength), place));
  }
}

std::string_view GltfFile::splitGlb(std::string_view bytes) {
  constexpr std::size_t kHeader = 12, kChunkHeader = 8;
  const std::size_t stated = bytes.size() < kHeader ? kHeader : numberAt<std::uint32_t>(&bytes[8]);
  if (stated > bytes.size()) {
    throw ParseError(0, fmt::format("the file is cut short: it has {} of its {} bytes", bytes.size(), stated));
  }
  if (numberAt<std::uint32_t>(&bytes[4]) != 2) throw ParseError(0, kOldVersion);
  std::optional<std::string_view> text;
  for (std::size_t at = kHeader; !binaryChunk_ && at + kChunkHeader <= stated;) {
    const std::size_t length = numberAt<std::uint32_t>(&bytes[at]);
    if (length > bytes.size() - at - kChunkHeader)
      failAt(fmt::format("byte {}", at), "the chunk runs past the file's end");
    const std::string_view kind = bytes.substr(at + 4, 4);
    if (kind == "JSON" && !text) text = bytes.substr(at + kChunkHeader, length);
    if (kind.starts_with("BIN")) binaryChunk_ = bytes.substr(at + kChunkHeader, length);
    at += kChunkHeader + length;
  }
  if (!text) failAt("byte 12", "the JSON chunk is missing");
  return *text;
}

void GltfFile::parse(std::string_view text) {
  Json root = parseJson(text);
  checkVersionAndExtensions(root);
  for (const Json& buffer : listOf(root, "buffers")) {
    const std::string place = placeOf("buffers", std::ssize(buffers_));
    if (!memberOf(buffer, "byteLength").is_number_unsigned()) failAt(place, "it has no byteLength");
    buffers_.push_back({uriOf(buffer, place), buffer["byteLength"].get<std::uint64_t>()});
  }
  for (const Json& image : listOf(root, "images")) {
    const Json& view = memberOf(image, "bufferView");
    images.push_back(
        {uriOf(image, placeOf("images", std::ssize(images))), view.is_number_integer() ? view.get<int>() : -1});
  }
  if (memberOf(root, "extensions").contains("KHR_lights_punctual"))
    notices.emplace_back("The file's lights are not used.");
  for (const char* taken : {"buffers", "images", "extensions", "extras"}) root.erase(taken);

  // tinygltf refuses indices that have no buffer view, as Draco's have none. They are lent one.
  const auto lent = static_cast<int>(listOf(root, "bufferViews").size());
  root["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 0}});
  for (Json& accessor : listOf(root, "accessors")) {
    if (accessor.is_object() && !accessor.contains("bufferView")) accessor["bufferView"] = lent;
  }
  const std::string plain = root.dump();
  std::string errors;
  std::string warnings;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&json, &errors, &warnings, plain.data(),
                                                static_cast<unsigned>(plain.size()), "")) {
    throw ParseError(0, "it is not valid glTF: " + causeIn(errors));
  }
  json.bufferViews.pop_back();
  for (std::size_t i = 0; i < json.accessors.size(); ++i) {
    if (json.accessors[i].bufferView == lent) json.accessors[i].bufferView = -1;
  }
  for (std::size_t i = 0; i < json.meshes.size(); ++i) {  // tinygltf passes over a primitive that it cannot read.
    if (json.meshes[i].primitives.size() == memberOf(root["meshes"][i], "primitives").size()) continue;
    failAt(placeOf("meshes", static_cast<int>(i)), "a primitive has no valid attributes");
  }
}

std::string_view GltfFile::readBufferFile(const Buffer& buffer, const std::string& place) {
  FileFinder finder(files_);
  std::optional<std::string> file = finder.find(buffer.uri->path, {folderPart(name_)});
  if (!file) file = finder.find(buffer.uri->written, {folderPart(name_)});
  if (!file)
    failAt(place, fmt::format("the file {} was not found; it must come with the model", cited(buffer.uri->path)));
  const std::string& bytes = held_.emplace_back(files_.read(*file, kMaxModelBytes - bytesHeld_));
  bytesHeld_ += bytes.size();
  // A model can name any file, and an export would pack it.
  if (!endsIn(*file, {".bin", ".glbin", ".glbuf"}) && bytes.size() != buffer.length) {
    failAt(place, fmt::format("the file {} is not this model's buffer", cited(lastPart(*file))));
  }
  if (std::ranges::count(bufferFiles, *file) == 0 && *file != name_) bufferFiles.push_back(*file);
  return bytes;
}

std::string_view GltfFile::bufferBytes(int index, const std::string& user) {
  elementOf(buffers_, "buffers", index, user);
  Buffer& buffer = buffers_[index];
  if (buffer.bytes) return *buffer.bytes;
  const std::string place = placeOf("buffers", index);
  if (!buffer.uri && !binaryChunk_) failAt(place, "it has no uri");
  const std::string_view bytes = !buffer.uri        ? *binaryChunk_
                                 : buffer.uri->data ? *buffer.uri->data
                                                    : readBufferFile(buffer, place);
  if (bytes.size() < buffer.length) {
    failAt(place, fmt::format("its data is cut short: it has {} of its {} bytes", bytes.size(), buffer.length));
  }
  return buffer.bytes.emplace(bytes);
}

std::string_view GltfFile::slice(int buffer, double offset, double length, const std::string& user) {
  const std::string_view bytes = bufferBytes(buffer, user);
  if (!(offset >= 0 && length >= 0 && offset + length <= static_cast<double>(bytes.size()))) {
    failAt(user, "it reaches past the end of its buffer");
  }
  return bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(length));
}

std::string_view GltfFile::decodeView(const tinygltf::Value& meshopt, const std::string& place) {
  constexpr std::uint64_t kBestRatio = 100;  // The codecs' is 64.
  const auto sizeOf = [&](const char* name) {
    return static_cast<std::size_t>(std::max(indexOf(memberOf(meshopt, name)), 0));
  };
  const MeshoptView view{
      .bytes = slice(indexOf(memberOf(meshopt, "buffer")), numberOf(memberOf(meshopt, "byteOffset"), 0),
                     numberOf(memberOf(meshopt, "byteLength"), -1), place),
      .count = sizeOf("count"),
      .stride = sizeOf("byteStride"),
      .mode = memberOf(meshopt, "mode").Get<std::string>(),
      .filter = meshopt.Has("filter") ? meshopt.Get("filter").Get<std::string>() : "NONE"};
  const bool indices = view.mode == "INDICES" || (view.mode == "TRIANGLES" && view.count % 3 == 0);
  const bool filterFits = view.filter == "NONE" || view.filter == "EXPONENTIAL" ||
                          (view.filter == "OCTAHEDRAL" && view.stride <= 8) ||
                          (view.filter == "QUATERNION" && view.stride == 8);
  const bool fits = indices ? (view.stride == 2 || view.stride == 4) && view.filter == "NONE"
                            : view.mode == "ATTRIBUTES" && view.stride % 4 == 0 && view.stride <= 256 && filterFits;
  const std::uint64_t size = std::uint64_t{view.count} * view.stride;
  if ((bytesHeld_ += size) > kMaxModelBytes) failAt(place, "decoded, the buffers are larger than the limit of 4 GB");
  std::optional<std::string> decoded;
  if (fits && size > 0 && size <= kBestRatio * view.bytes.size()) decoded = decodeMeshopt(view);
  if (!decoded) failAt(place, "its meshopt data is damaged");
  return held_.emplace_back(std::move(*decoded));
}

}  // namespace pinhole
