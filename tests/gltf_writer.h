#pragma once

#include <nlohmann/json.hpp>

#include "zip_writer.h"

// Writes glTF files for tests, with the numbers that the specification gives its types and modes.

namespace pinhole::test {

template <typename Number>
std::string bytesOf(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

struct GltfWriter {
  using Json = nlohmann::json;

  Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
  std::string buffer;

  /// Each of these returns the index of what it adds.
  int add(const char* list, Json element) {
    json[list].push_back(std::move(element));
    return static_cast<int>(json[list].size() - 1);
  }

  int view(const std::string& bytes) {
    const int index = add("bufferViews", {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    buffer.append(bytes).append(-bytes.size() % 4, '\0');
    return index;
  }

  template <typename Number = float>
  int accessor(const std::vector<Number>& numbers, int width, bool normalized = false) {
    const int type = std::is_same_v<Number, float> ? 5126
                                                   : (sizeof(Number) == 1   ? 5121
                                                      : sizeof(Number) == 2 ? 5123
                                                                            : 5125) -
                                                         std::is_signed_v<Number>;
    return add("accessors", {{"bufferView", view(bytesOf(numbers))},
                             {"componentType", type},
                             {"normalized", normalized},
                             {"count", numbers.size() / width},
                             {"type", width == 1    ? "SCALAR"
                                      : width == 16 ? "MAT4"
                                                    : "VEC" + std::to_string(width)}});
  }

  int texture(const std::string& image, const Json& sampler = Json::object()) {
    return add("textures",
               {{"source", add("images", {{"bufferView", view(image)}})}, {"sampler", add("samplers", sampler)}});
  }

  /// A primitive: the square from (x, −1) to (x + 2, 1), facing +z, with the image upright from u = 0 to `lastU`.
  Json square(float x = -1, float lastU = 1) {
    return {{"attributes",
             {{"POSITION", accessor({x, -1, 0, x + 2, -1, 0, x + 2, 1, 0, x, 1, 0}, 3)},
              {"TEXCOORD_0", accessor({0, 1, lastU, 1, lastU, 0, 0, 0}, 2)}}},
            {"indices", accessor<std::uint8_t>({0, 1, 2, 0, 2, 3}, 1)}};
  }

  /// Returns the mesh's first primitive.
  Json& mesh(const std::vector<Json>& primitives) {
    return json["meshes"][add("meshes", {{"primitives", primitives}})]["primitives"][0];
  }

  /// With the buffer in the file that `uri` names.
  std::string gltf(const std::string& uri) const {
    Json whole = json;
    whole["buffers"][0] = {{"byteLength", buffer.size()}};
    if (!uri.empty()) whole["buffers"][0]["uri"] = uri;
    return whole.dump();
  }

  std::string glb() const {
    std::string text = gltf("");
    text.append(-text.size() % 4, ' ');
    return "glTF" + littleEndian(2, 4) + littleEndian(28 + text.size() + buffer.size(), 4) +
           littleEndian(text.size(), 4) + "JSON" + text + littleEndian(buffer.size(), 4) + std::string("BIN\0", 4) +
           buffer;
  }
};

}  // namespace pinhole::test
