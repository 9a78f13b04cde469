// The decoders of compressed glTF, which in a browser are scripts that are fetched when a file first needs one.

#include <emscripten/val.h>

#include "import/codecs.h"

namespace pinhole {

namespace {

using emscripten::val;

/// Undefined where the data is damaged. Also where the decoder is not there yet: the page then runs the job again.
template <class... Arguments>
val decode(const char* decoder, std::string_view bytes, const Arguments&... arguments) {
  const val view(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
  return val::global("decode")(val(decoder), view, arguments...);
}

template <class Array>
Array copyOf(const val& bytes) {
  const auto size = bytes["length"].as<std::size_t>();
  Array array(size / sizeof(typename Array::value_type), 0);
  val(emscripten::typed_memory_view(size, reinterpret_cast<std::uint8_t*>(array.data()))).call<void>("set", bytes);
  return array;
}

}  // namespace

std::optional<std::vector<std::uint32_t>> decodeDraco(std::string_view bytes, std::vector<DracoAttribute>& attributes) {
  val wanted = val::array();
  for (const DracoAttribute& attribute : attributes) {
    val one = val::object();
    one.set("id", attribute.id);
    one.set("componentType", attribute.componentType);
    one.set("components", attribute.components);
    wanted.call<void>("push", one);
  }
  const val parts = decode("draco", bytes, wanted);
  if (parts.isUndefined()) return std::nullopt;
  for (std::size_t i = 0; i < attributes.size(); ++i) attributes[i].bytes = copyOf<std::string>(parts[i + 1]);
  return copyOf<std::vector<std::uint32_t>>(parts[0]);
}

std::optional<std::string> decodeMeshopt(const MeshoptView& view) {
  const val decoded = decode("meshopt", view.bytes, view.count, view.stride, view.mode, view.filter);
  return decoded.isUndefined() ? std::nullopt : std::optional(copyOf<std::string>(decoded));
}

}  // namespace pinhole
