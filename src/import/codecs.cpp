#include "import/codecs.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <array>
#include <cstring>

namespace pinhole {
namespace {

template <typename Component>
bool copyAttribute(const draco::Mesh& mesh, const draco::PointAttribute& from, DracoAttribute& to) {
  const std::size_t size = sizeof(Component) * to.components;
  to.bytes.resize(size * mesh.num_points());
  std::array<Component, 16> value{};
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex index = from.mapped_index(point);
    if (index.value() >= from.size() ||
        !from.ConvertValue(index, static_cast<std::int8_t>(to.components), value.data())) {
      return false;
    }
    std::memcpy(&to.bytes[size * point.value()], value.data(), size);
  }
  return true;
}

bool copyAttribute(const draco::Mesh& mesh, DracoAttribute& to) {
  const draco::PointAttribute* from = mesh.GetAttributeByUniqueId(to.id);
  switch (from ? to.componentType : 0) {
    case 5120: return copyAttribute<std::int8_t>(mesh, *from, to);
    case 5121: return copyAttribute<std::uint8_t>(mesh, *from, to);
    case 5122: return copyAttribute<std::int16_t>(mesh, *from, to);
    case 5123: return copyAttribute<std::uint16_t>(mesh, *from, to);
    case 5125: return copyAttribute<std::uint32_t>(mesh, *from, to);
    case 5126: return copyAttribute<float>(mesh, *from, to);
    default: return false;
  }
}

}  // namespace

std::optional<std::vector<std::uint32_t>> decodeDraco(std::string_view bytes, std::vector<DracoAttribute>& attributes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  draco::Mesh mesh;
  if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok()) return std::nullopt;
  for (DracoAttribute& attribute : attributes) {
    if (!copyAttribute(mesh, attribute)) return std::nullopt;
  }
  std::vector<std::uint32_t> indices;
  indices.reserve(std::size_t{3} * mesh.num_faces());
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) indices.push_back(corner.value());
  }
  return indices;
}

std::optional<std::string> decodeMeshopt(const MeshoptView& view) {
  using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  Decode decode = meshopt_decodeVertexBuffer;
  if (view.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (view.mode == "INDICES") decode = meshopt_decodeIndexSequence;
  std::string decoded(view.count * view.stride, '\0');
  const auto* from = reinterpret_cast<const unsigned char*>(view.bytes.data());
  if (decode(decoded.data(), view.count, view.stride, from, view.bytes.size()) != 0) return std::nullopt;
  if (view.filter == "OCTAHEDRAL") meshopt_decodeFilterOct(decoded.data(), view.count, view.stride);
  if (view.filter == "QUATERNION") meshopt_decodeFilterQuat(decoded.data(), view.count, view.stride);
  if (view.filter == "EXPONENTIAL") meshopt_decodeFilterExp(decoded.data(), view.count, view.stride);
  return decoded;
}

}  // namespace pinhole
