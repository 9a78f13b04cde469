#pragma once

#include <tiny_gltf.h>

#include <deque>
#include <optional>

#include "import/import.h"

// A glTF or GLB file as tinygltf reads it, with the bytes of its buffer views. Errors name their place as a path into
// the JSON, such as `meshes[2].primitives[0]`.

namespace pinhole {

/// Throws ParseError.
[[noreturn]] void failAt(const std::string& place, const std::string& cause);

/// `list[index]`, as a place.
std::string placeOf(std::string_view list, std::int64_t index);

/// The element that `user`, a place, names. Throws ParseError if there is none.
template <typename Element>
const Element& elementOf(const std::vector<Element>& list, std::string_view listName, int index,
                         const std::string& user) {
  if (index < 0 || index >= std::ssize(list)) failAt(user, "there is no " + placeOf(listName, index));
  return list[index];
}

// tinygltf hands extensions over as bare JSON. These give a null value, or the fallback, for what is not as expected.
const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name);
const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& name);
double numberOf(const tinygltf::Value& value, double fallback);
Vec4 numbersOf(const tinygltf::Value& array, Vec4 fallback);
/// −1 for what is no whole number of at least 0.
int indexOf(const tinygltf::Value& value);

/// What the `uri` of a buffer or an image holds or names.
struct GltfUri {
  std::optional<std::string> data;
  std::string path;  ///< With `%20` and its like decoded.
  std::string written;
};

class GltfFile {
 public:
  struct ImageSource {
    std::optional<GltfUri> uri;
    int bufferView = -1;
  };

  /// Reads the file and the buffers that it names. Throws ParseError or InputError.
  GltfFile(const Files& files, const std::string& name, const Progress& progress);
  GltfFile(const GltfFile&) = delete;
  GltfFile& operator=(const GltfFile&) = delete;

  /// A buffer view's bytes, decoded if they were compressed by meshopt.
  std::string_view view(int index, const std::string& user) const {
    return elementOf(views_, "bufferViews", index, user);
  }

  /// Without buffers and images, which are read by the rules and limits that hold for every format.
  tinygltf::Model json;
  std::vector<ImageSource> images;
  std::vector<std::string> bufferFiles;
  std::vector<std::string> notices;

 private:
  struct Buffer {
    std::optional<GltfUri> uri;
    std::uint64_t length = 0;
    std::optional<std::string_view> bytes;
  };

  /// Returns the JSON text, and notes the binary chunk.
  std::string_view splitGlb(std::string_view bytes);
  void parse(std::string_view text);
  std::string_view bufferBytes(int index, const std::string& user);
  std::string_view readBufferFile(const Buffer& buffer, const std::string& place);
  std::string_view slice(int buffer, double offset, double length, const std::string& user);
  std::string_view decodeView(const tinygltf::Value& meshopt, const std::string& place);

  const Files& files_;
  const std::string& name_;
  std::deque<std::string> held_;  ///< What the views point into.
  std::optional<std::string_view> binaryChunk_;
  std::vector<Buffer> buffers_;
  std::vector<std::string_view> views_;
  std::uint64_t bytesHeld_ = 0;
};

}  // namespace pinhole
