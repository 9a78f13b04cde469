#include "import/gltf_accessor.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "import/bytes.h"
#include "import/limits.h"

namespace pinhole {
namespace {

/// 0 for a type that glTF does not have.
std::size_t sizeOfType(int type) {
  if (type == TINYGLTF_COMPONENT_TYPE_INT || type == TINYGLTF_COMPONENT_TYPE_DOUBLE) return 0;
  return std::max(tinygltf::GetComponentSizeInBytes(type), 0);
}

/// Elements of numbers, as they are stored.
struct Stored {
  const char* first;
  std::size_t stride;
  std::size_t count;
  int components;
  bool normalized;
};

template <typename Component, typename Number>
void convertFrom(const Stored& in, Number* out, std::size_t outStride) {
  constexpr bool kScales = std::is_integral_v<Component> && std::is_floating_point_v<Number>;
  if (std::is_same_v<Component, Number> && std::endian::native == std::endian::little &&
      in.stride == sizeof(Number) * in.components && in.stride == sizeof(Number) * outStride) {
    std::memcpy(out, in.first, in.count * in.stride);
    return;
  }
  for (std::size_t i = 0; i < in.count; ++i, out += outStride) {
    for (int k = 0; k < in.components; ++k) {
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): glTF's bytes are signed numbers.
      out[k] = static_cast<Number>(numberAt<Component>(in.first + i * in.stride + k * sizeof(Component)));
      if constexpr (kScales) {
        if (in.normalized) out[k] = std::max(out[k] / static_cast<float>(std::numeric_limits<Component>::max()), -1.0F);
      }
    }
  }
}

/// Floats are never read as whole numbers.
template <typename Number>
void convert(int type, const Stored& in, Number* out, std::size_t outStride) {
  switch (in.count > 0 ? type : 0) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return convertFrom<std::int8_t>(in, out, outStride);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return convertFrom<std::uint8_t>(in, out, outStride);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return convertFrom<std::int16_t>(in, out, outStride);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return convertFrom<std::uint16_t>(in, out, outStride);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return convertFrom<std::uint32_t>(in, out, outStride);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return convertFrom<Number>(in, out, outStride);
    default: return;
  }
}

}  // namespace

GltfAccessor::GltfAccessor(const GltfFile& file, int index, const std::string& user, int least, int most,
                           std::optional<std::string_view> decoded)
    : place_(placeOf("accessors", index)) {
  const tinygltf::Accessor& accessor = elementOf(file.json.accessors, "accessors", index, user);
  type_ = accessor.componentType;
  components_ = tinygltf::GetNumComponentsInType(accessor.type);
  normalized_ = accessor.normalized;
  if (components_ < least || components_ > most || sizeOfType(type_) == 0) failAt(user, place_ + " has the wrong type");
  const std::size_t size = stride_ = sizeOfType(type_) * components_;
  count_ = decoded ? decoded->size() / size : accessor.count;
  if (count_ > 3 * kMaxElements) failAt(place_, fmt::format("its count of {} is past the limit", count_));

  const auto within = [&](int view, std::uint64_t offset, std::uint64_t count, std::size_t stride, std::size_t last) {
    const std::string_view bytes = file.view(view, place_);
    if (offset > bytes.size() || (count > 0 && (count - 1) * stride + last > bytes.size() - offset)) {
      failAt(place_, "it reaches past the end of " + placeOf("bufferViews", view));
    }
    return bytes.substr(static_cast<std::size_t>(offset));
  };
  if (decoded) {
    bytes_ = *decoded;
  } else if (accessor.bufferView != -1) {
    stride_ = std::max(size, elementOf(file.json.bufferViews, "bufferViews", accessor.bufferView, place_).byteStride);
    bytes_ = within(accessor.bufferView, accessor.byteOffset, count_, stride_, size);
  }
  if (!accessor.sparse.isSparse) return;

  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  const std::size_t indexSize = sizeOfType(sparse.indices.componentType);
  if (count > count_ || indexSize == 0) failAt(place_, "its sparse count or index type is wrong");
  sparseValues_ = within(sparse.values.bufferView, sparse.values.byteOffset, count, size, size);
  const std::string_view indices =
      within(sparse.indices.bufferView, sparse.indices.byteOffset, count, indexSize, indexSize);
  sparseIndices_.resize(count);
  convert(sparse.indices.componentType, {indices.data(), indexSize, count, 1, false}, sparseIndices_.data(), 1);
  if (count > 0 && std::ranges::max(sparseIndices_) >= count_) failAt(place_, "a sparse index is past its count");
}

void GltfAccessor::checkBacked() const {
  constexpr std::size_t kMostUnbacked = 100'000;
  if (bytes_.empty() && count_ > kMostUnbacked + sparseIndices_.size())
    failAt(place_, "it has a large count and no data");
}

void GltfAccessor::checkCountAtLeast(std::size_t least) const {
  if (count_ < least) failAt(place_, fmt::format("it has {} elements, where {} are needed", count_, least));
}

template <typename Number>
void GltfAccessor::read(std::size_t first, std::size_t count, Number* out, std::size_t outStride) const {
  checkCountAtLeast(first + count);
  if (std::is_integral_v<Number> && !isWhole()) failAt(place_, "it must hold whole numbers");
  if (bytes_.empty()) {
    for (std::size_t i = 0; i < count; ++i) std::fill_n(out + i * outStride, components_, 0);
  } else if (count > 0) {
    convert(type_, {&bytes_[first * stride_], stride_, count, components_, normalized_}, out, outStride);
  }
  const std::size_t size = sizeOfType(type_) * components_;
  for (std::size_t i = 0; i < sparseIndices_.size(); ++i) {
    const std::size_t at = sparseIndices_[i] - first;
    if (at >= count) continue;
    convert(type_, {&sparseValues_[i * size], size, 1, components_, normalized_}, out + at * outStride, outStride);
  }
}

template void GltfAccessor::read(std::size_t, std::size_t, float*, std::size_t) const;
template void GltfAccessor::read(std::size_t, std::size_t, std::uint32_t*, std::size_t) const;

std::vector<float> GltfAccessor::finiteNumbers() const {
  checkBacked();
  std::vector<float> numbers(count_ * components_);
  read(0, count_, numbers.data(), components_);
  if (!std::ranges::all_of(numbers, [](float number) { return std::abs(number) <= kMaxCoordinate; })) {
    failAt(place_, "it holds what is not a number, or is too large");
  }
  return numbers;
}

}  // namespace pinhole
